/** @file owners.c
 *  Whose mystery a file answers. It is marked as an answer to the one that its ticket names, even
 *  if that is another student's: the staff may have sent the wrong archive. */
#include "mystery/mysteries.h"

#include "base/file.h"
#include "harness/mystery/named_lines.h"
#include "values/text.h"

#include <string.h>

enum {
    LEAST_LIKENESS = 80, /* percent of a starter's lines that make a file an answer to it */
    CLEAR_LEAD = 8       /* percentage points by which another starter must be closer */
};

/** One student, and what was handed out to them. */
typedef struct {
    const Student *student;
    Texts serials;       /* of each of their ids, since the roster may have had other columns */
    const char *starter; /* of the first; made when it is first needed */
} Owner;

typedef struct {
    Grading *grading;
    const MysterySeries *series;
    Arena arena;
    LIST(Owner) owners;
} Matcher;

static const char *main_id(const Student *student) {
    return student->listed ? person_id(student->listed) : student->id;
}

static void add_owner(Matcher *matcher, const Student *student) {
    Owner owner = {.student = student};
    const char *ids[4 + ROSTER_ID_COLUMNS] = {main_id(student), student->id, student->platform_id,
                                              student->email};
    for (int column = 0; student->listed && column < ROSTER_ID_COLUMNS; column++)
        ids[4 + column] = student->listed->cells[column];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        if (ids[i] && *ids[i])
            ARENA_PUSH(&matcher->arena, owner.serials,
                       mystery_serial_of(&matcher->arena, matcher->series, ids[i]));
    ARENA_PUSH(&matcher->arena, matcher->owners, owner);
}

static bool holds_ticket(const Owner *owner, const char *ticket) {
    FOR_EACH (serial, owner->serials)
        if (ticket && str_starts_with(ticket, *serial))
            return true;
    return false;
}

static const char *starter_of(Matcher *matcher, Owner *owner) {
    AUTO_ARENA Arena scratch = {0};
    if (!owner->starter)
        owner->starter = arena_format(
            &matcher->arena, "%s",
            mysteries_deal(&scratch, matcher->series, main_id(owner->student)).starter);
    return owner->starter;
}

/** @return Whose starter @p source is clearly closer to than @p likeness percent, or NULL. */
static Owner *closer_owner(Matcher *matcher, const char *source, int likeness) {
    int best = likeness + CLEAR_LEAD > LEAST_LIKENESS ? likeness + CLEAR_LEAD : LEAST_LIKENESS;
    Owner *closest = NULL;
    for (size_t i = 0; i < matcher->owners.count && best <= 100; i++) {
        const int kept = lines_kept_percent(starter_of(matcher, &matcher->owners.items[i]), source);
        if (kept >= best)
            closest = &matcher->owners.items[i], best = kept + 1;
    }
    return closest;
}

static void restore_ticket(Store *store, HandIn *file, const char *source, const char *starter) {
    AUTO_FREE char *path = store_path(store, file->digest);
    AUTO_FREE char *text = str_format("%s\n%.*s\n", source, (int)strcspn(starter, "\n"), starter);
    AUTO_SOURCES Sources sources = sources_collect(path, text, header_find_on_disk, NULL);
    file->digest = store_save_sources(store, &sources);
}

static void flag(HandIn *file, const Owner *author, const Owner *owner, const char *evidence) {
    const Student *other = owner->student;
    if (owner != author && !text_same_id(author->student->group, other->group))
        file->other_mystery =
            str_format("it answers the mystery of %s%s%s%s: %s", other->id,
                       *other->name ? " (" : "", other->name, *other->name ? ")" : "", evidence);
}

static void check_ticket(Matcher *matcher, const Owner *author, HandIn *file, const char *ticket) {
    if (holds_ticket(author, ticket) || matcher->grading->class.platform == FROM_SINGLE)
        return;
    FOR_EACH (owner, matcher->owners)
        if (holds_ticket(owner, ticket)) {
            flag(file, author, owner, "its first comment has their ticket");
            return;
        }
    if (author->student->listed)
        file->other_mystery = str_copy("it answers a mystery that belongs to no id on this roster");
}

static void match_file(Matcher *matcher, Owner *author, HandIn *file) {
    AUTO_ARENA Arena arena = {0};
    Store *store = &matcher->grading->store;
    AUTO_FREE char *path = store_path(store, file->digest);
    AUTO_FREE char *source = file_read(path, NULL);
    const char *ticket = source ? mystery_ticket_in(&arena, source) : NULL;
    const Mystery named = mystery_find(&arena, matcher->series, ticket);
    if (ticket && !named.fault) {
        file->refusal = str_format("no mystery has its ticket, %s. Either the first comment was "
                                   "edited, or the seed, the lab's number or the programs are not "
                                   "those that the mysteries were made with",
                                   ticket);
        return;
    }
    if (ticket) {
        file->is_starter = str_equal(source, named.starter);
        check_ticket(matcher, author, file, ticket);
    }
    if (!source || file->other_mystery || matcher->grading->class.platform == FROM_SINGLE)
        return;
    const int likeness =
        lines_kept_percent(ticket ? named.starter : starter_of(matcher, author), source);
    Owner *closer = closer_owner(matcher, source, likeness);
    if (closer)
        flag(file, author, closer, "its code is closer to their starter than to this student's");
    if (!ticket && (closer || likeness >= LEAST_LIKENESS))
        restore_ticket(store, file, source, starter_of(matcher, closer ? closer : author));
}

void mysteries_match_files(Grading *grading) {
    for (const GradedLab *lab = grading->labs; lab < grading->labs + grading->lab_count; lab++) {
        const int number = lab->lab->number;
        Matcher matcher = {.grading = grading, .series = grading->mysteries[number]};
        for (size_t i = 0; matcher.series && i < grading->class.count; i++)
            add_owner(&matcher, &grading->class.students[i]);
        FOR_EACH (author, matcher.owners) {
            const char *picked = student_override(author->student, &grading->course, number).file;
            FOR_EACH (file, author->student->files)
                if (file->digest.hex[0] && !file->refusal &&
                    (file->lab == number || text_same_id(file->path, picked)))
                    match_file(&matcher, author, file);
        }
        arena_release(&matcher.arena);
    }
}
