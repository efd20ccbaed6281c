/** @file host_clocks.c
 *  Stands in for the C library's clocks, to learn when the program takes a time. std::chrono and
 *  omp_get_wtime call clock_gettime. The times that they give are the real ones. */
#include <dlfcn.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "sim/runtime/check/checks.h"

static bool is_first_in_line;

/* A sanitizer's shared library comes before this one, and reads the clock from inside malloc. */
__attribute__((constructor(101))) static void find_place_in_line(void) {
    is_first_in_line = dlsym(dlopen(NULL, RTLD_LAZY), "clock_gettime") == (void *)clock_gettime;
}

/* A thread that reads a clock while another is inside CUDA must not have to wait for it. */
static void note_read(void) {
    if (!is_first_in_line || !runtime_try_lock())
        return;
    note_clock_read();
    runtime_unlock();
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
SIM_EXPORT int clock_gettime(clockid_t which, struct timespec *now) {
    note_read();
    return (int)syscall(SYS_clock_gettime, which, now);
}

SIM_EXPORT int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    note_read();
    return (int)syscall(SYS_gettimeofday, now, zone);
}

SIM_EXPORT clock_t clock(void) {
    struct timespec used;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used) != 0)
        return -1;
    return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / (1000000000 / CLOCKS_PER_SEC);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
