/** @file fatbin.h
 *  Finds the PTX in the fat binary that nvcc embeds in each object. */
#ifndef SIM_PTX_FATBIN_H
#define SIM_PTX_FATBIN_H

#include "sim/ptx/module.h"

/** The size in bytes that the fat binary at @p image declares, or 0 if it is not one. */
size_t fatbin_size(const void *image);

/** The PTX of a fat binary. */
typedef struct {
    const char *text;    /**< Inside the binary. */
    size_t size;         /**< Without its padding. */
    uint32_t capability; /**< What it was compiled for: 75 for compute_75. */
} FatbinPtx;

/** Finds the uncompressed PTX within @p size bytes.
 *  @return false, with the reason and its fix in @p error, if there is none. */
bool fatbin_find_ptx(const void *image, size_t size, FatbinPtx *ptx, PtxError *error);

#endif
