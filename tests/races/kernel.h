/** @file kernel.h
 *  A kernel that is being written, as its scenario sees it. Its code can use `me`, the thread's
 *  number in the grid; `lane`; `data`, in shared or global memory; `flags`, which are zero and in
 *  the same kind of memory; and `seen`, which keeps what is read alive.
 *
 *  C leaves the order of a call's arguments open, so no call may have two that draw. */
#ifndef TESTS_RACES_KERNEL_H
#define TESTS_RACES_KERNEL_H

#include "races/generator.h"

/** Threads in a warp. */
enum { WARP = 32 };

/** How far apart the threads of the two accesses are. */
typedef enum { SAME_WARP = 1, SAME_BLOCK = 2, OTHER_BLOCK = 4 } Distance;

/** Who makes the accesses of a scenario. Words are the unsigned ints that atomics need. */
typedef enum { SINGLE_THREADS, GROUPS, GROUPS_ON_WORDS } Cast;

/** What an access does. */
typedef enum { READS, WRITES, ADDS, ADDS_IN_BLOCK } Action;

/** One of the two accesses. */
typedef struct {
    unsigned thread; /**< The first thread that makes it. */
    Action action;   /**< What it does. */
} Side;

/** The choices that make up a kernel. */
typedef struct {
    Program *program;    /**< Where its text goes. */
    Verdict *verdict;    /**< Gets its lines. */
    uint64_t random;     /**< The state that choices are drawn from. */
    bool is_racy;        /**< The scenario must break the order in one way. */
    bool is_shared;      /**< Otherwise its data is in global memory. */
    Distance distance;   /**< Between its two sides. */
    unsigned threads;    /**< In a block. */
    unsigned blocks;     /**< Few enough to be resident together. */
    const char *type;    /**< Of the elements of `data`. */
    unsigned group;      /**< Threads on each side; they lie in one warp. */
    unsigned first_cell; /**< The element of a side's first thread. */
    unsigned stride;     /**< Elements from one thread's to the next's. */
    Side sides[2];       /**< At least one of them writes. */
} Kernel;

/** One way of ordering two accesses, with the ways to get it wrong. */
typedef struct {
    const char *name;              /**< For messages. */
    void (*write)(Kernel *kernel); /**< Writes the accesses and what lies between them. */
    unsigned safe_distances;       /**< The set of Distances that it can order. */
    unsigned racy_distances;       /**< Those at which it can be broken. */
    Cast cast;                     /**< Who makes the accesses. */
} Scenario;

/** Every scenario, and their number in @p count. */
const Scenario *all_scenarios(size_t *count);

/** A number below @p limit. */
unsigned draw(Kernel *kernel, unsigned limit);

/** One of the NULL-terminated @p choices. */
const char *draw_text(Kernel *kernel, const char *const *choices);

/** Writes one line of the kernel's body. */
void write_line(Kernel *kernel, const char *format, ...) PRINTF_LIKE(2);

/** Notes that the line just written is the access of @p side. */
void mark_access(Kernel *kernel, int side);

/** Writes the access of @p side, 0 or 1, under the condition that picks its threads. */
void write_access(Kernel *kernel, int side);

#endif
