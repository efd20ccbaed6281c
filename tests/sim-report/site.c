/** @file site.c
 *  Which line a call stack is blamed on. */
#include "sim/report/site.h"

#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "support/suite.h"

static Sites sites;

#define TOOLKIT_HEADER "/usr/local/cuda/include/device_atomic_functions.hpp"

TEST(equal_stacks_have_equal_numbers) {
    Site kernel = site_push(&sites, 0, "/course/lab.cu", 30),
         helper = site_push(&sites, 0, "/course/lab.cu", 7);
    ck_assert_uint_eq(site_push(&sites, 0, (char[]){"/course/lab.cu"}, 30), kernel);
    ck_assert_uint_ne(helper, kernel);
    ck_assert_uint_eq(
        site_join(&sites, kernel, site_push(&sites, helper, TOOLKIT_HEADER, 1)),
        site_push(&sites, site_push(&sites, kernel, "/course/lab.cu", 7), TOOLKIT_HEADER, 1));
}

TEST(the_innermost_frame_of_the_users_is_blamed) {
    Site kernel = site_push(&sites, 0, "/course/lab.cu", 30);
    Site atomic =
        site_push(&sites, site_push(&sites, kernel, "/course/lab.cu", 7), TOOLKIT_HEADER, 112);
    ck_assert_uint_eq(site_blame(&sites, atomic).line, 7);
    ck_assert_uint_eq(site_blamed_caller(&sites, atomic), kernel);
    ck_assert_uint_eq(site_blamed_caller(&sites, kernel), 0);
    ck_assert(site_has_user_frame(&sites, atomic) && !site_is_users(&sites, atomic) &&
              site_is_users(&sites, kernel));
}

TEST(without_a_frame_of_the_users_the_innermost_is_blamed) {
    Site site = site_push(&sites, site_push(&sites, 0, TOOLKIT_HEADER, 5), TOOLKIT_HEADER, 112);
    ck_assert_uint_eq(site_blame(&sites, site).line, 112);
    ck_assert(!site_has_user_frame(&sites, site));
    ck_assert_ptr_null(site_blame(&sites, 0).file);
}

static const struct {
    const char *path;
    bool is_users;
} files[] = {
    {"/usr/local/cuda-12.9/bin/../targets/sbsa-linux/include/cub/cub.cuh", false},
    {"/home/s/kit/.toolchain/nvidia/cu13/include/cuda_fp16.hpp", false},
    {"/opt/kernel-clinic/build/lib/cuda-include/cccl/cub/cub.cuh", false},
    {"/venv/lib/python3.11/site-packages/nvidia/cuda_cccl/include/cub/cub.cuh", false},
    {"/home/s/conda/envs/gpu/targets/x86_64-linux/include/cuda_fp16.hpp", false},
    {"/home/s/conda/lib/gcc/x86_64-conda-linux-gnu/13/include/c++/vector", false},
    {"/usr/include/sm_30_intrinsics.hpp", false},
    {"/tmp/tmpxft_0001_00000000-6_lab.cudafe1.stub.c", false},
    {"/home/s/project/include/kernels.cuh", true},
    {"/home/s/nvidia/course/lab.cu", true},
    {"/usr/local/cuda/samples/vectorAdd.cu", true},
    {"lab3.cu", true},
};

TEST_EACH(the_toolkit_is_recognized_in_each_layout, files) {
    ck_assert_int_eq(site_is_users(&sites, site_push(&sites, 0, files[_i].path, 1)),
                     files[_i].is_users);
}

TEST(a_toolkit_in_any_other_place_is_known_by_its_own_header) {
    test_file("sdk/include/cuda_runtime_api.h", "");
    ck_assert(
        !site_is_users(&sites, site_push(&sites, 0, test_file("sdk/include/cub/cub.cuh", ""), 1)));
    ck_assert(
        site_is_users(&sites, site_push(&sites, 0, test_file("mine/include/cub.cuh", ""), 1)));
}

TEST(two_ways_to_one_file_are_one_file) {
    ck_assert_uint_eq(site_push(&sites, 0, test_file("a/../b/lab.cu", ""), 3),
                      site_push(&sites, 0, test_file("b/lab.cu", ""), 3));
}

static inline __attribute__((always_inline)) void call_from_helper(Site *site, unsigned *line) {
    *site = site_of_host_call(&sites), *line = __LINE__;
}

TEST(a_host_call_has_its_line_and_that_of_its_caller_even_when_inlined) {
    Site site;
    unsigned inner, outer;
    call_from_helper(&site, &inner), outer = __LINE__;
    assert_contains(site_blame(&sites, site).file, "tests/sim-report/site.c");
    ck_assert_uint_eq(site_blame(&sites, site).line, inner);
    ck_assert_uint_eq(site_blame(&sites, site_blamed_caller(&sites, site)).line, outer);
}

TEST(without_addr2line_the_host_has_no_lines) {
    setenv("PATH", test_directory(), 1);
    Site site = site_of_host_call(&sites);
    ck_assert_uint_ne(site, 0);
    ck_assert_ptr_null(site_blame(&sites, site).file);
}

static sigjmp_buf after_fault;
static Site fault_site;

static void note_fault(int signal, siginfo_t *information, void *context) {
    (void)signal, (void)information;
    const mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
#ifdef __aarch64__
    const void *program_counter = (void *)machine->pc; /* NOLINT(performance-no-int-to-ptr) */
#else
    const void *program_counter =
        (void *)machine->gregs[REG_RIP]; /* NOLINT(performance-no-int-to-ptr) */
#endif
    fault_site = site_of_host_fault(&sites, program_counter);
    siglongjmp(after_fault, 1);
}

TEST(a_fault_is_blamed_on_the_faulting_line) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = note_fault, .sa_flags = SA_SIGINFO},
              NULL);
    volatile int *forbidden = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (sigsetjmp(after_fault, 1) == 0)
        *forbidden = 1;
    ck_assert_uint_eq(site_blame(&sites, fault_site).line, __LINE__ - 1);
}
