/** @file walk.c
 *  Folders with the C library, archives with libarchive. */
#include "intake/walk.h"

#include "base/file.h"
#include "base/path.h"
#include "values/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16 };

/* Some Windows tools put backslashes between folders, and tar puts "./" in front. */
static char *tidy_path(const char *raw, EntryType type) {
    AUTO_FREE char *printable = text_printable(raw);
    AUTO_FREE char *path = str_replace(printable, "\\", "/");
    const char *start = path;
    while (str_starts_with(start, "./"))
        start += 2;
    const bool is_folder = type == ENTRY_FOLDER || type == ENTRY_UNREADABLE;
    return str_format("%s%s", start, is_folder && *start && !str_ends_with(start, "/") ? "/" : "");
}

static bool visit_entry(Entry entry, const char *raw_path, Visitor *visit, void *context) {
    AUTO_FREE char *path = tidy_path(raw_path, entry.type);
    entry.path = path;
    return !*path || visit(context, &entry);
}

static Entry describe_on_disk(const char *path) {
    struct stat status;
    Entry entry = {.type = ENTRY_UNREADABLE, .disk_path = path};
    if (lstat(path, &status) != 0)
        return entry;
    if (!S_ISDIR(status.st_mode))
        entry.type = S_ISREG(status.st_mode) ? ENTRY_FILE : ENTRY_LINK;
    else if (access(path, R_OK | X_OK) == 0)
        entry.type = ENTRY_FOLDER;
    entry.size = status.st_size;
    return entry;
}

static bool walk_folder(const char *root, const char *prefix, Visitor *visit, void *context) {
    AUTO_FREE char *folder = str_format("%s/%s", root, prefix);
    AUTO_STRLIST StrList names = directory_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i][0] == '.') /* .git and .toolchain are large, and hold no work */
            continue;
        AUTO_FREE char *relative = str_format("%s%s", prefix, names.items[i]);
        AUTO_FREE char *path = str_format("%s/%s", root, relative);
        AUTO_FREE char *inside = str_format("%s/", relative);
        const Entry entry = describe_on_disk(path);
        if (!visit_entry(entry, relative, visit, context) ||
            (entry.type == ENTRY_FOLDER && !walk_folder(root, inside, visit, context)))
            return false;
    }
    return true;
}

static char *archive_problem(struct archive *archive) {
    const char *message = archive_error_string(archive);
    return text_printable(message ? message : "it is damaged");
}

static struct archive *new_reader(void) {
    struct archive *archive = memory_checked(archive_read_new());
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    /* The streaming reader would take a zip that was cut short for a smaller class. */
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    return archive;
}

static EntryType type_in_archive(struct archive_entry *header) {
    if (archive_entry_filetype(header) == AE_IFDIR)
        return ENTRY_FOLDER;
    const bool plain =
        archive_entry_filetype(header) == AE_IFREG && !archive_entry_hardlink(header);
    return plain ? ENTRY_FILE : ENTRY_LINK;
}

static char *walk_archive(struct archive *archive, int status, Visitor *visit, void *context) {
    struct archive_entry *header = NULL;
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        status = archive_read_next_header(archive, &header);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            break;
        const char *path = archive_entry_pathname(header);
        const Entry entry = {.type = path ? type_in_archive(header) : ENTRY_UNREADABLE,
                             .size = archive_entry_size(header),
                             .archive = archive};
        if (!visit_entry(entry, path ? path : "(unreadable name)", visit, context))
            status = ARCHIVE_EOF;
    }
    char *problem = status == ARCHIVE_EOF ? NULL : archive_problem(archive);
    archive_read_free(archive);
    return problem;
}

char *walk_path(const char *path, Visitor *visit, void *context) {
    if (access(path, R_OK) != 0)
        return str_copy(strerror(errno));
    if (path_is_directory(path)) {
        walk_folder(path, "", visit, context);
        return NULL;
    }
    struct archive *archive = new_reader();
    const int status = archive_read_open_filename(archive, path, CHUNK_BYTES);
    AUTO_FREE char *problem = walk_archive(archive, status, visit, context);
    return problem ? str_format("not a folder or a whole archive (%s)", problem) : NULL;
}

char *walk_bytes(const StrBuf *bytes, Visitor *visit, void *context) {
    struct archive *archive = new_reader();
    const int status = archive_read_open_memory(archive, strbuf_text(bytes), bytes->length);
    return walk_archive(archive, status, visit, context);
}

char *entry_read(const Entry *entry, size_t limit_bytes, StrBuf *contents) {
    if (!entry->archive && entry->size <= limit_bytes) {
        size_t size = 0;
        AUTO_FREE char *bytes = file_read(entry->disk_path, &size);
        if (!bytes)
            return str_copy(strerror(errno));
        strbuf_add_bytes(contents, bytes, size);
        return NULL;
    }
    while (entry->size <= limit_bytes && contents->length <= limit_bytes) {
        char chunk[CHUNK_BYTES];
        const la_ssize_t size = archive_read_data(entry->archive, chunk, sizeof chunk);
        if (size <= 0)
            return size == 0 ? NULL : archive_problem(entry->archive);
        strbuf_add_bytes(contents, chunk, size);
    }
    return str_format("it is larger than the limit of %zu KB", limit_bytes >> 10);
}
