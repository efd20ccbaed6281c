/** @file tests/grading/values.c
 *  Numbers, dates and names as people write them. */
#include "fixtures.h"
#include "values/moment.h"
#include "values/text.h"

static const struct {
    const char *text;
    Points points;
} numbers[] = {{"8", 800},    {"8.5", 850}, {"8,5", 850}, {"0.05", 5},   {".5", 50},
               {"1,000", -1}, {"-1", -1},   {"", -1},     {"8 pts", -1}, {"1e3", -1}};

TEST_EACH(points_are_read_exactly_or_refused, numbers) {
    Points points = 0;
    ck_assert_int_eq(points_parse(numbers[_i].text, &points) ? points : -1, numbers[_i].points);
}

TEST(points_round_halves_up_and_print_briefly) {
    ck_assert_str_eq(points_text(points_scale(1000, 2, 3)).text, "6.67");
    ck_assert_str_eq(points_text(points_scale(5, 1, 2)).text, "0.03");
    ck_assert_str_eq(points_text(1000).text, "10");
}

static const char *const dates[][2] = {
    {"2030-03-04 21:05:09", "2030-03-04 21:05:09 +0000"},
    {"2030-03-04T21:05:09Z", "2030-03-04 21:05:09 +0000"},
    {"2030-03-04-21-05-09", "2030-03-04 21:05:09 +0000"},
    {"2030-03-04 13:05:09.123456000 -08:00", "2030-03-04 21:05:09 +0000"},
    {"2030/3/4 9:05 pm", "2030-03-04 21:05:00 +0000"},
    {"Mar 4, 2030 905 PM", "2030-03-04 21:05:00 +0000"},
    {"Mar 4, 2030 105 PM", "2030-03-04 13:05:00 +0000"},
    {"Mar 4, 2030 1205 AM", "2030-03-04 00:05:00 +0000"},
    {"Monday, 4 March 2030, 9:05 PM", "2030-03-04 21:05:00 +0000"},
    {"04.03.2030 21:05", "2030-03-04 21:05:00 +0000"},
    {"4 Mar 2030 9:05\u202fPM", "2030-03-04 21:05:00 +0000"},
    {"03/04/2030", NULL},
    {"04.03.30", NULL},
    {"2030-02-30", NULL},
    {"2030-03-04 25:00", NULL},
    {"-", NULL}};

TEST_EACH(dates_are_read_or_refused_but_never_guessed, dates) {
    moment_set_zone("UTC");
    const time_t moment = moment_parse(dates[_i][0]);
    const MomentText text = moment_text(moment);
    ck_assert_pstr_eq(moment ? text.text : NULL, dates[_i][1]);
}

TEST(a_deadline_includes_its_whole_day_or_minute) {
    moment_set_zone("UTC");
    ck_assert_int_eq(moment_parse_deadline("2030-03-04"), moment_parse("2030-03-04 23:59:59"));
    ck_assert_int_eq(moment_parse_deadline("2030-03-04 5pm"), moment_parse("2030-03-04 17:00:59"));
}

static bool same_name(const char *a, const char *b) {
    AUTO_STRLIST StrList keys = {0};
    AUTO_STRLIST StrList others = {0};
    text_add_name_keys(&keys, a);
    text_add_name_keys(&others, b);
    return keys.count &&
           (strlist_contains(&others, keys.items[0]) || strlist_contains(&others, keys.items[1]));
}

TEST(names_match_in_any_order_case_and_composition) {
    ck_assert(same_name("O'N\u00e9, St\u00fcdent", "stu\u0308dent one"));
    ck_assert(same_name("One, Student", "onestudent"));
    ck_assert(!same_name("Student One", "Student Two"));
    ck_assert(!same_name("", ""));
}

TEST(names_that_are_not_text_stay_distinct_and_printable) {
    ck_assert_str_eq(keep(text_printable("a\x82\x1b[2J\n")), "a%82%1B[2J%0A");
}

TEST(a_file_loses_its_mark_and_its_line_ends) {
    ck_assert_str_eq(keep(text_from_file("\xef\xbb\xbfx\r\ny\r", 8)), "x\ny\n");
    ck_assert_str_eq(keep(text_from_file("\xff\xfex\0\r\0\n\0", 8)), "x\n");
    ck_assert_ptr_null(text_from_file("x\0y", 3));
}
