/** @file main.c
 *  `clinic`: picks the subcommand, and answers --help and --version. */
#include "base/kit.h"
#include "base/terminal.h"
#include "cli/command.h"
#include "harness/project/stand_in.h"

#include <stdlib.h>
#include <string.h>

static Command *commands;
static const Command *running;

void command_register(Command *command) {
    Command **link = &commands;
    while (*link && strcmp((*link)->name, command->name) < 0)
        link = &(*link)->next;
    command->next = *link;
    *link = command;
}

const Command *command_first(void) {
    return commands;
}

static void print_usage(FILE *stream, const Command *command) {
    fprintf(stream, "Usage: clinic %s%s%s\n", command->name, command->arguments ? " " : "",
            command->arguments ? command->arguments : "");
}

int command_usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *message = str_vformat(format, arguments);
    va_end(arguments);
    terminal_error("%s", message);
    print_usage(stderr, running);
    return EXIT_USAGE;
}

static int print_overview(void) {
    puts("Usage: clinic COMMAND [ARGUMENTS]\n\n"
         "Runs CUDA programs on a simulator that checks every access, with no GPU, and\n"
         "guides you through the Kernel Clinic labs.\n\nCommands:");
    for (const Command *command = commands; command; command = command->next)
        printf("  %-14s %s\n", command->name, command->summary);
    puts("\nOptions:\n"
         "  -h, --help   Show this help; after a command, show that command's\n"
         "  --version    Show the version");
    return EXIT_SUCCESS;
}

static int print_help(const Command *command) {
    print_usage(stdout, command);
    printf("\n%s.\n", command->summary);
    if (command->details)
        printf("\n%s%s", command->details, str_ends_with(command->details, "\n") ? "" : "\n");
    return EXIT_SUCCESS;
}

static bool is_help_option(const char *argument) {
    return str_equal(argument, "--help") || str_equal(argument, "-h");
}

/* What follows "--" belongs to the user's program. */
static bool asks_for_help(char **arguments) {
    for (; *arguments && !str_equal(*arguments, "--"); arguments++)
        if (is_help_option(*arguments))
            return true;
    return false;
}

static int refuse_unknown(const char *name) {
    AUTO_STRLIST StrList names = {0};
    for (const Command *command = commands; command; command = command->next)
        strlist_add(&names, command->name);
    const char *meant = terminal_suggestion(name, strlist_argv(&names));
    if (str_ends_with(name, ".cu"))
        terminal_error("'%s' is not a command; did you mean `clinic run %s`?", name, name);
    else if (meant)
        terminal_error("'%s' is not a command; did you mean `clinic %s`?", name, meant);
    else
        terminal_error("'%s' is not a command; `clinic --help` lists them", name);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    const bool help_first = argc > 1 && (str_equal(argv[1], "help") || is_help_option(argv[1]));
    if (argc < 2 + help_first)
        return print_overview();
    const char *name = argv[1 + help_first];
    if (!str_equal(name, "exec")) /* under `clinic exec`, the other commands need the real tools */
        unsetenv(STAND_IN_PROGRAM);
    if (str_equal(name, "--version")) {
        puts("clinic (Kernel Clinic) " KIT_VERSION);
        return EXIT_SUCCESS;
    }
    for (running = commands; running; running = running->next)
        if (str_equal(running->name, name))
            return asks_for_help(argv + 1) || help_first ? print_help(running)
                                                         : running->run(argc - 1, argv + 1);
    return refuse_unknown(name);
}
