/** @file command.h
 *  A subcommand of `clinic`. Each is one file in this folder, which registers itself:
 *
 *      COMMAND(hello, .name = "hello", .arguments = "[NAME]", .summary = "Greet somebody",
 *              .run = run_hello)
 *
 *  The help, the manual page and the shell's completion are all made from these fields. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

/** The exit status for a command line that makes no sense. */
enum { EXIT_USAGE = 2 };

/** One subcommand. */
typedef struct Command {
    const char *name;      /**< What follows `clinic`. */
    const char *arguments; /**< The rest of its usage line; may be NULL. */
    const char *summary;   /**< One short line, with no full stop. */
    const char *details;   /**< More for `clinic NAME --help`, in whole lines; may be NULL. */
    /** Does the work; argv[0] is #name. `--help` never gets here. @return The exit status. */
    int (*run)(int argc, char **argv);
    struct Command *next; /**< The next in alphabetical order; set by command_register(). */
} Command;

/** Adds @p command, which must outlive the program, to those that `clinic` knows. */
void command_register(Command *command);

/** @return The first command in alphabetical order. */
const Command *command_first(void);

/** Prints an error and the usage line of the running command. @return #EXIT_USAGE. */
int command_usage_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/** Defines and registers a Command with the given fields; @p id is any unused identifier. */
#define COMMAND(id, ...) \
    __attribute__((constructor)) static void register_##id(void) { \
        static Command command = {__VA_ARGS__}; \
        command_register(&command); \
    }

#endif
