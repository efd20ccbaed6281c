/** @file counters.h
 *  Everything that the simulator counts. A lab's rules are limits on these names. */
#ifndef SIM_COUNTERS_H
#define SIM_COUNTERS_H

#include <stdint.h>

/** Counted for each kernel in every run. Rows are X(name, meaning). */
#define KERNEL_COUNTERS(X) \
    X(launches, "kernel launches") \
    X(cooperative_launches, "cooperative launches") \
    X(blocks_launched, "blocks launched") \
    X(threads_launched, "threads launched") \
    X(threads_reading, "threads that read global memory") \
    X(threads_writing, "threads that wrote global memory") \
    X(threads_idle, "threads that touched neither global nor shared memory") \
    X(global_load_bytes, "bytes read from global memory") \
    X(global_store_bytes, "bytes written to global memory") \
    X(shared_load_bytes, "bytes read from shared memory") \
    X(shared_store_bytes, "bytes written to shared memory") \
    X(pointer_loads, "pointers loaded from global memory") \
    X(global_atomics, "atomic operations on global memory") \
    X(shared_atomics, "atomic operations on shared memory") \
    X(barriers, "barriers passed by whole blocks") \
    X(warp_syncs, "warp syncs, shuffles and votes") \
    X(tensor_multiply_adds, "multiply-adds on tensor cores") \
    X(overlapped_multiply_adds, "tensor-core multiply-adds beside a copy in flight") \
    X(fences, "memory fences") \
    X(pinned_bytes, "bytes of pinned memory that kernels touched") \
    X(spin_waits, "waits on global memory in launches that are not cooperative") \
    X(work, "accesses and operations on loaded data") \
    X(busiest_thread_work, "accesses and operations in the busiest thread") \
    X(busiest_block_work, "accesses and operations in the busiest block")

/** Counted for each kernel and source line when costs are asked for. */
#define COST_COUNTERS(X) \
    X(warp_instructions, "warp instructions") \
    X(lane_instructions, "instructions, counted once per active lane") \
    X(global_load_requests, "warp-wide reads of global memory") \
    X(global_store_requests, "warp-wide writes to global memory") \
    X(global_load_sectors, "32-byte sectors read") \
    X(global_store_sectors, "32-byte sectors written") \
    X(shared_requests, "warp-wide accesses to shared memory") \
    X(bank_conflicts, "shared-memory bank conflicts")

/** Counted for the whole program. */
#define HOST_COUNTERS(X) \
    X(allocations, "device allocations") \
    X(allocated_bytes, "bytes of device memory allocated") \
    X(host_visible_bytes, "bytes of pinned or managed memory that kernels touched") \
    X(copies, "copies") \
    X(async_pinned_copies, "asynchronous copies to or from pinned memory") \
    X(async_pinned_bytes, "bytes copied asynchronously to or from pinned memory") \
    X(bytes_to_device, "bytes copied to the device") \
    X(bytes_to_host, "bytes copied to the host") \
    X(computed_bytes_to_host, "bytes copied to the host that a kernel wrote") \
    X(bytes_fetched, "bytes that the host fetched from the device") \
    X(result_bytes, "bytes of results that kernels computed and the host fetched") \
    X(bytes_within_device, "bytes copied within the device") \
    X(streams_used, "streams that ran a kernel") \
    X(overlapped_launches, "launches that may run beside work in another stream") \
    X(overlapped_store_bytes, "bytes written by launches that may overlap with another stream") \
    X(timed_launches, "launches between the two events of a cudaEventElapsedTime") \
    X(busy_ns, "nanoseconds in which a kernel, or a copy to or from the device, was running") \
    X(elapsed_ns, "nanoseconds that passed on the host") \
    X(host_waits, "calls that made the host wait for the device") \
    X(event_timings, "calls of cudaEventElapsedTime that succeeded") \
    X(occupancy_queries, "occupancy queries") \
    X(library_multiply_adds, "multiply-adds in cuBLAS's matrix and dot products")

/** @cond */
#define COUNTER_FIELD(name, meaning) uint64_t name;
/** @endcond */

/** One value for each counter above. */
typedef struct {
    KERNEL_COUNTERS(COUNTER_FIELD)
    COST_COUNTERS(COUNTER_FIELD)
    HOST_COUNTERS(COUNTER_FIELD)
} Counters;

#endif
