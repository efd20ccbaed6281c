/** @file usage.h
 *  Which parts of each array in global memory a program has used. Some mistakes break no rule of
 *  CUDA, and show only as a part that is never used. usage.c keeps the record, and each of the
 *  other files here draws one kind of finding from it. */
#ifndef SIM_CHECK_ARRAYS_USAGE_H
#define SIM_CHECK_ARRAYS_USAGE_H

#include "sim/check/naming.h"

/** What one launch did with an array. */
typedef struct {
    WorkId work;            /**< The launch. */
    uint64_t reads;         /**< Loads, counted for each thread. */
    uint64_t read_end;      /**< Just past the last byte that it read. */
    uint64_t last_reader;   /**< The highest thread that read that byte, counted over the grid. */
    Site read_at;           /**< Where it did. */
    uint64_t writes;        /**< Stores, counted for each thread. */
    uint64_t bytes_written; /**< Their sizes, added up. */
    uint64_t written_end;   /**< Just past the last byte that it wrote. */
} LaunchUsage;

/** A launch that may have left most of an array out. */
typedef struct {
    LaunchUsage usage; /**< Its work is 0 if there is none. Later writes are added. */
    uint64_t length;   /**< For short-grid: the elements that the host had filled. */
    Site index_at;     /**< For launch-shape: where the kernel reads the index that is always 0. */
    unsigned axis;     /**< That index's axis. */
    bool is_in_block;  /**< It is threadIdx, not blockIdx. */
} SuspectLaunch;

/** A copy or a fill that may be a mistake. */
typedef struct {
    WorkId work;     /**< 0 if there is none. */
    uint64_t size;   /**< Its bytes. */
    int value;       /**< For a fill. */
    bool fits_whole; /**< For a copy: its other buffer is exactly as large as the array. */
} SuspectTransfer;

/** One array, from its allocation on. Each "end" is just past the last byte concerned. */
typedef struct {
    const Object *object;        /**< NULL until it is used. */
    uint32_t element_size;       /**< As the first kernel to use it sees it; 0 before that. */
    NumberKind number_kind;      /**< Likewise. */
    uint64_t filled_end;         /**< Copies from the host have written all bytes before this. */
    uint64_t read_end;           /**< Of what kernels and copies within the device have read. */
    uint64_t written_end;        /**< Of what kernels have written. */
    uint64_t fetched_end;        /**< Of what has been copied to the host. */
    uint64_t unwritten_read_end; /**< Of what kernels have read although nothing wrote it. */
    LaunchUsage launch;          /**< The latest launch that used it. */
    SuspectLaunch short_grid;    /**< For short_grid.c. */
    SuspectLaunch flat_launch;   /**< For launch_shape.c. */
    SuspectTransfer short_in;    /**< For short_copy.c: a copy into it. */
    SuspectTransfer short_out;   /**< For short_copy.c: a copy out of it. */
    SuspectTransfer fill;        /**< For fill_value.c. */
} ArrayUsage;

/** Whether an integer argument of the running launch is from @p least to @p most. */
bool launch_has_argument(const Simulator *sim, uint64_t least, uint64_t most);

/** Whether the launch that is ending may be suspected, depending on who read last. */
bool short_grid_is_possible(Simulator *sim, const ArrayUsage *array);

/** Suspects the launch that is ending, if its reads of @p array end where its grid does. */
void short_grid_note_launch(Simulator *sim, ArrayUsage *array, bool has_printed);

/** Suspects the launch that is ending, if it has a flat axis and left most of @p array alone. */
void launch_shape_note_launch(Simulator *sim, ArrayUsage *array);

/** Suspects a copy or a fill that is about to take place, or clears an earlier one. */
void short_copy_note_transfer(ArrayUsage *array, const Transfer *transfer);

/** Reports or suspects the value of a fill. */
void fill_value_note_fill(Simulator *sim, ArrayUsage *array, const Transfer *transfer);

/** Called before a copy to the host of an array that has a suspect fill. */
void fill_value_check_copy(Simulator *sim, ArrayUsage *array, const Transfer *transfer);

/** Called before a kernel reads an array that has a suspect fill. */
void fill_value_check_read(Simulator *sim, ArrayUsage *array, const Access *access);

/** @name Called when the array is freed, or the program ends
 *  @{ */
void short_grid_judge(Simulator *sim, const ArrayUsage *array);   /**< Reports short-grid. */
void launch_shape_judge(Simulator *sim, const ArrayUsage *array); /**< Reports launch-shape. */
void short_copy_judge(Simulator *sim, const ArrayUsage *array);   /**< Reports short-copy. */
/** @} */

#endif
