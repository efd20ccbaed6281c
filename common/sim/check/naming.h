/** @file naming.h
 *  The student's words for memory and threads. The texts last as long as the simulator. */
#ifndef SIM_CHECK_NAMING_H
#define SIM_CHECK_NAMING_H

#include "sim/check/counting.h"
#include "sim/exec/events.h"
#include "sim/report/reporter.h"

/** Like sprintf(). */
#define phrase(sim, ...) arena_format(&(sim)->arena, __VA_ARGS__)

/** "1 thread", "32 threads". */
const char *counted(Simulator *sim, uint64_t count, const char *noun);

/** A parameter of the running kernel that holds an address. */
typedef struct {
    const DebugVariable *debug; /**< Its name and type; NULL if there is no such parameter. */
    uint64_t address;           /**< Its value. */
} PointerParameter;

/** The parameter @p index of the running kernel, if it is a pointer. */
PointerParameter pointer_parameter(Simulator *sim, uint32_t index);

/** The parameter that points into @p object, the closest before @p offset if there are several. */
PointerParameter parameter_into(Simulator *sim, const Object *object, int64_t offset);

/** Some memory as the source sees it. */
typedef struct {
    const char *name;      /**< NULL if it has none. */
    const DebugType *type; /**< Its own type, or for a pointer that of its elements; or NULL. */
    bool is_pointer;       /**< The name is that of a pointer into it. */
    int64_t start;         /**< Where that pointer points, in bytes from the start. */
} Named;

/** What the running kernel calls the memory at @p offset of @p object. */
Named name_of_object(Simulator *sim, const Object *object, int64_t offset);

/** The same for a local variable, which may be NULL. */
Named name_of_local(const DebugVariable *local);

/** The size of one element; @p guess where the type is not known. */
uint64_t element_size_of(Named named, uint32_t guess);

/** "'tile[3][4]'", or NULL if it has no name. */
const char *spell_element(Simulator *sim, Named named, int64_t offset, uint32_t size);

/** That, or else "byte 12 of the 400 bytes allocated at lab.cu:12". */
const char *element_title(Simulator *sim, const Object *object, int64_t offset, uint32_t size);

/** "'d_field'", or else "the 400 bytes allocated at lab.cu:12". */
const char *title_of(Simulator *sim, const Object *object);

/** Adds to @p finding the line that allocated @p object, if there is one. */
void cite_allocation(Simulator *sim, Finding *finding, const Object *object, int64_t offset,
                     uint32_t access_size);

/** "thread (1,0,0) of block (2,0,0) in 'blur'"; or the name of a library call. */
const char *thread_title(Simulator *sim, WorkId launch, uint32_t block, uint32_t thread);

/** The same for the first lane of @p group, in the running launch. */
const char *group_title(Simulator *sim, const LaneGroup *group);

/** "(1,0,0)". */
const char *position_text(Simulator *sim, Dim3 extent, uint64_t index);

/** "lanes 0-15 and 20", or "lane 3". */
const char *lanes_text(Simulator *sim, LaneMask lanes);

/** "reads", "writes" or "atomically updates". */
const char *access_verb(AccessKind kind);

/** "read", "written" or "updated". */
const char *access_participle(AccessKind kind);

/** Reports the read at @p origin. @p use says what happens to its value at @p used_at. */
void report_undefined(Simulator *sim, const Origin *origin, Site used_at, const char *use,
                      uint64_t count);

#endif
