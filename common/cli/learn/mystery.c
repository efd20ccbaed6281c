/** @file cli/learn/mystery.c
 *  `clinic mystery` and `make mystery`. Once it is written, a mystery is a lab like any other. */
#include "harness/mystery/mystery.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "base/terminal.h"
#include "cli/session.h"
#include "harness/author/verify_mysteries.h"
#include "harness/compile/gpu.h"
#include "harness/course/progress.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { LONGEST_SEED = 200, SEEDS_TO_TRY = 24 };

typedef struct {
    Arena arena;
    const char *seed, *course_dir;
    long level, sample;
    bool every_size, on_gpu;
    char **words; /* what is not an option */
} Request;

static int fail(char *message) {
    terminal_error("%s", message);
    free(message);
    return EXIT_FAILURE;
}

static const char *random_seed(Arena *arena) {
    unsigned bits = 0;
    if (getrandom(&bits, sizeof bits, 0) < 0)
        exit(fail(str_copy("this machine gives no random numbers; choose a seed")));
    return arena_format(arena, "%u", bits % 1000000);
}

static Mystery choose(Arena *arena, const MysterySeries *series, const char *seed) {
    return mystery_choose(arena, series, mystery_serial(arena, series, seed));
}

static char *generate(Request *request, const MysterySeries *series, Mystery *mystery) {
    *mystery = choose(&request->arena, series, request->seed);
    if (!mystery->fault)
        return str_format("the pool has no fault of level %d", series->level);
    mystery_generate(mystery);
    return NULL;
}

static int make_new(Request *request) {
    const char *folder = request->words[0];
    if (!folder || !*folder || request->words[1])
        return command_usage_error("name one folder for the mystery");
    AUTO_STRLIST StrList contents = directory_list(folder);
    if (contents.count > 0 || (path_exists(folder) && !path_is_directory(folder)))
        return fail(str_format("'%s' %s, and is left as it is; name a new or an empty folder",
                               folder, contents.count ? "is not empty" : "is a file"));
    request->seed = request->seed ? request->seed : random_seed(&request->arena);
    MysterySeries series;
    Mystery mystery;
    char *error = mystery_open_practice(&request->arena, &series, (int)request->level);
    if (error || (error = generate(request, &series, &mystery)) ||
        (error = mystery_write(&mystery, folder)))
        return fail(error);
    AUTO_FREE char *typed = str_shell_word(folder);
    printf("%s: level %d, from the seed '%s'.\n  Read   %s/README.md\n  Edit   %s/mystery.cu\n"
           "  Then   `clinic mystery check %s` tests it.\n",
           mystery.program->title, series.level, request->seed, folder, folder, typed);
    return EXIT_SUCCESS;
}

static const char *ticket_of(Arena *arena, const Lab *lab) {
    AUTO_FREE char *starter = file_read(lab->starter, NULL);
    return starter ? mystery_ticket_in(arena, starter) : NULL;
}

/** What this student has met so far. */
typedef struct {
    StrList solved_kinds;
    StrList faults; /* as "program/fault" */
} History;

static History history_of(Arena *arena, const Course *course, const MysterySeries *series) {
    History history = {0};
    for (int i = 0; i < course->practice_count; i++) {
        const Lab *lab = &course->labs[course->count + i];
        MysterySeries own = *series;
        own.level = lab->error ? series->level : lab->level;
        const Mystery met = mystery_find(arena, &own, ticket_of(arena, lab));
        const bool is_solved =
            progress_of(arena, course, lab).passed && !path_exists(lab->solution);
        for (int part = 0; met.fault && part < met.fault->part_count; part++) {
            strlist_addf(&history.faults, "%s/%s", met.program->name, met.fault->parts[part]->name);
            if (is_solved)
                strlist_add(&history.solved_kinds, met.fault->parts[part]->kind);
        }
    }
    return history;
}

/* Trying seeds, and not bending the draw, leaves each mystery with a seed that others can use. */
static const char *freshest_seed(Arena *arena, const Course *course, const MysterySeries *series) {
    History history = history_of(arena, course, series);
    const char *best = NULL;
    int least = 0;
    for (int try = 0; try < SEEDS_TO_TRY && (!best || least > 0); try++) {
        const char *seed = random_seed(arena);
        const Mystery mystery = choose(arena, series, seed);
        int staleness = 0;
        for (int part = 0; mystery.fault && part < mystery.fault->part_count; part++) {
            const Fault *fault = mystery.fault->parts[part];
            const char *name = arena_format(arena, "%s/%s", mystery.program->name, fault->name);
            staleness += 2 * strlist_contains(&history.faults, name) +
                         strlist_contains(&history.solved_kinds, fault->kind);
        }
        if (!best || staleness < least)
            best = seed, least = staleness;
    }
    strlist_free(&history.solved_kinds);
    strlist_free(&history.faults);
    return best;
}

/** @return The folder in @p course that holds @p mystery already, or else a new one. */
static const char *place_in(const Course *course, const Mystery *mystery) {
    int last = 0;
    for (int i = 0; i < course->practice_count; i++) {
        const Lab *lab = &course->labs[course->count + i];
        if (str_equal(ticket_of(mystery->arena, lab), mystery->ticket))
            return arena_format(mystery->arena, "%s", lab->dir);
        last = lab->number - PRACTICE_NUMBERS;
    }
    AUTO_FREE char *folder =
        lab_path(LAB_STUDENT, arena_format(mystery->arena, "mystery-%d", last + 1), NULL);
    return arena_take(mystery->arena, path_join(course->root, folder));
}

static char *add_to_course(Request *request, const Course *course, const char **folder) {
    if (course->count == 0 || (kit_is_installed() && course->is_the_kits))
        return str_copy("this folder is in no course; `clinic mystery new DIR` needs none");
    MysterySeries series;
    Mystery mystery;
    char *error = mystery_open_practice(&request->arena, &series, (int)request->level);
    if (!error && !request->seed)
        request->seed = freshest_seed(&request->arena, course, &series);
    if (error || (error = generate(request, &series, &mystery)))
        return error;
    *folder = place_in(course, &mystery);
    const bool is_new = !path_exists(*folder);
    printf("Level %d, from the seed '%s'.%s\n", series.level, request->seed,
           is_new ? "" : " You have this one already, and your work on it is kept.");
    if (!is_new || (error = mystery_write(&mystery, *folder)))
        return error;
    AUTO_FREE char *template = kit_path("common/harness/template/lab/Makefile.in");
    AUTO_FREE char *makefile = path_join(*folder, "Makefile");
    return file_copy(template, makefile) ? NULL : str_format("cannot write %s", makefile);
}

/** Runs one of the commands for labs on the mystery in @p folder. */
static int hand_over(const char *name, const char *folder, const Request *request) {
    const Command *command = command_first();
    while (!str_equal(command->name, name))
        command = command->next;
    char *argv[] = {(char *)name, "--lab", (char *)folder, request->on_gpu ? "--on=gpu" : NULL,
                    NULL};
    optind = 0;
    return command->run(3 + request->on_gpu, argv);
}

static char *open_course(const Request *request, Course *course) {
    AUTO_FREE char *root = request->course_dir ? str_copy(request->course_dir) : course_around(".");
    char *error = NULL;
    course_load(root, course, &error);
    return error;
}

static int start(Request *request) {
    if (request->words[0])
        return command_usage_error("'%s' is not an option of this command", request->words[0]);
    Course course;
    const char *folder = NULL;
    char *error = open_course(request, &course);
    if (!error)
        error = add_to_course(request, &course, &folder);
    course_release(&course);
    fflush(stdout);
    return error ? fail(error) : hand_over("lab", folder, request);
}

static int work_on(Request *request, const char *command) {
    const char *folder = request->words[0];
    if (!folder || request->words[1])
        return command_usage_error("name the folder of one mystery");
    AUTO_FREE char *parent = path_parent(folder);
    if (str_equal(path_name(folder), "mystery.cu"))
        folder = parent;
    if (folder_is_mystery(folder))
        return hand_over(command, folder, request);
    terminal_error("'%s' %s; `clinic mystery new DIR` makes a mystery", folder,
                   path_is_directory(folder) ? "lacks mystery.cu or lab.ini" : "is not a folder");
    return EXIT_USAGE;
}

static int check(Request *request) {
    return work_on(request, "check");
}

static int solve(Request *request) {
    return work_on(request, "solution");
}

static char *read_pools(Request *request, const Course *course, MysteryPool *pool) {
    const char *named = request->words[0];
    AUTO_FREE char *practice = path_join(course->root, PRACTICE_POOL);
    AUTO_FREE char *graded = path_join(course->root, GRADED_POOL);
    char *error = mystery_pool_add(&request->arena, pool, named ? named : practice);
    if (!error && named && pool->count == 0)
        return str_format("%s holds no program.cu, and no folder with one", named);
    return error || named ? error : mystery_pool_add(&request->arena, pool, graded);
}

static int verify(Request *request) {
    Session session = {0};
    MysteryProof proof = {.names = (const char *const *)request->words + !!request->words[0],
                          .sample = request->sample,
                          .seed = request->seed ? request->seed : "",
                          .every_size = request->every_size,
                          .on_gpu = request->on_gpu};
    AUTO_FREE char *gpu = request->on_gpu ? gpu_name() : NULL;
    char *error = request->on_gpu && !gpu ? str_copy("this machine has no NVIDIA GPU")
                                          : open_course(request, &session.course);
    size_t count = 0;
    int failures = 0;
    if (!error && !(error = read_pools(request, &session.course, &proof.pool))) {
        proof.scratch = session_build_folder(&session, "verify/mysteries");
        failures = verify_mysteries(&proof, &count);
    }
    course_release(&session.course);
    strlist_free(&session.strings);
    if (error || (count == 0 && proof.names[0]))
        return fail(error ? error : str_format("there is no fault '%s'", proof.names[0]));
    if (failures)
        printf("%d of %zu versions of the mystery programs failed.\n", failures, count);
    else if (count)
        printf("Verified %zu version%s of the mystery programs.\n", count, count == 1 ? "" : "s");
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int read_option(Request *request, int option) {
    AUTO_FREE char *value = str_trimmed(optarg ? optarg : "");
    AUTO_FREE char *printable = str_printable(value);
    if (option == 'l' &&
        (!str_to_long(value, &request->level) || request->level < 1 || request->level > TOP_LEVEL))
        return command_usage_error("the level is '%.20s', but must be 1, 2 or 3", printable);
    if (option == 'n' && (!str_to_long(value, &request->sample) || request->sample < 1))
        return command_usage_error("the sample is '%.20s', but must be a number from 1", printable);
    if (option == 's' && (!*value || strlen(value) > LONGEST_SEED || strpbrk(value, "\r\n") ||
                          !str_equal(value, printable)))
        return command_usage_error("a seed is one line of text, of 1 to %d bytes", LONGEST_SEED);
    if (option == 'o' && strcasecmp(value, "gpu") != 0 && strcasecmp(value, "sim") != 0)
        return command_usage_error("--on is '%.20s', but must be gpu or sim", printable);
    if (option == 's')
        request->seed = arena_format(&request->arena, "%s", value);
    if (option == 'c')
        request->course_dir = optarg;
    request->on_gpu |= option == 'o' && strcasecmp(value, "gpu") == 0;
    request->every_size |= option == 'e';
    return EXIT_SUCCESS;
}

static int run_action(int argc, char **argv, const char *accepted, int (*action)(Request *)) {
    static const struct option OPTIONS[] = {{"level", required_argument, NULL, 'l'},
                                            {"seed", required_argument, NULL, 's'},
                                            {"sample", required_argument, NULL, 'n'},
                                            {"course-dir", required_argument, NULL, 'c'},
                                            {"on", required_argument, NULL, 'o'},
                                            {"every-size", no_argument, NULL, 'e'},
                                            {0}};
    Request request = {.level = 1};
    int status = EXIT_SUCCESS;
    for (int option, index = 0;
         !status && (option = getopt_long(argc, argv, ":", OPTIONS, &index)) != -1;)
        if (option == ':' || option == '?')
            status = command_usage_error(option == ':' ? "'%s' needs a value"
                                                       : "'%s' is not an option of this command",
                                         argv[optind - 1]);
        else if (!strchr(accepted, option))
            status = command_usage_error("`%s` takes no --%s", argv[0], OPTIONS[index].name);
        else
            status = read_option(&request, option);
    request.words = argv + optind;
    if (status == EXIT_SUCCESS)
        status = action(&request);
    arena_release(&request.arena);
    return status;
}

static int run_mystery(int argc, char **argv) {
    static const struct {
        const char *name, *options;
        int (*action)(Request *);
    } ACTIONS[] = {{"new", "ls", make_new},
                   {"check", "o", check},
                   {"solve", "", solve},
                   {"start", "lsc", start},
                   {"verify", "sncoe", verify}};
    for (size_t i = 0; argc > 1 && i < COUNT_OF(ACTIONS); i++)
        if (str_equal(argv[1], ACTIONS[i].name))
            return run_action(argc - 1, argv + 1, ACTIONS[i].options, ACTIONS[i].action);
    return command_usage_error("say what to do: new, check, solve, start or verify");
}

COMMAND(mystery, .name = "mystery", .arguments = "new|check|solve|start|verify [DIR] [OPTIONS]",
        .summary = "Make a program with a hidden fault, test your fix, or give up",
        .details =
            "  new DIR         Write DIR/mystery.cu, and a bug report in DIR/README.md.\n"
            "  check DIR       Test it. The exit status is 0 only when it is fixed.\n"
            "  solve DIR       Give up: explain the fault, and write DIR/solution.cu.\n"
            "  start           Add a mystery to the course as the current lab: `make mystery`.\n"
            "  verify [DIR [FAULT]...]\n"
            "                  For authors: prove the programs that mysteries are made from.\n\n"
            "  --seed TEXT     The same seed and level give the same mystery everywhere.\n"
            "  --level N       1: one fault. 2: one that is harder to find. 3: two.\n"
            "  --sample N      Verify only that many versions, drawn by the seed.\n"
            "  --every-size    Verify each fault with every set of sizes.\n" ON_HELP COURSE_HELP
            "\nThe commands for labs, such as `clinic hint`, take a mystery's DIR too.\n",
        .run = run_mystery)
