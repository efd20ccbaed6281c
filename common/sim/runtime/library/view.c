/** @file view.c
 *  Reads and writes a library call's arrays, and tells the checkers about it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/exec/ops/real.h"
#include "sim/runtime/check/fetches.h"
#include "sim/runtime/library/library.h"

unsigned library_type_size(cudaDataType type) {
    switch (type) {
    case CUDA_R_8I:
        return 1;
    case CUDA_R_16F:
    case CUDA_R_16BF:
        return 2;
    case CUDA_R_32F:
    case CUDA_R_32I:
        return 4;
    case CUDA_R_64F:
    case CUDA_R_64U:
        return 8;
    default:
        return 0;
    }
}

/* The bytes from the lowest to the highest; UINT64_MAX if that overflows. */
static uint64_t reach_of(const Array *array) {
    uint64_t reach = (uint64_t)llabs(array->step) * (array->columns - 1) + array->rows;
    return __builtin_mul_overflow(reach, library_type_size(array->type), &reach) ? UINT64_MAX
                                                                                 : reach;
}

/* Columns that touch are one range, and the gaps between others are not the call's to use. */
static void for_each_range(View *view, void (*visit)(View *, uint64_t offset, uint64_t size)) {
    const Array *array = view->array;
    const uint64_t start = view->bytes - view->object->bytes;
    if (llabs(array->step) <= array->rows) {
        visit(view, start, reach_of(array));
        return;
    }
    for (int64_t column = 0; column < array->columns; column++)
        visit(view, start + column * llabs(array->step) * view->size, array->rows * view->size);
}

static void announce_range(View *view, uint64_t offset, uint64_t size) {
    WorkLog *log = runtime.sim->work;
    Transfer transfer = {
        work_current(log),         log->clock, view->work->site, view->object, offset, size,
        .element_size = view->size};
    if (view->use & ARRAY_READ)
        announce_transfer(log->events, &transfer);
    transfer.is_write = true;
    if (view->use & ARRAY_WRITE)
        announce_transfer(log->events, &transfer);
}

static uint64_t address_in_batch(LibraryWork *work, const Array *array) {
    if (!array->is_pointer_array)
        return address_of(array->pointer) +
               (uint64_t)work->batch * array->batch_stride * library_type_size(array->type);
    char name[40];
    snprintf(name, sizeof name, "the array of pointers to %s", array->name);
    const Array entry = {name, array->pointer, CUDA_R_64U, 1, 1, .batch_stride = 1};
    AUTO_VIEW View pointer = view_open(work, &entry, ARRAY_READ);
    uint64_t address = 0;
    if (pointer.bytes)
        memcpy(&address, pointer.bytes, sizeof address);
    return address;
}

View view_open(LibraryWork *work, const Array *array, ArrayUse use) {
    const int64_t size = library_type_size(array->type), step = array->step * size;
    const bool turns = array->is_transposed;
    View view = {work,
                 array,
                 use,
                 .size = size,
                 .rows = turns ? array->columns : array->rows,
                 .columns = turns ? array->rows : array->columns,
                 .first = step < 0 ? (int64_t)((uint64_t)-step * (array->columns - 1)) : 0,
                 .row_step = turns ? step : size,
                 .column_step = turns ? size : step};
    if (array->is_on_host) {
        view.bytes = (uint8_t *)(use == ARRAY_READ ? array->copy : array->pointer);
        return view;
    }
    const uint64_t address = address_in_batch(work, array);
    if (!runtime.streams->fault)
        view.bytes = library_check_device(work, array, use, address, reach_of(array));
    work->bytes += array->rows * array->columns * size;
    if (view.bytes && runtime.sim->settings.checks) {
        view.object = memory_find(runtime.sim->memory, address);
        for_each_range(&view, announce_range);
    }
    return view;
}

static uint8_t *element_at(const View *view, int64_t row, int64_t column) {
    return view->bytes + view->first + row * view->row_step + column * view->column_step;
}

static void note_undefined(const View *view, uint32_t offset) {
    Memory *memory = runtime.sim->memory;
    Origin origin = {ORIGIN_MEMORY,           view->work->site, work_current(runtime.sim->work),
                     .object = *view->object, .offset = offset, .size = view->size};
    if (byte_state(view->object, offset) == BYTE_POISONED)
        origin = *origin_get(memory, view->object->origins[offset / 4]);
    origin.computed_at = origin.computed_at ? origin.computed_at : view->work->site;
    view->work->undefined = origin_record(memory, &origin);
}

double view_get(const View *view, int64_t row, int64_t column) {
    const uint8_t *element = element_at(view, row, column);
    const Object *object = view->object;
    if (object && !object->is_all_defined &&
        value_is_undefined(object, element - object->bytes, view->size)) {
        if (!view->work->undefined)
            note_undefined(view, element - object->bytes);
        return NAN;
    }
    switch (view->array->type) {
    case CUDA_R_32F:
        return *(const float *)element;
    case CUDA_R_64F:
        return *(const double *)element;
    case CUDA_R_32I:
        return *(const int32_t *)element;
    case CUDA_R_8I:
        return *(const int8_t *)element;
    default:
        return real_value(*(const uint16_t *)element,
                          view->array->type == CUDA_R_16F ? PTX_F16 : PTX_BF16);
    }
}

void view_set(View *view, int64_t row, int64_t column, double value) {
    uint8_t *element = element_at(view, row, column);
    if (isnan(value) && view->work->undefined)
        LIST_PUSH(view->poisoned, view->object ? element - view->object->bytes : 0);
    switch (view->array->type) {
    case CUDA_R_32F:
        *(uint32_t *)element = f32_result((float)value);
        break;
    case CUDA_R_64F:
        *(uint64_t *)element = f64_result(value, 0, 0, 0);
        break;
    case CUDA_R_32I:
        *(uint32_t *)element = fabs(value) < 0x1p63 ? (uint32_t)(int64_t)value : 0;
        break;
    default:
        *(uint16_t *)element =
            real_round(value, view->array->type == CUDA_R_16F ? PTX_F16 : PTX_BF16, ROUND_RN);
    }
}

static void mark_range(View *view, uint64_t offset, uint64_t size) {
    definedness_set(view->object, offset, size, BYTE_COMPUTED);
    fetches_note_result(view->object, offset, size);
}

void view_close(View *view) {
    Simulator *sim = runtime.sim;
    Object *object = view->object;
    if (object && view->use & ARRAY_WRITE) {
        for_each_range(view, mark_range);
        object->last_writer = work_current(sim->work);
        FOR_EACH (offset, view->poisoned)
            definedness_poison(object, *offset, view->size, view->work->undefined);
    }
    if (view->poisoned.count)
        announce_undefined_use(sim->events, &(LaneGroup){.lanes = 1, .site = view->work->site},
                               object && object->byte_states ? USE_KEPT : USE_STORED,
                               origin_get(sim->memory, view->work->undefined));
    free(view->poisoned.items);
}

double library_scalar(LibraryWork *work, const Array *scalar) {
    AUTO_VIEW View view = view_open(work, scalar, ARRAY_READ);
    return view.bytes ? view_get(&view, 0, 0) : 0;
}
