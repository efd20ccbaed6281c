/** @file lower.c
 *  Walks a function's statements and hands each to the code that translates its kind. */
#include "sim/decode/lower/lower.h"

#include <stdlib.h>
#include <string.h>

#include "sim/exec/program.h"

static void lower_nothing(Lowering *state) {
    (void)state;
}

/* There is no cache to have a policy, and no stack memory is given back before a return. */
static void lower_zero(Lowering *state) {
    write_operand(state, operand_at(state, 0), PTX_U64, constant_value(0, true));
}

static void lower_exit(Lowering *state) {
    add_node(state, OP_EXIT, NULL, 0, NULL, 0);
}

static void lower_trap(Lowering *state) {
    add_node(state, OP_TRAP, NULL, 0, NULL, 0);
}

static StatementLowerer *lowerer_of(const char *mnemonic) {
    static const struct {
        const char *name;
        StatementLowerer *lower;
    } kinds[] = {{"mov", lower_move},
                 {"ld", lower_load},
                 {"st", lower_store},
                 {"bra", lower_jump},
                 {"call", lower_call},
                 {"ret", lower_return},
                 {"cvta", lower_cvta},
                 {"isspacep", lower_isspacep},
                 {"ldu", lower_load},
                 {"atom", lower_atomic},
                 {"red", lower_atomic},
                 {"membar", lower_fence},
                 {"fence", lower_fence},
                 {"brx", lower_indexed_jump},
                 {"bar", lower_barrier},
                 {"barrier", lower_barrier},
                 {"shfl", lower_shuffle},
                 {"vote", lower_vote},
                 {"match", lower_match},
                 {"redux", lower_reduction},
                 {"wmma", lower_wmma},
                 {"mma", lower_mma},
                 {"ldmatrix", lower_ldmatrix},
                 {"movmatrix", lower_movmatrix},
                 {"cp", lower_cp_async},
                 {"mbarrier", lower_mbarrier},
                 {"activemask", lower_active_mask},
                 {"exit", lower_exit},
                 {"trap", lower_trap},
                 {"brkpt", lower_trap},
                 {"nanosleep", lower_nothing},
                 {"prefetch", lower_nothing},
                 {"prefetchu", lower_nothing},
                 {"pmevent", lower_nothing},
                 {"applypriority", lower_nothing},
                 {"discard", lower_nothing},
                 {"createpolicy", lower_zero},
                 {"alloca", lower_alloca},
                 {"stacksave", lower_zero},
                 {"stackrestore", lower_nothing}};
    size_t length = strcspn(mnemonic, ".");
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strncmp(kinds[i].name, mnemonic, length) == 0 && kinds[i].name[length] == '\0')
            return kinds[i].lower;
    return lower_operation;
}

static Site site_of(Simulator *sim, const PtxLocation *location) {
    return location ? site_push(sim->sites, site_of(sim, location->inlined_at), location->file,
                                location->line)
                    : 0;
}

/* A -G build copies a __forceinline__ function into its caller without saying where the call was.
 * It keeps the order of the source, though, so the call is the last of the user's lines so far. */
static void move_to_line(Lowering *state, const PtxLocation *location) {
    state->site = site_of(state->sim, location);
    state->is_users = location && ptx_module_is_debug(state->module) &&
                      site_is_users(state->sim->sites, state->site);
    if (state->is_users)
        state->last_users_site = state->site;
    else if (state->function->is_users)
        state->site = site_join(state->sim->sites, state->last_users_site, state->site);
}

static const char *describe_refusal(Arena *texts, const char *mnemonic) {
    static const struct {
        const char *prefix, *feature;
    } features[] = {
        {"tex.", "textures"},  {"tld4.", "textures"}, {"txq.", "textures"},
        {"suld.", "surfaces"}, {"sust.", "surfaces"},
    };
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (strncmp(mnemonic, features[i].prefix, strlen(features[i].prefix)) == 0)
            return arena_format(texts, "%s (the instruction '%s')", features[i].feature, mnemonic);
    return arena_format(texts, "the instruction '%s'", mnemonic);
}

static void lower_or_refuse(Lowering *state) {
    size_t count_before = state->ir->nodes.count;
    state->is_refused = false;
    lowerer_of(state->statement->mnemonic)(state);
    if (!state->is_refused)
        return;
    state->ir->nodes.count = count_before;
    add_node(state, OP_UNSUPPORTED, NULL, 0, NULL, 0)->instr.text =
        describe_refusal(&state->sim->arena, state->statement->mnemonic);
}

/* A guard becomes a branch round the statement, so nothing else need know about guards. */
static void lower_statement(Lowering *state) {
    const PtxOperand *guard = state->statement->guard;
    if (!guard) {
        lower_or_refuse(state);
        return;
    }
    PtxOperand plain = *guard;
    plain.is_negated = false;
    Value predicate = read_operand(state, &plain, PTX_PRED);
    const PtxOperand *target = state->statement->operands;
    if (state->statement->operand_count == 1 && target->kind == PTX_LABEL) {
        add_branch(state, predicate, guard->is_negated, target->index);
        return;
    }
    uint32_t after = state->ir->label_count++;
    add_branch(state, predicate, !guard->is_negated, after);
    lower_or_refuse(state);
    add_label(state, after);
}

static bool *find_targets(const PtxBody *body) {
    bool *is_target = memory_zeroed(body->statement_count + 1, 1);
    for (uint32_t at = 0; at < body->statement_count; at++)
        for (uint32_t i = 0; i < body->statements[at].operand_count; i++) {
            const PtxOperand *operand = &body->statements[at].operands[i], *item;
            for (unsigned j = 0; j == 0 || j < operand->item_count; j++)
                if ((item = item_at(operand, j))->kind == PTX_LABEL)
                    is_target[item->index] = true;
        }
    return is_target;
}

static void add_probes(Lowering *state, const Probes *probes, size_t *next, uint32_t position) {
    for (; probes && *next < probes->count && probes->items[*next]->position <= position; ++*next) {
        const Probe *probe = probes->items[*next];
        const PtxOperand named = {.kind = PTX_REGISTER, .index = probe->source - 1};
        const Value source =
            probe->source ? read_operand(state, &named, state->body.registers[named.index].type)
                          : (Value){0};
        add_node(state, OP_PROBE, NULL, 0, &source, probe->source != 0)->instr.probe = probe;
    }
}

static void lower_statements(Lowering *state) {
    const PtxBody *body = &state->body;
    bool *is_target = find_targets(body);
    const Probes *probes = program_probes(state->sim->program, state->function->ptx);
    size_t next_probe = 0;
    for (uint32_t at = 0; at <= body->statement_count; at++) {
        if (is_target[at])
            add_label(state, at);
        if (at == body->statement_count)
            break;
        state->statement = &body->statements[at];
        if (at == 0 || state->statement->location != body->statements[at - 1].location)
            move_to_line(state, state->statement->location);
        add_probes(state, probes, &next_probe, 2 * at);
        lower_statement(state);
        add_probes(state, probes, &next_probe, 2 * at + 1);
    }
    lower_return(state);
    free(is_target);
}

/* The register that nothing assigns is often only copied into the one that DWARF names. */
static const char *variable_name(const Lowering *state, uint32_t number, int copies_left) {
    const char *name = debug_register_variable(state->module, state->function->ptx,
                                               state->body.registers[number].name);
    for (size_t at = 0; !name && copies_left && at < state->ir->nodes.count; at++) {
        const Node *node = &state->ir->nodes.items[at];
        if (node_is(node, "mov") && is_register(node->sources[0]) &&
            node->sources[0].number == number &&
            node->results[0].number < state->body.register_count)
            name = variable_name(state, (uint32_t)node->results[0].number, copies_left - 1);
    }
    return name;
}

/* The optimizer and NVIDIA's headers read unassigned registers on purpose; only the user's -G code
 * is held to account for it. */
static Node first_value(Lowering *state, Value value) {
    if (!state->is_users || value.number >= state->body.register_count)
        return node_move(state->ir, state->site, value, constant_value(0, value.is_wide));
    Node node = node_make(state->ir, OP_UNDEFINED, state->site, 1, 0);
    node.results[0] = value;
    node.instr.text = variable_name(state, (uint32_t)value.number, 3);
    return node;
}

static void assign_the_unassigned(Lowering *state) {
    Ir *ir = state->ir;
    bool *is_unassigned = memory_zeroed(ir->register_count, 1);
    ir_find_unassigned(ir, is_unassigned);
    Nodes out = {0};
    for (size_t at = 0; at < ir->nodes.count; at++)
        for (unsigned i = 0; i < ir->nodes.items[at].instr.source_count; i++) {
            Value source = ir->nodes.items[at].sources[i];
            if (is_register(source) && is_unassigned[source.number]) {
                is_unassigned[source.number] = false;
                LIST_PUSH(out, first_value(state, source));
            }
        }
    for (size_t at = 0; at < ir->nodes.count; at++)
        LIST_PUSH(out, ir->nodes.items[at]);
    ir_replace_nodes(ir, out);
    free(is_unassigned);
}

void ir_lower(Ir *ir, Function *function) {
    Arena scratch = {0};
    PtxError error;
    Simulator *sim = function->module->sim;
    Lowering state = {
        .sim = sim, .ir = ir, .function = function, .module = module_ptx(function->module)};
    if (!ptx_read_body(state.module, function->ptx, &scratch, &state.body, &error)) {
        state.body = (PtxBody){0};
        program_refuse(sim->program, 0, "the PTX of '%s' (%s)",
                       symbol_plain_name(&scratch, function->symbol), error.message);
    }
    const PtxLocation *start = state.body.statement_count ? state.body.statements->location : NULL;
    ir->register_count = state.body.register_count;
    ir->label_count = state.body.statement_count + 1;
    state.carry = new_register(ir, false);
    state.registers = arena_alloc(&scratch, state.body.register_count * sizeof *state.registers);
    move_to_line(&state, start);
    function->is_users = state.is_users;
    storage_prepare(&state);
    lower_statements(&state);
    move_to_line(&state, start);
    assign_the_unassigned(&state);
    free(state.storage.items);
    arena_release(&scratch);
}
