/** @file simulator.h
 *  One simulated device, and the owner of all its state. The runtime keeps one for the process;
 *  a test may make as many as it likes. Each part is defined in its own header, so a file sees only
 *  the parts that it includes. */
#ifndef SIM_SIMULATOR_H
#define SIM_SIMULATOR_H

#include "sim/sim.h"

/** A simulator. */
typedef struct Simulator {
    SimSettings settings;             /**< How it runs. */
    const struct DeviceModel *device; /**< Its limits; 7.5's at first: exec/device.h. */
    Arena arena;                      /**< Whatever lasts as long as it does. */
    struct Sites *sites;              /**< Call stacks and source lines: report/site.h. */
    struct Program *program;          /**< Modules, code and variables: exec/program.h. */
    struct Memory *memory;            /**< Objects and their addresses: exec/memory/memory.h. */
    struct WorkLog *work;             /**< Every launch and copy so far: exec/work.h. */
    struct Runner *runner;            /**< Resident blocks and warps: exec/machine.h. */
    struct EventBus *events;          /**< Who observes the executor: exec/events.h. */
    struct Reporter *reporter;        /**< Findings: report/reporter.h. */
    struct Counts *counts;            /**< Counters: check/counting.h. */
    Texts limits_reached;             /**< What simulator_note_limit() has said. */
    const struct LaunchInfo *launch;  /**< The launch that is running, or NULL. */
} Simulator;

/** A new simulator with no observers; checks_attach() adds the usual ones. */
Simulator *simulator_create(const SimSettings *settings);

/** Frees @p sim, with its device memory and the state of its observers. */
void simulator_free(Simulator *sim);

/** Says on standard error, once for each @p text, that a limit makes checking incomplete. */
void simulator_note_limit(Simulator *sim, const char *text);

#endif
