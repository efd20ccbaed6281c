/** @file test_notes.h
 *  What the debugger is told about the lab's test that it replays. The harness writes it to a file,
 *  and both map that file, so the debugger can add which elements nothing wrote. */
#ifndef SIM_DEBUG_TEST_NOTES_H
#define SIM_DEBUG_TEST_NOTES_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The environment variable that names the file. */
#define TEST_NOTES_VARIABLE "CLINIC_DEBUG_TEST"

/** What became of one element of a result. */
typedef enum { ELEMENT_RIGHT, ELEMENT_WRONG, ELEMENT_UNWRITTEN } ElementState;

/** What a test found wrong. */
typedef enum {
    WRONG_NOTHING,
    WRONG_ARRAY,   /**< Some elements of an array. */
    WRONG_ELEMENT, /**< One element that it picked; that is then an array of one. */
    WRONG_NUMBER,  /**< A number, which may have come from anywhere. */
    WRONG_PROPERTY /**< Something else. */
} WrongKind;

/** The most sizes of a test that are tried as the length of a row, and the most loads kept. */
enum { MOST_ROW_LENGTHS = 8, MOST_LOADS_KEPT = 3 };

/** What `origin` has said, in parts. */
typedef struct {
    char writer[1000];                /**< A sentence or two on who wrote the element. */
    char source[200];                 /**< The line that did, after its number; or "". */
    int unset_line;                   /**< Where an uninitialized value in it was read, or 0. */
    size_t load_count;                /**< How many loads it was computed from. */
    char loads[MOST_LOADS_KEPT][400]; /**< The first of those. */
} OriginAnswer;

/** The file. */
typedef struct {
    char compiled[PATH_MAX];              /**< The copy of the source that was compiled. */
    char source[PATH_MAX];                /**< The student's own file. */
    WrongKind kind;                       /**< With WRONG_NOTHING, the rest is unused. */
    char message[300];                    /**< What the test says of it. */
    char name[64];                        /**< What the test calls the array or the number. */
    double number;                        /**< For WRONG_NUMBER: what the test got. */
    int call;                             /**< Which call gave it, from 0; -1 if none did. */
    int argument;                         /**< Which argument holds the array, from 0; or -1. */
    size_t offset;                        /**< Where it starts in that argument, in bytes. */
    size_t count;                         /**< The elements of the array. */
    size_t first;                         /**< The first that is wrong. */
    size_t shown_index;                   /**< What the student's code would call that one. */
    size_t element_size;                  /**< In bytes. */
    bool is_real;                         /**< The elements are floating-point numbers. */
    bool is_signed;                       /**< They are signed integers. */
    bool is_input;                        /**< The test gave them values before the call. */
    bool has_returned;                    /**< The debugger has stopped where the result is due. */
    OriginAnswer answer;                  /**< The debugger's last. */
    size_t row_lengths[MOST_ROW_LENGTHS]; /**< The test's sizes that divide #count, or 0. */
    uint8_t states[];                     /**< An ElementState for each element. */
} TestNotes;

/** The worker calls this for each array that it will send back, and with -1 and NULL for the call
 *  as a whole: before the call, and again with @p is_ready when the results are due. Only a program
 *  with the debugger defines it. */
void sim_debug_result(int call, int argument, const void *array, bool is_ready);

#endif
