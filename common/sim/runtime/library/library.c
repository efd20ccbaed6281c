/** @file library.c
 *  Handles, and the way of a call's work into a stream. */
#include "sim/runtime/library/library.h"

#include <fenv.h>
#include <string.h>

#include "sim/runtime/queue.h"

/* As fast as a kernel whose every instruction is a multiply-add. */
enum { MULTIPLY_ADDS_PER_NS = INSTRUCTIONS_PER_NS * WARP_SIZE };

void *library_handle_create(const char *kind, size_t size) {
    LibraryHandle *handle = arena_alloc(&runtime.sim->arena, size);
    const uint64_t key = address_of(handle);
    handle->kind = kind;
    return *map_slot(&runtime.library_handles, &key, sizeof key) = handle;
}

bool library_handle_is_valid(const void *handle, const char *kind) {
    const uint64_t key = address_of(handle);
    const LibraryHandle *known = map_get(&runtime.library_handles, &key, sizeof key);
    if (!known || strcmp(known->kind, kind) != 0)
        return !call_fail(cudaErrorInvalidValue, "its first argument did not come from %s", kind);
    if (known->is_destroyed)
        return !call_fail(cudaErrorInvalidValue, "what %s made has been destroyed", kind);
    return true;
}

void library_handle_destroy(LibraryHandle *handle) {
    handle->is_destroyed = true;
    queue_wait(runtime.streams, &runtime.streams->issued);
}

static uint64_t run_work(const Job *job) {
    LibraryWork *work = job->library;
    fenv_t host_environment;
    fegetenv(&host_environment);
    fesetenv(FE_DFL_ENV);
    work->site = job->work.site;
    do
        work->run(work);
    while (++work->batch < work->batch_count && !runtime.streams->fault);
    fesetenv(&host_environment);
    runtime.sim->counts->totals.library_multiply_adds += work->multiply_adds;
    return work->multiply_adds / MULTIPLY_ADDS_PER_NS + work->bytes / DEVICE_BYTES_PER_NS;
}

static void keep_work(Job *job) {
    const size_t size = sizeof *job->library + job->library->data_size;
    job->library = job->kept = memcpy(memory_zeroed(1, size), job->library, size);
}

static uint64_t host_reach(const Array *array) {
    return array->columns * library_type_size(array->type);
}

static void copy_host_input(Array *array) {
    if (!array->is_on_host || !array->pointer)
        return;
    library_check_host(array, host_reach(array), false);
    memcpy(array->copy, array->pointer, host_reach(array));
}

bool library_submit(LibraryWork *work, cudaStream_t handle) {
    Stream *stream = stream_find(handle);
    if (!stream || !call_may_proceed())
        return false;
    copy_host_input(&work->alpha);
    copy_host_input(&work->beta);
    if (work->c.is_on_host)
        library_check_host(&work->c, host_reach(&work->c), true);
    runtime.sim->counts->totals.launches++; /* the real library launches a kernel */
    Job job = {.work = {.name = call_name(), .blocks_host = work->c.is_on_host},
               .engine = ENGINE_COMPUTE,
               .run = run_work,
               .keep = keep_work,
               .library = work};
    return queue_submit(runtime.streams, stream, &job) == cudaSuccess;
}
