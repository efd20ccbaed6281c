/** @file pages.c
 *  The pages of `clinic run --report` and `make explain`, as text and in a browser. */
#include <stdio.h>
#include <string.h>

#include "harness/picture/page.h"
#include "support/shell.h"
#include "support/suite.h"

#define WRITE_REPORT \
    "clinic run \"$KIT/tests/pictures/faults.cu\" --report page.html 2>/dev/null || [ $? = 86 ]\n"

static void assert_pictures(const char *page) {
    assert_contains(page,
                    "1048576 threads were launched, and 2097152 of 3145728 elements were never");
    assert_contains(page, "leaves &#39;small&#39; and lands in &#39;samples&#39;");
    assert_contains(page, "both passed the barrier on line 13");
    assert_contains(page, "Each launch gets a new &#39;kept&#39;");
    assert_contains(page,
                    "loads &#39;rows[1]&#39; from device memory and follows it to host memory");
    assert_contains(page, "64 threads were launched, and 4032 of 4096 elements were never read");
    assert_contains(page, "64 bytes were asked for, and 192 of 256 bytes were never copied");
    assert_contains(page, "Of the 80 threads of block (0,0,0), 40 wait at the barrier on line");
    assert_contains(page, "10 out of the kernel, or at a third barrier");
    assert_contains(page, "touches 32 sectors");
    assert_contains(page, "wants from one bank: 32");
}

/* The page forbids scripts, so the copy that measures itself does without that line. */
static const char *in_browser(int color_scheme) {
    AUTO_FREE char *script = str_format(
        "grep -v Content-Security-Policy page.html | cat - \"$KIT/tests/pictures/measure.html\" "
        ">m.html\n"
        "HOME=$PWD timeout 100 chromium --headless --no-sandbox --disable-gpu "
        "--disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' "
        "--blink-settings=preferredColorScheme=%d --dump-dom \"file://$PWD/m.html\" 2>/dev/null | "
        "grep -m1 '<title>'",
        color_scheme);
    return shell_expect(0, script);
}

TEST(a_report_draws_every_fault_and_stays_small_and_legible) {
    const char *page = shell_expect(0, WRITE_REPORT "cat page.html");
    assert_pictures(page);
    ck_assert_uint_lt(strlen(page), 150 * 1000);
    assert_contains(page, "&lt;script&gt;alert(");
    assert_lacks(page, "<script");
    assert_lacks(page, " src=");
    if (shell_run("command -v chromium").status != 0)
        test_skip("no chromium");
    assert_contains(in_browser(1), "problems=[] ink=rgb(31, 35, 40) paper=rgb(255, 255, 255)");
    assert_contains(in_browser(0), "problems=[] ink=rgb(230, 237, 243) paper=rgb(20, 24, 29)");
}

TEST(a_report_never_replaces_a_source_file) {
    test_file("kernel.cu", "int main() {}\n");
    assert_contains(shell_expect(2, "clinic run --report kernel.cu"), "name of an .html file");
    ck_assert_str_eq(shell_expect(0, "cat kernel.cu"), "int main() {}\n");
}

TEST(a_labs_page_has_the_picture_that_the_readme_shows) {
    shell_expect(0, "clinic init course --labs 3 >/dev/null && cd course\n"
                    "clinic pictures --lab 3 | grep 'Open build/lab3.html'\n"
                    "grep -q 'class=\"said\"' build/lab3.html\n"
                    "sed -n '/<svg/,/<.svg>/{s/^<figure>//;p;/<.svg>/q}' build/lab3.html |\n"
                    "    diff - \"$KIT/docs/figures/race.svg\"");
}

TEST(a_labs_page_holds_back_rules_while_there_is_a_fault) {
    const char *page = shell_expect(0, "clinic init course --labs 1 >/dev/null && cd course\n"
                                       "clinic pictures --lab 1 && cat build/lab1.html");
    assert_contains(page, "values are wrong, from index 16384");
    assert_contains(page, "16390 elements are right, 0 are wrong, and 1086110 were never written");
    assert_lacks(page, "[rule:");
}

TEST(a_broken_rule_leads_with_the_picture_of_its_own_cost) {
    AUTO_ARENA Arena arena = {0};
    const Counters counters = {.warp_instructions = 10, .lane_instructions = 80};
    const AccessProfile access = {.size = 4};
    KernelProfile kernel = {"step", .counters = counters};
    ARENA_PUSH(&arena, kernel.lines,
               (LineProfile){"lab.cu", 31, counters, .worst_global_access = &access});
    Profile profile = {0};
    ARENA_PUSH(&arena, profile.kernels, kernel);
    const BrokenRule rule = {"active-lanes",
                             .limit = "32 * warp_instructions - lane_instructions <= n"};
    Explanation explanation = {"", "", .profile = &profile};
    ARENA_PUSH(&arena, explanation.problems, *problem_from_rule(&arena, &rule, "Lanes sat idle."));
    AUTO_FREE char *page = explanation_page(&explanation);
    AUTO_FREE char *first = str_copy_n(page, strstr(page, "</section>") - page);
    assert_contains(first, "8.0 of a warp&#39;s 32 lanes are active");
    assert_lacks(first, "sectors");
    assert_lacks(page + strlen(first), "lanes are active");
}

TEST(findings_that_differ_only_in_numbers_share_a_section) {
    AUTO_ARENA Arena arena = {0};
    Explanation explanation = {"", .summary = ""};
    for (const char *const *said = STRINGS("reads 'row[0]'", "reads 'row[17]'", "reads 'sum[0]'");
         *said; said++) {
        const Finding *finding = ARENA_NEW(&arena, Finding, FINDING_SHARED_RACE, .message = *said);
        ARENA_PUSH(&arena, explanation.problems, *problem_from_finding(&arena, finding));
    }
    AUTO_FREE char *page = explanation_page(&explanation);
    assert_contains(page, "Also: reads &#39;row[17]&#39;");
    assert_contains(page, "id=\"finding-2\"");
    assert_lacks(page, "id=\"finding-3\"");
}
