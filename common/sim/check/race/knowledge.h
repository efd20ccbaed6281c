/** @file knowledge.h
 *  The history of a launch's publications. It is a graph that only grows, in which what a thread
 *  knows is one pointer; so passing knowledge on costs nothing, whereas vector clocks would cost
 *  as much as there are threads. */
#ifndef SIM_CHECK_RACE_KNOWLEDGE_H
#define SIM_CHECK_RACE_KNOWLEDGE_H

#include "sim/check/race/stamp.h"

/** A fence by some lanes of a warp. */
typedef struct Fence {
    const struct Fence *previous; /**< The block's fence before this one. */
    Time time;                    /**< When it was. */
    Time barrier_at;              /**< All of the block's accesses before this precede it. */
    Time synced_at;               /**< So do those of synced_lanes before this. */
    LaneMask synced_lanes;        /**< Lanes of the same warp. */
    LaneMask lanes;               /**< Who fenced. */
    uint8_t warp;                 /**< Their warp. */
    uint8_t scope;                /**< A Scope. */
} Fence;

/** A word of memory that something has been published through. */
typedef struct {
    struct Release *latest; /**< The last such publication. */
} Flag;

/** What a thread knows: all that a flag had published by some time, and whatever two earlier
 *  states knew. NULL knows nothing. */
typedef struct Knowledge {
    Flag *flag;                 /**< NULL where two states only join. */
    struct Release *latest;     /**< The flag's last release when it was read. */
    Time time;                  /**< When that was. */
    struct Knowledge *parts[2]; /**< The earlier states. */
    uint64_t visited;           /**< The last search that came here. */
} Knowledge;

/** An atomic write to a flag, after a fence. */
typedef struct Release {
    struct Release *previous;       /**< Of the same flag. */
    const struct Release *of_block; /**< The previous one of the same flag and block. */
    Time time;                      /**< When it was. */
    const Fence *fence;             /**< The writer's own last fence, or NULL. */
    LaneMask lanes;                 /**< The lanes of that fence that it speaks for. */
    const Fence *block_fences;      /**< Those that a barrier has ordered before it. */
    uint8_t scope;                  /**< A Scope: the atomic's. */
    Knowledge *knowledge;           /**< What the writer knew. */
    Knowledge *block_knowledge;     /**< What its whole block knew. */
    uint64_t visited;               /**< The last search that came here. */
} Release;

/** Memory that lasts until knowledge_reset(). */
void *knowledge_alloc(size_t size);

/** Frees the whole history. */
void knowledge_reset(void);

/** The flag at the address of one lane of @p access; made if @p create says so, or else NULL. */
Flag *knowledge_flag(const Access *access, unsigned lane, bool create);

/** Adds @p release, by a thread of @p block, unless it publishes nothing new. */
void knowledge_release(Flag *flag, uint32_t block, Release release);

/** @p known, and what @p flag has published so far. */
Knowledge *knowledge_learn(Knowledge *known, Flag *flag);

/** What either knows. */
Knowledge *knowledge_join(Knowledge *one, Knowledge *other);

/** Which accesses somebody asks about. */
typedef struct {
    const Stamp *prior;  /**< Their stamp. */
    LaneMask lanes;      /**< Their lanes. */
    const Flag *touched; /**< The flag that they were atomics on, if they were. */
    uint32_t block;      /**< The block that asks. */
} Question;

/** The lanes of @p question that have been published to whoever knows @p known. */
LaneMask knowledge_covers(Knowledge *known, Question question);

#endif
