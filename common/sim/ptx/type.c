/** @file type.c
 *  The table of PTX's types. */
#include "sim/ptx/type.h"

#include <string.h>

#include "sim/support/alloc.h"

#define TYPE_ROW(name, spelling, size) [name] = {spelling, size},
static const struct {
    const char *spelling;
    unsigned size;
} types[] = {[PTX_NO_TYPE] = {"", 0}, PTX_TYPES(TYPE_ROW)};

PtxType ptx_type_named(const char *spelling, size_t length) {
    for (size_t type = 1; type < COUNT_OF(types); type++)
        if (strlen(types[type].spelling) == length &&
            memcmp(types[type].spelling, spelling, length) == 0)
            return (PtxType)type;
    return PTX_NO_TYPE;
}

unsigned ptx_type_size(PtxType type) {
    return types[type].size;
}
