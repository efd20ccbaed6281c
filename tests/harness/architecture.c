/** @file architecture.c
 *  The device that a command line asks for. */
#include "harness/compile/architecture.h"

#include "support/suite.h"

static const struct {
    const char *flags;
    unsigned capability;
    const char *notice;
} lines[] = {
    {"-O2", 75, NULL},
    {"-O2 -arch=sm_75", 75, NULL},
    {"-arch sm_80 -O2", 80, NULL},
    {"--gpu-architecture=compute_80 -O2 --gpu-code sm_80,compute_80", 80, NULL},
    {"-O2 -arch=sm_61", 75, "compute capability 6.1 is not simulated; 7.5 is used instead"},
    {"-O2 -arch=sm_90a", 80, "compute capability 9.0 is not simulated; 8.0 is used instead"},
    {"-O2 -arch=sm_120", 80, "compute capability 12.0 is not simulated; 8.0 is used instead"},
    {"-O2 -arch=native", 80, "compute capability 'native' is not simulated; 8.0 is used instead"},
    {"-gencode arch=compute_70,code=sm_70 -O2 "
     "--generate-code=arch=compute_86,code=[compute_86,sm_86]",
     80, "compute capability 7.0, 8.6 is not simulated; 8.0 is used instead"},
};

TEST_EACH(architecture_flags_choose_a_device_and_name_what_is_not_simulated, lines) {
    AUTO_STRLIST StrList flags = strlist_split(lines[_i].flags, " ");
    AUTO_ARCHITECTURE Architecture chosen = architecture_choose(strlist_argv(&flags));
    ck_assert_uint_eq(chosen.capability, lines[_i].capability);
    ck_assert_pstr_eq(chosen.notice, lines[_i].notice);
    ck_assert_uint_eq(chosen.other_flags.count, 1);
    ck_assert_str_eq(chosen.other_flags.items[0], "-O2");
}
