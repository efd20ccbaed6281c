/** @file settings.c
 *  The environment's variables take effect, and a bad value is refused by name. */
#include "scenario.h"
#include "support/suite.h"

static const struct {
    const char *setting, *complaint;
} refused[] = {
    {"CLINIC_CHECKS=maybe", "CLINIC_CHECKS is 'maybe', but it must be 'on' or 'off'"},
    {"CLINIC_SEED=-1", "CLINIC_SEED is '-1', but it must be a whole number"},
    {"CLINIC_BUDGET=1e9", "CLINIC_BUDGET is '1e9'"},
    {"CLINIC_BUDGET=99999999999999999999", "CLINIC_BUDGET is"},
    {"CLINIC_THREADS=0", "CLINIC_THREADS is '0', but it must be a whole number from 1 to 1024"},
    {"CLINIC_MEMORY_MB=0", "from 1 to 1048576"},
    {"CLINIC_MEMORY_MB=4GB", "CLINIC_MEMORY_MB is '4GB'"},
};

TEST_EACH(bad_value_is_refused, refused) {
    AUTO_OUTCOME Outcome run = run_scenario("correct", "symbols", refused[_i].setting);
    assert_contains(run.process.err, refused[_i].complaint);
    ck_assert_int_eq(run.process.status, 2);
}

static const struct {
    const char *scenario, *setting;
    int status;
} accepted[] = {
    {"backwards", "CLINIC_CHECKS=OFF", 0},
    {"backwards", "CLINIC_CHECKS=0", 0},
    {"backwards", "CLINIC_CHECKS=", 86},
    {"leak_in_loop", "CLINIC_PROMOTE=leak", 86},

};

TEST_EACH(setting_decides_the_status, accepted) {
    AUTO_OUTCOME Outcome run = run_scenario("faults", accepted[_i].scenario, accepted[_i].setting);
    ck_assert_int_eq(run.process.status, accepted[_i].status);
}

TEST(memory_limit_fails_an_allocation) {
    AUTO_OUTCOME Outcome run = run_scenario("correct", "timing", "CLINIC_MEMORY_MB=1");
    assert_contains(run.process.err, "of the simulated device's 1 MB in use");
}
