/** @file call.c
 *  The same object is linked with the simulator and with NVIDIA's runtime, so the simulator's own
 *  functions may be absent. */
#include "harness/worker/call.h"

#include "harness/worker/channel.h"
#include "sim/debug/test_notes.h"
#include "sim/sim.h"

#include <cuda_runtime_api.h>
#include <stdlib.h>
#include <string.h>

#pragma weak sim_counters
#pragma weak sim_debug_result
#pragma weak sim_name_allocation

enum { UNWRITTEN_BYTE = 0xff };

static const char PREPARING[] = "preparing the arguments";
static const char COLLECTING[] = "collecting the results";

static void *allocate_host(size_t size) {
    void *memory = malloc(size ? size : 1);
    if (!memory)
        abort();
    return memory;
}

static void *allocate(const LabArgument *array, const char *name) {
    const size_t size = array->size_bytes ? array->size_bytes : 1;
    void *memory = NULL;
    if (array->place == PLACE_HOST)
        memory = allocate_host(size);
    else
        channel_require_success(array->place == PLACE_DEVICE ? cudaMalloc(&memory, size)
                                                             : cudaMallocHost(&memory, size),
                                PREPARING);
    if (sim_name_allocation)
        sim_name_allocation(memory, name);
    return memory;
}

/** Fills @p memory, by way of @p staged. A device array that only goes out is left unwritten. */
static void fill(const LabArgument *array, void *memory, void *staged) {
    if (array->flow & FLOW_IN)
        channel_receive(staged, array->size_bytes);
    else
        memset(staged, UNWRITTEN_BYTE, array->size_bytes);
    if (array->place != PLACE_DEVICE)
        memcpy(memory, staged, array->size_bytes);
    else if (array->flow & FLOW_IN)
        channel_require_success(
            cudaMemcpy(memory, staged, array->size_bytes, cudaMemcpyHostToDevice), PREPARING);
}

static void release(const LabArgument *array, void *memory) {
    if (array->place == PLACE_HOST)
        free(memory);
    else
        channel_require_success(
            array->place == PLACE_DEVICE ? cudaFree(memory) : cudaFreeHost(memory), COLLECTING);
}

/** Adds @p sign times the simulator's present totals to @p counters. */
static void add_totals(Counters *counters, int sign) {
    const Counters totals = sim_counters ? sim_counters() : (Counters){0};
#define ADD(name, meaning) counters->name += sign * totals.name;
    KERNEL_COUNTERS(ADD) COST_COUNTERS(ADD) HOST_COUNTERS(ADD)
}

/* Work that the function left in flight is the student's to count; the wait for it is not. */
static void finish_work_in_flight(Counters *counters) {
    Counters wait = {0};
    add_totals(&wait, -1);
    channel_require_success(cudaDeviceSynchronize(), "waiting for your kernels");
    add_totals(&wait, 1);
    add_totals(counters, 1);
    counters->host_waits -= wait.host_waits;
}

static int calls_served;

static void copy_results(const Request *request, const LabValue *values, void **staged,
                         bool from_device) {
    for (int i = 0; i < request->count; i++) {
        const LabArgument *array = &request->arguments[i];
        if (!(array->flow & FLOW_OUT) || (array->place == PLACE_DEVICE) != from_device)
            continue;
        if (from_device)
            channel_require_success(
                cudaMemcpy(staged[i], values[i].pointer, array->size_bytes, cudaMemcpyDeviceToHost),
                COLLECTING);
        else
            memcpy(staged[i], values[i].pointer, array->size_bytes);
        if (sim_debug_result)
            sim_debug_result(calls_served, i, values[i].pointer, true);
    }
}

void call_serve(const Request *request, Counters *counters) {
    LabValue values[MAX_ARGUMENTS] = {0};
    void *staged[MAX_ARGUMENTS] = {0};
    for (int i = 0; i < request->count; i++) {
        const LabArgument *argument = &request->arguments[i];
        values[i] = argument->scalar;
        if (!argument->flow)
            continue;
        staged[i] = allocate_host(argument->size_bytes);
        values[i].pointer = allocate(argument, request->names[i]);
        fill(argument, values[i].pointer, staged[i]);
    }
    channel_require_success(cudaDeviceSynchronize(), PREPARING);
    for (int i = 0; i < request->count && sim_debug_result; i++)
        if (request->arguments[i].flow & FLOW_OUT)
            sim_debug_result(calls_served, i, values[i].pointer, false);
    if (sim_debug_result)
        sim_debug_result(calls_served, -1, NULL, false);

    add_totals(counters, -1);
    Reply reply = {.value = adapter_call(request->function, values)};
    /* Results in host memory are due now. Waiting first would hide the student's missing wait. */
    copy_results(request, values, staged, false);
    finish_work_in_flight(counters);
    copy_results(request, values, staged, true);
    if (sim_debug_result)
        sim_debug_result(calls_served, -1, NULL, true);
    if (request->timed_copy_bytes)
        call_time(request, values, &reply);

    for (int i = 0; i < request->count; i++) {
        const LabArgument *argument = &request->arguments[i];
        if (argument->flow & FLOW_OUT)
            channel_send(MESSAGE_ARRAY, staged[i], argument->size_bytes);
        if (argument->flow)
            release(argument, values[i].pointer);
        free(staged[i]);
    }
    calls_served++;
    channel_send(MESSAGE_RETURNED, &reply, sizeof reply);
}
