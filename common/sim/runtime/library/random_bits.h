/** @file random_bits.h
 *  The two generators of random bits that cuRAND's host API is simulated with. Each deals its
 *  results out from many subsequences, in the order that cuRAND's manual gives as the default. */
#ifndef SIM_RUNTIME_RANDOM_BITS_H
#define SIM_RUNTIME_RANDOM_BITS_H

#include <stdbool.h>
#include <stdint.h>

/** The state of one generator. */
typedef struct {
    bool is_philox;         /**< Otherwise it is XORWOW. */
    uint64_t seed;          /**< Where its sequence starts. */
    uint64_t position;      /**< The number of its next draw. */
    struct Xorwow *streams; /**< XORWOW's subsequences; NULL until they are needed. */
} RandomBits;

/** Takes @p count words for the next draw. */
void random_draw(RandomBits *bits, unsigned count, uint32_t *words);

/** Takes the words of the next two normal values, @p count for each. XORWOW counts them as one
 *  draw, and Philox as two. */
void random_draw_pair(RandomBits *bits, unsigned count, uint32_t *words);

/** Frees the subsequences. The next draw makes them again, from the seed and the position. */
void random_restart(RandomBits *bits);

#endif
