/** @file module.c
 *  The top level of a module: variables, functions and what is refused. */
#include <stdlib.h>
#include <string.h>

#include "sim-ptx/fuzz/readers.h"
#include "sim-ptx/samples.h"
#include "support/suite.h"

static const PtxVariable *grammar_variable(const char *name) {
    const PtxVariable *variable = ptx_find_variable(sample_module(sample_grammar()), name);
    ck_assert_ptr_nonnull(variable);
    return variable;
}

TEST(dynamic_shared_memory_is_extern_and_has_no_size) {
    const PtxVariable *dynamic = grammar_variable("dynamic");
    ck_assert(dynamic->is_extern && dynamic->space == SPACE_SHARED);
    ck_assert_uint_eq(dynamic->size, 0);
    ck_assert_uint_eq(dynamic->alignment, 16);
}

TEST(a_managed_variable_keeps_its_negative_value) {
    const PtxVariable *variable = grammar_variable("shared_with_host");
    ck_assert(variable->is_managed && !variable->is_visible);
    ck_assert_mem_eq(variable->initial, &(int32_t){-3}, 4);
}

TEST(initial_values_take_the_type_of_their_variable) {
    const PtxVariable *weights = grammar_variable("weights");
    const float expected[] = {1.5f, -2.5f, 1};
    ck_assert_uint_eq(weights->size, 16);
    ck_assert_uint_eq(weights->initial_size, sizeof expected);
    ck_assert_mem_eq(weights->initial, expected, sizeof expected);
}

TEST(addresses_in_an_initializer_become_relocations) {
    const PtxVariable *pointers = grammar_variable("pointers");
    ck_assert_uint_eq(pointers->relocation_count, 2);
    ck_assert_str_eq(pointers->relocations[0].symbol, "weights");
    ck_assert_int_eq(pointers->relocations[0].addend, 4);
    ck_assert_str_eq(pointers->relocations[1].symbol, "twice");
    ck_assert_uint_eq(pointers->relocations[1].offset, 16);
}

TEST(a_mask_picks_one_byte_of_an_address) {
    const PtxVariable *packed = grammar_variable("packed");
    PtxRelocation second = packed->relocations[1];
    ck_assert_mem_eq(packed->initial, "\7\0\0", 3);
    ck_assert(second.offset == 2 && second.size == 1 && second.shift == 8 && second.addend == 8);
}

TEST(a_kernel_has_its_parameters_and_launch_bounds) {
    const PtxFunction *kernel = ptx_find_function(sample_module(sample_grammar()), "kernel");
    ck_assert(kernel->is_kernel && kernel->is_defined && !kernel->result);
    ck_assert_uint_eq(kernel->max_threads, 128);
    ck_assert_uint_eq(kernel->parameter_count, 2);
    ck_assert_int_eq(kernel->parameters[0]->space, SPACE_PARAM);
    ck_assert_uint_eq(kernel->parameters[0]->alignment, 8);
    ck_assert_uint_eq(kernel->parameters[1]->size, 24);
}

TEST(a_definition_replaces_its_declaration_and_serves_its_alias) {
    PtxModule *module = sample_module(sample_grammar());
    ck_assert(!ptx_find_function(module, "vprintf")->is_defined);
    ck_assert_ptr_null(ptx_find_function(module, "absent"));
    ck_assert_uint_eq(sample_body(module, "twice").statement_count, 4);
    ck_assert_uint_eq(sample_body(module, "doubled").statement_count, 4);
}

TEST(only_a_debug_build_says_so) {
    ck_assert(ptx_module_is_debug(sample_compiled("debug")));
    ck_assert(!ptx_module_is_debug(sample_compiled("optimized")));
}

static const struct {
    const char *text, *message;
} refusals[] = {
    {"", "PTX line 1: expected '.version', but the text ends"},
    {".version 8.8\n.target sm_75\n.address_size 32", "PTX line 3: expected '.address_size 64'"},
    {PTX_HEADER "\n.entry k() {\n{ }", "PTX line 6: expected '}', but the text ends"},
    {PTX_HEADER "int x;", "PTX line 4: expected a function or a variable, not 'int'"},
    {PTX_HEADER ".global .q8 x;", "expected a type, not '.q8'"},
    {PTX_HEADER ".global .align 3 .b8 x;", "expected a power of two"},
    {PTX_HEADER ".global .b8 x[2] = {1, 2, 3};", "no more values than the variable holds"},
    {PTX_HEADER ".global .b64 x[0x2000000000000000];", "expected a smaller array"},
    {PTX_HEADER ".global .b32 x = 1 / 0;", "a division that has a result"},
};

TEST_EACH(what_is_not_ptx_is_refused_with_its_line, refusals) {
    PtxError error;
    ck_assert_ptr_null(ptx_module_read(refusals[_i].text, strlen(refusals[_i].text), &error));
    assert_contains(error.message, refusals[_i].message);
}

TEST(text_that_is_cut_anywhere_is_read_within_its_bounds) {
    const char *text = sample_grammar();
    size_t refused = 0, size = strlen(text);
    for (size_t length = 1; length < size; length++) {
        char *copy = memcpy(memory_zeroed(length, 1), text, length);
        PtxError error;
        PtxModule *module = ptx_module_read(copy, length, &error);
        refused += !module;
        ptx_module_free(module);
        LLVMFuzzerTestOneInput((const uint8_t *)copy, length);
        free(copy);
    }
    ck_assert_uint_gt(refused, size * 9 / 10);
}
