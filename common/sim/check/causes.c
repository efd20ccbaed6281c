/** @file causes.c
 *  The table of causes, and the test for each. A test returns the note to add, or NULL. They run
 *  only after a finding, so they may be slow, and they never decide whether there is one. */
#include "sim/check/causes.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/exec/program.h"
#include "sim/exec/values/definedness.h"
#include "sim/support/host_module.h"

bool host_address_is_mapped(uint64_t address) {
    unsigned char is_resident;
    const uint64_t page = address - address % (uint64_t)sysconf(_SC_PAGESIZE);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return mincore((void *)(uintptr_t)page, 1, &is_resident) == 0;
}

static bool is_host_code(uint64_t address) {
    const HostModule *module = host_module_at(address);
    return module && address < (uintptr_t)module->code_end;
}

/* @p address is readable: it is among the program's constants. */
__attribute__((no_sanitize("address"))) static bool holds_host_function(uint64_t address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return is_host_code(*(const uint64_t *)(uintptr_t)address);
}

static const char *object_built_on_host(Simulator *sim, const Evidence *evidence) {
    (void)sim;
    const uint64_t address = evidence->fault->address;
    if (evidence->fault->mode.size != sizeof(void *) || address % sizeof(void *) != 0 ||
        !host_module_at(address) || is_host_code(address) || !host_address_is_mapped(address) ||
        !holds_host_function(address))
        return NULL;
    return "this is the host's table of virtual functions: the object was built on the host, and "
           "a copy of it still points to that table";
}

static const char *function_address_from_host(Simulator *sim, const Evidence *evidence) {
    (void)sim;
    if (evidence->fault->kind != FAULT_BAD_CALL || !is_host_code(evidence->fault->address))
        return NULL;
    return "the function's address was taken in host code, which gives the address of a host "
           "function";
}

static const char *device_variable_from_host(Simulator *sim, const Evidence *evidence) {
    const Program *program = sim->program;
    const Object *variable = program->variable_at_host_address
                                 ? program->variable_at_host_address(evidence->fault->address)
                                 : NULL;
    if (!variable)
        return NULL;
    return phrase(sim,
                  "%s is a device variable, but in host code its name is only a placeholder in "
                  "host memory; cudaGetSymbolAddress gives its device address",
                  title_of(sim, variable));
}

static const char *reference_parameter(Simulator *sim, const Evidence *evidence) {
    if (!evidence->parameter || !debug_type_is_reference(evidence->parameter->type))
        return NULL;
    return phrase(sim,
                  "the kernel takes '%s' by reference, so it gets the address of the host's "
                  "variable, not a copy",
                  evidence->parameter->name);
}

static const char *captured_this(Simulator *sim, const Evidence *evidence) {
    (void)sim;
    if (!evidence->pointer_name || !strstr(evidence->pointer_name, ".this'"))
        return NULL;
    return "a lambda that uses a member captures the pointer 'this', not the member, and the "
           "object is in host memory";
}

static const char *heap_is_full(Simulator *sim, const Evidence *evidence) {
    if (!evidence->failed_malloc || evidence->fault->address >= NULL_REACH)
        return NULL;
    return phrase(sim,
                  "malloc or new on line %u returned a null pointer, because the device heap of "
                  "%s was full; cudaLimitMallocHeapSize sets its size",
                  site_blame(sim->sites, evidence->failed_malloc).line,
                  counted(sim, sim->memory->heap_limit, "byte"));
}

static const char *data_used_as_pointer(Simulator *sim, const Evidence *evidence) {
    const uint64_t pointer = evidence->pointer;
    if (!evidence->loaded_from || !pointer || host_address_is_mapped(pointer))
        return NULL;
    char text[sizeof pointer + 1] = {0};
    memcpy(text, &pointer, sizeof pointer);
    bool is_text = strlen(text) > 1;
    for (const char *next = text; *next; next++)
        is_text &= isprint((unsigned char)*next) != 0;
    return phrase(sim, "%s holds data, not pointers: the kernel uses %s as an address",
                  title_of(sim, evidence->loaded_from),
                  is_text ? phrase(sim, "the text \"%s\"", text)
                          : phrase(sim, "the bytes 0x%016" PRIx64, pointer));
}

static uint64_t element_size_at(Simulator *sim, const Fault *fault) {
    return element_size_of(fault->object ? name_of_object(sim, fault->object, fault->offset)
                                         : name_of_local(fault->local),
                           fault->mode.size);
}

static const char *wide_access_passes_end(Simulator *sim, const Evidence *evidence) {
    const Fault *fault = evidence->fault;
    if (!fault->object || fault->offset < 0 || (uint64_t)fault->offset >= fault->object->size ||
        fault->mode.size < sizeof(uint64_t))
        return NULL;
    const uint64_t inside = fault->object->size - (uint64_t)fault->offset;
    return phrase(sim,
                  "this access is %u bytes wide: it starts inside the array, but ends %s past it",
                  fault->mode.size, counted(sim, fault->mode.size - inside, "byte"));
}

static const char *signed_index_overflows(Simulator *sim, const Evidence *evidence) {
    const Fault *fault = evidence->fault;
    const int64_t index = fault->offset / (int64_t)element_size_at(sim, fault);
    const uint64_t meant = (uint64_t)(fault->offset + (INT64_C(1) << 32));
    if (fault->object && fault->offset < 0 && fault->offset >= INT32_MIN &&
        meant < fault->object->size)
        return phrase(sim,
                      "the offset %" PRIu64 " is too large for a 32-bit int, and wraps around to "
                      "%" PRId64,
                      meant, fault->offset);
    if (index >= INT32_MIN && index < INT32_MIN / 4)
        return "an int calculation that overflows 2147483647 wraps around to a large negative "
               "number like this index";
    return NULL;
}

static const char *unsigned_index_wraps(Simulator *sim, const Evidence *evidence) {
    const int64_t index = evidence->fault->offset / (int64_t)element_size_at(sim, evidence->fault);
    if (index > UINT32_MAX || index < UINT32_MAX - UINT16_MAX)
        return NULL;
    return phrase(sim,
                  "this index is %" PRId64 " wrapped around in unsigned 32-bit arithmetic; "
                  "threadIdx, blockIdx and blockDim are unsigned",
                  index - UINT32_MAX - 1);
}

/* A row's length should be the number of threads along the other axis, not along its own. */
static const char *sides_swapped(Simulator *sim, const Evidence *evidence) {
    const Fault *fault = evidence->fault;
    const Dim3 grid = sim->launch->request->grid, block = sim->launch->request->block;
    const Dim3 outer = dim3_position(grid, fault->group.block->index);
    const Dim3 inner =
        dim3_position(block, fault->group.warp * WARP_SIZE + first_lane(fault->group.lanes));
    const uint64_t x = (uint64_t)outer.x * block.x + inner.x, width = (uint64_t)grid.x * block.x;
    const uint64_t y = (uint64_t)outer.y * block.y + inner.y, height = (uint64_t)grid.y * block.y;
    const uint64_t element = element_size_at(sim, fault), index = fault->offset / element;
    if (!fault->object || width == 1 || height == 1 ||
        width * height * element != fault->object->size ||
        (index != y * height + x && index != x * width + y))
        return NULL;
    return phrase(sim,
                  "the grid has %" PRIu64 " threads along x and %" PRIu64
                  " along y; this index fits the array only with the two swapped",
                  width, height);
}

static const char *width_used_as_pitch(Simulator *sim, const Evidence *evidence) {
    const Object *object = evidence->unwritten;
    if (object->pitch <= object->row_bytes)
        return NULL;
    const bool uses_padding =
        evidence->offset % object->pitch >= object->row_bytes ||
        (!object->is_freed && byte_state(object, object->row_bytes) != BYTE_UNWRITTEN);
    if (!uses_padding)
        return NULL;
    return phrase(sim,
                  "the padding after a row is in use: a row has %" PRIu64 " bytes, but the next "
                  "one starts after the pitch, %" PRIu64 " bytes",
                  object->row_bytes, object->pitch);
}

/* nvcc compiles `extern __shared__ int *s` as an ordinary shared variable. */
static const char *extern_shared_pointer(Simulator *sim, const Evidence *evidence) {
    const Object *object = evidence->unwritten;
    if (object->kind != OBJECT_SHARED || object->last_writer)
        return NULL;
    const Named named = name_of_object(sim, object, 0);
    if (!debug_type_is_pointer(named.type))
        return NULL;
    return phrase(sim,
                  "'%s' is a pointer, not an array: nothing has given it an address, and "
                  "dynamic shared memory is declared as '%s[]'",
                  named.name, named.name);
}

/* A grid of long by short threads covers only `short` of the data's long side. */
static const char *grid_axes_crossed(Simulator *sim, const Evidence *evidence) {
    const CoverageDetail *copy = evidence->coverage;
    const WorkId writer = evidence->unwritten->last_writer;
    if (!copy || !writer || !work_get(sim->work, writer)->is_launch)
        return NULL;
    const Work *launch = work_get(sim->work, writer);
    const long long x = (long long)launch->grid.x * launch->block.x;
    const long long y = (long long)launch->grid.y * launch->block.y;
    const long long shorter = x < y ? x : y, longer = x < y ? y : x;
    const long long written = copy->elements - copy->unwritten, side = written / shorter;
    if (shorter == 1 || !side || written % shorter != 0 || side > shorter ||
        copy->elements % side != 0 || copy->elements / side > longer)
        return NULL;
    return phrase(sim,
                  "the grid has %lld threads along x and %lld along y; with x and y swapped, it "
                  "would cover all %lld elements",
                  x, y, copy->elements);
}

/* What a test needs. */
typedef enum { BAD_POINTER, BAD_INDEX, UNWRITTEN } Effect;

static const struct {
    Effect effect;
    const char *(*test)(Simulator *sim, const Evidence *evidence);
    const char *help;
} causes[] = {
    {BAD_POINTER, object_built_on_host, "could a kernel construct this object?"},
    {BAD_POINTER, function_address_from_host, "could device code take this function's address?"},
    {BAD_POINTER, device_variable_from_host,
     "could the kernel use the variable by name, or be given its device address?"},
    {BAD_POINTER, reference_parameter, "could the kernel take this parameter by value?"},
    {BAD_POINTER, captured_this, "could the lambda capture copies of the members, or '*this'?"},
    {BAD_POINTER, heap_is_full,
     "how much do all threads allocate together, and is the result checked for null?"},
    {BAD_POINTER, data_used_as_pointer,
     "does the kernel's type for this memory match what was copied into it?"},
    {BAD_INDEX, wide_access_passes_end,
     "what should happen to the last few elements, which do not fill a whole access?"},
    {BAD_INDEX, signed_index_overflows, "in which type is this index computed?"},
    {BAD_INDEX, unsigned_index_wraps, "for which thread does this index go below zero?"},
    {BAD_INDEX, sides_swapped,
     "are the width and the height swapped, in the grid or in the index?"},
    {UNWRITTEN, width_used_as_pitch,
     "is the width used where the pitch belongs, to find the start of a row?"},
    {UNWRITTEN, extern_shared_pointer, "should the declaration have '[]' in place of '*'?"},
    {UNWRITTEN, grid_axes_crossed, "which index comes from x, and which size is the grid's x?"},
};

void explain_cause(Simulator *sim, Finding *finding, const Evidence *evidence) {
    const Effect effect = !evidence->fault                               ? UNWRITTEN
                          : evidence->fault->kind == FAULT_OUT_OF_BOUNDS ? BAD_INDEX
                                                                         : BAD_POINTER;
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        const char *note = causes[i].effect == effect ? causes[i].test(sim, evidence) : NULL;
        if (note) {
            finding_note(finding, "%s", note);
            finding_help(finding, "%s", causes[i].help);
            return;
        }
    }
}
