/** @file headers.c
 *  Keeps the include folder of a wheel, and none of its libraries. */
#include "harness/compile/headers.h"

#include "base/kit.h"
#include "base/path.h"
#include "base/process.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct {
    const char *name, *title;
    const char *wheel_12, *wheel_13;
    unsigned megabytes;
} Library;

/* Those of CUDA 12.9 Update 1 and 13.0 Update 2. */
static const Library libraries[] = {
    {"cublas", "cuBLAS", "nvidia-cublas-cu12==12.9.1.4", "nvidia-cublas==13.1.0.3", 500},
    {"curand", "cuRAND", "nvidia-curand-cu12==10.3.10.19", "nvidia-curand==10.4.0.35", 60},
};

static long cuda_major(void) {
    AUTO_FREE char *version = kit_build_setting("nvcc-version");
    return strtol(version, NULL, 10);
}

/* The link is followed by hand, since the folder that it leads to may not exist yet. */
static char *toolchain_directory(void) {
    AUTO_FREE char *link = kit_build_path("lib/toolchain");
    AUTO_FREE char *folder = path_parent(link);
    char target[4096] = "";
    AUTO_FREE char *followed =
        readlink(link, target, sizeof target - 1) > 0 ? path_join(folder, target) : NULL;
    return path_absolute(followed ? followed : link);
}

/* The simulator knows NVIDIA's files from the user's by paths of this form. */
static char *directory_of(const Library *library) {
    AUTO_FREE char *toolchain = toolchain_directory();
    return str_format("%s/nvidia/%s-%ld/include", toolchain, library->name, cuda_major());
}

StrList headers_directories(void) {
    StrList directories = {0};
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        AUTO_FREE char *directory = directory_of(&libraries[i]);
        strlist_add(&directories, directory);
    }
    return directories;
}

/* pip works beside the final folder, so an interrupted download leaves no half of one. */
static bool download(const Library *library, const char *toolchain, const char *directory) {
    fprintf(stderr,
            "Fetching the headers of %s from PyPI into %s; this happens once, and downloads about "
            "%u MB\n",
            library->title, toolchain, library->megabytes);
    AUTO_FREE char *draft = str_format("%s.wheel", directory);
    AUTO_FREE char *unpacked_pip =
        str_format("PYTHONPATH=%s/root/usr/lib/python3/dist-packages", toolchain);
    const bool is_12 = cuda_major() == 12;
    path_remove_tree(draft);
    AUTO_PROCESS ProcessResult pip = process_run(&(ProcessSpec){
        .argv = STRINGS("python3", "-m", "pip", "install", "--quiet", "--disable-pip-version-check",
                        "--no-cache-dir", "--no-deps", "--only-binary", ":all:", "--target", draft,
                        is_12 ? library->wheel_12 : library->wheel_13),
        .environment = STRINGS(unpacked_pip, "PIP_ROOT_USER_ACTION=ignore"),
        .streams = PROCESS_MERGE});
    AUTO_FREE char *headers =
        str_format("%s/nvidia/%s/include", draft, is_12 ? library->name : "cu13");
    const bool is_done = pip.status == 0 && rename(headers, directory) == 0;
    if (!is_done)
        fputs(pip.out, stderr);
    path_remove_tree(draft);
    return is_done;
}

/* The lock is the one that make takes, and its file marks the folder as the kit's. */
static char *fetch(const Library *library, const char *directory) {
    AUTO_FREE char *toolchain = toolchain_directory();
    AUTO_FREE char *mark = path_join(toolchain, ".kernel-clinic");
    AUTO_FREE char *parent = path_parent(directory);
    const int lock =
        directory_create(parent) ? open(mark, O_WRONLY | O_CREAT | O_CLOEXEC, 0666) : -1;
    if (lock < 0)
        return str_format("the headers of %s are missing, and %s is read-only; ask its owner to "
                          "run `make headers`\n",
                          library->title, toolchain);
    flock(lock, LOCK_EX);
    const bool is_there = path_exists(directory) || download(library, toolchain, directory);
    close(lock);
    return is_there ? NULL
                    : str_format("could not fetch the headers of %s; check the network and pip, or "
                                 "install the whole CUDA Toolkit\n",
                                 library->title);
}

bool headers_fetch_missing(const char *messages, char **problem) {
    *problem = NULL;
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        /* The second form is our own, from inside a build that could not fetch them. */
        AUTO_FREE char *complaint =
            str_format("*@(fatal error: %s*([A-Za-z0-9_]).h: No such file|the headers of %s)*",
                       libraries[i].name, libraries[i].title);
        AUTO_FREE char *directory = directory_of(&libraries[i]);
        if (fnmatch(complaint, messages, FNM_EXTMATCH) == 0 && !path_exists(directory))
            return !(*problem = fetch(&libraries[i], directory));
    }
    return false;
}
