/** @file copy_back.c
 *  Looks at what a copy brings to the host: unwritten-copy for bytes that nothing wrote, and
 *  uninitialized-read for undefined values that a kernel only passed on. */
#include <inttypes.h>
#include <stdlib.h>

#include "sim/check/causes.h"
#include "sim/check/checkers.h"
#include "sim/check/naming.h"
#include "sim/exec/values/definedness.h"

enum { WIDEST_PADDING = 15, COVERAGE_BINS = 64 };

/* What the last launch that wrote an object took it to hold. */
typedef struct {
    uint32_t size;
    bool is_scalar; /* known to be a type without padding */
} Element;

typedef struct {
    Simulator *sim;
    LIST(Element) elements; /* by Object::index */
    struct {
        const Object *object;
        uint64_t first, end, bytes;
        uint64_t first_unwritten, unwritten;
        OriginId poison;
    } copied; /* by the current work; a 2-D copy comes a row at a time */
} CopyBack;

static void note_writer(CopyBack *back, const Object *object, AccessMode mode) {
    if (mode.kind == ACCESS_READ || object->kind == OBJECT_SHARED ||
        object->last_writer == work_current(back->sim->work))
        return;
    const PointerParameter parameter = parameter_into(back->sim, object, 0);
    const DebugType *type = parameter.debug ? debug_type_pointee(parameter.debug->type) : NULL;
    *LIST_AT(back->elements, object->index) =
        (Element){element_size_of((Named){.type = type}, mode.size),
                  type && !debug_type_is_record(debug_type_element(type))};
}

static void note_access(void *state, const Access *access) {
    note_writer(state, access->object, access->mode);
}

/* The first write counts, so it is noted last. */
static void note_summary(void *state, const Summary *summary) {
    for (size_t i = summary->footprint_count; i-- > 0;)
        note_writer(state, summary->footprints[i].object, summary->footprints[i].mode);
}

/* A struct's padding comes after a member, and is shorter than the widest alignment. */
static bool is_padding(CopyBack *back, const Transfer *transfer, uint64_t offset, uint64_t length) {
    const Object *object = transfer->object;
    if (object->pitch && offset % object->pitch >= object->row_bytes &&
        offset % object->pitch + length <= object->pitch)
        return true;
    const bool holds_scalars = object->last_writer && back->elements.items[object->index].is_scalar;
    return !holds_scalars && length <= WIDEST_PADDING && offset > transfer->offset;
}

static void inspect(CopyBack *back, const Transfer *transfer) {
    const Object *object = transfer->object;
    const uint64_t end = transfer->offset + transfer->size;
    for (uint64_t offset = transfer->offset, length; offset < end; offset += length) {
        const ByteState state = byte_state(object, offset);
        length = definedness_run(object, offset, end - offset);
        if (state == BYTE_COMPUTED)
            back->sim->counts->totals.computed_bytes_to_host += length;
        const bool is_result =
            state == BYTE_POISONED &&
            origin_get(back->sim->memory, object->origins[offset / 4])->computed_at;
        if ((state & BYTE_FROM_HOST) || (!is_result && is_padding(back, transfer, offset, length)))
            continue;
        if (state == BYTE_POISONED) {
            back->copied.poison =
                back->copied.poison ? back->copied.poison : object->origins[offset / 4];
        } else {
            back->copied.first_unwritten =
                back->copied.unwritten ? back->copied.first_unwritten : offset;
            back->copied.unwritten += length;
        }
    }
}

static void check_transfer(void *state, const Transfer *transfer) {
    CopyBack *back = state;
    if (transfer->element_size && transfer->is_write)
        *LIST_AT(back->elements, transfer->object->index) = (Element){transfer->element_size, true};
    if (!transfer->is_to_host)
        return;
    if (!back->copied.object)
        back->copied.first = transfer->offset;
    back->copied.object = transfer->object;
    back->copied.end = transfer->offset + transfer->size;
    back->copied.bytes += transfer->size;
    if (transfer->object->byte_states)
        inspect(back, transfer);
    else if (transfer->object->last_writer)
        back->sim->counts->totals.computed_bytes_to_host += transfer->size;
}

/* For each equal part of the copy, the percentage that was written. */
static void describe_coverage(CopyBack *back, CoverageDetail *detail, uint64_t element) {
    const uint64_t elements = (back->copied.end - back->copied.first) / element;
    const uint64_t count = elements < COVERAGE_BINS ? elements : COVERAGE_BINS;
    for (uint64_t bin = 0; bin < count; bin++) {
        const uint64_t start = back->copied.first + elements * bin / count * element;
        const uint64_t end = back->copied.first + elements * (bin + 1) / count * element;
        uint64_t written = 0;
        for (uint64_t offset = start, length; offset < end; offset += length) {
            length = definedness_run(back->copied.object, offset, end - offset);
            written += byte_state(back->copied.object, offset) == BYTE_UNWRITTEN ? 0 : length;
        }
        ARENA_PUSH(&back->sim->arena, detail->percent_written,
                   end > start ? 100 * written / (end - start) : 0);
    }
}

static const CoverageDetail *describe_copy(CopyBack *back, const Work *writer, uint64_t element) {
    CoverageDetail *detail =
        ARENA_NEW(&back->sim->arena, CoverageDetail, title_of(back->sim, back->copied.object),
                  writer ? writer->name : NULL, element, back->copied.bytes / element,
                  back->copied.unwritten / element, back->copied.first_unwritten / element,
                  .blocks = writer ? dim3_volume(writer->grid) : 0,
                  .block_threads = writer ? dim3_volume(writer->block) : 0);
    describe_coverage(back, detail, element);
    return detail;
}

static void report_unwritten(CopyBack *back, const Work *work) {
    Simulator *sim = back->sim;
    const Object *object = back->copied.object;
    Finding *finding = finding_open(sim->reporter, FINDING_UNWRITTEN_COPY, work->site, 0, 0, 1);
    if (!finding)
        return;
    const Work *writer = object->last_writer ? work_get(sim->work, object->last_writer) : NULL;
    const uint32_t element_size = writer ? back->elements.items[object->index].size : 1;
    const bool is_whole = writer && !object->pitch && back->copied.unwritten % element_size == 0;
    const uint64_t element = is_whole ? element_size : 1;
    const char *unit = is_whole ? "element" : "byte";
    finding_say(finding, "%" PRIu64 " of the %s copied back from %s %s never written",
                back->copied.unwritten / element, counted(sim, back->copied.bytes / element, unit),
                title_of(sim, object), back->copied.unwritten == element ? "was" : "were");
    finding_site(finding, work->site, "the first is %s %" PRIu64, unit,
                 back->copied.first_unwritten / element);
    if (writer && !writer->is_launch) {
        finding_site(finding, writer->site, "%s last wrote it", writer->name);
        finding_help(
            finding,
            "which elements do that call's sizes and leading dimension or increment cover?");
    } else if (writer) {
        const uint64_t blocks = dim3_volume(writer->grid), threads = dim3_volume(writer->block);
        finding_site(finding, writer->site, "'%s' last wrote it, with %s of %s: %" PRIu64 " in all",
                     writer->name, counted(sim, blocks, "block"), counted(sim, threads, "thread"),
                     blocks * threads);
        finding_help(finding, "which thread is meant to write %s %" PRIu64 ", and does it exist?",
                     unit, back->copied.first_unwritten / element);
    } else {
        finding_help(finding,
                     "no kernel has written to it: did the launch happen, and with this pointer?");
    }
    finding_note(finding,
                 "the host gets whatever that memory held before, and CUDA reports no error");
    finding->detail.coverage = describe_copy(back, writer, element);
    explain_cause(sim, finding,
                  &(Evidence){.unwritten = object,
                              .offset = back->copied.first_unwritten,
                              .coverage = finding->detail.coverage});
}

static void check_copied(void *state, const Work *work) {
    CopyBack *back = state;
    Simulator *sim = back->sim;
    if (back->copied.poison &&
        origin_get(sim->memory, back->copied.poison)->kind != ORIGIN_ABSENT_LANE)
        report_undefined(sim, origin_get(sim->memory, back->copied.poison), work->site,
                         "the value reaches the host here", 1);
    if (back->copied.unwritten)
        report_unwritten(back, work);
    back->copied = (__typeof__(back->copied)){0};
}

static void release(void *state) {
    free(((CopyBack *)state)->elements.items);
}

void copy_back_attach(Simulator *sim) {
    CopyBack *back = ARENA_NEW(&sim->arena, CopyBack, .sim = sim);
    events_subscribe(sim->events, (Observer){.state = back,
                                             .release = release,
                                             .on_access = note_access,
                                             .accepts_summaries = true,
                                             .on_summary = note_summary,
                                             .on_transfer = check_transfer,
                                             .on_work_end = check_copied});
}
