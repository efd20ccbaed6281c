/** @file naming.c
 *  Finds names for memory: from DWARF, from the kernel's parameters, or from the host's line. */
#include "sim/check/naming.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "sim/check/checkers.h"
#include "sim/report/source.h"
#include "sim/sim.h"

static Arena texts;
static const LaunchInfo *running;

const char *phrase(const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return arena_copy(&texts, text, strlen(text));
}

const char *counted(uint64_t count, const char *noun) {
    return phrase("%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

static void note_launch(const LaunchInfo *launch) {
    running = launch;
}

static void forget_launch(const LaunchInfo *launch) {
    (void)launch;
    running = NULL;
}

const Observer naming_observer = {.on_launch_begin = note_launch, .on_launch_end = forget_launch};

const LaunchInfo *running_launch(void) {
    return running;
}

PointerParameter pointer_parameter(uint32_t index) {
    PointerParameter parameter = {0};
    const PtxVariable *variable = running->facts->parameters[index];
    if (variable->size != sizeof parameter.address || !running->is_users)
        return parameter;
    const DebugVariable *debug = debug_variable(running->module, variable->name);
    if (debug && debug_type_is_pointer(debug->type)) {
        parameter.debug = debug;
        memcpy(&parameter.address, running->request->arguments[index], sizeof parameter.address);
    }
    return parameter;
}

PointerParameter parameter_into(const Object *object, int64_t offset) {
    PointerParameter best = {0};
    for (uint32_t i = 0; running && i < running->facts->parameter_count; i++) {
        const PointerParameter parameter = pointer_parameter(i);
        const Object *target = parameter.debug ? memory_find(parameter.address) : NULL;
        if (!target || target->serial != object->serial)
            continue;
        const uint64_t wanted = object->address + (uint64_t)offset;
        if (!best.debug || wanted - parameter.address < wanted - best.address)
            best = parameter;
    }
    return best;
}

static Named name_of_variable(const Object *object) {
    const DebugVariable *debug = debug_variable(object->module, object->variable->name);
    if (debug)
        return (Named){debug->name, debug->type, false, 0};
    return (Named){symbol_plain_name(&texts, object->variable->name), NULL, false, 0};
}

static const char *host_name(const Object *object) {
    if (object->name)
        return object->name;
    return object->created_at && object->kind != OBJECT_HEAP
               ? source_allocated_name(object->created_at)
               : NULL;
}

Named name_of_object(const Object *object, int64_t offset) {
    if (object->variable)
        return name_of_variable(object);
    const PointerParameter parameter = parameter_into(object, offset);
    if (!parameter.debug)
        return (Named){host_name(object), NULL, true, 0};
    return (Named){parameter.debug->name, debug_type_pointee(parameter.debug->type), true,
                   (int64_t)(parameter.address - object->address)};
}

Named name_of_local(const DebugVariable *local) {
    return local ? (Named){local->name, local->type, false, 0} : (Named){0};
}

uint64_t element_size_of(Named named, uint32_t guess) {
    const uint64_t size = debug_type_size(debug_type_element(named.type));
    return size ? size : guess;
}

const char *spell_element(Named named, int64_t offset, uint32_t size) {
    if (!named.name)
        return NULL;
    offset -= named.start;
    if (named.type)
        return phrase("'%s%s'", named.name,
                      debug_spell_part(&texts, named.type, named.is_pointer, offset, size));
    if (offset % size != 0)
        return phrase("byte %" PRId64 " of '%s'", offset, named.name);
    return phrase("'%s[%" PRId64 "]'", named.name, offset / (int64_t)size);
}

const char *object_title(Arena *arena, const Object *object) {
    const char *name = object->variable ? name_of_variable(object).name : host_name(object);
    if (name)
        return arena_format(arena, "'%s'", name);
    const SourceLine where = site_blame(object->created_at);
    if (!where.file || !site_has_user_frame(object->created_at))
        return arena_format(arena, "an allocation of %" PRIu64 " bytes", object->size);
    return arena_format(arena, "the %" PRIu64 " bytes allocated at %s:%u", object->size,
                        source_shown_name(where.file), where.line);
}

const char *title_of(const Object *object) {
    return object_title(&texts, object);
}

const char *element_title(const Object *object, int64_t offset, uint32_t size) {
    const char *spelled = spell_element(name_of_object(object, offset), offset, size);
    return spelled ? spelled : phrase("byte %" PRId64 " of %s", offset, title_of(object));
}

void cite_allocation(Finding *finding, const Object *object, int64_t offset, uint32_t access_size) {
    if (!object->created_at || !site_has_user_frame(object->created_at))
        return;
    const Named named = name_of_object(object, offset);
    const uint64_t element = element_size_of(named, access_size);
    const char *own = host_name(object), *extent = counted(object->size, "byte");
    if (named.type && element > 1)
        extent = phrase("%s, room for %s", extent, counted(object->size / element, "element"));
    if (named.name && own && strcmp(own, named.name) != 0)
        finding_site(finding, object->created_at, "'%s' points %s '%s', allocated here: %s",
                     named.name, named.start ? "into" : "at", own, extent);
    else
        finding_site(finding, object->created_at, "allocated here: %s", extent);
}

void sim_name_allocation(const void *pointer, const char *name) {
    Object *object = memory_find((uintptr_t)pointer);
    if (object)
        object->name = phrase("%s", name);
}
