/** @file course_kernels.c
 *  The kernels that courses set do run in lockstep, as nvcc compiles them. */
#include "base/file.h"
#include "base/kit.h"
#include "comparison.h"
#include "support/suite.h"

enum { SIDE = 50, BLOCKS = 10, TILES = 4 };

static const struct {
    const char *name;
    bool is_square;
} kernels[] = {{"add", false},           {"scale_in_place", false},
               {"add_in_fours", false},  {"multiply_into_memory", true},
               {"multiply_tiled", true}, {"multiply_with_local_array", false},
               {"transpose", true},      {"sum_with_atomic", false},
               {"sum_in_warps", false},  {"halves", false},
               {"histogram", false},     {"scan", false},
               {"mandelbrot", true},     {"math_functions", false}};

TEST_EACH(a_usual_kernel_runs_in_lockstep_with_the_same_results, kernels) {
    static const char *const builds[] = {"tests/lockstep/debug.ptx",
                                         "tests/lockstep/optimized.ptx"};
    const bool is_square = kernels[_i].is_square;
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        AUTO_FREE char *path = kit_build_path(builds[i]), *ptx = file_read(path, NULL);
        const Agreement agreement = assert_both_ways_agree(&(Example){
            ptx, kernels[_i].name, is_square ? (Dim3){TILES, TILES, 1} : (Dim3){BLOCKS, 1, 1},
            is_square ? (Dim3){16, 16, 1} : (Dim3){256, 1, 1}, SIDE * SIDE * sizeof(float), SIDE,
            0});
        ck_assert(!agreement.has_finding);
        ck_assert_msg(agreement.was_lockstep, "%s in %s", kernels[_i].name, builds[i]);
    }
}
