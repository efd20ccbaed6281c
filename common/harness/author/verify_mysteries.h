/** @file verify_mysteries.h
 *  Proves that each program of a pool is correct, and that each fault does what faults.md says. */
#ifndef HARNESS_VERIFY_MYSTERIES_H
#define HARNESS_VERIFY_MYSTERIES_H

#include "harness/mystery/mystery.h"

/** What to prove. */
typedef struct {
    MysteryPool pool;         /**< The programs. */
    const char *const *names; /**< Only these faults, or "clean"; all if there is no name. */
    size_t sample;            /**< Only this many versions, drawn by #seed; all if it is 0. */
    const char *seed;         /**< Also draws each version's names, sizes and order. */
    bool every_size;          /**< Each version with every set of sizes, and not with one. */
    bool on_gpu;              /**< Only run each `main` on a GPU, and say what it shows. */
    const char *scratch;      /**< Builds are kept there, and reused while nothing changes. */
} MysteryProof;

/** Prints a line for each version. @return How many failed; the number tried goes to @p count. */
int verify_mysteries(const MysteryProof *proof, size_t *count);

#endif
