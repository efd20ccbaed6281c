/** @file filter.c
 *  The system calls that a confined command may not make. They fail with EPERM. */
#include "confine/restrict.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

static const char never[] =
    /* other processes */
    "ptrace process_vm_readv process_vm_writev process_madvise pidfd_open pidfd_getfd "
    "pidfd_send_signal tkill rt_sigqueueinfo rt_tgsigqueueinfo setpriority ioprio_set "
    "sched_setscheduler sched_setparam sched_setattr "
    /* leaving the process group, which is how the harness ends them all at once */
    "setsid "
    /* the attributes of files, which Landlock does not guard */
    "chown fchown lchown fchownat utime utimes futimesat truncate setxattr lsetxattr "
    "fsetxattr removexattr lremovexattr fremovexattr "
    /* the kernel's wider surface; io_uring would bypass this filter */
    "io_uring_setup bpf perf_event_open userfaultfd keyctl add_key request_key mount umount2 "
    "unshare setns chroot pivot_root open_by_handle_at";

/* As above. Builds use them and can do without, so there they do nothing, and report success. */
static const char ignored_in_projects[] = "setpgid utimensat";

/* These hold memory that no process is charged for. NVIDIA's driver and tools need them. */
static const char only_with_gpu[] =
    "socket memfd_create shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop "
    "semctl mq_open sched_setaffinity";

static const char only_if_writable[] =
    "chmod fchmod fchmodat creat mkdir mkdirat mknod mknodat link linkat symlink symlinkat";

enum { FCHMODAT2 = 452, FIRST_UNKNOWN_CALL = 463, LAST_UNKNOWN_CALL = 511 };
#define FORBIDDEN SCMP_ACT_ERRNO(EPERM)
#define IGNORED SCMP_ACT_ERRNO(0)

/* Names that this architecture lacks are skipped. */
static int add_rules(scmp_filter_ctx filter, uint32_t action, const char *names) {
    int failed = 0;
    AUTO_STRLIST StrList list = strlist_split(names, " ");
    for (size_t i = 0; i < list.count; i++) {
        const int call = seccomp_syscall_resolve_name(list.items[i]);
        if (call >= 0)
            failed |= seccomp_rule_add(filter, action, call, 0);
    }
    return failed;
}

static int forbid_if(scmp_filter_ctx filter, int call, struct scmp_arg_cmp condition) {
    return call < 0 ? 0 : seccomp_rule_add(filter, FORBIDDEN, call, 1, condition);
}

/* The kernel ignores the upper half of an int argument, so the comparison must too. */
static struct scmp_arg_cmp argument_is(unsigned index, uint32_t value) {
    return SCMP_CMP(index, SCMP_CMP_MASKED_EQ, UINT32_MAX, value);
}

/* SIGKILL is kept back so that it always comes from outside, and means a fault of the machine. */
static int forbid_sigkill(scmp_filter_ctx filter) {
    return forbid_if(filter, SCMP_SYS(kill), argument_is(1, SIGKILL)) |
           forbid_if(filter, SCMP_SYS(tgkill), argument_is(2, SIGKILL));
}

/* A process may still signal itself, as abort() does. */
static int forbid_reaching_others(scmp_filter_ctx filter) {
    const scmp_datum_t self = getpid();
    return forbid_if(filter, SCMP_SYS(kill), SCMP_A0(SCMP_CMP_NE, self)) |
           forbid_if(filter, SCMP_SYS(tgkill), SCMP_A0(SCMP_CMP_NE, self)) |
           forbid_if(filter, SCMP_SYS(prlimit64), SCMP_A0(SCMP_CMP_NE, 0)) |
           forbid_if(filter, SCMP_SYS(fcntl), argument_is(1, F_SETOWN)) |
           forbid_if(filter, SCMP_SYS(fcntl), argument_is(1, F_SETOWN_EX));
}

/* A separate user could otherwise fill /tmp, and early Landlock lets O_TRUNC empty a file. */
static int forbid_making_files(scmp_filter_ctx filter) {
    static const int flags[] = {O_CREAT, O_TRUNC, O_TMPFILE};
    int failed = add_rules(filter, FORBIDDEN, only_if_writable);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        failed |=
            forbid_if(filter, SCMP_SYS(open), SCMP_A1(SCMP_CMP_MASKED_EQ, flags[i], flags[i])) |
            forbid_if(filter, SCMP_SYS(openat), SCMP_A2(SCMP_CMP_MASKED_EQ, flags[i], flags[i]));
    return failed;
}

/* Early Landlock lets O_TRUNC empty a file that is not opened for writing, and guards no mode. */
static int restrict_project(scmp_filter_ctx filter, const Grant *grant) {
    static const int modes[] = {O_RDONLY, O_ACCMODE};
    int failed = add_rules(filter, IGNORED, ignored_in_projects) |
                 add_rules(filter, IGNORED, grant->keeps_modes ? "chmod fchmod fchmodat" : "");
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const int mask = O_ACCMODE | O_TRUNC, flags = modes[i] | O_TRUNC;
        failed |= forbid_if(filter, SCMP_SYS(open), SCMP_A1(SCMP_CMP_MASKED_EQ, mask, flags)) |
                  forbid_if(filter, SCMP_SYS(openat), SCMP_A2(SCMP_CMP_MASKED_EQ, mask, flags));
    }
    return failed;
}

/* Newer forms of the calls above look absent, and the C library falls back on the old ones. */
static int hide_newer_calls(scmp_filter_ctx filter) {
    int failed = add_rules(filter, SCMP_ACT_ERRNO(ENOSYS), "openat2") |
                 seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), FCHMODAT2, 0);
    for (int call = FIRST_UNKNOWN_CALL; call <= LAST_UNKNOWN_CALL; call++)
        failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0);
    return failed;
}

scmp_filter_ctx filter_create(const Grant *grant, bool own_namespace) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    int failed = add_rules(filter, FORBIDDEN, never) | hide_newer_calls(filter) |
                 forbid_sigkill(filter) |
                 forbid_if(filter, SCMP_SYS(ioctl), argument_is(1, TIOCSTI));
    if (grant->gpu)
        failed |= forbid_if(filter, SCMP_SYS(socket), SCMP_A0(SCMP_CMP_NE, AF_UNIX));
    else
        failed |= add_rules(filter, FORBIDDEN, only_with_gpu);
    if (grant->is_project)
        failed |= restrict_project(filter, grant);
    else
        failed |= add_rules(filter, FORBIDDEN, ignored_in_projects) |
                  add_rules(filter, FORBIDDEN, grant->gpu ? "" : "socketpair"); /* CMake's pipes */
    if (!grant->writable)
        failed |= forbid_making_files(filter);
    if (!own_namespace)
        failed |= forbid_reaching_others(filter);
    if (!failed)
        return filter;
    seccomp_release(filter);
    return NULL;
}
