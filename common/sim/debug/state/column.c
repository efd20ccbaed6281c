/** @file column.c
 *  C's conversions and operators. */
#include "sim/debug/state/column.h"

#include <string.h>

static bool is_real(const DebugType *type) {
    return type->encoding == ENCODING_FLOAT;
}

static bool is_signed(const DebugType *type) {
    return type->encoding == ENCODING_SIGNED || type->encoding == ENCODING_SIGNED_CHAR;
}

int64_t datum_integer(Datum datum) {
    if (is_real(datum.type)) {
        const double real = datum_real(datum);
        return real > -0x1p63 && real < 0x1p63 ? (int64_t)real : 0;
    }
    const unsigned spare = datum.type->size - 1 < 8 ? 64 - 8 * datum.type->size : 0;
    return is_signed(datum.type) ? (int64_t)(datum.bits << spare) >> spare
                                 : (int64_t)(datum.bits << spare >> spare);
}

double datum_real(Datum datum) {
    if (!is_real(datum.type))
        return is_signed(datum.type) ? (double)datum_integer(datum)
                                     : (double)(uint64_t)datum_integer(datum);
    union {
        uint64_t bits;
        float single;
        double real;
    } word = {datum.bits};
    return datum.type->size == 4 ? word.single : word.real;
}

static uint64_t bits_of_real(const DebugType *type, double real) {
    const float single = (float)real;
    uint32_t narrow;
    uint64_t wide;
    memcpy(&narrow, &single, sizeof narrow);
    memcpy(&wide, &real, sizeof wide);
    return type->size == sizeof single ? narrow : wide;
}

VECTORIZED LaneMask column_true_lanes(const Column *column) {
    const DebugType *type = column->kind.type;
    const uint64_t sign = is_real(type) ? UINT64_C(1) << (8 * type->size - 1) : 0;
    return LANES_WHERE((column->bits[lane] & ~sign) != 0);
}

void column_set_truth(Column *column, LaneMask lanes) {
    column->kind = (Datum){.type = &BOOL_TYPE};
    SET_LANES(column, (lanes & lane_bits[lane]) != 0);
}

VECTORIZED void column_wrap(Column *column) {
    const DebugType *type = column->kind.type;
    if (type->size - 1 >= sizeof(uint32_t))
        return;
    const uint64_t top = UINT64_C(1) << (8 * type->size - 1), sign = is_signed(type) ? top : 0;
    SET_LANES(column, ((column->bits[lane] & (2 * top - 1)) ^ sign) - sign);
}

void column_convert(Column *column, const DebugType *type) {
    const DebugType *old = column->kind.type;
    if (old->size == type->size && old->encoding == type->encoding) {
        column->kind.type = type;
        return;
    }
    if (type == &BOOL_TYPE)
        column_set_truth(column, column_true_lanes(column));
    else if (is_real(type))
        SET_LANES(column, bits_of_real(type, datum_real(column_lane(column, lane))));
    else if (is_real(old))
        SET_LANES(column, datum_integer(column_lane(column, lane)));
    column->kind.type = type;
    column_wrap(column);
}

const DebugType *common_type(const DebugType *one, const DebugType *other) {
    if (is_real(one) || is_real(other))
        return (is_real(one) && one->size == 8) || (is_real(other) && other->size == 8)
                   ? &DOUBLE_TYPE
                   : &FLOAT_TYPE;
    const uint64_t size = one->size == 8 || other->size == 8 ? 8 : 4;
    if ((one->size == size && !is_signed(one)) || (other->size == size && !is_signed(other)))
        return size == 8 ? &UNSIGNED_LONG_TYPE : &UNSIGNED_TYPE;
    return size == 8 ? &LONG_TYPE : &INT_TYPE;
}

/** How two numbers can stand to each other. A NaN is unordered. */
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

/** @return The outcomes for which the comparison @p symbol holds; 0 if it is no comparison. */
static unsigned outcomes_of(int symbol) {
    switch (symbol) {
    case PAIR('=', '='):
        return EQUAL;
    case PAIR('!', '='):
        return LESS | GREATER | UNORDERED;
    case PAIR('<', '='):
        return LESS | EQUAL;
    case PAIR('>', '='):
        return GREATER | EQUAL;
    default:
        return symbol == '<' ? LESS : symbol == '>' ? GREATER : 0;
    }
}

static uint64_t combine_reals(Debugger *debugger, int symbol, Datum left, Datum right) {
    const double a = datum_real(left), b = datum_real(right);
    const unsigned outcome = a < b ? LESS : a == b ? EQUAL : a > b ? GREATER : UNORDERED;
    if (outcomes_of(symbol))
        return (outcomes_of(symbol) & outcome) != 0;
    if (symbol != '+' && symbol != '-' && symbol != '*' && symbol != '/')
        fail(debugger, "That operator takes only integers.");
    return bits_of_real(left.type, symbol == '+'   ? a + b
                                   : symbol == '-' ? a - b
                                   : symbol == '*' ? a * b
                                                   : a / b);
}

static uint64_t divide(Debugger *debugger, bool wants_rest, bool has_sign, uint64_t a, uint64_t b) {
    if (b == 0)
        fail(debugger, "Division by zero.");
    if (!has_sign)
        return wants_rest ? a % b : a / b;
    if (b == UINT64_MAX) /* the host traps on the lowest number */
        return wants_rest ? 0 : -a;
    return (uint64_t)(wants_rest ? (int64_t)a % (int64_t)b : (int64_t)a / (int64_t)b);
}

static uint64_t shift(bool is_left, bool has_sign, uint64_t value, uint64_t count) {
    count = count < 64 ? count : 63;
    return is_left    ? value << count
           : has_sign ? (uint64_t)((int64_t)value >> count)
                      : value >> count;
}

VECTORIZED static void combine_integers(Debugger *debugger, LaneMask lanes, int symbol,
                                        Column *left, const uint64_t *restrict b) {
    const uint64_t *a = left->bits;
    const bool has_sign = is_signed(left->kind.type);
    const uint64_t bias = (uint64_t)has_sign << 63; /* orders signed numbers as unsigned */
    const unsigned outcomes = outcomes_of(symbol);
    const uint64_t if_less = outcomes & LESS, if_equal = (outcomes & EQUAL) != 0,
                   if_greater = (outcomes & GREATER) != 0;
    if (outcomes)
        SET_LANES(left, a[lane] == b[lane]                ? if_equal
                        : a[lane] + bias < b[lane] + bias ? if_less
                                                          : if_greater);
    else if (symbol == '+')
        SET_LANES(left, a[lane] + b[lane]);
    else if (symbol == '-')
        SET_LANES(left, a[lane] - b[lane]);
    else if (symbol == '*')
        SET_LANES(left, a[lane] * b[lane]);
    else if (symbol == '&')
        SET_LANES(left, a[lane] & b[lane]);
    else if (symbol == '|')
        SET_LANES(left, a[lane] | b[lane]);
    else if (symbol == '^')
        SET_LANES(left, a[lane] ^ b[lane]);
    else if (symbol == '/' || symbol == '%')
        FOR_EACH_LANE (lane, lanes)
            left->bits[lane] = divide(debugger, symbol == '%', has_sign, a[lane], b[lane]);
    else
        SET_LANES(left, shift(symbol == PAIR('<', '<'), has_sign, a[lane], b[lane]));
}

void column_combine(Debugger *debugger, LaneMask lanes, int symbol, Column *left, Column *right) {
    const bool is_shift = symbol == PAIR('<', '<') || symbol == PAIR('>', '>');
    const DebugType *type = common_type(left->kind.type, (is_shift ? left : right)->kind.type);
    column_convert(left, type);
    column_convert(right, type);
    if (is_real(type))
        SET_LANES(left, combine_reals(debugger, symbol, column_lane(left, lane),
                                      column_lane(right, lane)));
    else
        combine_integers(debugger, lanes, symbol, left, right->bits);
    if (outcomes_of(symbol))
        left->kind.type = &BOOL_TYPE;
    else
        column_wrap(left);
}
