/** @file results_json.c
 *  results.json: all that is known, for the instructor's own scripts. docs/results.md has the
 *  format. */
#include "report/report.h"

#include "base/kit.h"
#include "report/draft.h"
#include "report/points_json.h"
#include "values/moment.h"

#include <stdlib.h>

typedef struct {
    Draft draft;
    size_t students;
} Results;

static json_t *json_strings(const StrList *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, json_string(list->items[i]));
    return array;
}

static void add_json(Draft *draft, json_t *value, size_t flags) {
    AUTO_FREE char *text = json_dumps(value, flags | JSON_REAL_PRECISION(12));
    draft_add(draft, memory_checked(text));
    json_decref(value);
}

static void *begin(const Grading *grading) {
    json_t *labs = json_array();
    for (const GradedLab *lab = grading->labs; lab < grading->labs + grading->lab_count; lab++)
        json_array_append_new(labs,
                              json_pack("{si ss so}", "lab", lab->lab->number, "title",
                                        lab->lab->title, "max_points", points_json(lab->worth)));
    Results *results = memory_zeroed(1, sizeof *results);
    results->draft = draft_open(grading->out, "results.json");
    draft_add(&results->draft, "{");
    add_json(&results->draft,
             json_pack("{si ss ss ss so so so so}", "format", RESULTS_FORMAT, "grader", KIT_VERSION,
                       "course", grading->course.title, "from",
                       platform_names[grading->class.platform], "labs", labs, "max_total",
                       points_json(grading->worth), "notices", json_strings(&grading->notices),
                       "strays", json_strings(&grading->class.strays)),
             JSON_EMBED);
    draft_add(&results->draft, ", \"students\": [");
    return results;
}

static json_t *points_or_null(MarkStatus status, Points points) {
    return status == MARK_GRADED || status == MARK_MISSING ? points_json(points) : json_null();
}

static json_t *describe_file(const HandIn *file) {
    if (!file)
        return json_null();
    return json_pack("{ss ss ss? sb}", "path", file->path, "sha256", file->digest.hex, "handed_in",
                     file->time ? moment_text(file->time).text : NULL, "marked_late", file->late);
}

static json_t *describe_verdict(const Verdict *verdict) {
    return verdict ? record_to_json(&VERDICT_SCHEMA, verdict) : json_null();
}

static json_t *describe_mark(const LabMark *mark) {
    return json_pack(
        "{si ss so ss? so si so so so so so so}", "lab", mark->lab->lab->number, "status",
        mark_status_names[mark->status], "points", points_or_null(mark->status, mark->points),
        "summary", mark->summary, "file", describe_file(mark->file), "days_late", mark->days_late,
        "steps", json_strings(&mark->steps), "notices", json_strings(&mark->notices), "flags",
        json_strings(&mark->flags), "odd_imports", json_strings(&mark->odd_imports), "verdict",
        describe_verdict(mark->verdict), "gpu", describe_verdict(mark->gpu));
}

static void add(void *state, const Marks *marks) {
    Results *results = state;
    json_t *labs = json_array();
    for (int i = 0; i < marks->count; i++)
        json_array_append_new(labs, memory_checked(describe_mark(&marks->labs[i])));
    draft_add(&results->draft, results->students++ ? ",\n" : "\n");
    add_json(&results->draft,
             json_pack("{ss ss ss so so}", "id", marks->student->id, "name", marks->student->name,
                       "status", mark_status_names[marks->status], "total",
                       points_or_null(marks->status, marks->total), "labs", labs),
             JSON_INDENT(1));
}

static void end(void *state, char **error) {
    Results *results = state;
    draft_add(&results->draft, "\n]}\n");
    draft_close(&results->draft, error);
    free(results);
}

const Report results_report = {begin, add, end};
