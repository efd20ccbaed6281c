/** @file comparison.c
 *  Writes down all that a launch leaves behind, as text. */
#include "comparison.h"

#include <inttypes.h>
#include <string.h>

#include "base/str.h"
#include "sim/check/checkers.h"
#include "sim/check/counting.h"
#include "sim/exec/program.h"
#include "support/suite.h"

enum { LATE_ACCESSES = 48 };

static StrBuf record;

/* A summary does not know which thread made an access, so only the later access is compared. */
static void record_finding(const Finding *finding) {
    if (finding->kind == FINDING_STREAM_RACE)
        strbuf_addf(&record, "line %d races\n", finding->sites.items[0].line);
    else
        strbuf_add(&record, finding->text);
}

static void ignore_access(void *state, const Access *access) {
    (void)state, (void)access;
}

static void note_summary(void *state, const Summary *summary) {
    (void)summary;
    *(bool *)state = true;
}

static void fill(Simulator *sim, Object *array, unsigned period) {
    AUTO_FREE float *values = memory_zeroed(array->size, 1);
    for (size_t i = 0; i < array->size / sizeof *values; i++)
        values[i] = (float)(i % period) / 3;
    work_begin(sim->work, (Work){.name = "cudaMemcpy", .blocks_host = true}, (WorkClock){0});
    work_copy(sim->work, (Place){array, array->address}, (Place){.address = (uintptr_t)values},
              array->size);
    work_end(sim->work);
}

static void launch(Simulator *sim, const Example *example, Object *const *arrays) {
    Module *module = module_add(sim->program, example->ptx, strlen(example->ptx));
    const LaunchRequest request = {
        module_kernel(module, example->kernel), example->grid, example->block,
        .arguments = (void *[]){&arrays[0]->address, &arrays[1]->address, &arrays[2]->address,
                                (void *)&example->argument}};
    ck_assert_msg(request.kernel, "%s", sim->program->unsupported);
    work_begin(
        sim->work,
        (Work){.name = "kernel", .is_launch = true, .grid = request.grid, .block = request.block},
        (WorkClock){0});
    const LaunchResult result = launch_run(sim, &request);
    work_end(sim->work);
    ck_assert_msg(!sim->program->unsupported, "%s", sim->program->unsupported);
    strbuf_addf(&record, "end %d after %" PRIu64 " instructions\n", result.end,
                result.instructions);
}

#define RECORD_COUNTER(name, meaning) \
    strbuf_addf(&record, #name " %" PRIu64 "\n", sim->counts->totals.name);

static void record_state(const Simulator *sim, Object *const *arrays) {
    KERNEL_COUNTERS(RECORD_COUNTER)
    for (int i = 0; i < ARRAY_COUNT; i++)
        strbuf_addf(&record, "array %d: bytes %" PRIx64 ", states %" PRIx64 ", writer %u\n", i,
                    hash_bytes(0, arrays[i]->bytes, arrays[i]->size),
                    hash_bytes(0, arrays[i]->byte_states, arrays[i]->size / 4),
                    arrays[i]->last_writer);
}

/* The host has not waited, so each of these races if the launch touched its word. */
static void access_late(Simulator *sim, Object *const *arrays) {
    uint64_t random = 1;
    for (uint32_t line = 1; line <= LATE_ACCESSES; line++) {
        Object *array = arrays[line % ARRAY_COUNT];
        const uint32_t offset = draw_below(&random, (uint32_t)array->size >> line % 4);
        work_host_access(sim->work, (Place){array, array->address + offset}, draw_below(&random, 2),
                         (WorkClock){0}, site_push(sim->sites, 0, "late.cu", line));
        findings_flush(sim->reporter);
    }
}

/* Several findings for one late access say no more than one. */
static char *without_repeats(const char *text) {
    AUTO_STRLIST StrList lines = strlist_split(text, "\n");
    StrBuf kept = {0};
    for (size_t i = 0; i < lines.count; i++)
        if (i == 0 || !str_equal(lines.items[i], lines.items[i - 1]))
            strbuf_addf(&kept, "%s\n", lines.items[i]);
    return strbuf_take(&kept);
}

/* With no @p host_threads, an observer that needs every access rules lockstep out. */
static char *run(const Example *example, uint32_t host_threads, Agreement *agreement) {
    Simulator *sim = simulator_create(&(SimSettings){.checks = true,
                                                     .always_lockstep = true,
                                                     .host_threads = host_threads,
                                                     .memory_limit_bytes = 1 << 24,
                                                     .on_finding = record_finding});
    checks_attach(sim);
    *agreement = (Agreement){0};
    events_subscribe(sim->events, (Observer){&agreement->was_lockstep, .on_summary = note_summary,
                                             .on_access = host_threads ? NULL : ignore_access});
    Object *arrays[ARRAY_COUNT];
    for (int i = 0; i < ARRAY_COUNT; i++)
        arrays[i] = memory_allocate(sim->memory, OBJECT_DEVICE, example->array_bytes, 0);
    fill(sim, arrays[0], 7);
    fill(sim, arrays[1], 11);
    if (example->unordered) {
        work_begin(sim->work, (Work){.stream = 1, .name = "cudaMemsetAsync"}, (WorkClock){0});
        work_fill(sim->work, (Place){arrays[1], arrays[1]->address + 4 * example->unordered}, 0, 4);
        work_end(sim->work);
    }
    launch(sim, example, arrays);
    announce_program_end(sim->events, true);
    findings_flush(sim->reporter);
    agreement->has_finding = strchr(strbuf_text(&record), '[') != NULL;
    record_state(sim, arrays);
    access_late(sim, arrays);
    simulator_free(sim);
    AUTO_FREE char *text = strbuf_take(&record);
    return without_repeats(text);
}

static void assert_same(const char *expected, const char *found, const Example *example) {
    size_t same = 0;
    while (expected[same] && expected[same] == found[same])
        same++;
    const size_t from = same > 100 ? same - 100 : 0;
    ck_assert_msg(expected[same] == found[same],
                  "%s(%d), warp by warp:\n%.300s\n\nin lockstep:\n%.300s", example->kernel,
                  example->argument, expected + from, found + from);
}

/* Blocks that race on the device also race on the host, before their work is thrown away. A launch
 * that stops early may have hidden such a race. */
static uint32_t several_threads(const char *expected) {
#ifdef __SANITIZE_THREAD__
    if (strstr(expected, "-race]") || !strstr(expected, "end 0 after"))
        return 1;
#endif
    (void)expected;
    return 8;
}

Agreement assert_both_ways_agree(const Example *example) {
    Agreement general, alone, together;
    AUTO_FREE char *expected = run(example, 0, &general);
    AUTO_FREE char *on_one = run(example, 1, &alone);
    AUTO_FREE char *on_several = run(example, several_threads(expected), &together);
    ck_assert(!general.was_lockstep);
    assert_same(expected, on_one, example);
    assert_same(expected, on_several, example);
    ck_assert_int_eq(alone.was_lockstep, together.was_lockstep);
    return alone;
}
