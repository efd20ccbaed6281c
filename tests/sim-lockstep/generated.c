/** @file generated.c
 *  Random kernels, written in PTX. Most statements are right, and a few are wrong by one step. */
#include <stdlib.h>

#include "base/str.h"
#include "comparison.h"
#include "support/suite.h"

enum { BATCHES = 4, VALUES = 6, WIDE_VALUES = 3, BYTES_PER_THREAD = 48, LOCAL_BYTES = 32 };

typedef struct {
    StrBuf text;
    uint64_t random;
    Dim3 block;
    uint32_t line, labels, depth;
    uint32_t carelessness; /* one choice in so many is a risky one */
    uint32_t sizes[4];     /* the usual size of an access to each array, and to shared memory */
    uint32_t layouts[4];   /* the usual way in which threads share it */
} Writer;

static uint32_t draw(Writer *writer, uint32_t limit) {
    return draw_below(&writer->random, limit);
}

static bool takes_risk(Writer *writer) {
    return draw(writer, writer->carelessness) == 0;
}

static const char *pick(Writer *writer, const char *const *choices) {
    uint32_t count = 0;
    while (choices[count])
        count++;
    return choices[draw(writer, count)];
}

PRINTF_LIKE(2) static void put(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *statement = str_vformat(format, arguments);
    va_end(arguments);
    strbuf_addf(&writer->text, ".loc 1 %u 0\n%s\n", ++writer->line, statement);
}

static const char *value(Writer *writer) {
    return pick(writer, STRINGS("%v0", "%v1", "%v2", "%v3", "%v4", "%v5"));
}

static const char *wide_value(Writer *writer) {
    return pick(writer, STRINGS("%w0", "%w1", "%w2"));
}

static const char *operand(Writer *writer) {
    if (draw(writer, 2))
        return value(writer);
    return pick(writer, STRINGS("%x", "%y", "%t", "%b", "0", "1", "-1", "3", "-5", "17", "40",
                                "65536", "2147483640", "-2147483640", "1073741824"));
}

static const char *wide_operand(Writer *writer) {
    if (draw(writer, 2))
        return wide_value(writer);
    return pick(writer,
                STRINGS("0", "-1", "20", "4294967290", "2147483647", "9223372036854775800"));
}

static void write_test(Writer *writer) {
    const char *test = pick(writer, STRINGS("lt", "le", "gt", "ge", "eq", "ne"));
    const char sign = "su"[draw(writer, 2)];
    const bool is_wide = draw(writer, 4) == 0;
    const char *one = is_wide ? wide_value(writer) : operand(writer);
    put(writer, "setp.%s.%c%d %%p, %s, %s;", test, sign, is_wide ? 64 : 32, one,
        is_wide ? wide_operand(writer) : operand(writer));
}

static void write_arithmetic(Writer *writer) {
    const char *to = value(writer), *wide_to = wide_value(writer);
    const char *a = operand(writer), *b = operand(writer), *c = operand(writer);
    const char *wide_a = wide_value(writer), *wide_b = wide_operand(writer);
    const char sign = "su"[draw(writer, 2)];
    switch (draw(writer, 11)) {
    case 0:
        return put(writer, "mad.lo.s32 %s, %s, %s, %s;", to, a, b, c);
    case 1:
        return put(writer, "mad.wide.%c32 %s, %s, %s, %s;", sign, wide_to, a, b, wide_b);
    case 2:
        return put(writer, "cvt.s64.%c32 %s, %s;", sign, wide_to, to);
    case 3:
        return put(writer, "cvt.u32.u64 %s, %s;", to, wide_a);
    case 4:
        return put(writer, "%s.s64 %s, %s, %s;", pick(writer, STRINGS("add", "sub", "mul.lo")),
                   wide_to, wide_a, wide_b);
    case 5:
        return put(writer, "shl.b64 %s, %s, %s;", wide_to, wide_a, a);
    case 6:
        write_test(writer);
        return put(writer, "selp.b32 %s, %s, %s, %%p;", to, a, b);
    case 7:
        return put(writer, "mov.b32 %s, %s;", to, takes_risk(writer) ? "%unset" : a);
    case 8:
        put(writer, "cvt.rn.f32.s32 %%i, %s; cvt.rn.f32.s32 %s, %s;", a, to, b);
        return put(writer,
                   draw(writer, 4) ? "%s.f32 %s, %%i, %s;" : "%.0sfma.rn.f32 %s, %%i, %s, %%i;",
                   pick(writer, STRINGS("add", "sub", "mul")), to, to);
    default:
        return put(writer, "%s %s, %s, %s;",
                   pick(writer, STRINGS("add.s32", "sub.s32", "mul.lo.s32", "shl.b32", "xor.b32",
                                        "rem.s32", "min.u32", "div.u32")),
                   to, a, b);
    }
}

/* Puts in %i a number for each thread of the block: no two the same, unless a risk is taken. */
static void write_index(Writer *writer, uint32_t layout) {
    const uint32_t threads = (uint32_t)dim3_volume(writer->block);
    if (layout == 0)
        put(writer, "mov.u32 %%i, %%t;");
    else if (layout == 1)
        put(writer, "sub.u32 %%i, %u, %%t;", threads - 1);
    else if (layout == 2)
        put(writer, "mad.lo.u32 %%i, %%z, %u, %%y; mad.lo.u32 %%i, %%x, %u, %%i;", writer->block.y,
            writer->block.y * writer->block.z);
    else if (layout > 3)
        put(writer, "xor.b32 %%i, %%t, %u;", layout - 4);
    else
        put(writer, "add.u32 %%i, %%t, 5; rem.u32 %%i, %%i, %u;", threads);
    if (takes_risk(writer))
        put(writer, "%s",
            pick(writer, STRINGS("add.s32 %i, %i, 1;", "sub.s32 %i, %i, 1;", "mov.u32 %i, %x;",
                                 "mov.u32 %i, 0;", "shr.u32 %i, %i, 1;", "add.s32 %i, %i, %i;")));
}

static void write_move(Writer *writer, const char *space, uint32_t size, bool is_store) {
    const char *one = size < 8 ? value(writer) : wide_value(writer);
    AUTO_FREE char *data = size == 16
                               ? str_format("{%s, %%w%d}", one, (one[2] - '0' + 1) % WIDE_VALUES)
                               : str_copy(one);
    AUTO_FREE char *type = size == 16 ? str_copy("v2.u64") : str_format("u%u", 8 * size);
    if (is_store)
        put(writer, "st.%s.%s [%%at], %s;", space, type, data);
    else
        put(writer, "ld.%s.%s %s, [%%at];", space, type, data);
}

/* Array 0 is mostly read, array 1 is updated in place, and array 2 is mostly written. */
static void write_access(Writer *writer) {
    const uint32_t array = draw(writer, 4), threads = (uint32_t)dim3_volume(writer->block);
    const uint32_t size = takes_risk(writer) ? 1u << draw(writer, 5) : writer->sizes[array];
    const bool is_shared = array == ARRAY_COUNT, is_unusual = takes_risk(writer);
    const bool is_store = array == 0 ? is_unusual : array == 2 ? !is_unusual : draw(writer, 2);
    write_index(writer,
                array == 0 || takes_risk(writer) ? draw(writer, 4) : writer->layouts[array]);
    if (!is_shared && !takes_risk(writer))
        put(writer, "mad.lo.u32 %%i, %%b, %u, %%i;", threads);
    put(writer, "mad.wide.s32 %%at, %%i, %u, %%array%u;", size, array);
    if (takes_risk(writer))
        put(writer, "add.s64 %%at, %%at, %d;", (int)draw(writer, 9) - 4);
    write_move(writer, is_shared ? "shared" : "global", size, is_store);
}

static void write_local(Writer *writer) {
    const uint32_t size = draw(writer, 2) ? 1u << draw(writer, 5) : 4;
    put(writer, "add.s64 %%at, %%locals, %u;",
        size * draw(writer, (takes_risk(writer) ? LOCAL_BYTES + 16 : 16) / size));
    if (takes_risk(writer))
        put(writer, "and.b32 %%i, %%t, 1; mad.wide.u32 %%at, %%i, 4, %%at;");
    write_move(writer, "local", size, draw(writer, 2));
}

static void write_atomic(Writer *writer) {
    put(writer, "and.b32 %%i, %s, 7;", operand(writer));
    const bool is_shared = draw(writer, 2);
    put(writer, "mad.wide.u32 %%at, %%i, 4, %s;", is_shared ? "%array3" : "%array1");
    const char *update = pick(writer, STRINGS("add.u32", "add.f32", "max.s32", "exch.b32"));
    const char *result = takes_risk(writer) ? value(writer) : "%i";
    put(writer, "atom.%s.%s %s, [%%at], %s;", is_shared ? "shared" : "global", update, result,
        value(writer));
}

static void write_statements(Writer *writer, uint32_t count);

/* A part that only some threads run, or that they run different numbers of times. */
static void write_nested(Writer *writer, bool is_loop) {
    const uint32_t label = writer->labels++, depth = writer->depth++;
    if (is_loop)
        put(writer, "and.b32 %%n%u, %s, 3; TOP%u: setp.eq.u32 %%p, %%n%u, 0;", depth,
            operand(writer), label, depth);
    else
        write_test(writer);
    put(writer, "@%%p bra END%u;", label);
    write_statements(writer, 1 + draw(writer, 4));
    if (is_loop)
        put(writer, "sub.u32 %%n%u, %%n%u, 1; bra TOP%u;", depth, depth, label);
    else if (takes_risk(writer))
        put(writer, "ret;");
    put(writer, "END%u:", label);
    writer->depth--;
}

static void write_call(Writer *writer) {
    const char *argument = value(writer);
    put(writer,
        "{ .param .b32 in; .param .b32 out; st.param.b32 [in], %s; call (out), fold, (in); "
        "ld.param.b32 %s, [out]; }",
        argument, value(writer));
}

static void write_meeting(Writer *writer) {
    const char *to = value(writer), *from = value(writer);
    if (writer->layouts[ARRAY_COUNT] > 3 && draw(writer, 2)) {
        const uint32_t label = writer->labels++;
        put(writer, "setp.gt.u32 %%p, %%t, %d; @%%p bra END%u; bar.warp.sync -1; END%u:",
            takes_risk(writer) ? 31 : 1024, label, label);
        writer->layouts[ARRAY_COUNT] = 4 + draw(writer, takes_risk(writer) ? 64 : 32);
    } else if (draw(writer, 3)) {
        put(writer, "bar.sync 0;");
        writer->layouts[ARRAY_COUNT] =
            writer->depth ? writer->layouts[ARRAY_COUNT] : draw(writer, 8);
    } else if (draw(writer, 2)) {
        put(writer, "shfl.sync.%s.b32 %s, %s, 1, 31, -1;",
            pick(writer, STRINGS("up", "down", "bfly", "idx")), to, from);
    } else {
        write_test(writer);
        put(writer,
            draw(writer, 2) ? "vote.sync.ballot.b32 %s, %%p, -1;" : "bar.red.popc.u32 %s, 0, %%p;",
            to);
    }
}

static void write_statements(Writer *writer, uint32_t count) {
    while (count--) {
        const uint32_t choice = draw(writer, 40);
        if (choice < 9)
            write_access(writer);
        else if (choice < 12)
            write_local(writer);
        else if (choice < 17 && writer->depth < 3)
            write_nested(writer, choice < 14);
        else if (choice >= 17 && choice < 21 && (!writer->depth || takes_risk(writer)))
            write_meeting(writer);
        else if (choice == 21)
            write_call(writer);
        else if (choice == 22 && draw(writer, 2))
            write_atomic(writer);
        else if (choice == 23 && takes_risk(writer))
            put(writer, "%s",
                draw(writer, 2) ? "div.rn.f32 %v0, %v1, %v2;" : "mul.f32 %v0, %v1, 0f7F800000;");
        else
            write_arithmetic(writer);
    }
}

/* Its local keeps `fold` from being inlined, and its threads return at different times. */
static const char head[] =
    ".version 8.0\n.target sm_75, debug\n.address_size 64\n.file 1 \"generated.cu\"\n"
    ".func (.param .b32 out) fold(.param .b32 in) { .reg .b32 %a; .reg .pred %p;\n"
    "  .local .align 4 .b8 kept[4]; ld.param.b32 %a, [in]; st.local.b32 [kept], %a;\n"
    "  setp.lt.s32 %p, %a, 20; @%p bra LOW; st.param.b32 [out], 3; ret;\n"
    "  LOW: ld.local.b32 %a, [kept]; st.param.b32 [out], %a; ret; }\n"
    ".visible .entry generated(.param .u64 a, .param .u64 b, .param .u64 c, .param .u32 seed) {\n"
    "  .reg .b32 %x, %y, %z, %t, %b, %i, %unset, %v<6>, %n<3>; .reg .pred %p;\n"
    "  .reg .b64 %at, %locals, %w<3>, %array<4>;\n"
    "  .shared .align 16 .b8 tile[4096]; .local .align 16 .b8 depot[32];\n"
    "  ld.param.u64 %array0, [a]; ld.param.u64 %array1, [b]; ld.param.u64 %array2, [c];\n"
    "  mov.u64 %array3, tile; mov.u64 %locals, depot; mov.u32 %b, %ctaid.x;\n"
    "  mov.u32 %x, %tid.x; mov.u32 %y, %tid.y; mov.u32 %z, %tid.z;\n"
    "  mov.u32 %v0, %x; mov.u32 %v1, %y; mov.u32 %v2, %b; mov.u32 %v3, 7; sub.s32 %v4, 9, %x;\n"
    "  add.s32 %v5, %x, 2147483640; mov.u64 %w0, 1; cvt.u64.u32 %w1, %x; cvt.s64.s32 %w2, %v4;\n"
    "  st.local.v4.b32 [%locals], {%v0, %v1, %v2, %v3};\n";

static char *write_kernel(Writer *writer, uint32_t blocks) {
    const uint32_t threads = (uint32_t)dim3_volume(writer->block);
    strbuf_add(&writer->text, head);
    for (int i = 0; i < 4; i++) {
        writer->sizes[i] = draw(writer, 2) ? 4 : 1u << draw(writer, 5);
        writer->layouts[i] = draw(writer, 4);
    }
    writer->layouts[ARRAY_COUNT] = draw(writer, 8);
    put(writer, "mad.lo.u32 %%t, %%z, %u, %%y; mad.lo.u32 %%t, %%t, %u, %%x;", writer->block.y,
        writer->block.x);
    if (!takes_risk(writer))
        put(writer, "mad.wide.u32 %%at, %%t, 16, %%array3; st.shared.v2.u64 [%%at], {%%w1, %%w2}; "
                    "bar.sync 0;");
    write_statements(writer, 4 + draw(writer, 24));
    put(writer, "mad.lo.u32 %%i, %%b, %u, %%t; mad.wide.u32 %%at, %%i, %u, %%array2;", threads,
        BYTES_PER_THREAD);
    for (int i = 0; i < VALUES; i++)
        put(writer, "st.global.u32 [%%at+%u], %%v%d;", 16 * blocks * threads + 4 * i, i);
    for (int i = 0; i < WIDE_VALUES; i++)
        put(writer, "st.global.u64 [%%at+%u], %%w%d;", 16 * blocks * threads + 4 * VALUES + 8 * i,
            i);
    strbuf_add(&writer->text, "ret; }\n");
    return strbuf_take(&writer->text);
}

static Agreement try_seed(int seed) {
    static const Dim3 shapes[] = {{64, 1, 1}, {96, 1, 1}, {16, 8, 1}, {5, 7, 2},
                                  {1, 1, 1},  {33, 3, 1}, {1, 40, 1}, {256, 1, 1}};
    Writer writer = {.random = (uint64_t)seed * 0x9E3779B97F4A7C15u};
    writer.block = shapes[draw(&writer, COUNT_OF(shapes))];
    writer.carelessness = 10 << draw(&writer, 4);
    const uint32_t blocks = 1 + draw(&writer, 5);
    AUTO_FREE char *ptx = write_kernel(&writer, blocks);
    const uint32_t threads = blocks * (uint32_t)dim3_volume(writer.block);
    return assert_both_ways_agree(&(Example){ptx,
                                             "generated",
                                             {blocks, 1, 1},
                                             writer.block,
                                             threads * (16 + BYTES_PER_THREAD),
                                             seed,
                                             draw(&writer, 4) ? 0 : draw(&writer, 2 * threads)});
}

static int setting(const char *name, int otherwise) {
    long number;
    return getenv(name) && str_to_long(getenv(name), &number) ? (int)number : otherwise;
}

TEST_LOOP(generated_kernels_do_the_same_in_lockstep, BATCHES) {
    const int count = setting("LOCKSTEP_KERNELS", 600) / BATCHES;
    int in_lockstep = 0, with_findings = 0;
    for (int i = 0; i < count; i++) {
        const Agreement agreement = try_seed(setting("LOCKSTEP_SEED", 1) + _i * count + i);
        in_lockstep += agreement.was_lockstep;
        with_findings += agreement.has_finding;
    }
    ck_assert_int_gt(in_lockstep, count / 4);
    ck_assert_int_gt(with_findings, count / 8);
}
