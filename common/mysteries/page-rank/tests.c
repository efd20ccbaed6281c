/** @file
 *  Compares rank_pages() with the CPU. */
#include "harness/labtest.h"

static float *next_ranks(const float *old, const int *from, const int *to, int links, int pages) {
    int *leaving = LAB_ARRAY(int, pages);
    float *next = LAB_ARRAY(float, pages);
    for (int k = 0; k < links; k++)
        leaving[from[k]]++;
    double for_all = 0;
    for (int page = 0; page < pages; page++)
        for_all += leaving[page] ? 0 : (double)old[page] / pages;
    for (int page = 0; page < pages; page++)
        next[page] = (float)(0.25 + 0.75 * for_all);
    for (int k = 0; k < links; k++)
        next[to[k]] += 0.75f * old[from[k]] / (float)leaving[from[k]];
    return next;
}

/* Every seventh page is popular, and only about half of the pages link to others. */
static void try_web(int pages, int popular_links, int rounds) {
    const int room = pages * popular_links;
    int *from = lab_random_ints(room, 1, pages / 2 + 1), *to = LAB_ARRAY(int, room), links = 0;
    for (int page = 0; page < pages; page++)
        for (int left = page % 7 ? page % 3 : popular_links; left > 0; left--)
            to[links++] = page;
    lab_size("pages", pages);
    lab_size("links", links);
    lab_size("rounds", rounds);
    float *ranks = LAB_ARRAY(float, pages);
    lab_call("rank_pages", IN(from, links), IN(to, links), INT(links), INT(pages), REAL(0.75),
             INT(rounds), OUT(ranks, pages));

    const float *expected = lab_random_floats(pages, 1, 1);
    for (int round = 0; round < rounds; round++)
        expected = next_ranks(expected, from, to, links, pages);
    lab_expect_floats("ranks", ranks, expected, pages, 1e-4);
}

START_TEST(five_pages) {
    try_web(5, 2, 2);
}
END_TEST

START_TEST(a_small_site) {
    try_web(30, 21, 3);
}
END_TEST

START_TEST(a_large_site) {
    try_web(512, 19, 4);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, five_pages);
    tcase_add_test(tests, a_small_site);
    tcase_add_test(tests, a_large_site);
}
