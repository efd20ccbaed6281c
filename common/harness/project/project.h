/** @file project.h
 *  Builds and tests an assignment. Its build may be the student's own code, so whatever is in the
 *  project's folder afterwards is untrusted, links included. */
#ifndef HARNESS_PROJECT_H
#define HARNESS_PROJECT_H

#include "base/sha256.h"
#include "harness/compile/build.h"
#include "harness/course/assignment.h"
#include "harness/project/reporter.h"

/** Puts the student's files into a copy of the starter and builds that, unless it has been done.
 *  Build::folder is the project's root. */
Build project_build(const JudgeRequest *request, CompileTarget target, Arena *arena);

/** The problem that the @p output of a failed build by @p command describes. */
Problem *project_build_problem(Arena *arena, const char *command, const char *output);

/** The warnings in a build's @p output, for the caller to free. */
char *project_build_warnings(const char *output);

/** Runs the shell's @p script in the project, and waits. @p child is the caller's to release.
 *  @param settings For the simulator; without a channel, this is the build.
 *  @param reports The harness's end of that channel, or -1. */
void project_run(Build *build, const char *script, const ReporterSettings *settings, int reports,
                 int seconds, Supervised *child);

/** Makes the project as its build left it, so that no test sees another's files. */
void project_restore(Build *build);

/** Copies the file at @p from to @p name in the project. With NULL, only removes what is there. */
void project_place(Build *build, const char *from, const char *name);

/** @return The bytes of the project's own plain file @p name, as file_read() does, or NULL. */
char *project_read(const Build *build, const char *name, size_t *size);

/** Runs the visible or the @p hidden tests. @return What suite_wait() would, in the build's arena.
 */
const Verdict *project_test(Build *build, bool hidden);

/** @return The file that holds the right output of @p test, for the caller to free, or NULL with
 *  the cause in @p fault. A reference's output is made once, in @p cache_dir. */
char *project_expected(const Lab *lab, const ProgramTest *test, const char *cache_dir,
                       char **fault);

/** Adds to @p digest all the files that the instructor gave @p lab. */
Digest project_digest(Digest digest, const Lab *lab);

/** The bytes of an output. */
typedef struct {
    const char *bytes; /**< Followed by a zero. */
    size_t size;       /**< How many there are. */
} Output;

/** @return How @p got differs from @p expected, or NULL if it is right for @p test. */
Problem *output_compare(Arena *arena, const ProgramTest *test, Output got, Output expected);

#endif
