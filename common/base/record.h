/** @file record.h
 *  Reads and writes C structs as JSON. One table of fields serves both directions, so the two
 *  cannot disagree, and no other code spells a key.
 *
 *      RECORD(POINT, Point, FIELD(Point, x), FIELD(Point, name, OMIT_IF_EMPTY));
 */
#ifndef BASE_RECORD_H
#define BASE_RECORD_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

/** How a value is held in C. */
typedef enum {
    SCHEMA_TEXT,    /**< A `const char *`. It passes through str_printable() both ways. */
    SCHEMA_BOOL,    /**< A bool. */
    SCHEMA_INTEGER, /**< An integer of 4 or 8 bytes. */
    SCHEMA_INDEX,   /**< A `long long` that is -1 for JSON's null. */
    SCHEMA_REAL,    /**< A double. One that is not finite is null. */
    SCHEMA_ENUM,    /**< An enum, written as one of Schema::names. */
    SCHEMA_RECORD,  /**< A struct with Schema::fields. */
    SCHEMA_POINTER, /**< A pointer to one Schema::item. */
    SCHEMA_LIST     /**< A LIST of Schema::item. */
} SchemaKind;

/** The type of a value. */
typedef struct Schema {
    SchemaKind kind;                  /**< Which of the other members apply. */
    size_t size;                      /**< Its bytes in C. */
    const char *const *names;         /**< By enumerator, and then NULL. */
    const struct RecordField *fields; /**< The last has no key. */
    const struct Schema *item;        /**< What it holds or points to. */
} Schema;

/** What is written for a field that is zero, false or NULL. */
typedef enum { ALWAYS_PRESENT, OMIT_IF_EMPTY, NULL_IF_EMPTY } Presence;

/** One member of a struct. */
typedef struct RecordField {
    const char *key;      /**< With "", the member's own fields join those of the struct. */
    size_t offset;        /**< Where it is. */
    const Schema *schema; /**< Its type. */
    Presence presence;    /**< A field that is ALWAYS_PRESENT must be there to be read. */
    /** For a union: picks the schema by the fields before it. NULL leaves the field out. */
    const Schema *(*choose)(const void *record);
} RecordField;

/** @{ */
/** The schemas of plain values. */
extern const Schema AS_TEXT, AS_BOOL, AS_INT, AS_LONG, AS_INDEX, AS_REAL;
/** @} */

/** The schema of a pointer to @p schema. */
#define POINTER_TO(schema) (&(const Schema){SCHEMA_POINTER, sizeof(void *), .item = &(schema)})
/** The schema of a LIST of @p schema. */
#define LIST_OF(schema) (&(const Schema){SCHEMA_LIST, sizeof(Texts), .item = &(schema)})
/** The schema of an enum with these @p spellings. */
#define ONE_OF(spellings) (&(const Schema){SCHEMA_ENUM, sizeof(int), .names = (spellings)})

/** A field with any key and schema; more of RecordField may follow. */
#define FIELD_AS(json_key, Type, member, ...) \
    { .key = json_key, .offset = offsetof(Type, member), .schema = __VA_ARGS__ }
/** A field whose key is its member's name. */
#define FIELD_OF(Type, member, ...) FIELD_AS(#member, Type, member, __VA_ARGS__)
/** The same for a plain value, whose schema follows from its C type. */
#define FIELD(Type, member, ...) \
    FIELD_OF(Type, member, \
             _Generic(((Type *)0)->member, const char * : &AS_TEXT, bool : &AS_BOOL, int : &AS_INT, \
                      long long : &AS_LONG, uint64_t : &AS_LONG, double : &AS_REAL), \
             ##__VA_ARGS__)
/** Defines the Schema @p name for the struct @p Type. */
#define RECORD(name, Type, ...) \
    const Schema name = {SCHEMA_RECORD, sizeof(Type), \
                         .fields = (const RecordField[]){__VA_ARGS__, {0}}}

/** @return @p value as JSON text, on one line unless @p indented, for the caller to free. */
char *record_write(const Schema *schema, const void *value, bool indented);

/** Fills the zeroed @p value from JSON @p text, which may be NULL. Unknown keys are ignored.
 *  @return False if the text is not JSON, or a field is missing or has another type. */
bool record_read(const Schema *schema, const char *text, Arena *arena, void *value);

/** @return @p value for a larger document that jansson writes; the caller owns it. */
struct json_t *record_to_json(const Schema *schema, const void *value);

/** @return @p text as a JSON string, whatever its bytes; the caller owns it. */
struct json_t *record_json_text(const char *text);

#endif
