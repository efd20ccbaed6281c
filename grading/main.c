/** @file grading/main.c
 *  clinic-grade: reads a class, checks itself, judges what the cache lacks, and reports. */
#include "base/path.h"
#include "base/terminal.h"
#include "mystery/mysteries.h"
#include "report/report.h"
#include "run/results_folder.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Students' code inherits what is left. The instructor's environment may hold tokens, and
 * variables such as NVCC_PREPEND_FLAGS would make marks depend on who runs the grader. */
static void reduce_environment(void) {
    static const char *const kept[] = {
        "PATH",     "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "TMPDIR", "TERM",
        "NO_COLOR", "NVCC_CCBIN"};
    AUTO_STRLIST StrList settings = {0};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (getenv(kept[i]))
            strlist_add_all(&settings, STRINGS(kept[i], getenv(kept[i])));
    clearenv();
    for (size_t i = 0; i < settings.count; i += 2)
        setenv(settings.items[i], settings.items[i + 1], 1);
}

static int fail(const Grading *grading, char *message) {
    terminal_error("%s", message);
    free(message);
    report_fault_to_host(&grading->options);
    return EXIT_NOTHING_GRADED;
}

static void print_faults(const Grading *grading) {
    FOR_EACH (fault, grading->faults)
        terminal_error("a file was not graded: %s", fault->cause);
}

static int grade_for_appeal(Grading *grading, const Student *student) {
    const size_t failed = grading_judge(grading, student);
    AUTO_MARKS Marks marks = marks_for(grading, student);
    AUTO_STRBUF StrBuf text = {0};
    strbuf_addf(&text, "%s%s%s\n", student->id, student->name[0] ? ", " : "", student->name);
    for (const LabMark *mark = marks.labs; mark < marks.labs + marks.count; mark++) {
        strbuf_addf(&text, "\nLab %d. %s: %s of %s\n", mark->lab->lab->number,
                    mark->lab->lab->title, mark_text(mark->status, mark->points).text,
                    points_text(mark->lab->worth).text);
        explain_mark(&text, mark, true);
    }
    printf("%s\nTotal: %s of %s\n", strbuf_text(&text), mark_text(marks.status, marks.total).text,
           points_text(grading->worth).text);
    return failed || marks.status == MARK_NOT_GRADED ? EXIT_SOME_NOT_GRADED : EXIT_SUCCESS;
}

static int grade_for_host(Grading *grading) {
    grading_judge(grading, NULL);
    AUTO_MARKS Marks marks = marks_for(grading, &grading->class.students[0]);
    if (report_to_host(grading, &marks))
        return EXIT_SUCCESS;
    AUTO_STRLIST StrList gaps = {0};
    AUTO_STRLIST StrList notices = {0};
    report_attention(grading, &marks, &gaps, &notices);
    AUTO_FREE char *causes = strlist_join(&gaps, "\n");
    return fail(grading, str_format("this upload is not graded, so it has no mark\n%s", causes));
}

static int grade_shard(Grading *grading) {
    const size_t failed = grading_judge(grading, NULL);
    print_faults(grading);
    printf("Shard %d/%d is %s.\n", grading->options.shard, grading->options.shards,
           failed ? "not finished; run it again" : "finished");
    return failed ? EXIT_SOME_NOT_GRADED : EXIT_SUCCESS;
}

static int grade_class(Grading *grading) {
    const size_t failed = grading->options.merge ? 0 : grading_judge(grading, NULL);
    bool complete = false;
    char *error = report_class(grading, &complete);
    if (error)
        return fail(grading, error);
    return complete && !failed ? EXIT_SUCCESS : EXIT_SOME_NOT_GRADED;
}

static int run(Grading *grading) {
    const Options *options = &grading->options;
    const Student *appellant = NULL;
    char *error = grading_open(grading);
    if (!error && options->mysteries && !(error = mysteries_hand_out(grading)))
        return EXIT_SUCCESS;
    if (!error && options->student)
        appellant = class_find(&grading->class, options->student, &error);
    if (!error && options->one_file)
        appellant = &grading->class.students[0];
    if (!error && !appellant && !options->shards && !options->self_check)
        results_lock(grading->out);
    if (!error && !options->merge && !(error = grading_confine(grading))) {
        fprintf(stderr, "confinement: %s\n", mechanism_names[grading->sandbox.mechanism]);
        error = grading_check_self(grading);
    }
    if (error)
        return fail(grading, error);
    if (options->self_check) {
        puts("Each solution earns full marks, and each starter none.");
        return EXIT_SUCCESS;
    }
    if (appellant)
        return grade_for_appeal(grading, appellant);
    if (options->host != HOST_NONE)
        return grade_for_host(grading);
    return options->shards ? grade_shard(grading) : grade_class(grading);
}

int main(int argc, char **argv) {
    static Grading grading;
    grading.options = options_parse(argc, argv);
    reduce_environment();
    setlocale(LC_CTYPE, "C.UTF-8"); /* libarchive gives names in the locale's encoding */
    signal(SIGCHLD, SIG_DFL);       /* jobs cannot be waited for if a parent left it ignored */
    const int status = run(&grading);
    if (grading.scratch)
        path_remove_tree(grading.scratch);
    return status;
}
