/** @file device_pointer.h
 *  Explains the host's faults at addresses that CUDA handed out. */
#ifndef SIM_RUNTIME_CHECK_DEVICE_POINTER_H
#define SIM_RUNTIME_CHECK_DEVICE_POINTER_H

#include "sim/runtime/host_fault.h"

/** Reports @p fault as a device-pointer; or, in memory that the host may use, as a
 *  use-after-free or an out-of-bounds.
 *  @return false if it has nothing to do with CUDA. */
bool report_device_pointer(const HostFault *fault);

#endif
