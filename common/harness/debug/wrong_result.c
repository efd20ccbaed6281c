/** @file wrong_result.c
 *  Runs the replay to where the wrong result is ready, and asks `origin` about it. */
#include "harness/debug/wrong_result.h"

#include "base/path.h"
#include "harness/debug/connection.h"
#include "harness/debug/test_replay.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

/** The replay stops at each error on its way. It is given up if one answer takes too long. */
enum { MOST_STOPS = 250, MOST_SECONDS = 60 };

/** A text in the notes, which the student's program could have overwritten. */
#define TEXT_OF(arena, field) arena_format(arena, "%.*s", (int)sizeof(field), field)

static bool run_to_result(const Connection *connection, const TestNotes *notes) {
    const struct timeval patience = {.tv_sec = MOST_SECONDS};
    setsockopt(connection->channel, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    AUTO_STRBUF StrBuf ignored = {0};
    for (int stop = 0; stop < MOST_STOPS && !notes->has_returned; stop++)
        if (connection_ask(connection, stop ? "continue" : "run", &ignored) != ANSWER_DONE)
            return false;
    return notes->has_returned;
}

/** Lines of sentences as clauses, without their capitals or their full stops. */
static const char *as_clauses(Arena *arena, const char *sentences) {
    AUTO_STRLIST StrList lines = strlist_split(sentences, "\n");
    FOR_EACH (line, lines) {
        (*line)[strlen(*line) - str_ends_with(*line, ".")] = '\0';
        **line = (char)tolower((unsigned char)**line);
    }
    return lines.count ? arena_take(arena, strlist_join(&lines, "; ")) : NULL;
}

static void ask_origin(Arena *arena, const Connection *connection, const TestNotes *notes,
                       const char *command, OriginNode *node) {
    AUTO_STRBUF StrBuf ignored = {0};
    if (connection_ask(connection, command, &ignored) == ANSWER_CLOSED)
        return;
    const OriginAnswer *answer = &notes->answer;
    node->writer = as_clauses(arena, TEXT_OF(arena, answer->writer));
    node->source = *answer->source ? TEXT_OF(arena, answer->source) : NULL;
    node->unset_line = answer->unset_line;
    for (size_t i = 0; i < answer->load_count && i < MOST_LOADS_KEPT; i++)
        ARENA_PUSH(arena, node->inputs, (OriginNode){.value = TEXT_OF(arena, answer->loads[i])});
    node->more_inputs = answer->load_count - node->inputs.count;
}

/* The test's output and warnings are in the verdict already, so the replay is silent. */
static OriginNode trace(Arena *arena, const TestReplay *replay, bool follows_inputs) {
    const TestNotes *notes = replay->notes;
    OriginNode root = {0};
    Connection connection;
    if (!connection_open(&connection, STRINGS(replay->worker), replay->input_path, true))
        return root;
    if (run_to_result(&connection, notes))
        ask_origin(arena, &connection, notes, "origin", &root);
    for (size_t i = 0; follows_inputs && i < root.inputs.count; i++) {
        if (i > 0) /* the numbers are those of the last answer */
            ask_origin(arena, &connection, notes, "origin", &(OriginNode){0});
        ask_origin(arena, &connection, notes, arena_format(arena, "origin %zu", i + 1),
                   &root.inputs.items[i]);
    }
    connection_close(&connection);
    return root;
}

/** The race in @p verdict that has an access on @p line, or NULL. */
static const Problem *race_on_line(const Verdict *verdict, int line) {
    FOR_EACH (problem, verdict->problems)
        FOR_EACH (site, problem->sites)
            if (line && site->line == line && str_ends_with(problem->reason, "-race"))
                return problem;
    return NULL;
}

const WrongArray *wrong_result_explain(const JudgeRequest *request, Verdict *verdict,
                                       bool follows_inputs) {
    Problem *problem = (Problem *)problem_of_kind(&verdict->problems, PROBLEM_WRONG_RESULT);
    const TestRun *test = problem && !request->on_gpu && !problem->test.optimized
                              ? test_replay_find(verdict, problem->test)
                              : NULL;
    if (!test)
        return NULL;
    AUTO_REPLAY TestReplay replay = test_replay_open(request, verdict, test);
    TestNotes *notes = replay.notes;
    if (!notes || !notes->kind || !str_starts_with(problem->message, notes->message))
        return NULL; /* such as a program that fails only now and then */
    snprintf(notes->source, sizeof notes->source, "%s",
             path_name(request->label ? request->label : request->lab->file_name));
    Arena *arena = &verdict->arena;
    WrongArray *array = ARENA_NEW(arena, WrongArray, 0);
    if (notes->kind == WRONG_ARRAY) {
        array->pattern = wrong_pattern(arena, notes);
        problem_add_line(arena, problem, PATTERN_NOTE "%s", array->pattern.text);
    }
    OriginNode *origin = &array->origin;
    if (notes->call >= 0)
        *origin = trace(arena, &replay, follows_inputs);
    array->notes = arena_copy(arena, notes, replay.size);
    const Problem *race = race_on_line(verdict, origin->unset_line);
    if (race)
        origin->writer =
            arena_format(arena, "%s, because of the %s above", origin->writer, race->reason);
    if (origin->writer)
        problem_add_line(arena, problem, ORIGIN_NOTE "%s", origin->writer);
    return array;
}
