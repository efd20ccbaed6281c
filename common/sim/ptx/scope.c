/** @file scope.c
 *  One table holds the names of all scopes, so that a scope costs nothing to open: nvcc opens one
 *  for each call. */
#include "sim/ptx/scope.h"

#include <stdlib.h>

typedef struct RegisterRange {
    struct RegisterRange *next;
    Token prefix;
    uint64_t count;
    PtxType type;
    unsigned vector_width;
} RegisterRange;

typedef struct {
    const Scope *scope;
    const char *name;
} ScopedName;

const char *names_intern(Names *names, const char *text, size_t length) {
    void **spelling = map_slot(&names->spellings, text, length);
    if (!*spelling)
        *spelling = arena_copy(names->arena, text, length);
    return *spelling;
}

void names_enter(Names *names) {
    Scope scope = {.outer = names->scope};
    names->scope = arena_copy(names->arena, &scope, sizeof scope);
}

static const PtxOperand *define(Names *names, ScopedName key, PtxOperand meaning) {
    void *copy = arena_copy(names->arena, &meaning, sizeof meaning);
    *map_slot(&names->meanings, &key, sizeof key) = copy;
    return copy;
}

void names_declare(Names *names, Token name, PtxOperand meaning) {
    define(names, (ScopedName){names->scope, names_intern(names, name.text, name.length)}, meaning);
}

static PtxOperand add_register(Names *names, const char *name, PtxType type, unsigned width) {
    if (width == 1) {
        LIST_PUSH(names->registers, (PtxRegister){name, type});
        return (PtxOperand){.kind = PTX_REGISTER, .index = (uint32_t)names->registers.count - 1};
    }
    PtxOperand *elements = arena_alloc(names->arena, width * sizeof *elements);
    for (unsigned i = 0; i < width; i++)
        elements[i] = add_register(names, name, type, 1);
    return (PtxOperand){.kind = PTX_LIST, .items = elements, .item_count = width};
}

void names_declare_register(Names *names, Token name, PtxType type, unsigned vector_width) {
    const char *spelling = names_intern(names, name.text, name.length);
    names_declare(names, name, add_register(names, spelling, type, vector_width));
}

void names_declare_range(Names *names, Token prefix, uint64_t count, PtxType type,
                         unsigned vector_width) {
    RegisterRange range = {names->scope->ranges, prefix, count, type, vector_width};
    names->scope->ranges = arena_copy(names->arena, &range, sizeof range);
}

static bool range_holds(const RegisterRange *range, const char *name) {
    if (strncmp(name, range->prefix.text, range->prefix.length) != 0)
        return false;
    const char *digits = name + range->prefix.length;
    char *after;
    return *digits >= '0' && *digits <= '9' && strtoull(digits, &after, 10) < range->count &&
           *after == '\0';
}

const PtxOperand *names_find(Names *names, const Scope *scope, const char *name) {
    for (; scope; scope = scope->outer) {
        ScopedName key = {scope, name};
        const PtxOperand *meaning = map_get(&names->meanings, &key, sizeof key);
        if (meaning)
            return meaning;
        for (const RegisterRange *range = scope->ranges; range; range = range->next)
            if (range_holds(range, name))
                return define(names, key,
                              add_register(names, name, range->type, range->vector_width));
    }
    return NULL;
}

void names_release(Names *names) {
    map_release(&names->spellings);
    map_release(&names->meanings);
    free(names->registers.items);
}
