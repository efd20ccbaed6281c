/** @file labtest.h
 *  All that a lab's tests use. They are Check tests, but the student's code is never in their
 *  process: lab_call() sends the arguments to a worker and brings the buffers back.
 *
 *  Each test gets a fresh worker, which serves all of that test's calls. When the test ends, the
 *  harness collects the worker's findings and applies the lab's rules to what it counted. */
#ifndef HARNESS_LABTEST_H
#define HARNESS_LABTEST_H

#include <check.h>
#include <stdbool.h>
#include <stddef.h>

#include "harness/argument.h"

/** Defined by each tests.c: adds its tests to @p tests, smallest input first. */
void lab_tests(TCase *tests);

/** Defined by a lab's visible tests.c if the lab has a `make bench`. It is written like a test,
 *  and calls lab_time_next_call(). */
void lab_benchmark(void);

/** @name Inputs
 *  Arrays belong to the harness and last until the test ends. Random numbers depend only on the
 *  seed, which is fixed for visible tests and secret for hidden ones, and on the test's place.
 *  @{ */

/** Names one of this test's sizes. Students see it in a report, and rules can use it. */
void lab_size(const char *name, long long value);

/** A zeroed array of @p count elements of @p type. */
#define LAB_ARRAY(type, count) ((type *)lab_allocate((size_t)(count), sizeof(type)))
/** The function behind LAB_ARRAY. */
void *lab_allocate(size_t count, size_t element_bytes);

/** A number from @p low to @p high, both included. */
int lab_random_int(int low, int high);
/** A number from @p low up to @p high. */
double lab_random_real(double low, double high);
/** An array of lab_random_int(). */
int *lab_random_ints(size_t count, int low, int high);
/** An array of lab_random_real(). */
float *lab_random_floats(size_t count, float low, float high);
/** @p length letters of @p alphabet, and a terminating zero. */
char *lab_random_text(size_t length, const char *alphabet);
/** @} */

/** @name Calling the student's code
 *  @{ */

/** An array that the function reads. It gets a copy in ordinary host memory. */
#define IN(array, count) lab_buffer((array), (count) * sizeof *(array), FLOW_IN)
/** An array that the function fills. On the host it starts as 0xff bytes: NaN, or -1. */
#define OUT(array, count) lab_buffer((array), (count) * sizeof *(array), FLOW_OUT)
/** An array that is sent, and brought back afterwards. */
#define INOUT(array, count) lab_buffer((array), (count) * sizeof *(array), FLOW_IN | FLOW_OUT)
/** Puts an array in device memory, allocated by the caller in the order of the arguments. */
#define DEVICE(buffer) lab_place((buffer), PLACE_DEVICE)
/** Puts an array in pinned memory. It is read back as the function returns, without a wait. */
#define PINNED(buffer) lab_place((buffer), PLACE_PINNED)
/** A scalar of any integer type, char and bool included. */
#define INT(value) ((LabArgument){.kind = KIND_INTEGER, .scalar.integer = (value)})
/** A float or a double. */
#define REAL(value) ((LabArgument){.kind = KIND_REAL, .scalar.real = (value)})
/** A pointer that an earlier call of this test returned, given as that call's result. */
#define HANDLE(result) ((LabArgument){.kind = KIND_POINTER, .scalar = (result)})

/** Calls one of the functions that lab.ini declares, such as
 *
 *      float ms = lab_call("scale", IN(x, n), OUT(y, n), INT(n), REAL(2.5)).real;
 *
 *  If the worker dies or breaks a limit, the test ends here and has failed.
 *  @return What the function returned, as a LabValue. */
#define lab_call(...) LAB_CALL_(__VA_ARGS__, (LabArgument){.kind = KIND_VOID})
/** @cond */
#define LAB_CALL_(function, ...) lab_invoke((function), (LabArgument[]){__VA_ARGS__})
LabValue lab_invoke(const char *function, const LabArgument *arguments);
LabArgument lab_buffer(const void *data, size_t size_bytes, unsigned flow);
LabArgument lab_place(LabArgument buffer, Place place);
/** @endcond */

/** In lab_benchmark(): repeats and times the next call, beside a device-to-device copy of
 *  @p copy_bytes. All of the call is timed, so give it DEVICE arrays to time kernels alone. */
void lab_time_next_call(size_t copy_bytes);

/** Whether this run is on a real GPU, where times differ from the simulator's model. */
bool lab_on_gpu(void);
/** @} */

/** @name Judging results
 *  The first mismatch ends the test. @p name is what the student's file calls the value. Reals
 *  are close when |got - expected| <= tolerance * max(1, |expected|); NaN is close to nothing.
 *  @{ */

/** Compares arrays of floats. */
void lab_expect_floats(const char *name, const float *got, const float *expected, size_t count,
                       double tolerance);
/** Compares arrays of doubles. */
void lab_expect_doubles(const char *name, const double *got, const double *expected, size_t count,
                        double tolerance);
/** Compares arrays of ints. */
void lab_expect_ints(const char *name, const int *got, const int *expected, size_t count);
/** Compares arrays of unsigned ints. */
void lab_expect_unsigneds(const char *name, const unsigned *got, const unsigned *expected,
                          size_t count);
/** Compares arrays of char or unsigned char. */
void lab_expect_bytes(const char *name, const void *got, const void *expected, size_t count);
/** Compares one number; a tolerance of 0 suits integers. */
void lab_expect_number(const char *name, double got, double expected, double tolerance);

/** For results with many right answers: fails the test unless @p holds, with a sentence for the
 *  student. Text from the worker may lack its terminating zero, so bound every scan of it. */
void lab_require(bool holds, const char *format, ...) __attribute__((format(printf, 2, 3)));

/** The same where `array[index]` is to blame, so that the student is told who wrote it. @p array
 *  is one that lab_call() has filled, of a type that the functions above compare. */
#define lab_require_at(holds, name, array, index, ...) \
    lab_require_element((holds), (name), (array), (index), \
                        _Generic(*(array), float : 0, double : 1, int : 2, unsigned : 3, char : 4, \
                                 unsigned char : 4), \
                        __VA_ARGS__)
/** The function behind lab_require_at(). */
void lab_require_element(bool holds, const char *name, const void *array, size_t index, int type,
                         const char *format, ...) __attribute__((format(printf, 6, 7)));
/** @} */

#endif
