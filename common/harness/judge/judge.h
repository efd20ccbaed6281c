/** @file judge.h
 *  Judges one source file for one lab. `make check` and the grader both come through here, so
 *  they cannot disagree. It forks: call it from a process with one thread. Any number of
 *  processes may judge at once, each in a work_dir of its own. */
#ifndef HARNESS_JUDGE_H
#define HARNESS_JUDGE_H

#include "harness/course/lab.h"
#include "harness/judge/verdict.h"
#include "harness/supervise/confine.h"

/** Which tests to run. The first two combine with `|`; the benchmark is for a GPU, and alone. */
enum { SUITE_VISIBLE = 1, SUITE_HIDDEN = 2, SUITE_BENCHMARK = 4 };

/** What to judge, and how. Fields left zero take their defaults. */
typedef struct {
    const Lab *lab;           /**< From course_load(). */
    const char *source;       /**< The file, or an assignment's folder, under any name. */
    const char *label;        /**< What messages call that file. Default: the lab's file_name. */
    const char *work_dir;     /**< Made if missing, and left for the caller to remove. What it
                                   holds is reused while the source and the tools are unchanged. */
    const char *cache_dir;    /**< For compiled tests and adapters; can be shared by all. It holds
                                   the hidden tests, so confined commands must not see it. */
    unsigned suites;          /**< Default: SUITE_VISIBLE. */
    const char *seed;         /**< The course's secret, any text; only hidden tests use it. */
    const char *visible_seed; /**< Redraws the visible tests' data, as `make check SEED=` does. */
    bool on_gpu;              /**< Use NVIDIA's runtime and compute-sanitizer. No rule applies and
                                   no point is given: such a verdict is evidence, not a mark. */
    const char *only_test;    /**< Runs only the tests of this name, and gives no points. */
    bool unchecked;    /**< With #only_test: runs it as hardware would, with no checks or rules. */
    bool keeps_output; /**< Keeps nvcc's warnings, and what the visible tests print. */
    bool is_reference; /**< For project_build(): all of #source is used, and is trusted. */
    Limits limits;     /**< See confine.h. */
    Confinement confinement; /**< See confine.h. */
} JudgeRequest;

/** Builds the file, runs the tests and gives the marks. It prints nothing. */
Verdict judge(const JudgeRequest *request);

/** A digest, in hexadecimal, of all that a verdict on @p lab depends on apart from the request:
 *  its tests and rules, the simulator, the compiler and this program. The caller frees it. */
char *judge_fingerprint(const Lab *lab);

/** The text after "Diagnosis:" in a comment of @p source, for the caller to free; or NULL. */
char *written_diagnosis(const char *source);

#endif
