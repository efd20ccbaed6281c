/** @file landlock.c
 *  The file system as a confined command sees it where there are no namespaces. Only the rights
 *  of Landlock's first version (Linux 5.13) are used; filter.c covers what that one lacks. */
#include "confine/restrict.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ALL_RIGHTS ((LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1)
#define FILE_RIGHTS \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE)
#define READ_RIGHTS \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define WRITE_RIGHTS \
    (READ_RIGHTS | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG | \
     LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_DIR)

/* A path that cannot be granted stays closed, which is the safe side. The descriptor is kept
 * until exec, because a rule on /proc/self holds only while the kernel remembers that entry. */
static void allow(int ruleset, const char *path, uint64_t rights) {
    int descriptor = open(path, O_PATH | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return;
    struct landlock_path_beneath_attr rule = {
        .allowed_access = S_ISDIR(status.st_mode) ? rights : rights & FILE_RIGHTS,
        .parent_fd = descriptor};
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

static void allow_gpu(int ruleset, const Grant *grant) {
    const StrList *devices = &grant->devices;
    /* compute-sanitizer follows its program through pipes and sockets in TMPDIR. */
    allow(ruleset, grant->work_dir, LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_SOCK);
    for (size_t i = 0; i < devices->count; i++)
        allow(ruleset, devices->items[i], WRITE_RIGHTS);
    allow(ruleset, "/dev/shm", WRITE_RIGHTS);
    allow(ruleset, "/proc", READ_RIGHTS);
    allow(ruleset, "/proc/self/task", WRITE_RIGHTS); /* the driver names its threads there */
    allow(ruleset, "/sys", READ_RIGHTS);
}

bool landlock_restrict(const Grant *grant) {
    struct landlock_ruleset_attr handled = {.handled_access_fs = ALL_RIGHTS};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0)
        return false;
    for (size_t i = 0; i < grant->readable.count; i++)
        allow(ruleset, grant->readable.items[i], READ_RIGHTS);
    allow(ruleset, grant->work_dir, grant->writable ? WRITE_RIGHTS : READ_RIGHTS);
    if (grant->is_project)
        allow(ruleset, grant->work_dir, LANDLOCK_ACCESS_FS_MAKE_SYM);
    if (grant->report_pipe)
        allow(ruleset, grant->report_pipe, LANDLOCK_ACCESS_FS_WRITE_FILE);
    allow(ruleset, "/proc/self", READ_RIGHTS);
    allow(ruleset, "/dev/null", WRITE_RIGHTS);
    allow(ruleset, "/dev/zero", READ_RIGHTS);
    allow(ruleset, "/dev/urandom", READ_RIGHTS);
    if (grant->gpu)
        allow_gpu(ruleset, grant);
    return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
