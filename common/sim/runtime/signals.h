/** @file signals.h
 *  Catches the host's faults, to tell those that CUDA explains from ordinary crashes. */
#ifndef SIM_RUNTIME_SIGNALS_H
#define SIM_RUNTIME_SIGNALS_H

/** Installs the handlers. Whatever they do not explain goes to the handlers before them. */
void signals_install(void);

#endif
