/** @file debug_type.c
 *  Types, and the spelling of their parts. An array of rank two is an array of arrays. Damaged
 *  DWARF can make a type contain itself, so every walk through one is bounded. */
#include "sim/ptx/debug/debug_type.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_TYPE = 100, POINTER_SIZE = 8 };

static const DebugType *make_type(TypeTable *table, uint64_t offset, int depth);

/** An array of the extents from @p subrange on. */
static DebugType make_array(TypeTable *table, const DwarfEntry *array, const DwarfEntry *subrange,
                            int depth) {
    const DwarfEntry *next = subrange ? dwarf_next_child(table->dwarf, array, subrange) : NULL;
    DebugType type = {.kind = TYPE_ARRAY};
    if (next && depth < DEEPEST_TYPE) {
        DebugType row = make_array(table, array, next, depth + 1);
        type.inner = arena_copy(table->arena, &row, sizeof row);
    } else {
        type.inner = make_type(table, array->type, depth + 1);
    }
    if (!subrange ||
        __builtin_mul_overflow(subrange->count, debug_type_size(type.inner), &type.size))
        type.size = 0;
    return type;
}

static void fill_record(TypeTable *table, const DwarfEntry *record, DebugType *type, int depth) {
    type->kind = TYPE_RECORD;
    LIST(Member) members = {0};
    for (const DwarfEntry *child = NULL; (child = dwarf_next_child(table->dwarf, record, child));) {
        if ((child->tag != TAG_MEMBER && child->tag != TAG_BASE_CLASS) || child->is_declaration)
            continue;
        Member member = {NULL, child->member_offset, make_type(table, child->type, depth + 1),
                         child->is_bit_field};
        /* nvcc's front end makes a base class into a member such as __b_4Base. */
        if (child->name && strncmp(child->name, "__b_", strlen("__b_")) != 0)
            member.name = arena_copy(table->arena, child->name, strlen(child->name));
        else if (!child->name && debug_type_is_pointer(member.type))
            member.name = "this"; /* as a lambda captures it */
        LIST_PUSH(members, member);
    }
    type->members = arena_copy(table->arena, members.items, members.count * sizeof(Member));
    type->member_count = members.count;
    free(members.items);
}

static void fill_enum(TypeTable *table, const DwarfEntry *entry, DebugType *type) {
    for (const DwarfEntry *child = NULL; (child = dwarf_next_child(table->dwarf, entry, child));)
        if (child->tag == TAG_ENUMERATOR && child->name)
            ARENA_PUSH(table->arena, type->enumerators,
                       (Enumerator){symbol_plain_name(table->arena, child->name), child->value});
}

static const DebugType *make_type(TypeTable *table, uint64_t offset, int depth) {
    const DwarfEntry *entry = dwarf_entry_at(table->dwarf, offset);
    if (!entry || entry->tag == TAG_VOID || depth > DEEPEST_TYPE)
        return NULL;
    if (entry->tag == TAG_TYPEDEF || entry->tag == TAG_CONST || entry->tag == TAG_VOLATILE ||
        entry->tag == TAG_RESTRICT)
        return make_type(table, entry->type, depth + 1);
    void **known = map_slot(&table->made, &offset, sizeof offset);
    if (*known)
        return *known;
    /* Known before it is filled in, because a list's node points at its own type. */
    DebugType *type = *known = arena_alloc(table->arena, sizeof *type);
    type->size = entry->size;
    type->name = entry->name ? arena_copy(table->arena, entry->name, strlen(entry->name)) : NULL;
    type->encoding = entry->tag == TAG_ENUMERATION ? ENCODING_SIGNED : (Encoding)entry->encoding;
    if (entry->tag == TAG_POINTER || entry->tag == TAG_REFERENCE ||
        entry->tag == TAG_RVALUE_REFERENCE) {
        *type = (DebugType){TYPE_POINTER, POINTER_SIZE, .is_reference = entry->tag != TAG_POINTER};
        type->inner = make_type(table, entry->type, depth + 1);
    } else if (entry->tag == TAG_ARRAY) {
        *type = make_array(table, entry, dwarf_next_child(table->dwarf, entry, NULL), depth);
    } else if (entry->tag == TAG_STRUCT || entry->tag == TAG_CLASS || entry->tag == TAG_UNION) {
        fill_record(table, entry, type, depth);
    } else if (entry->tag == TAG_ENUMERATION) {
        fill_enum(table, entry, type);
    }
    return type;
}

const DebugType *debug_type_make(TypeTable *table, uint64_t offset) {
    return make_type(table, offset, 0);
}

uint64_t debug_type_size(const DebugType *type) {
    return type ? type->size : 0;
}

bool debug_type_is_pointer(const DebugType *type) {
    return type && type->kind == TYPE_POINTER;
}

bool debug_type_is_reference(const DebugType *type) {
    return type && type->is_reference;
}

NumberKind debug_type_number_kind(const DebugType *type) {
    const Encoding encoding = type ? type->encoding : ENCODING_BOOLEAN;
    return encoding == ENCODING_FLOAT      ? NUMBER_FLOAT
           : encoding == ENCODING_SIGNED   ? NUMBER_SIGNED
           : encoding == ENCODING_UNSIGNED ? NUMBER_UNSIGNED
                                           : NOT_A_NUMBER_TYPE;
}

const DebugType *debug_type_pointee(const DebugType *type) {
    return debug_type_is_pointer(type) ? type->inner : NULL;
}

const DebugType *debug_type_element(const DebugType *type) {
    for (int depth = 0; type && type->kind == TYPE_ARRAY && depth < DEEPEST_TYPE; depth++)
        type = type->inner;
    return type;
}

bool debug_type_is_record(const DebugType *type) {
    return type && type->kind == TYPE_RECORD;
}

/** The member that holds all @p size bytes at @p offset. An empty base class overlaps the first
 *  real member, so it is ignored. */
static const Member *member_holding(const DebugType *record, uint64_t offset, uint32_t size) {
    for (size_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        uint64_t extent = debug_type_size(member->type);
        bool is_empty = debug_type_is_record(member->type) && member->type->member_count == 0;
        if (!is_empty && offset >= member->offset && size <= extent &&
            offset - member->offset <= extent - size)
            return member;
    }
    return NULL;
}

/** The index of the element that holds @p offset, which becomes an offset into that element. */
static int64_t take_index(int64_t *offset, int64_t stride) {
    int64_t index = *offset / stride, rest = *offset % stride;
    *offset = rest < 0 ? rest + stride : rest;
    return index - (rest < 0);
}

const char *debug_spell_part(Arena *arena, const DebugType *type, bool as_array, int64_t offset,
                             uint32_t size) {
    const DebugType pointed_at = {.kind = TYPE_ARRAY, .inner = type};
    const char *spelling = "";
    type = as_array ? &pointed_at : type;
    for (int depth = 0; type && depth < DEEPEST_TYPE; depth++) {
        int64_t stride = (int64_t)debug_type_size(type->inner);
        const Member *member = member_holding(type, (uint64_t)offset, size);
        if (type->kind == TYPE_ARRAY && stride > 0) {
            spelling =
                arena_format(arena, "%s[%" PRId64 "]", spelling, take_index(&offset, stride));
            type = type->inner;
        } else if (member) {
            if (member->name)
                spelling = arena_format(arena, "%s.%s", spelling, member->name);
            offset = (int64_t)((uint64_t)offset - member->offset);
            type = member->type;
        } else {
            break;
        }
    }
    return spelling;
}
