/** @file marks.c
 *  Ranking problems, and deciding which of them cost which points. */
#include "harness/judge/marks.h"

#include <string.h>

/** Ranks, best fixed first. The lab's own findings take the ranks below the first of these. */
enum { RANK_FINDING = 64, RANK_STOPPED, RANK_WRONG_RESULT, RANK_RULE, RANK_COUNT };

static int rank_of(const Lab *lab, const Problem *problem) {
    if (problem->rule)
        return RANK_RULE;
    if (problem->kind == PROBLEM_WRONG_RESULT)
        return RANK_WRONG_RESULT;
    if (!problem->finding && problem->kind != PROBLEM_SANITIZER)
        return RANK_STOPPED;
    AUTO_FREE char *own = str_format("%s,%s", lab->starter_reasons ? lab->starter_reasons : "",
                                     lab->fault_reasons ? lab->fault_reasons : "");
    const int place = reason_index(own, problem->reason);
    return place >= 0 && place < RANK_FINDING ? place : RANK_FINDING;
}

static bool is_same_cause(const Problem *one, const Problem *other) {
    bool same = str_equal(one->reason, other->reason) && one->sites.count == other->sites.count;
    for (size_t i = 0; same && i < one->sites.count; i++)
        same = one->sites.items[i].line == other->sites.items[i].line &&
               str_equal(one->sites.items[i].file, other->sites.items[i].file);
    return same;
}

/* Rules keep the order of lab.ini, whichever test broke them first. */
static int place_among_rules(const Lab *lab, const Problem *problem) {
    for (int i = 0; problem->rule && i < lab->rule_count; i++)
        if (str_equal(lab->rules[i].name, problem->rule->name))
            return i;
    return 0;
}

static int sort_key(const Lab *lab, const Problem *problem) {
    const int rank = problem->test.hidden * RANK_COUNT + rank_of(lab, problem);
    return rank * MAX_RULES + place_among_rules(lab, problem);
}

Problems marks_order(Arena *arena, const Lab *lab, const Problems *problems) {
    Problems ordered = {0};
    FOR_EACH (problem, *problems) { /* visible tests come first in this list */
        size_t place = 0;
        while (place < ordered.count && !is_same_cause(&ordered.items[place], problem))
            place++;
        if (place < ordered.count) {
            ordered.items[place].is_fatal |= problem->is_fatal;
            continue;
        }
        ARENA_PUSH(arena, ordered, *problem);
        for (; place > 0 && sort_key(lab, &ordered.items[place - 1]) > sort_key(lab, problem);
             place--)
            ordered.items[place] = ordered.items[place - 1];
        ordered.items[place] = *problem;
    }
    return ordered;
}

const char *marks_describe(Arena *arena, const Problem *problem) {
    const Problem shown = problem_for_student(problem);
    return arena_format(arena, "%s%.*s [%s]", shown.test.hidden ? "in a hidden test, " : "",
                        (int)strcspn(shown.message, "\n"), shown.message, shown.reason);
}

static const Rule *rule_of(const Lab *lab, const Problem *problem) {
    return problem->rule ? &lab->rules[place_among_rules(lab, problem)] : NULL;
}

bool marks_is_own_fault(const Lab *lab, const Problem *problem) {
    return reason_index(lab->fault_reasons, problem->reason) >= 0;
}

/* The tests of one name, visible or hidden and in either build, are a group. */
typedef struct {
    int count, passed;
    bool passes_affected;  /* one of those that the starter fails has passed */
    uint64_t judged_rules; /* as in TestRun */
} Groups;

static bool group_passes(const Problems *problems, const char *name) {
    FOR_EACH (problem, *problems)
        if (!problem->rule && str_equal(problem->test.name, name))
            return false;
    return true;
}

static Groups count_groups(const Lab *lab, const TestRuns *tests, const Problems *problems) {
    Groups groups = {0};
    FOR_EACH (test, *tests) {
        const char *name = test->id.name;
        const TestRun *first = tests->items;
        while (!str_equal(first->id.name, name))
            first++;
        groups.judged_rules |= test->judged_rules;
        if (first != test)
            continue;
        const bool passes = group_passes(problems, name);
        groups.count++;
        groups.passed += passes;
        groups.passes_affected |= passes && reason_index(lab->unaffected_tests, name) < 0;
    }
    return groups;
}

/* Otherwise failing the one test that measures a cost would earn more than being slow. */
static bool was_not_judged(const Groups *groups, int rule) {
    return groups->passed < groups->count && !(groups->judged_rules >> rule & 1);
}

/** @return Why no point is earned, or NULL. */
static const char *why_nothing(Arena *arena, const Lab *lab, const Problems *ordered,
                               const Groups *groups) {
    FOR_EACH (problem, *ordered)
        if (problem->is_fatal || lab->mystery || marks_is_own_fault(lab, problem))
            return arena_format(arena, "no point is earned while this remains: %s",
                                marks_describe(arena, problem));
    if (groups->passed < groups->count && !groups->passes_affected &&
        (groups->passed || !lab->assignment))
        return arena_format(arena,
                            "no point is earned until a test that the starter fails passes: %s",
                            marks_describe(arena, ordered->items));
    return NULL;
}

/** @return Why the rules of @p criterion do not earn its points, or NULL. */
static const char *why_withheld(Arena *arena, const Lab *lab, const Problems *ordered,
                                const Groups *groups, const Criterion *criterion) {
    FOR_EACH (problem, *ordered)
        if (problem->rule && str_equal(rule_of(lab, problem)->criterion, criterion->name))
            return marks_describe(arena, problem);
    for (int i = 0; i < lab->rule_count; i++) {
        const Rule *rule = &lab->rules[i];
        const char *reason = arena_format(arena, "rule:%s", rule->name);
        const bool guards = str_equal(rule->criterion, criterion->name) ||
                            reason_index(lab->fault_reasons, reason) >= 0;
        if (guards && was_not_judged(groups, i))
            return arena_format(
                arena, "the rule '%s' is judged only once its tests get right results", rule->name);
    }
    return NULL;
}

static const char *why_share(Arena *arena, const Problems *ordered, const Groups *groups) {
    FOR_EACH (problem, *ordered)
        if (!problem->rule)
            return arena_format(arena, "%d of %d groups of tests pass: %s", groups->passed,
                                groups->count, marks_describe(arena, problem));
    return "met in every test";
}

static CriterionMark mark_of_test(Arena *arena, const Problems *problems,
                                  const Criterion *criterion, const char *nothing) {
    const char *why = nothing;
    FOR_EACH (problem, *problems)
        if (!why && !problem->rule && str_equal(problem->test.name, criterion->test))
            why = marks_describe(arena, problem);
    return (CriterionMark){criterion->name, criterion->says, why ? 0 : criterion->points,
                           criterion->points, why ? why : "passed"};
}

static void apply_cap(Arena *arena, const Lab *lab, const Problem *cause, CriterionMarks *marks) {
    int left = lab->max_points * SHORTCUT_CAP_PERCENT / 100;
    FOR_EACH (mark, *marks) {
        if (mark->points > left) {
            mark->points = left;
            mark->why = arena_format(arena, "the mark is at most %d%% while this remains: %s",
                                     SHORTCUT_CAP_PERCENT, marks_describe(arena, cause));
        }
        left -= mark->points;
    }
}

CriterionMarks marks_award(Arena *arena, const Lab *lab, const TestRuns *tests,
                           const Problems *problems) {
    const Problems ordered = marks_order(arena, lab, problems);
    const Groups groups = count_groups(lab, tests, problems);
    const char *nothing = why_nothing(arena, lab, &ordered, &groups);
    CriterionMarks marks = {0};
    long long offered = 0, earned = 0; /* running sums, so that the mark is rounded down once */
    for (int i = 0; i < lab->criterion_count; i++) {
        const Criterion *criterion = &lab->criteria[i];
        if (criterion->test) {
            ARENA_PUSH(arena, marks, mark_of_test(arena, problems, criterion, nothing));
            continue;
        }
        const char *why =
            nothing ? nothing : why_withheld(arena, lab, &ordered, &groups, criterion);
        const long long before = earned;
        offered += why ? 0 : criterion->points;
        earned = groups.count ? offered * groups.passed / groups.count : 0;
        ARENA_PUSH(arena, marks,
                   (CriterionMark){criterion->name, criterion->says, (int)(earned - before),
                                   criterion->points,
                                   why ? why : why_share(arena, &ordered, &groups)});
    }
    FOR_EACH (problem, ordered)
        if (problem->rule && !rule_of(lab, problem)->criterion)
            apply_cap(arena, lab, problem, &marks);
    return marks;
}

bool marks_are_possible(Arena *arena, const Lab *lab, const TestRuns *tests,
                        const Problems *problems) {
    const Groups groups = count_groups(lab, tests, problems);
    return groups.passed > 0 && !why_nothing(arena, lab, problems, &groups);
}
