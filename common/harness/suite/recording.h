/** @file recording.h
 *  Keeps one test for the debugger: what its worker is sent, and which elements came back wrong.
 *  Until recording_begin() has been called, the other functions do nothing. */
#ifndef HARNESS_RECORDING_H
#define HARNESS_RECORDING_H

#include "harness/course/expression.h"
#include "harness/suite/protocol.h"
#include "sim/debug/test_notes.h"

/** Which test to keep, and where. */
typedef struct {
    size_t test;            /**< Its place in the suite. No other test is run. */
    const char *input_path; /**< Gets all that the worker reads. */
    const char *notes_path; /**< Gets the TestNotes of a wrong result, without the two paths. */
} Recording;

/** Starts to record a test whose worker is sent @p setup. @p sizes must last as long as it. */
void recording_begin(const Recording *recording, const WorkerSetup *setup,
                     const NamedNumbers *sizes);

/** Adds a call that is about to be made. */
void recording_add_call(Request request, const LabArgument *arguments);

/** Adds a check that has failed, of the array @p got or of none. @p notes has all that the check
 *  itself knows. */
void recording_add_mismatch(TestNotes *notes, const void *got);

/** Whether a test is being recorded. */
bool recording_is_on(void);

#endif
