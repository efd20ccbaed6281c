/** @file foldable.c
 *  Opens and folds pages. */
#include "sim/support/foldable.h"

#include <stdlib.h>
#include <string.h>

#include "sim/support/alloc.h"

enum { PAGE_BYTES = PAGE_WORDS * sizeof(uint32_t), PIECE_WORDS = 1024, MOST_SAVED_PAGES = 256 };

typedef struct {
    Foldable *array;
    size_t page;
} OpenPage;

static LIST(OpenPage) open_pages;
static size_t budget_pages = SIZE_MAX, effort_words;

void foldable_create(Foldable *array, size_t count, size_t stride) {
    *array = (Foldable){.count = count, .stride = stride};
    if (count >= PAGE_WORDS) {
        array->count = round_up(count, PAGE_WORDS);
        array->shut_count = array->count / PAGE_WORDS;
        array->pages = alloc_zeroed(array->shut_count * sizeof *array->pages);
    }
    array->words = alloc_sparse(array->count * sizeof *array->words);
}

void foldable_grow(Foldable *array) {
    const size_t pages = array->count / PAGE_WORDS;
    array->words = grow_sparse(array->words, pages * PAGE_BYTES, 2 * pages * PAGE_BYTES);
    array->pages = alloc_resize(array->pages, 2 * pages * sizeof *array->pages);
    memset(array->pages + pages, 0, pages * sizeof *array->pages);
    array->shut_count += pages;
    array->count *= 2;
}

static void forget_open_page(size_t place) {
    open_pages.items[place] = open_pages.items[--open_pages.count];
}

void foldable_release(Foldable *array) {
    for (size_t place = array->pages ? open_pages.count : 0; place > 0; place--)
        if (open_pages.items[place - 1].array == array)
            forget_open_page(place - 1);
    for (size_t page = 0; array->pages && page < array->count / PAGE_WORDS; page++)
        free(array->pages[page].folded);
    free(array->pages);
    free_sparse(array->words, array->count * sizeof *array->words);
    *array = (Foldable){0};
}

void foldable_replace(Foldable *array, const Foldable *successor) {
    foldable_release(array);
    *array = *successor;
    for (size_t place = 0; place < open_pages.count; place++)
        if (open_pages.items[place].array == successor)
            open_pages.items[place].array = array;
}

static bool is_blank(const uint32_t *piece) {
    static const uint32_t zeros[PIECE_WORDS];
    return memcmp(piece, zeros, sizeof zeros) == 0;
}

/* Zeros are not written, so that a thinly used page stays cheap. */
static void unfold(const Repeat *folded, size_t stride, uint32_t *words) {
    static uint32_t decoded[PAGE_WORDS];
    repeats_decode(folded, stride, decoded);
    if (!is_blank(decoded) && !is_blank(decoded + PAGE_WORDS - PIECE_WORDS))
        populate_sparse(words, PAGE_BYTES);
    for (size_t at = 0; at < PAGE_WORDS; at += PIECE_WORDS)
        if (!is_blank(decoded + at))
            memcpy(words + at, decoded + at, PIECE_WORDS * sizeof *words);
}

void foldable_open_page(Foldable *array, size_t page) {
    FoldablePage *state = &array->pages[page];
    uint32_t *words = array->words + page * PAGE_WORDS;
    if (state->folded)
        unfold(state->folded, array->stride, words);
    else if (page > 0 && state[-1].is_open && !is_blank(words - PIECE_WORDS))
        populate_sparse(words, PAGE_BYTES); /* a sweep has got here, and will fill it */
    free(state->folded);
    *state = (FoldablePage){.is_open = true};
    array->shut_count--;
    LIST_PUSH(open_pages, (OpenPage){array, page});
}

/* A page with no pattern stays open, and is not tried again. */
static void fold(OpenPage open) {
    uint32_t *words = open.array->words + open.page * PAGE_WORDS;
    Repeat *folded = repeats_encode(words, open.array->stride);
    if (!folded)
        return;
    open.array->pages[open.page] = (FoldablePage){.folded = folded};
    open.array->shut_count++;
    discard_sparse(words, PAGE_BYTES);
}

/* Taking the oldest would fold every page of an array that is swept again and again. */
static size_t arbitrary_place(void) {
    static uint64_t state;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 32) % open_pages.count;
}

void foldables_set_budget(size_t bytes) {
    budget_pages = bytes / PAGE_BYTES;
}

void foldables_trim(size_t words) {
    if (effort_words < (size_t)MOST_SAVED_PAGES * PAGE_WORDS)
        effort_words += words;
    while (open_pages.count > budget_pages && effort_words >= PAGE_WORDS) {
        const size_t place = arbitrary_place();
        fold(open_pages.items[place]);
        forget_open_page(place);
        effort_words -= PAGE_WORDS;
    }
}
