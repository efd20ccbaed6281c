/** @file device_limits.h
 *  The limits of compute capability 7.5 that only the runtime needs; exec/device.h has the rest. */
#ifndef SIM_RUNTIME_DEVICE_LIMITS_H
#define SIM_RUNTIME_DEVICE_LIMITS_H

#include "sim/exec/device.h"

/** The most threads along each axis of a block. */
#define LARGEST_BLOCK ((Dim3){1024, 1024, 64})

/** The most blocks along each axis of a grid. */
#define LARGEST_GRID ((Dim3){INT32_MAX, 65535, 65535})

/** Further limits. */
enum {
    DEVICE_MAJOR = 7,
    DEVICE_MINOR = 5,
    DEVICE_REGISTERS = 64 * 1024,
    DEVICE_LARGEST_PITCH = INT32_MAX,
    STREAM_LEAST_PRIORITY = 0,
    STREAM_GREATEST_PRIORITY = -5
};

#endif
