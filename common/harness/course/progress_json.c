/** @file progress_json.c
 *  Reading and writing the progress file. */
#include "harness/course/progress.h"

#include "base/file.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/terminal.h"
#include "harness/course/assignment.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <string.h>

enum { PROGRESS_FORMAT = 1 };

static char *file_of(const Course *course) {
    return path_join(course->root, ".clinic/progress.json");
}

static json_t *load(const Course *course) {
    AUTO_FREE char *path = file_of(course);
    json_t *progress = json_load_file(path, 0, NULL);
    if (json_integer_value(json_object_get(progress, "format")) == PROGRESS_FORMAT &&
        json_is_object(json_object_get(progress, "labs")))
        return progress;
    json_decref(progress);
    if (path_exists(path)) {
        AUTO_FREE char *kept = str_format("%s.%.16s", path, sha256_file(path).hex);
        if (rename(path, kept) == 0)
            fprintf(stderr, "The progress file could not be read; it is kept as %s\n", kept);
    }
    return json_pack("{si s{}}", "format", PROGRESS_FORMAT, "labs");
}

static void save(const Course *course, const json_t *progress) {
    AUTO_FREE char *path = file_of(course);
    AUTO_FREE char *folder = path_parent(path);
    AUTO_FREE char *text = json_dumps(progress, JSON_INDENT(2));
    if (!directory_create(folder) || !file_write_text(path, text))
        terminal_error("cannot save your progress in %s: %s", path, strerror(errno));
}

const Lab *progress_current(const Course *course) {
    json_auto_t *progress = load(course);
    const json_t *current = json_object_get(progress, "current");
    return json_is_integer(current) ? course_find(course, (int)json_integer_value(current)) : NULL;
}

void progress_set_current(const Course *course, const Lab *lab) {
    json_auto_t *progress = load(course);
    json_object_set_new(progress, "current", json_integer(lab->number));
    save(course, progress);
}

/* The file format fixes this checksum. It only tells whether a lab was edited since its check. */
static char *source_digest(const Lab *lab) {
    AUTO_FREE char *source = lab_work_text(lab, lab->source);
    return str_format("%016" PRIx64, str_to_seed(source ? source : ""));
}

/** The object under @p key, which is made if it is missing. */
static json_t *object_in(json_t *parent, const char *key) {
    if (!json_is_object(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

static json_t *entry_of(json_t *progress, const Lab *lab) {
    AUTO_FREE char *key = str_format("%d", lab->number);
    return object_in(object_in(progress, "labs"), key);
}

LabProgress progress_of(Arena *arena, const Course *course, const Lab *lab) {
    json_auto_t *progress = load(course);
    const char *source = NULL, *reason = "", *summary = "";
    int passed = false, points = 0;
    json_unpack(entry_of(progress, lab), "{s?s s?b s?i s?s s?s}", "source", &source, "passed",
                &passed, "points", &points, "reason", &reason, "summary", &summary);
    AUTO_FREE char *digest = source_digest(lab);
    return (LabProgress){
        source != NULL, str_equal(source, digest),         passed,
        points,         arena_format(arena, "%s", reason), arena_format(arena, "%s", summary)};
}

void progress_forget(const Course *course, const Lab *lab) {
    json_auto_t *progress = load(course);
    json_object_clear(entry_of(progress, lab));
    save(course, progress);
}

size_t progress_hints_seen(const Course *course, const Lab *lab, const char *section) {
    json_auto_t *progress = load(course);
    const json_int_t seen =
        json_integer_value(json_object_get(object_in(entry_of(progress, lab), "hints"), section));
    return seen > 0 ? (size_t)seen : 0;
}

void progress_note_hints(const Course *course, const Lab *lab, const char *section, size_t count) {
    json_auto_t *progress = load(course);
    json_object_set_new(object_in(entry_of(progress, lab), "hints"), section,
                        json_integer((json_int_t)count));
    save(course, progress);
}

Verdict progress_judge(const Course *course, const JudgeRequest *request) {
    /* Taken first, so that a save during the check leaves the entry stale rather than wrong. */
    AUTO_FREE char *digest = source_digest(request->lab);
    const Verdict verdict = judge(request);
    if (verdict.outcome == OUTCOME_NOT_JUDGED)
        return verdict;
    json_auto_t *progress = load(course);
    json_object_update_new(entry_of(progress, request->lab),
                           json_pack("{ss sb si ss ss}", "source", digest, "passed",
                                     verdict.outcome == OUTCOME_PASSED, "points", verdict.points,
                                     "reason", verdict.reason, "summary", verdict.summary));
    save(course, progress);
    return verdict;
}

const Lab *progress_next(const Course *course, const Lab *lab) {
    for (int step = 1; step < course->count; step++) {
        const Lab *candidate = &course->labs[(lab - course->labs + step) % course->count];
        AUTO_ARENA Arena arena = {0};
        if (!progress_of(&arena, course, candidate).passed)
            return candidate;
    }
    return NULL;
}
