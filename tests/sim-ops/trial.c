/** @file trial.c
 *  Edge values of every type, and the trials made of them. */
#include "trial.h"

#include "base/str.h"
#include "sim/exec/ops/real.h"

#include <math.h>
#include <string.h>

enum { EDGES = 32, RANDOM_TRIALS = 32, SINGLE_OPERAND_TRIALS = 192, APPROXIMATE_TRIALS = 768 };

/* Shift counts around every width, and integers that lie halfway between two floats. */
static const uint64_t small_integers[] = {0,  1,  2,  3,  7,   8,   15,  16,   31,
                                          32, 33, 63, 64, 127, 128, 255, 2049, 0x1000001};

static uint64_t integer_edge(unsigned bits, unsigned index) {
    const uint64_t top = (uint64_t)1 << (bits - 1), middle = (uint64_t)1 << bits / 2;
    const uint64_t others[] = {-1,
                               -2,
                               -7,
                               -128,
                               -129,
                               top,
                               top - 1,
                               top + 1,
                               middle,
                               middle - 1,
                               middle / 2,
                               top + (top >> 24),
                               0x807F01FF7F80FE02,
                               0x0123456789ABCDEF};
    const unsigned count = sizeof small_integers / sizeof small_integers[0];
    return index < count ? small_integers[index] : others[index - count];
}

/* Zeros, the ends of the subnormal and normal ranges, infinities, NaNs, and rounding ties. */
static uint64_t real_edge(PtxType type, unsigned index) {
    const uint64_t sign = real_round(-0.0, type, ROUND_RN), one = real_round(1, type, ROUND_RN);
    const uint64_t infinity = real_round(INFINITY, type, ROUND_RN), normal = infinity & -infinity;
    const uint64_t half_ulp = real_round(0.5 / (double)normal, type, ROUND_RN);
    const uint64_t patterns[] = {0,
                                 sign,
                                 1,
                                 sign | 1,
                                 normal - 1,
                                 normal,
                                 sign | (normal + 1),
                                 infinity - 1,
                                 sign | (infinity - 1),
                                 infinity,
                                 sign | infinity,
                                 infinity | normal / 2 | 5,
                                 sign | infinity | 3,
                                 one,
                                 sign | one,
                                 one + 1,
                                 one - 1,
                                 half_ulp,
                                 infinity - normal};
    const double values[] = {
        0.5, -0.5, 1.5, 2.5, -3.5, 2, 3, 0.1, -1.0 / 3, 255.5, -128.75, 3.141592653589793, 1000};
    const unsigned count = sizeof patterns / sizeof patterns[0];
    return index < count ? patterns[index] : real_round(values[index - count], type, ROUND_RN);
}

/* Where a conversion starts to overflow, to underflow or to round the other way. */
static const double conversion_edges[] = {
    0x1p7,    0x1p8,           0x1p15,          0x1p16,    0x1p31,       0x1p32,    0x1p63,
    0x1p64,   0x1p128,         65520,           0x1p-14,   0x1p-25,      0x1.8p-24, 0x1p-126,
    0x1p-150, 0x1.fffffep-127, 0x1.ffffffp-127, 0x1.002p0, 0x1.000001p0, 0x1.01p0};

static uint64_t conversion_edge(PtxType type, unsigned index) {
    const double value = conversion_edges[index / 6];
    return real_round(index % 2 ? -value : value, type, ROUND_RZ) + index / 2 % 3 - 1;
}

static uint64_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state ^ *state >> 32;
}

static bool is_real(PtxType type) {
    return type >= PTX_F16;
}

static uint64_t edge(PtxType type, unsigned index) {
    const PtxType element = real_element(type);
    if (type != element)
        return real_edge(element, (index * 5 + 3) % EDGES) << 16 | real_edge(element, index);
    return is_real(type) ? real_edge(type, index) : integer_edge(register_bits(type), index);
}

static uint64_t random_operand(PtxType type, uint64_t *state) {
    if (type != real_element(type)) {
        const uint64_t low = random_operand(real_element(type), state);
        return random_operand(real_element(type), state) << 16 | low;
    }
    const uint64_t bits = next_random(state);
    if (!is_real(type))
        return bits;
    return real_round(ldexp((double)(int64_t)bits, -67 + (int)(bits % 12)), type, ROUND_RN);
}

static uint64_t operand(const Operation *operation, unsigned position, size_t trial,
                        uint64_t *state) {
    const PtxType type = operation->sources[position];
    const size_t conversion_count = 6 * sizeof conversion_edges / sizeof conversion_edges[0];
    if (operation->source_count == 1 && trial >= EDGES) {
        if (is_real(type) && type == real_element(type) && trial - EDGES < conversion_count)
            return conversion_edge(type, trial - EDGES);
        return random_operand(type, state);
    }
    if (trial >= (size_t)EDGES * EDGES)
        return random_operand(type, state);
    if (position >= 2)
        return edge(type, next_random(state) % EDGES);
    return edge(type, position == 0 ? trial % EDGES : trial / EDGES);
}

static void choose_operands(Experiment *experiment) {
    const Operation *operation = &experiment->operation;
    uint64_t state = 1;
    for (size_t i = 0; i < experiment->count; i++) {
        uint64_t *operands = experiment->trials[i].operands;
        for (unsigned k = 0; k < operation->source_count; k++) {
            const bool is_flag = operation->sources[k] == PTX_PRED ||
                                 (operation->reads_carry && k + 1 == operation->source_count);
            const unsigned bits = is_flag ? 1 : register_bits(operation->sources[k]);
            operands[k] = operand(operation, k, i, &state) & UINT64_MAX >> (64 - bits);
        }
        if (str_starts_with(experiment->mnemonic, "lop3"))
            operands[3] = TRUTH_TABLE;
    }
}

/* The mnemonic is atom.SPACE.NAME.TYPE, perhaps with .noftz before the type. */
static bool find_atomic(Experiment *experiment) {
    AUTO_STRLIST StrList words = strlist_split(experiment->mnemonic, ".");
    const char *spelling = words.items[words.count - 1], *name = words.items[2];
    const PtxType type = ptx_type_named(spelling, strlen(spelling));
    experiment->operation = (Operation){
        .result = type, .sources = {type, type, type}, .source_count = 2 + str_equal(name, "cas")};
    if (type == PTX_F32 && str_equal(words.items[1], "shared"))
        name = "add.noftz";
    experiment->atomic = atomic_function_find(name, type);
    return experiment->atomic != NULL;
}

bool experiment_prepare(Experiment *experiment, const char *mnemonic) {
    memset(experiment, 0, sizeof *experiment);
    experiment->mnemonic = mnemonic;
    Operation *operation = &experiment->operation;
    if (str_starts_with(mnemonic, "atom.") ? !find_atomic(experiment)
                                           : !operation_find(mnemonic, operation))
        return false;
    experiment->has_second = operation->writes_carry || (str_starts_with(mnemonic, "setp.") &&
                                                         operation->sources[0] != PTX_F16);
    experiment->count =
        operation->source_count == 1 ? SINGLE_OPERAND_TRIALS : EDGES * EDGES + RANDOM_TRIALS;
    if (is_approximate(mnemonic))
        experiment->count += APPROXIMATE_TRIALS;
    choose_operands(experiment);
    return true;
}

unsigned register_bits(PtxType type) {
    const unsigned bits = 8 * ptx_type_size(type);
    return bits < 16 ? 16 : bits;
}

bool is_approximate(const char *mnemonic) {
    return strstr(mnemonic, ".approx") || strstr(mnemonic, ".full");
}
