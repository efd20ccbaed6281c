/** @file operation.h
 *  The instructions that only compute: a result from operands, in each lane alone.
 *
 *  A register is an array of 32 lanes. A lane is a uint64_t for a 64-bit type and a uint32_t for
 *  every other, holding the value's bits. A predicate is 0 or 1. The bits above a narrow operand
 *  are ignored, and a narrow result is extended as its type's sign says. */
#ifndef SIM_EXEC_OPS_OPERATION_H
#define SIM_EXEC_OPS_OPERATION_H

#include "sim/exec/lanes.h"
#include "sim/ptx/type.h"

/** The most operands that an operation reads. */
enum { MAX_SOURCES = 4 };

/** Computes all 32 lanes. Idle lanes hold leftovers, so no operand may make it trap or hang.
 *  The result overlaps no operand. Operands past the operation's count are valid, and unused. */
typedef void LaneFunction(void *restrict result, const void *a, const void *b, const void *c,
                          const void *d, uint32_t variant);

/** How to run one mnemonic. */
typedef struct {
    LaneFunction *compute;        /**< Gives the first destination. */
    LaneFunction *compute_second; /**< Gives the `q` of `p|q` or the carry, as a 32-bit lane. */
    uint32_t variant;             /**< Passed to both: modifiers that earn no function. */
    PtxType result;               /**< The type of the first destination. */
    PtxType sources[MAX_SOURCES]; /**< The type of each operand that is read. */
    uint8_t source_count;         /**< Includes the carry, if it is read. */
    bool reads_carry;             /**< The carry flag is the last source (addc, subc, madc). */
    bool writes_carry;            /**< compute_second gives the carry flag (.cc). */
} Operation;

/** Looks up a mnemonic with all its modifiers, such as "fma.rz.ftz.f32" or "cvt.s64.s32".
 *  Instructions that move data or touch memory or other lanes (mov, cvta, ld, shfl) are not here.
 *  @return false if it, or any of its modifiers, is not implemented. */
bool operation_find(const char *mnemonic, Operation *operation);

/** The value that an atomic leaves in memory. @p operand2 is the new value of a compare-and-swap.
 *  Values are the bits of the atomic's type, zero-extended. */
typedef uint64_t AtomicFunction(uint64_t old, uint64_t operand, uint64_t operand2);

/** The function for a modifier of atom or red, such as "add" or "cas", on @p type; or NULL.
 *  "add" flushes subnormal f32 values, as global memory does. Shared memory does "add.noftz". */
AtomicFunction *atomic_function_find(const char *name, PtxType type);

#endif
