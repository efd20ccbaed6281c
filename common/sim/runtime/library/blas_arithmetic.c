/** @file blas_arithmetic.c
 *  What cuBLAS computes. As in BLAS, an operand whose factor is zero is not read, and so need not
 *  hold anything. Work whose input fails a check still counts as having written its result. */
#include <math.h>
#include <stdlib.h>

#include "sim/runtime/library/cublas.h"

/* The rows of a product that are summed together. That part of A stays in the cache. */
enum { PANEL_ROWS = 32 };

static View open_unless_zero(LibraryWork *work, const Array *array, double factor) {
    return factor != 0 && array->rows && array->columns ? view_open(work, array, ARRAY_READ)
                                                        : (View){0};
}

VECTORIZED static void multiply_panel(double *restrict sums, const double *restrict panel,
                                      const double *restrict column, int64_t depth) {
    for (int64_t k = 0; k < depth; k++)
        for (int row = 0; row < PANEL_ROWS; row++)
            sums[row] += panel[k * PANEL_ROWS + row] * column[k];
}

static double *columns_of(const View *view, int64_t depth, int64_t count) {
    double *values = memory_zeroed(depth * count + 1, sizeof *values);
    for (int64_t column = 0; column < count; column++)
        for (int64_t k = 0; k < depth; k++)
            values[column * depth + k] = view_get(view, k, column);
    return values;
}

void blas_multiply(LibraryWork *work) {
    const double alpha = library_scalar(work, &work->alpha);
    const double beta = work->beta.name ? library_scalar(work, &work->beta) : 1;
    AUTO_VIEW View a = open_unless_zero(work, &work->a, alpha);
    AUTO_VIEW View b = open_unless_zero(work, &work->b, alpha);
    AUTO_VIEW View c = view_open(work, &work->c, beta != 0 ? ARRAY_UPDATE : ARRAY_WRITE);
    if (!c.bytes)
        return;
    const int64_t depth = a.bytes && b.bytes ? a.columns : 0;
    AUTO_FREE double *columns = columns_of(&b, depth, c.columns);
    AUTO_FREE double *panel = memory_zeroed((depth + 1) * PANEL_ROWS, sizeof *panel);
    for (int64_t top = 0; top < c.rows; top += PANEL_ROWS) {
        const int64_t rows = c.rows - top < PANEL_ROWS ? c.rows - top : PANEL_ROWS;
        for (int64_t k = 0; k < depth; k++)
            for (int64_t row = 0; row < rows; row++)
                panel[k * PANEL_ROWS + row] = view_get(&a, top + row, k);
        for (int64_t column = 0; column < c.columns; column++) {
            double sums[PANEL_ROWS] = {0};
            multiply_panel(sums, panel, columns + column * depth, depth);
            for (int64_t row = 0; row < rows; row++)
                view_set(&c, top + row, column,
                         alpha * sums[row] +
                             (beta != 0 ? beta * view_get(&c, top + row, column) : 0));
        }
    }
    work->multiply_adds += c.rows * c.columns * depth;
}

static void combine(View *c, double alpha, const View *a, double beta, const View *b) {
    for (int64_t column = 0; c->bytes && column < c->columns; column++)
        for (int64_t row = 0; row < c->rows; row++) {
            double value = a->bytes ? alpha * view_get(a, row, column) : 0;
            if (b && b->bytes)
                value += beta * view_get(b, row, column);
            view_set(c, row, column, value);
        }
}

void blas_add(LibraryWork *work) {
    const double alpha = library_scalar(work, &work->alpha);
    const double beta = library_scalar(work, &work->beta);
    AUTO_VIEW View a = open_unless_zero(work, &work->a, alpha);
    AUTO_VIEW View b = open_unless_zero(work, &work->b, beta);
    AUTO_VIEW View c = view_open(work, &work->c, ARRAY_WRITE);
    combine(&c, alpha, &a, beta, &b);
}

void blas_axpy(LibraryWork *work) {
    const double alpha = library_scalar(work, &work->alpha);
    AUTO_VIEW View x = open_unless_zero(work, &work->a, alpha);
    AUTO_VIEW View y = view_open(work, &work->c, ARRAY_UPDATE);
    combine(&y, 1, &y, alpha, &x);
}

void blas_scale(LibraryWork *work) {
    const double alpha = library_scalar(work, &work->alpha);
    AUTO_VIEW View x = view_open(work, &work->c, ARRAY_UPDATE);
    combine(&x, alpha, &x, 0, NULL);
}

void blas_copy(LibraryWork *work) {
    AUTO_VIEW View x = view_open(work, &work->a, ARRAY_READ);
    AUTO_VIEW View y = view_open(work, &work->c, ARRAY_WRITE);
    combine(&y, 1, &x, 0, NULL);
}

/* Replaces each pair (x, y) by its product with @p matrix, which is stored by columns. Without
 * one, the two change places. */
static void transform_pairs(LibraryWork *work, const double *matrix) {
    AUTO_VIEW View x = view_open(work, &work->a, ARRAY_UPDATE);
    AUTO_VIEW View y = view_open(work, &work->b, ARRAY_UPDATE);
    for (int64_t i = 0; x.bytes && y.bytes && i < x.columns; i++) {
        const double one = view_get(&x, 0, i), other = view_get(&y, 0, i);
        view_set(&x, 0, i, matrix ? matrix[0] * one + matrix[2] * other : other);
        view_set(&y, 0, i, matrix ? matrix[1] * one + matrix[3] * other : one);
    }
}

void blas_swap(LibraryWork *work) {
    transform_pairs(work, NULL);
}

void blas_rotate(LibraryWork *work) {
    const double cosine = library_scalar(work, &work->alpha);
    const double sine = library_scalar(work, &work->beta);
    transform_pairs(work, (double[]){cosine, -sine, sine, cosine});
}

/* The first parameter says which entries are given; the others are 1 or -1. */
void blas_transform(LibraryWork *work) {
    AUTO_VIEW View given = view_open(work, &work->alpha, ARRAY_READ);
    const double flag = given.bytes ? view_get(&given, 0, 0) : -2;
    if (flag == -2)
        return;
    transform_pairs(work, (double[]){flag == 0 ? 1 : view_get(&given, 0, 1),
                                     flag == 1 ? -1 : view_get(&given, 0, 2),
                                     flag == 1 ? 1 : view_get(&given, 0, 3),
                                     flag == 0 ? 1 : view_get(&given, 0, 4)});
}

/* The one number from which BLAS can recover both the cosine and the sine. */
static double pack_rotation(double cosine, double sine) {
    return fabs(cosine) > fabs(sine) ? sine : cosine != 0 ? 1 / cosine : 1;
}

void blas_find_rotation(LibraryWork *work) {
    AUTO_VIEW View a = view_open(work, &work->a, ARRAY_UPDATE);
    AUTO_VIEW View b = view_open(work, &work->b, ARRAY_UPDATE);
    AUTO_VIEW View c = view_open(work, &work->c, ARRAY_WRITE);
    AUTO_VIEW View s = view_open(work, &work->beta, ARRAY_WRITE);
    if (!a.bytes || !b.bytes || !c.bytes || !s.bytes)
        return;
    const double x = view_get(&a, 0, 0), y = view_get(&b, 0, 0);
    const double length = copysign(hypot(x, y), fabs(x) > fabs(y) ? x : y);
    const double cosine = length != 0 ? x / length : 1, sine = length != 0 ? y / length : 0;
    view_set(&a, 0, 0, length);
    view_set(&b, 0, 0, pack_rotation(cosine, sine));
    view_set(&c, 0, 0, cosine);
    view_set(&s, 0, 0, sine);
}

static void give(LibraryWork *work, double value) {
    AUTO_VIEW View result = view_open(work, &work->c, ARRAY_WRITE);
    if (result.bytes)
        view_set(&result, 0, 0, value);
}

void blas_zero(LibraryWork *work) {
    give(work, 0);
}

void blas_dot(LibraryWork *work) {
    AUTO_VIEW View x = view_open(work, &work->a, ARRAY_READ);
    AUTO_VIEW View y = view_open(work, &work->b, ARRAY_READ);
    double sum = 0;
    for (int64_t i = 0; x.bytes && y.bytes && i < x.columns; i++)
        sum += view_get(&x, 0, i) * view_get(&y, 0, i);
    work->multiply_adds += x.columns;
    give(work, sum);
}

/* The place of the first magnitude that is largest once it is multiplied by @p sign. */
static int64_t find_extreme(const View *x, double sign) {
    int64_t best = 0;
    double extreme = -INFINITY;
    for (int64_t i = 0; x->bytes && i < x->columns; i++) {
        const double value = sign * fabs(view_get(x, 0, i));
        if (value > extreme) {
            extreme = value;
            best = i;
        }
    }
    return best;
}

/* Scaling by a power of two is exact, and keeps the squares of doubles in range. */
void blas_norm(LibraryWork *work) {
    AUTO_VIEW View x = view_open(work, &work->a, ARRAY_READ);
    const double largest = x.bytes ? view_get(&x, 0, find_extreme(&x, 1)) : 0;
    const double scale = isnormal(largest) ? ldexp(1, ilogb(largest)) : 1;
    double sum = 0;
    for (int64_t i = 0; x.bytes && i < x.columns; i++) {
        const double value = view_get(&x, 0, i) / scale;
        sum += value * value;
    }
    give(work, sqrt(sum) * scale);
}

void blas_sum(LibraryWork *work) {
    AUTO_VIEW View x = view_open(work, &work->a, ARRAY_READ);
    double sum = 0;
    for (int64_t i = 0; x.bytes && i < x.columns; i++)
        sum += fabs(view_get(&x, 0, i));
    give(work, sum);
}

static void give_extreme(LibraryWork *work, double sign) {
    AUTO_VIEW View x = view_open(work, &work->a, ARRAY_READ);
    const int64_t place = find_extreme(&x, sign) + 1;
    give(work, work->undefined ? NAN : (double)place);
}

void blas_find_largest(LibraryWork *work) {
    give_extreme(work, 1);
}

void blas_find_smallest(LibraryWork *work) {
    give_extreme(work, -1);
}
