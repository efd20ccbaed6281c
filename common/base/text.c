/** @file base/text.c
 *  Byte-order marks, line ends, and encodings with iconv. */
#include "base/text.h"

#include "base/file.h"
#include "base/str.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

char *text_convert(const char *bytes, size_t size, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return NULL;
    size_t room = 4 * size;
    char *text = memory_zeroed(room + 1, 1);
    char *end = text;
    const bool converted = iconv(converter, (char **)&bytes, &size, &end, &room) == 0;
    iconv_close(converter);
    if (converted && strlen(text) == (size_t)(end - text))
        return text;
    free(text);
    return NULL;
}

char *text_from_file(const char *bytes, size_t size) {
    AUTO_FREE char *text = NULL;
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        text = text_convert(bytes, size, "UTF-16");
    else if (!memchr(bytes, 0, size))
        text = str_copy_n(bytes, size);
    if (!text)
        return NULL;
    const size_t mark_bytes = str_starts_with(text, "\ufeff") ? strlen("\ufeff") : 0;
    AUTO_FREE char *without_crlf = str_replace(text + mark_bytes, "\r\n", "\n");
    return str_replace(without_crlf, "\r", "\n");
}

char *text_read(const char *path, const char **why) {
    size_t size = 0;
    AUTO_FREE char *bytes = file_read(path, &size);
    char *text = bytes ? text_from_file(bytes, size) : NULL;
    if (!text && why)
        *why = bytes ? "this is not text; save it as UTF-8" : strerror(errno);
    return text;
}
