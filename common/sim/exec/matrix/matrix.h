/** @file matrix.h
 *  The instructions in which a warp's 32 lanes hold a matrix together: wmma, mma, ldmatrix and
 *  movmatrix. None of them touches memory here. The decoder turns a load of a tile into ordinary
 *  loads, between one OP_MATRIX that finds their addresses and another that deals the elements out
 *  to the lanes, so a tile is checked like any other access. */
#ifndef SIM_EXEC_MATRIX_H
#define SIM_EXEC_MATRIX_H

#include "sim/exec/machine.h"

/** The types of elements. Rows are X(ENUMERATOR, "spelling", bits). */
#define ELEMENT_TYPES(X) \
    X(ELEMENT_F16, "f16", 16) \
    X(ELEMENT_BF16, "bf16", 16) \
    X(ELEMENT_TF32, "tf32", 32) \
    X(ELEMENT_F32, "f32", 32) \
    X(ELEMENT_F64, "f64", 64) \
    X(ELEMENT_S32, "s32", 32) \
    X(ELEMENT_S8, "s8", 8) \
    X(ELEMENT_U8, "u8", 8) \
    X(ELEMENT_S4, "s4", 4) \
    X(ELEMENT_U4, "u4", 4)

/** @cond */
#define ELEMENT_ENUMERATOR(name, spelling, bits) name,
/** @endcond */

/** One of ELEMENT_TYPES. */
typedef enum { ELEMENT_TYPES(ELEMENT_ENUMERATOR) } ElementType;

/** The most elements in one matrix, and the most registers that it takes in each lane. */
enum { MAX_ELEMENTS = 1024, MAX_FRAGMENT_REGISTERS = 8 };

/** The most operands of an OP_MATRIX, after its mask. */
enum { MAX_MATRIX_SOURCES = 3 * MAX_FRAGMENT_REGISTERS };

/** How a matrix is spread over the registers of a warp. Elements are numbered by rows. */
typedef struct {
    ElementType type;                /**< Of its elements. */
    unsigned bits;                   /**< In each. */
    unsigned rows;                   /**< Of the matrix. */
    unsigned columns;                /**< Likewise. */
    unsigned slots;                  /**< Elements in one lane of a register. */
    unsigned registers;              /**< In each lane. */
    uint16_t (*elements)[WARP_SIZE]; /**< By register and slot, then by lane: which it holds. */
} Fragment;

/** How the lanes share out a tile in memory. Its lines are its rows, or else its columns. */
typedef struct {
    unsigned lines;       /**< How many there are. */
    unsigned line_bytes;  /**< In each. */
    unsigned chunk_bytes; /**< What a lane moves at once. Neighboring lanes take different lines. */
} Tile;

/** What an OP_MATRIX does. Its first source is the mask of all lanes, and the rest follow. */
typedef enum {
    MATRIX_MEET,    /**< Only waits for the whole warp. */
    MATRIX_LOCATE,  /**< From a tile's address and stride, gives those of each lane's chunks. */
    MATRIX_MOVE,    /**< Gives the elements of a the places that they have in d. */
    MATRIX_MULTIPLY /**< d = a b + c. */
} MatrixKind;

/** The details of an OP_MATRIX. */
typedef struct Matrix {
    MatrixKind kind;  /**< Says which members apply. */
    const char *name; /**< What a message calls the instruction. */
    Fragment a;       /**< The first operand. For MATRIX_LOCATE, the tile's elements. */
    Fragment b;       /**< The second. */
    Fragment c;       /**< The third. */
    Fragment d;       /**< The result. */
    Tile tile;        /**< For MATRIX_LOCATE. */
    unsigned count;   /**< Separate products; each operand holds its matrices one below another. */
    bool saturates;   /**< An integer result is clamped, and does not wrap around. */
} Matrix;

/** Which operand of a product a fragment is. */
typedef enum { OPERAND_A, OPERAND_B, OPERAND_C } MatrixOperand;

/** A fragment of @p rows and @p columns, whose table of elements is yet to be filled in. */
Fragment fragment_make(Arena *arena, ElementType type, unsigned rows, unsigned columns);

/** Lays @p fragment out as mma and wmma hold @p operand. */
void fragment_as_operand(Fragment *fragment, MatrixOperand operand);

/** The same for mma.m8n8k4 on halves, in which each four pairs of lanes have their own product. */
void fragment_as_quad_operand(Fragment *fragment, MatrixOperand operand, bool by_columns);

/** Lays @p fragment out as the lanes load or store it, a chunk at a time. @return that tile. */
Tile fragment_as_tile(Fragment *fragment, bool by_columns);

/** Lays @p fragment, which is 8 x 8 matrices one below another, out with one in each register. */
void fragment_as_squares(Fragment *fragment, bool is_transposed);

/** Lays it out with one row in each lane. Lanes past the last row hold nothing. */
void fragment_as_rows(Arena *arena, Fragment *fragment);

/** The multiply-adds of a MATRIX_MULTIPLY. */
static inline uint32_t matrix_multiply_adds(const Matrix *matrix) {
    return matrix->a.rows * matrix->a.columns * matrix->b.columns;
}

/** Whether the lanes of MatrixEvent::group give a MATRIX_LOCATE one tile, which is aligned. If not,
 *  @p event gets the problem and its numbers. */
bool matrix_tile_is_valid(const Matrix *matrix, const Lanes *sources, MatrixEvent *event);

/** Computes the registers of the results from those of the operands. */
void matrix_compute(const Matrix *matrix, const Lanes *sources, Lanes *results);

/** Says which lanes of those results are undefined, given which of the operands' are. */
void matrix_spread_undefined(const Matrix *matrix, const LaneMask *sources, LaneMask *results);

/** Runs the OP_MATRIX at which @p members wait, and lets them go on. */
void matrix_release(Warp *warp, LaneMask members);

#endif
