/** @file exec.c
 *  `clinic exec`: runs a project's own build, or its programs, with the simulator in CUDA's place.
 */
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "base/terminal.h"
#include "cli/command.h"
#include "cli/program/program.h"
#include "harness/project/stand_in.h"
#include "sim/sim.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* make, a pipe or a test script may hide both a program's status and what it printed. */
static int status_after(const Problems *findings, int status) {
    const Problem *first = NULL;
    size_t errors = 0;
    FOR_EACH (problem, *findings)
        if (problem->finding->severity == SEVERITY_ERROR && errors++ == 0)
            first = problem;
    if (!first)
        return status;
    if (status != SIM_EXIT_ERROR_FOUND && status != SIM_EXIT_UNSUPPORTED)
        fprintf(stderr, "clinic: the simulator found %zu error%s\n%.*s\n", errors,
                errors == 1 ? ":" : "s; this is the first:", (int)strcspn(first->text, "\n"),
                first->text);
    return first->finding->kind == FINDING_UNSUPPORTED ? SIM_EXIT_UNSUPPORTED
                                                       : SIM_EXIT_ERROR_FOUND;
}

/* Ctrl-C reaches the command too, and make must have time to remove what it has half written. */
static void wait_for_command(int signal_number) {
    (void)signal_number;
}

static int execute_under_simulator(const char *const *command, const char *flags) {
    const char *scratch = program_scratch_directory();
    if (!scratch)
        return EXIT_FAILURE;
    AUTO_FREE char *own_name = path_join(scratch, "program");
    AUTO_FREE char *findings = program_output_path("CLINIC_FINDINGS", own_name);
    size_t earlier_bytes = 0;
    free(file_read(findings, &earlier_bytes));
    AUTO_FREE char *simulator = kit_build_path("lib/cudart");
    AUTO_STRLIST StrList settings = stand_in_environment(simulator, flags);
    FOR_EACH (setting, settings)
        putenv(str_copy(*setting));
    signal(SIGINT, wait_for_command);
    /* This process has not loaded the library that would catch an nvcc in the command itself. */
    const int status = program_execute("env", command);
    AUTO_ARENA Arena arena = {0};
    const Problems found = program_findings(&arena, findings, earlier_bytes);
    return status_after(&found, status);
}

static int run_exec(int argc, char **argv) {
    const char *const *words = (const char *const *)argv + 1;
    if (argc > 3 && str_equal(words[0], "--stand-in") && getenv(STAND_IN_SIMULATOR))
        return program_stand_in(words + 2);
    AUTO_STRBUF StrBuf flags = {0};
    for (; *words && **words == '-' && !str_equal(*words, "--"); words++) {
        if (!str_equal(*words, "--optimized") && !str_equal(*words, "--no-gpu-limits"))
            return command_usage_error("'%s' is not an option of this command", *words);
        strbuf_addf(&flags, " %s", *words);
    }
    words += str_equal(*words, "--");
    if (!*words)
        return command_usage_error("name a command, as in `clinic exec -- make`");
    AUTO_FREE char *problem = compile_toolkit_problem(COMPILE_CHECKING);
    if (!problem)
        return execute_under_simulator(words, strbuf_text(&flags));
    terminal_error("%.*s", (int)strcspn(problem, "\n"), problem);
    return EXIT_FAILURE;
}

COMMAND(exec, .name = "exec", .arguments = "[OPTIONS] -- COMMAND...",
        .summary = "Run a project's own build or program on the simulator",
        .details = PROGRAM_BUILD_HELP
        "\nThe simulator stands in for nvcc and NVIDIA's libraries in all that COMMAND starts,\n"
        "as in `clinic exec -- make` and then `clinic exec -- ./hw1`. No file is edited.\n"
        "The exit status is the command's own, 86 if an error was found in any program,\n"
        "or 87 if one needs something that is not simulated.\n",
        .run = run_exec)
