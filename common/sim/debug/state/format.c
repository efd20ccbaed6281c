/** @file format.c
 *  Writes values and types as gdb does. */
#include "sim/debug/state/expression.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/str.h"

enum { MOST_ELEMENTS = 200, SHORTEST_REPEAT = 10, MOST_READ = 100000, DEEPEST_VALUE = 20 };

typedef struct {
    const Debugger *debugger;
    View view;
    char format;
    int shown, read, depth; /* elements so far, and the present nesting */
} Printer;

static char *text_of(Printer *printer, Datum datum);

char *type_text(const DebugType *type) {
    if (!type || type->kind == TYPE_SCALAR || type->kind == TYPE_RECORD)
        return str_copy(!type ? "void" : type->name ?: "{...}");
    AUTO_STRBUF StrBuf extents = {0};
    const DebugType *element = type->kind == TYPE_POINTER ? type->inner : type;
    for (; element && element->kind == TYPE_ARRAY; element = element->inner)
        strbuf_addf(&extents, "[%.0" PRIu64 "]",
                    element->size / (debug_type_size(element->inner) ?: 1));
    AUTO_FREE char *name = type_text(element);
    const char *star = type->kind != TYPE_POINTER ? "" : extents.length ? "(*)" : "*";
    return str_format("%s%s%s%s", name, str_ends_with(name, "*") ? "" : " ", star,
                      strbuf_text(&extents));
}

static char *binary_text(uint64_t bits) {
    StrBuf text = {0};
    for (int bit = 63; bit >= 0; bit--)
        if (bits >> bit || bit == 0)
            strbuf_add(&text, bits >> bit & 1 ? "1" : "0");
    return strbuf_take(&text);
}

static void add_character(StrBuf *text, unsigned char code, unsigned char quote) {
    static const char controls[] = "\a\b\t\n\v\f\r";
    const char *control = code ? strchr(controls, code) : NULL;
    if (control || code == quote || code == '\\')
        strbuf_addf(text, "\\%c", control ? "abtnvfr"[control - controls] : code);
    else
        strbuf_addf(text, isascii(code) && isprint(code) ? "%c" : "\\%03o", code);
}

static char *character_text(int64_t value) {
    AUTO_STRBUF StrBuf character = {0};
    add_character(&character, (unsigned char)value, '\'');
    return str_format("%" PRId64 " '%s'", value, strbuf_text(&character));
}

static char natural_format(const DebugType *type) {
    static const char letters[] = {
        [ENCODING_BOOLEAN] = 'b',     [ENCODING_FLOAT] = 'f',    [ENCODING_SIGNED] = 'd',
        [ENCODING_SIGNED_CHAR] = 'c', [ENCODING_UNSIGNED] = 'u', [ENCODING_UNSIGNED_CHAR] = 'c'};
    return type->encoding < sizeof letters && letters[type->encoding] ? letters[type->encoding]
                                                                      : 'x';
}

/* A format shows the same bits in another way; only /c converts the value. */
static char *scalar_text(Datum datum, char format) {
    const int64_t value = datum_integer(datum);
    const unsigned spare = 64 - 8 * datum.type->size;
    const uint64_t bits = datum.bits << spare >> spare;
    FOR_EACH (enumerator, datum.type->enumerators)
        if (!format && enumerator->value << spare >> spare == bits)
            return str_copy(enumerator->name);
    if (format == 'f' && datum.type->size >= sizeof(float))
        datum.type = datum.type->size == sizeof(float) ? &FLOAT_TYPE : &DOUBLE_TYPE;
    switch (format ?: natural_format(datum.type)) {
    case 'b':
        return bits > 1 ? str_format("%" PRIu64, bits) : str_copy(bits ? "true" : "false");
    case 'f':
        return str_format(datum.type->size == 8 ? "%.17g" : "%.9g", datum_real(datum));
    case 'c':
        return character_text(datum.type->size == 1 ? value : (signed char)value);
    case 'd':
        return str_format("%" PRId64, (int64_t)(bits << spare) >> spare);
    case 'u':
        return str_format("%" PRIu64, bits);
    case 'o':
        return str_format("%#" PRIo64, bits);
    case 't':
        return binary_text(bits);
    default:
        return str_format("0x%" PRIx64, bits);
    }
}

static char *record_text(Printer *printer, Datum record) {
    AUTO_STRLIST StrList parts = {0};
    for (size_t i = 0; i < record.type->member_count; i++) {
        const Member *member = &record.type->members[i];
        AUTO_FREE char *value = text_of(printer, datum_of_member(record, member));
        strlist_addf(&parts, "%s%s%s", member->name ?: "", member->name ? " = " : "", value);
    }
    AUTO_FREE char *joined = strlist_join(&parts, ", ");
    return str_format("{%s}", joined);
}

static void add_run(Printer *printer, StrList *parts, const char *text, uint64_t length) {
    if (length >= SHORTEST_REPEAT)
        strlist_addf(parts, "%s <repeats %" PRIu64 " times>", text, length);
    for (uint64_t i = 0; length < SHORTEST_REPEAT && i < length; i++)
        strlist_add(parts, text);
    printer->shown += length < SHORTEST_REPEAT ? (int)length : SHORTEST_REPEAT;
}

/** @return NULL unless the array is a short one of `char` that can all be read. An array of
 *  `unsigned char` usually holds numbers, so it is not shown as text. */
static char *string_text(const Printer *printer, Datum array) {
    unsigned char bytes[MOST_ELEMENTS];
    const uint64_t size = array.type->size;
    if (printer->format || size > sizeof bytes || !array.type->inner ||
        !str_equal(array.type->inner->name, "char") ||
        memory_peek(printer->debugger, printer->view, array.bits, size, bytes))
        return NULL;
    AUTO_STRBUF StrBuf text = {0};
    for (uint64_t i = 0; i < size - (bytes[size - 1] == 0); i++)
        add_character(&text, bytes[i], '"');
    return str_format("\"%s\"", strbuf_text(&text));
}

static char *array_text(Printer *printer, Datum array) {
    const DebugType *type = array.type->inner;
    const uint64_t count = array.type->size / (debug_type_size(type) ?: 1);
    if (count == 0 || !array.is_in_memory)
        return array.is_in_memory ? str_format("0x%" PRIx64, array.bits)
                                  : str_copy("<unavailable>");
    char *string = string_text(printer, array);
    if (string)
        return string;
    AUTO_STRLIST StrList parts = {0};
    AUTO_FREE char *run = NULL;
    uint64_t at = 0, run_length = 0;
    for (; at < count && printer->shown < MOST_ELEMENTS && printer->read++ < MOST_READ; at++) {
        char *text = text_of(printer, (Datum){type, true, .bits = array.bits + at * type->size});
        const bool is_same = str_equal(text, run);
        if (!is_same)
            add_run(printer, &parts, run, run_length);
        run_length = is_same ? run_length + 1 : 1;
        free(run);
        run = text;
    }
    add_run(printer, &parts, run, run_length);
    AUTO_FREE char *joined = strlist_join(&parts, ", ");
    return str_format("{%s%s}", joined, at < count ? "..." : "");
}

/** CUDA's 16-bit numbers are structs that hold the bits. @return NULL if @p datum is not one. */
static char *half_text(const Printer *printer, Datum datum) {
    const bool is_half = str_equal(datum.type->name, "__half");
    if (printer->format || !(is_half || str_equal(datum.type->name, "__nv_bfloat16")) ||
        !find_member(datum, "__x", &datum))
        return NULL;
    datum = datum_loaded(printer->debugger, datum, printer->view);
    if (datum.problem)
        return NULL;
    const uint64_t bits = datum.bits & UINT16_MAX, size = bits & INT16_MAX,
                   sign = (bits ^ size) << 16;
    const uint64_t top = size >= 0x7C00 ? 0x7F800000 : 0; /* infinity or NaN */
    const double real =
        is_half ? datum_real((Datum){&FLOAT_TYPE, .bits = sign | top | size << 13}) * 0x1p112
                : datum_real((Datum){&FLOAT_TYPE, .bits = bits << 16});
    return str_format("%.5g", real);
}

static char *text_of(Printer *printer, Datum datum) {
    datum = datum_loaded(printer->debugger, datum, printer->view);
    if (datum.problem)
        return str_format(str_equal(datum.problem, "unavailable") ? "<%s>" : "<unavailable: %s>",
                          datum.problem);
    if (datum.type->kind <= TYPE_POINTER)
        return datum.type->size - 1 < 8 ? scalar_text(datum, printer->format)
                                        : str_copy("<unavailable>");
    char *half = half_text(printer, datum);
    if (half)
        return half;
    if (printer->depth == DEEPEST_VALUE)
        return str_copy("{...}");
    printer->depth++;
    char *text =
        datum.type->kind == TYPE_ARRAY ? array_text(printer, datum) : record_text(printer, datum);
    printer->depth--;
    return text;
}

char *datum_text(const Debugger *debugger, Datum datum, View view, char format) {
    return text_of(&(Printer){debugger, view, .format = format}, datum);
}
