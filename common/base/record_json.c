/** @file record_json.c
 *  Walks a schema and a value together. */
#include "base/record.h"
#include "base/str.h"

#include <jansson.h>
#include <math.h>

const Schema AS_TEXT = {SCHEMA_TEXT, .size = sizeof(char *)};
const Schema AS_BOOL = {SCHEMA_BOOL, .size = sizeof(bool)};
const Schema AS_INT = {SCHEMA_INTEGER, .size = sizeof(int)};
const Schema AS_LONG = {SCHEMA_INTEGER, .size = sizeof(long long)};
const Schema AS_INDEX = {SCHEMA_INDEX, .size = sizeof(long long)};
const Schema AS_REAL = {SCHEMA_REAL, .size = sizeof(double)};

/** Any LIST, with its items as bytes. */
typedef LIST(char) __attribute__((may_alias)) AnyList;

static const Schema *schema_of(const RecordField *field, const void *record) {
    return field->choose ? field->choose(record) : field->schema;
}

/* A struct's padding may hold anything, so its first field decides. */
static bool is_empty(const Schema *schema, const char *value) {
    if (schema->kind == SCHEMA_RECORD)
        return is_empty(schema->fields->schema, value + schema->fields->offset);
    if (schema->kind == SCHEMA_LIST)
        return ((const AnyList *)value)->count == 0;
    size_t zeros = 0;
    while (zeros < schema->size && !value[zeros])
        zeros++;
    return zeros == schema->size;
}

static json_t *write_fields(const RecordField *field, const char *record) {
    json_t *object = json_object();
    for (; field->key; field++) {
        const Schema *schema = schema_of(field, record);
        const char *member = record + field->offset;
        if (schema && (field->presence == ALWAYS_PRESENT || !is_empty(schema, member))) {
            if (*field->key)
                json_object_set_new(object, field->key, record_to_json(schema, member));
            else
                json_object_update_new(object, record_to_json(schema, member));
        } else if (field->presence == NULL_IF_EMPTY) {
            json_object_set_new(object, field->key, json_null());
        }
    }
    return object;
}

static json_t *write_list(const Schema *item, const AnyList *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, record_to_json(item, list->items + i * item->size));
    return array;
}

json_t *record_json_text(const char *text) {
    AUTO_FREE char *clean = str_printable(text ? text : "");
    return json_string(clean);
}

json_t *record_to_json(const Schema *schema, const void *value) {
    switch (schema->kind) {
    case SCHEMA_TEXT:
        return record_json_text(*(const char *const *)value);
    case SCHEMA_BOOL:
        return json_boolean(*(const bool *)value);
    case SCHEMA_INTEGER:
        return json_integer(schema == &AS_INT ? *(const int *)value : *(const long long *)value);
    case SCHEMA_INDEX:
        return *(const long long *)value < 0 ? json_null() : record_to_json(&AS_LONG, value);
    case SCHEMA_REAL:
        return isfinite(*(const double *)value) ? json_real(*(const double *)value) : json_null();
    case SCHEMA_ENUM:
        return json_string(schema->names[*(const int *)value]);
    case SCHEMA_RECORD:
        return write_fields(schema->fields, value);
    case SCHEMA_POINTER:
        return record_to_json(schema->item, *(const void *const *)value);
    default:
        return write_list(schema->item, value);
    }
}

char *record_write(const Schema *schema, const void *value, bool indented) {
    json_auto_t *json = record_to_json(schema, value);
    return memory_checked(json_dumps(json, indented ? JSON_INDENT(2) : JSON_COMPACT));
}

static bool read_value(const Schema *schema, const json_t *json, Arena *arena, void *value);

static bool read_fields(const RecordField *field, const json_t *object, Arena *arena,
                        char *record) {
    for (; field->key; field++) {
        const Schema *schema = schema_of(field, record);
        if (!schema)
            continue;
        const json_t *json =
            json_object_get(object, *field->key ? field->key : schema->fields->key);
        if (field->presence != ALWAYS_PRESENT && (!json || json_is_null(json)))
            continue;
        if (!read_value(schema, *field->key ? json : object, arena, record + field->offset))
            return false;
    }
    return true;
}

static bool read_list(const Schema *item, const json_t *array, Arena *arena, AnyList *list) {
    list->count = list->capacity = json_array_size(array);
    list->items = arena_alloc(arena, list->count * item->size);
    for (size_t i = 0; i < list->count; i++)
        if (!read_value(item, json_array_get(array, i), arena, list->items + i * item->size))
            return false;
    return true;
}

static bool read_value(const Schema *schema, const json_t *json, Arena *arena, void *value) {
    const char *text = json_string_value(json);
    int *number = value;
    switch (schema->kind) {
    case SCHEMA_TEXT:
        return text && (*(const char **)value = arena_take(arena, str_printable(text)));
    case SCHEMA_BOOL:
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json);
    case SCHEMA_INTEGER:
        if (schema == &AS_INT)
            return (*number = (int)json_integer_value(json)) == json_integer_value(json) &&
                   json_is_integer(json);
        *(long long *)value = json_integer_value(json);
        return json_is_integer(json);
    case SCHEMA_INDEX:
        *(long long *)value = -1;
        return json_is_null(json) || read_value(&AS_LONG, json, arena, value);
    case SCHEMA_REAL:
        *(double *)value = json_is_null(json) ? NAN : json_number_value(json);
        return json_is_null(json) || json_is_number(json);
    case SCHEMA_ENUM:
        for (*number = 0; schema->names[*number] && !str_equal(schema->names[*number], text);)
            ++*number;
        return schema->names[*number] != NULL;
    case SCHEMA_RECORD:
        return json_is_object(json) && read_fields(schema->fields, json, arena, value);
    case SCHEMA_POINTER:
        *(void **)value = arena_alloc(arena, schema->item->size);
        return read_value(schema->item, json, arena, *(void **)value);
    default:
        return json_is_array(json) && read_list(schema->item, json, arena, value);
    }
}

bool record_read(const Schema *schema, const char *text, Arena *arena, void *value) {
    json_auto_t *json = text ? json_loads(text, 0, NULL) : NULL;
    return read_value(schema, json, arena, value);
}
