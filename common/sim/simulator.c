/** @file simulator.c
 *  Makes and frees the parts of a simulator. */
#include "sim/simulator.h"

#include <stdio.h>
#include <stdlib.h>

#include "sim/check/counting.h"
#include "sim/exec/program.h"
#include "sim/report/reporter.h"

Simulator *simulator_create(const SimSettings *settings) {
    Simulator *sim = memory_zeroed(1, sizeof *sim);
    sim->settings = *settings;
    sim->device = device_model(0);
    sim->sites = ARENA_NEW(&sim->arena, Sites, 0);
    sim->events = ARENA_NEW(&sim->arena, EventBus, .arena = &sim->arena);
    sim->work = ARENA_NEW(&sim->arena, WorkLog, .events = sim->events);
    sim->counts = ARENA_NEW(&sim->arena, Counts, .sim = sim);
    sim->memory = memory_create(sim);
    sim->program = program_create(sim);
    sim->runner = runner_create(sim);
    sim->reporter = reporter_create(sim);
    return sim;
}

void simulator_free(Simulator *sim) {
    memory_release(sim->memory); /* first, so that observers hear of each object's end */
    events_release(sim->events);
    reporter_release(sim->reporter);
    runner_release(sim->runner);
    program_release(sim->program);
    map_release(&sim->counts->lines_by_site);
    free(sim->work->history.items);
    free(sim->work->unsettled.items);
    sites_release(sim->sites);
    arena_release(&sim->arena);
    free(sim);
}

void simulator_note_limit(Simulator *sim, const char *text) {
    FOR_EACH (said, sim->limits_reached)
        if (*said == text)
            return;
    ARENA_PUSH(&sim->arena, sim->limits_reached, text);
    if (sim->settings.checks)
        fprintf(stderr, "clinic: note: checking is incomplete: %s\n", text);
}
