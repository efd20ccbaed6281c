/** @file tests/mysteries/generator.c
 *  Reading a pool and generating from it, with no compiler. */
#include "example.h"

#include "base/file.h"
#include "base/path.h"
#include "base/token.h"

#include <string.h>

static const char *seed_number(int number) {
    return arena_format(&example_arena, "%d", number);
}

TEST(the_manuals_example_is_the_one_that_is_tested) {
    AUTO_FREE char *page = file_read("docs/writing-a-mystery.md", NULL);
    AUTO_STRLIST StrList names = directory_list(EXAMPLE);
    ck_assert_uint_eq(names.count, 5);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = path_join(EXAMPLE, names.items[i]);
        AUTO_FREE char *text = file_read(path, NULL);
        assert_contains(page, text);
    }
}

/* Graded work is marked by making its mystery again, so these bytes must never change. */
TEST(a_seed_gives_the_same_bytes_in_every_release) {
    const Mystery mystery = example_mystery(example_series(EXAMPLE, 3), "owl");
    ck_assert_str_eq(mystery.ticket, "4d3b896cb9-68eade");
}

TEST(names_sizes_and_order_vary_and_functions_stay_below_those_that_they_use) {
    const MysterySeries *series = example_series(EXAMPLE, 2);
    AUTO_STRLIST StrList variants = {0};
    for (int seed = 0; seed < 400; seed++) {
        const Mystery mystery = example_mystery(series, seed_number(seed));
        const char *text = mystery.starter, *body = strstr(text, "/* Adds");
        if (!strlist_contains(&variants, body))
            strlist_add(&variants, body);
        ck_assert_int_eq(!strstr(text, "BLOCK = 64;"), !strstr(text, "READINGS = 700;"));
        ck_assert(strstr(text, "__global__") < strstr(text, "void moving_sum"));
        ck_assert(strstr(text, "int blocks_for") < strstr(text, "void moving_sum"));
        ck_assert_int_eq(
            token_find(text, "tile") + token_find(text, "window") + token_find(text, "staged"), 1);
        assert_contains(mystery_explanation(&mystery).items[0],
                        strstr(text, "BLOCK = 64;") ? "own 64 were" : "own 128 were");
    }
    ck_assert_uint_eq(variants.count, 3 * 3 * 2 * 2);
}

TEST(the_solution_differs_only_in_the_fault_whose_lines_are_known) {
    const MysterySeries *series = example_series(EXAMPLE, 3);
    for (int seed = 0; seed < 20; seed++) {
        const Mystery mystery = example_mystery(series, seed_number(seed));
        const char *fixed =
            example_edit(example_edit(mystery.starter, "k < BLOCK && ", ""), "    const int t",
                         "    __syncthreads();\n    const int t");
        ck_assert_str_eq(strstr(fixed, "/* Adds"), strstr(mystery.solution, "/* Adds"));
        const int line = example_line_of(mystery.starter, "k < BLOCK && ");
        ck_assert_str_eq(line_numbers_text(&example_arena, &mystery.lines[0]),
                         arena_format(&example_arena, "lines %d-%d", line - 1, line + 1));
        ck_assert(mystery.lines[1].count == 1 && mystery.lines[1].items[0] == line);
    }
}

TEST(a_ticket_finds_its_mystery_after_the_pool_has_grown_but_not_with_another_secret) {
    shell_expect(0, "for name in moving-sum a b c d; do cp -R \"$KIT\"/" EXAMPLE " $name; done\n"
                    "sed -i 's/sensor/gauge/' ?/program.cu");
    const MysterySeries *before = example_series(EXAMPLE, 1);
    MysterySeries *after = example_series(test_directory(), 1);
    for (int seed = 0; seed < 10; seed++) {
        const Mystery given = example_mystery(before, seed_number(seed));
        const char *ticket = mystery_ticket_in(&example_arena, given.starter);
        after->secret = before->secret;
        ck_assert_pstr_eq(mystery_find(&example_arena, after, ticket).solution, given.solution);
        after->secret = "another";
        ck_assert_ptr_null(mystery_find(&example_arena, after, ticket).fault);
    }
}

TEST(a_deletion_leaves_no_blank_line_that_shows_where_it_was) {
    shell_expect(0, "cp \"$KIT\"/" EXAMPLE
                    "/* .; sed -i 's/^    __syncthreads();$/\\n&\\n/' program.cu\n"
                    "sed -i '/^     /d' faults.md");
    const Mystery mystery = example_mystery(example_series(test_directory(), 1), "owl");
    assert_contains(mystery.starter, " : 0;\n\n    const int t");
    ck_assert_uint_eq(mystery.lines[0].count, 3);
}

TEST(arguments_stay_lined_up_under_a_renamed_function) {
    shell_expect(0, "cp \"$KIT\"/" EXAMPLE "/* .\n"
                    "sed -i \"s/int \\*out, /&\\n$(printf %31s)/\" program.cu");
    const MysterySeries *series = example_series(test_directory(), 1);
    for (int seed = 0; seed < 10; seed++) {
        const char *line = strstr(example_mystery(series, seed_number(seed)).starter, "__global__");
        ck_assert_uint_eq(strspn(strchr(line, '\n') + 1, " "), strcspn(line, "(") + 1);
    }
}

static const struct {
    const char *edit, *complaint;
} mistakes[] = {
    {"s/^-    __syncthreads();/-    __syncwarp();/", "matches program.cu in 0 places"},
    {"s/^level: 2/level: two/", "under 'short-halo': 'level' is 'two'"},
    {"s/^kind: barrier/kinds: barrier/", "there is no key 'kinds'"},
    {"/^hint: Follow/d", "a second 'hint' is missing"},
    {"s/window, staged/window, first/", "'tile' cannot become 'first'"},
    {"s/^tile:/tiles:/", "program.cu has no 'tiles'"},
    {"s/1000, 700/1000/", "'READINGS' needs 2 values"},
    {"s/no-barrier, short-halo/no-barrier, halo/", "'combines' must name two other faults"},
    {"s/^         tile/-        tile/", "both faults change line 11"},
    {"s/^## short-halo/## no-barrier/", "two faults have this name"},
    {"d", "there is no fault"}};

TEST_EACH(a_mistake_in_the_faults_is_named, mistakes) {
    AUTO_FREE char *script =
        str_format("cp \"$KIT\"/" EXAMPLE "/* .; sed -i '%s' faults.md", mistakes[_i].edit);
    shell_expect(0, script);
    AUTO_FREE char *error = mystery_pool_add(&example_arena, &(MysteryPool){0}, test_directory());
    assert_contains(error ? error : "", mistakes[_i].complaint);
}

TEST(files_saved_on_windows_give_the_same_mystery) {
    shell_expect(0, "cp -R \"$KIT\"/" EXAMPLE " .; sed -i 's/$/\\r/; 1s/^/\\xef\\xbb\\xbf/' */*\n"
                    "sed -i 's/^level:/Level :/' */faults.md");
    ck_assert_str_eq(example_mystery(example_series(test_directory(), 3), "owl").starter,
                     example_mystery(example_series(EXAMPLE, 3), "owl").starter);
}

TEST_LOOP(the_kits_pools_have_every_level_and_over_two_fifths_cause_no_finding, 2 * TOP_LEVEL) {
    enum { SEEDS = 200 };
    const MysterySeries *series = example_series(_i % 2 ? GRADED_POOL : PRACTICE_POOL, 1 + _i / 2);
    AUTO_STRLIST StrList programs = {0};
    int silent = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        const Mystery mystery = mystery_choose(
            &example_arena, series, mystery_serial(&example_arena, series, seed_number(seed)));
        ck_assert(mystery.fault && mystery.fault->level == series->level);
        silent += fault_is_silent(mystery.fault);
        if (!strlist_contains(&programs, mystery.program->name))
            strlist_add(&programs, mystery.program->name);
    }
    ck_assert_int_ge(silent, SEEDS * 2 / 5);
    ck_assert_uint_eq(programs.count, series->pool.count);
}

TEST_LOOP(nothing_that_a_student_gets_names_the_fault, 2) {
    MysterySeries *series = example_series(_i ? GRADED_POOL : PRACTICE_POOL, 1);
    series->use = _i ? MYSTERY_EXAM : MYSTERY_PRACTICE;
    ck_assert_uint_gt(series->pool.count, 0);
    FOR_EACH (program, series->pool)
        FOR_EACH (fault, program->faults) {
            AUTO_ARENA Arena arena = {0};
            Mystery mystery = {.arena = &arena,
                               .series = series,
                               .serial = "0",
                               .program = program,
                               .fault = fault};
            mystery_generate(&mystery);
            const MysteryFiles files = mystery_files(&mystery);
            FOR_EACH (file, files) {
                assert_lacks(file->text, mystery_words(&mystery, fault->why));
                assert_lacks(file->text, mystery_hints(&mystery).items[0]);
                if (!fault_is_silent(fault))
                    assert_lacks(file->text, fault->expect);
            }
            assert_lacks(mystery.starter, "\n\n\n");
            ck_assert_uint_gt(mystery.lines[fault->part_count - 1].count, 0);
        }
}
