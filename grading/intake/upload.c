/** @file upload.c
 *  Reads sources and opens archives, within the limits. An archive is refused whole. */
#include "intake/upload.h"

#include "base/file.h"
#include "base/path.h"
#include "values/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The place from which files are being taken: the download, or an archive in it. */
typedef struct {
    Store *store;
    Student *student;
    const Origin *origin;
    const char *path; /* of the archive */
    int depth;        /* 0 for the download itself */
    char *refusal;
} Container;

Digest store_save(Store *store, const char *text) {
    const Digest digest = sha256_text(text);
    AUTO_FREE char *path = path_join(store->sources_dir, digest.hex);
    if (!path_exists(path) && !file_write_text(path, text) && !store->fault)
        store->fault = str_format("cannot write in %s: %s", store->sources_dir, strerror(errno));
    return digest;
}

static void add(const Container *from, const char *path, HandIn file) {
    file.path = str_copy(path);
    file.time = from->origin->time;
    file.late = from->origin->late;
    student_add_file(from->student, file);
}

static void refuse(const Container *from, const char *path, const char *cause) {
    add(from, path, (HandIn){.lab = ANY_LAB, .fit = NAME_EXACT, .refusal = str_copy(cause)});
}

static void take_source(const Container *from, const char *path, const Entry *entry) {
    HandIn file = {0};
    file.fit = file_name_fit(path, &file.lab);
    if (file.fit == NAME_UNRELATED) {
        if (!from->student->other_file)
            from->student->other_file = str_copy(path);
        return;
    }
    AUTO_STRBUF StrBuf bytes = {0};
    file.refusal = entry->type == ENTRY_LINK
                       ? str_copy("it is a link")
                       : entry_read(entry, (size_t)from->store->limits.source_kb << 10, &bytes);
    AUTO_FREE char *text = file.refusal ? NULL : text_from_file(strbuf_text(&bytes), bytes.length);
    if (text && !str_starts_with(text, "{\\rtf") && !str_starts_with(text, "%PDF"))
        file.digest = store_save(from->store, text);
    else if (!file.refusal)
        file.refusal = str_copy("it is not plain text");
    add(from, path, file);
}

static char *breach_of_limits(const Container *archive, const Entry *entry) {
    const UploadLimits *limits = &archive->store->limits;
    Student *student = archive->student;
    const size_t most_bytes = (size_t)limits->archive_mb << 20;
    if (++student->archive_files > limits->archive_files)
        return str_format("it holds more than %d files", limits->archive_files);
    if (entry->size > most_bytes || (student->archive_bytes += entry->size) > most_bytes)
        return str_format("it unpacks to more than %d MB", limits->archive_mb);
    if (file_name_climbs(entry->path))
        return str_format("its entry %s climbs out of its folder", entry->path);
    if (entry->type == ENTRY_LINK)
        return str_format("its entry %s is a link", entry->path);
    return NULL;
}

static char *take_entry(const Container *from, const char *path, const Entry *entry);

static bool on_inner_entry(void *context, const Entry *entry) {
    Container *archive = context;
    archive->refusal = breach_of_limits(archive, entry);
    if (!archive->refusal && !file_name_is_litter(entry->path)) {
        AUTO_FREE char *path = str_format("%s/%s", archive->path, entry->path);
        archive->refusal = take_entry(archive, path, entry);
    }
    return !archive->refusal;
}

static char *take_archive(const Container *from, const char *path, const Entry *entry) {
    const UploadLimits *limits = &from->store->limits;
    if (from->depth >= limits->archive_depth)
        return str_format("it nests archives more than %d deep", limits->archive_depth);
    if (entry->type == ENTRY_LINK)
        return str_copy("it is a link");
    AUTO_STRBUF StrBuf bytes = {0};
    char *unread = entry_read(entry, (size_t)limits->archive_mb << 20, &bytes);
    if (unread)
        return unread;
    if (bytes.length > entry->size) /* an entry may hold more than it declares */
        from->student->archive_bytes += bytes.length - entry->size;
    Container archive = {from->store, from->student, from->origin, path, from->depth + 1, NULL};
    AUTO_FREE char *damage = walk_bytes(&bytes, on_inner_entry, &archive);
    return damage ? str_format("%s cannot be unpacked (%s)", path_name(path), damage)
                  : archive.refusal;
}

/* Returns NULL, or why the whole upload is refused. */
static char *take_entry(const Container *from, const char *path, const Entry *entry) {
    if (entry->type == ENTRY_UNREADABLE)
        return str_copy("it cannot be read");
    if (entry->type == ENTRY_FOLDER)
        return NULL;
    if (file_name_is_archive(path))
        return take_archive(from, path, entry);
    take_source(from, path, entry);
    return NULL;
}

void upload_take(Store *store, Student *student, const Origin *origin, const Entry *entry) {
    const Container download = {.store = store, .student = student, .origin = origin};
    const size_t files_before = student->file_count;
    AUTO_FREE char *refusal = NULL;
    if (file_name_climbs(entry->path))
        refusal = str_copy("it climbs out of its folder");
    else if (entry->archive && entry->type == ENTRY_LINK)
        refusal = str_copy("it is a link");
    else if (!file_name_is_litter(origin->file))
        refusal = take_entry(&download, origin->file, entry);
    if (!refusal)
        return;
    for (; student->file_count > files_before; student->file_count--) {
        free(student->files[student->file_count - 1].path);
        free(student->files[student->file_count - 1].refusal);
    }
    refuse(&download, origin->file[0] ? origin->file : entry->path, refusal);
}
