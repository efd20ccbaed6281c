/** @file tests/mysteries/commands.c
 *  `clinic mystery` and `make mystery`, as a student types them. They run on a copy of the kit
 *  whose pool is the small example, which compiles quickly and whose faults are known. */
#include "example.h"

#define WITH_SMALL_KIT \
    "[ -e kit ] || { mkdir -p kit/{build,common/mysteries}; cp -R \"$KIT\"/" EXAMPLE \
    " kit/common/mysteries\n" \
    "cp -R \"$KIT\"/common/{include,harness} kit/common; cp -a \"$KIT_BUILD\"/{bin,lib} " \
    "kit/build\n" \
    "echo ../.. >kit/build/lib/kit-root\n" \
    "ln -sfn \"$(realpath -m \"$KIT_BUILD/lib/toolchain\")\" kit/build/lib/toolchain; }\n" \
    "PATH=$PWD/kit/build/bin:$PATH\n"

TEST(only_a_real_fix_passes_and_giving_up_explains_it) {
    shell_expect(0, WITH_SMALL_KIT "clinic mystery new 'my dir' --seed owl --level 3\n"
                                   "sed -i 's/^    const int t/    __syncthreads();\\n&/; "
                                   "s/return low != 0/return 0/' my*/mystery.cu");
    const char *failed = shell_expect(1, WITH_SMALL_KIT "clinic mystery check 'my dir'");
    assert_contains(failed, "[wrong-result]");
    assert_contains(failed, "Stuck? Try `clinic hint 'my dir'`");
    assert_contains(shell_expect(0, WITH_SMALL_KIT "clinic hint 'my dir'"),
                    "Hint 1 of 4\n  One fault: The finding names two threads");
    shell_expect(1, "grep -r -e 'were set to 0' -e short-halo -e no-barrier my*");
    const char *solved = shell_expect(0, WITH_SMALL_KIT "clinic mystery solve my*/mystery.cu");
    assert_contains(solved, "The other fault is at line");
    assert_contains(solved, "+    __syncthreads();");
    assert_contains(
        shell_expect(0, WITH_SMALL_KIT "cd my*; cp solution.cu mystery.cu; clinic mystery check ."),
        "What was wrong");
    assert_contains(shell_expect(1, WITH_SMALL_KIT "echo mine > my*/solution.cu\n"
                                                   "clinic mystery solve my*"),
                    "is left as it is");
    ck_assert_str_eq(shell_expect(0, "cat my*/solution.cu"), "mine\n");
}

TEST(a_seed_gives_the_same_folder_wherever_it_is) {
    shell_expect(0, "clinic mystery new a --seed 'snowy owl' --level 2; mkdir -p b/c; cd b\n"
                    "LC_ALL=C TZ=Asia/Tokyo clinic mystery new --level=2 --seed='snowy owl' c/\n"
                    "diff -r ../a c; clinic mystery new d --seed owl --level 2\n"
                    "! cmp -s c/mystery.cu d/mystery.cu");
}

static const struct {
    const char *arguments;
    int status;
    const char *complaint;
} refusals[] = {{"new d --level 4", 2, "must be 1, 2 or 3"},
                {"new d --level two", 2, "must be 1, 2 or 3"},
                {"new d --level", 2, "needs a value"},
                {"new d --seed ''", 2, "a seed is one line of text"},
                {"new d --seed $'a\\nb'", 2, "a seed is one line of text"},
                {"new d --seed $(seq -s- 100)", 2, "1 to 200 bytes"},
                {"new", 2, "name one folder"},
                {"new work", 1, "is not empty"},
                {"new work/mystery.cu", 1, "is a file"},
                {"new work/mystery.cu/d", 1, "cannot make"},
                {"check d", 2, "is not a folder"},
                {"solve work", 2, "lacks mystery.cu or lab.ini"},
                {"check work --level 2", 2, "takes no --level"},
                {"make d", 2, "say what to do"}};

TEST_EACH(bad_input_is_refused_and_nothing_is_lost, refusals) {
    test_file("work/mystery.cu", "mine");
    AUTO_FREE char *command = str_format("clinic mystery %s", refusals[_i].arguments);
    assert_contains(shell_expect(refusals[_i].status, command), refusals[_i].complaint);
    ck_assert_str_eq(shell_expect(0, "ls -A; cat work/*"), "work\nmine");
}

TEST(make_mystery_starts_a_lab_and_keeps_the_earlier_ones) {
    assert_contains(shell_expect(0, "clinic init course --labs 3 >/dev/null; cd course\n"
                                    "make mystery LEVEL=2 SEED=owl"),
                    "Edit   labs/mystery-1/mystery.cu");
    assert_contains(shell_expect(0, "cd course; make run"), "(the program ");
    assert_contains(shell_expect(2, "cd course/labs/mystery-1; make check"), "Mystery 1, ");
    assert_contains(shell_expect(0, "cd course; make hint"), "Hint 1 of");
    assert_contains(shell_expect(0, "cd course; make mystery LEVEL=2 SEED=owl"),
                    "You have this one already");
    const char *progress = shell_expect(0, "cd course; make solution >/dev/null; make progress");
    assert_contains(progress, "level 2  solution shown");
    assert_contains(progress, "0 of 1 labs passed, for 0 of 10 points");
    ck_assert_str_eq(shell_expect(0, "ls course course/labs | grep -i -e grading -e mystery"),
                     "mystery-1\n");
}

/* Of three programs, the student has solved one, and another has a fault of the same kind. Without
 * a compiler, each start ends as soon as its mystery is written. */
TEST(without_a_seed_a_kind_that_is_not_solved_comes_first) {
    test_file("course/.clinic/progress.json",
              "{\"format\": 1, \"labs\": {\"1001\": {\"passed\": true}}}");
    ck_assert_str_eq(
        shell_expect(0, WITH_SMALL_KIT
                     "mkdir course/labs; cp -R \"$KIT\"/labs/03-* course/labs; cd course\n"
                     "start() { NVCC=false clinic mystery start >/dev/null 2>&1 || :; }; start\n"
                     "for name in same other; do to=../kit/common/mysteries/$name\n"
                     "  cp -R \"$KIT\"/" EXAMPLE
                     " $to; sed -i \"s/Moving sums/$name/\" $to/lab.ini\n"
                     "done; sed -i 's/^kind: barrier/kind: other/' $to/faults.md\n"
                     "sed -i s/sensor/gauge/ ../kit/common/mysteries/{same,other}/program.cu\n"
                     "for round in $(seq 8); do\n"
                     "  start; grep ^title labs/mystery-2/lab.ini; rm -r labs/mystery-2\n"
                     "done | sort -u"),
        "title = other\n");
}

TEST(verify_refuses_a_fault_that_is_not_as_described) {
    const char *said =
        shell_expect(1, "mkdir -p grading/mysteries; cp -R \"$KIT\"/" EXAMPLE " grading/mysteries\n"
                        "sed -i 's/^prints: wrong sums/prints: too low/' grading/*/*/faults.md\n"
                        "clinic mystery verify --course-dir . grading/mysteries short-halo");
    assert_contains(said, "`make run` must print \"too low\"");
    assert_contains(shell_expect(1, "sed -i 's/^expect: wrong-result/expect: out-of-bounds/' "
                                    "grading/*/*/faults.md\n"
                                    "clinic mystery verify --course-dir . grading/* short-halo"),
                    "expected out-of-bounds, but got wrong-result");
    assert_contains(shell_expect(0, "cp \"$KIT\"/" EXAMPLE "/faults.md grading/*/*\n"
                                    "clinic mystery verify --course-dir . grading/* short-halo"),
                    "Verified 1 version of");
}
