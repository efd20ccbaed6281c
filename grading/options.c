/** @file options.c
 *  Reads and checks the command line. */
#include "options.h"

#include "base/kit.h"
#include "base/pool.h"
#include "base/terminal.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: clinic-grade SUBMISSIONS --out DIR [OPTION]...\n"
    "Grade a class. SUBMISSIONS is the bulk download of Canvas, Moodle, Blackboard, Brightspace\n"
    "or Gradescope, or a folder or archive with one subfolder for each student.\n"
    "\n"
    "Options:\n"
    "  -o, --out DIR        where the marks, gradebooks, pages and cache go\n"
    "  -c, --course FILE    labs, weights, seed, limits, late penalty and overrides\n"
    "      --course-dir DIR the labs, solutions and hidden tests (default: the kit's own)\n"
    "  -r, --roster FILE    a CSV list of the class, such as the platform's gradebook export\n"
    "  -m, --marks FILE     a CSV file of teaching assistants' marks and adjustments\n"
    "  -l, --labs LIST      the labs to grade, such as 1,3 or 1-5 (default: those handed in)\n"
    "  -j, --jobs N         how many files to grade at once (default: all cores)\n"
    "  -s, --student ID     grade one person again and explain each point; nothing is written\n"
    "      --file FILE      the same for one hand-in, in place of SUBMISSIONS\n"
    "      --on gpu         also run the tests on this machine's GPU, beside the marks\n"
    "      --from LAYOUT    canvas, moodle, blackboard, brightspace, gradescope, folders or\n"
    "                       single (default: detected from the names of the files)\n"
    "      --shard I/N      grade the I-th of N parts, counting from 1, into DIR's cache\n"
    "      --merge          write the results from what the shards left in DIR\n"
    "      --export         also write the hand-ins and starters as JPlag and MOSS take them\n"
    "      --mysteries      grade nothing, but make each student's mystery and its answer sheet\n"
    "      --self-check     only check the grader on the solutions and starters\n"
    "      --autograder P   grade one student's files and print the result for gradescope,\n"
    "                       autolab or prairielearn\n"
    "      --confine HOW    bubblewrap, landlock or user (default: the first that works)\n"
    "      --unconfined     run students' code with all of your own rights\n"
    "  -h, --help           show this help\n"
    "      --version        show the version\n"
    "\n"
    "Exit status:\n"
    "  0  everyone was graded, whatever the marks\n"
    "  1  some work was not graded; each cause is listed\n"
    "  2  nothing was graded, because of bad input or a fault of the machine\n";

enum {
    ON = 256,
    COURSE_DIR,
    ONE_FILE,
    FROM,
    SHARD,
    MERGE,
    SELF_CHECK,
    EXPORT,
    MYSTERIES,
    AUTOGRADER,
    CONFINE,
    UNCONFINED,
    VERSION
};

static const struct option long_options[] = {{"out", required_argument, NULL, 'o'},
                                             {"course", required_argument, NULL, 'c'},
                                             {"course-dir", required_argument, NULL, COURSE_DIR},
                                             {"roster", required_argument, NULL, 'r'},
                                             {"marks", required_argument, NULL, 'm'},
                                             {"labs", required_argument, NULL, 'l'},
                                             {"jobs", required_argument, NULL, 'j'},
                                             {"student", required_argument, NULL, 's'},
                                             {"file", required_argument, NULL, ONE_FILE},
                                             {"on", required_argument, NULL, ON},
                                             {"from", required_argument, NULL, FROM},
                                             {"shard", required_argument, NULL, SHARD},
                                             {"merge", no_argument, NULL, MERGE},
                                             {"self-check", no_argument, NULL, SELF_CHECK},
                                             {"export", no_argument, NULL, EXPORT},
                                             {"mysteries", no_argument, NULL, MYSTERIES},
                                             {"autograder", required_argument, NULL, AUTOGRADER},
                                             {"confine", required_argument, NULL, CONFINE},
                                             {"unconfined", no_argument, NULL, UNCONFINED},
                                             {"help", no_argument, NULL, 'h'},
                                             {"version", no_argument, NULL, VERSION},
                                             {0}};

static _Noreturn void refuse(const char *mistake) {
    if (mistake)
        terminal_error("%s", mistake);
    fputs("Try 'clinic-grade --help'.\n", stderr);
    exit(EXIT_NOTHING_GRADED);
}

static int pick(const char *flag, const char *const *names) {
    AUTO_STRLIST StrList all = {0};
    for (int i = 0; names[i]; i++)
        if (strcasecmp(optarg, names[i]) == 0)
            return i;
    strlist_add_all(&all, names);
    refuse(str_format("%s takes %s, not '%s'", flag, strlist_join(&all, " or "), optarg));
}

static int read_count(const char *text, const char *mistake) {
    enum { MOST = 100000 };
    long count = 0;
    if (!str_to_long(text, &count) || count < 1 || count > MOST)
        refuse(mistake);
    return (int)count;
}

static void read_shard(Options *options) {
    static const char mistake[] = "--shard takes I/N with I from 1 to N, such as 2/8";
    AUTO_STRLIST StrList parts = strlist_split(optarg, "/");
    if (parts.count != 2)
        refuse(mistake);
    options->shard = read_count(parts.items[0], mistake);
    options->shards = read_count(parts.items[1], mistake);
    if (options->shard > options->shards)
        refuse(mistake);
}

static void read_option(Options *options, int option) {
    switch (option) {
    case 'o':
        options->out = optarg;
        break;
    case 'c':
        options->course = optarg;
        break;
    case COURSE_DIR:
        options->course_dir = optarg;
        break;
    case 'r':
        options->roster = optarg;
        break;
    case 'm':
        options->marks = optarg;
        break;
    case 's':
        options->student = optarg;
        break;
    case ONE_FILE:
        options->submissions = optarg;
        options->one_file = true;
        options->from = FROM_SINGLE;
        break;
    case 'l':
        if (!lab_set_parse(optarg, &options->labs))
            refuse("--labs takes a list such as 1,3 or 1-5");
        break;
    case 'j':
        options->jobs = read_count(optarg, "-j takes a number from 1");
        break;
    case ON:
        options->on_gpu = pick("--on", STRINGS("sim", "gpu"));
        break;
    case FROM:
        options->from = pick("--from", platform_names);
        break;
    case SHARD:
        read_shard(options);
        break;
    case MERGE:
        options->merge = true;
        break;
    case SELF_CHECK:
        options->self_check = true;
        break;
    case EXPORT:
        options->export = true;
        break;
    case MYSTERIES:
        options->mysteries = true;
        break;
    case AUTOGRADER:
        options->host = pick("--autograder", STRINGS("gradescope", "autolab", "prairielearn"));
        options->from = FROM_SINGLE;
        break;
    case CONFINE:
        options->mechanism = pick("--confine", STRINGS("bubblewrap", "landlock", "user"));
        break;
    case UNCONFINED:
        options->mechanism = CONFINE_NONE;
        break;
    case 'h':
    case VERSION:
        fputs(option == 'h' ? help : "clinic-grade " KIT_VERSION "\n", stdout);
        exit(EXIT_SUCCESS);
    default:
        refuse(NULL);
    }
}

Options options_parse(int argc, char **argv) {
    Options options = {.from = FROM_AUTOMATIC, .mechanism = CONFINE_AUTOMATIC, .host = HOST_NONE};
    for (int option;
         (option = getopt_long(argc, argv, "o:c:r:m:l:j:s:h", long_options, NULL)) != -1;)
        read_option(&options, option);
    if (!options.one_file)
        options.submissions = argv[optind];
    if (options.self_check && options.submissions)
        refuse("--self-check takes no submissions");
    if (options.mysteries && options.submissions)
        refuse("--mysteries takes no submissions; name the class with --roster");
    if (!options.self_check && !options.mysteries && argc - optind != !options.one_file)
        refuse("name one folder or archive of submissions");
    if ((!options.out || !options.out[0]) && !options.student && !options.one_file)
        refuse("name a folder for the results with --out");
    const int modes = (options.student != NULL) + (options.shards > 0) + options.merge +
                      options.one_file + options.mysteries +
                      (options.self_check || options.host != HOST_NONE);
    if (!options.jobs) /* a hosted job sees all of its machine's cores, but may use few processes */
        options.jobs = options.host == HOST_NONE ? pool_cores() : 1;
    if (modes > 1)
        refuse("choose one of --student, --file, --shard, --merge, --mysteries, --self-check and "
               "--autograder");
    return options;
}
