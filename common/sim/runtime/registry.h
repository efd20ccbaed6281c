/** @file registry.h
 *  The kernels and variables that nvcc's start-up code registers, found by the host address that
 *  stands for each. Registering only takes notes; device code is read when it is first used. */
#ifndef SIM_RUNTIME_REGISTRY_H
#define SIM_RUNTIME_REGISTRY_H

#include "sim/exec/launch.h"

/** A kernel, with the attributes that the program can set. */
typedef struct {
    Function *function;            /**< Its code. */
    const KernelFacts *facts;      /**< What it needs. */
    const char *symbol;            /**< Its mangled name. */
    uint32_t dynamic_shared_limit; /**< The most dynamic shared memory that a launch may ask. */
    int shared_carveout;           /**< Only for the program to read back. */
    uint32_t generation;           /**< Streams::generation when it was loaded. */
} Kernel;

/** Gives the simulator the device code that has been registered so far. */
void registry_add_modules(void);

/** Gives the simulator the model that the newest of that code was compiled for. */
void registry_choose_device(void);

/** The kernel whose host stub is at @p stub.
 *  @return NULL, having given the call its reason to fail, if there is none. */
Kernel *registry_kernel(const void *stub);

/** The device variable for which the host has @p symbol, or NULL. */
Object *registry_variable(const void *symbol);

/** The device variable whose placeholder in host memory holds @p address, or NULL. */
const Object *registry_variable_around(uint64_t address);

#endif
