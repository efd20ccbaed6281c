/** @file strlist.c
 *  Lists of strings. */
#include "base/str.h"

#include <stdlib.h>
#include <string.h>

static void add_owned(StrList *list, char *text) {
    list->items = memory_resize(list->items, list->count + 2, sizeof(char *));
    list->items[list->count++] = text;
    list->items[list->count] = NULL;
}

void strlist_add(StrList *list, const char *text) {
    add_owned(list, str_copy(text));
}

void strlist_addf(StrList *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_owned(list, str_vformat(format, arguments));
    va_end(arguments);
}

void strlist_add_all(StrList *list, const char *const *texts) {
    for (; texts && *texts; texts++)
        strlist_add(list, *texts);
}

const char *const *strlist_argv(const StrList *list) {
    static const char *const empty[] = {NULL};
    return list->items ? (const char *const *)list->items : empty;
}

bool strlist_contains(const StrList *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (str_equal(list->items[i], text))
            return true;
    return false;
}

static int compare_items(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strlist_sort(StrList *list) {
    if (list->count > 1)
        qsort(list->items, list->count, sizeof(char *), compare_items);
}

char *strlist_join(const StrList *list, const char *separator) {
    StrBuf joined = {0};
    for (size_t i = 0; i < list->count; i++)
        strbuf_addf(&joined, "%s%s", i ? separator : "", list->items[i]);
    return strbuf_take(&joined);
}

StrList strlist_split(const char *text, const char *separators) {
    StrList pieces = {0};
    while (*(text += strspn(text, separators))) {
        const size_t length = strcspn(text, separators);
        add_owned(&pieces, str_copy_n(text, length));
        text += length;
    }
    return pieces;
}

void strlist_free(StrList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (StrList){0};
}
