/** @file render.h
 *  Findings as text that is safe to show on a terminal. */
#ifndef SIM_REPORT_RENDER_H
#define SIM_REPORT_RENDER_H

#include <jansson.h>
#include <stdbool.h>

/** @p text as a JSON string of at most about @p most_characters. Tabs become spaces; control
 *  characters and bytes that are not UTF-8 become question marks. */
json_t *render_tamed(const char *text, size_t most_characters);

/** The gcc-style diagnostic for a finding in the form that sim.h describes; free() it. */
char *render_finding(const json_t *finding, bool with_colour);

#endif
