/** @file handout.c
 *  What a student is given, by `make handout` and by `clinic init`. */
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "support/shell.h"
#include "support/suite.h"

/** Fails if a file below @p tree is a copy of one below the kit's folder @p secrets. */
static void assert_holds_nothing_of(const char *tree, const char *secrets) {
    AUTO_FREE char *source = kit_path(secrets);
    AUTO_STRLIST StrList hidden = directory_list_files(source);
    AUTO_STRLIST StrList given = directory_list_files(tree);
    ck_assert(hidden.count > 0 && given.count > 0);
    for (size_t i = 0; i < hidden.count; i++) {
        AUTO_FREE char *secret = path_join(source, hidden.items[i]);
        for (size_t j = 0; j < given.count; j++) {
            AUTO_FREE char *file = path_join(tree, given.items[j]);
            if (str_equal(path_extension(file), path_extension(secret)))
                ck_assert_msg(!file_same_contents(file, secret), "%s gives away %s", file, secret);
        }
    }
}

TEST(a_student_finishes_a_lab_and_a_later_handout_keeps_it) {
    shell_expect(0, "kit_make handout HANDOUT=\"$PWD/h.tgz\" LABS=3; mkdir 'my course'\n"
                    "tar -xzf h.tgz -C 'my course'");
    ck_assert_str_eq(shell_expect(0, "cd my*; ls; ls */labs"),
                     "kernel-clinic\n03-missing-barrier\n");
    assert_contains(shell_expect(2, "cd my*/*; make lab3 CFLAGS=-O0; make check"), "[shared-race]");
    ck_assert_str_eq(
        shell_expect(0, "cd my*/*; grep -rhoE '\\]\\([./]*labs/[0-9]+' README.md docs labs | grep "
                        "-oE '[0-9]+' | sort -u; grep -cE '^\\| \\[?[0-9]' docs/on-a-gpu.md"),
        "03\n1\n");
    shell_expect(0, "cd my*/*; cp \"$KIT\"/solutions/03-*/lab3.cu labs/03-*/; make check");

    shell_expect(0, "kit_make handout HANDOUT=\"$PWD/h.tgz\"; tar -xzf h.tgz -C my*\n"
                    "mkdir fresh; tar -xzf h.tgz -C fresh\n"
                    "cd my*/*; make CFLAGS=-O0\n"
                    "cmp \"$KIT\"/solutions/03-*/lab3.cu labs/03-*/lab3.cu\n"
                    "cmp labs/10-*/.starter.cu labs/10-*/lab10.cu");
    ck_assert_str_eq(shell_expect(0, "LC_ALL=C ls fresh/*"),
                     "Makefile\nREADME.md\ncommon\ndocs\nlabs\n");
    assert_contains(shell_expect(2, "cd fresh/*; make test"), "belongs to the full kit");
    assert_contains(shell_expect(2, "cd fresh/*; make grade"), "belongs to the full kit");
    ck_assert_str_eq(shell_expect(0, "cd fresh/*; make help | grep -v '^ '"),
                     "Learning\nTeaching\nThe kit\n");
    AUTO_FREE char *fresh = path_join(test_directory(), "fresh");
    assert_holds_nothing_of(fresh, "solutions");
    assert_holds_nothing_of(fresh, "grading/hidden");
    assert_holds_nothing_of(fresh, "grading/mysteries");
    assert_holds_nothing_of(fresh, "tests/fixes");

    /* The files of a newer kit may well be older than the student's build. */
    assert_contains(shell_expect(0, "cd my*/*; echo newer > .edition; make -n V=1"),
                    "-c common/cli/main.c");
}

TEST(a_lab_solved_in_the_instructors_tree_is_handed_out_broken) {
    shell_expect(0,
                 "clinic init kit --labs 3; rm kit/build/bin/clinic\n"
                 "cp \"$KIT_BUILD/bin/clinic\" kit/build/bin; cd kit/labs/03-*\n"
                 "for name in lab3.cu lab3.cu~ mine.cu course.ini; do echo SOLVED > $name; done\n"
                 "cd ../../..; kit/build/bin/clinic init given");
    ck_assert_str_eq(shell_expect(1, "grep -r SOLVED given/labs"), "");
    shell_expect(0, "cmp given/labs/03-*/lab3.cu \"$KIT\"/labs/03-*/.starter.cu");
}

TEST(two_makes_at_once_both_leave_a_working_program) {
    shell_expect(0, "cp -Rp \"$KIT\"/{Makefile,common} .; mkdir build; cp -a "
                    "\"$KIT_BUILD\"/{obj,lib,ready} build\n"
                    "make build/ready/kit; find build/obj -type f -exec touch {} +\n"
                    "for round in 1 2 3; do\n"
                    "    touch common/base/path.c; make build/bin/clinic & other=$!\n"
                    "    make build/bin/clinic; wait $other; build/bin/clinic --version\n"
                    "done");
}

TEST(make_works_in_a_labs_folder_and_builds_nothing_after_init) {
    shell_expect(0, "clinic init 'my course' --labs 2,3; cd my*; make lab2; test ! -e build/obj\n"
                    "echo 'points = many' >> labs/02-*/lab.ini; cd labs/03-*; cp "
                    "\"$KIT\"/solutions/03-*/lab3.cu mine.cu; echo >> mine.cu");
    const char *said = shell_expect(0, "cd my*/labs/03-*; make check FILE=mine.cu");
    assert_contains(said, "passed (10 of 10");
    assert_contains(said, "clinic-grade --file FILE --labs 3");
    assert_contains(shell_expect(2, "cd my*/labs/02-*; make check"),
                    "labs/02-out-of-bounds/lab.ini: ");
    assert_contains(shell_expect(2, "cd my*; echo mine > labs/02-out-of-bounds/lab2.cu; echo mine "
                                    "> labs/03-missing-barrier/lab3.cu\n"
                                    "make reset LAB=3 FILE=labs/02-out-of-bounds/lab2.cu"),
                    "leave FILE out");
    ck_assert_str_eq(shell_expect(0, "cat my*/labs/*/lab?.cu"), "mine\nmine\n");
}

TEST(clangd_finds_no_error_in_a_starter_but_finds_a_real_one) {
    if (shell_run("command -v clangd").status != 0)
        test_skip("clangd is not installed");
    shell_expect(0, "clinic init course --labs 9; cd course/labs/09-*\n"
                    "clangd --check=lab9.cu --check-lines=1");
    assert_contains(shell_expect(3, "cd course/labs/09-*; sed -i s/threadIdx/threadIndex/ lab9.cu\n"
                                    "clangd --check=lab9.cu --check-lines=1"),
                    "threadIndex");
}

TEST(init_adds_labs_and_keeps_edits) {
    shell_expect(0,
                 "clinic init course --labs 'Lab1, 2'; echo mine | tee course/labs/01-*/lab1.cu");
    assert_contains(shell_expect(0, "clinic init --labs=0-3 course --with-solutions"),
                    "4 labs are in course; the 2 that you had already keep your edits");
    ck_assert_str_eq(shell_expect(0, "cat course/labs/01-*/lab1.cu; ls course/solutions | wc -l"),
                     "mine\n4\n");
}

static const struct {
    const char *command;
    int status;
    const char *answer;
} refusals[] = {
    {"clinic init thesis", 1, "holds other files"},
    {"clinic init thesis/Makefile", 1, "is a file"},
    {"clinic init thesis/new --labs 1,99", 2, "'99' names no lab"},
    {"clinic init thesis/new --labs 5-2", 2, "'5-2' names no lab"},
    {"clinic init thesis/new --labs", 2, "'--labs'"},
    {"clinic init", 2, "name one folder"},
};

TEST_EACH(init_refuses_and_changes_nothing, refusals) {
    test_file("thesis/Makefile", "mine\n");
    assert_contains(shell_expect(refusals[_i].status, refusals[_i].command), refusals[_i].answer);
    ck_assert_str_eq(shell_expect(0, "ls -A thesis; cat thesis/Makefile"), "Makefile\nmine\n");
}
