/** @file sandbox.c
 *  Applies a mechanism to one command. */
#include "confine/sandbox.h"

#include "base/path.h"
#include "confine/restrict.h"
#include "harness/compile/compile.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <limits.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

const char *const mechanism_names[] = {"bubblewrap", "landlock", "user", "none", "auto", NULL};

enum {
    MOST_FORKS = 200,
    MOST_BUILD_FORKS = 5000, /* CMake starts hundreds before it compiles a line */
    /* Neither Debian nor systemd gives out these ids, and a container's 65536 include them. */
    FIRST_USER_ID = 60600,
    USER_IDS = 500
};

static bool is_granted(const Sandbox *sandbox, const char *path) {
    for (size_t i = 0; i < sandbox->readable.count; i++) {
        const char *granted = sandbox->readable.items[i];
        if (str_starts_with(path, granted) && strchr("/", path[strlen(granted)]))
            return true;
    }
    return false;
}

static void grant_if_present(Sandbox *sandbox, const char *path) {
    if (path_exists(path) && !strlist_contains(&sandbox->readable, path))
        strlist_add(&sandbox->readable, path);
}

/* A tool in PREFIX/bin keeps its headers and libraries elsewhere in PREFIX. The rest stays closed,
 * since PREFIX may be a home folder, or /usr with a kit installed in it. */
static void grant_parts_beside(Sandbox *sandbox, const char *bin) {
    static const char *const parts[] = {"bin",     "include", "lib",     "lib64",
                                        "libexec", "nvvm",    "targets", "compute-sanitizer"};
    AUTO_FREE char *prefix = path_parent(bin);
    AUTO_STRLIST StrList names = directory_list(prefix);
    for (size_t i = 0; i < names.count; i++) {
        bool needed = str_ends_with(names.items[i], "-linux-gnu"); /* a compiler's own sysroot */
        for (size_t part = 0; part < COUNT_OF(parts); part++)
            needed |= str_equal(names.items[i], parts[part]);
        AUTO_FREE char *path = path_join(prefix, names.items[i]);
        if (needed)
            grant_if_present(sandbox, path);
    }
}

static void grant_prefix_of(Sandbox *sandbox, const char *program) {
    if (!program)
        return;
    AUTO_FREE char *real = path_absolute(program);
    AUTO_FREE char *bin = path_parent(real);
    grant_parts_beside(sandbox, bin);
}

static void grant_toolkit_behind(Sandbox *sandbox, const char *nvcc) {
    AUTO_FREE char *bin = compile_toolkit_bin(nvcc);
    AUTO_FREE char *own_nvcc = path_join(bin, "nvcc");
    grant_prefix_of(sandbox, own_nvcc);
    grant_parts_beside(sandbox, bin); /* a script may reach it by a link, such as /usr/local/cuda */
    AUTO_FREE char *profile = path_join(bin, "nvcc.profile");
    AUTO_FREE char *real_profile = path_absolute(profile); /* a package may keep it in /etc */
    grant_if_present(sandbox, real_profile);
}

static void grant_host_compiler(Sandbox *sandbox) {
    AUTO_FREE char *name = compile_host_compiler();
    AUTO_FREE char *program = path_find_program(name);
    grant_prefix_of(sandbox, program);
    if (!program || !getenv("NVCC_CCBIN"))
        return;
    /* nvcc starts in another folder, and reaches the compiler by this name, link or not. */
    AUTO_FREE char *folder = path_parent(program);
    AUTO_FREE char *real_folder = path_absolute(folder);
    AUTO_FREE char *absolute = path_join(real_folder, path_name(program));
    setenv("NVCC_CCBIN", absolute, 1);
    if (!is_granted(sandbox, absolute))
        strlist_add(&sandbox->readable, absolute);
}

void sandbox_grant_toolchain(Sandbox *sandbox, const char *nvcc) {
    strlist_add_all(&sandbox->readable,
                    STRINGS("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64",
                            "/usr/libexec", "/usr/include", "/usr/local/lib", "/etc/alternatives",
                            "/etc/ld.so.cache"));
    grant_host_compiler(sandbox);
    grant_prefix_of(sandbox, nvcc);
    grant_toolkit_behind(sandbox, nvcc);
    if (!is_granted(sandbox, nvcc)) /* a script in a folder that is not called bin */
        strlist_add(&sandbox->readable, nvcc);
}

static void add_matches(StrList *paths, const char *pattern) {
    glob_t found = {0};
    if (glob(pattern, GLOB_BRACE, NULL, &found) == 0)
        strlist_add_all(paths, (const char *const *)found.gl_pathv);
    globfree(&found);
}

/* Containers mount the driver's libraries in a folder of their own, so the loader is asked. */
static void grant_gpu(Grant *grant) {
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY);
    char folder[PATH_MAX];
    if (driver && dlinfo(driver, RTLD_DI_ORIGIN, folder) == 0)
        strlist_add(&grant->readable, folder);
    add_matches(&grant->devices, "/dev/nvidia*");
}

static Grant grant_for(const Sandbox *sandbox, const ConfinedCommand *command) {
    /* A build for the GPU needs it too, since nvcc asks the driver which one is there. */
    Grant grant = {.work_dir = command->work_dir, .gpu = sandbox->gpu};
    /* compute-sanitizer talks to its program through files in TMPDIR. */
    grant.writable = command->stage == STAGE_BUILD || grant.gpu || command->is_project;
    grant.is_project = command->is_project;
    grant.keeps_modes = command->is_project && sandbox->mechanism == CONFINE_LANDLOCK;
    grant.report_pipe = command->report_pipe;
    if (command->is_project)
        add_matches(&grant.readable, "/usr/{local/bin,{,local/}share/cmake*}");
    strlist_add_all(&grant.readable, strlist_argv(&sandbox->readable));
    strlist_add_all(&grant.readable, command->readable);
    if (grant.gpu)
        grant_gpu(&grant);
    return grant;
}

/* Folders stay root's and are shared through their group, so the command cannot open them wider. */
static bool share_folders(const char *folder, gid_t group, mode_t mode) {
    struct stat status;
    if (lstat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
        return true;
    AUTO_STRLIST StrList names = directory_list(folder);
    bool shared = chown(folder, 0, group) == 0 && chmod(folder, mode) == 0;
    for (size_t i = 0; shared && i < names.count; i++) {
        AUTO_FREE char *inside = path_join(folder, names.items[i]);
        shared = share_folders(inside, group, mode);
    }
    return shared;
}

static bool become_separate_user(const Grant *grant, int slot) {
    const uid_t id = FIRST_USER_ID + slot % USER_IDS;
    return share_folders(grant->work_dir, id, grant->writable ? 0770 : 0750) &&
           setrlimit(RLIMIT_NPROC, &(struct rlimit){MOST_FORKS, MOST_FORKS}) == 0 &&
           setgroups(0, NULL) == 0 && setresgid(id, id, id) == 0 && setresuid(id, id, id) == 0;
}

/* With no_new_privs set, not even root regains these by running a program. */
static bool drop_capabilities(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_capset, &header, none) == 0;
}

/* Returns NULL, or the name of the step that failed. */
static const char *restrict_in_place(const Sandbox *sandbox, const Grant *grant) {
    if (sandbox->mechanism == CONFINE_USER && !become_separate_user(grant, sandbox->slot))
        return "becoming a separate user";
    if (!drop_capabilities())
        return "dropping capabilities";
    if (sandbox->mechanism == CONFINE_LANDLOCK && !landlock_restrict(grant))
        return "Landlock";
    scmp_filter_ctx filter = filter_create(grant, false);
    return filter && seccomp_load(filter) == 0 ? NULL : "seccomp";
}

/* Returns the name of the step that failed. */
static const char *enter(const Sandbox *sandbox, const Grant *grant, char *const *argv) {
    if (sandbox->mechanism == CONFINE_BUBBLEWRAP) {
        bubblewrap_exec(grant, argv);
        return "bwrap";
    }
    const char *step =
        sandbox->mechanism == CONFINE_NONE ? NULL : restrict_in_place(sandbox, grant);
    if (step)
        return step;
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* after the change of user, which clears it */
    execvp(argv[0], argv);
    return argv[0];
}

/* Whatever started the grader may have left files open, and no mechanism guards an open file. */
static void close_others_on_exec(void) {
    AUTO_STRLIST StrList descriptors = directory_list("/proc/self/fd");
    for (size_t i = 0; i < descriptors.count; i++) {
        long descriptor = 0;
        if (str_to_long(descriptors.items[i], &descriptor) && descriptor > STDERR_FILENO)
            fcntl((int)descriptor, F_SETFD, FD_CLOEXEC);
    }
}

void sandbox_exec(void *context, const ConfinedCommand *command) {
    const Sandbox *sandbox = context;
    Grant grant = grant_for(sandbox, command);
    close_others_on_exec();
    if ((command->stage == STAGE_TEST || command->is_project) && sandbox->mechanism != CONFINE_NONE)
        forks_limit(command->stage == STAGE_TEST ? MOST_FORKS : MOST_BUILD_FORKS);
    const char *step = enter(sandbox, &grant, command->argv);
    const int cause = errno;
    dprintf(STDERR_FILENO, "%s: %s\n", step, strerror(cause));
    strlist_free(&grant.readable);
    strlist_free(&grant.devices);
    errno = cause;
}
