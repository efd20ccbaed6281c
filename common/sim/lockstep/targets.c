/** @file targets.c
 *  Keeps what a launch does to each object: its footprints, and backups to undo it with. */
#include <stdlib.h>
#include <string.h>

#include "sim/exec/memory/addresses.h"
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
    Target *target = memory_zeroed(1, sizeof *target);
    target->object = object;
    LIST_PUSH(team->targets, target);
    return target;
}

View *view_add(Worker *worker, Target *target) {
    const Object *object = target->object;
    View *view = memory_zeroed(1, sizeof *view);
    view->target = target;
    view->is_shared = object->kind == OBJECT_SHARED;
    view->is_constant = object->kind == OBJECT_CONSTANT;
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
               ? site_join(sites, site_in_call(sites, call->caller, call->op->instr->site), site)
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
    Trace *trace = memory_zeroed(1, sizeof *trace);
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

static bool join_trace(Worker *worker, Use *use, Object *object, uint64_t offset) {
    Team *team = worker->team;
    const Instr *instr = use->op->instr;
    Target *target = target_of(team, object);
    if (!admit(target, instr->mode))
        return false;
    use->view = view_of(worker, target);
    use->trace =
        trace_of(team, object, site_in_call(team->launch->sim->sites, worker->call, instr->site),
                 instr->mode);
    use->own = *use->trace;
    use->own.footprint.first_offset = (uint32_t)offset;
    use->own.order = (uint64_t)worker->block << 32 | worker->steps;
    return team->traces.count <= MOST_TRACES;
}

static bool find_global(Worker *worker, Use *use, uint64_t address) {
    Team *team = worker->team;
    Object *object = memory_find(team->launch->sim->memory, address);
    if (!object || object->is_freed || !object_contains(object, address, 1))
        return false;
    pthread_mutex_lock(&team->lock);
    const bool has_joined = join_trace(worker, use, object, address - object->address);
    pthread_mutex_unlock(&team->lock);
    return has_joined;
}

static bool find_shared(const Worker *worker, Use *use, uint64_t address) {
    for (size_t i = 0; i < worker->shared_count; i++)
        if (object_contains(worker->views.items[i]->target->object, address, 1))
            use->view = worker->views.items[i];
    return use->view && !use->op->instr->mode.is_read_only;
}

/* Threads that talk through memory depend on the order in which they run. */
static bool can_communicate(AccessMode mode) {
    if (mode.is_volatile || mode.is_awaited || mode.acquires || mode.releases || mode.is_async)
        return true;
    return mode.kind == ACCESS_ATOMIC ? mode.is_result_used || mode.scope == SCOPE_BLOCK
                                      : mode.scope != SCOPE_NONE;
}

Use *use_add(Worker *worker, Op *op, uint64_t address) {
    Use use = {op, op->uses, .context = worker->call->context};
    if (can_communicate(op->instr->mode) ||
        !(address_is_shared(address) ? find_shared(worker, &use, address)
                                     : find_global(worker, &use, address)))
        return NULL;
    use.address = use.view->target->object->address;
    use.size = use.view->target->object->size;
    if (use.address % op->instr->mode.size)
        return NULL;
    op->uses = memcpy(memory_resize(NULL, 1, sizeof use), &use, sizeof use);
    LIST_PUSH(worker->uses, op->uses);
    return op->uses;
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

/* Only what the launch wrote is put back: another host thread may be using the bytes beside it. */
static void restore_chunk(const Team *team, Object *object, uint64_t chunk, const uint8_t *backup) {
    const uint64_t offset = chunk * CHUNK_BYTES, limit = offset + chunk_size(object, chunk);
    FOR_EACH (trace, team->traces) {
        const Footprint *write = &(*trace)->footprint;
        const uint32_t size = write->mode.size;
        if (write->object == object && write->mode.kind != ACCESS_READ)
            FOR_EACH_RANGE (first, end, write->elements, offset / size, limit / size)
                memcpy(object->bytes + first * size, backup + (first * size - offset),
                       (end - first) * size);
    }
}

void target_end_attempt(Team *team, Target *target, bool restores) {
    Object *object = target->object;
    for (uint64_t chunk = 0; target->backups && chunk * CHUNK_BYTES < object->size; chunk++) {
        const uint8_t *backup = target->backups[chunk];
        if (backup && restores)
            restore_chunk(team, object, chunk, backup);
        if (backup && backup != zeros)
            LIST_PUSH(team->leader->spare_chunks, (uint8_t *)backup);
    }
    free_sparse(target->backups, backups_bytes(object));
    free_sparse(target->claimed[false], bitmap_bytes(object->size));
    free_sparse(target->claimed[true], bitmap_bytes(object->size));
    free_sparse(target->stored, bitmap_bytes(object->size));
    *target = (Target){object, .logs_reads = target->logs_reads || target->needs_reads};
}
