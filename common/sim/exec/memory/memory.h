/** @file memory.h
 *  The objects that device code can address.
 *
 *  With checks on, objects are spaced so widely that an address tells which one it came from,
 *  even when it has strayed far outside. Nothing of the host is mapped there, so the host's use
 *  of a device address faults. With checks off, allocations are packed as on hardware. */
#ifndef SIM_EXEC_MEMORY_H
#define SIM_EXEC_MEMORY_H

#include "sim/ptx/debug/debug_info.h"
#include "sim/report/site.h"
#include "sim/simulator.h"

/** Where an object came from. */
typedef enum {
    OBJECT_DEVICE,     /**< cudaMalloc and related calls. */
    OBJECT_MANAGED,    /**< cudaMallocManaged or __managed__: the host reaches it too. */
    OBJECT_PINNED,     /**< cudaMallocHost: likewise. */
    OBJECT_REGISTERED, /**< The host's own memory, after cudaHostRegister. */
    OBJECT_HEAP,       /**< malloc or new in a kernel. */
    OBJECT_VARIABLE,   /**< A __device__ variable. */
    OBJECT_CONSTANT,   /**< A __constant__ variable, or a kernel's parameters. */
    OBJECT_SHARED      /**< A __shared__ variable of one resident block. */
} ObjectKind;

/** A range of memory with one origin. The struct outlives memory_free(), for reports. */
typedef struct Object {
    ObjectKind kind;        /**< Where it came from. */
    uint64_t address;       /**< Its first byte, as the program sees it. */
    uint64_t size;          /**< In bytes; less than 4 GiB. */
    uint8_t *bytes;         /**< Its contents. For host-visible kinds, at the address itself. */
    uint8_t *byte_states;   /**< See definedness.h. NULL if every byte always counts as written. */
    uint32_t *origins;      /**< For each word that holds an undefined value, its origin. */
    uint8_t *provenance;    /**< See provenance.h. NULL until a byte has some. */
    bool is_all_defined;    /**< Loads need not look at byte_states. */
    uint32_t defined_words; /**< How many words from the start are known to be defined. */
    bool is_stream_ordered; /**< It came from cudaMallocAsync or a pool. */
    bool is_freed;          /**< Its contents are gone. */
    uint32_t serial;        /**< Counts objects from 1. Every block's copy of an array has one. */
    uint32_t index;         /**< Small, and unique among live objects: a key for tables. */
    uint64_t packed_offset; /**< Where hardware would put it among its neighbors. */
    struct Object *previous_packed; /**< The live allocation before it there, or NULL. */
    struct Object *next_packed;     /**< The one after it, or NULL. */
    uint64_t pitch;                 /**< For cudaMallocPitch: bytes from row to row. Otherwise 0. */
    uint64_t row_bytes;             /**< For cudaMallocPitch: the width that was asked for. */
    unsigned flags;                 /**< For pinned memory: those that it was made with. */
    Site created_at;                /**< The allocating call; 0 for a variable. */
    Site freed_at;                  /**< The freeing call. */
    const char *name;               /**< From sim_name_allocation(), or NULL. */
    const PtxVariable *variable;    /**< Its declaration, if it has one. */
    PtxModule *module;              /**< Where that declaration is. */
    uint32_t last_writer; /**< The last launch that wrote it; set after the write's event. */
} Object;

/** Whether the host may dereference a pointer into @p object. */
static inline bool object_is_host_visible(const Object *object) {
    return object->kind == OBJECT_MANAGED || object->kind == OBJECT_PINNED ||
           object->kind == OBJECT_REGISTERED;
}

/** Whether @p size bytes at @p address lie inside @p object. */
static inline bool object_contains(const Object *object, uint64_t address, uint64_t size) {
    return size <= object->size && address - object->address <= object->size - size;
}

/** A list of objects. */
typedef LIST(Object *) ObjectList;

/** The memory of one simulator. */
typedef struct Memory {
    Simulator *sim;              /**< Its owner. */
    ObjectList by_index;         /**< Every live object; NULL at an index that is free. */
    LIST(uint32_t) free_indices; /**< Those, to use again. */
    ObjectList live;             /**< What memory_objects() gives, and some that have been freed. */
    size_t freed_in_live;        /**< How many those are. */
    ObjectList registered;       /**< Those of them that are OBJECT_REGISTERED. */
    uint32_t objects_made;       /**< The last Object::serial. */
    uint64_t bytes_in_use;       /**< What counts against the memory limit. */
    uint64_t heap_in_use;        /**< What counts against heap_limit. */
    uint64_t heap_limit;         /**< The limit on malloc in kernels. */
    struct Slots *slots;         /**< Objects by address. */
    Object *first_packed;        /**< The device allocation with the lowest packed_offset. */
    Object *last_packed;         /**< That with the highest. */
    void *packed_tree;           /**< All of them, for tfind(). */
    uint64_t packed_end;         /**< The end of the 2 MiB pages that they have ever reached. */
    uint8_t *packed_bytes;       /**< Their contents, when checks are off. */
    LIST(struct Origin) origins; /**< Where undefined values came from. */
    Map origin_numbers;          /**< Their numbers, by what tells them apart. */
    LIST(uint32_t) shared_writers; /**< By shared variable, the last ended launch that wrote it. */
} Memory;

/** An empty memory that lives in the arena of @p sim. */
Memory *memory_create(Simulator *sim);

/** Frees every object, and what else @p memory holds outside that arena. */
void memory_release(Memory *memory);

/** Gives @p object its index. Shared variables, which their blocks make, need this call. */
void memory_adopt(Memory *memory, Object *object);

/** Announces the end of @p object, and frees its index and its byte states. */
void memory_retire(Memory *memory, Object *object);

/** A new object of any kind but registered or shared. Host-visible ones start on a page.
 *  @return NULL if it would pass the memory limit, or is 4 GiB or more. */
Object *memory_allocate(Memory *memory, ObjectKind kind, uint64_t size, Site site);

/** An object of the executor's own, which is neither listed nor counted against the limit. */
Object *memory_allocate_internal(Memory *memory, ObjectKind kind, uint64_t size);

/** Lets kernels reach the host's own memory, until memory_free(). */
Object *memory_register(Memory *memory, void *host, uint64_t size, Site site);

/** Releases an object's contents. Its addresses are not used again for a long time. */
void memory_free(Memory *memory, Object *object, Site site);

/** Frees all that kernels have allocated, and gives the heap its first limit again. */
void memory_reset_heap(Memory *memory, Site site);

/** The object that @p address came from, though it may be freed or the address outside it.
 *  NULL for any other address, such as the host's. */
Object *memory_find(Memory *memory, uint64_t address);

/** The live object that hardware would have at @p offset bytes from the start of @p object. */
Object *memory_neighbor(Memory *memory, const Object *object, int64_t offset);

/** With checks off: the bytes that hardware would reach at an address among the packed
 *  allocations, whoever they belong to. NULL where it would fault. */
uint8_t *memory_packed_bytes(Memory *memory, uint64_t address, uint32_t size);

/** The live objects, except those of kernels' malloc, in order of creation, and their number in
 *  @p count. Valid until the next allocation or release. */
Object *const *memory_objects(Memory *memory, size_t *count);

/** The number of the shared variable that @p object is a block's copy of. */
static inline uint32_t shared_number_of(const Object *object) {
    return UINT32_MAX - object->serial;
}

#endif
