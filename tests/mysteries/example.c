/** @file tests/mysteries/example.c
 *  What the tests of mysteries share. */
#include "example.h"

#include <string.h>

Arena example_arena;

MysterySeries *example_series(const char *folder, int level) {
    MysterySeries *series = ARENA_NEW(&example_arena, MysterySeries, .level = level,
                                      .use = MYSTERY_GRADED, .secret = "secret", .lab_number = 30);
    ck_assert_pstr_eq(mystery_pool_add(&example_arena, &series->pool, folder), NULL);
    return series;
}

Mystery example_mystery(const MysterySeries *series, const char *seed) {
    Mystery mystery =
        mystery_choose(&example_arena, series, mystery_serial(&example_arena, series, seed));
    ck_assert_ptr_nonnull(mystery.fault);
    mystery_generate(&mystery);
    return mystery;
}

int example_line_of(const char *text, const char *part) {
    assert_contains(text, part);
    int line = 1;
    for (const char *end = strstr(text, part); text < end; text++)
        line += *text == '\n';
    return line;
}

const char *example_edit(const char *text, const char *from, const char *to) {
    assert_contains(text, from);
    return arena_take(&example_arena, str_replace(text, from, to));
}
