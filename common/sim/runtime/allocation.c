/** @file allocation.c
 *  The life of an allocation, as the runtime API sees it. */
#include "sim/runtime/allocation.h"

#include <inttypes.h>

#include "sim/check/counting.h"
#include "sim/runtime/check/checks.h"
#include "sim/runtime/queue.h"

static cudaError_t out_of_memory(size_t size) {
    uint64_t limit = runtime.sim->settings.memory_limit_bytes;
    if ((int64_t)size < 0)
        return call_fail(cudaErrorMemoryAllocation,
                         "it asks for %zu bytes, which is %" PRId64
                         " as a signed number; did an int overflow?",
                         size, (int64_t)size);
    if (size <= limit - runtime.sim->memory->bytes_in_use)
        return call_fail(cudaErrorMemoryAllocation,
                         "it asks for %zu bytes, and one simulated allocation must be under 4 GiB",
                         size);
    return call_fail(cudaErrorMemoryAllocation,
                     "it asks for %zu bytes, with %" PRIu64 " of the simulated device's %" PRIu64
                     " MB in use; CLINIC_MEMORY_MB sets that size",
                     size, runtime.sim->memory->bytes_in_use >> 20, limit >> 20);
}

cudaError_t allocation_create(ObjectKind kind, void **pointer, size_t size) {
    if (!pointer)
        return call_fail_null();
    *pointer = NULL;
    if (size == 0)
        return cudaSuccess;
    const Object *object = memory_allocate(runtime.sim->memory, kind, size, call_site());
    if (!object)
        return out_of_memory(size);
    if (kind != OBJECT_PINNED) {
        runtime.sim->counts->totals.allocations++;
        runtime.sim->counts->totals.allocated_bytes += size;
    }
    *pointer = pointer_to(object->address);
    return cudaSuccess;
}

cudaError_t allocation_release(ObjectKind kind, void *pointer) {
    if (!pointer && kind != OBJECT_REGISTERED)
        return cudaSuccess;
    Object *object = memory_find(runtime.sim->memory, address_of(pointer));
    cudaError_t error = check_free(kind, object, address_of(pointer));
    if (!error && object->is_stream_ordered)
        check_stream_ordered_free(object);
    else if (!error && !clock_covers(&runtime.streams->host_clock, &runtime.streams->issued))
        error = queue_wait(runtime.streams, &runtime.streams->issued);
    if (!error && !object->is_freed)
        memory_free(runtime.sim->memory, object, call_site());
    return error;
}

static uint64_t run_release(const Job *job) {
    if (!job->released->is_freed) {
        work_release(runtime.sim->work, job->released);
        memory_free(runtime.sim->memory, job->released, job->work.site);
    }
    return 0;
}

cudaError_t allocation_release_in(Stream *stream, void *pointer) {
    if (!pointer)
        return cudaSuccess;
    Object *object = memory_find(runtime.sim->memory, address_of(pointer));
    cudaError_t error = check_free(OBJECT_DEVICE, object, address_of(pointer));
    if (error)
        return error;
    if (object->kind == OBJECT_MANAGED)
        return call_fail(cudaErrorNotSupported,
                         "the call that releases managed memory is cudaFree");
    if (object->freed_at) /* with checks off, an earlier release may still be held back */
        return cudaErrorInvalidValue;
    object->freed_at = call_site();
    Job job = {.work = {.name = call_name()}, .run = run_release, .released = object};
    return queue_submit(runtime.streams, stream, &job);
}

bool allocation_is_programs(const Object *object) {
    return !object->variable && object->kind != OBJECT_VARIABLE &&
           object->kind != OBJECT_CONSTANT && object->kind != OBJECT_SHARED;
}

Object *allocation_at(const void *pointer) {
    Object *object = memory_find(runtime.sim->memory, address_of(pointer));
    bool is_inside = object && !object->is_freed && object_contains(object, address_of(pointer), 1);
    return is_inside ? object : NULL;
}

bool allocation_was_reset(const Object *object) {
    return object->is_freed && object->freed_at == runtime.reset_at;
}

void allocations_reset(void) {
    runtime.reset_at = call_site();
    size_t count;
    Object *const *live = memory_objects(runtime.sim->memory, &count);
    AUTO_FREE Object **objects = memory_zeroed(count, sizeof(Object *));
    for (size_t i = 0; i < count; i++) /* a release may change the list */
        objects[i] = live[i];
    for (size_t i = count; i-- > 0;)
        if (allocation_is_programs(objects[i]) && !objects[i]->is_stream_ordered)
            memory_free(runtime.sim->memory, objects[i], call_site());
}
