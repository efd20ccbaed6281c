/** @file fragments.c
 *  Which lane holds which element. The PTX ISA fixes that for mma and ldmatrix: a register is 8
 *  lines of a matrix, and four neighboring lanes share a line. It leaves wmma's layout open, and
 *  that follows the same pattern here. */
#include "sim/exec/matrix/matrix.h"

enum { LINES = 8, LANES_IN_A_LINE = 4, LARGEST_CHUNK_BYTES = 16 };

#define ELEMENT_BITS(name, spelling, bits) bits,

/* `place` counts a lane's elements, from the lowest bits of its first register on. */
#define FOR_EACH_PLACE(fragment) \
    for (unsigned place = 0; place < (fragment)->registers * (fragment)->slots; place++) \
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)

static void make_table(Arena *arena, Fragment *fragment, unsigned places) {
    fragment->registers = places / fragment->slots;
    fragment->elements = arena_alloc(arena, places * sizeof *fragment->elements);
}

Fragment fragment_make(Arena *arena, ElementType type, unsigned rows, unsigned columns) {
    static const unsigned bits[] = {ELEMENT_TYPES(ELEMENT_BITS)};
    Fragment fragment = {type, bits[type], rows, columns,
                         .slots = bits[type] < 32 ? 32 / bits[type] : 1};
    make_table(arena, &fragment, rows * columns / WARP_SIZE);
    return fragment;
}

/* The lines are B's columns, and otherwise rows. A lane has neighbors in one line: a register's
 * worth, or two of an accumulator. */
void fragment_as_operand(Fragment *fragment, MatrixOperand operand) {
    const unsigned run = operand == OPERAND_C ? 2 : fragment->slots, width = LANES_IN_A_LINE * run;
    const unsigned blocks_down = fragment->rows / (operand == OPERAND_B ? width : LINES);
    FOR_EACH_PLACE(fragment) {
        const unsigned down = place / run % blocks_down, across = place / run / blocks_down;
        const unsigned line = lane / LANES_IN_A_LINE,
                       along = lane % LANES_IN_A_LINE * run + place % run;
        fragment->elements[place][lane] =
            operand == OPERAND_B
                ? (down * width + along) * fragment->columns + across * LINES + line
                : (down * LINES + line) * fragment->columns + across * width + along;
    }
}

void fragment_as_quad_operand(Fragment *fragment, MatrixOperand operand, bool by_columns) {
    FOR_EACH_PLACE(fragment) {
        const unsigned product = lane / 4 % 4, upper = lane / 16 * 4;
        unsigned row = by_columns ? place : lane % 4, column = by_columns ? lane % 4 : place;
        if (fragment->type == ELEMENT_F32) {
            row = (lane & 1) + (place & 2);
            column = (place & 4) + (lane & 2) + (place & 1);
        }
        *(operand == OPERAND_B ? &column : &row) += upper;
        fragment->elements[place][lane] =
            (product * fragment->rows / 4 + row) * fragment->columns + column;
    }
}

Tile fragment_as_tile(Fragment *fragment, bool by_columns) {
    const unsigned lines = by_columns ? fragment->columns : fragment->rows;
    const unsigned line_bytes = fragment->rows * fragment->columns / lines * fragment->bits / 8;
    const unsigned share = lines * line_bytes / WARP_SIZE;
    const unsigned chunk_bytes = share < LARGEST_CHUNK_BYTES ? share : LARGEST_CHUNK_BYTES;
    const unsigned run = chunk_bytes * 8 / fragment->bits;
    FOR_EACH_PLACE(fragment) {
        const unsigned chunk = place / run * WARP_SIZE + lane;
        const unsigned line = chunk % lines, along = chunk / lines * run + place % run;
        fragment->elements[place][lane] =
            by_columns ? along * fragment->columns + line : line * fragment->columns + along;
    }
    return (Tile){lines, line_bytes, chunk_bytes};
}

void fragment_as_squares(Fragment *fragment, bool is_transposed) {
    FOR_EACH_PLACE(fragment) {
        const unsigned line = lane / LANES_IN_A_LINE,
                       along = lane % LANES_IN_A_LINE * 2 + place % 2;
        fragment->elements[place][lane] =
            place / 2 * LINES * LINES +
            (is_transposed ? along * LINES + line : line * LINES + along);
    }
}

void fragment_as_rows(Arena *arena, Fragment *fragment) {
    make_table(arena, fragment, fragment->columns);
    FOR_EACH_PLACE(fragment)
    fragment->elements[place][lane] = lane * fragment->columns + place;
}
