/** @file exchange.c
 *  Shuffles, votes and matches, by the PTX ISA's rules. */
#include "sim/exec/exchange.h"

static void shuffle(Exchange *exchange, int lane) {
    const int selector = exchange->selectors[lane] & 31;
    const int segment_bits = exchange->clamps[lane] >> 8 & 31;
    const int segment = lane & segment_bits;
    const int limit = segment | (exchange->clamps[lane] & 31 & ~segment_bits);
    int source = segment | (selector & ~segment_bits);
    if (exchange->kind == SHUFFLE_UP)
        source = lane - selector;
    else if (exchange->kind == SHUFFLE_DOWN)
        source = lane + selector;
    else if (exchange->kind == SHUFFLE_XOR)
        source = lane ^ selector;
    const bool is_in_range = exchange->kind == SHUFFLE_UP ? source >= limit : source <= limit;
    source = is_in_range ? source : lane;
    exchange->from[lane] = (uint32_t)source;
    exchange->results[0][lane] =
        has_lane(exchange->members, source) ? (uint32_t)exchange->values[source] : 0;
    exchange->results[1][lane] = is_in_range;
}

static LaneMask members_holding(const Exchange *exchange, uint64_t value) {
    LaneMask holders = 0;
    FOR_EACH_LANE (lane, exchange->members)
        holders |= exchange->values[lane] == value ? lane_bit(lane) : 0;
    return holders;
}

static uint32_t outcome_of_vote(const Exchange *exchange) {
    const LaneMask ayes = exchange->members & ~members_holding(exchange, 0);
    switch (exchange->kind) {
    case VOTE_ALL:
        return ayes == exchange->members;
    case VOTE_ANY:
        return ayes != 0;
    case VOTE_UNIFORM:
        return ayes == 0 || ayes == exchange->members;
    default:
        return ayes;
    }
}

static void match(Exchange *exchange, unsigned lane) {
    const LaneMask alike = members_holding(exchange, exchange->values[lane]);
    const bool all_match = alike == exchange->members;
    exchange->results[0][lane] = exchange->kind == MATCH_ANY || all_match ? alike : 0;
    exchange->results[1][lane] = all_match;
}

void exchange_run(Exchange *exchange) {
    if (exchange->kind <= SHUFFLE_INDEX) {
        FOR_EACH_LANE (lane, exchange->members)
            shuffle(exchange, (int)lane);
    } else if (exchange->kind <= VOTE_BALLOT) {
        const uint32_t outcome = outcome_of_vote(exchange);
        for (int lane = 0; lane < WARP_SIZE; lane++)
            exchange->results[0][lane] = outcome;
    } else {
        FOR_EACH_LANE (lane, exchange->members)
            match(exchange, lane);
    }
}
