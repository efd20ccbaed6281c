/** @file session.h
 *  What the commands that work on labs share: finding the course, reading their options, and
 *  choosing the lab. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "base/str.h"
#include "cli/command.h"
#include "harness/show/report.h"

/** The options that a command accepts besides `--lab` and `--course-dir`; they combine with `|`. */
enum {
    TAKES_ALL = 1,          /**< `--lab all`. */
    TAKES_ON = 2,           /**< `--on gpu`. */
    TAKES_FILE = 4,         /**< `--file FILE` and `--seed TEXT`. */
    TAKES_JSON = 8,         /**< `--json`. */
    DEFAULTS_TO_ALL = 16,   /**< Without `--lab`, every lab is meant. */
    DEFAULTS_TO_FIRST = 32, /**< Before any lab is current, the first is meant. */
    NEEDS_GPU = 64,         /**< `--on gpu` is implied. */
    NEEDS_FUNCTIONS = 256,  /**< It cannot work on an assignment. */
    TAKES_TEST = 128        /**< `--test NAME`. */
};

/** Lines for the commands' help. */
#define COURSE_HELP \
    "  --course-dir D  The course in that folder, instead of the one that you are in.\n"
/** @copydoc COURSE_HELP */
#define LAB_HELP "  --lab N         That lab, instead of the current one.\n" COURSE_HELP
/** @copydoc LAB_HELP */
#define ON_HELP "  --on gpu        Use this machine's GPU instead of the simulator.\n"
/** @copydoc LAB_HELP */
#define TEST_HELP "  --test NAME     Run only that visible test, and show what it prints.\n"
/** @copydoc LAB_HELP */
#define FILE_HELP \
    "  --file FILE     Use that file instead of the lab's own.\n" \
    "  --seed N        Draw other test data, or another order of warps.\n"

/** One command's view of the course. */
typedef struct {
    Course course;    /**< From `--course-dir`, or around the current folder, or the kit's own. */
    const Lab *lab;   /**< The chosen lab; NULL means all. */
    bool on_gpu;      /**< `--on gpu`. */
    bool json;        /**< `--json`. */
    const char *file; /**< `--file`, or NULL. */
    const char *seed; /**< `--seed`, or NULL. */
    const char *test; /**< `--test`, or NULL. */
    StrList strings;  /**< Owns the text that the functions below return. */
} Session;

/** Reads a command line, in which an option with an empty value is ignored, and hands the session
 *  to @p action. @return Its exit status, or another after saying what is wrong. */
int session_run(int argc, char **argv, unsigned takes, int (*action)(Session *session));

/** Defines a `clinic` command whose work is `int action(Session *)`; the rest is as COMMAND. */
#define LAB_COMMAND(action, takes, ...) \
    static int open_and_##action(int argc, char **argv) { \
        return session_run(argc, argv, takes, action); \
    } \
    COMMAND(action, .run = open_and_##action, __VA_ARGS__)

/** @p path as seen from the current folder. */
const char *session_shown(Session *session, const char *path);

/** The folder @p name in the course's build folder. */
const char *session_build_folder(Session *session, const char *name);

/** The request for the student's file of @p lab. */
JudgeRequest session_request(Session *session, const Lab *lab);

/** What to add to a `make` command so that it means @p lab and these options. */
const char *session_settings(Session *session, const Lab *lab);

/** How to type the command @p name, which `make` and `clinic` both have, for the chosen lab. */
const char *session_command(Session *session, const char *name);

/** Judges @p lab, and records the verdict unless it is of another file, one test or a GPU. */
Verdict session_judge(Session *session, const Lab *lab);

/** Lists the tests if `--test` named none of those in @p verdict. @return Whether it did. */
bool session_refuse_test(const Session *session, const Verdict *verdict);

/** Prints the report on @p verdict. */
void session_report(Session *session, const Lab *lab, const Verdict *verdict);

#endif
