/** @file project.c
 *  A target's folder holds project/, which is all that a confined command may write, built/, from
 *  which that is restored, and simulator/. */
#include "harness/project/project.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "harness/compile/digest.h"
#include "harness/compile/headers.h"
#include "harness/project/stand_in.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A project has many files, and may build them side by side. */
enum { BUILD_CPU_SECONDS = 300, BUILD_PROCESSES = 128 };

static char *beside(const Build *build, const char *name) {
    AUTO_FREE char *parent = path_parent(build->folder);
    return path_join(parent, name);
}

static void run_own_tool(Build *build, const char *const *argv) {
    if (build_has_failed(build))
        return;
    AUTO_PROCESS ProcessResult run =
        process_run(&(ProcessSpec){.argv = argv, .streams = PROCESS_MERGE});
    if (run.status != 0)
        build_set_fault(build, argv[0], run.out);
}

/* Nothing is inherited, so that `make check LAB=3` and the grader start the same build. */
static StrList command_for(const Build *build, const char *script) {
    AUTO_FREE char *simulator = build->target == COMPILE_GPU ? NULL : beside(build, "simulator");
    AUTO_STRLIST StrList settings =
        stand_in_environment(simulator, build->target == COMPILE_OPTIMIZED ? "--optimized" : "");
    StrList command = {0};
    strlist_add_all(&command, STRINGS("env", "-i", "LC_ALL=C"));
    for (const char *const *name = STRINGS("LD_LIBRARY_PATH", "NVCC_CCBIN", "CUDA_VISIBLE_DEVICES");
         *name; name++)
        if (getenv(*name))
            strlist_addf(&command, "%s=%s", *name, getenv(*name));
    if (build->request->confinement.exec)
        strlist_addf(&command, "TMPDIR=%s", build->folder);
    else if (getenv("HOME")) /* pip and pyenv keep their settings there */
        strlist_addf(&command, "HOME=%s", getenv("HOME"));
    strlist_add_all(&command, strlist_argv(&settings));
    strlist_add_all(&command, STRINGS("/bin/sh", "-c", script));
    return command;
}

void project_run(Build *build, const char *script, const ReporterSettings *settings, int reports,
                 int seconds, Supervised *child) {
    AUTO_FREE char *path = beside(build, "simulator/settings");
    if (!file_write(path, settings, sizeof *settings))
        build_set_fault(build, path, strerror(errno));
    AUTO_STRLIST StrList command = command_for(build, script);
    const Stage stage = *settings->channel ? STAGE_TEST : STAGE_BUILD;
    Supervision spec = build_supervision(build, stage, strlist_argv(&command));
    spec.command.is_project = spec.prints_freely = true;
    spec.command.report_pipe = *settings->channel ? settings->channel : NULL;
    spec.reports = reports < 0 ? 0 : reports;
    Limits *limits = &spec.limits;
    if (!limits->compile_cpu_seconds)
        limits->compile_cpu_seconds = BUILD_CPU_SECONDS;
    if (stage == STAGE_BUILD && limits->processes < BUILD_PROCESSES)
        limits->processes = BUILD_PROCESSES;
    if (seconds)
        limits->test_cpu_seconds = seconds;
    if (stage == STAGE_TEST && build->target == COMPILE_GPU)
        spec.gpu_seconds = seconds ? seconds : GPU_SECONDS;
    supervised_start(child, &spec);
    shutdown(child->channel, SHUT_WR);
    supervised_finish(child, false);
    if (child->fault)
        build_set_fault(build, "cannot run the project", child->fault);
}

void project_place(Build *build, const char *from, const char *name) {
    AUTO_FREE char *path = path_join(build->folder, name);
    /* The build may have left a link where a folder should be, to lead the copy astray. */
    for (char *slash = path + strlen(build->folder); (slash = strchr(slash + 1, '/'));) {
        struct stat status;
        *slash = '\0';
        if (lstat(path, &status) == 0 && !S_ISDIR(status.st_mode))
            unlink(path);
        *slash = '/';
    }
    path_remove_tree(path);
    if (from && !file_copy(from, path))
        build_set_fault(build, from, strerror(errno));
    else if (from) /* a separate user must read it, though the original is closed */
        chmod(path, access(from, X_OK) == 0 ? 0755 : 0644);
}

char *project_read(const Build *build, const char *name, size_t *size) {
    AUTO_FREE char *path = path_join(build->folder, name);
    AUTO_FREE char *real = realpath(path, NULL);
    struct stat status;
    const bool is_own = real && str_starts_with(real, build->folder) &&
                        real[strlen(build->folder)] == '/' && stat(real, &status) == 0 &&
                        S_ISREG(status.st_mode);
    return is_own ? file_read(real, size) : NULL;
}

void project_restore(Build *build) {
    AUTO_FREE char *built = beside(build, "built");
    path_remove_tree(build->folder);
    run_own_tool(build, STRINGS("cp", "-aT", built, build->folder));
}

static void link_simulator(Build *build) {
    AUTO_FREE char *folder = beside(build, "simulator");
    AUTO_FREE char *glue = path_join(folder, "path.c");
    AUTO_FREE char *library = path_join(folder, SIMULATOR_LIBRARY);
    AUTO_FREE char *nvidias_name = path_join(folder, "libcudart.so");
    AUTO_FREE char *simulator = kit_build_path("lib/clinic-sim.o");
    AUTO_FREE char *reporter = kit_build_path("lib/clinic-reporter.o");
    AUTO_FREE char *unpacked = kit_build_path("lib/toolchain/lib");
    AUTO_STRBUF StrBuf text = {0};
    strbuf_add(&text, "const char reporter_settings_path[] = \"");
    for (const char *next = folder; *next; next++)
        strbuf_addf(&text, "\\%03o", (unsigned char)*next);
    strbuf_add(&text, "/settings\";\n");
    if (!directory_create(folder) || !file_write_text(glue, text.data) ||
        symlink(SIMULATOR_LIBRARY, nvidias_name) != 0)
        build_set_fault(build, folder, strerror(errno));
    run_own_tool(build, STRINGS("gcc", "-shared", "-fPIC", glue, reporter, simulator, "-o", library,
                                "-Wl,-Bsymbolic,-z,nodelete,-soname", "-Xlinker", SIMULATOR_LIBRARY,
                                "-L", unpacked, "-Xlinker", "-rpath", "-Xlinker", unpacked,
                                "-lstdc++", "-l:libjansson.so.4", "-lm", "-lpthread"));
}

/** @return The starter's files that go into the project: not the outputs that tests expect. */
static StrList starter_files(const Lab *lab) {
    AUTO_STRLIST StrList all = project_files(lab->starter);
    StrList files = {0};
    FOR_EACH (name, all) {
        bool is_answer = false;
        FOR_EACH (test, lab->assignment->tests)
            is_answer |= str_equal(test->expected, *name) || str_equal(test->output, *name);
        if (!is_answer)
            strlist_add(&files, *name);
    }
    return files;
}

/* They are dated back, so that make finds the student's files newer than any object among them. */
static void copy_files(Build *build, const char *folder, const StrList *names) {
    const struct timespec earlier = {.tv_sec = time(NULL) - 60};
    FOR_EACH (name, *names) {
        AUTO_FREE char *from = path_join(folder, *name);
        AUTO_FREE char *to = path_join(build->folder, *name);
        project_place(build, from, *name);
        utimensat(AT_FDCWD, to, (struct timespec[]){earlier, earlier}, 0);
    }
}

/* An upload loses a script's permissions, and under Landlock a build cannot set them. */
static void make_scripts_runnable(const Build *build) {
    AUTO_STRLIST StrList names = directory_list_files(build->folder);
    FOR_EACH (name, names) {
        AUTO_FREE char *path = path_join(build->folder, *name);
        const int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        char start[2];
        if (pread(file, start, sizeof start, 0) == sizeof start && memcmp(start, "#!", 2) == 0)
            fchmod(file, 0755);
        close(file);
    }
}

static void assemble(Build *build, const StrList *provided, const Sources *own) {
    const JudgeRequest *request = build->request;
    AUTO_FREE char *target = path_parent(build->folder);
    if (!path_remove_tree(target) || !directory_create(build->folder))
        build_set_fault(build, target, strerror(errno));
    copy_files(build, request->lab->starter, provided);
    if (request->is_reference) {
        AUTO_STRLIST StrList all = project_files(request->source);
        copy_files(build, request->source, &all);
    }
    if (!sources_write(own, build->folder, NULL))
        build_set_fault(build, build->folder, strerror(errno));
    make_scripts_runnable(build);
    link_simulator(build);
}

static void require_unchanged(Build *build, const StrList *provided) {
    const Lab *lab = build->request->lab;
    FOR_EACH (name, *provided) {
        if (build_has_failed(build) || assignment_takes(lab->assignment, *name))
            continue;
        AUTO_FREE char *path = path_join(lab->starter, *name);
        size_t size = 0;
        AUTO_FREE char *bytes = project_read(build, *name, &size);
        if (!bytes || !str_equal(sha256_bytes(bytes, size).hex, sha256_file(path).hex))
            build->problem = problem_new(build->arena, PROBLEM_COMPILE_ERROR, NULL,
                                         "the build changed or removed %s, which is one of the "
                                         "instructor's files",
                                         *name);
        if (build->problem)
            problem_add_line(build->arena, build->problem,
                             "note: an instructor must leave what the build makes out of starter/");
    }
}

/* A confined build cannot fetch NVIDIA's headers itself, and their absence is not its fault. */
static bool fetch_headers(Build *build, const char *output) {
    AUTO_FREE char *problem = NULL;
    const bool has_fetched = headers_fetch_missing(output, &problem);
    if (problem)
        build_set_fault(build, "cannot build", problem);
    return has_fetched;
}

/** @return Whether to start again. */
static bool run_build(Build *build, const StrList *provided, const char *log) {
    const Assignment *assignment = build->request->lab->assignment;
    if (build_has_failed(build))
        return false;
    Supervised child;
    project_run(build, assignment->build, &(ReporterSettings){0}, -1, 0, &child);
    const char *output = strbuf_text(&child.output);
    if (child.status && !build->fault && fetch_headers(build, output)) {
        supervised_release(&child);
        return true;
    }
    if (child.exceeded && !build->fault)
        build->problem = supervised_limit_problem(build->arena, &child, "the build");
    else if ((child.status || child.signal) && !build->fault)
        build->problem = project_build_problem(build->arena, assignment->build, output);
    AUTO_FREE char *warnings = project_build_warnings(output);
    file_write_text(log, warnings);
    supervised_release(&child);
    if (!build->request->is_reference)
        require_unchanged(build, provided);
    make_scripts_runnable(build);
    AUTO_FREE char *built = beside(build, "built");
    if (!build_has_failed(build) && rename(build->folder, built) != 0)
        build_set_fault(build, built, strerror(errno));
    return false;
}

static Digest digest_folder(Digest digest, const char *folder, const char *left_out) {
    AUTO_STRLIST StrList names = project_files(folder);
    FOR_EACH (name, names) {
        AUTO_FREE char *path = path_join(folder, *name);
        AUTO_FREE char *named = str_format("%s %s", digest.hex, *name);
        if (!left_out || !str_starts_with(path, left_out))
            digest = digest_file(sha256_text(named), path);
    }
    return digest;
}

Digest project_digest(Digest digest, const Lab *lab) {
    AUTO_FREE char *work = str_format("%s/", lab->source);
    digest = digest_folder(digest_folder(digest, lab->dir, work), lab->solution, NULL);
    return digest_folder(digest, lab->hidden_tests, NULL);
}

static char *describe_inputs(const Build *build, const Sources *own) {
    AUTO_FREE char *names = strlist_join(&own->names, " ");
    AUTO_FREE char *texts = strlist_join(&own->texts, "\f");
    const Digest tools = digest_runtime(digest_compiler());
    return str_format("%s %s %s\n%s", project_digest(tools, build->request->lab).hex, build->folder,
                      names, texts);
}

static void note_unused_edits(Build *build, const StrList *provided) {
    const JudgeRequest *request = build->request;
    FOR_EACH (name, *provided) {
        AUTO_FREE char *original = path_join(request->lab->starter, *name);
        AUTO_FREE char *copy = path_join(request->source, *name);
        if (!str_equal(request->source, request->lab->source) || !path_exists(copy) ||
            assignment_takes(request->lab->assignment, *name) || file_same_contents(original, copy))
            continue;
        AUTO_FREE char *earlier = build->messages;
        build->messages = str_format("%s: note: this file is not handed in, so the instructor's "
                                     "version was used in place of yours\n%s",
                                     *name, earlier ? earlier : "");
    }
}

Build project_build(const JudgeRequest *request, CompileTarget target, Arena *arena) {
    const Lab *lab = request->lab;
    Build build = build_open(request, target, arena);
    AUTO_FREE char *work_dir = build.folder;
    build.folder = str_format("%s/%s/project", work_dir, BUILD_TARGET_NAMES[target]);
    build.readable = stand_in_needed_paths();
    strlist_addf(&build.readable, "%s/%s/simulator", work_dir, BUILD_TARGET_NAMES[target]);
    AUTO_FREE char *toolkit_problem = compile_toolkit_problem(target);
    if (toolkit_problem)
        build_set_fault(&build, "cannot build", toolkit_problem);
    if (build_has_failed(&build))
        return build;
    AUTO_SOURCES Sources own = assignment_collect(lab, request->source);
    AUTO_STRLIST StrList provided = starter_files(lab);
    build.source = strlist_join(&own.texts, "\n");
    strlist_add_all(&build.names, strlist_argv(&own.names));
    strlist_add_all(&build.names, strlist_argv(&provided));
    AUTO_FREE char *inputs = describe_inputs(&build, &own);
    AUTO_FREE char *stamp = beside(&build, "stamp");
    AUTO_FREE char *log = beside(&build, "messages");
    AUTO_FREE char *previous = file_read(stamp, NULL);
    if (own.names.count == 0 && !request->is_reference) {
        build.problem = problem_new(arena, PROBLEM_MISSING_FILE, NULL,
                                    "%s is missing, or is not plain text", lab->file_name);
    } else if (!str_equal(previous, inputs)) {
        do
            assemble(&build, &provided, &own);
        while (run_build(&build, &provided, log));
        if (!build_has_failed(&build))
            file_write_text(stamp, inputs);
    }
    build.messages = file_read(log, NULL);
    note_unused_edits(&build, &provided);
    return build;
}
