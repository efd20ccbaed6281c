/** @file programs.c
 *  Runs every program in tests/programs, a .cu file or a folder of sources, in both builds. Each
 *  is correct, so it must print what a real GPU printed, and earn no finding. A file
 *  NAME.flags gives it more flags for nvcc. */
#include "base/file.h"
#include "base/kit.h"
#include "base/process.h"
#include "support/suite.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static glob_t matches(const char *pattern) {
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    return found;
}

static size_t program_count(void) {
    glob_t outputs = matches("tests/programs/*.expected");
    const size_t count = outputs.gl_pathc;
    globfree(&outputs);
    return count;
}

/* The path of a program without its ending. */
static char *program_at(int index) {
    glob_t outputs = matches("tests/programs/*.expected");
    char *program = str_replace(outputs.gl_pathv[index], ".expected", "");
    globfree(&outputs);
    return program;
}

static ProcessResult build_and_run(const char *program, const char *const *flags) {
    AUTO_FREE char *clinic = kit_build_path("bin/clinic");
    AUTO_FREE char *pattern = str_format("%s{.cu,/*.cu,/*.c}", program);
    glob_t sources = matches(pattern);
    AUTO_STRLIST StrList command = {0};
    strlist_add_all(&command, STRINGS(clinic, "run"));
    strlist_add_all(&command, (const char *const *)sources.gl_pathv);
    strlist_add_all(&command, flags);
    AUTO_FREE char *flags_path = str_format("%s.flags", program);
    AUTO_FREE char *own_text = file_read(flags_path, NULL);
    AUTO_STRLIST StrList own = strlist_split(own_text ? own_text : "", " \n");
    strlist_add_all(&command, strlist_argv(&own));
    if (sources.gl_pathc > 1)
        strlist_add(&command, "-rdc=true");
    globfree(&sources);
    return process_run(&(ProcessSpec){.argv = strlist_argv(&command)});
}

static void check_program(int index, const char *const *flags) {
    AUTO_FREE char *program = program_at(index);
    AUTO_FREE char *path = str_format("%s.expected", program);
    AUTO_FREE char *expected = file_read(path, NULL);
    AUTO_PROCESS ProcessResult result = build_and_run(program, flags);
    /* maths.cu goes outside the functions' domains on purpose, and gets that one warning. */
    const bool has_only_nan = str_ends_with(program, "/maths") &&
                              strstr(result.err, " [not-a-number]\n") &&
                              !strstr(strstr(result.err, "warning:") + 1, "warning:");
    ck_assert_msg(result.status == 0 && (result.err[0] == '\0' || has_only_nan),
                  "%s ended with status %d:\n%.1500s", program, result.status, result.err);
    ck_assert_msg(str_equal(result.out, expected), "%s printed:\n%.1800s", program, result.out);
}

TEST_LOOP(the_checking_build_prints_what_the_gpu_did, program_count()) {
    check_program(_i, STRINGS("--no-gpu-limits"));
}

/* The last three flags do not change the device's code, and save compile time. */
TEST_LOOP(the_optimized_build_prints_what_the_gpu_did, program_count()) {
    check_program(
        _i, STRINGS("--optimized", "-O0", "--no-gpu-limits", "-Xcompiler=-fno-sanitize=address"));
}

TEST(every_program_has_a_recorded_output) {
    glob_t programs = matches("tests/programs/{*.cu,*/}");
    ck_assert_uint_gt(programs.gl_pathc, 0);
    ck_assert_uint_eq(programs.gl_pathc, program_count());
    globfree(&programs);
}
