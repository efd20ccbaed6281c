/** @file download.c
 *  Deals a download's entries out to the students. */
#include "intake/intake.h"

#include "base/path.h"
#include "intake/gradescope.h"
#include "intake/survey.h"
#include "values/pattern.h"
#include "values/text.h"

#include <stdlib.h>
#include <string.h>

enum { RECEIPT_LIMIT_BYTES = 1 << 20, METADATA_LIMIT_BYTES = 1 << 30 };

typedef struct {
    Layout layout;
    Store *store;
    Class *class;
    json_t *index; /* "id/name" -> the student's place in the class */
    StrBuf metadata;
    char *problem;
} Dealer;

static Student *student_for(Dealer *dealer, const Origin *origin) {
    AUTO_FREE char *key = str_format("%s/%s", origin->id, origin->name);
    const json_t *place = json_object_get(dealer->index, key);
    if (place)
        return &dealer->class->students[json_integer_value(place)];
    json_object_set_new(dealer->index, key, json_integer((json_int_t)dealer->class->count));
    return class_add(dealer->class, origin->id, origin->name);
}

/* Its first line is "Name: Student One (s1001)", with the label in the course's language. */
static void read_receipt(Student *student, const Entry *entry) {
    static Pattern name_line = {.text = "^[^:]*: *(.*) \\(([^()]+)\\) *$"};
    AUTO_STRBUF StrBuf bytes = {0};
    AUTO_FREE char *unread = entry_read(entry, RECEIPT_LIMIT_BYTES, &bytes);
    AUTO_FREE char *first = str_copy_n(strbuf_text(&bytes), strcspn(strbuf_text(&bytes), "\r\n"));
    AUTO_FREE char *line = text_printable(first);
    Match match;
    if (unread || !pattern_find(&name_line, line, &match))
        return;
    AUTO_FREE char *username = match_group(&match, 2);
    if (!str_ends_with(student->platform_id, username))
        return;
    free(student->name);
    free(student->id);
    student->name = match_group(&match, 1);
    student->id = str_copy(username);
}

/* Without a receipt, "ASSIGNMENT_USERNAME" is cut after what all of the class has in common, or
 * failing that at the last underscore. */
static void cut_assignment_from_ids(Class *class) {
    const char *first = class->count ? class->students[0].platform_id : "";
    size_t common = strlen(first);
    for (size_t i = 1; i < class->count; i++)
        while (strncmp(first, class->students[i].platform_id, common) != 0)
            common--;
    const char *shared_cut = memrchr(first, '_', common);
    for (Student *next = class->students; next < class->students + class->count; next++) {
        const char *cut = shared_cut ? next->id + (shared_cut - first) : strrchr(next->id, '_');
        if (cut && str_equal(next->id, next->platform_id))
            memmove(next->id, cut + 1, strlen(cut));
    }
}

static void note_stray(Dealer *dealer, const char *path, const Entry *entry) {
    int lab = 0;
    if (entry->type == ENTRY_FOLDER || file_name_is_litter(path))
        return;
    if (entry->type != ENTRY_FILE || file_name_climbs(path) || file_name_is_archive(path) ||
        file_name_fit(path, &lab) > NAME_UNCLEAR || strcasecmp(path_extension(path), ".cu") == 0)
        strlist_add(&dealer->class->strays, entry->path);
}

static bool deal(void *context, const Entry *entry) {
    Dealer *dealer = context;
    const Platform platform = dealer->layout.platform;
    if (file_name_is_litter(entry->path))
        return true;
    const bool unwrapped = entry->path[0] == '/' || str_starts_with(entry->path, "../");
    const char *path =
        entry->path + (unwrapped ? 0 : strnlen(entry->path, dealer->layout.wrapper_bytes));
    AUTO_ORIGIN Origin origin = {0};
    if (platform == FROM_GRADESCOPE && str_equal(path, "submission_metadata.yml"))
        dealer->problem = entry_read(entry, METADATA_LIMIT_BYTES, &dealer->metadata);
    else if (unwrapped || !platform_split(platform, path, &origin))
        note_stray(dealer, path, entry);
    else if (platform == FROM_BLACKBOARD && !origin.file[0] && entry->type == ENTRY_FILE)
        read_receipt(student_for(dealer, &origin), entry);
    else
        upload_take(dealer->store, student_for(dealer, &origin), &origin, entry);
    return !dealer->problem && !dealer->store->fault;
}

static char *deal_all(const char *path, Dealer *dealer) {
    char *problem = walk_path(path, deal, dealer);
    if (problem || dealer->problem)
        return problem ? problem : dealer->problem;
    if (dealer->layout.platform == FROM_BLACKBOARD)
        cut_assignment_from_ids(dealer->class);
    if (dealer->layout.platform == FROM_SINGLE && dealer->class->count == 0)
        class_add(dealer->class, "submission", "");
    if (dealer->class->count == 0)
        return str_copy("found no student's work; expected a platform's bulk download, or a folder "
                        "for each student (--from single takes one student's files)");
    return dealer->metadata.length ? gradescope_identify(dealer->class, &dealer->metadata) : NULL;
}

char *intake_read(const char *path, Platform platform, Store *store, Class *class) {
    json_auto_t *index = json_object();
    Dealer dealer = {.layout.platform = platform, .store = store, .class = class, .index = index};
    *class = (Class){0};
    AUTO_FREE char *problem = survey(path, &dealer.layout);
    if (!problem)
        problem = deal_all(path, &dealer);
    strbuf_free(&dealer.metadata);
    if (store->fault)
        return str_copy(store->fault);
    if (problem)
        return str_format("%s: %s", path, problem);
    class->platform = dealer.layout.platform;
    class_settle(class);
    strlist_sort(&class->strays);
    return NULL;
}
