/** @file assignment_ini.c
 *  The sections of lab.ini that only an assignment has. */
#include "base/path.h"
#include "harness/course/assignment.h"
#include "harness/course/lab_reader.h"

#include <math.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *take(Reader *reader, const char *key, const char *fallback) {
    const char *value = arena_take(&reader->lab->assignment->arena, reader_optional(reader, key));
    return value ? value : fallback;
}

static const char *file_name(Reader *reader, const char *key, const char *written) {
    if (!written)
        return NULL;
    char *name = arena_take(&reader->lab->assignment->arena, str_replace(written, "\\", "/"));
    name += str_starts_with(name, "./") ? 2 : 0;
    if (*name == '/' || strstr(name, ".."))
        reader_fail(reader, "'%s' names %s, which leads out of the assignment's folders", key,
                    name);
    return name;
}

static Texts file_names(Reader *reader, const char *key) {
    AUTO_STRLIST StrList words = strlist_split(take(reader, key, ""), ",; \t");
    Texts names = {0};
    FOR_EACH (word, words)
        ARENA_PUSH(&reader->lab->assignment->arena, names, file_name(reader, key, *word));
    return names;
}

static double real_number(Reader *reader, const char *key, const char *text) {
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *end || value < 0 || !isfinite(value))
        reader_fail(reader, "'%s' needs a number such as 0.001 or 1e-5, not '%s'", key, text);
    return value;
}

static NamedNumbers read_sizes(Reader *reader) {
    Arena *arena = &reader->lab->assignment->arena;
    AUTO_STRLIST StrList words = strlist_split(take(reader, "sizes", ""), "=,; \t");
    NamedNumbers sizes = {0};
    if (words.count % 2)
        reader_fail(reader, "write 'sizes' as in: sizes = rows = 30, columns = 200");
    for (size_t i = 0; i + 1 < words.count; i += 2)
        ARENA_PUSH(arena, sizes,
                   (NamedNumber){arena_format(arena, "%s", words.items[i]),
                                 real_number(reader, "sizes", words.items[i + 1])});
    return sizes;
}

static void check_pattern(Reader *reader, const char *pattern) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED) == 0)
        regfree(&compiled);
    else
        reader_fail(reader, "'ignore' must be a regular expression, and '%s' is not one", pattern);
}

/** Reads the keys that [assignment] can set for all tests. */
static void read_common_keys(Reader *reader, ProgramTest *test) {
    test->program = take(reader, "program", test->program);
    test->reference = take(reader, "reference", test->reference);
    test->output = file_name(reader, "output", take(reader, "output", test->output));
    test->ignore = take(reader, "ignore", test->ignore);
    test->format = reader_choice(reader, "compare", "text bytes floats", (int)test->format);
    test->seconds = (int)reader_number(reader, "seconds", test->seconds);
    const char *tolerance = take(reader, "tolerance", NULL);
    if (tolerance)
        test->tolerance = real_number(reader, "tolerance", tolerance);
    if (test->ignore)
        check_pattern(reader, test->ignore);
}

void reader_assignment(Reader *reader) {
    Assignment *assignment = reader->lab->assignment = memory_zeroed(1, sizeof(Assignment));
    assignment->hand_in = file_names(reader, "hand_in");
    assignment->provided = file_names(reader, "provided");
    assignment->build = arena_take(&assignment->arena, reader_required(reader, "build"));
    if (assignment->hand_in.count == 0 || strpbrk(assignment->hand_in.items[0], "*?["))
        reader_fail(reader, "'hand_in' must begin with the name of one file, as in: hand_in = "
                            "scan.cu *.cuh");
    free(reader_optional(reader, "packages")); /* grading/hosted/setup.sh reads it */
    read_common_keys(reader, &assignment->defaults);
}

static void add_criterion(Reader *reader, const ProgramTest *test) {
    Lab *lab = reader->lab;
    int place = 0;
    FOR_EACH (other, lab->assignment->tests)
        place += other->hidden;
    char *name = test->hidden ? str_format("hidden test %d", place) : str_copy(test->name);
    const int points = (int)reader_number(reader, "points", -1);
    lab->criteria[lab->criterion_count++] =
        (Criterion){.name = name,
                    .says = test->hidden ? str_format("Hidden test %d passes", place)
                                         : str_format("The test '%s' passes", name),
                    .points = points,
                    .needs = NEEDS_CLEAN,
                    .test = test->name,
                    .is_hidden = test->hidden};
    lab->max_points += points;
    lab->hidden_points += test->hidden ? points : 0;
}

/* Two sections of one name would be read as one, with their arguments joined. */
static void refuse_twins(Reader *reader) {
    int count = 0;
    for (size_t i = 0; i < reader->ini.count; i++)
        count += strcasecmp(reader->ini.entries[i].section, reader->heading) == 0 &&
                 strcasecmp(reader->ini.entries[i].key, "points") == 0;
    if (count > 1)
        reader_fail(reader, "'points' is given twice; does another test have this name?");
}

void reader_test(Reader *reader, const char *name) {
    refuse_twins(reader);
    Assignment *assignment = reader->lab->assignment;
    ProgramTest test = assignment->defaults;
    test.name = arena_take(&assignment->arena, str_trimmed(name));
    read_common_keys(reader, &test);
    test.arguments = take(reader, "arguments", "");
    test.input = file_name(reader, "input", take(reader, "input", NULL));
    test.expected = file_name(reader, "expected", take(reader, "expected", NULL));
    test.files = file_names(reader, "files");
    test.status = (int)reader_number(reader, "status", 0);
    test.sizes = read_sizes(reader);
    test.hidden = reader_choice(reader, "hidden", "no yes false true", 0) % 2;
    if (!test.program)
        reader_fail(reader, "'program' is missing, here and in [assignment]");
    if (strpbrk(test.name, "/, "))
        reader_fail(reader, "a test's name is one word, without a slash or a comma");
    FOR_EACH (other, assignment->tests)
        if (str_equal(other->name, test.name))
            reader_fail(reader, "another test has this name");
    ARENA_PUSH(&assignment->arena, assignment->tests, test);
    add_criterion(reader, &test);
}

static char *check_test_file(const Lab *lab, const ProgramTest *test, const char *name) {
    AUTO_FREE char *path = name ? assignment_test_file(lab, test, name) : NULL;
    AUTO_FREE char *hidden = lab_path(LAB_HIDDEN, lab->name, NULL);
    AUTO_FREE char *visible = lab_path(LAB_STUDENT, lab->name, NULL);
    if (name && !path)
        return str_format("in [test %s]: there is no file %s in %s", test->name, name,
                          test->hidden ? hidden : visible);
    if (name && name == test->expected && test->hidden && !str_starts_with(path, lab->hidden_tests))
        return str_format("in [test %s]: students can read %s; move it to %s", test->name, name,
                          hidden);
    return NULL;
}

char *assignment_check_files(const Lab *lab) {
    if (!path_is_directory(lab->starter))
        return str_copy("the folder starter/, with the project in it, is missing");
    char *error = NULL;
    bool has_visible_test = false;
    FOR_EACH (test, lab->assignment->tests) {
        has_visible_test |= !test->hidden;
        error = error ? error : check_test_file(lab, test, test->input);
        error = error ? error : check_test_file(lab, test, test->expected);
        FOR_EACH (name, test->files)
            error = error ? error : check_test_file(lab, test, *name);
    }
    return error || has_visible_test
               ? error
               : str_copy("an assignment needs a [test NAME] that is not hidden");
}
