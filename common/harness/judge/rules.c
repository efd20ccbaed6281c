/** @file rules.c
 *  Evaluating rules, and wording the broken ones. */

#include "harness/judge/marks.h"

#include <math.h>

#define COUNTER_ROW(name, meaning) {#name, meaning, offsetof(Counters, name)},
static const struct {
    const char *name;
    const char *meaning;
    size_t offset;
} COUNTERS[] = {KERNEL_COUNTERS(COUNTER_ROW) COST_COUNTERS(COUNTER_ROW) HOST_COUNTERS(COUNTER_ROW)};

static const char *in_words(Arena *arena, const Rule *rule, const char *left_side) {
    for (size_t i = 0; !rule->counts && i < COUNT_OF(COUNTERS); i++)
        if (str_equal(left_side, COUNTERS[i].name))
            return COUNTERS[i].meaning;
    return rule->counts ? rule->counts : arena_format(arena, "for '%s'", left_side);
}

static char *number_text(double value) {
    if (!isfinite(value))
        return str_copy("no number (a division by zero)");
    return str_format("%.*f", value == floor(value) ? 0 : 2, value);
}

static const char *what_it_costs(Arena *arena, const Lab *lab, const Rule *rule,
                                 const Problem *problem) {
    if (lab->mystery || marks_is_own_fault(lab, problem))
        return "no point is earned while it is broken";
    for (int i = 0; i < lab->criterion_count; i++)
        if (str_equal(lab->criteria[i].name, rule->criterion))
            return arena_format(arena, "breaking it costs %d of the %d points",
                                lab->criteria[i].points, lab->max_points);
    return arena_format(arena, "breaking it limits the mark to %d%%", SHORTCUT_CAP_PERCENT);
}

static Problem *broken_rule(Arena *arena, const Lab *lab, const Rule *rule,
                            const Comparison *comparison) {
    AUTO_FREE char *untrimmed = str_copy_n(rule->limit, comparison->left_length);
    AUTO_FREE char *left_side = str_trimmed(untrimmed);
    AUTO_FREE char *counted = number_text(comparison->left);
    AUTO_FREE char *bound = number_text(comparison->right);
    Problem *problem = problem_from_rule(
        arena,
        ARENA_NEW(arena, BrokenRule, rule->name, rule->limit, comparison->left, comparison->right),
        rule->says);
    problem_add_line(arena, problem, "note: the simulator counted %s %s; the lab asks for %s %s",
                     counted, in_words(arena, rule, left_side), comparison->relation, bound);
    problem_add_line(arena, problem, "note: the rule is %s, and %s", rule->limit,
                     what_it_costs(arena, lab, rule, problem));
    return problem;
}

static char *apply(Arena *arena, const Lab *lab, int index, const NamedNumbers *names,
                   TestRun *test, Problems *problems) {
    const Rule *rule = &lab->rules[index];
    Comparison comparison = {.holds = true};
    char *error = rule->when ? comparison_evaluate(rule->when, names, &comparison) : NULL;
    if (error || !comparison.holds)
        return error;
    test->judged_rules |= UINT64_C(1) << index;
    error = comparison_evaluate(rule->limit, names, &comparison);
    if (!error && !comparison.holds)
        ARENA_PUSH(arena, *problems, *broken_rule(arena, lab, rule, &comparison));
    return error;
}

char *rules_apply(Arena *arena, const Lab *lab, TestRun *test, const Counters *counters,
                  const NamedNumbers *sizes, Problems *problems) {
    NamedNumbers names = {0};
    FOR_EACH (size, *sizes)
        ARENA_PUSH(arena, names, *size);
    for (size_t i = 0; i < COUNT_OF(COUNTERS); i++) {
        const uint64_t *count = (const uint64_t *)((const char *)counters + COUNTERS[i].offset);
        ARENA_PUSH(arena, names, (NamedNumber){COUNTERS[i].name, (double)*count});
    }
    for (int i = 0; i < lab->rule_count; i++) {
        const Rule *rule = &lab->rules[i];
        AUTO_FREE char *error = rule->efficiency == test->id.optimized
                                    ? apply(arena, lab, i, &names, test, problems)
                                    : NULL;
        if (error)
            return str_format("labs/%s/lab.ini: in [rule %s]: %s", lab->name, rule->name, error);
    }
    return NULL;
}
