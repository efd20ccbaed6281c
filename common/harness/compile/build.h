/** @file build.h
 *  Builds a student's file in the work folder. One object serves the program that `make run`
 *  starts and the worker that the tests start, and it is kept until the source changes. */
#ifndef HARNESS_BUILD_H
#define HARNESS_BUILD_H

#include "harness/compile/compile.h"
#include "harness/judge/judge.h"
#include "harness/supervise/supervise.h"

/** One build of one file. While it exists, no other process builds in its work folder. */
typedef struct {
    const JudgeRequest *request; /**< What is built, where, and within which limits. */
    Arena *arena;                /**< Holds #imports and #problem, which outlive the build. */
    CompileTarget target;        /**< What for. */
    bool has_debugger; /**< Set it to make build_worker() link a worker with the debugger. */
    char *folder;      /**< The work folder's absolute path. */
    int lock;          /**< A descriptor that holds the folder's lock. */
    StrList readable;  /**< ConfinedCommand::readable. */
    char *source;      /**< The text that was compiled. */
    char *messages;    /**< The compiler's warnings. */
    Texts imports;     /**< After build_worker(): the symbols left to the linker. */
    Problem *problem;  /**< Why the student's file cannot be built, or NULL. */
    char *fault;       /**< How the machine failed, or NULL. */
    StrList names;     /**< In an assignment: the project's files. */
    uint64_t launches; /**< In an assignment: those of all the tests so far. */
} Build;

/** Frees a Build variable when it leaves its scope. */
#define AUTO_BUILD __attribute__((cleanup(build_release)))

/** The name of each CompileTarget's folder in the work folder. */
extern const char *const BUILD_TARGET_NAMES[];

/** Locks the work folder, and builds nothing yet. */
Build build_open(const JudgeRequest *request, CompileTarget target, Arena *arena);

/** Whether it has a problem or a fault. */
bool build_has_failed(const Build *build);

/** Records that the machine failed, unless the build has failed already. */
void build_set_fault(Build *build, const char *what, const char *why);

/** Compiles the file, unless that has been done. */
Build build_compile(const JudgeRequest *request, CompileTarget target, Arena *arena);

/** Links the student's own `main`. @return The program, for the caller to free, or NULL. */
char *build_program(Build *build);

/** Links the worker. @return The program, for the caller to free, or NULL. */
char *build_worker(Build *build);

/** How to run @p argv in the work folder, under the request's limits and confinement. */
Supervision build_supervision(const Build *build, Stage stage, const char *const *argv);

/** Frees @p build and unlocks its folder. */
void build_release(Build *build);

/** @p text with the work folder's copy of the file called by the request's label, and nvcc's
 *  `file(line)` turned into `file:line`. The caller frees it. */
char *build_relabel(const Build *build, const char *text);

/** The compiler's warnings, labelled in that way and safe to print. The caller frees them. */
char *build_warnings(const Build *build);

/** @p problem with the file called by the request's label. */
Problem build_label_problem(const Build *build, Problem problem);

/** The problem that a failed compile's or link's @p messages describe, or NULL if they hold no
 *  error in the file, whose text is @p source. */
Problem *compiler_problem(Arena *arena, const Lab *lab, const char *source, const char *messages);

/** The problem if `nm --portability` lists one of the lab's functions as absent, or NULL. */
Problem *signature_problem(Arena *arena, const Lab *lab, const char *listing);

/** The symbols that the same @p listing shows as undefined. */
Texts symbols_imported(Arena *arena, const char *listing);

#endif
