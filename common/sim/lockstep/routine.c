/** @file routine.c
 *  Makes a worker's own copy of a function, in which each operand is a pointer to its register.
 *  No function here calls itself, so each needs only one set of registers. */
#include "sim/lockstep/values.h"

typedef struct UniformOperand {
    Register *value;
    uint32_t offset;
} UniformOperand;

static void *allocate(Worker *worker, size_t count, size_t size) {
    return arena_alloc_aligned(&worker->arena, count * size);
}

static void read_bank(Register *value, uint8_t *lanes) {
    register_set_affine(value, (Affine){.base = (int64_t)register_get(lanes, value->is_wide, 0)});
    value->lanes = lanes;
}

static Register *resolve(Worker *worker, Routine *routine, Operand operand) {
    const uint32_t index = operand.offset / REGISTER_BYTES;
    Register *value = operand.bank == BANK_FRAME    ? &routine->registers[index]
                      : operand.bank == BANK_THREAD ? &worker->thread_registers[index]
                      : operand.bank == BANK_BLOCK  ? &worker->block_registers[index]
                                                    : allocate(worker, 1, sizeof *value);
    value->is_wide = operand.is_wide;
    if (operand.bank == BANK_CONSTANT)
        read_bank(value, worker->team->launch->sim->program->constants + operand.offset);
    if (operand.bank == BANK_LAUNCH)
        ARENA_PUSH(&worker->arena, routine->of_launch, (UniformOperand){value, operand.offset});
    return value;
}

static Register **resolve_all(Worker *worker, Routine *routine, const Operand *operands,
                              size_t count) {
    Register **values = allocate(worker, count, sizeof(Register *));
    for (size_t i = 0; i < count; i++)
        values[i] = resolve(worker, routine, operands[i]);
    return values;
}

static void translate(Worker *worker, Routine *routine, const Instr *instr, Op *op) {
    *op = (Op){op_handler(instr), instr, .is_lasting = instr->write_mode != WRITE_FREELY};
    if (instr->opcode == OP_CALL || instr->opcode == OP_RETURN || instr->opcode == OP_MATRIX) {
        op->passed = resolve_all(worker, routine, instr->call_operands,
                                 (size_t)instr->source_count + instr->result_count);
        return;
    }
    if (instr->opcode == OP_JUMP || instr->opcode == OP_BRANCH)
        op->target = routine->ops + (instr->target - routine->function->code);
    for (size_t i = 0; op->run && i < COUNT_OF(op->sources); i++)
        op->sources[i] =
            i < instr->source_count ? resolve(worker, routine, instr->sources[i]) : &worker->zero;
    for (size_t i = 0; op->run && i < instr->result_count; i++)
        op->results[i] = resolve(worker, routine, instr->results[i]);
}

static Routine *create(Worker *worker, const Function *function) {
    Routine *routine = ARENA_NEW(
        &worker->arena, Routine, function, allocate(worker, function->code_length, sizeof(Op)),
        .registers = allocate(worker, function->register_bytes / REGISTER_BYTES, sizeof(Register)));
    read_bank(&worker->zero, allocate(worker, 1, sizeof(Lanes)));
    routine->parameters =
        resolve_all(worker, routine, function->parameters, function->parameter_count);
    for (uint32_t i = 0; i < function->code_length; i++)
        translate(worker, routine, &function->code[i], &routine->ops[i]);
    return routine;
}

Routine *routine_of(Worker *worker, const Function *function) {
    Routine **slot = LIST_AT(worker->routines, function->number);
    Routine *routine = *slot = *slot ? *slot : create(worker, function);
    if (routine->attempt == worker->attempt)
        return routine;
    routine->attempt = worker->attempt;
    FOR_EACH (operand, routine->of_launch)
        read_bank(operand->value, worker->team->launch->bank + operand->offset);
    return routine;
}
