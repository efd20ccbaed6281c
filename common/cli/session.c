/** @file session.c
 *  Options arrive from `make` as people type them: LAB=03, LAB=lab3, ON=GPU. */
#include "cli/session.h"

#include "base/kit.h"
#include "base/path.h"
#include "base/terminal.h"
#include "harness/compile/gpu.h"
#include "harness/course/assignment.h"
#include "harness/course/progress.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char *keep(Session *session, char *text) {
    strlist_add(&session->strings, text);
    free(text);
    return session->strings.items[session->strings.count - 1];
}

static const Lab *lab_named(const Course *course, const char *typed) {
    AUTO_STRLIST StrList parts = strlist_split(typed, "/ ");
    const char *name = parts.count ? parts.items[parts.count - 1] : "";
    const Lab *end = course->labs + course->count + course->practice_count;
    if (course->practice_count > 0 && (course->count == 0 || strcasecmp(name, "mystery") == 0))
        return end - 1;
    for (const Lab *lab = course->labs; lab < end; lab++)
        if (strcasecmp(name, lab->name) == 0 || strcasecmp(name, lab->file_name) == 0 ||
            strcasecmp(name, lab->name + strspn(lab->name, "0123456789-")) == 0)
            return lab;
    if (strncasecmp(name, "lab", strlen("lab")) == 0)
        name += strlen("lab") + strspn(name + strlen("lab"), "-_");
    long number;
    return str_to_long(name, &number) && number >= 0 && number < 1000
               ? course_find(course, (int)number)
               : NULL;
}

static int refuse_lab(const Course *course, const char *typed) {
    if (typed)
        terminal_error("there is no lab '%s'. These are the labs:", typed);
    else
        terminal_error("no lab has been chosen yet. Start with `make lab%d`, or another of these:",
                       course->labs[0].number);
    for (const Lab *lab = course->labs; lab < course->labs + course->count; lab++)
        fprintf(stderr, "  make lab%-3d %s\n", lab->number, lab->title);
    return EXIT_USAGE;
}

static int choose_lab(Session *session, const char *typed, unsigned takes) {
    const bool all = typed ? strcasecmp(typed, "all") == 0 : takes & DEFAULTS_TO_ALL;
    if (all && (!(takes & TAKES_ALL) || session->file || session->test))
        return command_usage_error("this works on one lab at a time; choose it with LAB=N");
    if (all)
        return EXIT_SUCCESS;
    session->lab = typed ? lab_named(&session->course, typed) : progress_current(&session->course);
    if (!session->lab && !typed && takes & DEFAULTS_TO_FIRST) {
        session->lab = session->course.labs;
        return EXIT_SUCCESS;
    }
    return session->lab ? EXIT_SUCCESS : refuse_lab(&session->course, typed);
}

static int choose_device(Session *session, const char *typed) {
    AUTO_FREE char *device = str_trimmed(typed ? typed : "sim");
    if (strcasecmp(device, "gpu") == 0)
        session->on_gpu = true;
    else if (strncasecmp(device, "sim", strlen("sim")) != 0 && strcasecmp(device, "cpu") != 0)
        return command_usage_error("ON is '%s', but must be gpu or sim", device);
    AUTO_FREE char *gpu = session->on_gpu ? gpu_name() : NULL;
    if (session->on_gpu && !gpu) {
        terminal_error("this needs an NVIDIA GPU, and nvidia-smi finds none on this machine.\n"
                       "The simulator needs no GPU. It runs `make profile`, and `make run` and "
                       "`make check` without ON=gpu.");
        return EXIT_FAILURE;
    }
    if (gpu)
        fprintf(stderr, "On the %s\n", gpu);
    return EXIT_SUCCESS;
}

typedef struct {
    const char *lab;
    const char *device;
    const char *course_dir;
} Choices;

static int read_options(Session *session, int argc, char **argv, unsigned takes, Choices *choices) {
    static const struct option OPTIONS[] = {
        {"lab", required_argument, NULL, 'l'},        {"on", required_argument, NULL, 'o'},
        {"file", required_argument, NULL, 'f'},       {"seed", required_argument, NULL, 's'},
        {"test", required_argument, NULL, 't'},       {"json", no_argument, NULL, 'j'},
        {"course-dir", required_argument, NULL, 'c'}, {0}};
    opterr = 0;
    for (int option; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        if (option != '?' && option != 'j' && !*optarg)
            continue;
        if (option == 'l')
            choices->lab = optarg;
        else if (option == 'c')
            choices->course_dir = optarg;
        else if (option == 'o' && takes & TAKES_ON)
            choices->device = optarg;
        else if ((option == 'f' || option == 's') && takes & TAKES_FILE)
            *(option == 'f' ? &session->file : &session->seed) = optarg;
        else if (option == 'f')
            return command_usage_error("this works only on a lab's own file; choose the lab with "
                                       "LAB=N, and leave FILE out");
        else if (option == 't' && takes & TAKES_TEST)
            session->test = optarg;
        else if (option == 'j' && takes & TAKES_JSON)
            session->json = true;
        else
            return command_usage_error("'%s' is not an option of this command", argv[optind - 1]);
    }
    if (optind < argc && !choices->lab)
        choices->lab = argv[optind++];
    return optind < argc
               ? command_usage_error("'%s' is not an option of this command", argv[optind])
               : EXIT_SUCCESS;
}

static void warn_of_no_sandbox(const Lab *lab, const char *file) {
    if (lab->mystery != MYSTERY_PRACTICE && !lab_same_work(lab, file, lab->starter) &&
        !lab_same_work(lab, file, lab->solution) && !lab_same_work(lab, file, lab->source))
        fprintf(stderr,
                "note: this file runs with no sandbox. If someone else wrote it, use the grader:\n "
                "     clinic-grade --file FILE --labs %d\n",
                lab->number);
}

/** The folder of a mystery can stand for a lab, wherever it is. */
static char *root_for(Session *session, Choices *choices) {
    if (!choices->lab || !folder_is_mystery(choices->lab))
        return choices->course_dir ? str_copy(choices->course_dir) : course_around(".");
    const char *folder = choices->lab = keep(session, path_absolute(choices->lab));
    AUTO_FREE char *root = course_around(folder);
    AUTO_FREE char *error = NULL;
    Course course = {0};
    const Lab *own = root && course_load(root, &course, &error) ? lab_named(&course, folder) : NULL;
    const bool is_in_course = own && str_equal(own->dir, folder);
    course_release(&course);
    return str_copy(is_in_course ? root : folder);
}

static int open_assignments(const Session *session, unsigned takes) {
    if (takes & NEEDS_FUNCTIONS && session->lab && session->lab->assignment) {
        terminal_error("this works on labs whose tests call a function, and lab %d is a whole "
                       "project; docs/assignments.md says what to use instead",
                       session->lab->number);
        return EXIT_USAGE;
    }
    const Course *course = &session->course;
    for (const Lab *lab = course->labs; lab < course->labs + course->count; lab++)
        if (lab->assignment && !lab->error && !(takes & DEFAULTS_TO_ALL) &&
            (!session->lab || lab == session->lab) && !assignment_start(lab)) {
            terminal_error("cannot write in %s: %s", lab->source, strerror(errno));
            return EXIT_FAILURE;
        }
    return EXIT_SUCCESS;
}

static int open_session(Session *session, int argc, char **argv, unsigned takes) {
    Choices choices = {.device = takes & NEEDS_GPU ? "gpu" : NULL};
    int status = read_options(session, argc, argv, takes, &choices);
    if (status != EXIT_SUCCESS)
        return status;
    AUTO_FREE char *root = root_for(session, &choices);
    AUTO_FREE char *error = NULL;
    if (!course_load(root, &session->course, &error)) {
        terminal_error("%s", error);
        return EXIT_FAILURE;
    }
    if (session->course.count + session->course.practice_count == 0) {
        terminal_error("%s has no lab", session->course.root);
        return EXIT_FAILURE;
    }
    if (kit_is_installed() && session->course.is_the_kits) {
        terminal_error("this folder is in no course; name one with --course-dir, or make one to "
                       "work in with `clinic init DIR`");
        return EXIT_USAGE;
    }
    if (session->file && !path_exists(session->file))
        return command_usage_error("there is no file '%s'", session->file);
    status = choose_lab(session, choices.lab, takes);
    if (status != EXIT_SUCCESS)
        return status;
    if (session->lab && session->lab->error) {
        terminal_error("%s", session->lab->error);
        return EXIT_FAILURE;
    }
    if (session->file && session->lab)
        warn_of_no_sandbox(session->lab, session->file);
    status = open_assignments(session, takes);
    return status == EXIT_SUCCESS ? choose_device(session, choices.device) : status;
}

int session_run(int argc, char **argv, unsigned takes, int (*action)(Session *session)) {
    Session session = {0};
    int status = open_session(&session, argc, argv, takes);
    if (status == EXIT_SUCCESS)
        status = action(&session);
    course_release(&session.course);
    strlist_free(&session.strings);
    return status;
}

const char *session_shown(Session *session, const char *path) {
    AUTO_FREE char *here = path_absolute(".");
    const bool below = str_starts_with(path, here) && path[strlen(here)] == '/';
    return keep(session, str_copy(below ? path + strlen(here) + 1 : path));
}

const char *session_build_folder(Session *session, const char *name) {
    const char *root = session->course.root;
    return keep(session, session->course.is_the_kits ? kit_build_path(name)
                                                     : str_format("%s/build/%s", root, name));
}

JudgeRequest session_request(Session *session, const Lab *lab) {
    const char *labs = session_build_folder(session, "labs");
    return (JudgeRequest){.lab = lab,
                          .source = session->file ? session->file : lab->source,
                          .label =
                              session->file ? session->file : session_shown(session, lab->source),
                          .work_dir = keep(session, str_format("%s/lab%d%s", labs, lab->number,
                                                               session->file ? "-other" : "")),
                          .cache_dir = session_build_folder(session, "labs/cache"),
                          .visible_seed = session->seed,
                          .only_test = session->test,
                          .keeps_output = true,
                          .on_gpu = session->on_gpu};
}

/** @return NULL, unless @p lab is a mystery outside any course, where `make` is of no use. */
static const char *own_folder(Session *session, const Lab *lab) {
    if (lab->number != PRACTICE_NUMBERS)
        return NULL;
    return keep(session, str_shell_word(session_shown(session, lab->dir)));
}

const char *session_command(Session *session, const char *name) {
    const char *folder = own_folder(session, session->lab);
    return keep(session,
                folder ? str_format("clinic %s %s", name, folder)
                       : str_format("make %s%s", name, session_settings(session, session->lab)));
}

const char *session_settings(Session *session, const Lab *lab) {
    StrBuf settings = {0};
    if (lab->number == PRACTICE_NUMBERS)
        strbuf_addf(&settings, " LAB=%s", keep(session, str_shell_word(lab->dir)));
    else if (lab != progress_current(&session->course) && lab->mystery == MYSTERY_PRACTICE)
        strbuf_addf(&settings, " LAB=%s", lab->name);
    else if (lab != progress_current(&session->course))
        strbuf_addf(&settings, " LAB=%d", lab->number);
    if (session->on_gpu)
        strbuf_add(&settings, " ON=gpu");
    if (session->seed)
        strbuf_addf(&settings, " SEED=%s", session->seed);
    if (session->file)
        strbuf_addf(&settings, " FILE=%s", session->file);
    return keep(session, strbuf_take(&settings));
}

Verdict session_judge(Session *session, const Lab *lab) {
    const JudgeRequest request = session_request(session, lab);
    return session->file || session->on_gpu || session->test
               ? judge(&request)
               : progress_judge(&session->course, &request);
}

bool session_refuse_test(const Session *session, const Verdict *verdict) {
    AUTO_STRLIST StrList names = {0};
    FOR_EACH (test, verdict->tests) {
        if (!test->skipped)
            return false;
        if (!strlist_contains(&names, test->id.name))
            strlist_add(&names, test->id.name);
    }
    AUTO_FREE char *list = strlist_join(&names, "\n  ");
    if (names.count > 0)
        terminal_error("this lab has no test '%s'. These are its tests:\n  %s", session->test,
                       list);
    return names.count > 0;
}

void session_report(Session *session, const Lab *lab, const Verdict *verdict) {
    report_verdict(stdout, lab, verdict,
                   (Advice){.file = session_request(session, lab).label,
                            .settings = session_settings(session, lab),
                            .one_test = session->test,
                            .folder = own_folder(session, lab),
                            .next = progress_next(&session->course, lab)});
}
