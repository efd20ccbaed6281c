/** @file family.c
 *  Runs a general row: widens its operands to 64 bits, and narrows its result again. */
#include "sim/exec/ops/family.h"

static PtxType twice_as_wide(PtxType type) {
    if (ptx_type_is_signed(type))
        return type == PTX_S16 ? PTX_S32 : PTX_S64;
    return type == PTX_U16 ? PTX_U32 : PTX_U64;
}

PtxType shape_type(char letter, Form form) {
    switch (letter) {
    case 't':
        return form.type;
    case 's':
        return form.second_type;
    case 'w':
        return twice_as_wide(form.type);
    case 'p':
        return PTX_PRED;
    default:
        return PTX_U32;
    }
}

static void widen_lanes(uint64_t *restrict values, const void *lanes, PtxType type) {
    const unsigned width = width_of(type);
    const bool is_signed = ptx_type_is_signed(type);
    for (int lane = 0; lane < WARP_SIZE; lane++)
        values[lane] = width == 64 ? ((const uint64_t *)lanes)[lane]
                                   : extend(((const uint32_t *)lanes)[lane], width, is_signed);
}

void compute_by_lane(ScalarFunction *function, const char *shape, bool second, Form form,
                     void *result, const void *const sources[MAX_SOURCES]) {
    uint64_t in[MAX_SOURCES][WARP_SIZE] = {{0}};
    const char *operands = shape + 2;
    for (int i = 0; operands[i]; i++)
        widen_lanes(in[i], sources[i], shape_type(operands[i], form));

    const PtxType type = second ? PTX_U32 : shape_type(shape[0], form);
    const unsigned width = width_of(type);
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        uint64_t value = function(form, in[0][lane], in[1][lane], in[2][lane], in[3][lane]);
        if (width == 64)
            ((uint64_t *)result)[lane] = value;
        else
            ((uint32_t *)result)[lane] = extend(value, width, ptx_type_is_signed(type));
    }
}
