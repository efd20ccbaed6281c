/** @file names.c
 *  What a name in an expression means to a thread. */
#include "sim/debug/state/column.h"

#include <string.h>

#include "base/str.h"
#include "sim/exec/memory/local.h"

static const char *const axis_names[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};

static size_t axis_name_number(const char *name) {
    size_t i = 0;
    while (i < COUNT_OF(axis_names) && strcmp(name, axis_names[i]) != 0)
        i++;
    return i;
}

const uint32_t *axis_register(Debugger *debugger, const char *name, unsigned axis, View view) {
    const size_t number = axis_name_number(name);
    if (number == COUNT_OF(axis_names))
        return NULL;
    if (!view.warp)
        fail(debugger, "No kernel is running, so '%s' has no value.", name);
    const Bank banks[] = {BANK_THREAD, BANK_BLOCK, BANK_LAUNCH, BANK_LAUNCH};
    const uint32_t firsts[] = {THREAD_TID, BLOCK_CTAID, LAUNCH_NTID, LAUNCH_NCTAID};
    const Operand operand = {(firsts[number] + axis) * REGISTER_BYTES, banks[number], false};
    return warp_register(view.warp, operand);
}

static const Variable *find_in(const Variables *variables, const char *name) {
    FOR_EACH (variable, *variables)
        if (strcmp(variable->name, name) == 0)
            return variable;
    return NULL;
}

static const Variable *find_variable(const Debugger *debugger, const SourceScope *scope,
                                     const char *name) {
    for (; scope; scope = scope == scope->owner ? NULL : scope->parent)
        if (find_in(&scope->variables, name))
            return find_in(&scope->variables, name);
    return find_in(&debugger->map.globals, name);
}

static _Noreturn void refuse_name(Debugger *debugger, const SourceScope *scope, const char *name) {
    const bool is_capitals = !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
    fail(debugger, "No symbol \"%s\" in current context.%s", name,
         is_capitals ? " Macros and constants are not recorded; type the value."
         : scope     ? ""
                     : " No thread is in a kernel.");
}

/** In a method or a lambda: `this`, if @p name is one of its members or captures. */
static const Variable *holder_of(const Debugger *debugger, const SourceScope *scope,
                                 const char *name) {
    const Variable *self = find_variable(debugger, scope, "this");
    Datum member;
    return self && self->type &&
                   find_member((Datum){self->type->inner, .is_in_memory = true}, name, &member)
               ? self
               : NULL;
}

void expression_check_names(Debugger *debugger, const Expression *expression,
                            const SourceScope *scope) {
    if (expression->kind == NODE_NAME && !find_variable(debugger, scope, expression->name) &&
        !holder_of(debugger, scope, expression->name) &&
        axis_name_number(expression->name) == COUNT_OF(axis_names))
        refuse_name(debugger, scope, expression->name);
    for (size_t i = 0; i < COUNT_OF(expression->operands) && expression->operands[i]; i++)
        expression_check_names(debugger, expression->operands[i], scope);
}

/* All `extern __shared__` arrays are one object, which has the name of the first. */
static uint64_t shared_address(const Variable *variable, View view) {
    const bool is_dynamic = debug_type_size(variable->type) == 0;
    for (size_t i = 0; view.warp && i < view.warp->block->shared.count; i++) {
        const Object *object = &view.warp->block->shared.items[i];
        if (str_equal(object->variable->name, variable->symbol) ||
            (is_dynamic && object->variable->is_extern))
            return object->address;
    }
    return 0;
}

static Datum stored_value(const Variable *variable, View view) {
    if (variable->home == HOME_CONSTANT)
        return (Datum){variable->type, .bits = variable->where};
    Datum datum = {variable->type, .is_in_memory = true};
    if (variable->home == HOME_FIXED)
        datum.bits = variable->where;
    else if (variable->home == HOME_SHARED)
        datum.bits = shared_address(variable, view);
    else if (variable->home == HOME_LOCAL)
        datum.bits = local_pointer(0, 0, (int64_t)(view.frame->local_start + variable->where));
    if (datum.bits)
        return datum;
    const bool has_started =
        view.frame && path_of_lane(view.warp, view.lane)->pc != view.frame->function->code;
    const KeptValue *kept = variable->home == HOME_KEPT && has_started && view.frame->kept
                                ? &view.frame->kept[variable->where]
                                : NULL;
    if (!kept || !has_lane(kept->assigned, view.lane))
        return (Datum){variable->type, .problem = "unavailable"};
    return (Datum){variable->type, .bits = register_get(&kept->lanes, kept->is_wide, view.lane)};
}

static Datum target_of(const Debugger *debugger, Datum pointer, View view) {
    const Datum address = datum_loaded(debugger, pointer, view);
    return (Datum){pointer.type->inner, true, address.bits, address.problem};
}

static Datum without_reference(const Debugger *debugger, Datum datum, View view) {
    return datum.type && datum.type->is_reference ? target_of(debugger, datum, view) : datum;
}

Datum datum_of_variable(const Debugger *debugger, const Variable *variable, View view) {
    return without_reference(debugger, stored_value(variable, view), view);
}

/* They outlast the launch, so that its results can be looked at when it has ended. */
Datum kernel_parameter(const Debugger *debugger, uint32_t index, const char *name) {
    const Function *kernel = debugger->kernel;
    Program *program = debugger->sim->program;
    const DebugVariable *parameter =
        debug_variable(kernel->module->ptx, kernel->ptx->parameters[index]->name);
    if (!parameter || (name && !str_equal(parameter->name, name)))
        return (Datum){0};
    return (Datum){parameter->type, true,
                   .bits =
                       program->arguments->address + argument_offset(program, kernel->ptx, index)};
}

static Datum datum_of_name(Debugger *debugger, Expression *node, View view) {
    Datum datum;
    for (uint32_t i = 0;
         !view.scope && debugger->kernel && i < debugger->kernel->ptx->parameter_count; i++)
        if ((datum = kernel_parameter(debugger, i, node->name)).type)
            return datum;
    if (!node->variable || node->looked_in != view.scope) {
        node->variable = find_variable(debugger, view.scope, node->name);
        node->looked_in = view.scope;
    }
    if (node->variable)
        return datum_of_variable(debugger, node->variable, view);
    const Variable *self = holder_of(debugger, view.scope, node->name);
    if (self &&
        find_member(target_of(debugger, stored_value(self, view), view), node->name, &datum))
        return without_reference(debugger, datum, view);
    uint64_t packed = 0; /* a block's limits leave room for all three in one word */
    for (unsigned axis = 0; axis < 3; axis++) {
        const uint32_t *values = axis_register(debugger, node->name, axis, view);
        if (!values)
            refuse_name(debugger, view.scope, node->name);
        packed |= (uint64_t)values[view.lane] << (axis ? 16 + 16 * axis : 0);
    }
    static const DebugType short_axis = {.size = 2, .encoding = ENCODING_UNSIGNED};
    static const Member axes[] = {{"x", 0, &UNSIGNED_TYPE, false},
                                  {"y", 4, &short_axis, false},
                                  {"z", 6, &short_axis, false}};
    static const DebugType position = {TYPE_RECORD, 8, "dim3", .members = axes, .member_count = 3};
    return (Datum){&position, .bits = packed};
}

void column_of_name(Debugger *debugger, Expression *node, View view, LaneMask lanes,
                    Column *result) {
    column_fill(result, datum_of_name(debugger, node, view));
    const Variable *variable = node->variable;
    const bool is_plain = variable && variable->type && !variable->type->is_reference;
    if (result->kind.problem || lanes == lane_bit(view.lane) ||
        (is_plain && variable->home != HOME_KEPT))
        return;
    const KeptValue *kept = is_plain ? &view.frame->kept[variable->where] : NULL;
    if (kept && (lanes & ~kept->assigned))
        result->kind.problem = "unavailable";
    else if (kept && kept->is_wide)
        SET_LANES(result, kept->lanes.wide[lane]);
    else if (kept)
        SET_LANES(result, kept->lanes.narrow[lane]);
    FOR_EACH_LANE (lane, kept ? 0 : lanes) {
        view.lane = lane;
        const Datum datum = datum_of_name(debugger, node, view);
        result->bits[lane] = datum.bits;
        result->kind.problem = result->kind.problem ?: datum.problem;
    }
}
