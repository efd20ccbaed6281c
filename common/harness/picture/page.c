/** @file page.c
 *  The frame of the page, and a section for each finding. */
#include "harness/picture/page.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "harness/picture/pictures.h"

EMBED_TEXT(explanation_style, "common/harness/picture/page.css");

static Picture *picture_of(const Finding *finding) {
    static Picture *const pictures[FINDING_UNSUPPORTED + 1] = {
        [FINDING_UNWRITTEN_COPY] = draw_coverage,     [FINDING_SHORT_GRID] = draw_coverage,
        [FINDING_SHORT_COPY] = draw_coverage,         [FINDING_OUT_OF_BOUNDS] = draw_layout,
        [FINDING_SHARED_RACE] = draw_timelines,       [FINDING_GLOBAL_RACE] = draw_timelines,
        [FINDING_SAME_VALUE_RACE] = draw_timelines,   [FINDING_UNINITIALIZED_READ] = draw_launches,
        [FINDING_HOST_POINTER] = draw_pointer,        [FINDING_POINTER_TABLE] = draw_pointer,
        [FINDING_BARRIER_DIVERGENCE] = draw_barriers, [FINDING_EARLY_EXIT] = draw_barriers};
    return finding && finding->detail.any ? pictures[finding->kind] : NULL;
}

bool explanation_has_picture(const Finding *finding) {
    return picture_of(finding) != NULL;
}

/* A host-pointer error and its pointer-table warning have the same picture. */
static bool repeats_picture(const Finding *finding, const Finding *previous) {
    if (picture_of(previous) != draw_pointer || picture_of(finding) != draw_pointer)
        return false;
    const PointerDetail *one = finding->detail.pointer, *other = previous->detail.pointer;
    return str_equal(one->entry, other->entry) && str_equal(one->target, other->target);
}

static void add_sites(StrBuf *out, const Finding *finding, size_t number) {
    strbuf_add(out, "<ul>\n");
    FOR_EACH (site, finding->sites) {
        AUTO_FREE char *link =
            str_format("a href=\"#site-%zu-%td\"", number, site - finding->sites.items);
        AUTO_FREE char *source = str_trimmed(site->source ? site->source : "");
        strbuf_add(out, "<li>");
        if (site->line)
            html_add_element(out, link, "%s:%d", path_name(site->file), site->line);
        strbuf_add_html(out, site->label ? site->label : "");
        html_add_element(out, "code", "%s", source);
        strbuf_add(out, "</li>\n");
    }
    strbuf_add(out, "</ul>\n");
}

static void add_finding(StrBuf *out, const Finding *finding, const Finding *previous,
                        size_t number) {
    if (picture_of(finding) && !repeats_picture(finding, previous)) {
        strbuf_add(out, "<figure>");
        picture_of(finding)(out, finding);
        strbuf_add(out, "</figure>\n");
    }
    add_sites(out, finding, number);
    FOR_EACH (note, finding->notes)
        html_add_element(out, "p", "Note: %s", *note);
    if (finding->count > 1)
        html_add_element(out, "p class=\"soft\"", "Seen %" PRIu64 " times; this is the first.",
                         finding->count);
    if (finding->help) {
        strbuf_add(out, "<p><b>Help:</b> ");
        strbuf_add_html(out, finding->help);
        strbuf_add(out, "</p>\n");
    }
}

static void add_later_lines(StrBuf *out, const char *text) {
    AUTO_STRLIST StrList lines = strlist_split(text, "\n");
    for (size_t i = 1; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (str_starts_with(line, PATTERN_NOTE) || str_starts_with(line, ORIGIN_NOTE))
            continue; /* they are drawn */
        line += str_starts_with(line, "note: ") ? strlen("note: ") : strspn(line, " |");
        html_add_element(out, "p", "Note: %s", line);
    }
}

static void add_wrong_array(StrBuf *out, const WrongArray *array) {
    if (array->pattern.text) {
        strbuf_add(out, "<figure>");
        html_add_element(out, "figcaption", "The elements that are not right: %s",
                         array->pattern.text);
        draw_result_map(out, array);
        strbuf_add(out, "</figure>\n");
    }
    if (!array->origin.writer)
        return;
    strbuf_add(out, "<figure>");
    draw_origin_tree(out, &array->origin);
    strbuf_add(out, "</figure>\n");
}

/** Draws what a wrong result or a broken rule is about. Each cost is drawn once on a page. */
static void add_pictures(StrBuf *out, Explanation *page, const Problem *problem) {
    if (problem->kind == PROBLEM_WRONG_RESULT && page->wrong_array)
        add_wrong_array(out, page->wrong_array);
    if (!problem->rule || !page->profile)
        return;
    const unsigned costs = costs_in_rule(problem->rule->limit) & ~page->omitted_costs;
    explanation_add_worst(out, page->profile, costs);
    page->omitted_costs |= costs;
}

static bool differ_only_in_numbers(const char *one, const char *other) {
    for (;; one++, other++) {
        while (isdigit((unsigned char)*one))
            one++;
        while (isdigit((unsigned char)*other))
            other++;
        if (*one != *other || !*one)
            return *one == *other;
    }
}

static bool share_a_line(const Problem *one, const Problem *other) {
    FOR_EACH (site, one->sites)
        FOR_EACH (other_site, other->sites)
            if (site->line && site->line == other_site->line &&
                str_equal(site->file, other_site->file))
                return true;
    return false;
}

/** The first of @p problems that is of the same kind as @p problem, and about the same thing. */
static const Problem *find_similar(const Problems *problems, const Problem *problem) {
    FOR_EACH (other, *problems)
        if (str_equal(other->reason, problem->reason) &&
            (differ_only_in_numbers(other->message, problem->message) ||
             share_a_line(other, problem)))
            return other;
    return NULL;
}

/** Names the problems among @p all that have no section because they are like @p shown. */
static void add_similar(StrBuf *out, const Problems *all, const Problems *sections,
                        const Problem *shown) {
    size_t count = 0;
    FOR_EACH (problem, *all) {
        if (find_similar(sections, problem) != shown || count++ == 0 || count > MOST_FINDINGS_SHOWN)
            continue;
        const SourceSite *site = problem->sites.items;
        if (problem->sites.count && site->line)
            html_add_element(out, "p class=\"soft\"", "Also at %s:%d: %s", path_name(site->file),
                             site->line, problem->message);
        else
            html_add_element(out, "p class=\"soft\"", "Also: %s", problem->message);
    }
    if (count > MOST_FINDINGS_SHOWN)
        html_add_element(out, "p class=\"soft\"", "And %zu more like it.",
                         count - MOST_FINDINGS_SHOWN);
}

static void add_problem(StrBuf *out, Explanation *page, const Problems *all, size_t number) {
    const Problem *problem = &page->problems.items[number - 1];
    const Finding *finding = problem->finding;
    const bool is_warning = finding && finding->severity == SEVERITY_WARNING;
    strbuf_addf(out, "<section id=\"finding-%zu\"><h2>", number);
    html_add_element(out, is_warning ? "span class=\"warning\"" : "span class=\"error\"",
                     "%zu. %s:", number, is_warning ? "Warning" : "Error");
    strbuf_add_html(out, problem->message);
    html_add_element(out, "span class=\"soft\"", " [%s]", problem->reason);
    strbuf_add(out, "</h2>\n");
    add_pictures(out, page, problem);
    if (finding)
        add_finding(out, finding, number > 1 ? problem[-1].finding : NULL, number);
    else
        add_later_lines(out, problem->text);
    if (problem->test.input && *problem->test.input)
        html_add_element(out, "p", "Note: this is from the test with %s", problem->test.input);
    add_similar(out, all, &page->problems, problem);
    strbuf_add(out, "</section>\n");
}

char *explanation_page(const Explanation *explanation) {
    StrBuf out = {0};
    AUTO_ARENA Arena arena = {0};
    Explanation page = *explanation;
    page.problems = (Problems){0};
    FOR_EACH (problem, explanation->problems)
        if (!find_similar(&page.problems, problem))
            ARENA_PUSH(&arena, page.problems, *problem);
    const size_t count = page.problems.count;
    html_begin(&out, "clinic", explanation->title, explanation_style);
    html_add_element(&out, "h1", "%s", explanation->title);
    html_add_element(&out, "p", "%s", explanation->summary);
    for (size_t i = 0; i < count && i < MOST_FINDINGS_SHOWN; i++)
        add_problem(&out, &page, &explanation->problems, i + 1);
    if (count > MOST_FINDINGS_SHOWN)
        html_add_element(&out, "p", "%zu more findings are not shown; start with the first.",
                         count - MOST_FINDINGS_SHOWN);
    explanation_add_costs(&out, &page);
    explanation_add_sources(&out, &page);
    html_end(&out);
    return strbuf_take(&out);
}
