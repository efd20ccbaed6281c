/** @file mistakes.c
 *  The mistakes that learners ask about get a finding that names their cause, and the correct
 *  programs that resemble them get none. */
#include "sim-runtime/scenario.h"
#include "support/suite.h"

static const Mistake mistakes[] = {
    {"fixed_grid_in_reduction", "short-grid", "only the first 128 of the 4096 elements", 0},
    {"one_block_on_managed_memory", "short-grid", "only the first 64 of the 4096", 0},
    {"fixed_grid_with_two_elements_each", "short-grid", "only the first 256 of the 4096", 0},
    {"flat_launch", "launch-shape", "uses threadIdx.y, but its block has size 1 along y", 0},
    {"flat_grid_of_square_blocks", "launch-shape", "at most 1024 of the 4096 elements", 0},
    {"volume_launched_as_plane", "launch-shape", "size 1 along z", 0},
    {"output_never_awaited", "lost-output", "'greet'", 0},
    {"ints_filled_with_one", "fill-value", "becomes 16843009", 0},
    {"doubles_filled_with_ten", "fill-value", "an element has 8 bytes", 0},
    {"default_of_one_is_copied_back", "fill-value", "element 4 reaches the host", 0},
    {"filled_with_largest_int", "fill-value", "an int becomes -1", 0},
    {"two_extern_arrays", "shared-alias", "'counts' and 'weights' are the same memory", 0},
    {"copy_takes_the_blame", "unwaited-timing", "'twice'", 0},
    {"wait_comes_after_the_clock", "unwaited-timing", "'twice'", 0},
    {"events_read_too_early", "unwaited-timing", "cudaErrorNotReady", 0},
    {"nan_through_shuffles_atomics_and_copies", "not-a-number", "0 / 0 gives NaN", 0},
    {"events_in_another_stream", "unwaited-timing", "its own stream", 0},
    {"nan_in_managed_memory", "not-a-number", "the square root of -4", 0},
    {"nan_from_a_math_function", "not-a-number", "a math function", 0},
    {"count_without_sizeof", "short-copy", "32 is the number of elements", 0},
    {"size_of_pointer_going_in", "short-copy", "8 is the size of a pointer", 0},
    {"deep_recursion", "stack-overflow", "cudaLimitStackSize", 86},
    {"recursion_that_only_a_gpu_has_room_for", "unsupported", "2048 nested calls", 87},
    {"huge_array_on_the_host", "stack-overflow", "local array", 86},
    {"atomic_on_local", "invalid-access", "'mine', which is a local variable", 86},
    {"store_to_constant", "invalid-access", "'limit', which is constant memory", 86},
    {"shuffle_width_of_block", "warp-mask", "a width of 64", 86},
    {"too_many_registers", "invalid-launch", "cudaErrorLaunchOutOfResources", 86},
    {"text_as_pointers", "out-of-bounds", "the text \"a flat s\" as an address", 86},
    {"width_as_pitch", "unwritten-copy", "a row has 200 bytes", 0},
    {"width_as_pitch_in_place", "uninitialized-read", "starts after the pitch", 86},
    {"padding_updated_with_the_rows", "uninitialized-read", "never used", 0},
    {"virtual_object_from_host", "host-pointer", "table of virtual functions", 86},
    {"lambda_captures_this", "host-pointer", "captures the pointer 'this'", 86},
    {"heap_is_full", "out-of-bounds", "the device heap of 8388608 bytes was full", 86},
    {"index_overflows", "out-of-bounds", "overflows 2147483647", 86},
    {"device_array_from_host", "host-pointer", "'table' is a device variable", 86},
    {"reference_parameter", "host-pointer", "takes 'factor' by reference", 86},
    {"extern_shared_pointer", "uninitialized-read", "'staged' is a pointer, not an array", 86},
    {"wide_load_at_the_end", "out-of-bounds", "16 bytes wide", 86},
    {"crossed_axes", "unwritten-copy", "96 threads along x and 32 along y", 0},
    {"crossed_axes_without_a_guard", "out-of-bounds", "only with the two swapped", 86},
    {"warm_up_on_unset_input", "uninitialized-read", "never used", 0},
    {"warm_up_result_is_kept", "uninitialized-read", "which nothing has written", 86},
};

TEST_EACH(common_mistake_gets_one_finding_that_names_it, mistakes) {
    assert_one_finding("common-mistakes", &mistakes[_i]);
}

static const char *const look_alikes[] = {
    "small_warm_up_then_full_grid",
    "used_part_fills_the_grid_exactly",
    "rest_is_copied_within_the_device",
    "reads_that_stop_early",
    "one_row_and_a_few_rows",
    "row_by_row",
    "sparse_writes",
    "output_awaited_by_free",
    "silent_kernel_at_the_end",
    "repeated_bytes_on_purpose",
    "fill_is_overwritten",
    "two_names_used_correctly",
    "launch_cost_measured_on_purpose",
    "host_work_timed_beside_a_kernel",
    "clock_read_for_progress",
    "one_stream_timed_beside_another",
    "events_time_a_copy_beside_a_kernel",
    "library_reads_the_clock",
    "events_polled_beside_a_host_timer",
    "nan_replaced_by_markers",
    "nan_replaced_by_a_later_kernel",
    "partial_copies",
    "two_starting_values",
    "recursion_within_the_limit",
    "large_frame_without_recursion",
    "every_shuffle_width",
    "block_sized_by_the_occupancy_query",
    "pointers_to_single_objects",
};

TEST_EACH(correct_look_alike_gets_no_finding, look_alikes) {
    AUTO_OUTCOME Outcome run = run_scenario("look-alikes", look_alikes[_i], NULL);
    ck_assert_msg(run.process.status == 0 && !*run.process.err, "%s: %s", look_alikes[_i],
                  run.process.err);
}
