/** @file cli/learn/progress.c
 *  `make progress`: the course at a glance, from the last check of each lab. It builds nothing. */
#include "harness/course/progress.h"
#include "harness/course/assignment.h"

#include "base/path.h"
#include "base/terminal.h"
#include "cli/session.h"

#include <stdlib.h>

static void print_state(const Lab *lab, const LabProgress *entry) {
    const bool fresh = entry->fresh;
    if (!fresh && (lab_same_work(lab, lab->source, lab->starter) ||
                   (lab->assignment && !path_exists(lab->source))))
        terminal_print(stdout, COLOR_DIM, "not started");
    else if (!entry->checked)
        terminal_print(stdout, COLOR_YELLOW, "edited, not checked yet");
    else if (entry->passed)
        terminal_print(stdout, COLOR_GREEN, "passed%s", fresh ? "" : ", and edited since");
    else
        terminal_print(stdout, COLOR_YELLOW, "to fix: %s%s", entry->reason,
                       fresh ? "" : " (edited since)");
    putchar('\n');
}

static void print_practice(const Course *course, const Lab *current) {
    const Lab *first = course->labs + course->count;
    for (const Lab *lab = first; lab < first + course->practice_count; lab++) {
        AUTO_ARENA Arena arena = {0};
        const LabProgress last = progress_of(&arena, course, lab);
        printf("%s%c %-11s %-26s level %d  ", lab == first ? "\n" : "", lab == current ? '>' : ' ',
               lab->name, lab->title, lab->level);
        if (path_exists(lab->solution))
            terminal_print(stdout, COLOR_DIM, "solution shown\n");
        else
            print_state(lab, &last);
    }
}

static int show_progress(Session *session) {
    const Course *course = &session->course;
    const Lab *current = progress_current(course), *next = NULL;
    AUTO_ARENA Arena arena = {0};
    int passed = 0, points = 0, max_points = 0;
    for (const Lab *lab = course->labs; lab < course->labs + course->count; lab++) {
        const LabProgress last = progress_of(&arena, course, lab);
        AUTO_FREE char *score = str_format("%d/%d", last.points, lab->max_points);
        printf("%c%3d  %-36s %5s  ", lab == current ? '>' : ' ', lab->number, lab->title,
               lab->graded ? score : "");
        print_state(lab, &last);
        passed += last.passed;
        points += lab->graded ? last.points : 0;
        max_points += lab->graded ? lab->max_points : 0;
        if (!last.passed && (!next || lab == current))
            next = lab;
    }
    print_practice(course, current);
    fputs("\n[", stdout);
    for (int i = 0; i < course->count; i++)
        terminal_print(stdout, i < passed ? COLOR_GREEN : COLOR_DIM, i < passed ? "##" : "..");
    printf("] %d of %d labs passed, for %d of %d points.\n", passed, course->count, points,
           max_points);
    if (current && current->mystery == MYSTERY_PRACTICE &&
        !progress_of(&arena, course, current).passed && !path_exists(current->solution))
        printf("Next: continue with %s; `make watch` checks it on every save.\n", current->name);
    else if (!next)
        puts("That is the whole course. Well done. `make mystery` has more faults to find.");
    else if (next == current)
        printf("Next: continue with lab %d; `make watch` checks it on every save.\n", next->number);
    else
        printf("Next: `make lab%d`.\n", next->number);
    return EXIT_SUCCESS;
}

LAB_COMMAND(show_progress, TAKES_ALL | DEFAULTS_TO_ALL, .name = "progress",
            .summary = "Show the course at a glance")
