/** @file lookup.c
 *  Which mnemonics are found, and what they are said to read and write. */
#include "sim/exec/ops/operation.h"
#include "support/suite.h"

static const char *const unknown[] = {"",
                                      ".",
                                      "add",
                                      "add.",
                                      "add..s32",
                                      "addx.s32",
                                      "ad.s32",
                                      "add.s32.s32",
                                      "add.sat.u32",
                                      "add.rn.rz.f32",
                                      "add.ftz.f64",
                                      "add.s3",
                                      "fma.f32",
                                      "fma.rn.relu.f32",
                                      "max.NaN.f64",
                                      "mul.s32",
                                      "mul.wide.s64",
                                      "cvt.s32",
                                      "cvt.s32.f32",
                                      "cvt.rna.tf32.f64",
                                      "mov.b32",
                                      "ld.global.f32",
                                      "add.a.b.c.d.e.f.g.h.s32"};

TEST_EACH(an_unknown_word_is_refused_and_never_ignored, unknown) {
    Operation operation;
    ck_assert_msg(!operation_find(unknown[_i], &operation), "'%s' was found", unknown[_i]);
}

TEST(modifiers_may_come_in_any_order) {
    Operation usual, shuffled;
    ck_assert(operation_find("fma.rz.ftz.sat.f32", &usual));
    ck_assert(operation_find("fma.sat.f32.ftz.rz", &shuffled));
    ck_assert(usual.compute == shuffled.compute);
    ck_assert_uint_eq(usual.variant, shuffled.variant);
}

TEST(types_keep_their_order) {
    Operation operation;
    ck_assert(operation_find("cvt.rzi.s64.f32", &operation));
    ck_assert_int_eq(operation.result, PTX_S64);
    ck_assert_int_eq(operation.sources[0], PTX_F32);
    ck_assert_int_eq(operation.source_count, 1);
}

TEST(an_atomic_exists_only_for_its_types) {
    ck_assert_uint_eq(atomic_function_find("inc", PTX_U32)(9, 9, 0), 0);
    ck_assert(!atomic_function_find("inc", PTX_F32));
    ck_assert(!atomic_function_find("mul", PTX_U32));
}
