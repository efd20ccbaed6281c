/** @file short_grid.c
 *  short-grid: the reads of an array end where the grid ends, long before the array does. */
#include <inttypes.h>

#include "sim/check/arrays/usage.h"

enum { WIDEST_HALO = 16, MOST_ELEMENTS_PER_THREAD = 2 };

static uint64_t elements_read(const ArrayUsage *array, const LaunchUsage *launch) {
    return round_up(launch->read_end, array->element_size) / array->element_size;
}

/* The host's stores to managed memory are not seen, so the whole array is taken as filled. */
static uint64_t elements_filled(const ArrayUsage *array) {
    const bool is_direct = object_is_host_visible(array->object) && !array->filled_end;
    return (is_direct ? array->object->size : array->filled_end) / array->element_size;
}

/* A kernel that strides by the grid's size covers any length, and may stop early on purpose. */
static bool is_one_pass_along_x(const LaunchInfo *launch) {
    const AxisUse *x = &launch->facts->axes[0];
    const LaunchRequest *request = launch->request;
    return (x->thread_index_at || x->block_index_at) && !x->reads_grid_size &&
           dim3_volume(request->grid) == request->grid.x &&
           dim3_volume(request->block) == request->block.x;
}

static uint64_t threads_launched(const Simulator *sim) {
    return dim3_volume(sim->launch->request->grid) * dim3_volume(sim->launch->request->block);
}

bool short_grid_is_possible(Simulator *sim, const ArrayUsage *array) {
    const LaunchUsage *launch = &array->launch;
    const uint64_t threads = threads_launched(sim);
    const uint64_t read = elements_read(array, launch), filled = elements_filled(array);
    if (filled <= 2 * read || read < threads || launch->reads < read ||
        array->written_end > launch->read_end)
        return false;
    if (!is_one_pass_along_x(sim->launch) || launch_has_argument(sim, read, read) ||
        launch_has_argument(sim, threads, threads))
        return false;

    /* Without an argument that gives the array's length, only the plainest case is reported. */
    const bool is_plain = read == threads && threads >= WARP_SIZE && array->filled_end;
    const bool has_halo = threads >= WARP_SIZE && read - threads <= WIDEST_HALO;
    const bool is_even = read % threads == 0 && read / threads <= MOST_ELEMENTS_PER_THREAD;
    return is_plain || ((is_even || has_halo) && launch_has_argument(sim, filled, filled));
}

void short_grid_note_launch(Simulator *sim, ArrayUsage *array, bool has_printed) {
    if (!has_printed && array->launch.last_reader == threads_launched(sim) - 1 &&
        short_grid_is_possible(sim, array))
        array->short_grid =
            (SuspectLaunch){.usage = array->launch, .length = elements_filled(array)};
}

static CoverageDetail *describe(Simulator *sim, const ArrayUsage *array, const Work *launch,
                                uint64_t read) {

    const long long length = (long long)array->short_grid.length;
    CoverageDetail *detail =
        ARENA_NEW(&sim->arena, CoverageDetail, .title = title_of(sim, array->object),
                  .kernel = launch->name, .element_size = array->element_size, .elements = length,
                  .unwritten = length - (long long)read, .first_unwritten = (long long)read,
                  .blocks = launch->grid.x, .block_threads = launch->block.x);
    ARENA_PUSH(&sim->arena, detail->percent_written, (int)((100 * read + length - 1) / length));
    return detail;
}

void short_grid_judge(Simulator *sim, const ArrayUsage *array) {
    const LaunchUsage *usage = &array->short_grid.usage;
    if (!usage->work)
        return;
    const uint64_t read = elements_read(array, usage), length = array->short_grid.length;
    if (array->read_end > read * array->element_size)
        return;
    const Work *launch = work_get(sim->work, usage->work);
    Finding *finding = finding_open(sim->reporter, FINDING_SHORT_GRID, launch->site, 0, 0, 1);
    if (!finding)
        return;
    finding_say(finding,
                "the grid is too small: '%s' reads only the first %" PRIu64 " of the %s of %s",
                launch->name, read, counted(sim, length, "element"), title_of(sim, array->object));
    finding_site(finding, launch->site, "launched with %s of %s: %" PRIu64 " in all",
                 counted(sim, launch->grid.x, "block"), counted(sim, launch->block.x, "thread"),
                 usage->last_reader + 1);
    finding_site(finding, usage->read_at, "the last thread reads element %" PRIu64 " here",
                 read - 1);
    finding_note(finding, "no kernel ever reads the other %" PRIu64 ", and CUDA reports no error",
                 length - read);
    finding_help(finding, "which thread is meant to read element %" PRIu64 ", and does it exist?",
                 read);
    finding->detail.coverage = describe(sim, array, launch, read);
}
