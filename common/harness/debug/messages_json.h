/** @file messages_json.h
 *  The messages of the Debug Adapter Protocol, on what were standard input and output. */
#ifndef HARNESS_DEBUG_MESSAGES_JSON_H
#define HARNESS_DEBUG_MESSAGES_JSON_H

#include "base/record.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/** The link to an editor. */
typedef struct {
    FILE *in;     /**< Where requests come from. */
    FILE *out;    /**< Where responses and events go. */
    int printed;  /**< A file of what nvcc and the program have printed. */
    off_t passed; /**< How much of that the editor has been sent. */
    int sequence; /**< The number of the last message sent. */
} Editor;

/** Takes over the standard streams, so that nothing else can write among the messages. */
bool editor_open(Editor *editor);

/** @return The next request, or NULL if the editor has gone or sends something else. */
json_t *editor_receive(Editor *editor);

/** Answers @p request with @p body, which is taken over and may be NULL; or with @p error. */
void editor_respond(Editor *editor, const json_t *request, json_t *body, const char *error);

/** Sends an event; @p body is as above. */
void editor_notify(Editor *editor, const char *event, json_t *body);

/** Sends what has been printed since the last call, and then @p text, to the editor's console. */
void editor_show(Editor *editor, const char *text);

#endif
