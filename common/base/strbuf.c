/** @file strbuf.c
 *  Growable text. */
#include "base/str.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

void strbuf_add_bytes(StrBuf *buffer, const void *bytes, size_t size) {
    if (buffer->length + size >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + size) + 16;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
    if (size > 0)
        memcpy(buffer->data + buffer->length, bytes, size);
    buffer->length += size;
    buffer->data[buffer->length] = '\0';
}

void strbuf_add(StrBuf *buffer, const char *text) {
    strbuf_add_bytes(buffer, text, strlen(text));
}

void strbuf_addf(StrBuf *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = str_vformat(format, arguments);
    va_end(arguments);
    strbuf_add(buffer, text);
}

static bool xml_allows(wchar_t c) {
    return c == '\t' || c == '\n' || c == '\r' || (c >= 0x20 && c <= 0xD7FF) ||
           (c >= 0xE000 && c <= 0xFFFD) || (c >= 0x10000 && c <= 0x10FFFF);
}

void strbuf_add_html(StrBuf *buffer, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    static _Thread_local locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    for (const char *end = text + strlen(text); text < end;) {
        wchar_t character = 0;
        size_t size = mbrtowc(&character, text, end - text, &(mbstate_t){0});
        const bool decoded = size <= (size_t)(end - text);
        const char *match = strchr(special, *text);
        if (!decoded || !xml_allows(character))
            strbuf_add(buffer, "\uFFFD");
        else if (match)
            strbuf_add(buffer, entities[match - special]);
        else
            strbuf_add_bytes(buffer, text, size);
        text += decoded ? size : 1;
    }
    uselocale(previous);
}

const char *strbuf_text(const StrBuf *buffer) {
    return buffer->data ? buffer->data : "";
}

char *strbuf_take(StrBuf *buffer) {
    char *text = buffer->data ? buffer->data : str_copy("");
    *buffer = (StrBuf){0};
    return text;
}

void strbuf_free(StrBuf *buffer) {
    free(buffer->data);
    *buffer = (StrBuf){0};
}
