/** @file str.c
 *  Plain strings. */
#include "base/str.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *str_vformat(const char *format, va_list arguments) {
    char *text = NULL;
    return memory_checked(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *str_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = str_vformat(format, arguments);
    va_end(arguments);
    return text;
}

char *str_copy(const char *text) {
    return memory_checked(strdup(text));
}

char *str_copy_n(const char *text, size_t length) {
    return memory_checked(strndup(text, length));
}

char *str_trimmed(const char *text) {
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return str_copy_n(text, length);
}

char *str_replace(const char *text, const char *from, const char *to) {
    StrBuf result = {0};
    for (const char *match; (match = strstr(text, from)); text = match + strlen(from)) {
        strbuf_add_bytes(&result, text, match - text);
        strbuf_add(&result, to);
    }
    strbuf_add(&result, text);
    return strbuf_take(&result);
}

char *str_shell_word(const char *text) {
    if (*text && !strpbrk(text, " \t\n!\"#$&'()*;<>?[\\]^`{|}~"))
        return str_copy(text);
    AUTO_FREE char *escaped = str_replace(text, "'", "'\\''");
    return str_format("'%s'", escaped);
}

bool str_equal(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool str_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool str_ends_with(const char *text, const char *suffix) {
    const size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool str_to_long(const char *text, long *value) {
    char *end;
    errno = 0;
    *value = strtol(text, &end, 10);
    return errno == 0 && end != text && *end == '\0';
}

uint64_t str_to_seed(const char *text) {
    uint64_t seed = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0, length = strlen(text); i <= length; i++)
        seed = (seed ^ (unsigned char)text[i]) * UINT64_C(0x100000001b3);
    return seed;
}

size_t str_printable_length(const char *character) {
    const unsigned char *text = (const unsigned char *)character;
    static const unsigned smallest[] = {0, ' ', 0xA0, 0x800, 0x10000};
    size_t length = *text < 0x80 ? 1 : *text < 0xC0 ? 0 : *text < 0xE0 ? 2 : *text < 0xF0 ? 3 : 4;
    unsigned code = length == 1 ? *text : *text & (0xFFu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    bool reorders_text = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    if (code < smallest[length] || code == 0x7F || code > 0x10FFFF || is_surrogate || reorders_text)
        return 0;
    return length;
}

char *str_printable(const char *text) {
    StrBuf clean = {0};
    while (*text) {
        const size_t length = *text == '\n' || *text == '\t' ? 1 : str_printable_length(text);
        if (*text != '\r')
            strbuf_add_bytes(&clean, length ? text : "?", length ? length : 1);
        text += length ? length : 1;
    }
    return strbuf_take(&clean);
}
