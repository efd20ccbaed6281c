/** @file tests/student/course.h
 *  A scratch course with labs 3 and 4, on which the commands are run as a student runs them. */
#ifndef TESTS_STUDENT_COURSE_H
#define TESTS_STUDENT_COURSE_H

#include "base/process.h"
#include "support/suite.h"

/** The file that the student edits, from the course's folder. */
#define LAB3 "labs/03-missing-barrier/lab3.cu"
/** Its solution. */
#define SOLUTION3 "solutions/03-missing-barrier/lab3.cu"

/** Lays the course out in the test's folder, under a name with a space, and moves there. */
void enter_course(void);

/** Runs `clinic` with these arguments, and requires the exit status @p status.
 *  @return All that it printed, which lasts until the next call. */
#define clinic(status, ...) run_expecting(status, STRINGS(clinic_path(), __VA_ARGS__))

/** Serves clinic(), for any program. */
const char *run_expecting(int status, const char *const *argv);

/** The path of `clinic`. */
const char *clinic_path(void);

/** Replaces @p from, which must be there, with @p to in the file at @p path. */
void edit(const char *path, const char *from, const char *to);

#endif
