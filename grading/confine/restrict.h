/** @file restrict.h
 *  The steps by which a process becomes a confined command. Each is for good, and each leaves
 *  the cause of a failure in errno. */
#ifndef GRADING_CONFINE_RESTRICT_H
#define GRADING_CONFINE_RESTRICT_H

#include "base/str.h"

#include <seccomp.h>

/** What one command is granted. */
typedef struct {
    const char *work_dir; /**< Its own folder. */
    bool writable;        /**< Whether it may write there. */
    StrList readable;     /**< What else it may read and run. */
    StrList devices;      /**< NVIDIA's device files, if it may use them. */
    bool gpu;             /**< Whether it may do what NVIDIA's driver and tools need. */
    bool is_project;      /**< Whether it may write although it runs a student's own commands. */
    bool keeps_modes;     /**< Whether nothing else would stop it from changing any file's mode. */
    const char *report_pipe; /**< What it may write to and not read, or NULL. */
} Grant;

/** Runs @p argv under bubblewrap, with the system-call filter. Returns only if that fails. */
void bubblewrap_exec(const Grant *grant, char *const *argv);

/** Closes all of the file system that is not in @p grant. */
bool landlock_restrict(const Grant *grant);

/** Makes the filter that keeps a command from the network, from other processes and from the
 *  attributes of files.
 *  @param own_namespace Whether the command will see no process but its own.
 *  @return A filter for seccomp_load() or seccomp_export_bpf(), or NULL. */
scmp_filter_ctx filter_create(const Grant *grant, bool own_namespace);

/** Lets this process and its descendants start only so many processes and threads, in all.
 *  RLIMIT_NPROC cannot do that: it spares root, and counts all else that a user runs. Where the
 *  kernel cannot either (before Linux 5.7), the harness's count of live processes is left. */
void forks_limit(int allowed);

#endif
