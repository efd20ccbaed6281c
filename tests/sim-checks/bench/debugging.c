/** @file debugging.c
 *  `make bench-sim`: what the debugger costs on jobs of workloads.cu, beside a run without it,
 *  and what a step back costs in the labs' tests.
 *  The debugger is several processes, so their time and memory are added up from /proc. */
#include <glob.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/kit.h"
#include "base/process.h"
#include "harness/compile/compile.h"
#include "harness/debug/connection.h"
#include "harness/debug/test_replay.h"

enum { RUNS = 5, STEPS_BACK = 6 };
enum {
    CHECKED,
    BREAKPOINT,
    CONDITION,
    REVERSE_STEP,
    ORIGIN,
    LAST_ORIGIN,
    CHECKED_MB,
    ORIGIN_MB,
    FIGURES
};

/** The condition is tested at the line that has the text, and is never true. */
typedef struct {
    const char *name, *scale, *text, *condition, *last_result;
} Job;

typedef struct {
    pid_t group;
    atomic_bool is_over;
    double peak_megabytes;
} Watch;

typedef struct {
    double seconds, megabytes;
} Usage;

static double number_after(const char *path, const char *label) {
    AUTO_FREE char *text = file_read(path, NULL);
    const char *at = text ? strstr(text, label) : NULL;
    return at ? strtod(at + strlen(label), NULL) : 0;
}

/* A page that processes share counts once, and a process that has ended counts in its parent. */
static Usage usage_of(pid_t group) {
    Usage usage = {0};
    glob_t processes;
    glob("/proc/[0-9]*", 0, NULL, &processes);
    for (size_t i = 0; i < processes.gl_pathc; i++) {
        const char *folder = processes.gl_pathv[i];
        if (getpgid((pid_t)strtol(folder + strlen("/proc/"), NULL, 10)) != group)
            continue;
        AUTO_FREE char *stat_path = str_format("%s/stat", folder),
                       *stat = file_read(stat_path, NULL);
        AUTO_FREE char *memory_path = str_format("%s/smaps_rollup", folder);
        AUTO_STRLIST StrList fields = strlist_split(stat ? strrchr(stat, ')') : "", " ");
        for (size_t field = 12; field < 16 && field < fields.count; field++) /* utime to cstime */
            usage.seconds += strtod(fields.items[field], NULL) / (double)sysconf(_SC_CLK_TCK);
        usage.megabytes += number_after(memory_path, "\nPss:") / 1024;
    }
    globfree(&processes);
    return usage;
}

static void *watch_memory(void *context) {
    Watch *watch = context;
    for (; !watch->is_over; usleep(10 * 1000)) {
        const double megabytes = usage_of(watch->group).megabytes;
        watch->peak_megabytes =
            megabytes > watch->peak_megabytes ? megabytes : watch->peak_megabytes;
    }
    return NULL;
}

/** @return The CPU seconds that @p command took. */
static double ask(const Connection *debugger, const char *command, const char *expected) {
    AUTO_STRBUF StrBuf answer = {0};
    const double before = usage_of(debugger->process).seconds;
    if (connection_ask(debugger, command, &answer) == ANSWER_CLOSED ||
        (expected && !strstr(strbuf_text(&answer), expected))) {
        fprintf(stderr, "'%s' gave: %s\n", command, strbuf_text(&answer));
        exit(EXIT_FAILURE);
    }
    return usage_of(debugger->process).seconds - before;
}

static Connection open_debugger(const char *program, const Job *job) {
    Connection debugger;
    if (!connection_open(&debugger, STRINGS(program, job->name, "device", job->scale), NULL, false))
        exit(EXIT_FAILURE);
    ask(&debugger, "break job_done", "Breakpoint 1");
    return debugger;
}

static char *conditional_break(const char *source_path, const Job *job) {
    AUTO_FREE char *source = file_read(source_path, NULL);
    int line = 1;
    for (const char *at = strstr(source, job->text); at > source; at--)
        line += at[-1] == '\n';
    return str_format("break %d if %s", line, job->condition);
}

/** @p paths are the program, the same with the debugger, and their source. */
static void measure(const char *const *paths, const Job *job, double figures[FIGURES][RUNS],
                    int run) {
    AUTO_PROCESS ProcessResult checked =
        process_run(&(ProcessSpec){.argv = STRINGS(paths[0], job->name, "device", job->scale)});
    figures[CHECKED][run] = checked.cpu_seconds;
    figures[CHECKED_MB][run] = (double)checked.peak_bytes / (1 << 20);

    Connection debugger = open_debugger(paths[1], job);
    figures[BREAKPOINT][run] = ask(&debugger, "run", "Breakpoint 1,");
    Watch watch = {.group = debugger.process};
    pthread_t watcher;
    pthread_create(&watcher, NULL, watch_memory, &watch);
    AUTO_FREE char *last = str_format("origin result[%s]", job->last_result);
    figures[ORIGIN][run] = ask(&debugger, "origin result[0]", "computed from these loads");
    figures[LAST_ORIGIN][run] = ask(&debugger, last, "computed from these loads");
    watch.is_over = true;
    pthread_join(watcher, NULL);
    figures[ORIGIN_MB][run] = watch.peak_megabytes;
    ask(&debugger, "next", "lines = 2");
    figures[REVERSE_STEP][run] = ask(&debugger, "reverse-step", "lines = 1");
    connection_close(&debugger);

    debugger = open_debugger(paths[1], job);
    AUTO_FREE char *command = conditional_break(paths[2], job);
    ask(&debugger, command, "Breakpoint 2");
    figures[CONDITION][run] = ask(&debugger, "run", "Breakpoint 1,");
    connection_close(&debugger);
}

static int ascending(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static char *link_with_debugger(const char *program) {
    AUTO_FREE char *object = str_format("%s.o", program);
    char *debugged = str_format("%s-debugged", program);
    AUTO_COMPILE CompileResult linked = compile_link(
        &(CompileOptions){COMPILE_CHECKING, .has_debugger = true}, STRINGS(object), debugged);
    fputs(linked.messages, stderr);
    return debugged;
}

/** The slowest of the steps back from the end of @p replay to a line of its last kernel. */
static double slowest_step_back(const TestReplay *replay) {
    Connection debugger;
    if (replay->fault ||
        !connection_open(&debugger, STRINGS(replay->worker), replay->input_path, true))
        exit(EXIT_FAILURE);
    ask(&debugger, "run", "exited normally");
    double slowest = 0;
    for (int step = 0; step < STEPS_BACK; step++)
        slowest = fmax(slowest, ask(&debugger, "reverse-step", NULL));
    connection_close(&debugger);
    return slowest;
}

static void measure_labs(void) {
    Course course;
    AUTO_FREE char *error = NULL, *cache = kit_build_path("labs/cache");
    if (!course_load(NULL, &course, &error))
        exit(EXIT_FAILURE);
    puts("\n| Lab | Its slowest `reverse-step`, ms | In the test |\n|--:|--:|---|");
    for (const Lab *lab = course.labs; lab < course.labs + course.count; lab++) {
        AUTO_FREE char *solution = lab_path(LAB_SOLUTION, lab->name, lab->file_name),
                       *source = kit_path(solution);
        AUTO_FREE char *folder = str_format("%s/bench/lab%d", kit_build_directory(), lab->number);
        const JudgeRequest request = {lab, source, .work_dir = folder, .cache_dir = cache};
        AUTO_VERDICT Verdict verdict = judge(&request);
        double slowest = 0;
        const char *name = "";
        FOR_EACH (test, verdict.tests) {
            if (test_replay_find(&verdict, test->id) != test)
                continue;
            AUTO_REPLAY TestReplay replay = test_replay_open(&request, &verdict, test);
            const double seconds = slowest_step_back(&replay);
            name = seconds >= slowest ? test->id.name : name;
            slowest = fmax(slowest, seconds);
        }
        printf("| %d | %.0f | %s |\n", lab->number, 1000 * slowest, name);
    }
    course_release(&course);
}

int main(int argc, char **argv) {
    static const Job jobs[] = {
        {"vector-add", "5", "sum[i] = a[i] + b[i]", "i == -1", "(5 << 20) - 1"},
        {"reduction", "4", "partial[threadIdx.x] +=", "blockIdx.x == 99999 && threadIdx.x == 3",
         "(4 << 20) / 256 - 1"},
        {"matmul", "1", "sum += left[y][k]", "row == -1 && column == 3", "256 * 256 - 1"},
        {"stencil", "1", "to[i] = smoothed", "from[i] > 999999", "(1 << 20) - 1"}};
    if (argc != 3)
        return EXIT_FAILURE;
    setenv("CLINIC_THREADS", "1", true);
    AUTO_FREE char *debugged = link_with_debugger(argv[1]);
    puts("\n| Job | Checked run, ms | To a breakpoint | With a condition | `origin`, first | "
         "`origin`, last | Its memory | "
         "`reverse-step`, ms |\n|---|--:|--:|--:|--:|--:|--:|--:|");
    for (const Job *job = jobs; job < jobs + COUNT_OF(jobs); job++) {
        double figures[FIGURES][RUNS], median[FIGURES];
        for (int run = 0; run < RUNS; run++)
            measure(STRINGS(argv[1], debugged, argv[2]), job, figures, run);
        for (int i = 0; i < FIGURES; i++) {
            qsort(figures[i], RUNS, sizeof(double), ascending);
            median[i] = figures[i][RUNS / 2];
        }
        printf("| %s, scale %s | %.0f | %.2f | %.2f | %.2f | %.2f | %.2f | %.0f |\n", job->name,
               job->scale, 1000 * median[CHECKED], median[BREAKPOINT] / median[CHECKED],
               median[CONDITION] / median[CHECKED], median[ORIGIN] / median[CHECKED],
               median[LAST_ORIGIN] / median[CHECKED], median[ORIGIN_MB] / median[CHECKED_MB],
               1000 * median[REVERSE_STEP]);
    }
    measure_labs();
    return EXIT_SUCCESS;
}
