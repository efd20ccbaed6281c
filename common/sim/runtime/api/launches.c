/** @file launches.c
 *  The API's ways to launch a kernel. `<<<...>>>` pushes its configuration and calls the kernel's
 *  host stub, which pops it and calls cudaLaunchKernel (CUDA 12) or __cudaLaunchKernel (13). */
#include <string.h>

#include "sim/check/counting.h"
#include "sim/runtime/api/device.h"
#include "sim/runtime/check/checks.h"
#include "sim/runtime/progress.h"
#include "sim/runtime/queue.h"
#include "sim/runtime/runtime.h"

enum { SECTOR_BYTES = 32, ARGUMENT_ALIGNMENT = 16, MOST_NESTED_LAUNCHES = 16 };

typedef struct {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
} Configuration;

/* A stack, because computing one launch's arguments may launch another kernel. */
static _Thread_local Configuration pushed[MOST_NESTED_LAUNCHES];
static _Thread_local unsigned pushed_count;
static _Thread_local bool has_just_popped;

static void note_ending(const Work *work, LaunchEnd end) {
    static const cudaError_t errors[] = {[LAUNCH_ILLEGAL_ADDRESS] = cudaErrorIllegalAddress,
                                         [LAUNCH_MISALIGNED] = cudaErrorMisalignedAddress,
                                         [LAUNCH_ASSERTED] = cudaErrorAssert,
                                         [LAUNCH_TRAPPED] = cudaErrorLaunchFailure};
    progress_obey_interrupt();
    lifetime_require_support();
    if (end == LAUNCH_HUNG)
        lifetime_abandon();
    if (end == LAUNCH_ASSERTED || end == LAUNCH_TRAPPED)
        report_stopped_kernel(work, errors[end]);
    if (end != LAUNCH_COMPLETED)
        runtime.streams->fault = errors[end];
}

/* The time that all launches so far have spent on memory; 0 unless costs are counted. */
static uint64_t memory_time_ns(void) {
    const Counters *totals = &runtime.sim->counts->totals;
    uint64_t sectors = totals->global_load_sectors + totals->global_store_sectors;
    return sectors * SECTOR_BYTES / DEVICE_BYTES_PER_NS +
           totals->bank_conflicts / BANK_CONFLICTS_PER_NS;
}

static uint64_t run_launch(const Job *job) {
    uint64_t memory_before_ns = memory_time_ns();
    progress_attach();
    LaunchResult result = launch_run(runtime.sim, &job->launch);
    note_ending(&job->work, result.end);
    return result.instructions / INSTRUCTIONS_PER_NS + memory_time_ns() - memory_before_ns;
}

/* One block holds the table of pointers and then the values that they point at. */
static void keep_arguments(Job *job) {
    const KernelFacts *facts = kernel_facts(job->launch.kernel);
    size_t table_bytes =
        round_up((facts->parameter_count + 1) * sizeof(void *), ARGUMENT_ALIGNMENT);
    size_t size = table_bytes;
    for (uint32_t i = 0; i < facts->parameter_count; i++)
        size += round_up(facts->parameters[i]->size, ARGUMENT_ALIGNMENT);
    void **table = job->kept = memory_zeroed(1, size);
    char *next = (char *)table + table_bytes;
    for (uint32_t i = 0; i < facts->parameter_count; i++) {
        table[i] = memcpy(next, job->launch.arguments[i], facts->parameters[i]->size);
        next += round_up(facts->parameters[i]->size, ARGUMENT_ALIGNMENT);
    }
    job->launch.arguments = table;
}

static cudaError_t launch(const void *stub, Configuration given, void **arguments,
                          bool is_cooperative) {
    const Kernel *kernel = registry_kernel(stub);
    if (!kernel)
        return cudaErrorInvalidResourceHandle;
    if (!arguments && kernel->facts->parameter_count)
        return call_fail(cudaErrorInvalidValue, "the kernel has parameters, but gets no arguments");
    LaunchShape shape = {{given.grid.x, given.grid.y, given.grid.z},
                         {given.block.x, given.block.y, given.block.z},
                         given.shared_bytes,
                         is_cooperative,
                         has_just_popped};
    has_just_popped = false;
    Stream *stream = stream_find(given.stream);
    cudaError_t error = check_launch(kernel, &shape, stream);
    if (error)
        return call_explained(error);
    device_note_launch(kernel->facts);
    Job job = {.work = {.name = kernel->facts->name,
                        .is_launch = true,
                        .grid = shape.grid,
                        .block = shape.block},
               .engine = ENGINE_COMPUTE,
               .run = run_launch,
               .keep = keep_arguments,
               .launch = {kernel->function, shape.grid, shape.block, shape.shared_bytes, arguments,
                          is_cooperative}};
    return queue_submit(runtime.streams, stream, &job);
}

static cudaError_t launch_with_attributes(const cudaLaunchConfig_t *config, const void *stub,
                                          void **arguments) {
    if (!config)
        return call_fail(cudaErrorInvalidValue, "its configuration is a null pointer");
    bool is_cooperative = false;
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttribute *attribute = &config->attrs[i];
        if (attribute->id == cudaLaunchAttributeCooperative)
            is_cooperative = attribute->val.cooperative;
        if (attribute->id == cudaLaunchAttributeClusterDimension &&
            attribute->val.clusterDim.x * attribute->val.clusterDim.y *
                    attribute->val.clusterDim.z >
                1)
            lifetime_refuse("a launch of thread block clusters");
    }
    Configuration given = {config->gridDim, config->blockDim, config->dynamicSmemBytes,
                           config->stream};
    return launch(stub, given, arguments, is_cooperative);
}

SIM_EXPORT unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                                cudaStream_t stream) {
    if (pushed_count == MOST_NESTED_LAUNCHES) {
        call_begin("a launch", false);
        lifetime_refuse("more than 16 launches nested in each other's arguments");
    }
    pushed[pushed_count++] = (Configuration){grid, block, shared_bytes, stream};
    return 0;
}

SIM_EXPORT cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes,
                                                  cudaStream_t *stream) {
    if (pushed_count == 0)
        return NAMED_CALL("a call of a kernel", false,
                          call_fail(cudaErrorMissingConfiguration, "it has no <<<...>>>"));
    const Configuration *top = &pushed[--pushed_count];
    *grid = top->grid;
    *block = top->block;
    *shared_bytes = top->shared_bytes;
    *stream = top->stream;
    has_just_popped = true;
    return cudaSuccess;
}

/* A kernel's handle is the address of its stub, so every call takes either. */
SIM_EXPORT cudaError_t __cudaGetKernel(const void **kernel, const void *stub) {
    *kernel = stub;
    return cudaSuccess;
}

SIM_EXPORT cudaError_t cudaGetKernel(struct CUkern_st **kernel, const void *stub) {
    return DEVICE_CALL(registry_kernel(stub) ? ANSWER(kernel, (struct CUkern_st *)stub)
                                             : cudaErrorInvalidResourceHandle);
}

#define LAUNCH_ENTRY(name, is_cooperative) \
    STREAM_ENTRY(name, ptsz, \
                 (const void *stub, dim3 grid, dim3 block, void **arguments, size_t shared_bytes, \
                  cudaStream_t stream), \
                 launch(stub, (Configuration){grid, block, shared_bytes, stream}, arguments, \
                        is_cooperative))

LAUNCH_ENTRY(__cudaLaunchKernel, false)
LAUNCH_ENTRY(cudaLaunchKernel, false)
LAUNCH_ENTRY(cudaLaunchCooperativeKernel, true)

STREAM_ENTRY(cudaLaunchKernelExC, ptsz,
             (const cudaLaunchConfig_t *config, const void *stub, void **arguments),
             launch_with_attributes(config, stub, arguments))
