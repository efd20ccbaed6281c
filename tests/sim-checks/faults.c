/** @file faults.c
 *  Each mistake in programs/device-faults.cu gets one finding, of its kind, on its line. */
#include <string.h>

#include "sim-runtime/scenario.h"
#include "support/suite.h"

static const char *const short_budget = "CLINIC_BUDGET=2000000";

static const struct {
    const char *scenario, *kind, *words;
    int status;
} faults[] = {
    {"before_start", "out-of-bounds", "writes 'out[-1]', before the start of its 2048 elements",
     86},
    {"unsigned_wrap", "out-of-bounds", "'out[4294967295]'", 86},
    {"shared_unsigned_wrap", "out-of-bounds", "'tile[4294967295]'", 86},
    {"shared_into_neighbour", "out-of-bounds", "'first[4][0]', past the end", 86},
    {"local_into_neighbour", "out-of-bounds", "'small[4]', past the end of its 4 elements", 86},
    {"local_through_call", "out-of-bounds", "'list[3]'", 86},
    {"past_constant", "out-of-bounds", "reads 'weights[3]'", 86},
    {"null_pointer", "out-of-bounds", "a null pointer", 86},
    {"wild_pointer", "out-of-bounds", "a wild pointer", 86},
    {"misaligned_shared", "misaligned", "8 bytes at byte 4 of 'bytes'", 86},
    {"heap_overrun", "out-of-bounds", "the 16 bytes allocated at", 86},
    {"heap_after_free", "use-after-free", "after it was freed", 86},
    {"heap_double_free", "use-after-free", "freed already", 86},
    {"host_pointer_in_struct", "host-pointer", "'matrix.values', which is a host address", 86},
    {"unassigned_sum", "uninitialized-read", "reads 'sum' before giving it a value", 86},
    {"unassigned_element", "uninitialized-read", "'bins[1]'", 86},
    {"counting_from_garbage", "uninitialized-read", "does not outlive its block", 86},
    {"garbage_reaches_host", "uninitialized-read", "reaches the host here", 86},
    {"gaps_copied_back", "unwritten-copy", "32 of the 64 elements", 0},
    {"lost_update", "global-race", "two threads write 'out[0]' at once", 86},
    {"flush_too_early", "shared-race", "reads 'bins[1]' while another atomically updates it", 86},
    {"one_barrier_in_a_loop", "shared-race", "the loop has gone round", 86},
    {"library_storage_reused", "shared-race", "Reduce(storage).Sum(1)", 86},
    {"shuffle_is_no_barrier", "shared-race", "in one warp", 86},
    {"highest_block_is_not_last", "global-race", "a fence makes nobody wait", 86},
    {"ticket_without_fence", "global-race", "only a fence before it", 86},
    {"ticket_with_block_fence", "global-race", "__threadfence_block() orders nothing", 86},
    {"numbers_as_pointers", "out-of-bounds", "which holds a wild pointer", 86},
    {"race_after_many_barriers", "global-race", "thread (0,0,0) of block (0,0,0)", 86},
    {"same_flag", "same-value-race", "the same value to 'out[0]'", 0},
    {"two_barriers", "barrier-divergence", "reached by 32 threads", 86},
    {"guard_before_barrier", "early-exit", "24 threads of a block never reach", 0},
    {"not_in_own_mask", "warp-mask", "lanes 16-31, which its mask leaves out", 86},
    {"masks_differ", "warp-mask", "0xffff0000", 86},
    {"mask_names_the_absent", "warp-mask", "lanes 16-31, which will never call it", 86},
    {"partial_warp_sum", "warp-mask", "only lanes 0-19 participated", 86},
    {"lock_never_released", "deadlock", "for 'out[1]' to change", 86},
    {"waits_for_late_block", "deadlock", "holds 64 blocks of this kernel at a time; the other 36",
     86},
    {"waits_behind_barrier", "deadlock", "63 threads blocked here", 86},
    {"plain_flag_never_set", "deadlock", "for 'out[1]' to change", 86},
    {"wait_that_keeps_count", "deadlock", "kept getting the same answer", 86},
    {"search_that_stalls", "runaway", "never ends", 86},
    {"unassigned_maximum", "uninitialized-read", "'best'", 86},
    {"vote_meets_shuffle", "warp-mask", "lanes 10-31, which will never call it", 86},
    {"stride_never_zero", "runaway", "never ends", 86},
    {"counts_for_ever", "runaway", "budget", 86},
    {"endless_recursion", "stack-overflow", "stack overflows", 86},
};

static bool has_marked_site(const json_t *finding) {
    AUTO_FREE char *sites = json_dumps(json_object_get(finding, "sites"), JSON_COMPACT);
    return sites && strstr(sites, "// FAULT");
}

TEST_EACH(mistake_gets_one_finding_on_its_line, faults) {
    AUTO_OUTCOME Outcome run = run_scenario("device-faults", faults[_i].scenario, short_budget);
    const json_t *finding = json_array_get(run.findings, 0);
    ck_assert_msg(json_array_size(run.findings) == 1 && has_marked_site(finding), "%s: %s",
                  faults[_i].scenario, run.process.err);
    ck_assert_str_eq(text_of(finding, "kind"), faults[_i].kind);
    assert_contains(text_of(finding, "text"), faults[_i].words);
    ck_assert_int_eq(run.process.status, faults[_i].status);
}

TEST(a_repeating_state_is_found_without_any_budget) {
    AUTO_OUTCOME Outcome run = run_scenario("device-faults", "stride_never_zero", NULL);
    assert_contains(run.process.err, "keep coming back to the same values");
}

TEST(a_deadlock_is_told_even_with_checks_off) {
    AUTO_OUTCOME Outcome run =
        run_scenario("device-faults", "waits_for_late_block", "CLINIC_CHECKS=off");
    assert_contains(run.process.err, "[deadlock]");
    ck_assert_int_eq(run.process.status, 86);
}
