/** @file finding_json.c
 *  The keys of a finding's JSON. Scripts read them, so none is ever renamed or removed. */
#include "sim/finding.h"

#define SPELLING(name, spelling, ...) [name] = spelling,
const char *const FINDING_NAMES[] = {FINDING_KINDS(SPELLING) "unsupported", NULL};
const char *const SEVERITY_NAMES[] = {"error", "warning", NULL};

static RECORD(COVERAGE, CoverageDetail, FIELD(CoverageDetail, title),
              FIELD(CoverageDetail, element_size), FIELD(CoverageDetail, elements),
              FIELD(CoverageDetail, unwritten), FIELD(CoverageDetail, first_unwritten),
              FIELD_OF(CoverageDetail, percent_written, LIST_OF(AS_INT)),
              FIELD(CoverageDetail, kernel, NULL_IF_EMPTY), FIELD(CoverageDetail, blocks),
              FIELD(CoverageDetail, block_threads));

static RECORD(PLACED, PlacedObject, FIELD(PlacedObject, title), FIELD(PlacedObject, start),
              FIELD(PlacedObject, size));
static RECORD(LAYOUT, LayoutDetail, FIELD(LayoutDetail, space), FIELD(LayoutDetail, element),
              FIELD(LayoutDetail, is_write), FIELD(LayoutDetail, offset), FIELD(LayoutDetail, size),
              FIELD_OF(LayoutDetail, object, &PLACED),
              FIELD_OF(LayoutDetail, victim, POINTER_TO(PLACED), NULL_IF_EMPTY),
              FIELD_OF(LayoutDetail, others, LIST_OF(PLACED)));

static RECORD(RACING, RacingAccess, FIELD(RacingAccess, access), FIELD(RacingAccess, thread),
              FIELD(RacingAccess, block), FIELD(RacingAccess, line));
static RECORD(RACE, RaceDetail, FIELD(RaceDetail, element), FIELD(RaceDetail, within),
              FIELD_OF(RaceDetail, earlier, &RACING), FIELD_OF(RaceDetail, later, &RACING),
              FIELD(RaceDetail, barriers_passed), FIELD(RaceDetail, last_barrier_line));

static RECORD(USE, SharedUse, FIELD(SharedUse, kernel), FIELD(SharedUse, line),
              FIELD(SharedUse, writes), FIELD(SharedUse, reads));
static RECORD(LAUNCHES, LaunchesDetail, FIELD(LaunchesDetail, space),
              FIELD(LaunchesDetail, variable), FIELD(LaunchesDetail, element),
              FIELD_OF(LaunchesDetail, launches, LIST_OF(USE)));

static RECORD(POINTER, PointerDetail, FIELD(PointerDetail, table), FIELD(PointerDetail, entry),
              FIELD(PointerDetail, index), FIELD(PointerDetail, entries),
              FIELD(PointerDetail, target), FIELD(PointerDetail, is_host));

#define PLACE_FIELDS \
    FIELD(HostAccessDetail, object), FIELD(HostAccessDetail, object_size), \
        FIELD(HostAccessDetail, offset)
static RECORD(HOST_ACCESS, HostAccessDetail, PLACE_FIELDS, FIELD(HostAccessDetail, is_write));
static RECORD(PLACE, HostAccessDetail, PLACE_FIELDS);
static RECORD(SIDE, CopySide, FIELD(CopySide, memory),
              FIELD_AS("", CopySide, place, &PLACE, OMIT_IF_EMPTY));
static RECORD(COPY, CopyDetail, FIELD(CopyDetail, problem), FIELD(CopyDetail, direction),
              FIELD(CopyDetail, row_bytes), FIELD(CopyDetail, rows),
              FIELD_OF(CopyDetail, to, POINTER_TO(SIDE)),
              FIELD_OF(CopyDetail, from, POINTER_TO(SIDE), OMIT_IF_EMPTY));

static RECORD(WARP, WarpAtBarrier, FIELD(WarpAtBarrier, first), FIELD(WarpAtBarrier, second));
static RECORD(BARRIER, BarrierDetail, FIELD(BarrierDetail, block), FIELD(BarrierDetail, threads),
              FIELD_OF(BarrierDetail, warps, LIST_OF(WARP)));

static const Schema *const DETAILS[FINDING_UNSUPPORTED + 1] = {
    [FINDING_UNWRITTEN_COPY] = POINTER_TO(COVERAGE),
    [FINDING_SHORT_GRID] = POINTER_TO(COVERAGE),
    [FINDING_SHORT_COPY] = POINTER_TO(COVERAGE),
    [FINDING_OUT_OF_BOUNDS] = POINTER_TO(LAYOUT),
    [FINDING_SHARED_RACE] = POINTER_TO(RACE),
    [FINDING_GLOBAL_RACE] = POINTER_TO(RACE),
    [FINDING_SAME_VALUE_RACE] = POINTER_TO(RACE),
    [FINDING_MISSING_ACQUIRE] = POINTER_TO(RACE),
    [FINDING_UNGUARDED_PEEK] = POINTER_TO(RACE),
    [FINDING_UNINITIALIZED_READ] = POINTER_TO(LAUNCHES),
    [FINDING_HOST_POINTER] = POINTER_TO(POINTER),
    [FINDING_POINTER_TABLE] = POINTER_TO(POINTER),
    [FINDING_DEVICE_POINTER] = POINTER_TO(HOST_ACCESS),
    [FINDING_BARRIER_DIVERGENCE] = POINTER_TO(BARRIER),
    [FINDING_EARLY_EXIT] = POINTER_TO(BARRIER),
    [FINDING_INVALID_COPY] = POINTER_TO(COPY)};

static const Schema *detail_of(const void *finding) {
    return DETAILS[((const Finding *)finding)->kind];
}

RECORD(SOURCE_SITE_SCHEMA, SourceSite, FIELD(SourceSite, file), FIELD(SourceSite, line),
       FIELD(SourceSite, source, OMIT_IF_EMPTY), FIELD(SourceSite, label, OMIT_IF_EMPTY),
       FIELD_OF(SourceSite, called_from, POINTER_TO(SOURCE_SITE_SCHEMA), OMIT_IF_EMPTY));

RECORD(FINDING_SCHEMA, Finding, FIELD_OF(Finding, kind, ONE_OF(FINDING_NAMES)),
       FIELD_OF(Finding, severity, ONE_OF(SEVERITY_NAMES)), FIELD(Finding, message),
       FIELD_OF(Finding, sites, LIST_OF(SOURCE_SITE_SCHEMA)),
       FIELD_OF(Finding, notes, LIST_OF(AS_TEXT)), FIELD(Finding, count),
       FIELD(Finding, help, OMIT_IF_EMPTY),
       FIELD_OF(Finding, detail, NULL, OMIT_IF_EMPTY, detail_of),
       FIELD(Finding, text, OMIT_IF_EMPTY));
