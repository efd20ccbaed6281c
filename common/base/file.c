/** @file file.c
 *  Reading and atomically replacing whole files. */
#include "base/file.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *file_read(const char *path, size_t *size) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    AUTO_STRBUF StrBuf contents = {0};
    char chunk[1 << 16];
    ssize_t got;
    while ((got = TEMP_FAILURE_RETRY(read(file, chunk, sizeof chunk))) > 0)
        strbuf_add_bytes(&contents, chunk, got);
    close(file);
    if (got < 0)
        return NULL;
    if (size)
        *size = contents.length;
    return strbuf_take(&contents);
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        const ssize_t written = TEMP_FAILURE_RETRY(write(file, bytes, size));
        if (written < 0)
            return false;
        bytes += written;
        size -= written;
    }
    return true;
}

bool file_write_with_mode(const char *path, const void *bytes, size_t size, mode_t mode) {
    AUTO_FREE char *draft = str_format("%s.%d.part", path, (int)gettid());
    unlink(draft);
    const int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0)
        return false;
    const bool written = write_all(file, bytes, size);
    if (close(file) == 0 && written && rename(draft, path) == 0)
        return true;
    const int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

bool file_write(const char *path, const void *bytes, size_t size) {
    return file_write_with_mode(path, bytes, size, 0666);
}

char *file_read_line(const char *path, long number) {
    AUTO_FREE char *text = file_read(path, NULL);
    const char *line = number > 0 ? text : NULL;
    for (; line && number > 1; number--) {
        const char *end = strchr(line, '\n');
        line = end ? end + 1 : NULL;
    }
    return line ? str_copy_n(line, strcspn(line, "\r\n")) : NULL;
}

bool file_write_text(const char *path, const char *text) {
    return file_write(path, text, strlen(text));
}

bool file_copy(const char *from, const char *to) {
    size_t size = 0;
    struct stat status;
    AUTO_FREE char *bytes = file_read(from, &size);
    AUTO_FREE char *parent = path_parent(to);
    return bytes && stat(from, &status) == 0 && directory_create(parent) &&
           file_write_with_mode(to, bytes, size, (status.st_mode & 0777) | S_IWUSR);
}

bool file_same_contents(const char *a, const char *b) {
    size_t a_size = 0, b_size = 0;
    AUTO_FREE char *a_bytes = file_read(a, &a_size);
    AUTO_FREE char *b_bytes = file_read(b, &b_size);
    return a_bytes && b_bytes && a_size == b_size && memcmp(a_bytes, b_bytes, a_size) == 0;
}
