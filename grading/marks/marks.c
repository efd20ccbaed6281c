/** @file marks.c
 *  The order of the steps: the file, its verdict, the weight, the diagnosis, lateness, the
 *  instructor's own mark, and last an adjustment. */
#include "marks/marks.h"

#include "mystery/mysteries.h"
#include "run/job.h"
#include "values/moment.h"

#include <stdlib.h>

const char *const mark_status_names[] = {"graded", "missing", "excused", "not-graded"};

PointsText mark_text(MarkStatus status, Points points) {
    if (status == MARK_NOT_GRADED)
        return (PointsText){"not graded"};
    return status == MARK_EXCUSED ? (PointsText){"excused"} : points_text(points);
}

static void set_summary(LabMark *mark, char *summary) {
    free(mark->summary);
    mark->summary = summary;
}

void mark_withhold(LabMark *mark, char *cause, const char *remedy) {
    mark->status = MARK_NOT_GRADED;
    mark->points = 0;
    set_summary(mark, cause);
    free(mark->remedy);
    mark->remedy = remedy ? str_copy(remedy) : NULL;
}

static void add_gpu_evidence(const Grading *grading, LabMark *mark) {
    const Job job = {mark->lab, mark->file->digest, true};
    if (!grading->options.on_gpu || (mark->gpu = job_verdict(grading, job, &mark->arena)))
        return;
    AUTO_FREE char *fault = job_fault(grading, job);
    strlist_addf(&mark->notices, "not run on the GPU: %s", fault);
}

/* A hosted autograder's student can hand in again, so they are not told either. */
static void explain_mystery(const Grading *grading, LabMark *mark) {
    if (mark->lab->lab->mystery != MYSTERY_GRADED || grading->options.host != HOST_NONE)
        return;
    const Mystery mystery = mysteries_of_file(&mark->arena, grading, mark->lab, mark->file);
    const Texts paragraphs = mystery.fault ? mystery_explanation(&mystery) : (Texts){0};
    FOR_EACH (paragraph, paragraphs)
        strlist_add(&mark->steps, *paragraph);
}

static void score_file(const Grading *grading, LabMark *mark) {
    const GradedLab *lab = mark->lab;
    const Job job = {lab, mark->file->digest, false};
    if (!(mark->verdict = job_verdict(grading, job, &mark->arena))) {
        mark_withhold(mark, job_fault(grading, job), "fix that, and run the same command again");
        return;
    }
    const long earned = mark->verdict->points;
    const long offered = mark->verdict->max_points;
    mark->points = points_scale(lab->terms.weight, earned, offered);
    set_summary(mark, str_copy(mark->verdict->summary));
    if (mark->file->is_starter)
        strlist_add(&mark->steps, "This file is the starter, unchanged.");
    if (lab->terms.weight != offered * ONE_POINT)
        strlist_addf(&mark->steps, "The lab is worth %s in this course, so %ld of %ld becomes %s.",
                     points_text(lab->terms.weight).text, earned, offered,
                     points_text(mark->points).text);
    const Verdict *solution = job_verdict(grading, (Job){lab, lab->solution, false}, &mark->arena);
    mark_flag_imports(mark, solution);
    mark_flag_integrity(grading, mark);
    explain_mystery(grading, mark);
    add_gpu_evidence(grading, mark);
}

static void add_diagnosis(LabMark *mark, Points given) {
    const Points offered = mark->lab->terms.diagnosis_points;
    if (given > offered) {
        mark_withhold(mark,
                      str_format("the diagnosis was given %s points, but is worth %s",
                                 points_text(given).text, points_text(offered).text),
                      "correct the mark, or the lab's diagnosis_points, in the course file");
    } else if (given != NO_POINTS) {
        mark->points += given;
        strlist_addf(&mark->steps, "The written diagnosis earns %s of %s.", points_text(given).text,
                     points_text(offered).text);
    } else if (offered && mark->verdict->diagnosis && *mark->verdict->diagnosis) {
        strlist_addf(&mark->steps, "The written diagnosis, worth %s, is not marked yet.",
                     points_text(offered).text);
        strlist_add(&mark->notices, "the written diagnosis waits for a mark");
    } else if (offered) {
        strlist_addf(&mark->steps, "There is no written diagnosis: 0 of %s.",
                     points_text(offered).text);
    }
}

static bool export_says_submitted(const Grading *grading, const Student *student, int lab_index) {
    FOR_EACH (column, grading->columns)
        if ((column->lab_index == lab_index ||
             (column->lab_index == TOTAL && !student_has_work(student))) &&
            cell_is_submitted(column_cell(column, student)))
            return true;
    return false;
}

static void mark_missing(const Grading *grading, const Student *student, const Override *override,
                         LabMark *mark) {
    const int number = mark->lab->lab->number;
    AUTO_FREE char *remedy =
        str_format("grade a later download, or give a mark with lab%d = POINTS "
                   "under [student %s]",
                   number, student->id);
    if (override->due > grading->class.downloaded) {
        mark_withhold(mark,
                      str_format("nothing is handed in yet, and their extension runs until %s",
                                 moment_text(override->due).text),
                      remedy);
    } else if (export_says_submitted(grading, student, (int)(mark->lab - grading->labs))) {
        mark_withhold(mark,
                      str_copy("the gradebook says that they have submitted, but the download "
                               "has no file of theirs"),
                      remedy);
    } else if (override->adjustment) {
        mark_withhold(mark, str_copy("there is an adjustment, but no work to adjust"), remedy);
    } else {
        mark->status = MARK_MISSING;
        set_summary(mark, str_format("no %s was handed in", mark->lab->lab->file_name));
    }
}

static void mark_work(const Grading *grading, const Student *student, const Override *override,
                      LabMark *mark) {
    const int number = mark->lab->lab->number;
    const Choice choice = intake_choose(student, number, override->file);
    AUTO_FREE char *remark = choice.remark;
    if (remark)
        strlist_add(&mark->notices, remark);
    mark->file = choice.file;
    if (choice.doubt) {
        AUTO_FREE char *remedy =
            str_format("under [student %s], pick a file with lab%d.file = NAME, or give a mark "
                       "with lab%d = POINTS",
                       student->id, number, number);
        mark_withhold(mark, choice.doubt, remedy);
    } else if (!choice.file) {
        mark_missing(grading, student, override, mark);
    } else {
        score_file(grading, mark);
        if (mark->status == MARK_GRADED)
            add_diagnosis(mark, override->diagnosis);
        if (mark->status == MARK_GRADED)
            mark_apply_lateness(mark, &grading->course.late, override);
    }
}

static void apply_own_mark(LabMark *mark, Points own) {
    if (mark->status == MARK_GRADED && own != EXCUSED && own < mark->points)
        strlist_addf(&mark->notices, "the mark is set to %s, although the work earns %s",
                     points_text(own).text, points_text(mark->points).text);
    if (mark->status == MARK_NOT_GRADED || own == EXCUSED)
        set_summary(mark, str_copy(own == EXCUSED ? "excused" : "marked by the instructor"));
    mark->status = own == EXCUSED ? MARK_EXCUSED : MARK_GRADED;
    mark->points = own == EXCUSED ? 0 : own;
    if (own == EXCUSED)
        strlist_add(&mark->steps, "This lab is excused; the others make up the total.");
    else
        strlist_addf(&mark->steps, "The instructor set the mark to %s.", points_text(own).text);
}

static void apply_adjustment(LabMark *mark, Points change) {
    const Points before = mark->points;
    mark->points = before + change > 0 ? before + change : 0;
    strlist_addf(&mark->steps, "An adjustment of %s%s changes %s to %s.", change > 0 ? "+" : "",
                 points_text(change).text, points_text(before).text,
                 points_text(mark->points).text);
}

static LabMark mark_lab(const Grading *grading, const Student *student, const GradedLab *lab) {
    LabMark mark = {.lab = lab};
    const Override override = student_override(student, &grading->course, lab->lab->number);
    mark_work(grading, student, &override, &mark);
    if (student->doubt)
        mark_withhold(
            &mark, str_copy(student->doubt),
            student->remedy
                ? student->remedy
                : "under the [student ID] of whoever handed it in, set roster = THEIR_ID, or "
                  "ignore = yes");
    if (override.mark != NO_POINTS)
        apply_own_mark(&mark, override.mark);
    if (override.adjustment && mark.status == MARK_GRADED)
        apply_adjustment(&mark, override.adjustment);
    if (mark.points > lab->worth)
        strlist_addf(&mark.notices, "the mark is %s, but the lab is worth %s",
                     points_text(mark.points).text, points_text(lab->worth).text);
    if (mark.file && student->listed &&
        str_starts_with(student->listed->cells[ROSTER_STATUS], "Draft"))
        strlist_add(&mark.notices, "this is a draft, which they have not submitted");
    if (override.note)
        strlist_addf(&mark.steps, "The instructor's note: %s", override.note);
    return mark;
}

Marks marks_for(const Grading *grading, const Student *student) {
    Marks marks = {student, memory_zeroed(grading->lab_count, sizeof(LabMark)), grading->lab_count,
                   MARK_EXCUSED, 0};
    Points counted = 0;
    for (int i = 0; i < marks.count; i++) {
        marks.labs[i] = mark_lab(grading, student, &grading->labs[i]);
        const MarkStatus status = marks.labs[i].status;
        if (status == MARK_EXCUSED)
            continue;
        marks.total += marks.labs[i].points;
        counted += grading->labs[i].worth;
        if (marks.status != MARK_NOT_GRADED)
            marks.status = status == MARK_NOT_GRADED ? MARK_NOT_GRADED : MARK_GRADED;
    }
    if (counted != grading->worth)
        marks.total = points_scale(marks.total, grading->worth, counted);
    FOR_EACH (column, grading->columns)
        marks_note_earlier(&marks, column);
    return marks;
}

void marks_free(Marks *marks) {
    for (LabMark *mark = marks->labs; mark < marks->labs + marks->count; mark++) {
        arena_release(&mark->arena);
        free(mark->summary);
        free(mark->remedy);
        strlist_free(&mark->steps);
        strlist_free(&mark->notices);
        strlist_free(&mark->flags);
        strlist_free(&mark->odd_imports);
    }
    free(marks->labs);
}
