/** @file lifetime.c
 *  Starts the simulator at the first call, and makes the last findings when the program exits. */
#include "sim/runtime/runtime.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sim/check/checkers.h"
#include "sim/check/counting.h"
#include "sim/exec/launch.h"
#include "sim/exec/program.h"
#include "sim/runtime/check/checks.h"
#include "sim/runtime/check/fetches.h"
#include "sim/runtime/check/host_memory.h"
#include "sim/runtime/check/host_watch.h"
#include "sim/runtime/queue.h"
#include "sim/runtime/registry.h"

Runtime runtime;

void lifetime_start(void) {
    if (runtime.sim)
        return;
    runtime.process = getpid();
    const SimSettings settings = settings_read();
    runtime.sim = simulator_create(&settings);
    registry_choose_device();
    runtime.streams = ARENA_NEW(&runtime.sim->arena, Streams, runtime.sim,
                                .timeline.totals = &runtime.sim->counts->totals);
    runtime.sim->program->variable_at_host_address = registry_variable_around;
    checks_attach(runtime.sim);
    if (runtime.sim->settings.checks) {
        in_flight_attach();
        fetches_attach();
        unwaited_attach();
        signals_install();
    }
}

static void write_profile(void) {
    const char *path = runtime.sim->settings.profile_path;
    if (!path)
        return;
    const Profile profile = counts_profile(runtime.sim->counts);
    AUTO_FREE char *json = record_write(&PROFILE_SCHEMA, &profile, false);
    FILE *file = fopen(path, "we");
    if (!file || (fputs(json, file) < 0) | fclose(file))
        fprintf(stderr, "clinic: cannot write the profile '%s': %s\n", path, strerror(errno));
}

void lifetime_settle(void) {
    kernel_output_deliver(runtime.sim);
    report_unnoticed_launches();
    findings_flush(runtime.sim->reporter);
}

static void announce_end(void) {
    if (runtime.sim->settings.on_end)
        runtime.sim->settings.on_end();
}

/* Skips the program's exit handlers, which could call into a simulator that has stopped midway. */
static _Noreturn void end_program(int status) {
    runtime.is_ending = true;
    findings_flush(runtime.sim->reporter);
    kernel_output_deliver(runtime.sim);
    announce_end();
    fflush(NULL);
    _exit(status);
}

void lifetime_require_support(void) {
    const Program *program = runtime.sim->program;
    if (program->unsupported)
        report_unsupported(runtime.sim->reporter, program->unsupported_at, "%s",
                           program->unsupported);
    if (findings_have_unsupported(runtime.sim->reporter))
        end_program(SIM_EXIT_UNSUPPORTED);
}

void lifetime_refuse(const char *what) {
    report_unsupported(runtime.sim->reporter, call_site(), "%s", what);
    end_program(SIM_EXIT_UNSUPPORTED);
}

void lifetime_refuse_foreign_code(const char *reason) {
    finding_say(
        report_unsupported(runtime.sim->reporter, call_site(), "%s", reason),
        "this device code was not built for the simulator (%s). Remove what was built "
        "before, as with `make clean`, and build it again with `clinic exec` or `clinic cc`",
        reason);
    end_program(SIM_EXIT_UNSUPPORTED);
}

void lifetime_abandon(void) {
    page_guard_suspend();
    lifetime_settle();
    write_profile();
    end_program(SIM_EXIT_ERROR_FOUND);
}

/* A program that gives up, or whose device has failed, has no duty to tidy up. */
static void finish(bool ends_well) {
    page_guard_suspend();
    announce_program_end(runtime.sim->events, ends_well && !runtime.streams->fault);
    queue_observe(runtime.streams, &runtime.streams->issued);
    if (ends_well && !runtime.streams->fault)
        report_leaks();
    lifetime_settle();
    page_guard_resume();
}

SIM_EXPORT void sim_finish(void) {
    runtime_lock();
    lifetime_start();
    finish(true);
    runtime_unlock();
}

SIM_EXPORT Counters sim_counters(void) {
    return runtime.sim ? runtime.sim->counts->totals : (Counters){0};
}

SIM_EXPORT void sim_name_allocation(const void *pointer, const char *name) {
    lifetime_start();
    Object *object = memory_find(runtime.sim->memory, address_of(pointer));
    if (object)
        object->name = phrase(runtime.sim, "%s", name);
    else
        host_array_name(address_of(pointer), name);
}

static bool needs_no_report(int status) {
    return runtime.is_ending || status == SIM_EXIT_UNSUPPORTED ||
           (runtime.sim && runtime.process != getpid());
}

static void at_program_exit(int status, void *unused) {
    (void)unused;
    if (needs_no_report(status))
        return;
    runtime_lock();
    lifetime_start();
    finish(status == EXIT_SUCCESS);
    if (status != EXIT_SUCCESS)
        explain_noticed_launch();
    write_profile();
    announce_end();
    runtime_unlock();
    /* glibc lets a handler call exit() again: the rest still run, and the new status counts. */
    if (findings_have_error(runtime.sim->reporter) && status != SIM_EXIT_ERROR_FOUND)
        exit(SIM_EXIT_ERROR_FOUND);
}

/* A program that calls _exit waits for nothing, but its errors still count. The lock is only
 * tried, because the caller may be a watchdog that has given up on a long kernel. */
static bool ends_in_error(int status) {
    if (!runtime.sim || needs_no_report(status))
        return false;
    if (runtime_try_lock()) {
        report_unnoticed_launches();
        findings_flush(runtime.sim->reporter);
        announce_end();
    }
    return findings_have_error(runtime.sim->reporter);
}

SIM_EXPORT void _exit(int status) {
    for (status = ends_in_error(status) ? SIM_EXIT_ERROR_FOUND : status;;)
        syscall(SYS_exit_group, status);
}

SIM_EXPORT void _Exit(int status) {
    _exit(status);
}

static void at_program_quick_exit(void) {
    if (ends_in_error(EXIT_SUCCESS))
        _exit(SIM_EXIT_ERROR_FOUND);
}

/* Handlers run in reverse, so being first here means running after the static destructors,
 * which may still free device memory. */
__attribute__((constructor(101))) static void watch_for_exit(void) {
    on_exit(at_program_exit, NULL);
    at_quick_exit(at_program_quick_exit);
}
