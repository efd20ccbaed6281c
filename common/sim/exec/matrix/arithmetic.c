/** @file arithmetic.c
 *  Gathers fragments into plain matrices, works on those, and deals the result out again. A
 *  product is summed in doubles, in the order of k, and rounded once. */
#include <math.h>
#include <string.h>

#include "sim/exec/matrix/matrix.h"
#include "sim/exec/ops/real.h"

enum { TF32_BITS = (int)0xFFFFE000, COLUMNS_AT_ONCE = 8 };

static uint32_t low_mask(const Fragment *fragment) {
    return UINT32_MAX >> (32 - fragment->bits);
}

VECTORIZED static void move_words(const Fragment *from, const Lanes *sources, const Fragment *to,
                                  Lanes *results) {
    uint32_t elements[MAX_ELEMENTS];
    const uint32_t mask = low_mask(from);
    for (unsigned place = 0; place < from->registers * from->slots; place++) {
        const uint32_t *words = sources[place / from->slots].narrow,
                       shift = place % from->slots * from->bits;
        const uint16_t *numbers = from->elements[place];
        for (int lane = 0; lane < WARP_SIZE; lane++)
            elements[numbers[lane]] = words[lane] >> shift & mask;
    }
    for (unsigned place = 0; place < to->registers * to->slots; place++) {
        uint32_t *restrict words = results[place / to->slots].narrow,
                           shift = place % to->slots * to->bits;
        const uint16_t *numbers = to->elements[place];
        for (int lane = 0; lane < WARP_SIZE; lane++)
            words[lane] = (shift ? words[lane] : 0) | elements[numbers[lane]] << shift;
    }
}

/* Moving the bits to their places in a float leaves only the exponent's bias to correct. */
static inline float half_value(uint32_t bits) {
    const uint32_t moved = (bits & 0x8000) << 16 | (bits & 0x7FFF) << 13;
    return f32_value(moved | -(uint32_t)((bits & 0x7C00) == 0x7C00) >> 24 << 23) * 0x1p112F;
}

#define CONVERT(expression) \
    for (int lane = 0; lane < WARP_SIZE; lane++) { \
        const uint32_t bits = source->narrow[lane] >> shift; \
        values[lane] = (expression); \
    }

VECTORIZED static void read_slot(const Fragment *fragment, const Lanes *restrict source,
                                 unsigned shift, double *restrict values) {
    const unsigned unused = 32 - fragment->bits;
    switch (fragment->type) {
    case ELEMENT_F64:
        memcpy(values, source->wide, sizeof source->wide);
        break;
    case ELEMENT_F16:
        CONVERT(half_value(bits))
        break;
    case ELEMENT_BF16:
    case ELEMENT_F32:
        CONVERT(f32_value(bits << unused))
        break;
    case ELEMENT_TF32:
        CONVERT(f32_value(bits & TF32_BITS))
        break;
    case ELEMENT_U8:
    case ELEMENT_U4:
        CONVERT((int32_t)(bits << unused >> unused))
        break;
    default:
        CONVERT((int32_t)(bits << unused) >> unused)
    }
}

/* Returns the registers that follow the fragment's. */
static const Lanes *read_matrix(const Fragment *fragment, const Lanes *sources, double *matrix) {
    for (unsigned place = 0; place < fragment->registers * fragment->slots; place++) {
        double values[WARP_SIZE];
        read_slot(fragment, &sources[place / fragment->slots],
                  place % fragment->slots * fragment->bits, values);
        for (int lane = 0; lane < WARP_SIZE; lane++)
            matrix[fragment->elements[place][lane]] = values[lane];
    }
    return sources + fragment->registers;
}

VECTORIZED static void write_matrix(const Fragment *fragment, const double *restrict matrix,
                                    bool saturates, Lanes *restrict results) {
    for (unsigned place = 0; place < fragment->registers * fragment->slots; place++) {
        const uint16_t *numbers = fragment->elements[place];
        Lanes *result = &results[place / fragment->slots];
        if (fragment->type == ELEMENT_F32)
            for (int lane = 0; lane < WARP_SIZE; lane++)
                result->narrow[lane] = f32_result((float)matrix[numbers[lane]]);
        else if (fragment->type == ELEMENT_F64)
            for (int lane = 0; lane < WARP_SIZE; lane++)
                result->wide[lane] = f64_bits(matrix[numbers[lane]]);
        else if (fragment->type == ELEMENT_F16)
            for (int lane = 0; lane < WARP_SIZE; lane++)
                result->narrow[lane] = (place % 2 ? result->narrow[lane] : 0) |
                                       real_round(matrix[numbers[lane]], PTX_F16, ROUND_RN)
                                           << place % 2 * 16;
        else
            for (int lane = 0; lane < WARP_SIZE; lane++) {
                const double sum = matrix[numbers[lane]];
                result->narrow[lane] =
                    (int64_t)(saturates ? fmin(fmax(sum, INT32_MIN), INT32_MAX) : sum);
            }
    }
}

// NOLINTBEGIN(clang-analyzer-core.*): a fragment has every element of its matrix
/* Only a product of two doubles is inexact, and a GPU fuses that with its addition. */
VECTORIZED static void multiply(const double *restrict a, const double *restrict b,
                                double *restrict c, unsigned m, unsigned n, unsigned k,
                                bool fuses) {
    for (unsigned row = 0; row < m; row++)
        for (unsigned first = 0; first < n; first += COLUMNS_AT_ONCE) {
            double sums[COLUMNS_AT_ONCE];
            memcpy(sums, &c[row * n + first], sizeof sums);
            for (unsigned i = 0; fuses && i < k; i++)
                for (int column = 0; column < COLUMNS_AT_ONCE; column++)
                    sums[column] = fma(a[row * k + i], b[i * n + first + column], sums[column]);
            for (size_t i = 0; !fuses && i < k; i++)
                for (size_t column = 0; column < COLUMNS_AT_ONCE; column++)
                    sums[column] += a[row * k + i] * b[i * n + first + column];
            memcpy(&c[row * n + first], sums, sizeof sums);
        }
}
// NOLINTEND(clang-analyzer-core.*)

static unsigned smaller(unsigned one, unsigned other) {
    return one < other ? one : other;
}

/* The Programming Guide's alignments. NVIDIA's own samples step through 8-bit tiles by 16 bytes, so
 * a tile with shorter lines needs only their alignment. */
bool matrix_tile_is_valid(const Matrix *matrix, const Lanes *sources, MatrixEvent *event) {
    enum { START_ALIGNMENT = 32, STRIDE_ALIGNMENT = 16 };
    const unsigned leader = first_lane(event->group.lanes), line_bytes = matrix->tile.line_bytes;
    const uint64_t address = sources[0].wide[leader];
    event->stride = sources[1].narrow[leader];
    event->other.lanes =
        event->group.lanes & ~(register_wide_lanes_equal(sources[0].wide, address) &
                               register_lanes_equal(sources[1].narrow, event->stride));
    event->problem = event->other.lanes ? MATRIX_ARGUMENTS_DIFFER : MATRIX_BAD_STRIDE;
    event->multiple = smaller(STRIDE_ALIGNMENT, line_bytes) * 8 / matrix->a.bits;
    if (event->other.lanes || event->stride % event->multiple)
        return false;
    event->problem = MATRIX_MISALIGNED;
    event->multiple = smaller(START_ALIGNMENT, line_bytes);
    return address % event->multiple == 0;
}

VECTORIZED static void locate(const Matrix *matrix, const Lanes *restrict sources,
                              Lanes *restrict results) {
    const Tile tile = matrix->tile;
    const unsigned line_shift = first_lane(tile.lines), bits = matrix->a.bits;
    for (unsigned first = 0; first * tile.chunk_bytes < tile.lines * tile.line_bytes;
         first += WARP_SIZE, results++)
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            results->wide[lane] = sources[0].wide[lane] +
                                  ((first + lane) >> line_shift) * tile.chunk_bytes +
                                  (uint64_t)sources[1].narrow[lane] *
                                      (bits * ((first + lane) & (tile.lines - 1))) / 8;
}

void matrix_compute(const Matrix *matrix, const Lanes *sources, Lanes *results) {
    double a[MAX_ELEMENTS], b[MAX_ELEMENTS], c[MAX_ELEMENTS];
    if (matrix->kind == MATRIX_MEET)
        return;
    if (matrix->kind == MATRIX_LOCATE) {
        locate(matrix, sources, results);
        return;
    }
    if (matrix->kind == MATRIX_MOVE && matrix->a.type != ELEMENT_F64) {
        move_words(&matrix->a, sources, &matrix->d, results);
        return;
    }
    sources = read_matrix(&matrix->a, sources, a);
    if (matrix->kind == MATRIX_MOVE) {
        write_matrix(&matrix->d, a, false, results);
        return;
    }
    read_matrix(&matrix->c, read_matrix(&matrix->b, sources, b), c);
    const unsigned m = matrix->a.rows / matrix->count, n = matrix->b.columns, k = matrix->a.columns;
    for (unsigned i = 0; i < matrix->count; i++)
        multiply(a + i * m * k, b + i * k * n, c + i * m * n, m, n, k,
                 matrix->a.type == ELEMENT_F64);
    write_matrix(&matrix->d, c, matrix->saturates, results);
}

static const LaneMask *read_undefined(const Fragment *fragment, const LaneMask *sources,
                                      bool *is_undefined) {
    for (unsigned place = 0; place < fragment->registers * fragment->slots; place++)
        FOR_EACH_LANE (lane, sources[place / fragment->slots])
            is_undefined[fragment->elements[place][lane]] = true;
    return sources + fragment->registers;
}

/* An undefined element of A spoils its row of the product, and one of B its column. */
static void spread_over_product(const Matrix *matrix, const LaneMask *sources, bool *d) {
    bool a[MAX_ELEMENTS] = {0}, b[MAX_ELEMENTS] = {0};
    read_undefined(&matrix->c,
                   read_undefined(&matrix->b, read_undefined(&matrix->a, sources, a), b), d);
    const unsigned m = matrix->a.rows / matrix->count, n = matrix->b.columns, k = matrix->a.columns;
    for (unsigned row = 0; row < matrix->a.rows; row++)
        for (unsigned i = 0; i < k; i++)
            for (unsigned column = 0; column < n; column++)
                d[row * n + column] |= a[row * k + i] | b[(row / m * k + i) * n + column];
}

/* As everywhere, a word counts as defined if any part of it is. */
void matrix_spread_undefined(const Matrix *matrix, const LaneMask *sources, LaneMask *results) {
    bool is_undefined[MAX_ELEMENTS] = {0};
    if (matrix->kind == MATRIX_MOVE)
        read_undefined(&matrix->a, sources, is_undefined);
    else
        spread_over_product(matrix, sources, is_undefined);
    const Fragment *d = &matrix->d;
    for (unsigned place = 0; place < d->registers * d->slots; place++) {
        LaneMask *result = &results[place / d->slots];
        *result = (place % d->slots ? *result : ALL_LANES) &
                  LANES_WHERE(is_undefined[d->elements[place][lane]]);
    }
}
