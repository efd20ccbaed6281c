/** @file upload.c
 *  Reads sources and opens archives, within the limits. Which of the two a file is depends on its
 *  content, since some platforms rename uploads. An archive is refused as a whole. */
#include "intake/upload.h"

#include "base/path.h"
#include "values/pattern.h"
#include "values/text.h"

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

static void add(const Container *from, const char *path, HandIn file) {
    file.path = str_copy(path);
    file.time = from->origin->time;
    file.late = from->origin->late;
    LIST_PUSH(from->student->files, file);
}

static char *past_limit(const char *what, const char *key, int limit) {
    return str_format("%s than %s = %d under [limits] allows", what, key, limit);
}

static char *check_source_size(const UploadLimits *limits, size_t size) {
    if (size > (size_t)LARGEST_SOURCE_KB << 10 && limits->source_kb >= LARGEST_SOURCE_KB)
        return str_format("it is larger than %d kB, the most that source_kb can allow",
                          LARGEST_SOURCE_KB);
    return size > (size_t)limits->source_kb << 10
               ? past_limit("it is larger", "source_kb", limits->source_kb)
               : NULL;
}

/* A file that is named only for its owner, or as an archive, has no name to go by. */
static void judge_by_content(const Container *from, const char *path, const char *text,
                             HandIn *file) {
    static Pattern plain_text = {.text = "\\.(txt|c)$|(^|/)[^./]+$"};
    if (file->defines == ANY_LAB)
        return;
    const bool named_for_owner =
        from->origin->is_flat && from->depth == 0 && strcasecmp(path_extension(path), ".cu") == 0;
    if (file_name_is_archive(path) || (named_for_owner && file->lab == ANY_LAB)) {
        file->fit = NAME_MENTIONS;
        file->lab = file->defines;
    } else if (file->fit == NAME_UNRELATED && pattern_find(&plain_text, path, NULL) &&
               strstr(text, "__global__")) {
        file->fit = NAME_UNCLEAR;
    }
}

/* The text is NULL if the file has none, and the refusal if it was read. */
static void take_file(const Container *from, const char *path, const char *text, size_t size,
                      const char *refusal) {
    HandIn file = {.defines = ANY_LAB};
    file.fit = file_name_fit(path, &file.lab);
    if (text) {
        store_recognize(from->store, text, &file);
        judge_by_content(from, path, text, &file);
        size = strlen(text) > size ? strlen(text) : size;
    }
    if (file.fit == NAME_UNRELATED && !from->student->other_file)
        from->student->other_file = str_copy(path);
    if (file.fit == NAME_UNRELATED && !file_name_is_header(path) &&
        !store_may_need(from->store, path))
        return;
    file.refusal = refusal ? str_copy(refusal) : check_source_size(&from->store->limits, size);
    if (!file.refusal &&
        (!text || str_starts_with(text, "{\\rtf") || str_starts_with(text, "%PDF")))
        file.refusal =
            str_copy(text ? "it is not plain text"
                          : "it is neither text nor a whole archive, and may be damaged");
    if (!file.refusal && size == 0 && file.fit > NAME_UNRELATED)
        file.refusal = str_copy("it is empty, so the upload may have failed");
    if (!file.refusal)
        file.digest = store_save(from->store, text);
    add(from, path, file);
}

static char *check_inner_entry(const Container *archive, const Entry *entry) {
    const UploadLimits *limits = &archive->store->limits;
    Student *student = archive->student;
    const size_t most_bytes = (size_t)limits->archive_mb << 20;
    if (archive->depth > limits->archive_depth)
        return past_limit("it nests archives deeper", "archive_depth", limits->archive_depth);
    if (++student->archive_files > limits->archive_files)
        return past_limit("it holds more files", "archive_files", limits->archive_files);
    if (entry->size > most_bytes || (student->archive_bytes += entry->size) > most_bytes)
        return past_limit("it unpacks to more", "archive_mb", limits->archive_mb);
    if (file_name_leads_outside(entry->path))
        return str_format("its entry %s leads out of its folder", entry->path);
    if (entry->type == ENTRY_LINK)
        return str_format("its entry %s is a link", entry->path);
    return NULL;
}

static char *take_entry(const Container *from, const char *path, const Entry *entry);

static bool on_inner_entry(void *context, const Entry *entry) {
    Container *archive = context;
    archive->refusal = check_inner_entry(archive, entry);
    if (!archive->refusal && !file_name_is_ignored(entry->path)) {
        AUTO_FREE char *path = str_format("%s/%s", archive->path, entry->path);
        archive->refusal = take_entry(archive, path, entry);
    }
    return !archive->refusal;
}

static char *take_bytes(const Container *from, const char *path, const StrBuf *bytes) {
    /* These are zip files too, but hold no work. */
    static Pattern document = {.text = "\\.((doc|xls|ppt)x|od[tsp]|pages|jar|npz|whl)$"};
    AUTO_FREE char *text = text_from_file(strbuf_text(bytes), bytes->length);
    if (!text && !pattern_find(&document, path, NULL) && bytes_are_archive(bytes)) {
        Container archive = {from->store, from->student, from->origin, path, from->depth + 1, NULL};
        AUTO_FREE char *damage = walk_bytes(bytes, on_inner_entry, &archive);
        return damage ? str_format("%s is damaged (%s)", path_name(path), damage) : archive.refusal;
    }
    HandIn content = {.defines = ANY_LAB};
    if (text && file_name_is_archive(path))
        store_recognize(from->store, text, &content);
    if (file_name_is_archive(path) && content.defines == ANY_LAB)
        return str_format("%s cannot be unpacked; it is damaged, cut short or of an unknown kind",
                          path_name(path));
    take_file(from, path, text, bytes->length, NULL);
    return NULL;
}

/* Returns NULL, or why the whole upload is refused. */
static char *take_entry(const Container *from, const char *path, const Entry *entry) {
    if (entry->type == ENTRY_UNREADABLE)
        return str_copy("it cannot be read");
    if (entry->type == ENTRY_FOLDER)
        return NULL;
    const int most_mb = from->store->limits.archive_mb;
    AUTO_STRBUF StrBuf bytes = {0};
    AUTO_FREE char *unread = entry->type == ENTRY_LINK
                                 ? str_copy("it is a link")
                                 : entry_read(entry, (size_t)most_mb << 20, &bytes);
    if (from->depth > 0 && bytes.length > entry->size) /* it may hold more than it declares */
        from->student->archive_bytes += bytes.length - entry->size;
    if (!unread)
        return take_bytes(from, path, &bytes);
    const bool too_large =
        (entry->size > bytes.length ? entry->size : bytes.length) > (size_t)most_mb << 20;
    AUTO_FREE char *cause =
        too_large ? past_limit("it is larger", "archive_mb", most_mb) : str_copy(unread);
    if (from->depth > 0 || file_name_is_archive(path))
        return str_copy(cause);
    take_file(from, path, NULL, 0, cause);
    return NULL;
}

void upload_take(Store *store, Student *student, const Origin *origin, const Entry *entry) {
    const Container download = {.store = store, .student = student, .origin = origin};
    const size_t files_before = student->files.count;
    char *refusal = NULL;
    if (file_name_leads_outside(entry->path))
        refusal = str_copy("it leads out of its folder");
    else if (entry->archive && entry->type == ENTRY_LINK)
        refusal = str_copy("it is a link");
    else if (!file_name_is_ignored(origin->file))
        refusal = take_entry(&download, origin->file, entry);
    if (!refusal)
        return;
    for (; student->files.count > files_before; student->files.count--) {
        free(student->files.items[student->files.count - 1].path);
        free(student->files.items[student->files.count - 1].refusal);
    }
    add(&download, origin->file[0] ? origin->file : entry->path,
        (HandIn){.lab = ANY_LAB, .fit = NAME_EXACT, .defines = ANY_LAB, .refusal = refusal});
}
