/** @file leak.h
 *  The leak warning: an allocation that was never freed. */
#ifndef SIM_RUNTIME_CHECK_LEAK_H
#define SIM_RUNTIME_CHECK_LEAK_H

/** Reports what is still allocated, once for each line that allocated some of it. */
void report_leaks(void);

#endif
