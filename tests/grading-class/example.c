/** @file tests/grading-class/example.c
 *  The instructor's guide, followed for each platform. */
#include "classroom.h"

#include "base/kit.h"

#include <stdio.h>

static const char *const gradebooks[][3] = {
    {"canvas", "out/gradebook-canvas.csv",
     "Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 (4001)\n"
     "\"One, Student\",1001,203001,student-01,Section 1,10\n"
     "\"Two, Student\",1002,203002,student-02,Section 1,0\n"
     "\"Three, Student\",1003,203003,student-03,Section 1,9\n"
     "\"Four, Student\",1004,203004,student-04,Section 1,0\n"
     "\"Five, Student\",1005,203005,student-05,Section 1,3\n"
     "\"Six, Student\",1006,203006,student-06,Section 1,0\n"},
    {"moodle", "out/gradebook-moodle-worksheet.csv",
     "Identifier,Grade,Last modified (grade)\nParticipant 7001,10,-\nParticipant 7002,0,-\n"
     "Participant 7003,9,-\nParticipant 7004,0,-\nParticipant 7005,3,-\nParticipant 7006,0,-\n"},
    {"blackboard", "out/gradebook-blackboard.csv",
     "\"Username\",\"Lab 3 [Total Pts: 10 Score] |60001\"\n\"student-01\",\"10\"\n"
     "\"student-02\",\"0\"\n\"student-03\",\"9\"\n\"student-04\",\"0\"\n\"student-05\",\"3\"\n"
     "\"student-06\",\"0\"\n"},
    {"brightspace", "out/gradebook-brightspace.csv",
     "OrgDefinedId,Username,Lab 3 Points Grade <Numeric MaxPoints:10>,End-of-Line "
     "Indicator\n203001,student-01,10,#\n"
     "203002,student-02,0,#\n203003,student-03,9,#\n203004,student-04,0,#\n"
     "203005,student-05,3,#\n203006,student-06,0,#\n"},
    {"gradescope", "out/grades.csv",
     "student,lab3,total\n203001,10,10\n203002,0,0\n203003,9,9\n203004,0,0\n203005,3,3\n"
     "203006,0,0\n"}};

TEST_EACH(each_download_becomes_its_gradebook, gradebooks) {
    classroom_open();
    AUTO_FREE char *arguments =
        str_format("'%s/example/%s.zip' --roster rosters/%s.csv", kit_build_directory(),
                   gradebooks[_i][0], gradebooks[_i][0]);
    grade(0, arguments);
    ck_assert_pstr_eq(text_of(gradebooks[_i][1]), gradebooks[_i][2]);
}

TEST(make_grade_gives_each_mark_its_reason_and_redoes_nothing) {
    classroom_open();
    const char *said = shell_expect(0, "kit_make grade SUBMISSIONS=\"$PWD/class\" OUT=\"$PWD/out\" "
                                       "COURSE=\"$PWD/course.ini\"");
    assert_contains(said, "Graded 6 of 6 students on lab 3");
    assert_lacks(said, "grading: ");
    ck_assert_pstr_eq(text_of("out/grades.csv"), EXAMPLE_GRADES);
    assert_contains(text_of("out/feedback/student-02.html"), "[shared-race]");
    assert_contains(text_of("out/feedback/student-02.html"), "so I wait at the top of the loop");
    assert_contains(text_of("out/feedback/student-03.html"), "1 day late: 10% off 10 leaves 9.");
    assert_contains(text_of("out/feedback/student-04.html"), "__synchthreads&quot; is undefined");
    assert_contains(text_of("out/feedback/student-05.html"), "[rule:shared-row]");
    assert_contains(text_of("out/feedback/student-06.html"), "no lab3.cu was handed in");
    assert_lacks(text_of("out/index.html"), "flagged");
}

TEST(the_solution_under_other_names_is_flagged_and_keeps_its_mark) {
    classroom_open();
    shell_expect(0,
                 "mkdir -p two/{copy,own}; cp class/student-03/* two/own/lab3.cu\n"
                 "sed 's/\\bpixel\\b/at/g; s/blur_kernel/k/; s/    /\\t/g' "
                 "\"$KIT\"/solutions/03-*/lab3.cu >two/copy/lab3.cu; sed -i /roster/d course.ini\n"
                 "sed -i '/^.student/,$d' course.ini");
    grade(0, "two --export");
    ck_assert_pstr_eq(text_of("out/grades.csv"), "student,lab3,total\ncopy,10,10\nown,10,10\n");
    assert_contains(text_of("out/index.html"), "Lab 3: it is the reference solution apart from");
    assert_contains(text_of("out/index.html"), "Handed in by copy.");
    assert_lacks(text_of("out/feedback/copy.html"), "reference solution");
    assert_contains(text_of("out/similarity/lab3/base/lab3.cu.cpp"),
                    "blur_kernel(height, MAX_WIDTH)(d_image");
}

TEST(an_appeal_grades_again_and_explains_each_point) {
    classroom_open();
    test_file("out/grades.csv", "the class's");
    const char *said = grade(0, "class --student 'student three'");
    assert_contains(said, "grading: 1 of 1 files");
    assert_contains(said, "10 of 10 Every row is blurred correctly");
    assert_contains(said, "pass  hidden: full_rows (width = 256");
    assert_contains(said, "Handed in at 2030-03-05 08:15:00 +0000; due at 2030-03-04 23:59:59");
    assert_contains(said, "Total: 9 of 10");
    ck_assert_pstr_eq(text_of("out/grades.csv"), "the class's");
    assert_contains(grade(2, "class --student nobody"), "is called 'nobody'");
}

TEST(a_failure_in_a_hidden_test_gives_no_input_away) {
    classroom_open();
    shell_expect(
        0, "sed -i 's|const size_t bytes|if (height == 4) { printf(\"LEAK %d\\\\n\", passes); "
           "exit(1); }\\n&|' class/student-01/lab3.cu");
    grade(0, "class");
    assert_contains(text_of("out/results.json"), "LEAK ");
    assert_contains(text_of("out/feedback/student-01.html"), "This showed only in a hidden test");
    assert_contains(text_of("out/feedback/student-01.html"),
                    "The public tests do not show this failure");
    shell_expect(1, "grep -E 'LEAK [0-9]|height = 4' out/feedback/student-01.html out/junit.xml");
}

TEST(what_make_submit_packs_is_graded) {
    classroom_open();
    shell_expect(0, "mkdir -p home/common && cp -R \"$KIT\"/{Makefile,labs} home\n"
                    "cp -R \"$KIT\"/common/make home/common\n"
                    "for lab in home/labs/*/; do cp $lab/.starter.cu $lab/lab*.cu; done");
    assert_contains(shell_expect(2, "make -C home submit"), "nothing to hand in");
    assert_contains(
        shell_expect(0,
                     "cd home/labs/03-*/ && echo '#define OWN 1' > own.h\n"
                     "printf '#include \"own.h\" // \\315\\\\\\nstatic_assert(OWN);\\n' > lab3.cu\n"
                     "cat ~-/class/student-01/lab3.cu >> lab3.cu && cd ~-\n"
                     "cp class/student-02/* home/labs/03-missing-barrier/lab3-old.cu\n"
                     "make -C home submit"),
        "Packed lab3.cu own.h. Hand in build/submission.tar.gz");
    shell_expect(0, "mkdir class/student-06 && cp home/build/submission.tar.gz class/student-06");
    grade(0, "class");
    assert_contains(text_of("out/grades.csv"), "student-06,10,10\n");
}

TEST(a_browser_shows_the_pages_with_names_as_text) {
    classroom_open();
    if (shell_run("command -v chromium").status != 0)
        test_skip("no chromium");
    test_file("roster.csv", "Username,Name\nstudent-02,<b id=injected>Two</b>\n");
    grade(0, "class");
    const char *pages =
        shell_expect(0, "for page in index.html feedback/student-02.html; do\n"
                        "  HOME=$PWD timeout 100 chromium --headless --no-sandbox --disable-gpu "
                        "--disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' "
                        "--dump-dom \"file://$PWD/out/$page\" 2>/dev/null\ndone");
    assert_contains(pages, "<td><bdi>&lt;b id=injected&gt;Two&lt;/b&gt;</bdi></td>");
    assert_contains(pages, "<h1><bdi>&lt;b id=injected&gt;");
    assert_contains(pages, "<tr class=\"hit said\">");
    assert_lacks(pages, "<b id=");
    assert_lacks(pages, " src=");
}

static const char *const mistakes[][2] = {
    {"class --shard 0/4", "I from 1 to N"},
    {"class --labs three", "--labs takes a list"},
    {"class --from sakai", "--from takes moodle or"},
    {"class --merge --student x", "choose one of"},
    {"", "name one folder or archive"},
    {"nowhere.zip", "nowhere.zip: No such file"},
    {"class/student-01", "found no student's work"},
    {"class --out class/out", "--out is inside the submissions"}};

TEST_EACH(a_mistake_on_the_command_line_is_named, mistakes) {
    classroom_open();
    assert_contains(grade(2, mistakes[_i][0]), mistakes[_i][1]);
}
