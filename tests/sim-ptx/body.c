/** @file body.c
 *  Statements, their operands, and the scopes of their names. */
#include <string.h>

#include "sim-ptx/samples.h"
#include "support/suite.h"

static Arena arena;

static PtxModule *module_with(const char *statements) {
    return sample_module(arena_format(
        &arena, PTX_HEADER ".file 1 \"a.cu\"\n.entry k() { .reg .b32 %%r<3>; %s }", statements));
}

static PtxBody body_of(const char *statements) {
    return sample_body(module_with(statements), "k");
}

static const PtxStatement *grammar_statements(void) {
    return sample_body(sample_module(sample_grammar()), "kernel").statements;
}

static const struct {
    const char *text;
    PtxOperandKind kind;
    uint64_t bits;
} literals[] = {
    {"-1", PTX_INTEGER, UINT64_MAX},
    {"0xffU", PTX_INTEGER, 255},
    {"010", PTX_INTEGER, 8},
    {"0b101", PTX_INTEGER, 5},
    {"-9223372036854775808", PTX_INTEGER, UINT64_C(1) << 63},
    {"WARP_SZ - 1", PTX_INTEGER, 31},
    {"(1 << 4) | 2 + 3 * 4 & ~0", PTX_INTEGER, 30},
    {"10 - 3 - 2", PTX_INTEGER, 5},
    {"0f3F800000", PTX_FLOAT32, 0x3F800000},
    {"-0F3F800000", PTX_FLOAT32, 0xBF800000},
    {"0d4000000000000000", PTX_FLOAT64, UINT64_C(0x4000000000000000)},
    {"-0.2e1", PTX_FLOAT64, UINT64_C(0xC000000000000000)},
};

TEST_EACH(a_literal_has_its_value, literals) {
    PtxBody body = body_of(arena_format(&arena, "mov.b32 %%r1, %s;", literals[_i].text));
    ck_assert_int_eq(body.statements[0].operands[1].kind, literals[_i].kind);
    ck_assert_uint_eq((uint64_t)body.statements[0].operands[1].value, literals[_i].bits);
}

TEST(only_the_used_registers_of_a_range_exist) {
    PtxBody body = body_of("add.s32 %r2, %r2, %r0; mov.u32 %r0, %r3;");
    ck_assert_uint_eq(body.register_count, 2);
    ck_assert_str_eq(body.registers[body.statements[0].operands[1].index].name, "%r2");
    ck_assert_int_eq(body.statements[1].operands[1].kind, PTX_NAME);
}

TEST(a_register_in_braces_hides_the_outer_one_until_they_close) {
    PtxBody body = body_of("not.b32 %r1, 0; {.reg.b16 a, %r1; not.b16 %r1, a;} not.b32 %r1, 0;");
    uint32_t outer = body.statements[0].operands[0].index;
    ck_assert_int_eq(body.registers[outer].type, PTX_B32);
    ck_assert_int_eq(body.registers[body.statements[1].operands[0].index].type, PTX_B16);
    ck_assert_uint_eq(body.statements[2].operands[0].index, outer);
}

TEST(a_label_belongs_to_its_braces_even_before_it_is_declared) {
    PtxBody body = body_of("done: nop; { bra done; nop; done: } { bra done; } bra end; end:");
    ck_assert_int_eq(body.statements[1].operands[0].kind, PTX_LABEL);
    ck_assert_uint_eq(body.statements[1].operands[0].index, 3);
    ck_assert_uint_eq(body.statements[3].operands[0].index, 0);
    ck_assert_uint_eq(body.statements[4].operands[0].index, body.statement_count);
}

TEST(spaces_between_modifiers_do_not_matter) {
    ck_assert_str_eq(body_of("ld .global .u32 %r1, [8];").statements[0].mnemonic, "ld.global.u32");
}

TEST(a_texture_fetch_parses_so_that_it_can_be_refused_by_name) {
    PtxBody body = body_of("tex.2d.v4.s32.s32 {%r0,_,_,_}, [%r1, {%r1, %r2.b1}];");
    const PtxOperand *address = &body.statements[0].operands[1];
    ck_assert_int_eq(body.statements[0].operands[0].items[3].kind, PTX_SINK);
    ck_assert(address->is_address && address->item_count == 2);
    ck_assert_str_eq(address->items[1].items[1].name, "b1");
}

TEST(a_pair_of_destinations_is_a_list_and_a_guard_may_be_negated) {
    const PtxStatement *statements = grammar_statements();
    ck_assert_str_eq(statements[0].operands[1].name, "%tid.x");
    ck_assert_uint_eq(statements[1].operands[0].item_count, 2);
    ck_assert(statements[2].guard->is_negated);
    ck_assert_uint_eq(statements[2].guard->index, statements[1].operands[0].items[1].index);
}

TEST(addresses_have_a_base_and_a_signed_offset) {
    const PtxStatement *load = &grammar_statements()[3], *store = load + 1;
    ck_assert_str_eq(load->mnemonic, "ld.global.L2::128B.v2.f32");
    ck_assert(load->operands[1].is_address && load->operands[1].kind == PTX_REGISTER);
    ck_assert_int_eq(load->operands[1].value, -8);
    ck_assert_str_eq(store->operands[0].variable->name, "tile");
    ck_assert_int_eq(store->operands[0].value, 4);
    ck_assert_uint_eq(store->operands[1].index, load->operands[0].items[1].index);
}

TEST(branch_targets_and_the_arguments_of_a_call_are_lists) {
    const PtxStatement *branch = &grammar_statements()[5], *call = branch + 1;
    ck_assert_uint_eq(branch->operands[1].items[0].index, 6);
    ck_assert_uint_eq(branch->operands[1].items[1].index, 7);
    ck_assert_str_eq(call->operands[2].items[0].variable->name, "param0");
    ck_assert_str_eq(call->operands[3].name, "prototype");
}

TEST(a_location_knows_its_file_and_what_it_was_inlined_into) {
    const PtxStatement *statements = grammar_statements();
    ck_assert_str_eq(statements[0].location->file, "/course/café.cu");
    ck_assert_uint_eq(statements[1].location->line, 500);
    ck_assert_ptr_eq(statements[1].location->inlined_at, statements[0].location);
    ck_assert_ptr_eq(statements[3].location, statements[1].location);
}

TEST(reading_a_body_again_gives_the_same_variables_and_locations) {
    PtxModule *module = sample_module(sample_grammar());
    PtxBody first = sample_body(module, "kernel"), second = sample_body(module, "kernel");
    ck_assert_uint_eq(first.variable_count, 4);
    ck_assert_mem_eq(first.variables, second.variables, 4 * sizeof(void *));
    ck_assert_ptr_eq(first.statements[1].location, second.statements[1].location);
}

static const struct {
    const char *statements, *message;
} refusals[] = {
    {"add.s32 %r1 %r2;", "PTX line 5: expected ';', not '%r2'"},
    {"@%q bra next;", "a declared predicate"},
    {"mov.b32 %r1, {{{{%r1}}}};", "a simpler operand"},
    {".reg .v2 .b32 v; mov.b32 %r1, v.z;", "an element of the vector"},
};

TEST_EACH(a_bad_body_is_refused_only_when_it_is_read, refusals) {
    PtxModule *module = module_with(refusals[_i].statements);
    PtxBody body;
    PtxError error;
    ck_assert(!ptx_read_body(module, ptx_find_function(module, "k"), &arena, &body, &error));
    assert_contains(error.message, refusals[_i].message);
}

static const char *const builds[] = {"debug", "optimized"};

TEST_EACH(the_only_unresolved_names_from_nvcc_are_functions_and_special_registers, builds) {
    PtxModule *module = sample_compiled(builds[_i]);
    PtxBody body = sample_body(module, "sample");
    ck_assert_uint_gt(body.statement_count, 30);
    for (uint32_t i = 0; i < body.statement_count; i++) {
        for (uint32_t j = 0; j < body.statements[i].operand_count; j++) {
            const PtxOperand *operand = &body.statements[i].operands[j];
            if (operand->kind == PTX_NAME && !ptx_find_function(module, operand->name))
                ck_assert_str_eq(operand->name, "%tid.x");
        }
    }
}
