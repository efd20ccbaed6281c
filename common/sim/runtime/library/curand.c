/** @file curand.c
 *  cuRAND's host API. The numbers are drawn during the call, and stored when the stream gets
 *  there. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/runtime/library/library.h"
#include "sim/runtime/library/random_bits.h"

#define STATUSES(X) \
    X(SUCCESS, 0) \
    X(NOT_INITIALIZED, 101) \
    X(ALLOCATION_FAILED, 102) \
    X(TYPE_ERROR, 103) \
    X(OUT_OF_RANGE, 104) \
    X(LENGTH_NOT_MULTIPLE, 105) \
    X(LAUNCH_FAILURE, 201) \
    X(PREEXISTING_FAILURE, 202) \
    X(INITIALIZATION_FAILED, 203)
#define ENUMERATOR(name, value) RAND_##name = (value),
#define STATUS_NAME(name, value) [value] = ("CURAND_STATUS_" #name),
typedef enum { STATUSES(ENUMERATOR) } RandStatus;

/* curandRngType_t, and the ends of the pseudorandom values of curandOrdering_t. */
enum { DEFAULT = 100, XORWOW = 101, MRG32K3A = 121, MTGP32 = 141, MT19937 = 142, PHILOX = 161 };
enum { FIRST_QUASI = 200, LAST_QUASI = 204, FIRST_ORDERING = 100, LAST_ORDERING = 104 };

typedef struct {
    LibraryHandle base;
    bool is_on_host;
    RandomBits bits;
} Generator;

typedef enum { BITS, UNIFORM, POISSON, NORMAL, LOG_NORMAL } Distribution;

/* What one call asks for. */
typedef struct {
    Distribution distribution;
    cudaDataType type;
    double mean, deviation;
} Request;

static const char CREATOR[] = "curandCreateGenerator";

#define FAIL(status, ...) (call_fail(cudaErrorInvalidValue, __VA_ARGS__), status)

static RandStatus end(RandStatus status) {
    static const char *const names[] = {STATUSES(STATUS_NAME)};
    if (status != RAND_SUCCESS)
        library_report_failure(names[status]);
    call_end(cudaSuccess);
    return status;
}

static RandStatus create(Generator **made, int type, bool is_on_host) {
    if (type >= FIRST_QUASI && type <= LAST_QUASI)
        lifetime_refuse("cuRAND's quasirandom generators");
    if (type != DEFAULT && type != XORWOW && type != MRG32K3A && type != MTGP32 &&
        type != MT19937 && type != PHILOX)
        return FAIL(RAND_TYPE_ERROR, "%d is not a curandRngType_t", type);
    if (ANSWER(made, library_handle_create(CREATOR, sizeof **made)))
        return RAND_INITIALIZATION_FAILED;
    (*made)->is_on_host = is_on_host;
    (*made)->bits.is_philox = type == PHILOX;
    return RAND_SUCCESS;
}

/* In (0, 1], from one word for a float or two for a double. */
static double uniform_of(const uint32_t *words, unsigned count) {
    if (count == 1)
        return (float)words[0] * 0x1p-32F + 0x1p-33F;
    return (double)(words[0] ^ (uint64_t)words[1] << 21) * 0x1p-53 + 0x1p-54;
}

/* Box and Muller's transform. */
static void draw_normals(RandomBits *bits, unsigned count, double *pair) {
    uint32_t words[4];
    random_draw_pair(bits, count, words);
    const double radius = sqrt(-2 * log(uniform_of(words, count)));
    const double angle = 2 * M_PI * uniform_of(words + count, count);
    pair[0] = radius * sin(angle);
    pair[1] = radius * cos(angle);
}

/* By inversion while exp(-mean) is far from underflow; beyond that the distribution is normal. */
static uint32_t draw_poisson(RandomBits *bits, double mean) {
    if (mean > 500) {
        double pair[2];
        draw_normals(bits, 1, pair);
        return (uint32_t)fmax(0, round(mean + sqrt(mean) * pair[0]));
    }
    uint32_t words[2], events = 0;
    random_draw(bits, 2, words);
    double rest = uniform_of(words, 2), chance = exp(-mean);
    while (rest > chance && chance > 0) {
        rest -= chance;
        chance *= mean / ++events;
    }
    return events;
}

static void put(void *values, cudaDataType type, size_t index, double value) {
    if (type == CUDA_R_32I)
        ((uint32_t *)values)[index] = (uint32_t)value;
    else if (type == CUDA_R_32F)
        ((float *)values)[index] = (float)value;
    else
        ((double *)values)[index] = value;
}

static void draw(RandomBits *bits, Request request, void *values, size_t count) {
    const unsigned width = library_type_size(request.type) / sizeof(uint32_t);
    uint32_t words[2];
    double pair[2];
    for (size_t i = 0; i < count; i++) {
        double value;
        if (request.distribution >= NORMAL) {
            if (i % 2 == 0)
                draw_normals(bits, width, pair);
            value = request.mean + request.deviation * pair[i % 2];
        } else if (request.distribution == POISSON) {
            value = draw_poisson(bits, request.mean);
        } else {
            random_draw(bits, width, words);
            value = request.distribution == BITS ? words[0] : uniform_of(words, width);
        }
        put(values, request.type, i, request.distribution == LOG_NORMAL ? exp(value) : value);
    }
}

static void store_results(LibraryWork *work) {
    AUTO_VIEW View output = view_open(work, &work->c, ARRAY_WRITE);
    if (output.bytes)
        memcpy(output.bytes, work->data, work->data_size);
}

static RandStatus generate(Generator *generator, void *output, size_t count, Request request) {
    if (request.distribution >= NORMAL && count % 2)
        return FAIL(RAND_LENGTH_NOT_MULTIPLE,
                    "normal values come in pairs, so their number must be even, not %zu", count);
    if (request.distribution == POISSON && !(request.mean > 0 && request.mean <= 400000))
        return FAIL(RAND_OUT_OF_RANGE, "lambda must be above 0, and at most 400,000");
    if (!count)
        return RAND_SUCCESS;
    const Array array = {"the output", output, request.type, 1, (int64_t)count, .step = 1};
    /* No allocation is larger, so such a call is going to be reported. */
    const size_t drawn = count > UINT32_MAX / library_type_size(request.type) ? 0 : count;
    const size_t size = drawn * library_type_size(request.type);
    if (generator->is_on_host) {
        library_check_host(&array, size, true);
        draw(&generator->bits, request, output, count);
        return RAND_SUCCESS;
    }
    if (!call_may_proceed())
        return RAND_PREEXISTING_FAILURE;
    AUTO_FREE LibraryWork *work = memory_zeroed(1, sizeof *work + size);
    *work = (LibraryWork){store_results, .c = array, .data_size = size};
    draw(&generator->bits, request, work->data, drawn);
    return library_submit(work, generator->base.stream) ? RAND_SUCCESS : RAND_LAUNCH_FAILURE;
}

/* A new seed leaves the position as it is. */
static RandStatus restart(Generator *generator, uint64_t seed, uint64_t position) {
    random_restart(&generator->bits);
    generator->bits.seed = seed;
    generator->bits.position = position;
    return RAND_SUCCESS;
}

static RandStatus destroy(Generator *generator) {
    random_restart(&generator->bits);
    library_handle_destroy(&generator->base);
    return RAND_SUCCESS;
}

SIM_EXPORT RandStatus curandCreateGenerator(Generator **generator, int type) {
    call_begin(__func__, false);
    return end(create(generator, type, false));
}

SIM_EXPORT RandStatus curandCreateGeneratorHost(Generator **generator, int type) {
    call_begin(__func__, false);
    return end(create(generator, type, true));
}

/* Every release of CUDA 12 and 13 has cuRAND 10.3 or later. */
SIM_EXPORT RandStatus curandGetVersion(int *version) {
    call_begin(__func__, false);
    return end(ANSWER(version, 10300) ? RAND_OUT_OF_RANGE : RAND_SUCCESS);
}

#define ENTRY(name, parameters, ...) \
    SIM_EXPORT RandStatus name parameters { \
        call_begin(#name, false); \
        return end(library_handle_is_valid(self, CREATOR) ? (__VA_ARGS__) : RAND_NOT_INITIALIZED); \
    }

// clang-format off
#define OUTPUT Generator *self, void *output, size_t count
#define GENERATE(...) generate(self, output, count, (Request){__VA_ARGS__})
#define ONLY_QUASI FAIL(RAND_TYPE_ERROR, "only a quasirandom generator can do this")

ENTRY(curandDestroyGenerator, (Generator *self), destroy(self))
ENTRY(curandSetStream, (Generator *self, cudaStream_t stream),
      self->base.stream = stream, RAND_SUCCESS)
ENTRY(curandSetPseudoRandomGeneratorSeed, (Generator *self, unsigned long long seed),
      restart(self, seed, self->bits.position))
ENTRY(curandSetGeneratorOffset, (Generator *self, unsigned long long offset),
      restart(self, self->bits.seed, offset))
ENTRY(curandSetGeneratorOrdering, (Generator *self, int order),
      order >= FIRST_ORDERING && order <= LAST_ORDERING ? RAND_SUCCESS
          : FAIL(RAND_OUT_OF_RANGE, "%d is not an ordering of a pseudorandom generator", order))
ENTRY(curandSetQuasiRandomGeneratorDimensions, (Generator *self), ONLY_QUASI)
ENTRY(curandGenerateLongLong, (Generator *self), ONLY_QUASI)
ENTRY(curandGenerateSeeds, (Generator *self), RAND_SUCCESS)
ENTRY(curandGenerate, (OUTPUT), GENERATE(BITS, CUDA_R_32I, 0, 0))
ENTRY(curandGenerateUniform, (OUTPUT), GENERATE(UNIFORM, CUDA_R_32F, 0, 0))
ENTRY(curandGenerateUniformDouble, (OUTPUT), GENERATE(UNIFORM, CUDA_R_64F, 0, 0))
ENTRY(curandGeneratePoisson, (OUTPUT, double lambda), GENERATE(POISSON, CUDA_R_32I, lambda, 0))
ENTRY(curandGenerateNormal, (OUTPUT, float mean, float deviation),
      GENERATE(NORMAL, CUDA_R_32F, mean, deviation))
ENTRY(curandGenerateNormalDouble, (OUTPUT, double mean, double deviation),
      GENERATE(NORMAL, CUDA_R_64F, mean, deviation))
ENTRY(curandGenerateLogNormal, (OUTPUT, float mean, float deviation),
      GENERATE(LOG_NORMAL, CUDA_R_32F, mean, deviation))
ENTRY(curandGenerateLogNormalDouble, (OUTPUT, double mean, double deviation),
      GENERATE(LOG_NORMAL, CUDA_R_64F, mean, deviation))
// clang-format on
