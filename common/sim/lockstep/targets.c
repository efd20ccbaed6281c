/** @file targets.c
 *  Keeps what a launch does to each object: its footprints, and backups to undo it with. */
#include <stdlib.h>
#include <string.h>

#include "sim/lockstep/worker.h"

/* Stands for the backup of a chunk that held only zeros, as new memory does. */
static const uint8_t zeros[CHUNK_BYTES];

static size_t backups_bytes(const Object *object) {
    return (object->size / CHUNK_BYTES + 1) * sizeof(uint8_t *);
}

static uint64_t chunk_size(const Object *object, uint64_t chunk) {
    const uint64_t rest = object->size - chunk * CHUNK_BYTES;
    return rest < CHUNK_BYTES ? rest : CHUNK_BYTES;
}

Target *target_of(Team *team, Object *object) {
    FOR_EACH (known, team->targets)
        if ((*known)->object == object)
            return *known;
    Target *target = alloc_zeroed(sizeof *target);
    target->object = object;
    LIST_PUSH(team->targets, target);
    return target;
}

View *view_add(Worker *worker, Target *target) {
    const Object *object = target->object;
    View *view = alloc_zeroed(sizeof *view);
    view->target = target;
    view->is_shared = object->kind == OBJECT_SHARED;
    view->bytes = view->is_shared ? worker->shared_bytes + object->packed_offset : object->bytes;
    view->is_all_defined = object->is_all_defined;
    LIST_PUSH(worker->views, view);
    return view;
}

/* Notes a new kind of access to an object in global memory. */
static bool admit(Target *target, AccessMode mode) {
    const Object *object = target->object;
    const KindSet kinds = target->kinds |= 1 << mode.kind;
    target->has_ldg |= mode.is_read_only;
    if (kinds != READS && (target->has_ldg || object->kind == OBJECT_CONSTANT))
        return false;
    if (kinds & UPDATES && kinds != UPDATES)
        return false;
    if (kinds == (READS | WRITES_PLAINLY) && !target->logs_reads) {
        target->needs_reads = true;
        return false;
    }
    if (target->backups || (kinds == READS && !target->logs_reads))
        return true;
    target->backups = alloc_sparse(backups_bytes(object));
    target->claimed[true] = alloc_sparse(bitmap_bytes(object->size));
    if (target->logs_reads)
        target->claimed[false] = alloc_sparse(bitmap_bytes(object->size));
    if (target->logs_reads && !object->is_all_defined)
        target->stored = alloc_sparse(bitmap_bytes(object->size));
    return true;
}

static Site site_in_call(Sites *sites, const Call *call, Site site) {
    return call->caller
               ? site_join(sites, site_in_call(sites, call->caller, call->instr->site), site)
               : site;
}

static bool have_same_role(AccessMode one, AccessMode other) {
    return one.kind == other.kind && one.size == other.size && one.scope == other.scope &&
           one.use == other.use && one.is_read_only == other.is_read_only &&
           one.is_speculative == other.is_speculative;
}

static Trace *trace_of(Team *team, Object *object, Site site, AccessMode mode) {
    FOR_EACH (known, team->traces) {
        const Footprint *footprint = &(*known)->footprint;
        if (footprint->object == object && footprint->site == site &&
            have_same_role(footprint->mode, mode))
            return *known;
    }
    Trace *trace = alloc_zeroed(sizeof *trace);
    *trace = (Trace){{object, site, mode, .start = object->size,
                      .elements = alloc_sparse(bitmap_bytes(object->size / mode.size))},
                     UINT64_MAX};
    LIST_PUSH(team->traces, trace);
    return trace;
}

static View *view_of(Worker *worker, Target *target) {
    FOR_EACH (view, worker->views)
        if ((*view)->target == target)
            return *view;
    return view_add(worker, target);
}

static Use *use_add(Worker *worker, const Instr *instr, Object *object, uint64_t offset) {
    Team *team = worker->team;
    Use use = {instr, .context = worker->call->context};
    pthread_mutex_lock(&team->lock);
    Target *target = target_of(team, object);
    if (admit(target, instr->mode)) {
        const Site site = site_in_call(team->launch->sim->sites, worker->call, instr->site);
        use.view = view_of(worker, target);
        use.trace = trace_of(team, object, site, instr->mode);
        use.own = *use.trace;
        use.own.footprint.first_offset = (uint32_t)offset;
        use.own.order = (uint64_t)worker->block << 32 | worker->steps;
    }
    const bool has_too_many = team->traces.count > MOST_TRACES;
    pthread_mutex_unlock(&team->lock);
    if (!use.trace || has_too_many)
        return NULL;
    worker->latest_use = worker->uses.count;
    LIST_PUSH(worker->uses, use);
    return &worker->uses.items[worker->latest_use];
}

/* Instructions come round in the same order, so the search starts after the latest. */
Use *use_find(Worker *worker, const Instr *instr, uint64_t address) {
    Object *object = memory_find(worker->team->launch->sim->memory, address);
    if (!object || object->is_freed)
        return NULL;
    for (size_t tried = 0, at = worker->latest_use; tried < worker->uses.count; tried++) {
        at = at + 1 < worker->uses.count ? at + 1 : 0;
        Use *use = &worker->uses.items[at];
        if (use->instr == instr && use->context == worker->call->context &&
            use->own.footprint.object == object) {
            worker->latest_use = at;
            return use;
        }
    }
    return use_add(worker, instr, object, address - object->address);
}

/* Reading the states is cheaper, and leaves the pages of new memory untouched. */
static bool holds_zeros(const Object *object, uint64_t offset, uint64_t size) {
    return object->byte_states
               ? memcmp(object->byte_states + offset / 4, zeros, (size + 3) / 4) == 0
               : memcmp(object->bytes + offset, zeros, size) == 0;
}

static void back_up_chunk(Team *team, Target *target, uint64_t chunk) {
    const Object *object = target->object;
    const uint64_t offset = chunk * CHUNK_BYTES, size = chunk_size(object, chunk);
    const uint8_t *backup = NULL;
    pthread_mutex_lock(&team->lock);
    if (!target->backups[chunk] && holds_zeros(object, offset, size)) {
        target->backups[chunk] = backup = zeros;
    } else if (!target->backups[chunk]) {
        __typeof__(team->leader->spare_chunks) *spare = &team->leader->spare_chunks;
        uint8_t *copy = spare->count ? spare->items[--spare->count] : alloc_sparse(CHUNK_BYTES);
        target->backups[chunk] = memcpy(copy, object->bytes + offset, size);
    }
    pthread_mutex_unlock(&team->lock);
    /* A sweep has got here, and will fill the chunk. */
    if (backup == zeros && chunk > 0 && target->backups[chunk - 1])
        populate_sparse(object->bytes + offset, size);
}

void target_back_up(Team *team, Target *target, uint64_t first, uint64_t end) {
    for (uint64_t chunk = first / CHUNK_BYTES; chunk * CHUNK_BYTES < end; chunk++)
        if (!target->backups[chunk])
            back_up_chunk(team, target, chunk);
}

void target_end_attempt(Team *team, Target *target, bool restores) {
    Object *object = target->object;
    for (uint64_t chunk = 0; target->backups && chunk * CHUNK_BYTES < object->size; chunk++) {
        const uint8_t *backup = target->backups[chunk];
        if (backup && restores)
            memcpy(object->bytes + chunk * CHUNK_BYTES, backup, chunk_size(object, chunk));
        if (backup && backup != zeros)
            LIST_PUSH(team->leader->spare_chunks, (uint8_t *)backup);
    }
    free_sparse(target->backups, backups_bytes(object));
    free_sparse(target->claimed[false], bitmap_bytes(object->size));
    free_sparse(target->claimed[true], bitmap_bytes(object->size));
    free_sparse(target->stored, bitmap_bytes(object->size));
    *target = (Target){object, .logs_reads = target->logs_reads || target->needs_reads};
}
