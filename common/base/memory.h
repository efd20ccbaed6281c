/** @file memory.h
 *  Allocation for the kit's tools. Running out of memory ends the program with a message, so no
 *  caller checks for NULL. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

/** The number of elements of an array. */
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/** Frees a pointer variable when it leaves its scope: `AUTO_FREE char *s = str_format(...);` */
#define AUTO_FREE __attribute__((cleanup(memory_free_variable), unused))

/** @return Zeroed room for @p count elements of @p size bytes. */
void *memory_zeroed(size_t count, size_t size);

/** @return @p memory, which may be NULL, resized to @p count elements of @p size bytes. */
void *memory_resize(void *memory, size_t count, size_t size);

/** @return @p memory, which an allocator has just returned, unless that is NULL. */
void *memory_checked(void *memory);

/** Serves AUTO_FREE. */
void memory_free_variable(void *variable);

#endif
