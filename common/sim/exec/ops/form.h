/** @file form.h
 *  A mnemonic taken apart: its modifiers and types, small enough to travel as a `variant`. */
#ifndef SIM_EXEC_OPS_FORM_H
#define SIM_EXEC_OPS_FORM_H

#include "sim/ptx/type.h"

#include <stdint.h>

// clang-format off
/** How a result is rounded. The four that end in I round to a whole number. */
#define ROUNDINGS(X) \
    X(RN, "rn") X(RZ, "rz") X(RM, "rm") X(RP, "rp") \
    X(RNI, "rni") X(RZI, "rzi") X(RMI, "rmi") X(RPI, "rpi") \
    X(APPROX, "approx") X(FULL, "full")

/** What an opcode does. Only the opcode says whether `lo` is a half or a comparison. */
#define MODES(X) \
    X(EQ, "eq") X(NE, "ne") X(LT, "lt") X(LE, "le") X(GT, "gt") X(GE, "ge") \
    X(LO, "lo") X(LS, "ls") X(HI, "hi") X(HS, "hs") X(NUM, "num") X(NAN, "nan") \
    X(EQU, "equ") X(NEU, "neu") X(LTU, "ltu") X(LEU, "leu") X(GTU, "gtu") X(GEU, "geu") \
    X(F4E, "f4e") X(B4E, "b4e") X(RC8, "rc8") X(ECL, "ecl") X(ECR, "ecr") X(RC16, "rc16") \
    X(FINITE, "finite") X(INFINITE, "infinite") X(NUMBER, "number") \
    X(NOT_A_NUMBER, "notanumber") X(NORMAL, "normal") X(SUBNORMAL, "subnormal") \
    X(WIDE, "wide") X(SHIFT_AMOUNT, "shiftamt") X(LEFT, "l") X(RIGHT, "r") X(PACK, "pack") \
    X(KEEP_NAN, "NaN") X(FINITE_RESULT, "satfinite")
// clang-format on

/** A second step, which combines the result with the last operand. */
#define COMBINERS(X) \
    X(AND, "and") X(OR, "or") X(XOR, "xor") X(ADD, "add") X(MIN, "min") X(MAX, "max")

/** @cond */
#define ROUNDING_ENUMERATOR(name, spelling) ROUND_##name,
#define MODE_ENUMERATOR(name, spelling) MODE_##name,
#define COMBINER_ENUMERATOR(name, spelling) COMBINE_##name,
/** @endcond */

/** One of ROUNDINGS. */
typedef enum { ROUND_DEFAULT, ROUNDINGS(ROUNDING_ENUMERATOR) } Rounding;

/** One of MODES. */
typedef enum { MODE_DEFAULT, MODES(MODE_ENUMERATOR) MODE_COUNT } Mode;

/** One of COMBINERS. */
typedef enum { COMBINE_NOTHING, COMBINERS(COMBINER_ENUMERATOR) } Combiner;

/** Everything in a mnemonic after its opcode. */
typedef union {
    struct {
        unsigned mode : 6;         /**< A Mode. */
        unsigned type : 5;         /**< The first PtxType. */
        unsigned second_type : 5;  /**< The second: the source of a cvt or a set. */
        unsigned third_signed : 1; /**< A third type is named, and it is signed. */
        unsigned rounding : 4;     /**< A Rounding. */
        unsigned combiner : 3;     /**< A Combiner. */
        unsigned ftz : 1;          /**< Subnormal numbers count as zero. */
        unsigned sat : 1;          /**< The result is clamped. */
        unsigned cc : 1;           /**< The carry flag is written. */
        unsigned relu : 1;         /**< A negative result becomes zero. */
        unsigned wrap : 1;         /**< A bit position wraps around instead of being clamped. */
    };
    uint32_t variant; /**< All of the above. */
} Form;

/** The most words that follow an opcode. */
enum { MAX_WORDS = 8 };

/** A piece of a mnemonic between dots. */
typedef struct {
    const char *text; /**< Not terminated. */
    size_t length;    /**< In characters. */
    bool is_type;     /**< Types have an order; modifiers have none. */
} Word;

/** A mnemonic, split at its dots. It points into the text that it was read from. */
typedef struct {
    Word opcode;           /**< The first word. */
    Word words[MAX_WORDS]; /**< The others. */
    unsigned word_count;   /**< How many others there are. */
    Form form;             /**< What they mean. */
} Mnemonic;

/** Splits @p text. @return false if it has more words than any instruction. */
bool mnemonic_read(const char *text, Mnemonic *mnemonic);

/** Whether @p pattern describes all of @p mnemonic.
 *  In "add.rn|rz?.ftz?.f32", `|` separates choices and `?` ends a word that may be left out. */
bool mnemonic_matches(const Mnemonic *mnemonic, const char *pattern);

/** The form that an Operation's variant stands for. */
static inline Form form_of(uint32_t variant) {
    return (Form){.variant = variant};
}

#endif
