/** @file fatbin.c
 *  A fat binary is a header and a run of entries, each a header and a payload. NVIDIA does not
 *  document the layout; the fields here are those that can be seen in nvcc's output. */
#include "sim/ptx/fatbin.h"

#include <stdio.h>
#include <string.h>

#define FATBIN_MAGIC 0xBA55ED50u
enum { ENTRY_PTX = 1, COMPRESSED_WITH_LZ4 = 0x2000, COMPRESSED_WITH_ZSTD = 0x8000 };

typedef struct {
    uint32_t magic;
    uint16_t version;
    uint16_t header_size;
    uint64_t entries_size;
} FatbinHeader;

typedef struct {
    uint16_t kind;
    uint16_t version;
    uint32_t header_size;
    uint64_t payload_size;
    uint32_t compressed_size;
    uint32_t options_offset;
    uint32_t code_version;
    uint32_t architecture;
    uint32_t name_offset;
    uint32_t name_size;
    uint64_t flags;
} EntryHeader;

static bool refuse(PtxError *error, const char *reason) {
    snprintf(error->message, sizeof error->message, "%s", reason);
    return false;
}

size_t fatbin_size(const void *image) {
    FatbinHeader header;
    memcpy(&header, image, sizeof header);
    return header.magic == FATBIN_MAGIC ? header.header_size + header.entries_size : 0;
}

/** Reads the entry at @p offset; false if it does not fit within @p size. */
static bool read_entry(const char *image, size_t size, size_t offset, EntryHeader *entry) {
    size_t left = size - offset;
    if (left < sizeof *entry)
        return false;
    memcpy(entry, image + offset, sizeof *entry);
    return entry->header_size >= sizeof *entry && entry->header_size <= left &&
           entry->payload_size <= left - entry->header_size;
}

/* As a driver does, prefers the newest code that the device can run. Failing that, the oldest has
 * the fewest instructions that we lack. */
static bool is_better(uint32_t architecture, uint32_t best) {
    enum { NEWEST_SIMULATED = 80 };
    if (best == 0 || best > NEWEST_SIMULATED)
        return best == 0 || architecture < best;
    return architecture > best && architecture <= NEWEST_SIMULATED;
}

bool fatbin_find_ptx(const void *image, size_t size, FatbinPtx *ptx, PtxError *error) {
    FatbinHeader header;
    *ptx = (FatbinPtx){0};
    if (size < sizeof header || fatbin_size(image) == 0 || fatbin_size(image) > size)
        return refuse(error, "the device code is not a fat binary");
    memcpy(&header, image, sizeof header);
    size = fatbin_size(image);
    const char *problem = "the device code holds no PTX";
    EntryHeader entry;
    for (size_t at = header.header_size; at < size; at += entry.header_size + entry.payload_size) {
        if (!read_entry(image, size, at, &entry))
            return refuse(error, "the fat binary is damaged");
        if (entry.kind != ENTRY_PTX || !is_better(entry.architecture, ptx->capability))
            continue;
        if (entry.flags & (COMPRESSED_WITH_LZ4 | COMPRESSED_WITH_ZSTD)) {
            problem = "the PTX is compressed";
            continue;
        }
        const char *text = (const char *)image + at + entry.header_size;
        *ptx = (FatbinPtx){text, strnlen(text, entry.payload_size), entry.architecture};
    }
    return ptx->text || refuse(error, problem);
}
