/** @file repeats.c
 *  Finds and replays the repeats among the steps between words. */
#include "sim/support/repeats.h"

#include <string.h>

#include "sim/support/alloc.h"

enum { SLOT_BITS = 8, STEPS_AT_ONCE = 64 };

/* The very last step is left out, so that every Repeat has its literal. */
static size_t repeat_length(const uint32_t *steps, size_t from, size_t distance) {
    const size_t end = REPEATS_WORDS - 1;
    size_t at = from;
    if (distance == 0 || steps[at] != steps[at - distance])
        return 0;
    while (at + STEPS_AT_ONCE <= end &&
           memcmp(&steps[at], &steps[at - distance], STEPS_AT_ONCE * sizeof *steps) == 0)
        at += STEPS_AT_ONCE;
    while (at < end && steps[at] == steps[at - distance])
        at++;
    return at - from;
}

static size_t slot_of(uint32_t step) {
    return step * 2654435761u >> (32 - SLOT_BITS);
}

Repeat *repeats_encode(const uint32_t *words, size_t stride, RepeatsScratch *scratch) {
    uint32_t *steps = scratch->words;
    Repeat *repeats = scratch->repeats;
    memcpy(steps, words, stride * sizeof *words);
    for (size_t i = stride; i < REPEATS_WORDS; i++)
        steps[i] = words[i] - words[i - stride];

    /* Two guesses: the pattern goes on as before, or its latest literal step is a part of it. */
    uint16_t last_seen[1 << SLOT_BITS] = {0};
    size_t count = 0, distance = 0, since_same_literal = 0;
    for (size_t at = 0; at < REPEATS_WORDS; at++) {
        if (count == COUNT_OF(scratch->repeats))
            return NULL;
        size_t length = repeat_length(steps, at, distance);
        const size_t other_length = repeat_length(steps, at, since_same_literal);
        if (other_length > length) {
            length = other_length;
            distance = since_same_literal;
        }
        at += length;
        repeats[count++] = (Repeat){distance, length, steps[at]};
        since_same_literal = at - last_seen[slot_of(steps[at])];
        last_seen[slot_of(steps[at])] = at;
    }
    return memcpy(memory_zeroed(count, sizeof *repeats), repeats, count * sizeof *repeats);
}

/* Each copy doubles the range that is known to follow the pattern. */
static void replay(uint32_t *steps, size_t distance, size_t length) {
    for (size_t done = 0, part; done < length; done += part) {
        part = distance + done < length - done ? distance + done : length - done;
        memcpy(steps + done, steps - distance, part * sizeof *steps);
    }
}

void repeats_decode(const Repeat *repeats, size_t stride, uint32_t *words) {
    for (size_t at = 0; at < REPEATS_WORDS; repeats++) {
        replay(&words[at], repeats->distance, repeats->length);
        at += repeats->length;
        words[at++] = repeats->literal;
    }
    for (size_t column = 0; column < stride; column++) {
        uint32_t sum = 0;
        for (size_t i = column; i < REPEATS_WORDS; i += stride)
            words[i] = sum += words[i];
    }
}
