/** @file foldable.h
 *  A large array of words whose pages can be folded into the short form of repeats.h, to give their
 *  memory back. Open a page before using it. It stays open until the next foldables_trim(). */
#ifndef SIM_SUPPORT_FOLDABLE_H
#define SIM_SUPPORT_FOLDABLE_H

#include <stdbool.h>

#include "sim/support/repeats.h"

/** The words in a page. */
enum { PAGE_WORDS = REPEATS_WORDS };

/** The state of a page. One that has never been opened is all zeros. */
typedef struct {
    bool is_open;   /**< Its words are in place. */
    Repeat *folded; /**< Its words, while it is folded. */
} FoldablePage;

/** The array. Only foldable_replace() may move it, and a zeroed one has no words yet. */
typedef struct {
    uint32_t *words;     /**< At first all zero. */
    size_t count;        /**< How many there are. */
    size_t stride;       /**< The words in a record. */
    size_t shut_count;   /**< The pages that are not open. */
    FoldablePage *pages; /**< NULL if the array is smaller than one page, and so always open. */
} Foldable;

/** Makes @p array hold @p count words. */
void foldable_create(Foldable *array, size_t count, size_t stride);

/** Doubles an @p array of one page or more. It may move the words. */
void foldable_grow(Foldable *array);

/** Frees what @p array holds, and leaves it zeroed. */
void foldable_release(Foldable *array);

/** Releases @p array, and moves @p successor into its place. */
void foldable_replace(Foldable *array, const Foldable *successor);

/** Opens a page that is not open. */
void foldable_open_page(Foldable *array, size_t page);

/** The word at @p index, with its page opened. */
static inline uint32_t *foldable_at(Foldable *array, size_t index) {
    if (array->shut_count && !array->pages[index / PAGE_WORDS].is_open)
        foldable_open_page(array, index / PAGE_WORDS);
    return &array->words[index];
}

/** Whether the page of @p index has never been opened. */
static inline bool foldable_is_untouched(const Foldable *array, size_t index) {
    const FoldablePage *page = array->pages ? &array->pages[index / PAGE_WORDS] : NULL;
    return page && !page->is_open && !page->folded;
}

/** The end of the page of @p index, or @p end if that comes first. */
static inline size_t foldable_page_end(size_t index, size_t end) {
    const size_t page_end = index - index % PAGE_WORDS + PAGE_WORDS;
    return page_end < end ? page_end : end;
}

/** Sets how much the open pages of all arrays may take together. */
void foldables_set_budget(size_t bytes);

/** Folds pages while the budget is passed, as far as @p words more of effort allow. Effort adds up
 *  from call to call, so pages that are reopened at once cost a bounded share of the time. */
void foldables_trim(size_t words);

#endif
