/** @file source_map.c
 *  Turns a function's DWARF into scopes and variables, and chooses where its probes go. */
#include "sim/debug/state/source_map.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/str.h"
#include "sim/ptx/module_parts.h"
#include "sim/report/source.h"

enum { NOWHERE = UINT32_MAX };

typedef struct {
    Simulator *sim;
    SourceMap *map;
    ProbeClock *clock;
    Module *module;
    Dwarf dwarf;
    TypeTable types;
    const PtxFunction *function; /* the one being read, with the rest */
    PtxBody body;
    LIST(const SourceScope *) scopes; /* each after its parent */
    Probes probes;
    uint32_t kept_count;
} Reader;

static const char *symbol_at(const Reader *reader, uint64_t position) {
    const Token token = dwarf_symbol_at(reader->module->ptx, position);
    return arena_copy(&reader->sim->arena, token.text, token.length);
}

static uint32_t statement_at(const Reader *reader, uint64_t position, uint32_t otherwise) {
    const Token token = dwarf_symbol_at(reader->module->ptx, position);
    FOR_EACH (label, reader->body.labels)
        if (token_is(token, label->name))
            return label->statement;
    return otherwise;
}

static SourceLine line_in(const Reader *reader, const char *file, uint64_t line) {
    return (SourceLine){file ? source_file(reader->sim->sites, file)->path : NULL, (uint32_t)line};
}

static bool is_users(const Reader *reader, const PtxLocation *location) {
    return location && source_file(reader->sim->sites, location->file)->is_users;
}

static Mark *add_mark(Reader *reader, uint32_t position, Mark mark) {
    mark.probe.position = position;
    mark.probe.clock = reader->clock;
    Mark *added = arena_copy(&reader->sim->arena, &mark, sizeof mark);
    ARENA_PUSH(&reader->sim->arena, reader->probes, &added->probe);
    return added;
}

static void add_value(Reader *reader, uint32_t position, uint32_t source, uint32_t kept) {
    Arena *arena = &reader->sim->arena;
    const Probe *probe = ARENA_NEW(arena, Probe, PROBE_VALUE, position, source, .kept = kept);
    ARENA_PUSH(arena, reader->probes, probe);
}

/** @return 1 + the register that holds the whole of a variable at @p location, or 0. */
static uint32_t register_at(const Reader *reader, Cursor location) {
    if (cursor_number(&location, 1) != DWARF_REGISTER)
        return 0;
    const uint64_t code = cursor_leb128(&location);
    for (uint32_t i = 0; i < reader->body.register_count && !cursor_has_more(&location); i++)
        if (dwarf_register_code(reader->body.registers[i].name) == code)
            return i + 1;
    return 0;
}

static bool is_or_holds(const PtxOperand *operand, uint32_t number) {
    for (uint32_t i = 0; i < operand->item_count; i++)
        if (is_or_holds(&operand->items[i], number))
            return true;
    return operand->kind == PTX_REGISTER && !operand->is_address && operand->index == number;
}

static void keep_after_each_write(Reader *reader, uint32_t source, uint32_t kept) {
    for (uint32_t at = 0; at < reader->body.statement_count; at++) {
        const PtxStatement *statement = &reader->body.statements[at];
        if (statement->operand_count && is_or_holds(statement->operands, source - 1))
            add_value(reader, 2 * at + 1, source, kept);
    }
}

static void keep_at_each_move(Reader *reader, Cursor list, uint32_t kept) {
    for (uint64_t from; (from = cursor_number(&list, 8));) {
        cursor_number(&list, 8);
        const uint32_t source = register_at(reader, cursor_take(&list, cursor_number(&list, 2)));
        const uint32_t at = statement_at(reader, from, NOWHERE);
        if (at == 0 && source) /* a parameter, which is not loaded yet */
            keep_after_each_write(reader, source, kept);
        else if (at != NOWHERE)
            add_value(reader, 2 * at, source, kept);
    }
}

static uint64_t address_of_symbol(const Reader *reader, const char *symbol) {
    Program *program = reader->sim->program;
    for (uint32_t i = 0; reader->function && i < reader->function->parameter_count; i++)
        if (reader->function->is_kernel && str_equal(reader->function->parameters[i]->name, symbol))
            return program->arguments->address + argument_offset(program, reader->function, i);
    return program_address(reader->module, symbol);
}

static bool is_shared(const Reader *reader, const char *symbol) {
    const PtxVariable *variable = ptx_find_variable(reader->module->ptx, symbol);
    for (uint32_t i = 0; i < reader->body.variable_count; i++)
        if (str_equal(reader->body.variables[i]->name, symbol))
            variable = reader->body.variables[i];
    return variable && variable->space == SPACE_SHARED;
}

static void place_in_memory(const Reader *reader, Variable *variable, Cursor location) {
    variable->symbol = symbol_at(reader, cursor_number(&location, 8));
    if (cursor_has_more(&location) && cursor_number(&location, 1) == DWARF_PLUS_CONSTANT)
        variable->where = cursor_leb128(&location);
    if (cursor_has_more(&location))
        return;
    if (str_starts_with(variable->symbol, "__local_depot"))
        variable->home = HOME_LOCAL;
    else if (is_shared(reader, variable->symbol))
        variable->home = HOME_SHARED;
    else if ((variable->where = address_of_symbol(reader, variable->symbol)))
        variable->home = HOME_FIXED;
}

static void add_variable(Reader *reader, Variables *variables, const DwarfEntry *entry) {
    const DwarfEntry whole = dwarf_with_origins(&reader->dwarf, entry);
    if (!whole.name)
        return;
    Variable variable = {symbol_plain_name(&reader->sim->arena, whole.name),
                         debug_type_make(&reader->types, whole.type),
                         .is_parameter = whole.tag == TAG_PARAMETER};
    Cursor location = whole.location;
    const uint32_t source = whole.has_location_list ? 0 : register_at(reader, location);
    if (whole.has_location_list || source) {
        variable.home = HOME_KEPT;
        variable.where = reader->kept_count++;
        if (source)
            keep_after_each_write(reader, source, (uint32_t)variable.where);
        else
            keep_at_each_move(reader, location, (uint32_t)variable.where);
    } else if (cursor_number(&location, 1) == DWARF_ADDRESS) {
        place_in_memory(reader, &variable, location);
    }
    ARENA_PUSH(&reader->sim->arena, *variables, variable);
}

/** As symbol_plain_name(), but an operator keeps its sign: "operator+", or "operator()". */
static const char *function_name(Arena *arena, const DwarfEntry *function) {
    const char *name = function->name ?: "?",
               *plain = symbol_plain_name(arena, function->symbol ?: name);
    return str_starts_with(name, "operator") && !isalnum((unsigned char)name[strlen("operator")])
               ? arena_copy(arena, name, strlen(name))
               : plain;
}

static void add_scope(Reader *reader, const DwarfEntry *entry, const SourceScope *parent) {
    Arena *arena = &reader->sim->arena;
    const DwarfEntry whole = dwarf_with_origins(&reader->dwarf, entry);
    SourceScope *scope =
        ARENA_NEW(arena, SourceScope, parent, .first = statement_at(reader, entry->low, 0),
                  .end = statement_at(reader, entry->high, parent ? 0 : NOWHERE));
    scope->owner = entry->tag == TAG_BLOCK ? parent->owner : scope;
    if (scope->owner == scope) {
        const char *caller =
            map_get(&reader->module->ptx->files, &entry->call_file, sizeof entry->call_file);
        scope->name = function_name(arena, &whole);
        scope->result = debug_type_make(&reader->types, whole.type);
        scope->line = (uint32_t)whole.line;
        scope->called_at = line_in(reader, caller, entry->call_line);
    }
    LIST_PUSH(reader->scopes, scope);
    for (const DwarfEntry *child = NULL; (child = dwarf_next_child(&reader->dwarf, entry, child));)
        if (child->tag == TAG_VARIABLE || child->tag == TAG_PARAMETER)
            add_variable(reader, &scope->variables, child);
        else if (child->tag == TAG_BLOCK || child->tag == TAG_INLINED_CALL)
            add_scope(reader, child, scope);
}

static const SourceScope *scope_at(const Reader *reader, uint32_t statement) {
    const SourceScope *innermost = reader->scopes.items[0];
    FOR_EACH (scope, reader->scopes)
        if ((*scope)->first <= statement && statement < (*scope)->end)
            innermost = *scope;
    return innermost;
}

/* Line by line, from the function's first: a `for` line starts more than once. */
static void rank_line(const Reader *reader, Mark *mark, size_t first_of_function) {
    mark->is_first_of_line = mark->is_first_of_body = true;
    for (size_t i = first_of_function; i < reader->map->lines.count; i++) {
        const Mark *earlier = reader->map->lines.items[i];
        const bool is_same_call = earlier->scope->owner == mark->scope->owner;
        mark->is_first_of_body &= !is_same_call;
        mark->is_first_of_line &= !is_same_call || earlier->line.line != mark->line.line;
    }
}

static bool is_jump_target(const Reader *reader, uint32_t statement) {
    FOR_EACH (label, reader->body.labels)
        if (label->statement == statement && !str_starts_with(label->name, "$L__tmp"))
            return true;
    return false;
}

/* A watchpoint stops just after a write, and `finish` just after a call. */
static bool needs_place_after(const PtxStatement *statement) {
    for (const char *const *name = STRINGS("st.", "atom.", "red.", "call"); *name; name++)
        if (str_starts_with(statement->mnemonic, *name))
            return !str_starts_with(statement->mnemonic, "st.param");
    return false;
}

/* The body starts at the second label, once the parameters are in their places. */
static void add_places(Reader *reader) {
    const PtxBody *body = &reader->body;
    const uint32_t start = body->labels.count > 1 ? body->labels.items[1].statement : 0;
    const size_t first_of_function = reader->map->lines.count;
    for (uint32_t at = start; at < body->statement_count; at++) {
        const PtxStatement *statement = &body->statements[at];
        if (!is_users(reader, statement->location))
            continue;
        const Mark place = {
            {.kind = PROBE_PLACE},
            scope_at(reader, at),
            .statement = at,
            .line = line_in(reader, statement->location->file, statement->location->line)};
        Mark before = place;
        before.starts_line = at == start || statement[-1].location != statement->location;
        if (before.starts_line)
            rank_line(reader, &before, first_of_function);
        if (before.starts_line || is_jump_target(reader, at)) {
            Mark *added = add_mark(reader, 2 * at, before);
            if (added->is_first_of_line)
                ARENA_PUSH(&reader->sim->arena, reader->map->lines, added);
        }
        if (needs_place_after(statement))
            add_mark(reader, 2 * at + 1, place);
    }
}

static int compare_probes(const void *one, const void *other) {
    const Probe *a = *(const Probe *const *)one, *b = *(const Probe *const *)other;
    return a->position != b->position ? (a->position > b->position) - (a->position < b->position)
                                      : (int)a->kind - (int)b->kind;
}

static void add_probes(Reader *reader, const DwarfEntry *entry) {
    const PtxLocation *start = reader->body.statements->location;
    Arena *arena = &reader->sim->arena;
    reader->scopes.count = reader->kept_count = 0;
    reader->probes = (Probes){0};
    add_scope(reader, entry, NULL);
    add_places(reader);
    add_mark(reader, 0,
             (Mark){{PROBE_ENTRY, .kept = reader->kept_count},
                    reader->scopes.items[0],
                    .line = line_in(reader, start->file, start->line)});
    qsort(reader->probes.items, reader->probes.count, sizeof(Probe *), compare_probes);
    const uintptr_t key = (uintptr_t)reader->function;
    *map_slot(&reader->sim->program->probes, &key, sizeof key) =
        arena_copy(arena, &reader->probes, sizeof reader->probes);
}

static void read_function(Reader *reader, const DwarfEntry *entry) {
    const DwarfEntry whole = dwarf_with_origins(&reader->dwarf, entry);
    PtxModule *module = reader->module->ptx;
    AUTO_ARENA Arena scratch = {0};
    PtxError ignored;
    reader->function = ptx_find_function(module, whole.symbol ?: whole.name ?: "");
    if (reader->function && reader->function->is_defined &&
        ptx_read_body(module, reader->function, &scratch, &reader->body, &ignored) &&
        reader->body.statement_count && is_users(reader, reader->body.statements->location))
        add_probes(reader, entry);
    reader->function = NULL;
    reader->body = (PtxBody){0};
}

static void add_enumerators(Reader *reader, const DwarfEntry *entry) {
    const DebugType *type = debug_type_make(&reader->types, entry->offset);
    for (size_t i = 0; type && i < type->enumerators.count; i++)
        ARENA_PUSH(&reader->sim->arena, reader->map->globals,
                   (Variable){type->enumerators.items[i].name, type, .home = HOME_CONSTANT,
                              .where = type->enumerators.items[i].value});
}

static void read_module(Simulator *sim, SourceMap *map, ProbeClock *clock, Module *module) {
    Reader reader = {.sim = sim, .map = map, .clock = clock, .module = module};
    debug_variable(module->ptx, ""); /* makes the checkers' types now, for all processes to share */
    dwarf_read(module->ptx, &reader.dwarf);
    reader.types = (TypeTable){.dwarf = &reader.dwarf, .arena = &sim->arena};
    size_t function_end = 0;
    for (size_t i = 0; i < reader.dwarf.entries.count; i++) {
        const DwarfEntry *entry = &reader.dwarf.entries.items[i];
        if (entry->tag == TAG_FUNCTION && entry->next_sibling > function_end)
            function_end = entry->next_sibling;
        if (entry->tag == TAG_FUNCTION && entry->low)
            read_function(&reader, entry);
        else if (entry->tag == TAG_VARIABLE && i >= function_end && !entry->has_location_list)
            add_variable(&reader, &map->globals, entry);
        else if (entry->tag == TAG_ENUMERATION)
            add_enumerators(&reader, entry);
    }
    free(reader.scopes.items);
    map_release(&reader.types.made);
    dwarf_release(&reader.dwarf);
}

SourceMap source_map_read(Simulator *sim, ProbeClock *clock) {
    SourceMap map = {0};
    FOR_EACH (module, sim->program->modules)
        if (module_ptx(*module) && ptx_module_is_debug((*module)->ptx))
            read_module(sim, &map, clock, *module);
    return map;
}
