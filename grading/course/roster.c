/** @file roster.c
 *  Finds the header in a CSV file, and reads the people below it. */
#include "course/roster.h"

#include "values/moment.h"
#include "values/pattern.h"
#include "values/text.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

/* Headings as text_key() gives them. */
static const char *const known_headings[ROSTER_COLUMNS] = {
    [ROSTER_LOGIN] = " username sisloginid login loginid user netid ",
    [ROSTER_NUMBER] = " sisuserid studentid sid idnumber orgdefinedid studentnumber studentno ",
    [ROSTER_ID] = " id userid ",
    [ROSTER_EMAIL] = " email emailaddress ",
    [ROSTER_PARTICIPANT] = " identifier ",
    [ROSTER_NAME] = " student name fullname studentname ",
    [ROSTER_FIRST_NAME] = " firstname givenname ",
    [ROSTER_LAST_NAME] = " lastname surname familyname ",
    [ROSTER_SECTION] = " section ",
    [ROSTER_SUBMITTED] = " lastmodifiedsubmission submitted "};

typedef struct {
    StrList *rows;
    size_t count;
    StrList open_row;
    bool well_formed;
    size_t header;                /* the row that names the most columns */
    int named;                    /* how many it names */
    int position[ROSTER_COLUMNS]; /* of each column in a row, or -1 */
} Table;

static void on_cell(void *bytes, size_t size, void *context) {
    Table *table = context;
    AUTO_FREE char *raw = str_copy_n(bytes ? bytes : "", size);
    AUTO_FREE char *spaced = str_replace(raw, "\u00a0", " ");
    AUTO_STRLIST StrList words = strlist_split(spaced, " \t\n");
    AUTO_FREE char *line = strlist_join(&words, " ");
    AUTO_FREE char *cell = text_printable(line);
    strlist_add(&table->open_row, cell);
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    Table *table = context;
    table->rows = memory_resize(table->rows, table->count + 1, sizeof *table->rows);
    table->rows[table->count++] = table->open_row;
    table->open_row = (StrList){0};
}

static int is_blank(unsigned char character) {
    return character == ' '; /* libcsv would drop tabs too, which may be separators */
}

/* Returns how many of the columns the row names, or 0 if none of those identifies anyone. */
static int locate_columns(const StrList *row, int position[ROSTER_COLUMNS]) {
    int named = 0;
    bool identifies = false;
    for (int column = 0; column < ROSTER_COLUMNS; column++)
        position[column] = -1;
    for (size_t i = 0; i < row->count; i++) {
        AUTO_FREE char *key = text_key(row->items[i]);
        AUTO_FREE char *word = str_format(" %s ", key);
        for (int column = 0; column < ROSTER_COLUMNS; column++) {
            if (position[column] >= 0 || !strstr(known_headings[column], word))
                continue;
            position[column] = (int)i;
            named++;
            identifies |= column <= ROSTER_LAST_NAME;
        }
    }
    return identifies ? named : 0;
}

static void find_header(Table *table) {
    enum { ROWS_SEARCHED = 30 };
    for (size_t i = 0; i < table->count && i < ROWS_SEARCHED; i++) {
        int position[ROSTER_COLUMNS];
        const int named = locate_columns(&table->rows[i], position);
        if (named <= table->named)
            continue;
        table->named = named;
        table->header = i;
        memcpy(table->position, position, sizeof position);
    }
}

static Table parse_table(const char *text, char separator) {
    Table table = {0};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, is_blank);
    csv_parse(&parser, text, strlen(text), on_cell, on_row, &table);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI); /* an open quote would swallow people */
    table.well_formed = csv_fini(&parser, on_cell, on_row, &table) == 0;
    csv_free(&parser);
    find_header(&table);
    return table;
}

static void table_free(Table *table) {
    for (size_t i = 0; i < table->count; i++)
        strlist_free(&table->rows[i]);
    free(table->rows);
    strlist_free(&table->open_row);
}

static Table best_table(const char *text) {
    Table best = parse_table(text, ',');
    for (const char *separator = ";\t|"; *separator; separator++) {
        Table other = parse_table(text, *separator);
        if (other.named > best.named) {
            table_free(&best);
            best = other;
        } else {
            table_free(&other);
        }
    }
    return best;
}

static const char *cell_at(const Table *table, const StrList *row, RosterColumn column) {
    const int position = table->position[column];
    const char *cell = position >= 0 && (size_t)position < row->count ? row->items[position] : "";
    if (column == ROSTER_PARTICIPANT && str_starts_with(cell, "Participant "))
        return cell + strlen("Participant ");
    /* Brightspace puts # before an id, and a spreadsheet ' before one that must stay text. */
    return cell + (column < ROSTER_ID_COLUMNS && (*cell == '#' || *cell == '\''));
}

static Person read_person(const Table *table, const StrList *row) {
    static Pattern whole_with_decimals = {.text = "^[0-9]+[.,]0+$"};
    Person person = {0};
    for (int column = 0; column < ROSTER_COLUMNS; column++)
        person.cells[column] = str_copy(cell_at(table, row, column));
    for (int column = 0; column < ROSTER_ID_COLUMNS; column++)
        if (pattern_find(&whole_with_decimals, person.cells[column], NULL))
            *strpbrk(person.cells[column], ".,") = '\0';
    if (!person.cells[ROSTER_NAME][0]) {
        AUTO_FREE char *joined =
            str_format("%s %s", person.cells[ROSTER_FIRST_NAME], person.cells[ROSTER_LAST_NAME]);
        free(person.cells[ROSTER_NAME]);
        person.cells[ROSTER_NAME] = str_trimmed(joined);
    }
    return person;
}

const char *person_id(const Person *person) {
    int column = 0;
    while (column < ROSTER_NAME && !person->cells[column][0])
        column++;
    return person->cells[column];
}

bool person_has_id(const Person *person, const char *id) {
    for (int column = 0; column < ROSTER_ID_COLUMNS; column++)
        if (text_same_id(person->cells[column], id))
            return true;
    return false;
}

/* Exports have blank rows, Canvas's row of maximums and its test student; pasting two exports
 * together repeats the header. */
static bool is_somebody(const Table *table, const StrList *row, const Person *person) {
    int position[ROSTER_COLUMNS];
    AUTO_FREE char *name = text_key(person->cells[ROSTER_NAME]);
    AUTO_FREE char *id = text_key(person_id(person));
    return id[0] && locate_columns(row, position) < table->named &&
           !str_equal(name, "pointspossible") &&
           !str_equal(person->cells[ROSTER_NAME], "Student, Test");
}

static const Person *find_same_id(const Roster *roster, const Person *person) {
    for (size_t i = 0; i < roster->count; i++)
        if (text_same_id(person_id(&roster->people[i]), person_id(person)))
            return &roster->people[i];
    return NULL;
}

/* A spreadsheet turns a long number into 2.03E+11, and its last digits are lost. */
static const char *find_rounded_id(const Person *person) {
    for (int column = 0; column < ROSTER_ID_COLUMNS; column++) {
        const char *id = person->cells[column];
        if (strcasestr(id, "e+") && !id[strspn(id, "0123456789.,eE+")])
            return id;
    }
    return NULL;
}

static char *add_person(Roster *roster, const Table *table, const StrList *row) {
    Person person = read_person(table, row);
    const char *name = person.cells[ROSTER_NAME];
    const char *submitted = person.cells[ROSTER_SUBMITTED];
    const Person *earlier = find_same_id(roster, &person);
    char *error = NULL;
    if (find_rounded_id(&person)) {
        error = str_format("a spreadsheet has rounded the id %s; format its column as text",
                           find_rounded_id(&person));
    } else if (strpbrk(submitted, "0123456789") && !moment_parse(submitted)) {
        error = str_format("cannot tell when '%s' is; write the year first, as in 2030-03-04 "
                           "21:05, or remove that column",
                           submitted);
    } else if (earlier && !str_equal(earlier->cells[ROSTER_NAME], name)) {
        error = str_format("'%s' and '%s' have the same id, %s", earlier->cells[ROSTER_NAME], name,
                           person_id(&person));
    } else if (!earlier && is_somebody(table, row, &person)) {
        AUTO_FREE char *last_first =
            str_format("%s %s", person.cells[ROSTER_LAST_NAME], person.cells[ROSTER_FIRST_NAME]);
        text_add_name_keys(&person.name_keys, name);
        text_add_name_keys(&person.name_keys, last_first);
        roster->people = memory_resize(roster->people, roster->count + 1, sizeof person);
        roster->people[roster->count++] = person;
        return NULL;
    }
    for (int column = 0; column < ROSTER_COLUMNS; column++)
        free(person.cells[column]);
    return error;
}

static size_t filled_width(const StrList *row) {
    size_t width = row->count;
    while (width > 0 && !row->items[width - 1][0])
        width--;
    return width;
}

static char *read_people(const char *path, const Table *table, Roster *roster) {
    strlist_add_all(&roster->headings, strlist_argv(&table->rows[table->header]));
    for (int column = 0; column < ROSTER_COLUMNS; column++)
        roster->has[column] = table->position[column] >= 0;
    for (size_t i = table->header + 1; i < table->count; i++) {
        AUTO_FREE char *error =
            filled_width(&table->rows[i]) > roster->headings.count
                ? str_copy("it has more cells than the header; quote a name that holds a comma")
                : add_person(roster, table, &table->rows[i]);
        if (error)
            return str_format("%s: row %zu: %s", path, i + 1, error);
    }
    return roster->count ? NULL : str_format("%s: nobody is listed below the header", path);
}

char *roster_load(const char *path, Roster *roster) {
    *roster = (Roster){0};
    char *error = NULL;
    AUTO_FREE char *text = text_load(path, &error);
    if (!text)
        return error;
    Table table = best_table(text);
    if (!table.named)
        error = str_format("%s: found no header; name the columns in a row above the students, "
                           "such as Username,Name (ID, Student ID and Email also serve)",
                           path);
    else if (!table.well_formed)
        error = str_format("%s: row %zu: a quotation mark is never closed", path, table.count + 1);
    else
        error = read_people(path, &table, roster);
    table_free(&table);
    return error;
}
