/** @file lab_test.h
 *  What the debugger adds when its program is a lab's test: it shows the student's own file, stops
 *  when a wrong result is ready, and knows where that result's first wrong element came from. */
#ifndef SIM_DEBUG_LAB_TEST_H
#define SIM_DEBUG_LAB_TEST_H

#include "sim/debug/debugger.h"
#include "sim/debug/test_notes.h"

/** Reads the test's notes, if there are any. Call it before the source map is read. */
void lab_test_attach(Debugger *debugger);

/** The device's element that became the first wrong one. It fails if there is none. */
Input lab_test_wrong_element(Debugger *debugger);

/** Where the harness reads what `origin` has said; NULL if the program is no test. */
OriginAnswer *lab_test_answer(void);

#endif
