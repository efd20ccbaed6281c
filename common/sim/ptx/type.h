/** @file type.h
 *  PTX's fundamental types and state spaces. */
#ifndef SIM_PTX_TYPE_H
#define SIM_PTX_TYPE_H

#include <stdbool.h>
#include <stddef.h>

/** Rows are X(ENUMERATOR, "spelling", size in bytes). */
#define PTX_TYPES(X) \
    X(PTX_PRED, "pred", 1) \
    X(PTX_B8, "b8", 1) \
    X(PTX_B16, "b16", 2) \
    X(PTX_B32, "b32", 4) \
    X(PTX_B64, "b64", 8) \
    X(PTX_B128, "b128", 16) \
    X(PTX_U8, "u8", 1) \
    X(PTX_U16, "u16", 2) \
    X(PTX_U32, "u32", 4) \
    X(PTX_U64, "u64", 8) \
    X(PTX_S8, "s8", 1) \
    X(PTX_S16, "s16", 2) \
    X(PTX_S32, "s32", 4) \
    X(PTX_S64, "s64", 8) \
    X(PTX_F16, "f16", 2) \
    X(PTX_F16X2, "f16x2", 4) \
    X(PTX_BF16, "bf16", 2) \
    X(PTX_BF16X2, "bf16x2", 4) \
    X(PTX_F32, "f32", 4) \
    X(PTX_F64, "f64", 8)

/** @cond */
#define PTX_TYPE_ENUMERATOR(name, spelling, size) name,
/** @endcond */

/** A fundamental type. */
typedef enum { PTX_NO_TYPE, PTX_TYPES(PTX_TYPE_ENUMERATOR) } PtxType;

/** Where a variable lives, or what an address refers to. */
typedef enum {
    SPACE_GENERIC,
    SPACE_GLOBAL,
    SPACE_SHARED,
    SPACE_LOCAL,
    SPACE_CONST,
    SPACE_PARAM
} Space;

/** The type spelled by @p length characters without their dot, or PTX_NO_TYPE. */
PtxType ptx_type_named(const char *spelling, size_t length);

/** The size of @p type in bytes; 0 for PTX_NO_TYPE. */
unsigned ptx_type_size(PtxType type);

/** Whether @p type is one of the signed integers. */
static inline bool ptx_type_is_signed(PtxType type) {
    return type >= PTX_S8 && type <= PTX_S64;
}

#endif
