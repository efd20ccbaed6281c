/** @file tests/debugger/commands.c
 *  What the commands answer. */
#include "session.h"

#include <string.h>

TEST(a_condition_picks_a_thread_and_steps_follow_it) {
    DEBUG("", {"break 23 if i == 70 && j == 1", "Breakpoint 1 at program.cu:23"},
          {"run", "block (1,0,0), thread (6,0,0)"}, {"info locals", "j = 1\n"},
          {"info args", "n = 100\nshift = {x = 0, y = 2, id = 3}\n"},
          {"display sum", "1: sum = 70"}, {"next", "24\t"}, {"", "22\t"}, {"n", "1: sum = 141"},
          {"info breakpoints", "hit 1 time"}, {"undisplay", ""}, {"until 26", "26\t"},
          {"step", "next_of (a=70) at program.cu:13"},
          {"bt", "#1  smooth<<<(2,1,1),(64,1,1)>>> (in=0x"}, {"finish", "26\t"}, {"next 2", "28\t"},
          {"step", "twice (v=213, p=...) at program.cu:9"}, {"print r", "= <unavailable>"},
          {"print p.id", "= 71\n"}, {"print i", "No symbol \"i\""}, {"up", "28\t"},
          {"print i", "= 70\n"}, {"up", "no such frame"}, {"down", "9\t"},
          {"finish", "Value returned is $4 = 639\n"}, {"list", "23\t"},
          {"finish", "The kernel 'smooth', launched at program.cu:79, has ended"},
          {"print out[69]@2", "= {630, 639}"},
          {"continue", "total 180\n[The program exited normally]"},
          {"p table[0]", "<unavailable: gone"});
}

TEST(conditions_compare_as_c_does_in_every_lane) {
    DEBUG("", {"break 18 if i < -1 || threadIdx.x > -1", ""},
          {"tbreak 19 if i > -1 && threadIdx.x >= 37 && i != 37 && i <= 38.5", ""},
          {"run", "thread (38,0,0)"}, {"break 20 if i < blockDim.x == 0 && i > 99 || 0", ""},
          {"continue", "block (1,0,0), thread (36,0,0)"}, {"continue", "exited normally"});
    DEBUG("", {"tbreak 27 if i != 0 && 60 / i == 6 && in[i] > 9.5f", ""},
          {"run", "thread (10,0,0)"}, {"tbreak 28 if (i % 2 ? sum : -i) < -3 && p.id > 5", ""},
          {"c", "thread (6,0,0)"}, {"tbreak twice if p.x == tile_of_no_name", "No symbol"},
          {"tbreak twice if p.id == 4 + table[threadIdx.x & 3]", ""}, {"c", "thread (4,0,0)"},
          {"tbreak 10 if r >= 0", ""}, {"c", "thread (0,0,0)"});
}

TEST(expressions_follow_the_rules_of_c) {
    DEBUG("", {"tbreak 27 if threadIdx.x == 5", "Temporary breakpoint 1"}, {"run", "27\t"},
          {"info breakpoints", "No breakpoints"}, {"p 6 * 7", "$1 = 42\n"}, {"p $1 + $", "= 84\n"},
          {"p -7 / 2 + 7 % -4", "= 0\n"}, {"p threadIdx.x - 6", "= 4294967295\n"},
          {"p threadIdx.x > -1", "= false\n"}, {"p 1 << 4 | 1 + 1", "= 18\n"},
          {"p 0.1f + 0.2f", "= 0.300000012\n"}, {"p (int)sum / 4", "= 4\n"},
          {"p (unsigned char)(i + 316)", "= 65 'A'\n"}, {"p/x -i", "= 0xfffffffb\n"},
          {"p/t i", "= 101\n"}, {"p inside ? *(in + i) : 0", "= 5\n"}, {"p &in[9] - in", "= 9\n"},
          {"p in", "= (float *) 0x"}, {"p (&p)->id", "= 6\n"}, {"p p", "= {x = 18, y = 1, id = 6}"},
          {"p table", "= {1, 2, 3, 4}"}, {"p sizeof(tile)", "= 256\n"},
          {"whatis tile", "float [64]"}, {"p gridDim", "= {x = 2, y = 1, z = 1}"},
          {"p *(int *)&in[1]", "= 1065353216\n"},
          {"p out[0]@20", "{<unavailable: uninitialized> <repeats 20 times>}"},
          {"p in[100]", "<unavailable: out of bounds>"}, {"p *(int *)8", "not device memory"});
}

TEST(a_bad_command_gets_a_message_and_the_session_goes_on) {
    DEBUG("", {"next", "not being run"}, {"rc", "not being run"}, {"bt", "No kernel is running"},
          {"brake 17", "Try \"break\""}, {"re", "Ambiguous command"}, {"break 75", "use gdb"},
          {"break main", "use gdb"}, {"break other.cu:3", "No source file"},
          {"break 17 if k > 1", "No symbol \"k\""}, {"break 17 if (", "syntax error"},
          {"break program.cu:twice if 1 / (int)(v - 6)", "Breakpoint 1 at program.cu:9"},
          {"run", "Error in testing the condition of breakpoint 1: Division by zero"},
          {"p v = 1", "cannot change"}, {"p sqrt(v)", "cannot call"}, {"p TILE", "Macros"},
          {"p p.z", "no member named z"}, {"p v[1]", "not a pointer"},
          {"p r + 1", "'r' is unavailable"}, {"p table[0]@0", "must be from 1"},
          {"p/q v", "The formats are"}, {"watch v", "not in global"},
          {"delete 9", "No breakpoint number 9"}, {"next x", "not a whole number"},
          {"cuda thread 64", "no such thread"}, {"origin 1", "no load"}, {"writer", "First let"},
          {"other", "at a race"}, {"x/4f v", "Use 'print'"}, {"info", "help info"},
          {"set var v = 1", "cannot change"}, {"cuda warp 1 lane 32", "no such lane"},
          {"watch table[0] if v > 1", "no condition"}, {"p 1 + 1", "= 2\n"});
}

TEST(the_focus_goes_to_any_thread_of_the_grid) {
    DEBUG("", {"break 28", ""}, {"run", "thread (0,0,0)"}, {"rn 99", "no earlier line"},
          {"c", "28\t"}, {"cuda thread (7,0,0)", "lane 7"}, {"p sum", "= 24\n"},
          {"lanes sum", "*    7  (7,0,0)        28  24\n"},
          {"lanes -block sum", "(63,0,0)       21  <unavailable>"},
          {"cuda block (1,0,0) thread (33,0,0)", "run on to"}, {"p i", "= 97\n"},
          {"info cuda kernels", "smooth() from program.cu:79"}, {"info cuda blocks", "1 finished"},
          {"info cuda warps", "0x0000000f           0xfffffff0"},
          {"info cuda lanes", "4 divergent"}, {"info cuda threads", "32 exited"},
          {"cuda thread 2", "run back to"}, {"p i", "= 66\n"}, {"cuda block 0", "run back to"},
          {"p i", "= 2\n"}, {"cuda thread", "block (0,0,0), thread (2,0,0)"},
          {"cuda warp 1 lane 3", "thread (35,0,0)"});
}

TEST(going_back_honors_watchpoints_and_never_repeats_output) {
    const char *printed =
        DEBUG("", {"break smooth", ""}, {"run", "17\t"}, {"watch tile[37]", "Watchpoint 2"},
              {"watch in[0]", "Watchpoint 3"}, {"delete 1", ""}, {"continue", "thread (37,0,0)"},
              {"c", "Old value = 0\nNew value = 180\n"}, {"c", "exited normally"},
              {"reverse-step", "'add_up', launched at program.cu:82, has ended"},
              {"reverse-continue", "New value = 180\n"}, {"rc", "Watchpoint 2: tile[37]"},
              {"reverse-next", "19\t"}, {"rn", "18\t"}, {"rs", "17\t"},
              {"rs", "[In cudaMemcpy at program.cu:78]"}, {"rc", "No more reverse-execution"},
              {"delete", ""}, {"c", "exited normally"});
    ck_assert_ptr_null(strstr(strstr(printed, "smoothed") + 1, "smoothed"));
    ck_assert_ptr_null(strstr(strstr(printed, "total 180") + 1, "total 180"));
}

TEST(a_long_run_goes_back_through_its_checkpoints) {
    DEBUG("long", {"break 67", ""}, {"run", "counting to 1500000\n"}, {"rn", "62\t"},
          {"p step", "= 1499999\n"}, {"origin out[0]", "= 500500 was written"},
          {"break 63 if step == 700000", ""}, {"rc", "63\t"}, {"p sum", "= 186514128\n"},
          {"c", "67\t"}, {"run", "counting to 1500000\n"}, {"p step", "= 700000\n"});
}

TEST(origin_follows_a_value_back_to_the_host) {
    DEBUG(
        "", {"break add_up", ""}, {"run", ""}, {"finish", "has ended"},
        {"origin *total", "   1: 'values[0]' = 9, read at program.cu:32\n"
                          "   2: 'values[1]' = 18, read at program.cu:32\n"
                          "   3: 'values[7]' = 72, read at program.cu:32\n"
                          "   4: 'values[8]' = 81, read at program.cu:32\n"
                          "   5: 'total[0]' = 0, read at program.cu:35\n"},
        {"origin 3", "'values[7]' = 72 was written by cudaMemcpy at program.cu:80"},
        {"origin 1", "thread (7,0,0) at program.cu:28, in launch 1"}, {"writer", "28\t"},
        {"p sum", "= 24\n"},
        {"origin 3", "'tile[9]' = 9 was written by block (0,0,0), thread (9,0,0) at program.cu:19"},
        {"origin 1", "'in[9]' = 9 was written by cudaMemcpy at program.cu:78"}, {"break 17", ""},
        {"rc 2", ""}, {"finish", "has ended"},
        {"origin out[105]", "Nothing has written 'out[105]'.\nThe nearest write was to 'out[99]'"});
}

TEST(a_race_stops_the_program_and_other_goes_to_each_access) {
    DEBUG("race", {"run", "[shared-race]"}, {"p threadIdx.x", "= 40\n"}, {"other", "40\t"},
          {"p threadIdx.x", "= 3\n"}, {"other", "42\t"}, {"continue", "exited with code 86"});
}

TEST(a_bad_access_stops_in_its_thread) {
    DEBUG("overrun", {"run", "[out-of-bounds]"}, {"p i", "= 100\n"});
}

TEST(info_barriers_says_who_waits_where) {
    DEBUG("stuck", {"run", "[barrier-divergence]"},
          {"info barriers",
           "32 at a barrier, program.cu:54\n"
           "  (0,0,0)      (32,0,0)     (47,0,0)        16 at a barrier, program.cu:56\n"
           "  (0,0,0)      (48,0,0)     (63,0,0)        16 exited\n"});
}

TEST(a_batch_ends_as_its_last_command_did) {
    test_file("script",
              "\xef\xbb\xbf# a comment\r\nbreak 18\r\n\r\nrun\r\nprint nothing\r\nnext\r\n");
    const char *printed =
        shell_expect(1, "clinic debug --batch -x script \"$KIT_BUILD\"/tests/debugged.o");
    assert_contains(printed, "18\t");
    assert_lacks(printed, "19\t");
    assert_contains(shell_expect(0, "clinic debug \"$KIT/tests/debugger/program.cu\" -batch "
                                    "-ex 'b 18' -ex nonsense -ex r -ex 'p n' -ex quit -ex 'p n'"),
                    "$1 = 100\n");
    assert_contains(shell_expect(2, "clinic debug a.cu -x absent"), "cannot read commands");
}

TEST(methods_lambdas_and_templates_are_named_as_in_the_source) {
    DEBUG("classes", {"break operator+", "in operator+"}, {"break mix<float>", "Breakpoint 2"},
          {"run", "mode=Slow"}, {"p mode == Mode::Slow", "= true"}, {"c", "operator+ (this="},
          {"p low + o.high", "= 3\n"}, {"ptype o", "    high: float\n"},
          {"tbreak 110 if bias == 7", ""}, {"c", "operator() (this="}, {"p bias", "= 7\n"},
          {"finish", ""}, {"finish", "has ended"}, {"p halves[0]@2", "= {1.5, -0.099976}"},
          {"origin *pairs", "written last:\n'pairs[0].low' = 2 was written"});
}

TEST(continue_with_a_count_shows_only_the_last_stop) {
    const char *printed =
        DEBUG("", {"break 23", ""}, {"run", ""}, {"continue 4", "thread (32,0,0)"},
              {"p j", "= 1\n"}, {"info breakpoints", "hit 5 times"});
    ck_assert_ptr_null(strstr(strstr(strstr(printed, "23\t") + 1, "23\t") + 1, "23\t"));
}

/* Launches with no stop in them run in lockstep, and are replayed warp by warp when needed. */
TEST(a_launch_that_ran_the_fast_way_can_still_be_entered) {
    DEBUG("many", {"break overrun", ""}, {"run", "overrun<<<"},
          {"origin out[700]", "= 5 was written by block (2,0,0), thread (188,0,0)"},
          {"origin 1", "= 4 was written by block (2,0,0), thread (188,0,0)"},
          {"writer", "thread (188,0,0)"}, {"p round + cells[i]", "= 6\n"},
          {"p cells[0] + cells[1023]", "= 7\n"}, {"c", "overrun<<<"}, {"watch out[1000]", ""},
          {"rc 3", "Old value = 2\nNew value = 3\n"}, {"p round", "= 2\n"},
          {"rn", "cells[i] += one_or"}, {"p cells[i]", "= 2\n"}, {"delete 2", ""},
          {"c", "overrun<<<"}, {"p out[1023]", "= 5\n"}, {"break one_or if value == 9", ""},
          {"rc", "one_or (value=9)"});
}
