/** @file no_driver.c
 *  Stands in for NVIDIA's driver, libcuda.so.1. Only a program that holds NVIDIA's own runtime
 *  loads it. */
#include "sim/sim.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

__attribute__((constructor)) static void refuse(void) {
    fflush(NULL);
    fprintf(stderr,
            "clinic: error: '%s' was not built for the simulator, and asks for a real GPU. Remove "
            "what was built before, as with `make clean`, and build it again under `clinic exec`\n",
            program_invocation_name);
    _exit(SIM_EXIT_UNSUPPORTED);
}
