/** @file runtime.h
 *  What a process has only one of, because CUDA's API has no context argument; and the start and
 *  the end of a simulated program. */
#ifndef SIM_RUNTIME_RUNTIME_H
#define SIM_RUNTIME_RUNTIME_H

#include <sys/types.h>

#include "sim/runtime/stream.h"

/** The state behind CUDA's API. Each opaque part belongs to the file that it is named after. */
typedef struct {
    Simulator *sim; /**< NULL until lifetime_start(). */
    pid_t process;  /**< Where it started; a forked child does not end it. */
    bool is_ending; /**< The simulator itself is ending the process. */
    struct {
        const char *name;            /**< The function. */
        Site site;                   /**< 0 until it is asked for: walking the stack is slow. */
        bool is_per_thread;          /**< The null stream means the thread's own. */
        bool is_explained;           /**< A finding of another kind covers its failure. */
        char reason[240];            /**< Why it fails. */
    } call;                          /**< The call that holds the lock. */
    struct Registry *registry;       /**< Made before main(), and so before the simulator. */
    Streams *streams;                /**< Streams, events and the work in them. */
    struct Preferences *preferences; /**< What the program has set for the device. */
    struct Pools *pools;             /**< The pools of stream-ordered memory. */
    struct StreamOrdered *stream_ordered; /**< The uses of that memory. */
    Site reset_at;                        /**< The last cudaDeviceReset. */
    struct BadLaunches *bad_launches;     /**< Those that the program may yet ask about. */
    struct Unwaited *unwaited;            /**< Output and timings that may lack a wait. */
    struct InFlight *in_flight;           /**< Host-visible memory that the device may be using. */
    struct PageGuard *page_guard;         /**< The protection of its pages. */
    struct Fetches *fetches;              /**< Host-visible memory that holds something new. */
    struct Progress *progress;            /**< How far the running launch has got. */
    Map host_names;                       /**< The titles of a test's host arrays, by address. */
    Map library_handles;                  /**< Those of cuBLAS and cuRAND, by address. */
    Map library_names;                    /**< The names of their calls, as programs write them. */
} Runtime;

/** The part @p member of the Runtime, made zeroed on first use. */
#define RUNTIME_PART(member) \
    (runtime.member ? runtime.member : (runtime.member = memory_zeroed(1, sizeof *runtime.member)))

extern Runtime runtime; /**< Guarded by runtime_lock(). */

/** The settings of sim_embedder(), or else those of the environment. */
SimSettings settings_read(void);

/** Ends the program with status 87 if it needs something that is not simulated. */
void lifetime_require_support(void);

/** Ends it so because the current call needs @p what. */
_Noreturn void lifetime_refuse(const char *what);

/** Ends it so because the current call needs device code that cannot be read, for @p reason. */
_Noreturn void lifetime_refuse_foreign_code(const char *reason);

/** Makes the simulator and attaches the checkers, unless that is done. */
void lifetime_start(void);

/** Reports the findings that were waiting to see what the program would do next. For a program
 *  that is about to end early. */
void lifetime_settle(void);

/** Reports every finding and exits with status 86, because the program cannot go on. */
_Noreturn void lifetime_abandon(void);

/** Installs handlers for the host's faults. Whatever CUDA does not explain is passed on. */
void signals_install(void);

#endif
