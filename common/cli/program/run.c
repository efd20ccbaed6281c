/** @file run.c
 *  `clinic run`: builds any CUDA program and runs it on the simulator. */
#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "cli/command.h"
#include "cli/program/program.h"
#include "harness/picture/page.h"
#include "harness/show/profile.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void keep_waiting(int number) {
    (void)number;
}

/* Ctrl-C reaches the program too, which then prints its findings before it ends. */
int program_execute(const char *executable, const char *const *arguments) {
    AUTO_STRLIST StrList command = {0};
    strlist_add(&command, executable);
    strlist_add_all(&command, arguments);
    struct sigaction before;
    sigaction(SIGINT, NULL, &before);
    if (before.sa_handler == SIG_DFL)
        sigaction(SIGINT, &(struct sigaction){.sa_handler = keep_waiting, .sa_flags = SA_RESTART},
                  NULL);
    AUTO_PROCESS ProcessResult result =
        process_run(&(ProcessSpec){.argv = strlist_argv(&command), .streams = PROCESS_INHERIT});
    sigaction(SIGINT, &before, NULL);
    fputs(result.err, stderr);
    if (result.signal && result.signal != SIGPIPE && result.signal != SIGINT)
        terminal_error("the program was ended by signal %d (%s)", result.signal,
                       strsignal(result.signal));
    return result.status;
}

typedef struct {
    bool profile;
    const char *report;
} Extras;

char *program_output_path(const char *variable, const char *executable) {
    AUTO_FREE char *own_path = str_format("%s.%s", executable, variable);
    const char *chosen = getenv(variable);
    char *path = path_absolute(chosen && *chosen ? chosen : own_path);
    setenv(variable, path, 1);
    return path;
}

Problems program_findings(Arena *arena, const char *path, size_t skipped) {
    size_t size = 0;
    AUTO_FREE char *text = file_read(path, &size);
    AUTO_STRLIST StrList lines = strlist_split(size > skipped ? text + skipped : "", "\n");
    Problems problems = {0};
    for (size_t i = 0; i < lines.count; i++) {
        Finding *finding = arena_alloc(arena, sizeof *finding);
        if (record_read(&FINDING_SCHEMA, lines.items[i], arena, finding))
            ARENA_PUSH(arena, problems, *problem_from_finding(arena, finding));
    }
    return problems;
}

static bool write_report(const char *path, const char *title, int status, Problems findings,
                         const Profile *counters) {
    const size_t count = findings.count;
    AUTO_FREE char *summary = str_format("The program ended with status %d, and %zu finding%s.",
                                         status, count, count == 1 ? "" : "s");
    AUTO_FREE char *page =
        explanation_page(&(Explanation){title, summary, findings, .profile = counters});
    if (file_write_text(path, page))
        return true;
    terminal_error("cannot write the report '%s': %s", path, strerror(errno));
    return false;
}

static void print_profile(const Profile *counters) {
    AUTO_FREE char *text = counters ? profile_text(counters, ".") : NULL;
    if (text)
        fprintf(stderr, "\n%s", text);
    else
        terminal_error("there is no profile, because the program did not finish on the simulator");
}

static int execute_with(Extras extras, const char *title, const char *executable,
                        const char *const *arguments) {
    AUTO_FREE char *counters_path = program_output_path("CLINIC_PROFILE", executable);
    AUTO_FREE char *findings_path = program_output_path("CLINIC_FINDINGS", executable);
    size_t earlier_bytes = 0;
    free(file_read(findings_path, &earlier_bytes));
    const int status = program_execute(executable, arguments);
    AUTO_ARENA Arena arena = {0};
    const Profile *counters = profile_load(&arena, counters_path);
    const Problems findings = program_findings(&arena, findings_path, earlier_bytes);
    if (extras.profile)
        print_profile(counters);
    if (extras.report && !write_report(extras.report, title, status, findings, counters))
        return status ? status : EXIT_FAILURE;
    return status;
}

/** Takes out the options that are `run`'s own. @return The index of "--", or else @p argc. */
static int sort_arguments(int argc, char **argv, Extras *extras, StrList *build_arguments) {
    int next = 1;
    for (; next < argc && !str_equal(argv[next], "--"); next++) {
        if (str_equal(argv[next], "--report")) {
            extras->report = next + 1 < argc ? argv[++next] : "";
        } else if (str_starts_with(argv[next], "--report=")) {
            extras->report = argv[next] + strlen("--report=");
        } else if (str_equal(argv[next], "--profile")) {
            extras->profile = true; /* costs are those of the code that a release would run */
            strlist_add(build_arguments, "--optimized");
        } else {
            strlist_add(build_arguments, argv[next]);
        }
    }
    return next;
}

/** So that `--report kernel.cu` cannot overwrite a source file. */
static bool names_a_page(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".html") == 0 || strcasecmp(dot, ".htm") == 0);
}

static const char *first_source(const StrList *arguments) {
    for (size_t i = 0; i < arguments->count; i++)
        if (str_ends_with(arguments->items[i], ".cu"))
            return path_name(arguments->items[i]);
    return "A CUDA program";
}

static int run_run(int argc, char **argv) {
    AUTO_STRLIST StrList build_arguments = {0};
    Extras extras = {0};
    const int next = sort_arguments(argc, argv, &extras, &build_arguments);
    if (extras.report && !names_a_page(extras.report))
        return command_usage_error("--report needs the name of an .html file to write");
    const char *const *own_arguments = (const char *const *)argv + next + (next < argc);

    AUTO_PROGRAM Program program = {0};
    int status = program_parse(&program, strlist_argv(&build_arguments));
    if (status != EXIT_SUCCESS)
        return status;
    if (program.output || program.compile_only || program.device_link)
        return command_usage_error("`clinic run` keeps no file; use `clinic cc` for -o and -c");
    const char *scratch = program_scratch_directory();
    if (!scratch)
        return EXIT_FAILURE;
    AUTO_FREE char *executable = path_join(scratch, "program");
    program.output = executable;
    status = program_build(&program, scratch);
    if (status != EXIT_SUCCESS)
        return status;
    return extras.profile || extras.report
               ? execute_with(extras, first_source(&build_arguments), executable, own_arguments)
               : program_execute(executable, own_arguments);
}

COMMAND(run, .name = "run", .arguments = "FILE... [FLAGS] [-- ARGUMENTS]",
        .summary = "Build a CUDA program and run it with every access checked",
        .details = PROGRAM_OPTIONS_HELP
        "  --profile       Build optimized, and print what each line costs to standard error.\n"
        "  --report FILE   Also write an .html page that draws the findings.\n"
        "\n" PROGRAM_FLAGS_HELP "\n"
        "Standard output is the program's alone; findings go to standard error. The exit\n"
        "status is the program's own, 86 if an error was found, or 87 if it needs something\n"
        "that is not simulated.\n",
        .run = run_run)
