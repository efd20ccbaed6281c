/** @file naming.h
 *  The student's words for memory and threads. The texts last until the program ends. */
#ifndef SIM_CHECK_NAMING_H
#define SIM_CHECK_NAMING_H

#include "sim/check/checks.h"
#include "sim/exec/events.h"
#include "sim/report/finding.h"

/** Like sprintf(). */
const char *phrase(const char *format, ...) PRINTF_LIKE(1);

/** "1 thread", "32 threads". */
const char *counted(uint64_t count, const char *noun);

/** The launch that is running, or NULL. */
const LaunchInfo *running_launch(void);

/** A parameter of the running kernel that holds an address. */
typedef struct {
    const DebugVariable *debug; /**< Its name and type; NULL if there is no such parameter. */
    uint64_t address;           /**< Its value. */
} PointerParameter;

/** The parameter @p index of the running kernel, if it is a pointer. */
PointerParameter pointer_parameter(uint32_t index);

/** The parameter that points into @p object, the closest before @p offset if there are several. */
PointerParameter parameter_into(const Object *object, int64_t offset);

/** Some memory as the source sees it. */
typedef struct {
    const char *name;      /**< NULL if it has none. */
    const DebugType *type; /**< Its own type, or for a pointer that of its elements; or NULL. */
    bool is_pointer;       /**< The name is that of a pointer into it. */
    int64_t start;         /**< Where that pointer points, in bytes from the start. */
} Named;

/** What the running kernel calls the memory at @p offset of @p object. */
Named name_of_object(const Object *object, int64_t offset);

/** The same for a local variable, which may be NULL. */
Named name_of_local(const DebugVariable *local);

/** The size of one element; @p guess where the type is not known. */
uint64_t element_size_of(Named named, uint32_t guess);

/** "'tile[3][4]'", or NULL if it has no name. */
const char *spell_element(Named named, int64_t offset, uint32_t size);

/** That, or else "byte 12 of the 400 bytes allocated at lab.cu:12". */
const char *element_title(const Object *object, int64_t offset, uint32_t size);

/** object_title(), as a text that lasts. */
const char *title_of(const Object *object);

/** Adds to @p finding the line that allocated @p object, if there is one. */
void cite_allocation(Finding *finding, const Object *object, int64_t offset, uint32_t access_size);

/** "thread (1,0,0) of block (2,0,0) in 'blur'". */
const char *thread_title(WorkId launch, uint32_t block, uint32_t thread);

/** The same for the first lane of @p party, in the running launch. */
const char *party_title(const Party *party);

/** "(1,0,0)". */
const char *position_text(Dim3 extent, uint64_t index);

/** "lanes 0-15 and 20", or "lane 3". */
const char *lanes_text(LaneMask lanes);

/** "reads", "writes" or "atomically updates". */
const char *access_verb(AccessKind kind);

/** "read", "written" or "updated". */
const char *access_participle(AccessKind kind);

#endif
