/** @file exchange.c
 *  Shuffles, votes, matches and reductions, by the PTX ISA's rules. */
#include "sim/exec/warp/warp.h"

#include "sim/exec/warp/registers.h"

/* Every lane is computed, member or not, so that the loop vectorizes. */
VECTORIZED static void find_sources(Exchange *exchange) {
    const int is_up = -(exchange->kind == SHUFFLE_UP), is_down = -(exchange->kind == SHUFFLE_DOWN);
    const int is_xor = -(exchange->kind == SHUFFLE_XOR), is_index = ~(is_up | is_down | is_xor);
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        const int selector = exchange->selectors[lane] & 31;
        const int segment_bits = exchange->clamps[lane] >> 8 & 31;
        const int segment = lane & segment_bits;
        const int limit = segment | (exchange->clamps[lane] & 31 & ~segment_bits);
        const int source = (is_up & (lane - selector)) | (is_down & (lane + selector)) |
                           (is_xor & (lane ^ selector)) |
                           (is_index & (segment | (selector & ~segment_bits)));
        const int is_in_range = (is_up & (source >= limit)) | (~is_up & (source <= limit));
        exchange->from[lane] = (uint32_t)(lane + is_in_range * (source - lane));
        exchange->results[1][lane] = (uint32_t)is_in_range;
    }
}

static void shuffle(Exchange *exchange) {
    find_sources(exchange);
    for (int lane = 0; lane < WARP_SIZE; lane++)
        exchange->results[0][lane] = exchange->values[exchange->from[lane] % WARP_SIZE];
}

static LaneMask members_matching(const Exchange *exchange, unsigned lane) {
    return register_lanes_equal(exchange->values, exchange->values[lane]) &
           register_lanes_equal(exchange->high_values, exchange->high_values[lane]) &
           exchange->members;
}

static uint32_t outcome_of_vote(const Exchange *exchange) {
    const LaneMask true_votes = exchange->members & register_true_lanes(exchange->values);
    switch (exchange->kind) {
    case VOTE_ALL:
        return true_votes == exchange->members;
    case VOTE_ANY:
        return true_votes != 0;
    case VOTE_UNIFORM:
        return true_votes == 0 || true_votes == exchange->members;
    default:
        return true_votes;
    }
}

static void match(Exchange *exchange, unsigned lane) {
    const LaneMask alike = members_matching(exchange, lane);
    const bool all_match = alike == exchange->members;
    exchange->results[0][lane] = exchange->kind == MATCH_ANY || all_match ? alike : 0;
    exchange->results[1][lane] = all_match;
}

static uint32_t combine(WarpSyncKind kind, uint32_t a, uint32_t b) {
    switch (kind) {
    case REDUCE_ADD:
        return a + b;
    case REDUCE_AND:
        return a & b;
    case REDUCE_OR:
        return a | b;
    case REDUCE_XOR:
        return a ^ b;
    case REDUCE_MIN:
    case REDUCE_MAX:
        return (a < b) == (kind == REDUCE_MIN) ? a : b;
    default:
        return ((int32_t)a < (int32_t)b) == (kind == REDUCE_MIN_SIGNED) ? a : b;
    }
}

static uint32_t outcome_of_reduction(const Exchange *exchange) {
    uint32_t outcome = exchange->values[first_lane(exchange->members)];
    FOR_EACH_LANE (lane, exchange->members & (exchange->members - 1))
        outcome = combine(exchange->kind, outcome, exchange->values[lane]);
    return outcome;
}

void exchange_run(Exchange *exchange) {
    if (exchange->kind <= SHUFFLE_INDEX) {
        shuffle(exchange);
    } else if (exchange->kind <= VOTE_BALLOT) {
        const uint32_t outcome = outcome_of_vote(exchange);
        for (int lane = 0; lane < WARP_SIZE; lane++)
            exchange->results[0][lane] = outcome;
    } else if (exchange->kind >= REDUCE_ADD) {
        register_fill(exchange->results[0], false, outcome_of_reduction(exchange));
    } else {
        FOR_EACH_LANE (lane, exchange->members)
            match(exchange, lane);
    }
}
