/** @file history.h
 *  The earlier accesses that a new one must be compared with.
 *
 *  For each role, a word remembers its latest access and the one furthest from that. Two are enough
 *  for barriers, since a thread cannot be in the same warp or block as both of two that are not. A
 *  fence or a __syncwarp orders some threads and not others, and then the rest go on a list. */
#ifndef SIM_CHECK_RACE_HISTORY_H
#define SIM_CHECK_RACE_HISTORY_H

#include "sim/check/race/order.h"
#include "sim/support/compressed_array.h"

/** One thread's access: a stamp's number, a flag and a lane. Later stamps make larger cells, and 0
 *  is no access. */
typedef uint32_t Cell;

/** The parts of a cell. CELL_TWO_BLOCKS says that the word's pair spans two blocks. */
enum { CELL_LANE = 31, CELL_TWO_BLOCKS = 32, CELL_STAMP_SHIFT = 6 };

/** Accesses of one word, under one stamp, that its pair has no room for. */
typedef struct {
    Cell stamp;     /**< The cell of lane 0. */
    LaneMask lanes; /**< Who made them. */
    uint32_t next;  /**< The index of an older Extra, or 0. */
} Extra;

/** The arrays that have an entry for each word. That of PLANE_LIST is the index of an Extra. */
typedef enum { PLANE_LATEST, PLANE_FURTHEST, PLANE_LIST, PLANE_COUNT } Plane;

/** The accesses of one role to one object. */
typedef struct {
    CompressedArray planes[PLANE_COUNT]; /**< Each is made when it is first written. */
    Time written_at[PLANE_COUNT];        /**< No access in the plane is later than this. */
    LIST(Extra) extras;                  /**< The first is unused. */
    uint32_t spare_extra;                /**< The list of free ones. */
    WorkId overflowed_in;                /**< The last work for which the lists had no room. */
} Log;

/** The history of one object. */
typedef struct {
    Log *logs[ROLE_COUNT]; /**< NULL for a role that it has not seen. */
    RoleSet roles;         /**< The others. */
    unsigned word_shift;   /**< A word has 4 bytes, or fewer once fewer are accessed. */
    uint64_t size;         /**< The object's, rounded up to 4 bytes. */
    size_t used_words;     /**< The most that any of its planes has in use. */
} Shadow;

/** A read of shared memory that has not been recorded yet. */
typedef struct {
    Access access; /**< The read. */
    Cell own;      /**< Its cell for lane 0. */
} WaitingRead;

/** A footprint that has not been recorded yet. See summaries.h. */
typedef struct {
    Footprint footprint; /**< Its bitmap is a copy of just the words that are in use. */
    size_t first_word;   /**< The first of those. */
    size_t word_count;   /**< How many they are. */
    WorkId work;         /**< Its launch. */
    Role role;           /**< Of its accesses. */
    Cell own;            /**< Their cell for lane 0. */
} WaitingFootprint;

/** What is kept for a resident block. */
typedef struct {
    Cell first_unsettled;              /**< Cells below this are from before its last barrier. */
    Cell recent_stamps[MAX_WARPS][16]; /**< A cache, by warp and site. */
    LIST(WaitingRead) waiting;         /**< Oldest first. */
} BlockHistory;

/** The history of all objects. */
typedef struct {
    Order *order;            /**< Supplies the times. */
    PagePool pages;          /**< Of the planes and the stamps. */
    CompressedArray stamps;  /**< By number. The first is unused. */
    size_t stamp_count;      /**< How many there are now. */
    size_t surviving_stamps; /**< And after the last collection. */
    LIST(Shadow) shadows;    /**< By Object::index. */
    size_t used_words;       /**< Of all shadows. */
    size_t used_bytes;       /**< The memory that those words stand for. */
    size_t extra_count;      /**< Of all logs. */
    Cell first_of_work;      /**< Where the current work's cells start. */
    Cell first_unsettled;    /**< Where those of work that may still race with it start. */
    LIST(WaitingFootprint) footprints;        /**< Oldest first. */
    LIST(uint32_t) footprints_of;             /**< By Object::index, how many of those it has. */
    size_t footprint_bytes;                   /**< What their bitmaps take. */
    BlockHistory blocks[MAX_RESIDENT_BLOCKS]; /**< By slot. */
} History;

/** One word for each lane of an access. A wider access is taken a part at a time. */
typedef struct {
    History *history;     /**< Where they are. */
    Shadow *shadow;       /**< Likewise. */
    const Access *access; /**< The access. For a copy, its group has lanes and no block. */
    uint32_t part;        /**< Words from the start of each lane's bytes. */
    bool is_row;          /**< The words are 32 in a row. */
    bool is_late;         /**< Its threads may have synchronized since. */
    Reach reach;          /**< Accesses that are all closer than this are all kept. */
    Cell own;             /**< The access's cell for lane 0. */
    const Stamp *stamp;   /**< Its stamp. */
    WorkClock after;      /**< The work that it follows. */
    Cell first_unsettled; /**< Cells below this are ordered before it. */
    Time settled_at;      /**< So are accesses before this. */
} Cells;

/** The words in a stamp. */
enum { STAMP_WORDS = sizeof(Stamp) / sizeof(uint32_t) };

/** The stamp in @p cell. Valid until the next history_add_stamp() or history_tidy(). */
static inline const Stamp *stamp_in(History *history, Cell cell) {
    return (const Stamp *)array_at(&history->stamps, (cell >> CELL_STAMP_SHIFT) * STAMP_WORDS);
}

/** A cell that is above those of all stamps so far, and below none to come. */
static inline Cell history_next_cell(const History *history) {
    return (Cell)history->stamp_count << CELL_STAMP_SHIFT;
}

/** Prepares a zeroed @p history. */
void history_begin(History *history, Order *order);

/** Frees what it holds. */
void history_release(History *history);

/** Adds @p stamp, and returns its cell for lane 0. */
Cell history_add_stamp(History *history, Stamp stamp);

/** The cell of lane 0 for an access that is made now. */
Cell history_stamp(History *history, const Access *access, Role role);

/** The shadow of @p object, with words small enough for offsets and sizes that are multiples of
 *  @p alignment. Valid until it is called for another object. */
Shadow *history_shadow(History *history, const Object *object, uint64_t alignment);

/** A plane that is about to be written. */
CompressedArray *history_plane(History *history, Shadow *shadow, Role role, Plane plane);

/** Empties the lists of @p log. */
void history_drop_lists(History *history, Log *log);

/** Frees @p shadow, and leaves it zeroed. */
void history_forget(History *history, Shadow *shadow);

/** Gives memory back, where that is due, after @p rows sets of cells have been recorded. */
void history_tidy(History *history, size_t rows);

/** Copies the entries of a plane to @p found, unless they must all be settled.
 *  @return the lanes whose entries are not. */
LaneMask cells_read(const Cells *cells, Role role, Plane plane, Cell *found);

/** Forgets the cells from @p lowest up that a plane holds for @p lanes. */
void cells_erase(const Cells *cells, Role role, Plane plane, LaneMask lanes, Cell lowest);

/** Records the access. With @p replaces, it stands for the earlier ones of its role in its launch.
 *  @return the lanes that share a word with a higher one, whose cell is then in @p winners. */
LaneMask cells_record(const Cells *cells, bool replaces, Cell *winners);

/** The lanes whose cell in @p found has the same stamp as @p cell. */
LaneMask cells_with_stamp(const Cell *found, Cell cell);

/** The lanes whose cell in @p found names that same lane. */
LaneMask cells_of_same_lane(const Cell *found);

/** The first byte of the word of @p lane. */
static inline const uint8_t *cells_byte(const Cells *cells, unsigned lane) {
    return cells->access->object->bytes + cells->access->offsets[lane] +
           (cells->part << cells->shadow->word_shift);
}

#endif
