/** @file readers.c
 *  Asks the readers about every name in the input, as the executor would about a few. */
#include "sim-ptx/fuzz/readers.h"

#include <stdlib.h>

#include "sim/ptx/debug/debug_info.h"
#include "sim/ptx/fatbin.h"
#include "sim/ptx/lexer.h"
#include "sim/support/map.h"

static void require(bool promise) {
    if (!promise)
        abort();
}

static void check_variable(const PtxVariable *variable) {
    require(variable->initial_size <= variable->size);
    require(__builtin_popcount(variable->alignment) == 1);
    for (size_t i = 0; i < variable->relocation_count; i++)
        require(variable->relocations[i].offset + variable->relocations[i].size <= variable->size);
}

static void check_operand(const PtxBody *body, const PtxOperand *operand) {
    require(operand->kind != PTX_REGISTER || operand->index < body->register_count);
    require(operand->kind != PTX_LABEL || operand->index <= body->statement_count);
    require(operand->kind != PTX_NAME || operand->name);
    if (operand->kind == PTX_VARIABLE)
        check_variable(operand->variable);
    for (uint32_t i = 0; i < operand->item_count; i++)
        check_operand(body, &operand->items[i]);
}

static void spell_parts(Arena *arena, const DebugVariable *variable) {
    static const int64_t offsets[] = {0, 13, -5, INT64_MIN, INT64_MAX};
    require(variable->name);
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        debug_spell_part(arena, variable->type, false, offsets[i], 4);
        debug_spell_part(arena, debug_type_pointee(variable->type), true, offsets[i], 1);
    }
    debug_type_size(debug_type_element(variable->type));
}

static void read_function(PtxModule *module, const PtxFunction *function, Arena *arena) {
    size_t count;
    const DebugVariable *locals = debug_locals(module, function, &count);
    for (size_t i = 0; i < count; i++)
        spell_parts(arena, &locals[i]);
    debug_register_variable(module, function, "%r1");
    PtxBody body;
    PtxError error;
    if (!ptx_read_body(module, function, arena, &body, &error))
        return;
    for (uint32_t i = 0; i < body.statement_count; i++)
        for (uint32_t j = 0; j < body.statements[i].operand_count; j++)
            check_operand(&body, &body.statements[i].operands[j]);
}

static void ask_about(PtxModule *module, Token word) {
    Arena arena = {0};
    const char *name = arena_copy(&arena, word.text, word.length);
    require(*symbol_plain_name(&arena, name));
    if (ptx_find_variable(module, name))
        check_variable(ptx_find_variable(module, name));
    if (debug_variable(module, name))
        spell_parts(&arena, debug_variable(module, name));
    if (ptx_find_function(module, name))
        read_function(module, ptx_find_function(module, name), &arena);
    arena_release(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FatbinPtx ptx;
    PtxError error;
    if (!fatbin_find_ptx(data, size, &ptx, &error))
        ptx = (FatbinPtx){(const char *)data, size, 0};
    PtxModule *module = ptx_module_read(ptx.text, ptx.size, &error);
    if (!module)
        return 0;
    Map asked = {0};
    for (Lexer lexer = lexer_open(ptx.text, ptx.text + ptx.size, ptx.text, &error);
         lexer.token.kind != TOKEN_END;) {
        Token token = lexer_take(&lexer);
        if (token.kind == TOKEN_WORD && !map_get(&asked, token.text, token.length)) {
            *map_slot(&asked, token.text, token.length) = module;
            ask_about(module, token);
        }
    }
    map_release(&asked);
    ptx_module_free(module);
    return 0;
}
