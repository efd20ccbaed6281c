/** @file rule.h
 *  The rule: which pairs of accesses need an order, and what it is called when they have none.
 *  docs/course/reference.c states the same rule in a complete checker that is short and slow. */
#ifndef SIM_CHECK_RACE_RULE_H
#define SIM_CHECK_RACE_RULE_H

#include "sim/exec/events.h"

/** What an access is, as far as races go. Two accesses of one role conflict with the same others,
 *  so one can stand for another that is ordered before it. */
typedef enum {
    ROLE_WRITE,          /**< A plain write. */
    ROLE_VOLATILE_WRITE, /**< A volatile write with no fence before it. */
    ROLE_FLAG_WRITE,     /**< One after a fence. */
    ROLE_BLOCK_ATOMIC,   /**< Atomics that write, in the order of Scope. */
    ROLE_DEVICE_ATOMIC,
    ROLE_SYSTEM_ATOMIC,
    ROLE_BLOCK_LOAD, /**< Atomic loads, likewise. */
    ROLE_DEVICE_LOAD,
    ROLE_SYSTEM_LOAD,
    ROLE_VOLATILE_READ, /**< Volatile reads, in the order of LoadUse. */
    ROLE_FLAG_TEST,
    ROLE_FLAG_WAIT,
    ROLE_PEEK,  /**< A plain read that only decides whether an atomic runs. */
    ROLE_GUESS, /**< One that gives a compare-and-swap its expected value. */
    ROLE_LDG,   /**< One through the read-only cache. */
    ROLE_READ,  /**< Any other. */
    ROLE_COUNT
} Role;

/** A set of roles, one bit each. */
typedef uint32_t RoleSet;

/** The roles from @p first to @p last. */
#define ROLES(first, last) ((2u << (last)) - (1u << (first)))

/** Sets of roles. A strong access, as PTX calls it, is an atomic or volatile one. */
enum {
    WRITES = ROLES(ROLE_WRITE, ROLE_SYSTEM_ATOMIC),
    STRONG = ROLES(ROLE_VOLATILE_WRITE, ROLE_FLAG_WAIT),
    ATOMICS = ROLES(ROLE_BLOCK_ATOMIC, ROLE_SYSTEM_LOAD),
    VOLATILES = STRONG & ~ATOMICS,
    /** A later read of the word as a flag is ordered after these. `flag++` includes a read. */
    OBSERVABLE = (STRONG & WRITES) | 1 << ROLE_VOLATILE_READ,
    BLOCK_SCOPED = 1 << ROLE_BLOCK_ATOMIC | 1 << ROLE_BLOCK_LOAD,
    SAFE_BESIDE_HOST = VOLATILES | 1 << ROLE_SYSTEM_ATOMIC | 1 << ROLE_SYSTEM_LOAD
};

/** Runs the next statement for each role in a set. */
#define FOR_EACH_ROLE FOR_EACH_LANE

/** Whether @p role is in @p set. */
static inline bool role_is(unsigned role, RoleSet set) {
    return set >> role & 1;
}

/** A logical time. It rises with every stamp and every synchronization. */
typedef uint64_t Time;

/** Who made an access, and when. One serves a whole warp at one line between two syncs. */
typedef struct {
    Time time;      /**< When it was first made. */
    WorkId work;    /**< The launch or the copy; 0 for the host. */
    uint32_t block; /**< The block's index. */
    Site site;      /**< The line. */
    uint32_t warp;  /**< The warp's number in the block. */
    uint32_t role;  /**< A Role. */
    uint32_t kind;  /**< An AccessKind. */
} Stamp;

/** The block of a stamp that stands for all the threads of a launch. */
#define UNKNOWN_BLOCK UINT32_MAX

/** What two accesses to the same bytes amount to. */
typedef enum {
    VERDICT_NONE,
    VERDICT_SAME_VALUE,
    VERDICT_PEEK,
    VERDICT_MISSING_ACQUIRE,
    VERDICT_UNFENCED_LOCK, /**< A missing acquire, once the thread releases the same flag. */
    VERDICT_LDG,
    VERDICT_RACE
} Verdict;

/** The role of @p access. @p follows_fence says whether its threads have run a release fence. */
Role rule_role(const Access *access, bool follows_fence);

/** Whether accesses of two roles need an order. */
bool rule_conflicts(Role one, Role other, bool in_one_block);

/** Whether two conflicting accesses are wrong however they are ordered. */
bool rule_ignores_order(const Stamp *earlier, const Stamp *later);

/** The verdict on two conflicting accesses that are not ordered. @p is_released says that the later
 *  thread saw a release of the earlier access, and only failed to acquire it. */
Verdict rule_verdict(const Stamp *earlier, const Stamp *later, bool is_released,
                     bool is_same_value);

#endif
