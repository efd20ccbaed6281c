/** @file integrity.c
 *  Flags a file that is the reference solution apart from names and layout, or that answers
 *  another student's mystery. A flag is evidence for a person to weigh, and changes no mark. */
#include "marks/marks.h"

#include "base/token.h"
#include "harness/course/assignment.h"
#include "harness/mystery/programs.h"
#include "values/pattern.h"

#include <string.h>

/** A solution that adds no more lines of code than this is one that many find on their own. */
enum { SMALL_FIX_LINES = 8 };

/** The words that a student cannot rename. */
static Pattern fixed_words = {
    .text =
        "^(__.*|cu(da|blas|rand).+|atomic.+|(thread|block)Idx|(block|grid)Dim|warpSize|dim3|"
        "if|else|for|while|do|switch|case|break|continue|return|sizeof|const|static|volatile|"
        "extern|struct|void|bool|char|short|int|long|unsigned|float|double|u?int[0-9]+_t|size_t|"
        "true|false|f?(min|max|abs)f?|(sqrt|exp|log|sin|cos|pow|floor|ceil)f?|main)$"};

/** Appends @p token to @p shape, with a name as its place among those that have been seen. */
static void add_token(StrBuf *shape, StrList *names, const Token *token, bool is_member) {
    AUTO_FREE char *text = str_copy_n(token->start, token->length);
    const bool is_axis = is_member && token->length == 1;
    if (token->kind != TOKEN_WORD || is_axis || pattern_find(&fixed_words, text, NULL)) {
        strbuf_addf(shape, "%s ", *text == '"' ? "\"" : text);
        return;
    }
    size_t place = 0;
    while (place < names->count && !str_equal(names->items[place], text))
        place++;
    if (place == names->count)
        strlist_add(names, text);
    strbuf_addf(shape, "$%zu ", place);
}

/** @return What is left of @p source without its names, comments, layout, includes, order of
 *  definitions and `main`, which is not marked. */
static char *shape_of(const char *source) {
    AUTO_STRLIST StrList definitions = {0};
    AUTO_STRLIST StrList names = {0};
    AUTO_STRBUF StrBuf shape = {0};
    int depth = 0;
    bool is_directive = false, is_member = false;
    for (Token token = {.start = source}; token_advance_to_code(&token);) {
        is_directive |= shape.length == 0 && token_is(&token, "#");
        add_token(&shape, &names, &token, is_member);
        is_member = token_is(&token, ".");
        depth += token_is(&token, "{") - token_is(&token, "}");
        Token next = token;
        if (token_advance_to_code(&next) &&
            (is_directive ? next.line == token.line || token_is(&token, "\\")
                          : depth > 0 || !(token_is(&token, "}") || token_is(&token, ";"))))
            continue;
        if (!strstr(shape.data, " main ( ") &&
            !(is_directive && strlist_contains(&names, "include")))
            strlist_add(&definitions, shape.data);
        strbuf_free(&shape);
        strlist_free(&names);
        is_directive = false;
    }
    strlist_sort(&definitions);
    return strlist_join(&definitions, "\n");
}

bool sources_have_one_shape(const char *one, const char *other) {
    AUTO_FREE char *first = shape_of(one);
    AUTO_FREE char *second = shape_of(other);
    return *first && str_equal(first, second);
}

static char *stored_text(const Grading *grading, const GradedLab *lab, Digest digest) {
    AUTO_FREE char *path = grading_source_path(grading, digest);
    char *text = lab_work_text(lab->lab, path);
    return text ? text : str_copy("");
}

static int lines_added(const char *starter, const char *solution) {
    AUTO_ARENA Arena arena = {0};
    const Texts lines = text_lines(&arena, solution);
    int count = 0, counted_line = -1;
    for (Token token = {.start = solution}; token_advance_to_code(&token);) {
        const char *line = lines.items[token.line];
        count += token.line != counted_line && !strstr(starter, line + strspn(line, " \t"));
        counted_line = token.line;
    }
    return count;
}

static bool has_solutions_comment(const char *source, const char *starter, const char *solution) {
    for (Token token = {.start = solution}; token_advance(&token);) {
        AUTO_FREE char *text = str_copy_n(token.start, token.length);
        if (token.kind == TOKEN_COMMENT && !strstr(starter, text) && strstr(source, text))
            return true;
    }
    return false;
}

/* Every right answer to a mystery is its solution, so there that says nothing. */
void mark_flag_integrity(const Grading *grading, LabMark *mark) {
    const GradedLab *lab = mark->lab;
    if (mark->file->other_mystery && lab->lab->mystery)
        strlist_add(&mark->flags, mark->file->other_mystery);
    if (lab->lab->mystery || mark->verdict->outcome != OUTCOME_PASSED)
        return;
    AUTO_FREE char *source = stored_text(grading, lab, mark->file->digest);
    AUTO_FREE char *solution = stored_text(grading, lab, lab->solution);
    if (!sources_have_one_shape(source, solution))
        return;
    AUTO_FREE char *starter = stored_text(grading, lab, lab->starter);
    const int added = lines_added(starter, solution);
    strlist_addf(&mark->flags,
                 "it is the reference solution apart from names and layout%s (that solution has %d "
                 "new line%s of code%s)",
                 has_solutions_comment(source, starter, solution)
                     ? ", and has one of its comments word for word"
                     : "",
                 added, added == 1 ? "" : "s",
                 added <= SMALL_FIX_LINES ? ", so students often arrive at it on their own" : "");
}
