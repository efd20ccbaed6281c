/** @file tests/debugger/cuda_gdb.c
 *  The same commands give the same lines and values as cuda-gdb did on a GPU; see data/README.md.
 */
#include "base/file.h"
#include "base/kit.h"
#include "session.h"

#include <regex.h>
#include <string.h>

/** The answers that differ on purpose, with a part of ours. */
static const struct {
    const char *session;
    size_t command; /* from 1 */
    const char *ours;
} differences[] = {
    /* A thread that is not at this line is run to it, where cuda-gdb shows wherever it happens to
       be. */
    {"focus", 15, "57\t"},
    /* The GPU left this lane inside a call. Here the warp has joined up again. */
    {"over-calls", 10, "47\t"},
    /* Likewise: the GPU's thread 0 was past this line, and here it is the lowest lane. */
    {"conditions", 31, "thread (0,0,0)"},
    {"conditions", 32, "= 0\n"},
    /* In a batch, cuda-gdb shows a display only from the next stop on. */
    {"conditions", 16, "1: total = 40\n"},
    /* cuda-gdb reads a short as a 16-bit float. */
    {"values", 42, "= -99\n"}};

/** What only a GPU has: its addresses, its placing of warps, and cuda-gdb's words for storage. */
static const char *const rewrites[][2] = {
    {"0x[0-9a-f]+ in |, device .*|, warp .*|const | ?@parameter|@(generic|shared|local|register) ",
     ""},
    {"0x[27][0-9a-f]{11}", "ADDRESS"},
    {"CUDA kernel [0-9]+", "kernel"},
    {"<optimized out>", "<unavailable>"},
    {"nan\\(0x[0-9a-f]+\\)", "nan"}};

static bool find(const char *pattern, const char *text, regmatch_t *match) {
    regex_t compiled;
    ck_assert_int_eq(regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE), 0);
    const bool is_found = regexec(&compiled, text, 1, match, 0) == 0;
    regfree(&compiled);
    return is_found;
}

/** The lines of @p answer that show source, a value, a call or the focus. They are sorted, since
 *  the two debuggers list local variables in different orders. */
static char *facts_in(const char *answer) {
    AUTO_FREE char *text = str_copy(answer);
    regmatch_t match;
    for (size_t i = 0; i < COUNT_OF(rewrites); i++)
        while (find(rewrites[i][0], text, &match)) {
            AUTO_FREE char *old = text;
            text = str_format("%.*s%s%s", (int)match.rm_so, old, rewrites[i][1], old + match.rm_eo);
        }
    AUTO_STRLIST StrList lines = strlist_split(text, "\n"), facts = {0};
    for (size_t i = 0; i < lines.count; i++)
        if (find("^[0-9]+\t| = |^#|thread \\(|^No symbol", lines.items[i], &match))
            strlist_add(&facts, lines.items[i]);
    strlist_sort(&facts);
    return strlist_join(&facts, "\n");
}

static const char *known_difference(const char *session, size_t command) {
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (str_equal(differences[i].session, session) && differences[i].command == command)
            return differences[i].ours;
    return NULL;
}

static void compare(const char *session) {
    AUTO_FREE char *name = str_format("tests/debugger/data/%s.txt", session);
    AUTO_FREE char *path = kit_path(name), *transcript = file_read(path, NULL);
    AUTO_STRLIST StrList commands = {0}, theirs = {0}, ours = {0};
    transcript_split(transcript, "(cuda-gdb) ", &commands, &theirs);
    ck_assert_uint_gt(commands.count, 5);
    debug_answers("cd \"$KIT\"; clinic debug \"$KIT_BUILD/tests/compared.o\"", &commands, &ours);
    for (size_t i = 0; i < commands.count; i++) {
        AUTO_FREE char *expected = facts_in(theirs.items[i]), *got = facts_in(ours.items[i]);
        const char *difference = known_difference(session, i + 1);
        ck_assert_msg(difference ? strstr(ours.items[i], difference) != NULL
                                 : str_equal(got, expected),
                      "command %zu, '%s', gave\n%s\nand in cuda-gdb\n%s", i + 1, commands.items[i],
                      got, expected);
    }
}

TEST(loops_are_stepped_as_in_cuda_gdb) {
    compare("loops");
    compare("until");
    compare("divergence");
}

TEST(breakpoints_and_the_focus_are_as_in_cuda_gdb) {
    compare("conditions");
    compare("focus");
}

TEST(calls_are_stepped_as_in_cuda_gdb) {
    compare("calls");
    compare("over-calls");
    compare("recursion");
}

TEST(values_are_printed_as_in_cuda_gdb) {
    compare("values");
}
