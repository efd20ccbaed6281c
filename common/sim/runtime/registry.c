/** @file registry.c
 *  The undocumented calls with which nvcc's generated code announces each object file. */
#include "sim/runtime/registry.h"

#include <string.h>

#include "base/str.h"
#include "sim/exec/program.h"
#include "sim/ptx/fatbin.h"
#include "sim/runtime/call.h"
#include "sim/support/host_module.h"
#include "sim/support/map.h"

/* What nvcc wraps around a fat binary: __fatBinC_Wrapper_t in fatbinary_section.h. */
typedef struct {
    int magic, version;
    const void *image;
} FatbinWrapper;

typedef struct {
    FatbinPtx ptx;
    bool is_readable;
    Module *module; /* NULL if it has no PTX that we can read */
    PtxError error; /* and then, why */
} Binary;

typedef enum { ENTRY_KERNEL, ENTRY_VARIABLE, ENTRY_MANAGED } EntryKind;

typedef struct {
    EntryKind kind;
    Binary *binary;
    const char *symbol;
    void **managed_pointer; /* the host reaches a __managed__ variable through this */
    Kernel kernel;
} Entry;

typedef struct Registry {
    Arena arena;
    Map by_host_address;
    LIST(Binary *) binaries;
    size_t binaries_added;
    uint32_t capability; /* the newest that any was compiled for */
    LIST(Entry *) unbound_managed;
    LIST(const void *) placeholders; /* of the variables */
} Registry;

static const char *all_resources(void) {
    StrBuf text = {0};
    for (const HostModule *module = host_modules(); module; module = module->next)
        if (module->resources)
            strbuf_add_bytes(&text, module->resources, module->resources_end - module->resources);
    return arena_take(&runtime.sim->arena, strbuf_take(&text));
}

/* nvcc leaves the word out of a file that has no device code. */
static bool is_debug_code(const Binary *binary) {
    const FatbinPtx *ptx = &binary->ptx;
    const char *target = memmem(ptx->text, ptx->size, ".target", strlen(".target"));
    const char *end = target ? memchr(target, '\n', ptx->text + ptx->size - target) : NULL;
    return (end && memmem(target, end - target, "debug", strlen("debug"))) ||
           !memchr(ptx->text, '{', ptx->size);
}

/* All are added together, because one object's device code may call another's. */
void registry_add_modules(void) {
    Registry *registry = RUNTIME_PART(registry);
    if (registry->binaries_added < registry->binaries.count)
        runtime.sim->program->resources = all_resources();
    for (; registry->binaries_added < registry->binaries.count; registry->binaries_added++) {
        Binary *binary = registry->binaries.items[registry->binaries_added];
        if (binary->is_readable && runtime.sim->settings.needs_debug_code && !is_debug_code(binary))
            binary->error = (PtxError){.message = "it was compiled without -G"};
        else if (binary->is_readable)
            binary->module = module_add(runtime.sim->program, binary->ptx.text, binary->ptx.size);
    }
}

void registry_choose_device(void) {
    runtime.sim->device = device_model(RUNTIME_PART(registry)->capability);
}

static Module *module_of(const Binary *wanted) {
    registry_add_modules();
    if (!wanted->module)
        lifetime_refuse_foreign_code(wanted->error.message);
    return wanted->module;
}

static Entry *add_entry(void **handle, const void *host_address, EntryKind kind,
                        const char *symbol) {
    Registry *registry = RUNTIME_PART(registry);
    runtime_lock();
    Entry *entry = arena_alloc(&registry->arena, sizeof *entry);
    *entry = (Entry){.kind = kind, .binary = (Binary *)handle, .symbol = symbol};
    *map_slot(&registry->by_host_address, &host_address, sizeof host_address) = entry;
    runtime_unlock();
    return entry;
}

static Entry *find_entry(const void *host_address, EntryKind kind) {
    Entry *entry =
        map_get(&RUNTIME_PART(registry)->by_host_address, &host_address, sizeof host_address);
    return entry && entry->kind == kind ? entry : NULL;
}

static void load_kernel(Entry *entry) {
    Function *function = module_kernel(module_of(entry->binary), entry->symbol);
    if (!function)
        return;
    const KernelFacts *facts = kernel_facts(function);
    uint32_t room = facts->shared_bytes < DEVICE_SHARED_BYTES_PER_BLOCK
                        ? DEVICE_SHARED_BYTES_PER_BLOCK - facts->shared_bytes
                        : 0;
    entry->kernel = (Kernel){function,
                             facts,
                             entry->symbol,
                             room,
                             cudaSharedmemCarveoutDefault,
                             runtime.streams->generation};
}

Kernel *registry_kernel(const void *stub) {
    Entry *entry = find_entry(stub, ENTRY_KERNEL);
    /* A kernel's attributes outlive cudaDeviceReset in CUDA 13, but not in 12. */
    if (entry &&
        (!entry->kernel.function ||
         (CUDART_VERSION < 13000 && entry->kernel.generation != runtime.streams->generation)))
        load_kernel(entry);
    lifetime_require_support();
    if (entry && entry->kernel.function)
        return &entry->kernel;
    call_fail(cudaErrorInvalidResourceHandle, "what it was given is not a __global__ function");
    return NULL;
}

Object *registry_variable(const void *symbol) {
    const Entry *entry = find_entry(symbol, ENTRY_VARIABLE);
    if (entry) {
        Object *variable = module_variable(module_of(entry->binary), entry->symbol);
        lifetime_require_support();
        return variable;
    }
    /* The host's name for a __managed__ variable is the variable itself. */
    Object *object = memory_find(runtime.sim->memory, address_of(symbol));
    bool is_managed_variable = object && object->kind == OBJECT_MANAGED && object->variable;
    return is_managed_variable && object->address == address_of(symbol) ? object : NULL;
}

const Object *registry_variable_around(uint64_t address) {
    uint64_t nearest = 0;
    const Registry *registry = RUNTIME_PART(registry);
    FOR_EACH (placeholder, registry->placeholders)
        if (address_of(*placeholder) <= address && address_of(*placeholder) > nearest)
            nearest = address_of(*placeholder);
    const Object *variable = nearest ? registry_variable(pointer_to(nearest)) : NULL;
    return variable && address - nearest < variable->size ? variable : NULL;
}

static cudaError_t bind_managed_variables(void) {
    Registry *registry = RUNTIME_PART(registry);
    for (size_t i = 0; i < registry->unbound_managed.count; i++) {
        const Entry *entry = registry->unbound_managed.items[i];
        const Object *object = module_variable(module_of(entry->binary), entry->symbol);
        if (object)
            *entry->managed_pointer = pointer_to(object->address);
    }
    registry->unbound_managed.count = 0;
    return cudaSuccess;
}

SIM_EXPORT void **__cudaRegisterFatBinary(const FatbinWrapper *wrapper) {
    Registry *registry = RUNTIME_PART(registry);
    runtime_lock();
    Binary *binary = arena_alloc(&registry->arena, sizeof *binary);
    binary->is_readable =
        fatbin_find_ptx(wrapper->image, fatbin_size(wrapper->image), &binary->ptx, &binary->error);
    if (binary->ptx.capability > registry->capability)
        registry->capability = binary->ptx.capability;
    if (runtime.sim) /* a library is being loaded, or a static constructor has called CUDA */
        registry_choose_device();
    LIST_PUSH(registry->binaries, binary); // NOLINT(bugprone-sizeof-expression)
    runtime_unlock();
    return (void **)binary;
}

SIM_EXPORT void __cudaRegisterFatBinaryEnd(void **handle) {
    (void)handle;
}

/* Static destructors may still launch kernels, so nothing is taken away. */
SIM_EXPORT void __cudaUnregisterFatBinary(void **handle) {
    (void)handle;
}

/* These three are passed further arguments, which say nothing that the PTX does not. */
SIM_EXPORT void __cudaRegisterFunction(void **handle, const void *stub, const char *device_function,
                                       const char *symbol) {
    (void)device_function;
    add_entry(handle, stub, ENTRY_KERNEL, symbol);
}

SIM_EXPORT void __cudaRegisterVar(void **handle, const void *shadow, const char *device_address,
                                  const char *symbol) {
    (void)device_address;
    runtime_lock();
    add_entry(handle, shadow, ENTRY_VARIABLE, symbol);
    LIST_PUSH(runtime.registry->placeholders, shadow);
    runtime_unlock();
}

SIM_EXPORT void __cudaRegisterManagedVar(void **handle, void **pointer, const char *device_address,
                                         const char *symbol) {
    (void)device_address;
    runtime_lock();
    Entry *entry = add_entry(handle, pointer, ENTRY_MANAGED, symbol);
    entry->managed_pointer = pointer;
    LIST_PUSH(runtime.registry->unbound_managed, entry); // NOLINT(bugprone-sizeof-expression)
    runtime_unlock();
}

/* Host code calls this before it first touches a __managed__ variable. */
SIM_EXPORT char __cudaInitModule(void **handle) {
    (void)handle;
    return QUERY_CALL(bind_managed_variables()) == cudaSuccess;
}
