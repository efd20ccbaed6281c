/** @file trial.h
 *  The operands that an instruction is tried on. The recorder and the tests share them, so the
 *  recorded file holds only answers; a change here needs a new recording. */
#ifndef TESTS_SIM_OPS_TRIAL_H
#define TESTS_SIM_OPS_TRIAL_H

#include "sim/exec/ops/operation.h"

/** One lane's operands and what came of them. The recorder's kernels know this layout. */
typedef struct {
    uint64_t operands[MAX_SOURCES]; /**< For an atomic, the first is the value in memory. */
    uint64_t result;                /**< As wide as its register, and zero above. */
    uint64_t second;                /**< The second predicate or the carry, if there is one. */
} Trial;

/** The most trials of one instruction. */
enum { MAX_TRIALS = 2048 };

/** An instruction and its trials. */
typedef struct {
    const char *mnemonic;     /**< Such as "add.f32" or "atom.shared.add.f32". */
    Operation operation;      /**< For an atomic, only the types are filled in. */
    AtomicFunction *atomic;   /**< NULL for other instructions. */
    bool has_second;          /**< Whether Trial::second is written. */
    size_t count;             /**< A multiple of WARP_SIZE. */
    Trial trials[MAX_TRIALS]; /**< Every pair of edge values, and then random ones. */
} Experiment;

/** lop3's last operand must be a constant. This one tells its three inputs apart. */
enum { TRUTH_TABLE = 0x2D };

/** Chooses operands for @p mnemonic. @return false if the simulator does not implement it. */
bool experiment_prepare(Experiment *experiment, const char *mnemonic);

/** The width of the register that holds a value of @p type in the recorder's kernels. */
unsigned register_bits(PtxType type);

/** Whether @p mnemonic's result may differ from the correctly rounded one. */
bool is_approximate(const char *mnemonic);

#endif
