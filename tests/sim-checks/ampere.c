/** @file ampere.c
 *  Each mistake in programs/ampere-faults.cu gets a finding of its kind on its line, and the
 *  correct programs there get none. */
#include "sim-runtime/scenario.h"
#include "support/suite.h"

static const Mistake faults[] = {
    {"tile_past_the_end", "out-of-bounds", "past the end of its 2048 elements", 86},
    {"odd_stride", "misaligned", "leading dimension of 17", 86},
    {"tile_off_its_alignment", "misaligned", "at byte 2064", 86},
    {"tile_for_each_thread", "warp-mask", "different pointers", 86},
    {"warps_store_one_tile", "global-race", "two threads write", 86},
    {"half_a_warp", "warp-mask", "without lanes 16-31", 86},
    {"rows_of_another_warp", "shared-race", "one thread reads 'rows[", 86},
    {"unwritten_row_is_used", "uninitialized-read", "reads 'padded[1", 86},
    {"copy_never_committed", "shared-race", "still in flight", 86},
    {"barrier_before_the_wait", "shared-race", "an asynchronous copy may write", 86},
    {"refilled_while_read", "shared-race", "asynchronous copy", 86},
    {"prefetched_into_a_busy_buffer", "shared-race", "refills a buffer that is still in use", 86},
    {"copy_past_the_end", "out-of-bounds", "reads 'out[2048]'", 86},
    {"tied_copy_is_not_awaited", "shared-race", "still in flight", 86},
    {"next_phase_overtakes_a_reader", "shared-race", "one thread reads 'value'", 86},
    {"too_few_arrive", "deadlock", "'gate'", 86},
    {"reduction_without_its_caller", "warp-mask", "which its mask leaves out", 86},
    {"sparse_product", "unsupported", "'mma.sp.sync", 87},
    {"leading_dimension_too_large", "out-of-bounds", "from element 0 to element 70", 86},
    {"leading_dimension_too_small", "failed-call", "lda is 7, but A has 8 rows", 0},
    {"matrix_on_the_host", "host-pointer", "cublasSgemm reads A on the device", 86},
    {"scalar_on_the_device", "device-pointer", "reads beta on the host", 86},
    {"scalar_on_the_host", "host-pointer", "CUBLAS_POINTER_MODE_DEVICE", 86},
    {"freed_matrix", "use-after-free", "cublasSgemm reads", 86},
    {"product_in_place", "global-race", "writes C over A", 86},
    {"unwritten_result_is_added", "uninitialized-read", "cublasSgemm reads", 86},
    {"warm_up_on_unwritten_input", "uninitialized-read", "never used", 0},
    {"sum_of_unwritten_vector", "uninitialized-read", "cublasSasum reads", 86},
    {"increment_leaves_gaps", "unwritten-copy", "8 of the 16 elements", 0},
    {"pointer_array_on_the_host", "host-pointer", "the array of pointers to A", 86},
    {"batch_too_long", "out-of-bounds", "C, for item 4 of the batch", 86},
    {"streams_share_an_element", "stream-race", "cublasSscal may still be writing", 86},
    {"destroyed_handle", "failed-call", "has been destroyed", 0},
    {"bytes_as_a_count", "out-of-bounds", "curandGenerateUniform writes past the end", 86},
    {"random_numbers_to_the_host", "host-pointer", "is given a host address", 86},
    {"quasirandom_numbers", "unsupported", "quasirandom", 87},
};

TEST_EACH(mistake_with_tensor_cores_copies_or_libraries_gets_one_finding, faults) {
    assert_one_finding("ampere-faults", &faults[_i]);
}

static const char *const correct[] = {"unwritten_row_is_ignored", "copy_left_in_flight",
                                      "unwritten_result_is_replaced",
                                      "streams_take_alternate_elements"};

TEST_EACH(correct_use_of_tensor_cores_copies_or_libraries_gets_no_finding, correct) {
    AUTO_OUTCOME Outcome run = run_scenario("ampere-faults", correct[_i], NULL);
    ck_assert_msg(run.process.status == 0 && !*run.process.err, "%s: %s", correct[_i],
                  run.process.err);
}

TEST(with_checks_off_a_copy_arrives_only_at_its_wait) {
    AUTO_OUTCOME Outcome run =
        run_scenario("ampere-faults", "old_value_before_the_wait", "CLINIC_CHECKS=off");
    ck_assert_str_eq(run.process.out, "75\n");
}
