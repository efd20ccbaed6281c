/** @file evaluate.c
 *  Computes an expression by C's rules, for all lanes of a warp at once: a breakpoint's condition
 *  may be tested millions of times. */
#include "sim/debug/state/column.h"

#include <string.h>

#include "base/str.h"
#include "sim/exec/memory/addresses.h"

typedef struct {
    Debugger *debugger;
    View view;      /* with the first of the lanes */
    LaneMask lanes; /* the others hold anything, and must not cause a failure */
} Context;

static void evaluate(const Context *context, Expression *node, Column *result);

Datum datum_loaded(const Debugger *debugger, Datum datum, View view) {
    if (!datum.type && !datum.problem)
        datum.problem = "unavailable";
    if (datum.problem || !datum.is_in_memory || datum.type->kind > TYPE_POINTER)
        return datum;
    Datum loaded = {.type = datum.type};
    loaded.problem = datum.type->size - 1 < sizeof loaded.bits
                         ? memory_peek(debugger, view, datum.bits, datum.type->size, &loaded.bits)
                         : "unavailable";
    return loaded;
}

static void point_at(Expression *node, Column *column, const DebugType *type) {
    node->made = (DebugType){TYPE_POINTER, 8, .inner = type};
    column->kind = (Datum){.type = &node->made};
}

/** Reads scalars that lie at one address, or each just after the one before, in one piece. */
static bool load_together(const Context *context, Column *column) {
    const uint64_t size = column->kind.type->size, start = column->bits[0];
    const uint64_t step = column->bits[1] == start ? 0 : size;
    uint64_t strays = 0, words[WARP_SIZE];
    for (uint64_t lane = 0, address = start; lane < WARP_SIZE; lane++, address += step)
        strays |= column->bits[lane] ^ address;
    words[0] = 0;
    if (strays || address_is_local(start) || size - 1 >= 8 || (step && size != 4) ||
        memory_peek(context->debugger, context->view, start, size + step * (WARP_SIZE - 1), words))
        return false;
    uint32_t narrow[WARP_SIZE];
    memcpy(narrow, words, sizeof narrow);
    if (step)
        SET_LANES(column, narrow[lane]);
    else
        SET_LANES(column, words[0]);
    return true;
}

static void load(const Context *context, Column *column) {
    View view = context->view;
    FOR_EACH_LANE (lane, load_together(context, column) ? 0 : context->lanes) {
        view.lane = lane;
        const Datum loaded = datum_loaded(context->debugger, column_lane(column, lane), view);
        column->bits[lane] = loaded.bits;
        column->kind.problem = loaded.problem;
    }
    column->kind.is_in_memory = false;
}

/** Makes @p column numbers or pointers. An array becomes a pointer, whose type goes in @p node. */
static void make_usable(const Context *context, Expression *node, Column *column) {
    const Datum *kind = &column->kind;
    if (kind->type && !kind->problem && kind->is_in_memory && kind->type->kind <= TYPE_POINTER)
        load(context, column);
    if (kind->problem || !kind->type)
        fail(context->debugger, "%s%s%s is %s.", node->name ? "'" : "", node->name ?: "A value",
             node->name ? "'" : "", kind->problem ?: "unavailable");
    if (kind->type->kind == TYPE_RECORD)
        fail(context->debugger, "A struct is not a number; name one of its members.");
    if (kind->type->kind == TYPE_ARRAY)
        point_at(node, column, kind->type->inner);
    column_wrap(column);
}

static void evaluate_number(const Context *context, Expression *node, Column *result) {
    evaluate(context, node, result);
    make_usable(context, node, result);
}

static int64_t stride_of(const Context *context, const Column *pointer) {
    const DebugType *type = pointer->kind.type;
    if (type->kind != TYPE_POINTER)
        fail(context->debugger, "That value is not a pointer or an array.");
    if (debug_type_size(type->inner) == 0)
        fail(context->debugger, "That pointer's target has no type; cast it, as in (float *)p.");
    return (int64_t)type->inner->size;
}

static void dereference(const Context *context, Column *pointer) {
    stride_of(context, pointer);
    pointer->kind = (Datum){pointer->kind.type->inner, .is_in_memory = true};
}

static void move_pointer(const Context *context, int symbol, Column *pointer, Column *by) {
    const int64_t stride = stride_of(context, pointer);
    if (by->kind.type->kind == TYPE_POINTER) {
        pointer->kind.type = &LONG_TYPE;
        SET_LANES(pointer, (int64_t)(pointer->bits[lane] - by->bits[lane]) / stride);
        return;
    }
    column_convert(by, &LONG_TYPE);
    SET_LANES(pointer, pointer->bits[lane] + by->bits[lane] * (symbol == '-' ? -stride : stride));
}

static void evaluate_repeat(const Context *context, Expression *node, Column *result) {
    evaluate_number(context, node->operands[1], result);
    const int64_t count = datum_integer(column_lane(result, context->view.lane));
    evaluate(context, node->operands[0], result);
    const Datum first = result->kind;
    if (!first.is_in_memory || first.problem || !first.type)
        fail(context->debugger, "Only values in memory can be extended with '@'.");
    if (count < 1 || count > INT32_MAX)
        fail(context->debugger, "The number after '@' must be from 1 to %d.", INT32_MAX);
    node->made = (DebugType){TYPE_ARRAY, count * first.type->size, .inner = first.type};
    result->kind.type = &node->made;
}

static void evaluate_in_lanes(Context context, LaneMask lanes, Expression *node, Column *result) {
    context.lanes = lanes;
    context.view.lane = first_lane(lanes);
    evaluate_number(&context, node, result);
}

/* The right side of && and || is computed only in the lanes that need it. */
static LaneMask test(const Context *context, Expression *node, LaneMask lanes) {
    if (!lanes)
        return 0;
    if (node->symbol == PAIR('&', '&'))
        return test(context, node->operands[1], test(context, node->operands[0], lanes));
    if (node->symbol == PAIR('|', '|')) {
        const LaneMask first = test(context, node->operands[0], lanes);
        return first | test(context, node->operands[1], lanes & ~first);
    }
    Column value;
    evaluate_in_lanes(*context, lanes, node, &value);
    return lanes & column_true_lanes(&value);
}

static void evaluate_arithmetic(const Context *context, Expression *node, Column *left) {
    const int symbol = node->symbol;
    Column right;
    evaluate_number(context, node->operands[0], left);
    evaluate_number(context, node->operands[1], &right);
    if (symbol == '[' ||
        ((symbol == '+' || symbol == '-') && debug_type_is_pointer(left->kind.type))) {
        move_pointer(context, symbol, left, &right);
    } else if (symbol == '+' && debug_type_is_pointer(right.kind.type)) {
        move_pointer(context, symbol, &right, left);
        *left = right;
    } else {
        column_combine(context->debugger, context->lanes, symbol, left, &right);
    }
    if (symbol == '[')
        dereference(context, left);
}

static void evaluate_unary(const Context *context, Expression *node, Column *result) {
    evaluate(context, node->operands[0], result);
    if (node->symbol == '&') {
        if (!result->kind.is_in_memory || result->kind.problem)
            fail(context->debugger, "That value is not in memory, so it has no address.");
        point_at(node, result, result->kind.type);
        return;
    }
    make_usable(context, node->operands[0], result);
    if (node->symbol == '*') {
        dereference(context, result);
    } else if (node->symbol == '!') {
        column_set_truth(result, ~column_true_lanes(result));
    } else if (node->symbol != '+') {
        Column minus_one;
        column_fill(&minus_one, (Datum){&INT_TYPE, .bits = UINT64_MAX});
        column_combine(context->debugger, context->lanes, node->symbol == '-' ? '*' : '^', result,
                       &minus_one);
    }
}

static void evaluate_choice(const Context *context, Expression *node, Column *result) {
    const LaneMask first = test(context, node->operands[0], context->lanes);
    if (!first || first == context->lanes) {
        evaluate(context, node->operands[first ? 1 : 2], result);
        return;
    }
    Column other;
    evaluate_in_lanes(*context, first, node->operands[1], result);
    evaluate_in_lanes(*context, context->lanes & ~first, node->operands[2], &other);
    if (!debug_type_is_pointer(result->kind.type))
        column_convert(result, common_type(result->kind.type, other.kind.type));
    column_convert(&other, result->kind.type);
    SET_LANES(result, (has_lane(first, lane) ? result : &other)->bits[lane]);
}

Datum datum_of_member(Datum record, const Member *member) {
    const bool is_reachable = record.is_in_memory || member->offset < sizeof record.bits;
    if (record.problem || member->is_bit_field || !is_reachable)
        return (Datum){member->type, .problem = record.problem ?: "unavailable"};
    return (Datum){member->type, record.is_in_memory,
                   .bits = record.is_in_memory ? record.bits + member->offset
                                               : record.bits >> 8 * member->offset};
}

bool find_member(Datum record, const char *name, Datum *found) {
    for (size_t i = 0; record.type && i < record.type->member_count; i++) {
        const Member *member = &record.type->members[i];
        *found = datum_of_member(record, member);
        if (member->name ? str_equal(member->name, name) : find_member(*found, name, found))
            return true;
    }
    return false;
}

static void evaluate_member(const Context *context, Expression *node, Column *result) {
    Expression *whole = node->operands[0];
    const unsigned axis = node->name[1] ? 3 : (unsigned)(node->name[0] - 'x');
    const uint32_t *values =
        whole->kind == NODE_NAME && axis < 3
            ? axis_register(context->debugger, whole->name, axis, context->view)
            : NULL;
    if (values) {
        result->kind = (Datum){.type = &UNSIGNED_TYPE};
        SET_LANES(result, values[lane]);
        return;
    }
    evaluate(context, whole, result);
    const DebugType *type = result->kind.type;
    if (type && type->kind != TYPE_RECORD && type->kind != TYPE_SCALAR) {
        make_usable(context, whole, result);
        dereference(context, result);
    }
    Datum found = {0};
    FOR_EACH_LANE (lane, context->lanes) {
        if (!find_member(column_lane(result, lane), node->name, &found))
            fail(context->debugger, "There is no member named %s.", node->name);
        result->bits[lane] = found.bits;
    }
    result->kind = found;
}

static void evaluate(const Context *context, Expression *node, Column *result) {
    if (node->kind == NODE_CONSTANT) {
        column_fill(result, node->constant);
    } else if (node->kind == NODE_NAME) {
        column_of_name(context->debugger, node, context->view, context->lanes, result);
    } else if (node->kind == NODE_UNARY) {
        evaluate_unary(context, node, result);
    } else if (node->symbol == PAIR('&', '&') || node->symbol == PAIR('|', '|')) {
        column_set_truth(result, test(context, node, context->lanes));
    } else if (node->symbol == '@') {
        evaluate_repeat(context, node, result);
    } else if (node->kind == NODE_BINARY) {
        evaluate_arithmetic(context, node, result);
    } else if (node->kind == NODE_CHOICE) {
        evaluate_choice(context, node, result);
    } else if (node->kind == NODE_MEMBER) {
        evaluate_member(context, node, result);
    } else if (node->kind == NODE_CAST) {
        evaluate_number(context, node->operands[0], result);
        column_convert(result, node->constant.type);
    } else {
        evaluate(context, node->operands[0], result);
        column_fill(result,
                    (Datum){&UNSIGNED_LONG_TYPE, .bits = debug_type_size(result->kind.type)});
    }
}

Datum expression_evaluate(Debugger *debugger, Expression *expression, View view) {
    Column result;
    evaluate(&(Context){debugger, view, lane_bit(view.lane)}, expression, &result);
    return column_lane(&result, view.lane);
}

LaneMask expression_true_lanes(Debugger *debugger, Expression *condition, View view,
                               LaneMask lanes) {
    return test(&(Context){debugger, view, lanes}, condition, lanes);
}
