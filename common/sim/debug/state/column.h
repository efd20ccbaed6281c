/** @file column.h
 *  One value for each lane of a warp, and arithmetic on it. */
#ifndef SIM_DEBUG_COLUMN_H
#define SIM_DEBUG_COLUMN_H

#include "sim/debug/state/expression.h"

/** A Datum for each lane. Arithmetic needs numbers that are loaded, and wrapped. */
typedef struct {
    Datum kind;               /**< All but the bits, which is the same in every lane. */
    uint64_t bits[WARP_SIZE]; /**< The bits. */
} Column;

/** Sets each lane of @p column to an expression in `lane`. */
#define SET_LANES(column, expression) \
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) \
    (column)->bits[lane] = (expression)

/** Gives every lane @p datum. */
static inline void column_fill(Column *column, Datum datum) {
    column->kind = datum;
    SET_LANES(column, datum.bits);
}

/** The value in one lane. */
static inline Datum column_lane(const Column *column, unsigned lane) {
    Datum datum = column->kind;
    datum.bits = column->bits[lane];
    return datum;
}

/** The value in @p lanes of the name @p node, which may be one of CUDA's such as `threadIdx`. */
void column_of_name(Debugger *debugger, Expression *node, View view, LaneMask lanes,
                    Column *result);

/** The lanes that are not zero. */
LaneMask column_true_lanes(const Column *column);

/** Makes @p lanes true, and the others false. */
void column_set_truth(Column *column, LaneMask lanes);

/** Cuts integers to the size of their type, and extends them to 64 bits again. */
void column_wrap(Column *column);

/** Converts as a cast does. */
void column_convert(Column *column, const DebugType *type);

/** The type that C converts the two operands of an operator to. */
const DebugType *common_type(const DebugType *one, const DebugType *other);

/** Applies the operator @p symbol, and leaves the result in @p left. Only @p lanes can fail. */
void column_combine(Debugger *debugger, LaneMask lanes, int symbol, Column *left, Column *right);

#endif
