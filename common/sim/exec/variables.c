/** @file variables.c
 *  The tables of shared and local variables, and the layout of a kernel's arguments. */
#include "sim/exec/program.h"

#include "sim/exec/memory/addresses.h"

enum { SHARED_SLOT_BITS = 12, SHARED_SLOT_SHIFT = 20 };

const PtxVariable RESERVED_SHARED = {"reserved_shared_memory", SPACE_SHARED, PTX_B8, 1024,
                                     .alignment = 16};

/* Reversing the bits keeps the few arrays of a usual program gigabytes apart. */
static uint32_t shared_address(uint32_t slot) {
    uint32_t reversed = 0;
    for (unsigned bit = 0; bit < SHARED_SLOT_BITS; bit++)
        reversed = reversed << 1 | (slot >> bit & 1);
    return reversed << SHARED_SLOT_SHIFT | 1u << (SHARED_SLOT_SHIFT - 2);
}

uint32_t shared_variable_number(Program *program, PtxModule *module, const PtxVariable *variable) {
    for (uint32_t number = 0; number < program->shared.count; number++)
        if (program->shared.items[number].variable == variable)
            return number;
    const uint32_t dynamic_slot = 1;
    uint32_t slot = variable->is_extern ? dynamic_slot : (uint32_t)program->shared.count + 2;
    if (slot >> SHARED_SLOT_BITS)
        program_refuse(program, 0, "more than %u __shared__ variables", slot - 2);
    ARENA_PUSH(&program->sim->arena, program->shared,
               (SharedVariable){variable, module, shared_address(slot)});
    return (uint32_t)program->shared.count - 1;
}

SharedVariable shared_variable(Program *program, uint32_t number) {
    return program->shared.items[number];
}

uint32_t local_variable_number(Program *program, LocalVariable variable) {
    if (program->locals.count + 1 == MAX_LOCAL_VARIABLES) {
        simulator_note_limit(program->sim,
                             "the program has more than 16,382 variables in local memory; the rest "
                             "are checked only against their whole stack");
        return 0;
    }
    ARENA_PUSH(&program->sim->arena, program->locals, variable);
    return (uint32_t)program->locals.count;
}

const LocalVariable *local_variable(Program *program, uint32_t number) {
    return number && number <= program->locals.count ? &program->locals.items[number - 1] : NULL;
}

uint32_t argument_offset(Program *program, const PtxFunction *kernel, uint32_t index) {
    uint64_t offset = 0;
    for (uint32_t i = 0; i <= index; i++) {
        offset = round_up(offset, kernel->parameters[i]->alignment);
        if (offset + kernel->parameters[i]->size > MAX_ARGUMENT_BYTES)
            program_refuse(program, 0, "more than %d bytes of kernel arguments",
                           MAX_ARGUMENT_BYTES);
        offset += i < index ? kernel->parameters[i]->size : 0;
    }
    return (uint32_t)offset;
}
