/** @file labtest_expect.c
 *  The comparisons of labtest.h. Every element type fits a double exactly, so one loop serves. */
#include "harness/labtest.h"
#include "harness/suite/trial.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    double (*read)(const void *array, size_t index);
    size_t size;
    int digits; /* enough to tell any two values of the type apart */
    bool is_real, is_signed;
} ElementType;

#define DEFINE_ELEMENT_TYPE(name, type, digits) \
    static double read_##name(const void *array, size_t index) { \
        return ((const type *)array)[index]; \
    } \
    static const ElementType name = {read_##name, sizeof(type), digits, (type)0.5 != 0, \
                                     (type)-1 < 1};

DEFINE_ELEMENT_TYPE(floats, float, 9)
DEFINE_ELEMENT_TYPE(doubles, double, 17)
DEFINE_ELEMENT_TYPE(ints, int, 10)
DEFINE_ELEMENT_TYPE(unsigneds, unsigned, 10)
DEFINE_ELEMENT_TYPE(bytes, unsigned char, 3)

/* Every comparison with NaN is false, so NaN is close to nothing, itself included. */
static bool is_close(double got, double expected, double tolerance) {
    return got == expected ||
           (isfinite(expected) && fabs(got - expected) <= tolerance * fmax(1, fabs(expected)));
}

static const char *value_text(double value, int digits) {
    return isnan(value) ? "NaN" : arena_format(trial_arena(), "%.*g", digits, value);
}

Problem *wrong_result(const char *message) {
    return problem_new(trial_arena(), PROBLEM_WRONG_RESULT, "a result is wrong", "%s", message);
}

/** @p wrong comes without its two values. */
static Problem *mismatch(WrongResult wrong, double got, double expected, int digits) {
    Arena *arena = trial_arena();
    wrong.name = arena_format(arena, "%s", wrong.name);
    wrong.got = value_text(got, digits);
    wrong.expected = value_text(expected, digits);
    const char *index = wrong.index < 0 ? "" : arena_format(arena, "[%lld]", wrong.index);
    Problem *problem = wrong_result(arena_format(arena, "wrong result in %s%s: got %s, expected %s",
                                                 wrong.name, index, wrong.got, wrong.expected));
    problem->wrong = arena_copy(arena, &wrong, sizeof wrong);
    return problem;
}

/** Ends the test. A recording gets @p notes, which are about the array @p got or about none. */
static void fail_with(const Problem *problem, const char *name, TestNotes *notes, const void *got) {
    if (recording_is_on()) {
        snprintf(notes->name, sizeof notes->name, "%s", name);
        snprintf(notes->message, sizeof notes->message, "%s", problem->message);
        recording_add_mismatch(notes, got);
    }
    trial_fail(problem);
}

static TestNotes *notes_on(WrongKind kind, size_t count, ElementType type) {
    TestNotes *notes = arena_alloc(trial_arena(), sizeof *notes + (recording_is_on() ? count : 0));
    *notes = (TestNotes){.kind = kind,
                         .count = count,
                         .element_size = type.size,
                         .is_real = type.is_real,
                         .is_signed = type.is_signed};
    return notes;
}

static void expect_array(const char *name, const void *got, const void *expected, size_t count,
                         double tolerance, ElementType type) {
    size_t first = 0, last = 0, wrong = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_close(type.read(got, i), type.read(expected, i), tolerance))
            continue;
        first = wrong++ ? first : i;
        last = i;
    }
    if (wrong == 0)
        return;
    const WrongResult where = {
        .name = name, .index = (long long)first, .count = (long long)wrong, .of = (long long)count};
    Problem *problem =
        mismatch(where, type.read(got, first), type.read(expected, first), type.digits);
    TestNotes *notes = notes_on(WRONG_ARRAY, count, type);
    notes->first = notes->shown_index = first;
    for (size_t i = first; recording_is_on() && i <= last; i++)
        if (!is_close(type.read(got, i), type.read(expected, i), tolerance))
            notes->states[i] = ELEMENT_WRONG;
    if (wrong > 1)
        problem_add_line(trial_arena(), problem,
                         "note: %zu of the %zu values are wrong, from index %zu to %zu", wrong,
                         count, first, last);
    else if (count > 1)
        problem_add_line(trial_arena(), problem, "note: the rest of the %zu values are right",
                         count);
    if (isnan(type.read(got, first)))
        problem_add_line(trial_arena(), problem,
                         "note: an element that nothing wrote shows as NaN; check the "
                         "indices, and the size in bytes of any copy back");
    fail_with(problem, name, notes, got);
}

void lab_expect_floats(const char *name, const float *got, const float *expected, size_t count,
                       double tolerance) {
    expect_array(name, got, expected, count, tolerance, floats);
}

void lab_expect_doubles(const char *name, const double *got, const double *expected, size_t count,
                        double tolerance) {
    expect_array(name, got, expected, count, tolerance, doubles);
}

void lab_expect_ints(const char *name, const int *got, const int *expected, size_t count) {
    expect_array(name, got, expected, count, 0, ints);
}

void lab_expect_unsigneds(const char *name, const unsigned *got, const unsigned *expected,
                          size_t count) {
    expect_array(name, got, expected, count, 0, unsigneds);
}

void lab_expect_bytes(const char *name, const void *got, const void *expected, size_t count) {
    expect_array(name, got, expected, count, 0, bytes);
}

void lab_expect_number(const char *name, double got, double expected, double tolerance) {
    const int digits = tolerance >= 1e-8 ? floats.digits : doubles.digits;
    if (!is_close(got, expected, tolerance))
        fail_with(mismatch((WrongResult){.name = name, .index = -1}, got, expected, digits), name,
                  &(TestNotes){.kind = WRONG_NUMBER, .number = got}, NULL);
}

void lab_require(bool holds, const char *format, ...) {
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_take(trial_arena(), str_vformat(format, arguments));
    va_end(arguments);
    fail_with(wrong_result(message), "", &(TestNotes){.kind = WRONG_PROPERTY}, NULL);
}

void lab_require_element(bool holds, const char *name, const void *array, size_t index, int type,
                         const char *format, ...) {
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_take(trial_arena(), str_vformat(format, arguments));
    va_end(arguments);
    const ElementType types[] = {floats, doubles, ints, unsigneds, bytes};
    TestNotes *notes = notes_on(WRONG_ELEMENT, 1, types[type]);
    notes->shown_index = index;
    if (recording_is_on())
        notes->states[0] = ELEMENT_WRONG;
    fail_with(wrong_result(message), name, notes, (const char *)array + index * types[type].size);
}
