/** @file course_kernels.c
 *  The kernels that courses set do run in lockstep, as nvcc compiles them, and wrong ones do not.
 */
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

static const char *const twins[] = {"one_past_the_end",
                                    "one_before_the_start",
                                    "one_past_the_end_by_lanes",
                                    "one_past_a_local_array",
                                    "later_block_writes_what_was_read",
                                    "later_block_reads_what_was_written",
                                    "two_blocks_write_one_byte",
                                    "one_warp_misses_the_sync",
                                    "warp_sync_between_warps",
                                    "write_after_read_between_syncs",
                                    "atomic_beside_a_plain_read",
                                    "atomic_on_what_was_never_written",
                                    "ldg_of_own_write",
                                    "thread_leaves_before_the_barrier",
                                    "shuffle_from_an_absent_lane",
                                    "variable_unset_in_one_thread"};

TEST_EACH(lockstep_gives_up_on_a_mistake_and_not_on_its_fix, twins) {
    AUTO_FREE char *path = kit_build_path("tests/lockstep/debug.ptx"), *ptx = file_read(path, NULL);
    for (int is_wrong = 0; is_wrong <= 1; is_wrong++) {
        const Agreement agreement = assert_both_ways_agree(
            &(Example){ptx, twins[_i], {4, 1, 1}, {64, 1, 1}, 256 * sizeof(float), is_wrong, 0});
        ck_assert_msg(agreement.has_finding == is_wrong && agreement.was_lockstep == !is_wrong,
                      "%s(%d)", twins[_i], is_wrong);
    }
}
