/** @file usage.c
 *  Keeps the record of each array. An access costs a few additions; all judging waits. */
#include "sim/check/arrays/usage.h"

#include <stdlib.h>
#include <string.h>

#include "sim/check/checkers.h"

typedef struct {
    Simulator *sim;
    LIST(ArrayUsage) by_object;
    LIST(uint32_t) used_by_launch; /* indices into by_object */
    WorkId launch;
    uint32_t block_threads;
    bool has_printed;
    bool has_faulted; /* after that, what is left unused says nothing */
} Arrays;

static bool is_array(const Object *object) {
    return object->kind != OBJECT_SHARED && object->kind != OBJECT_HEAP;
}

static ArrayUsage *usage_of(Arrays *arrays, const Object *object) {
    ArrayUsage *array = LIST_AT(arrays->by_object, object->index);
    array->object = object;
    return array;
}

static void extend(uint64_t *end, uint64_t to) {
    *end = to > *end ? to : *end;
}

/* Idle lanes have the offset 0. */
VECTORIZED static uint32_t highest_offset(const uint32_t *offsets) {
    uint32_t highest = 0;
    for (int lane = 0; lane < WARP_SIZE; lane++)
        highest = offsets[lane] > highest ? offsets[lane] : highest;
    return highest;
}

static void begin_launch(void *state, const LaunchInfo *launch) {
    Arrays *arrays = state;
    arrays->launch = work_current(arrays->sim->work);
    arrays->block_threads = (uint32_t)dim3_volume(launch->request->block);
    arrays->has_printed = false;
}

static void note_first_access(Arrays *arrays, ArrayUsage *array, uint32_t offset, uint32_t size) {
    array->launch = (LaunchUsage){.work = arrays->launch};
    if (array->element_size)
        return;
    const Named named = name_of_object(arrays->sim, array->object, offset);
    array->element_size = (uint32_t)element_size_of(named, size);
    array->number_kind = debug_type_number_kind(debug_type_element(named.type));
}

/* Returns whether the accesses have read further than any before in the launch. */
static bool add_accesses(ArrayUsage *array, AccessMode mode, uint64_t count, uint64_t end) {
    LaunchUsage *launch = &array->launch;
    if (mode.kind == ACCESS_WRITE) {
        launch->writes += count;
        launch->bytes_written += count * mode.size;
        extend(&launch->written_end, end);
        return false;
    }
    if (mode.kind == ACCESS_ATOMIC)
        extend(&array->written_end, end);
    launch->reads += count;
    const bool is_further = end > launch->read_end;
    extend(&launch->read_end, end);
    return is_further;
}

static void add_footprint(Arrays *arrays, ArrayUsage *array, const Footprint *footprint) {
    if (array->launch.work != arrays->launch)
        note_first_access(arrays, array, footprint->first_offset, footprint->mode.size);
    add_accesses(array, footprint->mode, footprint->count, footprint->end);
}

/* A summary shows neither the values that were read nor which thread read last. */
static void review(void *state, const Summary *summary, bool *needs_details) {
    Arrays *arrays = state;
    FOR_EACH_FOOTPRINT (read, summary) {
        if (read->mode.kind == ACCESS_WRITE || !is_array(read->object))
            continue;
        ArrayUsage array = *usage_of(arrays, read->object);
        FOR_EACH_FOOTPRINT (footprint, summary)
            if (footprint->object == read->object)
                add_footprint(arrays, &array, footprint);
        *needs_details |= array.fill.work || short_grid_is_possible(arrays->sim, &array);
    }
}

static void note_summary(void *state, const Summary *summary) {
    Arrays *arrays = state;
    FOR_EACH_FOOTPRINT (footprint, summary) {
        if (!is_array(footprint->object))
            continue;
        ArrayUsage *array = usage_of(arrays, footprint->object);
        if (array->launch.work != arrays->launch)
            LIST_PUSH(arrays->used_by_launch, footprint->object->index);
        add_footprint(arrays, array, footprint);
    }
}

static void note_access(void *state, const Access *access) {
    if (!is_array(access->object))
        return;
    Arrays *arrays = state;
    ArrayUsage *array = usage_of(arrays, access->object);
    LaunchUsage *launch = &array->launch;
    if (launch->work != arrays->launch) {
        LIST_PUSH(arrays->used_by_launch, access->object->index);
        note_first_access(arrays, array, access->offsets[first_lane(access->group.lanes)],
                          access->mode.size);
    }
    const LaneGroup *group = &access->group;
    const unsigned count = lane_count(group->lanes), last = last_lane(group->lanes);
    const uint64_t end =
        (uint64_t)access->mode.size +
        (access->is_contiguous ? access->offsets[last] : highest_offset(access->offsets));
    if (access->mode.kind != ACCESS_WRITE && array->fill.work)
        fill_value_check_read(arrays->sim, array, access);
    if (!add_accesses(array, access->mode, count, end))
        return;
    launch->read_at = group->site;
    launch->last_reader =
        access->offsets[last] + access->mode.size == end
            ? (uint64_t)group->block->index * arrays->block_threads + group->warp * WARP_SIZE + last
            : 0;
}

static void end_launch(void *state, const LaunchInfo *launch) {
    Arrays *arrays = state;
    (void)launch;
    for (size_t i = 0; i < arrays->used_by_launch.count; i++) {
        ArrayUsage *array = &arrays->by_object.items[arrays->used_by_launch.items[i]];
        extend(&array->read_end, array->launch.read_end);
        short_grid_note_launch(arrays->sim, array, arrays->has_printed);
        launch_shape_note_launch(arrays->sim, array);
        extend(&array->written_end, array->launch.written_end);
    }
    arrays->used_by_launch.count = 0;
}

static void note_transfer(void *state, const Transfer *transfer) {
    Arrays *arrays = state;
    if (!transfer->work || transfer->is_release || !is_array(transfer->object))
        return;
    ArrayUsage *array = usage_of(arrays, transfer->object);
    const uint64_t end = transfer->offset + transfer->size;
    const Object *other = transfer->other.object;
    if (transfer->element_size) {
        array->element_size = array->element_size ? array->element_size : transfer->element_size;
        extend(transfer->is_write ? &array->written_end : &array->read_end, end);
        array->fill.work = transfer->is_write ? 0 : array->fill.work;
        return;
    }
    short_copy_note_transfer(array, transfer);
    if (transfer->is_to_host && array->fill.work)
        fill_value_check_copy(arrays->sim, array, transfer);
    if (transfer->is_fill)
        fill_value_note_fill(arrays->sim, array, transfer);
    else if (!transfer->is_write)
        extend(transfer->is_to_host ? &array->fetched_end : &array->read_end, end);
    else if (transfer->offset <= array->filled_end && (!other || object_is_host_visible(other)))
        extend(&array->filled_end, end);
}

static void note_undefined_use(void *state, const LaneGroup *group, UseKind use,
                               const Origin *origin) {
    Arrays *arrays = state;
    (void)group, (void)use;
    const Object *object = origin->kind == ORIGIN_MEMORY
                               ? memory_find(arrays->sim->memory, origin->object.address)
                               : NULL;
    if (object && !object->is_freed && is_array(object))
        extend(&usage_of(arrays, object)->unwritten_read_end, origin->offset + origin->size);
}

static void note_print(void *state, const LaneGroup *group) {
    (void)group;
    ((Arrays *)state)->has_printed = true;
}

static void note_fault(void *state, const Fault *fault) {
    (void)fault;
    ((Arrays *)state)->has_faulted = true;
}

static void judge(Arrays *arrays, ArrayUsage *array) {
    if (array->object && !arrays->has_faulted) {
        short_copy_judge(arrays->sim, array);
        short_grid_judge(arrays->sim, array);
        launch_shape_judge(arrays->sim, array);
    }
    *array = (ArrayUsage){0};
}

static void judge_freed(void *state, Object *object) {
    if (is_array(object))
        judge(state, usage_of(state, object));
}

static void judge_all(void *state, bool ends_well) {
    Arrays *arrays = state;
    (void)ends_well;
    for (size_t i = 0; i < arrays->by_object.count; i++)
        judge(arrays, &arrays->by_object.items[i]);
}

static void release(void *state) {
    Arrays *arrays = state;
    free(arrays->by_object.items);
    free(arrays->used_by_launch.items);
}

void arrays_attach(Simulator *sim) {
    Arrays *arrays = ARENA_NEW(&sim->arena, Arrays, .sim = sim);
    events_subscribe(sim->events, (Observer){.state = arrays,
                                             .on_launch_begin = begin_launch,
                                             .on_access = note_access,
                                             .accepts_summaries = true,
                                             .on_review = review,
                                             .on_summary = note_summary,
                                             .on_launch_end = end_launch,
                                             .on_transfer = note_transfer,
                                             .on_undefined_use = note_undefined_use,
                                             .on_print = note_print,
                                             .on_fault = note_fault,
                                             .on_object_freed = judge_freed,
                                             .on_program_end = judge_all,
                                             .release = release});
}

/* An int, a size_t or a dim3. Larger structs may have padding, whose bytes could be anything. */
bool launch_has_argument(const Simulator *sim, uint64_t least, uint64_t most) {
    const LaunchInfo *launch = sim->launch;
    for (uint32_t i = 0; i < launch->facts->parameter_count; i++) {
        const uint64_t size = launch->facts->parameters[i]->size;
        uint32_t words[3] = {0};
        if (size % sizeof *words != 0 || size > sizeof words)
            continue;
        memcpy(words, launch->request->arguments[i], size);
        if (memory_find(sim->memory, (uint64_t)words[1] << 32 | words[0]))
            continue;
        for (size_t word = 0; word < size / sizeof *words; word++)
            if (words[word] >= least && words[word] <= most)
                return true;
    }
    return false;
}
