/** @file text.c
 *  Strings, lists, escaping and suggestions. */
#include "base/terminal.h"
#include "support/suite.h"

static const struct {
    const char *text, *escaped;
} html_cases[] = {
    {"<a href=\"x\">'&'", "&lt;a href=&quot;x&quot;&gt;&#39;&amp;&#39;"},
    {"Zoë 李\n", "Zoë 李\n"},
    {"a\033b", "a\uFFFDb"},
    {"caf\xE9<", "caf\uFFFD&lt;"},
    {"cut\xE2\x82", "cut\uFFFD\uFFFD"},
};

TEST_EACH(any_bytes_stay_text_in_html, html_cases) {
    AUTO_STRBUF StrBuf page = {0};
    strbuf_add_html(&page, html_cases[_i].text);
    ck_assert_str_eq(strbuf_text(&page), html_cases[_i].escaped);
}

TEST(split_drops_empty_pieces_and_join_puts_them_together) {
    AUTO_STRLIST StrList pieces = strlist_split(",b,, a,", ", ");
    strlist_sort(&pieces);
    AUTO_FREE char *joined = strlist_join(&pieces, "+");
    ck_assert_str_eq(joined, "a+b");
    ck_assert_ptr_null(strlist_argv(&pieces)[2]);
}

TEST(replacement_does_not_rescan_what_it_inserted) {
    AUTO_FREE char *text = str_replace("a-a", "a", "aa");
    ck_assert_str_eq(text, "aa-aa");
}

TEST(only_a_whole_number_is_a_number) {
    long value;
    ck_assert(!str_to_long("", &value) && !str_to_long("3x", &value));
    ck_assert(!str_to_long("99999999999999999999", &value));
    ck_assert(str_to_long("-12", &value));
    ck_assert_int_eq(value, -12);
}

TEST(a_slip_gets_a_suggestion_and_nonsense_gets_none) {
    ck_assert_pstr_eq(terminal_suggestion("chekc", STRINGS("cc", "check", "run")), "check");
    ck_assert_ptr_null(terminal_suggestion("banana", STRINGS("cc", "check", "run")));
}
