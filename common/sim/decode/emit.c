/** @file emit.c
 *  Places registers in a frame and writes the final instructions. Most registers live for a few
 *  instructions during which no other lanes run; those share a handful of places, which keeps a
 *  frame in the processor's cache. */
#include <stdlib.h>

#include "sim/decode/ir.h"
#include "sim/exec/program.h"
#include "sim/exec/warp/registers.h"
#include "sim/support/map.h"

typedef struct {
    uint32_t run;      /* where it is first written; 0 before that */
    uint32_t last_use; /* the index of the last node that names it */
    uint32_t offset;
    bool is_lasting, is_placed;
} Register;

typedef struct {
    Simulator *sim;
    Register *registers;
    LIST(uint32_t) spare[2]; /* free places, by is_wide */
    uint32_t frame_bytes;
} Allocator;

static uint32_t constant_offset(Program *program, Value value) {
    const uint64_t key[] = {value.number, value.is_wide};
    void **place = map_slot(&program->constant_places, key, sizeof key);
    if (!*place && program->constant_bytes + 2 * REGISTER_BYTES > CONSTANT_BANK_BYTES) {
        program_refuse(program, 0, "code with more than a million different constants");
        return 0;
    }
    if (!*place) {
        *place = program->constants + program->constant_bytes;
        program->constant_bytes += REGISTER_BYTES << value.is_wide;
        register_fill(*place, value.is_wide, value.number);
    }
    return (uint32_t)((uint8_t *)*place - program->constants);
}

static void note_use(Register *registers, Value value, uint32_t run, uint32_t at) {
    if (!is_register(value))
        return;
    Register *facts = &registers[value.number];
    facts->is_lasting |= facts->run != run;
    facts->last_use = at;
}

/* A run is a row of nodes that one group of lanes goes through without a pause. A branch has
 * read its predicate by the time that anybody else runs; a call or a sync may not have. */
static void find_lifetimes(const Ir *ir, Register *registers) {
    uint32_t run = 1;
    for (size_t i = 0; i < ir->parameters.count; i++)
        registers[ir->parameters.items[i].number].is_lasting = true;
    for (uint32_t at = 0; at < ir->nodes.count; at++) {
        const Node *node = &ir->nodes.items[at];
        run += node->instr.opcode > OP_BRANCH;
        for (unsigned i = 0; i < node->instr.source_count; i++)
            /* hang.c looks at the operands of a loop's test at any time, so they must last. */
            note_use(registers, node->sources[i], node->is_loop_test ? UINT32_MAX : run, at);
        for (unsigned i = 0; i < node->instr.result_count; i++) {
            Register *facts = &registers[node->results[i].number];
            facts->is_lasting |= facts->run != 0 || node->instr.opcode > OP_BRANCH;
            facts->run = run;
            facts->last_use = at;
        }
        run += node->instr.opcode >= OP_JUMP;
    }
}

static Operand place(Allocator *allocator, Value value) {
    Operand operand = {(uint32_t)value.number, value.bank, value.is_wide};
    if (value.bank == BANK_CONSTANT)
        operand.offset = constant_offset(allocator->sim->program, value);
    if (!is_register(value))
        return operand;
    Register *facts = &allocator->registers[value.number];
    if (!facts->is_placed && !facts->is_lasting && allocator->spare[value.is_wide].count) {
        facts->offset =
            allocator->spare[value.is_wide].items[--allocator->spare[value.is_wide].count];
    } else if (!facts->is_placed) {
        facts->offset = allocator->frame_bytes;
        allocator->frame_bytes += REGISTER_BYTES << value.is_wide;
    }
    facts->is_placed = true;
    operand.offset = facts->offset;
    return operand;
}

static void release_dead(Allocator *allocator, const Value *values, unsigned count, uint32_t at) {
    for (unsigned i = 0; i < count; i++) {
        Register *facts = is_register(values[i]) ? &allocator->registers[values[i].number] : NULL;
        if (facts && facts->is_placed && !facts->is_lasting && facts->last_use == at) {
            LIST_PUSH(allocator->spare[values[i].is_wide], facts->offset);
            facts->is_placed = false;
        }
    }
}

static WriteMode write_mode_of(const Allocator *allocator, const Node *node) {
    WriteMode mode = WRITE_FREELY;
    for (unsigned i = 0; i < node->instr.result_count; i++) {
        for (unsigned j = 0; j < node->instr.source_count; j++)
            if (is_register(node->sources[j]) && node->sources[j].number == node->results[i].number)
                return WRITE_VIA_COPY;
        if (allocator->registers[node->results[i].number].is_lasting)
            mode = WRITE_MASKED;
    }
    return mode;
}

static Instr emit_node(Allocator *allocator, const Node *node, uint32_t at) {
    Instr instr = node->instr;
    Operand *sources = instr.sources, *results = instr.results;
    for (size_t i = 0; i < COUNT_OF(instr.sources); i++)
        instr.sources[i] = place(allocator, constant_value(0, true));
    if (instr.opcode == OP_CALL || instr.opcode == OP_RETURN || instr.opcode == OP_MATRIX) {
        size_t count = instr.source_count + instr.result_count;
        instr.call_operands = sources =
            arena_alloc(&allocator->sim->arena, count * sizeof *sources);
        results = sources + instr.source_count;
    }
    for (unsigned i = 0; i < instr.source_count; i++)
        sources[i] = place(allocator, node->sources[i]);
    for (unsigned i = 0; i < instr.result_count; i++)
        results[i] = place(allocator, node->results[i]);
    if (instr.opcode == OP_MATRIX)
        instr.sources[0] = sources[0]; /* the mask, where a warp sync has it */
    instr.write_mode = write_mode_of(allocator, node);
    release_dead(allocator, node->sources, instr.source_count, at);
    release_dead(allocator, node->results, instr.result_count, at);
    return instr;
}

static void emit_code(Allocator *allocator, const Ir *ir, Function *function, Instr *code) {
    uint32_t *position_of_label = memory_zeroed(ir->label_count, sizeof(uint32_t));
    for (uint32_t at = 0, position = 0; at < ir->nodes.count; at++)
        if (ir->nodes.items[at].instr.opcode == OP_LABEL)
            position_of_label[ir->nodes.items[at].label] = position;
        else
            position++;
    for (uint32_t at = 0, position = 0; at < ir->nodes.count; at++) {
        const Node *node = &ir->nodes.items[at];
        if (node->instr.opcode == OP_LABEL)
            continue;
        code[position] = emit_node(allocator, node, at);
        if (node->instr.opcode == OP_JUMP || node->instr.opcode == OP_BRANCH)
            code[position].target = &code[position_of_label[node->label]];
        if (node->is_loop_test)
            ARENA_PUSH(&allocator->sim->arena, function->loop_tests, &code[position]);
        function->can_signal |= node->instr.opcode == OP_ATOMIC ||
                                (node->instr.opcode == OP_STORE &&
                                 (node->instr.mode.is_volatile || node->instr.mode.scope));
        function->code_length = ++position;
    }
    free(position_of_label);
}

void ir_emit(const Ir *ir, Function *function) {
    Allocator allocator = {.sim = function->module->sim,
                           .registers = memory_zeroed(ir->register_count, sizeof(Register))};
    find_lifetimes(ir, allocator.registers);
    Operand *parameters =
        arena_alloc(&allocator.sim->arena, ir->parameters.count * sizeof *parameters);
    for (size_t i = 0; i < ir->parameters.count; i++)
        parameters[i] = place(&allocator, ir->parameters.items[i]);
    Instr *code = arena_alloc(&allocator.sim->arena, ir->nodes.count * sizeof *code);
    emit_code(&allocator, ir, function, code);
    function->code = code;
    function->parameters = parameters;
    function->parameter_count = (uint32_t)ir->parameters.count;
    function->register_bytes = allocator.frame_bytes;
    free(allocator.registers);
    free(allocator.spare[0].items);
    free(allocator.spare[1].items);
}
