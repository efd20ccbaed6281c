/** @file runner.c
 *  Makes and frees what launches share: block slots, spare frames and the kernels' output. */
#include <stdlib.h>

#include "sim/exec/machine.h"
#include "sim/exec/memory/shared.h"
#include "sim/lockstep/lockstep.h"

enum { WORKSPACE_BYTES = 64 };

static ssize_t pass_on(void *unused, const char *bytes, size_t size) {
    (void)unused;
    fwrite(bytes, 1, size, stdout);
    return (ssize_t)size;
}

Runner *runner_create(Simulator *sim) {
    Runner *runner = alloc_sparse(sizeof *runner);
    runner->workspace = memory_allocate_internal(sim->memory, OBJECT_VARIABLE, WORKSPACE_BYTES);
    runner->workspace->name = "the grid barrier";
    runner->output =
        memory_checked(fopencookie(NULL, "w", (cookie_io_functions_t){.write = pass_on}));
    setvbuf(runner->output, runner->output_buffer, _IOFBF, sizeof runner->output_buffer);
    return runner;
}

void kernel_output_deliver(Simulator *sim) {
    fflush(sim->runner->output);
}

void runner_release(Runner *runner) {
    fclose(runner->output);
    lockstep_release(runner->lockstep);
    for (Block *block = runner->slots; block < runner->slots + MAX_RESIDENT_BLOCKS; block++) {
        for (uint32_t i = 0; block->warps && i < MAX_WARPS; i++) {
            free(block->warps[i].copies.items);
            free(block->warps[i].stack.words);
            free(block->warps[i].stack.undefined);
            free(block->warps[i].stack.origins);
            free(block->warps[i].stack.provenance);
        }
        free(block->warps);
        free(block->shared.items);
        free(block->shared_list.items);
        free_sparse(block->shared_bytes, SHARED_SLOT_BYTES);
    }
    FOR_EACH (spare, runner->spare_frames)
        for (const Frame *frame = *spare; frame; frame = frame->caller)
            free_sparse(frame->registers, frame->function->register_bytes);
    free(runner->spare_frames.items);
    free_sparse(runner, sizeof *runner);
}
