/** @file random_bits.c
 *  Marsaglia's XORWOW, and Philox 4x32-10 of Salmon and others, with cuRAND's way to seed them. */
#include "sim/runtime/library/random_bits.h"

#include <stdlib.h>

#include "sim/support/alloc.h"

enum { XORWOW_STREAMS = 4096, STREAM_DISTANCE_LOG = 67, WEYL_STEP = 362437, STATE_WORDS = 5 };

typedef struct Xorwow {
    uint32_t words[STATE_WORDS];
    uint32_t weyl;
} Xorwow;

/* A step is linear in the bits of the words, so any number of steps is known by what it makes of
 * each single bit. */
typedef struct {
    Xorwow of_bit[32 * STATE_WORDS];
} Jump;

static uint32_t xorwow_next(Xorwow *state) {
    uint32_t *words = state->words;
    const uint32_t oldest = words[0] ^ words[0] >> 2, newest = words[STATE_WORDS - 1];
    for (int i = 0; i + 1 < STATE_WORDS; i++)
        words[i] = words[i + 1];
    words[STATE_WORDS - 1] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
    return words[STATE_WORDS - 1] + (state->weyl += WEYL_STEP);
}

static Xorwow jumped(const Jump *jump, Xorwow from) {
    Xorwow to = {.weyl = from.weyl};
    for (unsigned bit = 0; bit < COUNT_OF(jump->of_bit); bit++)
        for (int i = 0; i < STATE_WORDS; i++)
            to.words[i] ^= jump->of_bit[bit].words[i] & -(from.words[bit / 32] >> bit % 32 & 1);
    return to;
}

static Jump one_step(void) {
    Jump jump = {0};
    for (unsigned bit = 0; bit < COUNT_OF(jump.of_bit); bit++) {
        jump.of_bit[bit].words[bit / 32] = 1u << bit % 32;
        xorwow_next(&jump.of_bit[bit]);
    }
    return jump;
}

static Jump doubled(Jump jump) {
    Jump twice;
    for (unsigned bit = 0; bit < COUNT_OF(jump.of_bit); bit++)
        twice.of_bit[bit] = jumped(&jump, jump.of_bit[bit]);
    return twice;
}

static Xorwow xorwow_seeded(uint64_t seed) {
    const uint32_t low = 1099087573u * ((uint32_t)seed ^ 0xAAD26B49u);
    const uint32_t high = 2591861531u * ((uint32_t)(seed >> 32) ^ 0xF7DCEFDDu);
    return (Xorwow){
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
        6615241 + low + high};
}

/* Puts each subsequence where draws of one word would have left it. */
static void start_streams(RandomBits *bits) {
    const uint64_t steps = bits->position / XORWOW_STREAMS;
    Xorwow state = xorwow_seeded(bits->seed);
    state.weyl += (uint32_t)steps * WEYL_STEP;
    Jump jump = one_step();
    for (int log = 0; log < STREAM_DISTANCE_LOG; log++, jump = doubled(jump))
        if (log < 64 && steps >> log & 1)
            state = jumped(&jump, state);
    bits->streams = memory_zeroed(XORWOW_STREAMS, sizeof *bits->streams);
    for (unsigned stream = 0; stream < XORWOW_STREAMS; stream++, state = jumped(&jump, state)) {
        bits->streams[stream] = state;
        if (stream < bits->position % XORWOW_STREAMS)
            xorwow_next(&bits->streams[stream]);
    }
}

static uint32_t philox_word(uint64_t seed, uint32_t stream, uint64_t index) {
    uint32_t key[] = {(uint32_t)seed, seed >> 32};
    uint32_t block[] = {(uint32_t)(index / 4), index / 4 >> 32, stream, 0};
    for (int round = 0; round < 10; round++, key[0] += 0x9E3779B9, key[1] += 0xBB67AE85) {
        const uint64_t first = UINT64_C(0xD2511F53) * block[0];
        const uint64_t second = UINT64_C(0xCD9E8D57) * block[2];
        block[0] = second >> 32 ^ block[1] ^ key[0];
        block[1] = (uint32_t)second;
        block[2] = first >> 32 ^ block[3] ^ key[1];
        block[3] = (uint32_t)first;
    }
    return block[index % 4];
}

void random_draw(RandomBits *bits, unsigned count, uint32_t *words) {
    enum { PHILOX_STREAMS = 65536, DRAWS_IN_A_ROW = 4 };
    if (!bits->is_philox && !bits->streams)
        start_streams(bits);
    const uint64_t draw = bits->position++, turn = draw / DRAWS_IN_A_ROW;
    const uint64_t first = (turn / PHILOX_STREAMS * DRAWS_IN_A_ROW + draw % DRAWS_IN_A_ROW) * count;
    for (unsigned i = 0; i < count; i++)
        words[i] = bits->is_philox ? philox_word(bits->seed, turn % PHILOX_STREAMS, first + i)
                                   : xorwow_next(&bits->streams[draw % XORWOW_STREAMS]);
}

void random_draw_pair(RandomBits *bits, unsigned count, uint32_t *words) {
    random_draw(bits, bits->is_philox ? count : 2 * count, words);
    if (bits->is_philox)
        random_draw(bits, count, words + count);
}

void random_restart(RandomBits *bits) {
    free(bits->streams);
    bits->streams = NULL;
}
