/** @file argument.h
 *  The values that pass between a test and the student's function. Tests build them with the
 *  macros of labtest.h. */
#ifndef HARNESS_ARGUMENT_H
#define HARNESS_ARGUMENT_H

#include <stddef.h>

/** The most parameters that a lab's function can have. */
enum { MAX_ARGUMENTS = 16 };

/** The classes of type that a signature can use. */
typedef enum { KIND_VOID, KIND_INTEGER, KIND_REAL, KIND_POINTER } ValueKind;

/** Where the worker puts an array. */
typedef enum { PLACE_HOST, PLACE_PINNED, PLACE_DEVICE } Place;

/** Which ways an array travels; a pointer with neither is passed as it is. */
enum { FLOW_IN = 1, FLOW_OUT = 2 };

/** A scalar argument or a returned value. */
typedef union {
    long long integer; /**< Any integer type. */
    double real;       /**< A float or a double. */
    void *pointer;     /**< An address in the worker. */
} LabValue;

/** One argument of a call. */
typedef struct {
    ValueKind kind;    /**< KIND_VOID ends a list. */
    LabValue scalar;   /**< For all but arrays. */
    unsigned flow;     /**< FLOW_IN, FLOW_OUT or both for an array; otherwise 0. */
    Place place;       /**< For an array. */
    void *data;        /**< The test's own copy of an array. */
    size_t size_bytes; /**< The size of an array. */
} LabArgument;

#endif
