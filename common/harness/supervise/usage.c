/** @file usage.c
 *  Reading /proc/PID/stat; proc(5) numbers its fields. */
#include "harness/supervise/usage.h"

#include "base/file.h"
#include "base/path.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STATE = 3, PARENT = 4, GROUP = 5, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT_PAGES = 24 };

typedef struct {
    long pid;
    long fields[RESIDENT_PAGES + 1];
    bool in_family;
} Process;

static bool read_process(long pid, Process *process) {
    AUTO_FREE char *path = str_format("/proc/%ld/stat", pid);
    AUTO_FREE char *text = file_read(path, NULL);
    char *cursor = text ? strrchr(text, ')') : NULL; /* the name before it may hold anything */
    if (!cursor || strlen(cursor) < 4)
        return false;
    *process = (Process){.pid = pid, .fields[STATE] = (unsigned char)cursor[2]};
    cursor += 3;
    for (int field = PARENT; field <= RESIDENT_PAGES; field++)
        process->fields[field] = strtol(cursor, &cursor, 10);
    return true;
}

/* Descendants are younger than their leader, so until ids wrap round, theirs are higher. That
 * spares reading the thousands of other processes on a shared server. */
static long lowest_possible_id(pid_t leader) {
    AUTO_FREE char *load = file_read("/proc/loadavg", NULL);
    const char *newest = load ? strrchr(load, ' ') : NULL;
    return newest && strtol(newest, NULL, 10) >= leader ? leader : 1;
}

static bool has_parent_in_family(const Process *process, const Process *all, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (all[i].in_family && all[i].pid == process->fields[PARENT])
            return true;
    return false;
}

static void mark_family(pid_t leader, Process *all, size_t count) {
    for (bool grew = true; grew;) {
        grew = false;
        for (Process *process = all; process < all + count; process++)
            if (!process->in_family &&
                (process->pid == leader || process->fields[GROUP] == leader ||
                 has_parent_in_family(process, all, count)))
                grew = process->in_family = true;
    }
}

static void add_usage(Usage *usage, const Process *process) {
    usage->processes++;
    for (int field = FIRST_TIME; field <= LAST_TIME; field++)
        usage->cpu_seconds += (double)process->fields[field] / (double)sysconf(_SC_CLK_TCK);
    usage->memory_mb += (double)process->fields[RESIDENT_PAGES] * getpagesize() / (1 << 20);
    usage->busy |= process->fields[STATE] == 'R' || process->fields[STATE] == 'D';
}

Usage usage_of_process_tree(pid_t leader, int signal_number) {
    AUTO_STRLIST StrList names = directory_list("/proc");
    AUTO_FREE Process *all = memory_zeroed(names.count + 1, sizeof(Process));
    const long lowest = lowest_possible_id(leader);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        long pid;
        if (str_to_long(names.items[i], &pid) && pid >= lowest && read_process(pid, &all[count]))
            count++;
    }
    mark_family(leader, all, count);
    Usage usage = {0};
    for (size_t i = 0; i < count; i++) {
        if (!all[i].in_family)
            continue;
        add_usage(&usage, &all[i]);
        if (signal_number)
            kill((pid_t)all[i].pid, signal_number);
    }
    return usage;
}

double usage_of_folder_mb(const char *folder) {
    AUTO_STRLIST StrList names = directory_list_files(folder);
    double bytes = 0;
    FOR_EACH (name, names) {
        AUTO_FREE char *path = path_join(folder, *name);
        struct stat status;
        if (lstat(path, &status) == 0)
            bytes += (double)(status.st_size + status.st_blksize);
    }
    return bytes / (1 << 20);
}
