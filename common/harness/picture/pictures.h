/** @file pictures.h
 *  One picture for each idea. Each is drawn from the "detail" of a finding, which has a fixed
 *  size however many threads ran. */
#ifndef HARNESS_PICTURE_PICTURES_H
#define HARNESS_PICTURE_PICTURES_H

#include "harness/debug/wrong_result.h"
#include "harness/picture/svg.h"
#include "sim/finding.h"
#include "sim/profile.h"

/** Appends an SVG of @p finding, which has a detail, to @p out. */
typedef void Picture(StrBuf *out, const Finding *finding);

/** Appends an SVG of one warp's @p access to @p out. */
typedef void AccessPicture(StrBuf *out, const AccessProfile *access);

Picture draw_coverage;      /**< Threads against elements. */
Picture draw_layout;        /**< Allocations side by side, and where a stray access lands. */
Picture draw_timelines;     /**< Two threads, and the barriers that they did and did not pass. */
Picture draw_barriers;      /**< A block's threads, and which barrier each waits at. */
Picture draw_launches;      /**< A shared array from one launch to the next. */
Picture draw_pointer;       /**< A pointer's path from its table. */
AccessPicture draw_sectors; /**< One warp's access to global memory. */
AccessPicture draw_banks;   /**< The same for shared memory. */

/** Appends an SVG of the right, wrong and unwritten elements of @p array. */
void draw_result_map(StrBuf *out, const WrongArray *array);

/** Appends a figure's caption and the tree under @p root, as HTML. */
void draw_origin_tree(StrBuf *out, const OriginNode *root);

/** Appends an SVG of how many lanes are active on the lines of @p kernel. */
void draw_divergence(StrBuf *out, const KernelProfile *kernel);

/** The lanes that took no part in an instruction, added up over all instructions. */
uint64_t idle_lanes_of(const Counters *counters);

#endif
