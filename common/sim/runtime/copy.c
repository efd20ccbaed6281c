/** @file copy.c
 *  Carries out copies and fills, by CUDA's rules for which of them make the host wait. */
#include "sim/runtime/copy.h"

#include <string.h>

#include "sim/check/counting.h"
#include "sim/runtime/check/checks.h"
#include "sim/runtime/check/fetches.h"
#include "sim/runtime/queue.h"

static _Thread_local const Copy *volatile in_progress;

CopyEnd copy_end_at(const void *pointer, uint64_t pitch, uint64_t rows_per_slice) {
    Object *object = memory_find(runtime.sim->memory, address_of(pointer));
    /* Memory that is no longer registered is ordinary memory again. */
    if (object && object->kind == OBJECT_REGISTERED &&
        (object->is_freed || !object_contains(object, address_of(pointer), 1)))
        object = NULL;
    return (CopyEnd){{object, address_of(pointer)}, pitch, .slice_pitch = pitch * rows_per_slice};
}

uint64_t copy_reach(const Copy *copy, const CopyEnd *end) {
    uint64_t rows, slices, reach;
    if (__builtin_mul_overflow(end->pitch, copy->extent.height - 1, &rows) ||
        __builtin_mul_overflow(end->slice_pitch, copy->extent.depth - 1, &slices) ||
        __builtin_add_overflow(rows, slices, &reach) ||
        __builtin_add_overflow(reach, copy->extent.width, &reach))
        return UINT64_MAX;
    return reach;
}

const Copy *copy_in_progress(void) {
    return in_progress;
}

static uint64_t byte_count(const Copy *copy) {
    return copy->extent.width * copy->extent.height * copy->extent.depth;
}

static bool is_pageable(const CopyEnd *end) {
    return !end->place.object;
}

static bool is_pinned(const CopyEnd *end) {
    const Object *object = end->place.object;
    return object && (object->kind == OBJECT_PINNED || object->kind == OBJECT_REGISTERED);
}

static bool is_on_host(const CopyEnd *end) {
    return is_pageable(end) || is_pinned(end);
}

static bool is_device_only(const CopyEnd *end) {
    return end->place.object && !object_is_host_visible(end->place.object);
}

static bool is_gone(const CopyEnd *end) {
    return end->place.object && end->place.object->is_freed;
}

static Engine engine_of(const Copy *copy) {
    if (is_on_host(&copy->to))
        return ENGINE_TO_HOST;
    return !copy->is_fill && is_on_host(&copy->from) ? ENGINE_TO_DEVICE : ENGINE_COMPUTE;
}

static uint64_t duration_ns(const Copy *copy) {
    if (engine_of(copy) == ENGINE_COMPUTE)
        return byte_count(copy) * (copy->is_fill ? 1 : 2) / DEVICE_BYTES_PER_NS;
    bool is_fast = is_pinned(&copy->to) || is_pinned(&copy->from);
    return byte_count(copy) / (is_fast ? PINNED_BYTES_PER_NS : PAGEABLE_BYTES_PER_NS);
}

static Place row_of(const CopyEnd *end, uint64_t slice, uint64_t row) {
    return (Place){end->place.object,
                   end->place.address + slice * end->slice_pitch + row * end->pitch};
}

static uint64_t run_copy(const Job *job) {
    const Copy *copy = &job->copy;
    if (is_gone(&copy->to) || is_gone(&copy->from))
        return 0; /* it was held back, and cudaFreeAsync in another stream came first */
    in_progress = copy;
    for (uint64_t slice = 0; slice < copy->extent.depth; slice++)
        for (uint64_t row = 0; row < copy->extent.height; row++) {
            Place to = row_of(&copy->to, slice, row);
            Place from = copy->is_fill ? (Place){0} : row_of(&copy->from, slice, row);
            fetches_note_copy(to, from, copy->extent.width);
            if (copy->is_fill)
                work_fill(runtime.sim->work, to, copy->value, copy->extent.width);
            else
                work_copy(runtime.sim->work, to, from, copy->extent.width);
        }
    in_progress = NULL;
    return duration_ns(copy);
}

/* The program may reuse a pageable source as soon as the call returns. */
static void stage_source(Job *job) {
    CopyEnd *from = &job->copy.from;
    if (job->copy.is_fill || !is_pageable(from) || job->work.blocks_host)
        return;
    uint64_t size = copy_reach(&job->copy, from);
    job->kept = memcpy(memory_zeroed(1, size), pointer_to(from->place.address), size);
    from->place.address = address_of(job->kept);
}

/* A GPU's driver may also wait for a fill of managed memory, but CUDA does not promise to. */
static bool blocks_host(const Copy *copy, CopyMode mode) {
    if (copy->is_fill)
        return mode == COPY_SYNC && is_pinned(&copy->to);
    if (mode == COPY_SYNC)
        return !is_device_only(&copy->to) || !is_device_only(&copy->from);
    return is_pageable(&copy->to) || (is_on_host(&copy->to) && is_on_host(&copy->from));
}

static void count_copy(const Copy *copy, CopyMode mode) {
    Counters *counters = &runtime.sim->counts->totals;
    counters->copies++;
    if (is_on_host(&copy->to) && is_on_host(&copy->from))
        return;
    if (mode == COPY_ASYNC && (is_pinned(&copy->to) || is_pinned(&copy->from))) {
        counters->async_pinned_copies++;
        counters->async_pinned_bytes += byte_count(copy);
    }
    if (is_on_host(&copy->to))
        counters->bytes_to_host += byte_count(copy);
    else if (is_on_host(&copy->from))
        counters->bytes_to_device += byte_count(copy);
    else
        counters->bytes_within_device += byte_count(copy);
}

cudaError_t copy_submit(Copy copy, cudaStream_t handle, CopyMode mode) {
    Stream *stream = stream_find(handle);
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    if (!copy.extent.width || !copy.extent.height || !copy.extent.depth)
        return cudaSuccess;
    cudaError_t error = check_copy(&copy);
    if (error)
        return call_explained(error);
    check_host_array(&copy, false);
    if (!check_host_array(&copy, true))
        return cudaSuccess; /* it could overwrite the simulator's own records */
    if (!copy.is_fill)
        count_copy(&copy, mode);
    Job job = {.work = {.name = call_name(), .blocks_host = blocks_host(&copy, mode)},
               .engine = engine_of(&copy),
               .run = run_copy,
               .keep = stage_source,
               .copy = copy};
    return queue_submit(runtime.streams, stream, &job);
}
