/** @file open.c
 *  All that is read and settled before any student's code runs. */
#include "run/grading.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "harness/compile/compile.h"
#include "mystery/mysteries.h"
#include "run/scratch.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *make_private_folder(const char *path) {
    AUTO_FREE char *parent = path_parent(path);
    if (directory_create(parent) && (mkdir(path, 0700) == 0 || path_is_directory(path)) &&
        access(path, W_OK) == 0)
        return NULL;
    return str_format("cannot write in %s: %s", path, strerror(errno));
}

static bool is_inside(const char *path, const char *folder) {
    AUTO_FREE char *absolute = path_absolute(folder);
    AUTO_FREE char *prefix = str_format("%s/", absolute);
    return str_equal(path, absolute) || str_starts_with(path, prefix);
}

static char *open_results_folder(Grading *grading) {
    const Options *options = &grading->options;
    AUTO_FREE char *planned = path_absolute(options->out);
    if (options->submissions && is_inside(planned, options->submissions))
        return str_copy("--out is inside the submissions, where it would be taken for a student");
    char *error = make_private_folder(planned);
    if (error)
        return error;
    grading->out = path_absolute(planned);
    grading->cache = path_join(grading->out, "cache");
    return make_private_folder(grading->cache);
}

/* A lone file is taken for the lab that --labs names, whatever it is called. */
static char *take_one_file(Grading *grading) {
    Options *options = &grading->options;
    if (path_is_directory(options->submissions))
        return NULL;
    int lab = 0;
    while (options->labs.count == 1 && !options->labs.has[lab])
        lab++;
    const Lab *known = options->labs.count == 1 ? course_find(&grading->kit, lab) : NULL;
    AUTO_FREE char *name = known && known->assignment && !file_name_is_archive(options->submissions)
                               ? str_copy(path_name(known->file_name))
                           : options->labs.count == 1 ? str_format("lab%d.cu", lab)
                                                      : str_copy(path_name(options->submissions));
    AUTO_FREE char *copy = str_format("%s/upload/%s", grading->private_dir, name);
    if (!file_copy(options->submissions, copy))
        return str_format("%s: %s", options->submissions, strerror(errno));
    options->submissions = path_parent(copy);
    return NULL;
}

static char *make_folders(Grading *grading) {
    if (!(grading->scratch = scratch_create()))
        return str_format("cannot make a temporary folder: %s", strerror(errno));
    grading->store = (Store){.sources_dir = path_join(grading->scratch, "sources"),
                             .limits = grading->course.upload_limits};
    grading->private_dir = path_join(grading->scratch, "private");
    char *error = make_private_folder(grading->store.sources_dir);
    if (error || (error = make_private_folder(grading->private_dir)))
        return error;
    /* An appeal is graded from scratch, and must not change what the class's cache says. */
    grading->cache = grading->private_dir;
    if (grading->options.one_file)
        return take_one_file(grading);
    return grading->options.student ? NULL : open_results_folder(grading);
}

static char *find_nvcc(Grading *grading) {
    AUTO_FREE char *built_with = kit_build_path("lib/cuda-bin/nvcc");
    grading->nvcc = compile_nvcc();
    /* Any other nvcc in PATH would change the marks without anyone having chosen it. */
    if (grading->nvcc && path_exists(built_with))
        return NULL;
    return str_copy("nvcc is missing, so nothing was graded; `make grader` finds or fetches one");
}

/* The limit must act before the platform kills the whole job, which Gradescope does at 768 MB and
 * PrairieLearn at 2 GiB. 0 is the usual limit. */
static const int memory_mb_on[HOST_NONE + 1] = {
    [HOST_GRADESCOPE] = 512, [HOST_PRAIRIELEARN] = 1536};

char *grading_open(Grading *grading) {
    char *error = course_file_load(grading->options.course, &grading->course);
    if (error || !course_load(grading->options.course_dir, &grading->kit, &error))
        return error;
    grading->seed = grading->course.seed ? grading->course.seed : "kernel-clinic";
    if (!grading->course.limits.memory_mb)
        grading->course.limits.memory_mb = memory_mb_on[grading->options.host];
    if ((error = find_nvcc(grading)) || (error = make_folders(grading)) ||
        (error = mysteries_open(grading)))
        return error;
    return grading->options.mysteries ? NULL : grading_plan(grading);
}

static void add_secret(StrList *secrets, const char *path) {
    AUTO_FREE char *absolute = path ? path_absolute(path) : NULL;
    if (absolute)
        strlist_add(secrets, absolute);
}

char *grading_confine(Grading *grading) {
    AUTO_STRLIST StrList secrets = {0};
    for (int i = 0; i < grading->lab_count; i++) {
        add_secret(&secrets, grading->labs[i].lab->solution);
        add_secret(&secrets, grading->labs[i].lab->hidden_tests);
        add_secret(&secrets, grading->labs[i].lab->fixes_dir);
        const MysterySeries *series = grading->mysteries[grading->labs[i].lab->number];
        for (size_t k = 0; series && k < series->pool.count; k++)
            add_secret(&secrets, series->pool.items[k].faults_path);
    }
    add_secret(&secrets, grading->course.path);
    add_secret(&secrets, grading->course.marks);
    add_secret(&secrets,
               grading->options.roster ? grading->options.roster : grading->course.roster);
    add_secret(&secrets, grading->cache);
    AUTO_FREE char *results =
        grading->options.out ? path_join(grading->options.out, "results.json") : NULL;
    add_secret(&secrets, results);
    if (grading->class.platform != FROM_SINGLE)
        add_secret(&secrets, grading->options.submissions);

    Sandbox *sandbox = &grading->sandbox;
    sandbox->mechanism = grading->options.mechanism;
    if (grading->course.readable)
        sandbox->readable = strlist_split(grading->course.readable, ":");
    sandbox_grant_toolchain(sandbox, grading->nvcc);
    AUTO_FREE char *work_dir = path_join(grading->scratch, "trial");
    char *error = make_private_folder(work_dir);
    return error ? error : sandbox_choose(sandbox, grading->nvcc, &secrets, work_dir);
}

char *grading_source_path(const Grading *grading, Digest digest) {
    return store_path(&grading->store, digest);
}
