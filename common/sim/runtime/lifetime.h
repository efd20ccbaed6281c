/** @file lifetime.h
 *  The start and the end of a simulated program. */
#ifndef SIM_RUNTIME_LIFETIME_H
#define SIM_RUNTIME_LIFETIME_H

/** Attaches the checkers, unless that is done. A program that never calls CUDA pays nothing. */
void lifetime_start(void);

/** Tells the findings that were waiting to see what the program would do next. For a program
 *  that is about to end early. */
void lifetime_settle(void);

/** Tells every finding and exits with status 86, because the program cannot go on. */
_Noreturn void lifetime_abandon(void);

#endif
