/** @file supervise.h
 *  Runs a command that holds or reads a student's code: confined, within limits, and with a
 *  two-way channel on its standard input. No limit depends on how busy the machine is. */
#ifndef HARNESS_SUPERVISE_H
#define HARNESS_SUPERVISE_H

#include "base/process.h"
#include "harness/judge/problem.h"
#include "harness/supervise/confine.h"

/** How long a program may run on a GPU, where a hung kernel holds the card. */
enum { GPU_SECONDS = 10 };

/** What to run. */
typedef struct {
    ConfinedCommand command; /**< The command. */
    Confinement confinement; /**< What confines it, if anything. */
    Limits limits;           /**< Zero fields take their defaults. */
    int gpu_seconds;         /**< For a program on a GPU: a limit by the clock, not by CPU time. */
    bool prints_freely; /**< Output past the limit is dropped from the middle, and stops nothing. */
    int reports;        /**< Our end of ConfinedCommand::report_pipe, if there is one. */
} Supervision;

/** The limits that a command can be stopped for. */
typedef enum {
    EXCEEDED_NONE,
    EXCEEDED_CPU,
    EXCEEDED_IDLE,
    EXCEEDED_GPU_TIME,
    EXCEEDED_MEMORY,
    EXCEEDED_PROCESSES,
    EXCEEDED_OUTPUT,
    EXCEEDED_FILE,
    EXCEEDED_FOLDER
} ExceededLimit;

/** A command that has been started. */
typedef struct {
    Supervision spec;       /**< With the defaults filled in. */
    StartedProcess process; /**< It leads a process group. */
    int channel;            /**< Our end of its standard input. */
    int printed;            /**< Our end of its standard output and error; -1 once closed. */
    StrBuf output;          /**< What it has printed. */
    StrBuf reports;         /**< What it has written to its report pipe. */
    double folder_sampled;  /**< When a project's folder was last measured. */
    ExceededLimit exceeded; /**< The limit that it exceeded. */
    double started;         /**< When, on the monotonic clock. */
    double sampled;         /**< When its usage was last measured. */
    double cpu_seconds;     /**< As last measured. */
    int idle_ms;            /**< How long the measurements have found it asleep. */
    int status;             /**< After supervised_finish(): its exit status. */
    int signal;             /**< After supervised_finish(): the signal that ended it, or 0. */
    char *fault;            /**< After supervised_finish(): how the machine failed it, or NULL. */
} Supervised;

/** Starts the command. A failure shows in supervised_finish(), which must always follow. */
void supervised_start(Supervised *child, const Supervision *spec);

/** Sends all of @p bytes. @return False if the command has ended or exceeded a limit. */
bool supervised_send(Supervised *child, const void *bytes, size_t size);

/** Receives exactly @p size bytes. @return False if the command has ended or exceeded a limit. */
bool supervised_receive(Supervised *child, void *bytes, size_t size);

/** Waits for the command to end, or with @p stop_now does not, and kills whatever is left. */
void supervised_finish(Supervised *child, bool stop_now);

/** A problem that says which limit @p child exceeded; @p who is its subject: "the compiler". */
Problem *supervised_limit_problem(Arena *arena, const Supervised *child, const char *who);

/** Why this machine's own limits rule a simulated program out, or NULL. */
const char *supervision_problem(void);

/** Frees the output and the fault of a finished @p child. */
void supervised_release(Supervised *child);

#endif
