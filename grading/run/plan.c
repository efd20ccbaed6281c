/** @file plan.c
 *  Reads the class, and settles the labs to grade and the gradebook's columns. */
#include "run/grading.h"

#include "base/path.h"
#include "harness/course/assignment.h"
#include "harness/judge/judge.h"
#include "mystery/mysteries.h"
#include "values/moment.h"

#include <errno.h>
#include <string.h>

/* A typo such as "lab33 = 8" would otherwise be ignored in silence. */
static char *check_labs_named(const Grading *grading) {
    const CourseFile *course = &grading->course;
    FOR_EACH (override, course->overrides)
        if (override->lab != ANY_LAB && !course_find(&grading->kit, override->lab))
            return str_format("%s:%d: there is no lab %d", override->path, override->line,
                              override->lab);
    for (int number = 0; number < LAB_NUMBERS; number++) {
        const LabTerms *terms = &course->lab[number];
        if ((terms->weight != NO_POINTS || terms->due || terms->column ||
             terms->diagnosis_points) &&
            !course_find(&grading->kit, number))
            return str_format("%s: there is no lab %d", course->path, number);
    }
    return NULL;
}

static char *read_class(Grading *grading, LabSet *labs) {
    const Options *options = &grading->options;
    CourseFile *course = &grading->course;
    const bool is_class = options->from != FROM_SINGLE;
    const char *roster = options->roster ? options->roster : course->roster;
    char *error = NULL;
    if (roster && is_class &&
        (error = roster_load(roster, course->roster_headings, &grading->roster)))
        return error;
    strlist_add_all(&grading->notices, strlist_argv(&grading->roster.notices));
    grading->store.kit = &grading->kit;
    if ((error =
             intake_read(options->submissions, options->from, &grading->store, &grading->class)))
        return error;
    intake_gather_projects(&grading->class, &grading->store, labs);
    if (labs->count == 0 && (error = intake_guess_labs(&grading->class, &grading->kit, labs)))
        return error;
    if (options->marks)
        course->marks = str_copy(options->marks);
    if (course->marks && is_class)
        error = course_load_ta_marks(course, labs->count == 1 ? lab_set_first(labs) : ANY_LAB,
                                     &grading->notices);
    if (!error && !(error = intake_enroll(&grading->class, &grading->roster, course)))
        intake_attach_headers(&grading->class, &grading->store);
    return error;
}

/* What a verdict depends on that is the same for every lab. */
static char *describe_run(const Grading *grading) {
    const Limits *limits = &grading->course.limits;
    return str_format("%s %d %d %d %d %d %d %d %llu %d", sha256_text(grading->seed).hex,
                      limits->compile_cpu_seconds, limits->test_cpu_seconds, limits->idle_seconds,
                      limits->memory_mb, limits->processes, limits->file_mb, limits->output_kb,
                      (unsigned long long)limits->budget,
                      grading->options.mechanism == CONFINE_NONE);
}

static char *store_file(Grading *grading, const Lab *lab, const char *path, Digest *digest) {
    if (lab->assignment) {
        AUTO_SOURCES Sources files = assignment_collect(lab, path);
        *digest = store_save_project(&grading->store, &files);
        return files.names.count || path == lab->starter
                   ? NULL
                   : str_format("%s has no %s", path, lab->file_name);
    }
    AUTO_FREE char *found = NULL;
    AUTO_FREE char *text = header_find_on_disk(NULL, path, path_name(path), &found);
    if (!text)
        return str_format("%s is missing, or is not text", path);
    AUTO_SOURCES Sources sources = sources_collect(found, text, header_find_on_disk, NULL);
    *digest = store_save_sources(&grading->store, &sources);
    return grading->store.fault ? str_copy(grading->store.fault) : NULL;
}

static char *add_lab(Grading *grading, int number, const char *run) {
    const Lab *lab = course_find(&grading->kit, number);
    if (!lab)
        return str_format("there is no lab %d", number);
    if (lab->error)
        return str_copy(lab->error);
    if (!path_exists(lab->hidden_tests) && !lab->assignment)
        return str_format("cannot read lab %d's hidden tests, %s: %s", number, lab->hidden_tests,
                          strerror(errno));
    GradedLab *graded = &grading->labs[grading->lab_count++];
    *graded = (GradedLab){.lab = lab, .terms = grading->course.lab[number]};
    if (graded->terms.weight == NO_POINTS)
        graded->terms.weight = (Points)lab->max_points * ONE_POINT;
    if (!graded->terms.due)
        graded->terms.due = grading->course.late.due;
    graded->worth = graded->terms.weight + graded->terms.diagnosis_points;
    grading->worth += graded->worth;
    AUTO_FREE char *tests_and_tools = judge_fingerprint(lab);
    AUTO_FREE char *programs = mysteries_fingerprint(grading->mysteries[number]);
    AUTO_FREE char *judging = str_format("%d %s %s%s", number, tests_and_tools, run, programs);
    graded->judging = sha256_text(judging);
    char *error = store_file(grading, lab, lab->solution, &graded->solution);
    return error ? error : store_file(grading, lab, lab->starter, &graded->starter);
}

static char *add_labs(Grading *grading, const LabSet *labs) {
    grading->labs = memory_zeroed(labs->count + 1, sizeof(GradedLab));
    AUTO_FREE char *run = describe_run(grading);
    char *error = NULL;
    for (int number = 0; number < LAB_NUMBERS && !error; number++)
        if (labs->has[number])
            error = add_lab(grading, number, run);
    return error;
}

static char *lab_title(const GradedLab *lab) {
    return lab->terms.column ? str_copy(lab->terms.column) : str_format("Lab %d", lab->lab->number);
}

/* A gradebook gets the total, or a column for each lab once the course file names one. */
static char *add_columns(Grading *grading) {
    const CourseFile *course = &grading->course;
    bool by_lab = false;
    for (int i = 0; i < grading->lab_count; i++)
        by_lab |= grading->labs[i].terms.column != NULL;
    for (int i = 0; i < grading->lab_count; i++)
        LIST_PUSH(grading->columns, (Column){.lab_index = i,
                                             .is_imported = by_lab,
                                             .title = lab_title(&grading->labs[i]),
                                             .worth = grading->labs[i].worth});
    char *title = course->column           ? course->column
                  : grading->lab_count > 1 ? course->title
                                           : grading->columns.items[0].title;
    LIST_PUSH(grading->columns, (Column){.lab_index = TOTAL,
                                         .is_imported = !by_lab || course->column,
                                         .title = title,
                                         .worth = grading->worth});
    char *error = NULL;
    FOR_EACH (column, grading->columns)
        if (!error)
            error =
                column_locate(column, &grading->roster, grading->class.platform, &grading->notices);
    return error;
}

static char *check_late_policy(Grading *grading) {
    const bool is_canvas = grading->class.platform == FROM_CANVAS;
    bool has_times = false;
    FOR_EACH_STUDENT (student, &grading->class)
        FOR_EACH (file, student->files)
            has_times |= file->time != 0;
    if (has_times && moment_needs_zone())
        return str_copy("some of the deadlines and submission times name a time zone and some do "
                        "not, so lateness cannot be told; set timezone under [course], such as "
                        "America/New_York or UTC");
    if (!is_canvas && !has_times)
        strlist_add(&grading->notices, "these submissions have no times, so only those with "
                                       "days_late in the course file count as late");
    for (int i = 0; i < grading->lab_count; i++)
        if (!is_canvas && !grading->labs[i].terms.due)
            strlist_addf(&grading->notices, "there is a late penalty, but lab %d has no due date",
                         grading->labs[i].lab->number);
    return NULL;
}

static char *plan_self_check(Grading *grading, LabSet labs) {
    const Course *kit = &grading->kit;
    const bool all = labs.count == 0;
    for (const Lab *lab = kit->labs; all && lab < kit->labs + kit->count; lab++)
        if ((lab->graded || lab->error) && lab->number < LAB_NUMBERS)
            lab_set_add(&labs, lab->number);
    char *error = check_labs_named(grading);
    return error ? error : add_labs(grading, &labs);
}

char *grading_plan(Grading *grading) {
    const CourseFile *course = &grading->course;
    LabSet labs = grading->options.labs.count ? grading->options.labs : course->labs;
    if (!grading->options.submissions)
        return plan_self_check(grading, labs);
    char *error = NULL;
    if ((error = read_class(grading, &labs)) || (error = check_labs_named(grading)) ||
        (error = add_labs(grading, &labs)) ||
        (error = intake_check_labs(&grading->class, course, &labs)) ||
        (error = add_columns(grading)) ||
        (course->late.percent_per_day && (error = check_late_policy(grading))))
        return error;
    mysteries_match_files(grading);
    if (grading->store.fault)
        return str_copy(grading->store.fault);
    bool draws_data = false;
    for (int i = 0; i < grading->lab_count; i++)
        draws_data |= !grading->labs[i].lab->assignment;
    if (!course->seed && draws_data)
        strlist_add(&grading->notices, "the hidden tests used the kit's public seed; set a secret "
                                       "one in a course file");
    if (grading->options.mechanism == CONFINE_NONE)
        strlist_add(&grading->notices, "students' code ran unconfined");
    return NULL;
}
