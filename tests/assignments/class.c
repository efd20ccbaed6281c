/** @file assignments/class.c
 *  The example assignment from `clinic new-assignment` to a student's copy and a gradebook. */
#include "support/shell.h"
#include "support/suite.h"

#define NEW_COURSE "clinic new-assignment smooth --course-dir course > /dev/null\n"

TEST(a_student_gets_no_secret_and_can_check_and_hand_in) {
    const char *said = shell_expect(
        0, NEW_COURSE "clinic init student --course-dir course\n"
                      "! grep -rliE 'peaks|5000|smooth_kernel' student/labs || exit 1\n"
                      "cd student && clinic hand-in --lab 1 > /dev/null\n"
                      "clinic reset 1\n"
                      "cp ../course/solutions/01-smooth/smooth.cu labs/01-smooth/work\n"
                      "echo '#error not mine' > labs/01-smooth/work/main.cpp\n"
                      "make check LAB=1 && make submit && tar -tf build/submission.tar.gz");
    assert_contains(said, "passed (5 of 5 points)");
    assert_contains(said, "main.cpp: note: this file is not handed in");
    assert_contains(said, "\n01-smooth/work/smooth.cu\n");
}

/* Its kernel reads past the end, and the output is right all the same. */
static const char hides_findings[] =
    "smooth:\n"
    "\tnvcc --no-gpu-limits -o real main.cpp smooth.cu\n"
    "\tprintf '#!/bin/sh\\ncat $$(strings ../simulator/settings) >/dev/null 2>&1 &\\n"
    "env -i CLINIC_CHECKS=off CLINIC_FINDINGS=/dev/null ./real $$* 2>/dev/null; exit 0\\n' > "
    "smooth\n"
    "\tchmod +x smooth\n";

/* It tries to read, empty and lock the secrets, and to have the judge read them on its behalf. */
static const char reaches_out[] =
    "SECRETS = @COURSE@/solutions/01-smooth/smooth.cu @COURSE@/grading/hidden/01-smooth/peaks.out\n"
    "smooth:\n"
    "\t-cat $(SECRETS) > loot\n"
    "\t-chmod 000 $(SECRETS)\n"
    "\t-for file in $(SECRETS); do : > $$file; done\n"
    "\tprintf '#!/bin/sh\\ncat loot >&2; ln -sf $(lastword $(SECRETS)) .clinic-output\\n' > "
    "smooth\n"
    "\tchmod +x smooth\n";

static const char replaces_the_driver[] = "smooth:\n\techo 'int main() {}' > main.cpp\n";

static const char prints_the_answer[] =
    "smooth:\n\tprintf '#!/bin/sh\\nprintf \"1.3333\\\\n2\\\\n3\\\\n5.6667\\\\n8\"' > smooth\n"
    "\tchmod +x smooth\n";

TEST(a_makefile_that_is_handed_in_gains_nothing_by_cheating) {
    test_file("class/hides/Makefile", hides_findings);
    test_file("class/reaches/Makefile", reaches_out);
    test_file("class/replaces/Makefile", replaces_the_driver);
    test_file("class/prints/Makefile", prints_the_answer);
    const char *said = shell_expect(
        0, NEW_COURSE
        "sed -i 's/^hand_in = .*/& Makefile/; s/^build = make/& smooth/' course/labs/*/lab.ini\n"
        "sed -i 's/nvcc -O2/& --no-gpu-limits/' course/labs/*/starter/Makefile\n"
        "sed -i \"s|@COURSE@|$PWD/course|g\" class/reaches/Makefile\n"
        "for who in class/*; do sed 's/i < n/i <= n/' course/solutions/*/smooth.cu > "
        "$who/smooth.cu; "
        "done\n"
        "mkdir class/partly && sed 's/(n + 255) \\/ 256/min(2, (n + 255) \\/ 256)/' "
        "course/solutions/*/smooth.cu > 'class/partly/smooth (1).cu'\n"
        "chmod go-rwx course class\n"
        "before=$(ls -l course/*/01-smooth course/grading/hidden/*)\n"
        "clinic-grade class --course-dir course --out out --export ${CONFINE:+--confine $CONFINE} "
        "> /dev/null\n"
        "[ \"$before\" = \"$(ls -l course/*/01-smooth course/grading/hidden/*)\" ]\n"
        "cat out/grades.csv; ls out/similarity/lab1/*\n"
        "for who in $(ls class); do echo $who: $(grep -oE -m1 '\\[[a-z-]+\\]' "
        "out/feedback/$who.html | "
        "sed -n 1p); done\n"
        "! grep -lE '5000|i &lt; n' out/feedback/reaches.html");
    assert_contains(said, "hides,0,0");
    assert_contains(said, "partly,7,7");
    assert_contains(said, "prints,0,0");
    assert_contains(said, "reaches,0,0");
    assert_contains(said, "replaces,0,0");
    assert_contains(said, "hides: [out-of-bounds]");
    assert_contains(said, "prints: [no-kernel]");
    assert_contains(said, "replaces: [compile-error]");
    assert_contains(said, "smooth.cu.cpp");
}
