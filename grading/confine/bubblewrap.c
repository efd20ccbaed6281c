/** @file bubblewrap.c
 *  The command line that puts a command in namespaces of its own. */
#include "confine/restrict.h"

#include <sys/mman.h>
#include <unistd.h>

static void add_mounts(StrList *words, const Grant *grant) {
    strlist_add_all(words, STRINGS("--proc", "/proc", "--dev", "/dev"));
    for (size_t i = 0; i < grant->readable.count; i++) {
        const char *path = grant->readable.items[i];
        strlist_add_all(words, STRINGS("--ro-bind-try", path, path));
    }
    for (size_t i = 0; i < grant->devices.count; i++) {
        const char *path = grant->devices.items[i];
        strlist_add_all(words, STRINGS("--dev-bind", path, path));
    }
    if (grant->report_pipe) /* a pipe can be written on a read-only mount, and keeps its mode */
        strlist_add_all(words, STRINGS("--ro-bind", grant->report_pipe, grant->report_pipe));
    const char *bind = grant->writable ? "--bind" : "--ro-bind";
    strlist_add_all(words, STRINGS(bind, grant->work_dir, grant->work_dir));
    /* The root and /dev live in memory, where files would escape the memory limit. */
    if (grant->gpu)
        strlist_add_all(words, STRINGS("--ro-bind-try", "/sys", "/sys"));
    else
        strlist_add_all(
            words, STRINGS("--remount-ro", "/dev", "--remount-ro", "/proc", "--remount-ro", "/"));
}

void bubblewrap_exec(const Grant *grant, char *const *argv) {
    scmp_filter_ctx filter = filter_create(grant, true);
    const int program = memfd_create("filter", 0);
    if (!filter || program < 0 || seccomp_export_bpf(filter, program) != 0 ||
        lseek(program, 0, SEEK_SET) != 0)
        return;
    AUTO_STRLIST StrList words = {0};
    strlist_add_all(&words, STRINGS("bwrap", "--unshare-all", "--die-with-parent", "--cap-drop",
                                    "ALL", "--chdir", grant->work_dir, "--seccomp"));
    strlist_addf(&words, "%d", program);
    add_mounts(&words, grant);
    strlist_add(&words, "--");
    strlist_add_all(&words, (const char *const *)argv);
    execvp(words.items[0], words.items);
}
