/** @file register.h
 *  One register of all the threads of a block. */
#ifndef SIM_LOCKSTEP_REGISTER_H
#define SIM_LOCKSTEP_REGISTER_H

#include "sim/exec/warp/registers.h"
#include "sim/lockstep/group.h"

/** What a value gains with each step along x, y and z. The fourth element is 0. */
typedef int32_t Slopes __attribute__((vector_size(16)));

/** The value `base + slopes[0] * threadIdx.x + slopes[1] * threadIdx.y + slopes[2] * threadIdx.z`.
 *  Most indices and addresses are such, and then one calculation serves the whole block. */
typedef struct {
    Slopes slopes;      /**< All 0 for a uniform value, which may be of any type. */
    int64_t base;       /**< For a 32-bit value, extended with its sign. */
    uint64_t steepness; /**< No less than the sum of the slopes' magnitudes. */
} Affine;

/** A range of numbers. */
typedef struct {
    int64_t least; /**< The first. */
    int64_t most;  /**< The last. */
} Bounds;

/** The steepness of a value that is not affine. Below it, no slope can have wrapped. */
#define NOT_AFFINE (UINT64_C(1) << 31)

/** Room for a register's lanes. Registers that hold the same value share one. */
typedef struct Buffer {
    uint32_t references;          /**< How many registers have it. */
    bool is_wide;                 /**< Its lanes have 64 bits. */
    struct Buffer *next;          /**< In a spare buffer, the next spare one. */
    _Alignas(64) uint8_t lanes[]; /**< Those of every warp. */
} Buffer;

/** Which threads have a value in a register. */
typedef enum { DEFINED_NOWHERE, DEFINED_PARTLY, DEFINED_EVERYWHERE } Defined;

/** A register. What it holds for a thread that has no value there means nothing. */
typedef struct {
    Affine affine;         /**< Its value, if it is affine. */
    uint8_t *lanes;        /**< NULL until an affine value is written out. */
    uint32_t stride;       /**< Bytes from one warp's lanes to the next one's; 0 if uniform. */
    bool is_wide;          /**< It has 64 bits. */
    uint8_t defined;       /**< A Defined. */
    Buffer *buffer;        /**< The last that it used, or NULL. */
    ThreadSet *defined_in; /**< For DEFINED_PARTLY; NULL until it has been that. */
} Register;

/** Whether Register::affine says what @p value holds. */
static inline bool is_affine(const Register *value) {
    return value->affine.steepness < NOT_AFFINE;
}

/** Whether every thread has the same value in @p value. */
static inline bool is_uniform(const Register *value) {
    return value->affine.steepness == 0;
}

/** Whether @p one and @p other are the same. */
static inline bool slopes_equal(Slopes one, Slopes other) {
    const Slopes difference = one ^ other;
    return (difference[0] | difference[1] | difference[2]) == 0;
}

/** Gives every thread of @p to the @p value. */
static inline void register_set_affine(Register *to, Affine value) {
    to->affine.slopes = value.slopes;
    to->affine.base = to->is_wide ? value.base : (int32_t)value.base;
    to->affine.steepness = value.steepness;
    to->lanes = NULL;
    to->defined = DEFINED_EVERYWHERE;
}

/** The lanes of one @p warp of a @p value that has lanes. */
static inline void *lanes_of(const Register *value, unsigned warp) {
    return value->lanes + (size_t)warp * value->stride;
}

/** The value of one @p thread, likewise. */
static inline uint64_t value_in(const Register *value, unsigned thread) {
    return register_get(lanes_of(value, thread / WARP_SIZE), value->is_wide, thread % WARP_SIZE);
}

#endif
