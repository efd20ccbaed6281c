/** @file scratch.c
 *  A run holds a lock on its folder, so a folder without one belongs to a run that has died. */
#include "run/scratch.h"

#include "base/path.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "clinic-grade"
#define LOCK_NAME "clinic-grade.lock"

static void remove_if_abandoned(const char *folder) {
    AUTO_FREE char *path = path_join(folder, LOCK_NAME);
    struct stat status;
    if (lstat(folder, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid())
        return;
    const int lock = open(path, O_RDWR | O_CLOEXEC);
    if (lock < 0)
        return;
    if (flock(lock, LOCK_EX | LOCK_NB) == 0)
        path_remove_tree(folder);
    close(lock);
}

/* The lock gets its name only once it is held, and is held until the process ends. */
static void lock_for_life(const char *folder) {
    AUTO_FREE char *draft = path_join(folder, "draft.lock");
    AUTO_FREE char *path = path_join(folder, LOCK_NAME);
    const int lock = open(draft, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock >= 0 && flock(lock, LOCK_EX) == 0)
        rename(draft, path);
}

char *scratch_create(void) {
    AUTO_FREE char *folder = directory_create_temporary(PREFIX);
    if (!folder)
        return NULL;
    lock_for_life(folder);
    chmod(folder, 0711); /* a separate user must reach its own folder inside */
    AUTO_FREE char *parent = path_parent(folder);
    AUTO_STRLIST StrList names = directory_list(parent);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *other = path_join(parent, names.items[i]);
        if (str_starts_with(names.items[i], PREFIX) &&
            !str_equal(names.items[i], path_name(folder)))
            remove_if_abandoned(other);
    }
    return path_absolute(folder);
}
