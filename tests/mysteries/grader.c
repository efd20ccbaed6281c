/** @file tests/mysteries/grader.c
 *  A course with a private program: handing its mysteries out, and grading them. */
#include "example.h"

#define GRADE "clinic-grade --course course.ini --course-dir mine "

static void hand_out(const char *more_settings) {
    AUTO_FREE char *settings =
        str_format("[limits]\nmemory_mb = 512 ; as on Gradescope, to share verdicts\n"
                   "[course]\nseed = secret\nroster = roster.csv\n[lab30]\n"
                   "mystery_level = 2\nprograms = moving-sum\n%s",
                   more_settings);
    test_file("course.ini", settings);
    test_file("roster.csv", "username,name\nann,Ann <b>\nbob,Bob\ncy,Cy\ndee,Dee\neve,Eve\n");
    shell_expect(0, "mkdir -p mine/grading/mysteries\n"
                    "cp -R \"$KIT\"/" EXAMPLE " mine/grading/mysteries\n" GRADE
                    "--mysteries -o given");
}

TEST(a_student_gets_a_lab_and_the_staff_get_its_answer) {
    hand_out("");
    ck_assert_str_eq(shell_expect(0, "tar -xf given/students/ann-lab30.tar.gz\n"
                                     "LC_ALL=C ls -A labs/30-mystery"),
                     ".starter.cu\nMakefile\nREADME.md\nhints.md\nlab.ini\ntests.c\n");
    shell_expect(1, "grep -r -e 'were set to 0' -e 'last thread' -e short-halo -e secret labs");
    const char *sheet = shell_expect(0, "cat given/staff/ann-lab30.html");
    for (const char *const *part =
             STRINGS("Ann &lt;b&gt;", "a few sums that are too low", "The fault is at line",
                     "class='hit'", "Which readings does the last thread");
         *part; part++)
        assert_contains(sheet, *part);
    shell_expect(0,
                 "cp -R given first; echo fay,Fay >>roster.csv; " GRADE "--mysteries -o given\n"
                 "cmp {first,given}/students/ann-lab30.tar.gz; ls given/students/fay-lab30.tar.gz");
}

TEST(an_exam_has_no_hint_and_no_solution) {
    hand_out("exam = yes\n");
    assert_contains(shell_expect(0, "tar -xf given/students/ann-lab30.tar.gz\n"
                                    "test ! -e labs/*/hints.md; clinic hint --lab 30"),
                    "is an exam");
    assert_contains(shell_expect(1, "clinic solution --lab 30"), "only your instructor");
}

static const struct {
    const char *edit, *complaint;
} mistakes[] = {{"/^seed/d", "set seed under [course]"},
                {"s/level = 2/level = 4/", "mystery_level = 1, 2 or 3"},
                {"s/moving-sum/moving-sums/", "there is no program 'moving-sums'; choose from"},
                {"/^roster/d", "name the class with --roster"},
                {"/^mystery\\|^programs/d", "no lab is a mystery"}};

TEST_EACH(a_mistake_in_the_course_file_is_named, mistakes) {
    hand_out("");
    AUTO_FREE char *script =
        str_format("sed -i '%s' course.ini; " GRADE "--mysteries -o given", mistakes[_i].edit);
    assert_contains(shell_expect(2, script), mistakes[_i].complaint);
}

/* Bob hands in Ann's file. Cy has deleted the ticket, Dee names the line and fixes nothing, and
 * Eve's ticket has a typo. */
TEST(a_class_is_marked_for_fixes_and_lines_and_a_flag_changes_no_mark) {
    hand_out("");
    shell_expect(1, "mkdir -p class/{ann,bob,cy,dee,eve}; from() { cat given/staff/$1-*.cu; }\n"
                    "from ann | tee class/ann/lab30.cu >class/bob/lab30.cu\n"
                    "from cy | sed 1d >class/cy/lab30.cu\n"
                    "from dee | sed 's/] = first/] = k < BLOCK \\&\\& first/' >class/dee/lab30.cu\n"
                    "from eve | sed '1s/-....../-000000/' >class/eve/lab30.cu\n" GRADE
                    "class -o out --export");
    ck_assert_str_eq(shell_expect(0, "cat out/grades.csv"),
                     "student,lab30,total\nann,10,10\nbob,10,10\ncy,10,10\ndee,4,4\neve,,\n");
    const char *page = shell_expect(0, "cat out/index.html");
    assert_contains(page, "it answers the mystery of ann (Ann &lt;b&gt;): its first comment has "
                          "their ticket. Handed in by bob.</li>\n</ul>");
    assert_contains(page, "no mystery has its ticket");
    assert_lacks(page, "reference solution");
    const char *feedback = shell_expect(0, "cat out/feedback/bob.html");
    assert_contains(feedback, "were set to 0");
    assert_lacks(feedback, "Ann");
    ck_assert_str_eq(shell_expect(0,
                                  "cd out/similarity/lab30; ls base | wc -l; ls submissions/*/*\n"
                                  "cat base/* submissions/*/* | grep -c '<<<' || :"),
                     "3\nsubmissions/ann/lab30.cu.cpp\nsubmissions/bob/lab30.cu.cpp\n"
                     "submissions/cy/lab30.cu.cpp\nsubmissions/dee/lab30.cu.cpp\n0\n");

    /* A hosted autograder has no roster, and must not explain what can be handed in again. */
    const char *hosted =
        shell_expect(0, GRADE "class/dee --autograder gradescope --labs 30 -o out 2>/dev/null");
    assert_contains(hosted, "{\"score\":4,");
    assert_lacks(hosted, "were set to 0");
}
