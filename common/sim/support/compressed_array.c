/** @file compressed_array.c
 *  Opens and compresses pages. */
#include "sim/support/compressed_array.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = PAGE_WORDS * sizeof(uint32_t), PIECE_WORDS = 1024, MOST_SAVED_PAGES = 256 };

typedef struct OpenPage {
    CompressedArray *array;
    size_t page;
} OpenPage;

void array_create(CompressedArray *array, PagePool *pool, size_t count, size_t stride) {
    *array = (CompressedArray){.count = count, .used_count = count, .stride = stride, .pool = pool};
    if (count >= PAGE_WORDS) {
        array->count = round_up(count, PAGE_WORDS);
        array->used_count = 0;
        array->closed_pages = array->count / PAGE_WORDS;
        array->pages = memory_zeroed(array->closed_pages, sizeof *array->pages);
    }
    array->words = alloc_sparse(array->count * sizeof *array->words);
}

void array_grow(CompressedArray *array) {
    const size_t pages = array->count / PAGE_WORDS;
    array->words = grow_sparse(array->words, pages * PAGE_BYTES, 2 * pages * PAGE_BYTES);
    array->pages = memory_resize(array->pages, 2 * pages, sizeof *array->pages);
    memset(array->pages + pages, 0, pages * sizeof *array->pages);
    array->closed_pages += pages;
    array->count *= 2;
}

static void forget_open_page(PagePool *pool, size_t place) {
    pool->open.items[place] = pool->open.items[--pool->open.count];
}

void array_release(CompressedArray *array) {
    PagePool *pool = array->pool;
    for (size_t place = array->pages ? pool->open.count : 0; place > 0; place--)
        if (pool->open.items[place - 1].array == array)
            forget_open_page(pool, place - 1);
    for (size_t page = 0; array->pages && page < array->count / PAGE_WORDS; page++)
        free(array->pages[page].compressed);
    free(array->pages);
    free_sparse(array->words, array->count * sizeof *array->words);
    *array = (CompressedArray){0};
}

void array_replace(CompressedArray *array, const CompressedArray *successor) {
    PagePool *pool = successor->pool;
    array_release(array);
    *array = *successor;
    for (size_t place = 0; place < pool->open.count; place++)
        if (pool->open.items[place].array == successor)
            pool->open.items[place].array = array;
}

static bool is_blank(const uint32_t *piece) {
    static const uint32_t zeros[PIECE_WORDS];
    return memcmp(piece, zeros, sizeof zeros) == 0;
}

/* Zeros are not written, so that a thinly used page stays cheap. */
static void decompress(CompressedArray *array, const Repeat *compressed, uint32_t *words) {
    uint32_t *decoded = array->pool->scratch.words;
    repeats_decode(compressed, array->stride, decoded);
    if (!is_blank(decoded) && !is_blank(decoded + PAGE_WORDS - PIECE_WORDS))
        populate_sparse(words, PAGE_BYTES);
    for (size_t at = 0; at < PAGE_WORDS; at += PIECE_WORDS)
        if (!is_blank(decoded + at))
            memcpy(words + at, decoded + at, PIECE_WORDS * sizeof *words);
}

void array_open_page(CompressedArray *array, size_t page) {
    ArrayPage *state = &array->pages[page];
    uint32_t *words = array->words + page * PAGE_WORDS;
    if (state->compressed)
        decompress(array, state->compressed, words);
    else if (page > 0 && state[-1].is_open && !is_blank(words - PIECE_WORDS))
        populate_sparse(words, PAGE_BYTES); /* a sweep has got here, and will fill it */
    array->used_count += state->compressed ? 0 : PAGE_WORDS;
    free(state->compressed);
    *state = (ArrayPage){.is_open = true};
    array->closed_pages--;
    LIST_PUSH(array->pool->open, (OpenPage){array, page});
}

/* A page with no pattern stays open, and is not tried again. */
static void compress(OpenPage open) {
    uint32_t *words = open.array->words + open.page * PAGE_WORDS;
    Repeat *compressed = repeats_encode(words, open.array->stride, &open.array->pool->scratch);
    if (!compressed)
        return;
    open.array->pages[open.page] = (ArrayPage){.compressed = compressed};
    open.array->closed_pages++;
    discard_sparse(words, PAGE_BYTES);
}

/* Taking the oldest would fold every page of an array that is swept again and again. */
static size_t arbitrary_place(PagePool *pool) {
    pool->random = pool->random * 6364136223846793005u + 1442695040888963407u;
    return (pool->random >> 32) % pool->open.count;
}

void page_pool_trim(PagePool *pool, size_t words) {
    if (pool->effort_words < (size_t)MOST_SAVED_PAGES * PAGE_WORDS)
        pool->effort_words += words;
    while (pool->open.count * PAGE_BYTES > pool->budget_bytes && pool->effort_words >= PAGE_WORDS) {
        const size_t place = arbitrary_place(pool);
        compress(pool->open.items[place]);
        forget_open_page(pool, place);
        pool->effort_words -= PAGE_WORDS;
    }
}
