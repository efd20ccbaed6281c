/** @file correct.c
 *  Right programs are not accused, and with checks off wrong ones behave as on hardware. */
#include <stdlib.h>

#include "sim-runtime/scenario.h"
#include "support/suite.h"

static const struct {
    const char *scenario, *output;
} programs[] = {
    {"lock_within_warp", "128\n"},        {"low_lane_waits_for_high", "42\n"},
    {"chain_of_blocks", "300\n"},         {"all_fence_then_one_signals", "1024\n"},
    {"neighbouring_bytes", "16843009\n"}, {"discarded_garbage", "16\n"},
    {"lanes_meet_after_loop", "32\n"},    {"producer_and_consumer", "9\n"},
    {"refusal_never_reached", "5\n"},     {"halving_rounds_towards_zero", "-51304\n"},
    {"padding_reaches_host", "3\n"},      {"thousands_of_allocations", "2999\n"},
};

TEST_EACH(right_program_gets_its_answer_and_no_finding, programs) {
    const char *const settings[] = {NULL, "CLINIC_FAST_PATHS=off", "CLINIC_FAST_PATHS=always",
                                    "CLINIC_CHECKS=off"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        AUTO_OUTCOME Outcome run =
            run_scenario("device-correct", programs[_i].scenario, settings[i]);
        ck_assert_str_eq(run.process.err, "");
        ck_assert_str_eq(run.process.out, programs[_i].output);
        ck_assert_int_eq(run.process.status, 0);
    }
}

static Outcome run_unchecked(const char *scenario) {
    return run_scenario("device-correct", scenario, "CLINIC_CHECKS=off");
}

TEST(without_checks_an_overrun_lands_in_the_next_allocation) {
    AUTO_OUTCOME Outcome run = run_unchecked("overrun_hits_neighbour");
    ck_assert_str_eq(run.process.out, "1 7\n");
}

TEST(with_checks_an_overrun_harms_nobody) {
    AUTO_OUTCOME Outcome run = run_scenario("device-correct", "overrun_hits_neighbour", NULL);
    ck_assert_str_eq(run.process.out, "0 0\n");
    assert_contains(run.process.err, "silently overwrites");
}

TEST(without_checks_a_block_finds_what_the_last_one_left) {
    AUTO_OUTCOME Outcome run = run_unchecked("shared_is_stale");
    ck_assert_str_eq(run.process.out, "77\n");
}

TEST(without_checks_warps_interleave_as_the_seed_says) {
    AUTO_OUTCOME Outcome first = run_unchecked("updates_are_lost");
    AUTO_OUTCOME Outcome again = run_unchecked("updates_are_lost");
    setenv("CLINIC_SEED", "5", true);
    AUTO_OUTCOME Outcome other = run_unchecked("updates_are_lost");
    ck_assert_int_lt(strtol(first.process.out, NULL, 10), 16 * 8 * 8);
    ck_assert_str_eq(first.process.out, again.process.out);
    ck_assert_str_ne(first.process.out, other.process.out);
}
