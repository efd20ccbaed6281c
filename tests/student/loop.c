/** @file loop.c
 *  A student's way through lab 3, and the slips on the way. */
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "student/course.h"
#include "support/shell.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SCREEN_LINES = 24 };

static int lines_in(const char *text) {
    int lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

TEST(lab_3_goes_from_its_symptom_to_a_pass) {
    enter_course();
    assert_contains(clinic(0, "lab", "3"), "now the current lab");
    assert_contains(clinic(0, "symptom"), "(the program ended with status 1)");
    const char *report = clinic(1, "check");
    assert_contains(report, "failed (0 of 10 points)\n\n" LAB3 ":");
    assert_contains(report, "[shared-race]");
    assert_contains(report, "Next: edit " LAB3 " and run `make check` again.");
    assert_contains(report, "`make explain` for a picture");
    assert_lacks(report, "\033");
    assert_lacks(report, "What was wrong");
    ck_assert_int_le(lines_in(report), SCREEN_LINES);
    assert_contains(clinic(2, "check", "--test", "none"), "These are its tests:\n  one_pixel\n");
    report = clinic(0, "check", "--test", "one_pixel");
    assert_contains(report, "the test 'one_pixel' passed");
    assert_lacks(report, "What was wrong");
    report = clinic(0, "symptom", "--test", "many_rows");
    assert_contains(report, "[wrong-result]");
    assert_lacks(report, "shared-race");
    assert_contains(clinic(0, "progress"), "0/10  to fix: shared-race");

    ck_assert(file_copy(SOLUTION3, LAB3));
    assert_contains(clinic(0, "progress"), "(edited since)");
    report = clinic(0, "check");
    assert_contains(report, "\nWhat was wrong\n  Threads read their neighbours' pixels");
    assert_contains(report, "\nCan you answer this?\n  Which two accesses raced");
    assert_contains(report, "`make lab4` starts");
    ck_assert_int_le(lines_in(report), SCREEN_LINES);
    assert_contains(clinic(0, "symptom"), "\n0 of 64 rows changed");
    assert_contains(clinic(0, "hint"), "you need no hint");
    assert_contains(clinic(0, "progress"), "1 of 2 labs passed, for 10 of 20 points");
    assert_contains(clinic(0, "profile"), "line  " LAB3);
    assert_contains(clinic(0, "symptom", "all"), "brightness\n\nLab 4, ");
    report = clinic(1, "check", "--lab", "ALL");
    assert_contains(report, "10/10  passed");
    assert_contains(report, "0/10  failed: uninitialized-read");
}

TEST(hints_go_a_step_at_a_time_and_follow_the_present_finding) {
    enter_course();
    const char *hint = clinic(0, "hint", "3");
    assert_contains(hint, "Hint 1 of 3\n  The report names two threads");
    assert_lacks(hint, "Trace two passes");
    assert_contains(clinic(0, "hint", "3"), "Hint 2 of 3\n  Trace two passes");
    AUTO_FREE char *patch = kit_path("tests/fixes/03-missing-barrier/barriers-inside-the-if.patch");
    run_expecting(0, STRINGS("patch", LAB3, patch));
    assert_contains(clinic(1, "check", "3"), "for a picture, or `build/bin/clinic explain");
    assert_contains(clinic(0, "hint", "3"), "Trace thread 255");
    assert_contains(clinic(0, "hint", "3"), "The bounds check has to protect");
    assert_contains(
        clinic(0, "hint", "3"),
        "Hint 5 of 5, on the starter's fault, which you may have fixed already\n  Each pass");
    assert_contains(clinic(0, "hint", "3"), "Those are all the hints");
    edit(LAB3, "int pixel", "innt pixel");
    assert_contains(clinic(0, "hint", "3"), "Get the file to build first");
}

TEST(reset_keeps_every_version_and_solution_changes_nothing) {
    enter_course();
    assert_contains(clinic(0, "reset", "3"), "already the unchanged starter");
    for (const char *const *work = STRINGS("first try\n", "second try\n"); *work; work++) {
        ck_assert(file_write_text(LAB3, *work));
        assert_contains(clinic(0, "solution", "3"), "try\n+/* Motion blur");
        assert_contains(clinic(0, "reset", "3"), "Your version is kept as .clinic/saved/lab3-");
        ck_assert(file_same_contents(LAB3, "labs/03-missing-barrier/.starter.cu"));
    }
    ck_assert_str_eq(
        run_expecting(0, STRINGS("cat", ".clinic/saved/lab3-1.cu", ".clinic/saved/lab3-2.cu")),
        "first try\nsecond try\n");
    assert_contains(clinic(1, "solution", "4"), "has no solutions");
}

TEST(reset_changes_nothing_if_it_cannot_keep_a_copy) {
    enter_course();
    ck_assert(file_write_text(LAB3, "my work") && file_write_text(".clinic", "not a folder"));
    assert_contains(clinic(1, "reset", "3"), "is unchanged");
    ck_assert_str_eq(run_expecting(0, STRINGS("cat", LAB3)), "my work");
}

static const char *const SPELLINGS[] = {"3",
                                        "03",
                                        " 3",
                                        "lab3",
                                        "LAB03",
                                        "lab-3",
                                        "lab3.cu",
                                        "missing-barrier",
                                        "labs/03-missing-barrier/"};

TEST_EACH(a_lab_can_be_named_as_people_type_it, SPELLINGS) {
    enter_course();
    assert_contains(clinic(0, "reset", "--lab", SPELLINGS[_i]), LAB3);
}

TEST(slips_get_helpful_answers) {
    enter_course();
    assert_contains(clinic(2, "check"), "no lab has been chosen yet. Start with `make lab3`");
    assert_contains(clinic(2, "lab", "lab33"), "make lab4 ");
    assert_contains(clinic(2, "check", "3", "--on", "tpu"), "must be gpu or sim");
    assert_contains(clinic(2, "reset", "all"), "one lab at a time");
    assert_contains(clinic(2, "check", "3", "--file", "typo.cu"), "no file 'typo.cu'");
    setenv("PATH", "/nowhere", true); /* so that there is no nvidia-smi, even beside a GPU */
    assert_contains(clinic(1, "check", "3", "--on", "GPU"), "needs an NVIDIA GPU");
    assert_contains(clinic(1, "bench", "3"), "needs an NVIDIA GPU");
}

TEST(a_file_without_main_is_checked_but_cannot_be_run) {
    enter_course();
    ck_assert(file_copy(SOLUTION3, LAB3));
    edit(LAB3, "int main(", "int unused(");
    assert_contains(clinic(0, "check", "3"), "passed");
    assert_contains(clinic(1, "symptom", "3"), "the file has no 'main' to run");
}

TEST(a_compile_error_quotes_the_line_as_it_was_written) {
    enter_course();
    edit(LAB3, "__shared__ float", "__shared__ flot");
    const char *report = clinic(1, "check", "3");
    assert_contains(report, "      __shared__ flot row[");
    assert_lacks(report, "__attribute__");
}

TEST(a_refused_launch_is_named_even_if_the_program_notices_and_ends) {
    enter_course();
    ck_assert(file_copy(SOLUTION3, LAB3));
    edit(LAB3, "<<<height,", "<<<0 * height,");
    const char *report = clinic(1, "check", "3");
    assert_contains(report, "never runs: its grid has 0 blocks along x [invalid-launch]");
    assert_lacks(report, "[ended-early]");
}

TEST(a_damaged_progress_file_is_set_aside) {
    enter_course();
    ck_assert(directory_create(".clinic") && file_write_text(".clinic/progress.json", "{\"format"));
    assert_contains(clinic(0, "progress"), "it is kept as");
    ck_assert_str_eq(run_expecting(0, STRINGS("sh", "-c", "cat .clinic/progress.json.*")),
                     "{\"format");
}

static void await_text(const char *path, const char *wanted) {
    for (int tries = 0; tries < 6000; tries++, usleep(50000)) {
        AUTO_FREE char *text = file_read(path, NULL);
        if (text && strstr(text, wanted))
            return;
    }
    ck_abort_msg("'%s' never appeared", wanted);
}

TEST(watch_checks_on_a_save_and_moves_on_after_a_pass) {
    enter_course();
    const pid_t watcher = fork();
    if (watcher == 0) {
        if (freopen("watched", "w", stdout))
            execl(clinic_path(), "clinic", "watch", NULL);
        _exit(EXIT_FAILURE);
    }
    await_text("watched", "Ctrl-C stops watching");
    ck_assert(file_copy(SOLUTION3, LAB3));
    await_text("watched", "[uninitialized-read]");
    kill(watcher, SIGINT);
    int status;
    waitpid(watcher, &status, 0);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS);
    assert_contains(run_expecting(0, STRINGS("cat", "watched")), "Next is lab 4.");
    assert_contains(clinic(0, "progress"), ">  4  ");
}

TEST(make_passes_on_what_was_typed) {
    assert_contains(shell_expect(2, "kit_make lab33"), "there is no lab 'lab33'");
    assert_contains(shell_expect(2, "kit_make chekc"), "did you mean `make check`?");
    assert_contains(shell_expect(2, "kit_make check LAB=\"it's\""), "there is no lab 'it's'");
    assert_contains(shell_expect(0, "kit_make solution LAB=3"), "# Lab 3 walk-through");
}

TEST(a_word_that_make_would_take_for_a_target_stops_the_command) {
    const char *answer = shell_expect(2, "kit_make solution LAB=3 4");
    assert_contains(answer, "did you mean `make lab4`, or LAB=4?");
    assert_lacks(answer, "walk-through");
    assert_contains(shell_expect(2, "kit_make explain leak"), "`build/bin/clinic explain leak`?");
}

TEST(the_victim_of_an_overrun_is_named_even_when_the_test_allocated_it) {
    assert_contains(clinic(1, "check", "2", "--file", "labs/02-out-of-bounds/.starter.cu"),
                    "on a GPU 'd_balance' is next to it");
}

TEST(any_program_can_be_profiled) {
    const char *output = clinic(0, "run", "--profile", SOLUTION3);
    assert_contains(output, "Kernel blur_kernel: 1 launch, 16384 threads, 1600 barriers");
    assert_contains(output, "61440 bytes to the device, 61440 to the host");
}
