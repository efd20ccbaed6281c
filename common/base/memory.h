/** @file memory.h
 *  Allocation, arenas and lists, for the tools and the simulator. Running out of memory ends the
 *  program with a message, so no caller checks for NULL. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

/** The number of elements of an array. */
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/** Lets the compiler check the format in parameter @p n against the arguments after it. */
#define PRINTF_LIKE(n) __attribute__((format(printf, n, (n) + 1)))

/** Frees a pointer variable when it leaves its scope: `AUTO_FREE char *s = str_format(...);` */
#define AUTO_FREE __attribute__((cleanup(memory_free_variable), unused))

/** @return Zeroed room for @p count elements of @p size bytes. */
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

/** @return @p memory, which may be NULL, resized to @p count elements of @p size bytes. */
void *memory_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

/** @return @p memory, which an allocator has just returned, unless that is NULL. */
void *memory_checked(void *memory);

/** Serves AUTO_FREE. */
void memory_free_variable(void *variable);

/** Many small allocations that are released together. A zeroed Arena is empty. */
typedef struct {
    struct ArenaChunk *chunk; /**< The newest chunk; it links to the older ones. */
    size_t used;              /**< Bytes taken from the newest chunk. */
} Arena;

/** Zeroed memory that lives until arena_release(). */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));

/** A copy of @p size bytes, followed by a zero byte. */
void *arena_copy(Arena *arena, const void *bytes, size_t size) __attribute__((returns_nonnull));

/** A pointer to a new @p Type in @p arena, with the given initializers. */
#define ARENA_NEW(arena, Type, ...) ((Type *)arena_copy(arena, &(Type){__VA_ARGS__}, sizeof(Type)))

/** Like sprintf(), into the arena. */
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

/** Moves @p text, which came from malloc(), into the arena. NULL stays NULL. */
char *arena_take(Arena *arena, char *text);

/** Frees an Arena variable when it leaves its scope. */
#define AUTO_ARENA __attribute__((cleanup(arena_release)))

/** Frees everything in @p arena and leaves it empty. */
void arena_release(Arena *arena);

/** A growable array of @p Type. A zeroed one is empty; free() its items when done. */
#define LIST(Type) \
    struct { \
        Type *items; \
        size_t count, capacity; \
    }

/** Appends a value to a LIST. It may move the items. */
#define LIST_PUSH(list, ...) \
    ((list).items = list_make_room((list).items, (list).count, &(list).capacity, \
                                   sizeof(__typeof__(*(list).items))), \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

/** The growing step of LIST_PUSH. */
void *list_make_room(void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/** Appends a value to a LIST whose items live in @p arena, and so are never freed one by one. */
#define ARENA_PUSH(arena, list, ...) \
    ((list).items = arena_make_room(arena, (list).items, (list).count, &(list).capacity, \
                                    sizeof(__typeof__(*(list).items))), \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

/** The growing step of ARENA_PUSH. */
void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

/** The address of the item @p index of a LIST, which grows with zeros until it has one. */
#define LIST_AT(list, index) \
    (((index) < (list).count \
          ? (list).items \
          : ((list).items = list_extend((list).items, &(list).count, &(list).capacity, index, \
                                        sizeof(__typeof__(*(list).items))))) + \
     (index))

/** The growing step of LIST_AT. */
void *list_extend(void *items, size_t *count, size_t *capacity, size_t index, size_t item_size)
    __attribute__((returns_nonnull));
// NOLINTBEGIN(bugprone-macro-parentheses): the macro declares its first argument
/** Runs the next statement with the pointer @p item at each element of a LIST. */
#define FOR_EACH(item, list) \
    for (__typeof__(*(list).items) *item = (list).items; \
         item && item < (list).items + (list).count; item++)
// NOLINTEND(bugprone-macro-parentheses)
/** A LIST of strings that something else owns. */
typedef LIST(const char *) Texts;

#endif
