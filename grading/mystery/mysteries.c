/** @file mystery/mysteries.c
 *  From the course file to labs, and from a file to its verdict. */
#include "mystery/mysteries.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "base/token.h"
#include "harness/mystery/named_lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *mysteries_folder(Arena *arena, int number) {
    return arena_take(arena,
                      lab_path(LAB_STUDENT, arena_format(arena, "%02d-mystery", number), NULL));
}

Mystery mysteries_deal(Arena *arena, const MysterySeries *series, const char *id) {
    Mystery mystery = mystery_choose(arena, series, mystery_serial_of(arena, series, id));
    if (mystery.fault)
        mystery_generate(&mystery);
    return mystery;
}

static const MysteryProgram *program_named(const MysteryPool *pool, const char *name) {
    FOR_EACH (program, *pool)
        if (strcasecmp(program->name, name) == 0)
            return program;
    return NULL;
}

/* A course's own program takes the place of the kit's of the same name. */
static char *read_pools(Grading *grading, MysteryPool *pool) {
    AUTO_FREE char *own = path_join(grading->kit.root, GRADED_POOL);
    AUTO_FREE char *kits = kit_path(GRADED_POOL);
    MysteryPool more = {0};
    char *error = mystery_pool_add(&grading->arena, pool, own);
    if (!error && !grading->kit.is_the_kits)
        error = mystery_pool_add(&grading->arena, &more, kits);
    FOR_EACH (program, more)
        if (!program_named(pool, program->name))
            ARENA_PUSH(&grading->arena, *pool, *program);
    return error || pool->count ? error : str_format("cannot read any program in %s", kits);
}

static char *choose_programs(Grading *grading, const char *list, MysteryPool *chosen) {
    MysteryPool all = {0};
    char *error = read_pools(grading, &all);
    AUTO_STRLIST StrList wanted = strlist_split(list ? list : "", ",; \t");
    AUTO_STRLIST StrList names = {0};
    FOR_EACH (program, all)
        strlist_add(&names, program->name);
    AUTO_FREE char *known = strlist_join(&names, ", ");
    for (size_t i = 0; i < wanted.count && !error; i++) {
        const MysteryProgram *program = program_named(&all, wanted.items[i]);
        if (program)
            ARENA_PUSH(&grading->arena, *chosen, *program);
        else
            error = str_format("there is no program '%s'; choose from %s", wanted.items[i], known);
    }
    if (wanted.count == 0)
        *chosen = all;
    return error;
}

/** Writes @p mystery as a lab of the course at @p root, and reads it into @p course. */
static Lab *add_as_lab(const Mystery *mystery, const char *root, Course *course, char **error) {
    const char *relative = mysteries_folder(mystery->arena, mystery->series->lab_number);
    AUTO_FREE char *folder = path_join(root, relative);
    if ((*error = mystery_write(mystery, folder)))
        return NULL;
    Lab *lab = course_add(course, root, path_name(folder));
    *error =
        lab->error ? str_format("the program %s: %s", mystery->program->name, lab->error) : NULL;
    return *error ? NULL : lab;
}

static char *add_sample(Grading *grading, const MysterySeries *series) {
    const Mystery sample = mysteries_deal(&grading->arena, series, "");
    if (!sample.fault)
        return str_format("no program has a fault of level %d", series->level);
    AUTO_FREE char *root = path_join(grading->private_dir, "samples");
    char *error = NULL;
    Lab *lab = add_as_lab(&sample, root, &grading->kit, &error);
    if (!lab)
        return error;
    free(lab->title);
    lab->title = str_copy(series->use == MYSTERY_EXAM ? "Exam" : "Mystery");
    lab->max_points += LINE_POINTS;
    AUTO_FREE char *folder = path_parent(lab->solution);
    return directory_create(folder) && file_write_text(lab->solution, sample.solution)
               ? NULL
               : str_format("cannot write %s: %s", lab->solution, strerror(errno));
}

static char *open_series(Grading *grading, int number) {
    const LabTerms *terms = &grading->course.lab[number];
    if (terms->mystery_level < 1 || terms->mystery_level > TOP_LEVEL)
        return str_copy("a mystery needs mystery_level = 1, 2 or 3");
    if (course_find(&grading->kit, number))
        return str_format(
            "the course has a lab %d already; remove it, or give the mystery another number",
            number);
    if (!grading->course.seed)
        return str_copy("mysteries are drawn from a secret; set seed under [course]");
    MysterySeries *series = grading->mysteries[number] =
        ARENA_NEW(&grading->arena, MysterySeries, .level = terms->mystery_level,
                  .use = terms->is_exam ? MYSTERY_EXAM : MYSTERY_GRADED,
                  .secret = grading->course.seed, .lab_number = number);
    char *error = choose_programs(grading, terms->programs, &series->pool);
    return error ? error : add_sample(grading, series);
}

char *mysteries_open(Grading *grading) {
    for (int number = 0; number < LAB_NUMBERS; number++) {
        const LabTerms *terms = &grading->course.lab[number];
        AUTO_FREE char *error = terms->mystery_level || terms->is_exam || terms->programs
                                    ? open_series(grading, number)
                                    : NULL;
        if (error)
            return str_format("%s: in [lab%d]: %s", grading->course.path, number, error);
    }
    return NULL;
}

/** Without a ticket, the function that @p source defines still tells whose tests to run. */
static Mystery any_mystery_like(Arena *arena, const MysterySeries *series, const char *source) {
    Mystery mystery = mysteries_deal(arena, series, "");
    FOR_EACH (program, series->pool)
        if (token_find(source, program->function))
            mystery = (Mystery){.arena = arena,
                                .series = series,
                                .serial = mystery.serial,
                                .program = program,
                                .fault = program->faults.items};
    mystery_generate(&mystery);
    return mystery;
}

static void add_line_mark(Verdict *verdict, CriterionMark mark) {
    Arena *arena = &verdict->arena;
    ARENA_PUSH(arena, verdict->criteria, mark);
    verdict->points += mark.points;
    verdict->max_points += mark.max_points;
    if (verdict->outcome == OUTCOME_PASSED && mark.points < mark.max_points)
        verdict->summary = arena_format(arena, "the tests pass, but %s", mark.why);
}

/** A verdict points into its lab. @return A copy that outlives it. */
static Verdict detached(const Verdict *verdict) {
    Arena arena = {0};
    AUTO_FREE char *text = record_write(&VERDICT_SCHEMA, verdict, false);
    const Verdict *read = verdict_read(&arena, text);
    Verdict copy =
        read ? *read : (Verdict){.outcome = OUTCOME_NOT_JUDGED, .summary = verdict->summary};
    copy.summary = arena_format(&arena, "%s", copy.summary);
    copy.arena = arena;
    return copy;
}

Verdict mysteries_judge(const Grading *grading, const JudgeRequest *request) {
    const MysterySeries *series = grading->mysteries[request->lab->number];
    AUTO_ARENA Arena arena = {0};
    AUTO_FREE char *text = file_read(request->source, NULL);
    const char *source = text ? text : "";
    const Mystery own = mystery_find(&arena, series, mystery_ticket_in(&arena, source));
    const Mystery mystery = own.fault ? own : any_mystery_like(&arena, series, source);
    AUTO_FREE char *root =
        str_format("%s/mystery-%s", grading->private_dir, path_name(request->work_dir));
    AUTO_FREE char *error = NULL;
    Course course = {0};
    JudgeRequest for_mystery = *request;
    for_mystery.lab = add_as_lab(&mystery, root, &course, &error);
    AUTO_VERDICT Verdict verdict = for_mystery.lab ? judge(&for_mystery) : (Verdict){.reason = ""};
    verdict_note_fault(&verdict, error);
    if (verdict.outcome != OUTCOME_NOT_JUDGED && !request->on_gpu)
        add_line_mark(&verdict, named_lines_mark(own.fault ? &own : NULL, source,
                                                 verdict.outcome == OUTCOME_PASSED));
    const Verdict kept = detached(&verdict);
    course_release(&course);
    return kept;
}

Mystery mysteries_of_file(Arena *arena, const Grading *grading, const GradedLab *lab,
                          const HandIn *file) {
    AUTO_FREE char *path = grading_source_path(grading, file->digest);
    AUTO_FREE char *source = file_read(path, NULL);
    return mystery_find(arena, grading->mysteries[lab->lab->number],
                        mystery_ticket_in(arena, source ? source : ""));
}

char *mysteries_fingerprint(const MysterySeries *series) {
    StrBuf text = {0};
    for (size_t i = 0; series && i < series->pool.count; i++)
        strbuf_addf(&text, " %s", series->pool.items[i].digest.hex);
    return strbuf_take(&text);
}
