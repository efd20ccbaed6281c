/** @file section.h
 *  Assembles the data of a PTX `.section` into bytes, and reads numbers back from them. */
#ifndef SIM_PTX_SECTION_H
#define SIM_PTX_SECTION_H

#include "sim/ptx/module_parts.h"

/** A section's bytes. Where the text gives a symbol's address, they hold the position of that
 *  symbol in the module's text; a section's own name counts as 0. */
typedef LIST(uint8_t) Section;

/** A position in a section. Reading past the end gives zeros. */
typedef struct {
    const uint8_t *next; /**< The next byte. */
    const uint8_t *end;  /**< Just past the last. */
} Cursor;

/** Assembles as much of a section as makes sense; free() its items. */
Section section_assemble(const PtxModule *module, SectionName name);

/** A cursor @p offset bytes into @p section. */
Cursor section_at(const Section *section, uint64_t offset);

/** Whether any bytes are left. */
static inline bool cursor_has_more(const Cursor *cursor) {
    return cursor->next < cursor->end;
}

/** Takes the next @p size bytes, or as many as there are. */
Cursor cursor_take(Cursor *cursor, uint64_t size);

/** Takes a little-endian number of at most 8 bytes. */
uint64_t cursor_number(Cursor *cursor, unsigned size);

/** Takes an unsigned LEB128 number. */
uint64_t cursor_leb128(Cursor *cursor);

#endif
