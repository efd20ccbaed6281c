/** @file connection.h
 *  Starts a program that was linked with the debugger, and sends it commands. The debugger itself
 *  is inside that program; see sim/debug/debugger.h. */
#ifndef HARNESS_DEBUG_CONNECTION_H
#define HARNESS_DEBUG_CONNECTION_H

#include "base/str.h"

#include <sys/types.h>

/** A running debugger. */
typedef struct {
    int channel;   /**< The socket to it. */
    pid_t process; /**< Its first process, which leads a group. SIGINT to it stops a kernel. */
} Connection;

/** How a command went. */
typedef enum { ANSWER_DONE, ANSWER_FAILED, ANSWER_CLOSED } Answer;

/** Starts @p argv with the standard input at @p input_path, or with ours if that is NULL, and waits
 *  until it takes commands. @p is_silent discards all that the program prints.
 *  @return false, with the reason on standard error unless it is silent, if it never does. */
bool connection_open(Connection *connection, const char *const *argv, const char *input_path,
                     bool is_silent);

/** Sends one command and waits for its answer, which is added to @p text; or which is printed as
 *  it comes, if @p text is NULL. */
Answer connection_ask(const Connection *connection, const char *command, StrBuf *text);

/** The first half of connection_ask(). */
void connection_send(const Connection *connection, const char *command);

/** The second half. */
Answer connection_receive(const Connection *connection, StrBuf *text);

/** From now on, Ctrl-C stops the running kernel and not this process. */
void connection_forward_interrupts(const Connection *connection);

/** Ends the debugger and its program. */
void connection_close(const Connection *connection);

#endif
