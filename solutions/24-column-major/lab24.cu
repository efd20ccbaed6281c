/* Predicts how much each viewer will like each film. A viewer has a taste for each of a few
 * features, a film has an amount of each, and the rating is the sum of their products. That is a
 * matrix product, so cuBLAS does the work. */
#include "clinic.h"
#include <cstdio>
#include <cublas_v2.h>

static void check_blas(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS)
        return;
    fprintf(stderr, "cuBLAS failed: %s\n", cublasGetStatusName(status));
    exit(EXIT_FAILURE);
}

/* Rates the first `films` of the films in the catalog. All three arrays are in device memory:
 *
 *     d_tastes[viewers][features] x d_amounts[features][catalog] -> d_ratings[viewers][films]
 */
void rate_films(const float *d_tastes, const float *d_amounts, float *d_ratings, int viewers,
                int features, int films, int catalog) {
    const float one = 1, zero = 0;
    cublasHandle_t handle;
    check_blas(cublasCreate(&handle));
    /* cuBLAS sees each array as its transpose, and (tastes x amounts)^T = amounts^T x tastes^T. */
    check_blas(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, films, viewers, features, &one,
                           d_amounts, catalog, d_tastes, features, &zero, d_ratings, films));
    check_blas(cublasDestroy(handle));
}

constexpr int VIEWERS = 3, FEATURES = 3, FILMS = 3, CATALOG = 5;

static const char *const names[VIEWERS] = {"fan of action", "fan of comedy", "fan of both"};

/* Action, comedy and romance. */
static const float tastes[VIEWERS][FEATURES] = {{2, 0, 0}, {0, 2, 1}, {1, 1, 0}};

/* The first three films are showing tonight. */
static const float amounts[FEATURES][CATALOG] = {
    {4, 0, 1, 3, 0},
    {1, 4, 2, 0, 1},
    {0, 1, 4, 1, 3},
};

static void print_ratings(const float ratings[VIEWERS][FILMS]) {
    printf("%-14s %-12s %s\n", "", " cuBLAS", " the CPU");
    for (int viewer = 0; viewer < VIEWERS; viewer++) {
        printf("%-14s", names[viewer]);
        for (int film = 0; film < FILMS; film++)
            printf("%3.0f", ratings[viewer][film]);
        printf("    ");
        for (int film = 0; film < FILMS; film++) {
            float expected = 0;
            for (int feature = 0; feature < FEATURES; feature++)
                expected += tastes[viewer][feature] * amounts[feature][film];
            printf("%3.0f", expected);
        }
        printf("\n");
    }
}

int main() {
    float ratings[VIEWERS][FILMS], *d_tastes, *d_amounts, *d_ratings;
    CUDA_CHECK(cudaMalloc(&d_tastes, sizeof tastes));
    CUDA_CHECK(cudaMalloc(&d_amounts, sizeof amounts));
    CUDA_CHECK(cudaMalloc(&d_ratings, sizeof ratings));
    CUDA_CHECK(cudaMemcpy(d_tastes, tastes, sizeof tastes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_amounts, amounts, sizeof amounts, cudaMemcpyHostToDevice));
    rate_films(d_tastes, d_amounts, d_ratings, VIEWERS, FEATURES, FILMS, CATALOG);
    CUDA_CHECK(cudaMemcpy(ratings, d_ratings, sizeof ratings, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_tastes));
    CUDA_CHECK(cudaFree(d_amounts));
    CUDA_CHECK(cudaFree(d_ratings));
    print_ratings(ratings);
    return 0;
}
