/** @file output.h
 *  Where a finished finding goes: standard error or the embedding program, and the findings
 *  file. */
#ifndef SIM_REPORT_OUTPUT_H
#define SIM_REPORT_OUTPUT_H

#include <jansson.h>

/** Adds "text" to @p finding and delivers it. @p rank counts the findings of its kind from 1;
 *  standard error gets only the first few. */
void output_finding(json_t *finding, unsigned rank);

#endif
