/** @file run.c
 *  `clinic run`: builds any CUDA program and runs it on the simulator. */
#include "base/path.h"
#include "base/terminal.h"
#include "cli/command.h"
#include "cli/program.h"
#include "harness/profile.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static int execute(const char *executable, const char *const *arguments) {
    AUTO_STRLIST StrList command = {0};
    strlist_add(&command, executable);
    strlist_add_all(&command, arguments);
    AUTO_PROCESS ProcessResult result =
        process_run(&(ProcessSpec){.argv = strlist_argv(&command), .streams = PROCESS_INHERIT});
    fputs(result.err, stderr);
    if (result.signal && result.signal != SIGPIPE && result.signal != SIGINT)
        terminal_error("the program was ended by signal %d (%s)", result.signal,
                       strsignal(result.signal));
    return result.status;
}

static int execute_and_profile(const char *executable, const char *const *arguments) {
    AUTO_FREE char *own_path = str_format("%s.profile", executable);
    setenv("CLINIC_PROFILE", own_path, false); /* a user who names a file keeps the JSON */
    const int status = execute(executable, arguments);
    const char *path = getenv("CLINIC_PROFILE");
    json_auto_t *counters = json_load_file(path ? path : own_path, 0, NULL);
    AUTO_FREE char *text = counters ? profile_text(counters, ".") : NULL;
    if (text)
        fprintf(stderr, "\n%s", text);
    else
        terminal_error("there is no profile, because the program did not finish on the simulator");
    return status;
}

static int run_run(int argc, char **argv) {
    AUTO_STRLIST StrList build_arguments = {0};
    int next = 1;
    bool profile = false;
    for (; next < argc && !str_equal(argv[next], "--"); next++) {
        const bool asks_for_profile = str_equal(argv[next], "--profile");
        profile |= asks_for_profile; /* costs are those of the code that a release would run */
        strlist_add(&build_arguments, asks_for_profile ? "--optimized" : argv[next]);
    }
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
    return profile ? execute_and_profile(executable, own_arguments)
                   : execute(executable, own_arguments);
}

COMMAND(run, .name = "run", .arguments = "FILE... [FLAGS] [-- ARGUMENTS]",
        .summary = "Build a CUDA program and run it with every access checked",
        .details = PROGRAM_OPTIONS_HELP
        "  --profile       Build optimised, and print what each line costs to standard error.\n"
        "\n" PROGRAM_FLAGS_HELP "\n"
        "Standard output is the program's alone; findings go to standard error. The exit\n"
        "status is the program's own, 86 if an error was found, or 87 if it needs something\n"
        "that is not simulated.\n",
        .run = run_run)
