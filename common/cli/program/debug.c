/** @file debug.c
 *  `clinic debug`: builds any CUDA program with the debugger, and starts a session. */
#include "base/path.h"
#include "cli/command.h"
#include "cli/learn/debug_test.h"
#include "cli/program/program.h"
#include "harness/debug/adapter.h"
#include "harness/debug/console.h"

#include <stdlib.h>

/** Builds @p executable from the nvcc command line @p arguments. @return 0, or an exit status. */
static int build(const StrList *arguments, char **executable) {
    AUTO_PROGRAM Program program = {.has_debugger = true};
    const int status = program_parse(&program, strlist_argv(arguments));
    if (status != EXIT_SUCCESS)
        return status;
    if (program.output || program.compile_only || program.device_link)
        return command_usage_error("`clinic debug` keeps no file; leave out -o and -c");
    if (program.target != COMPILE_CHECKING)
        return command_usage_error("the debugger needs the simulator's -G build; leave out "
                                   "--optimized and --gpu (on a GPU, use cuda-gdb)");
    const char *scratch = program_scratch_directory();
    if (!scratch)
        return EXIT_FAILURE;
    program.output = *executable = path_join(scratch, "program");
    return program_build(&program, scratch);
}

static int run_debug(int argc, char **argv) {
    AUTO_STRLIST StrList build_arguments = {0};
    Console console = {0};
    bool serves_editor = false;
    int next = 1;
    for (; next < argc && !str_equal(argv[next], "--"); next++)
        if (str_equal(argv[next], "--dap"))
            serves_editor = true;
        else if (!console_take_option(&console, argv, &next))
            strlist_add(&build_arguments, argv[next]);
    AUTO_STRLIST StrList own_arguments = {0};
    strlist_add_all(&own_arguments, (const char *const *)argv + next + (next < argc));
    if (serves_editor) {
        strlist_free(&console.scripts);
        return adapter_run((Launcher){build, debug_test_open, &build_arguments, &own_arguments});
    }
    AUTO_FREE char *executable = NULL;
    const int status = console.is_refused ? EXIT_USAGE : build(&build_arguments, &executable);
    if (status != EXIT_SUCCESS) {
        strlist_free(&console.scripts);
        return status;
    }
    AUTO_STRLIST StrList command = {0};
    strlist_add(&command, executable);
    strlist_add_all(&command, strlist_argv(&own_arguments));
    return console_run(&console, strlist_argv(&command), NULL);
}

COMMAND(debug, .name = "debug", .arguments = "FILE... [FLAGS] [-- ARGUMENTS]",
        .summary = "Step through a CUDA program's kernels, forwards and backwards",
        .details = CONSOLE_OPTIONS_HELP
        "  --dap           Speak the Debug Adapter Protocol on standard input and output.\n"
        "\n" PROGRAM_FLAGS_HELP "\n"
        "The commands are cuda-gdb's, and a few more; `help` at the prompt lists them.\n",
        .run = run_debug)
