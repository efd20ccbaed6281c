/** @file build.c
 *  The steps from a source file to its programs. Each reads what a student wrote, so each runs
 *  under supervision, and each is skipped once an earlier one has failed. */
#include "harness/compile/build.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "base/text.h"
#include "harness/compile/cache.h"
#include "harness/compile/digest.h"
#include "harness/compile/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_MESSAGES = 8000, ROOM_FOR_NVCC_MB = 32 };

const char *const BUILD_TARGET_NAMES[] = {
    [COMPILE_CHECKING] = "checking", [COMPILE_OPTIMIZED] = "optimized", [COMPILE_GPU] = "gpu"};
/** Silences "invalid multibyte character sequence". */
static const char ALLOW_ANY_ENCODING[] = "-diag-suppress=870";
static const char SIGNATURES[] = "signatures.h";

/** A program's output goes to a pipe, where a crash would otherwise lose the last of it. */
static const char PRINT_LINE_BY_LINE[] =
    "#include <stdio.h>\n"
    "__attribute__((constructor)) static void by_line(void) { setvbuf(stdout, 0, _IOLBF, 0); }\n";

bool build_has_failed(const Build *build) {
    return build->problem || build->fault;
}

void build_set_fault(Build *build, const char *what, const char *why) {
    if (!build_has_failed(build))
        build->fault = str_format("%s: %s", what, why);
}

/** A file of this target's; each target has a folder of its own inside the work folder. */
static char *product(const Build *build, const char *name) {
    return str_format("%s/%s/%s", build->folder, BUILD_TARGET_NAMES[build->target], name);
}

static void write_file(Build *build, const char *path, const char *text) {
    if (!build_has_failed(build) && !file_write_text(path, text))
        build_set_fault(build, path, strerror(errno));
}

Supervision build_supervision(const Build *build, Stage stage, const char *const *argv) {
    return (Supervision){.command = {.stage = stage,
                                     .argv = (char *const *)argv,
                                     .work_dir = build->folder,
                                     .readable = strlist_argv(&build->readable)},
                         .confinement = build->request->confinement,
                         .limits = build->request->limits};
}

static ProcessResult run_supervised(void *context, const char *const *argv) {
    Build *build = context;
    const Supervision spec = build_supervision(build, STAGE_BUILD, argv);
    Supervised child;
    supervised_start(&child, &spec);
    supervised_finish(&child, false);
    if (child.fault)
        build_set_fault(build, "cannot build", child.fault);
    else if (child.exceeded && !build_has_failed(build))
        build->problem = supervised_limit_problem(build->arena, &child, "the compiler");
    const ProcessResult result = {.status = child.status || child.signal || build_has_failed(build),
                                  .out = strbuf_take(&child.output)};
    supervised_release(&child);
    return result;
}

/** @return The file of the build's that @p text begins with, or NULL. */
static const char *name_at(const Build *build, const char *text) {
    const Lab *lab = build->request->lab;
    if (!lab->assignment)
        return str_starts_with(text, lab->file_name) ? lab->file_name : NULL;
    FOR_EACH (name, build->names)
        if (str_starts_with(text, *name) && strchr(":(", text[strlen(*name)]))
            return *name;
    return NULL;
}

char *build_relabel(const Build *build, const char *text) {
    const JudgeRequest *request = build->request;
    const bool labels_folder = request->lab->assignment && path_is_directory(request->source);
    AUTO_FREE char *prefix = str_format("%s/", build->folder);
    AUTO_FREE char *local = str_replace(text, prefix, "");
    StrBuf result = {0};
    for (const char *at = local; *at;) {
        const bool starts_a_word = at == local || strchr(" \n\t\"'(", at[-1]);
        const char *name = starts_a_word ? name_at(build, at) : NULL;
        if (!name) {
            strbuf_add_bytes(&result, at++, 1);
            continue;
        }
        if (request->label && labels_folder)
            strbuf_addf(&result, "%s/%s", request->label, name);
        else
            strbuf_add(&result, request->label && str_equal(name, request->lab->file_name)
                                    ? request->label
                                    : name);
        at += strlen(name);
        const int digits = *at == '(' ? (int)strspn(at + 1, "0123456789") : 0;
        if (digits > 0 && at[1 + digits] == ')') {
            strbuf_addf(&result, ":%.*s", digits, at + 1);
            at += digits + 2;
        }
    }
    return strbuf_take(&result);
}

char *build_warnings(const Build *build) {
    AUTO_FREE char *labelled = build_relabel(build, build->messages ? build->messages : "");
    AUTO_FREE char *brief = str_replace(
        labelled,
        "Remark: The warnings can be suppressed with \"-diag-suppress <warning-number>\"\n", "");
    return str_printable(brief);
}

static void relabel(const Build *build, const char **text) {
    if (*text)
        *text = arena_take(build->arena, build_relabel(build, *text));
}

static void label_site(const Build *build, SourceSite *site) {
    relabel(build, &site->file);
    relabel(build, &site->label);
    if (site->called_from)
        label_site(build, (SourceSite *)site->called_from);
}

Problem build_label_problem(const Build *build, Problem problem) {
    const char **texts[] = {&problem.message, &problem.text, &problem.public_text, &problem.output};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        relabel(build, texts[i]);
    FOR_EACH (site, problem.sites)
        label_site(build, site);
    Finding *finding = (Finding *)problem.finding;
    if (!finding)
        return problem;
    finding->message = problem.message;
    finding->text = problem.text;
    FOR_EACH (note, finding->notes)
        relabel(build, note);
    FOR_EACH (site, finding->sites)
        label_site(build, site);
    return problem;
}

/* A full disk can make any of nvcc's tools fail, in any words, so a failed build is blamed on the
 * student only if there is room for what nvcc writes. */
static void require_room(Build *build, const char *folder) {
    AUTO_FREE char *path = path_join(folder, "room-XXXXXX");
    const int probe = mkostemp(path, O_CLOEXEC);
    const int error = probe < 0 ? errno : posix_fallocate(probe, 0, ROOM_FOR_NVCC_MB << 20);
    if (probe >= 0) {
        unlink(path);
        close(probe);
    }
    if (error)
        build_set_fault(build, folder, strerror(error));
}

/** Takes in the result of a compile or a link. */
static void note_step(Build *build, CompileResult step) {
    if (step.status == COMPILE_OK)
        return;
    const char *temporary = getenv("TMPDIR");
    require_room(build, build->folder);
    if (!build->request->confinement.exec) /* a confined build keeps to its folder */
        require_room(build, temporary && *temporary ? temporary : "/tmp");
    if (build_has_failed(build))
        return;
    AUTO_FREE char *messages = str_copy_n(step.messages, LONGEST_MESSAGES);
    AUTO_FREE char *trimmed = str_trimmed(messages);
    if (step.status == COMPILE_UNSUPPORTED)
        build->problem = problem_new(build->arena, PROBLEM_UNSUPPORTED, NULL, "%s", trimmed);
    else if (step.status == COMPILE_REJECTED)
        build->problem =
            compiler_problem(build->arena, build->request->lab, build->source, trimmed);
    if (!build->problem) /* such as a sandbox that would not start, in words that are not nvcc's */
        build_set_fault(build, "cannot build", trimmed);
}

static CompileOptions options_for(Build *build, const StrList *flags) {
    return (CompileOptions){.target = build->target,
                            .flags = strlist_argv(flags),
                            .skips_gpu_limits =
                                build->target == COMPILE_OPTIMIZED, /* the other build has them */
                            .has_debugger = build->has_debugger,
                            .directory = build->folder,
                            .runner = run_supervised,
                            .runner_context = build};
}

static StrList lab_flags(const Build *build) {
    const char *flags = build->request->lab->nvcc_flags;
    return strlist_split(flags ? flags : "", " ");
}

static void read_source(Build *build) {
    const char *path = build->request->source;
    const char *name = build->request->lab->file_name;
    struct stat status;
    size_t size = 0;
    AUTO_FREE char *bytes = NULL;
    const bool exists = stat(path, &status) == 0;
    if (exists ? !S_ISREG(status.st_mode) : errno == ENOENT)
        build->problem =
            problem_new(build->arena, PROBLEM_MISSING_FILE, NULL, "%s is missing", name);
    else if (exists && status.st_size > LARGEST_SOURCE_KB << 10)
        build->problem = problem_new(build->arena, PROBLEM_COMPILE_ERROR, NULL,
                                     "%s is larger than %d kB", name, LARGEST_SOURCE_KB);
    else if (!(bytes = file_read(path, &size)))
        build_set_fault(build, path, strerror(errno));
    else if (!(build->source = text_from_file(bytes, size)))
        build->problem = problem_new(build->arena, PROBLEM_COMPILE_ERROR, NULL,
                                     "%s is not plain text; save it as UTF-8", name);
}

static void lock_folder(Build *build) {
    if (!directory_create(build->request->work_dir))
        build_set_fault(build, build->request->work_dir, strerror(errno));
    build->folder = path_absolute(build->request->work_dir);
    build->lock = open(build->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(build->lock, LOCK_EX); /* where the file system has no locks, we do without */
}

static void compile_from_scratch(Build *build, const char *prototypes, const char *log) {
    AUTO_FREE char *folder = product(build, "");
    if (!path_remove_tree(folder) || !directory_create(folder))
        build_set_fault(build, folder, strerror(errno));
    AUTO_FREE char *header = path_join(build->folder, SIGNATURES);
    write_file(build, header, prototypes);
    if (build_has_failed(build))
        return;
    AUTO_STRLIST StrList flags = lab_flags(build);
    strlist_add_all(&flags, STRINGS("-include", SIGNATURES, ALLOW_ANY_ENCODING));
    if (build->target == COMPILE_OPTIMIZED) /* the other build checks the host */
        strlist_add(&flags, "-Xcompiler=-fno-sanitize=address");
    const CompileOptions options = options_for(build, &flags);
    AUTO_FREE char *object = product(build, "lab.o");
    AUTO_COMPILE CompileResult step =
        compile_source(&options, build->request->lab->file_name, object);
    note_step(build, step);
    write_file(build, log, step.messages);
}

/** A stamp is written last, and holds what its product was made from. */
static bool is_up_to_date(const char *stamp, const char *inputs) {
    AUTO_FREE char *previous = file_read(stamp, NULL);
    return str_equal(previous, inputs);
}

Build build_open(const JudgeRequest *request, CompileTarget target, Arena *arena) {
    Build build = {.request = request, .arena = arena, .target = target};
    lock_folder(&build);
    if (target != COMPILE_GPU && supervision_problem())
        build_set_fault(&build, "cannot run the simulator", supervision_problem());
    if (request->lab->error)
        build_set_fault(&build, "the lab cannot be read", request->lab->error);
    return build;
}

Build build_compile(const JudgeRequest *request, CompileTarget target, Arena *arena) {
    const Lab *lab = request->lab;
    Build build = build_open(request, target, arena);
    build.readable = compile_needed_paths();
    strlist_addf(&build.readable, "%s/lib/clinic-worker.o", kit_build_directory());
    if (!build_has_failed(&build))
        read_source(&build);
    if (build_has_failed(&build))
        return build;
    AUTO_SOURCES Sources sources =
        sources_collect(request->source, build.source, header_find_on_disk, NULL);
    if (!sources_write(&sources, build.folder, lab->file_name))
        build_set_fault(&build, build.folder, strerror(errno));
    AUTO_FREE char *texts = strlist_join(&sources.texts, "\f");
    AUTO_FREE char *log = product(&build, "messages");
    AUTO_FREE char *stamp = product(&build, "lab.o.stamp");
    AUTO_FREE char *prototypes = signatures_header(lab->functions, lab->function_count);
    AUTO_FREE char *inputs = str_format("%s %s %s\n%s%s", digest_compiler().hex, build.folder,
                                        lab->nvcc_flags ? lab->nvcc_flags : "", prototypes, texts);
    if (!is_up_to_date(stamp, inputs)) {
        const pid_t preparing = cache_prepare(request->cache_dir, lab);
        compile_from_scratch(&build, prototypes, log);
        if (preparing > 0)
            TEMP_FAILURE_RETRY(waitpid(preparing, NULL, 0));
        write_file(&build, stamp, inputs);
    }
    build.messages = file_read(log, NULL);
    return build;
}

/** Links @p object with the generated C in @p glue and with @p extra, which may be NULL. */
static char *link_as(Build *build, const char *name, const char *object, const char *glue,
                     const char *extra) {
    AUTO_FREE char *program = product(build, name);
    AUTO_FREE char *stamp = str_format("%s.stamp", program);
    AUTO_FREE char *debugger = kit_build_path("lib/clinic-debug.o");
    const Digest start = build->has_debugger ? digest_file(DIGEST_START, debugger) : DIGEST_START;
    AUTO_FREE char *inputs = str_format("%s\n%s", digest_runtime(start).hex, glue);
    if (!build_has_failed(build) && !is_up_to_date(stamp, inputs)) {
        /* The cache is out of a confined linker's sight, so the glue is copied from it. */
        AUTO_FREE char *cached = cache_object(build->request->cache_dir, glue, &build->fault);
        AUTO_FREE char *glue_object = product(build, "glue.o");
        if (cached && !file_copy(cached, glue_object))
            build_set_fault(build, glue_object, strerror(errno));
        unlink(stamp);
        AUTO_STRLIST StrList flags = lab_flags(build);
        const CompileOptions options = options_for(build, &flags);
        const char *const *objects = STRINGS(extra, glue_object, object);
        AUTO_COMPILE CompileResult step = compile_link(&options, objects + !extra, program);
        note_step(build, step);
        write_file(build, stamp, inputs);
    }
    return build_has_failed(build) ? NULL : str_copy(program);
}

char *build_program(Build *build) {
    AUTO_FREE char *object = product(build, "lab.o");
    return link_as(build, "program", object, PRINT_LINE_BY_LINE, NULL);
}

/** @return What a tool of binutils printed, for the caller to free. */
static char *run_tool(Build *build, const char *const *argv) {
    if (build_has_failed(build))
        return str_copy("");
    const ProcessResult result = run_supervised(build, argv);
    if (result.status != 0)
        build_set_fault(build, argv[0], result.out);
    return result.out;
}

/* With all else local, the student's `main`, or their own `cudaMemcpy` or `write`, cannot stand
 * in for what the worker and the simulator call. */
static void hide_symbols(Build *build, const char *object, const char *hidden) {
    const Lab *lab = build->request->lab;
    AUTO_STRLIST StrList command = {0};
    strlist_add_all(&command, STRINGS("objcopy", "--localize-symbol=main", object, hidden));
    for (int i = 0; i < lab->function_count && build->target != COMPILE_GPU; i++)
        strlist_addf(&command, "--keep-global-symbol=%s", lab->functions[i].name);
    free(run_tool(build, strlist_argv(&command)));
}

/** Makes @p hidden and lists the object's symbols, unless that is done. @return The listing. */
static char *prepare_object(Build *build, const char *hidden) {
    AUTO_FREE char *object = product(build, "lab.o");
    AUTO_FREE char *saved = product(build, "symbols");
    char *listing = file_read(saved, NULL);
    if (listing)
        return listing;
    listing = run_tool(build, STRINGS("nm", "--portability", "-g", object));
    hide_symbols(build, object, hidden);
    write_file(build, saved, listing);
    return listing;
}

char *build_worker(Build *build) {
    const Lab *lab = build->request->lab;
    AUTO_FREE char *hidden = product(build, "called.o");
    AUTO_FREE char *adapter = signatures_adapter(lab->functions, lab->function_count);
    AUTO_FREE char *kit_worker = kit_build_path("lib/clinic-worker.o");
    if (!path_exists(kit_worker))
        build_set_fault(build, kit_worker, "it is missing; run `make`");
    AUTO_FREE char *listing = prepare_object(build, hidden);
    if (build_has_failed(build))
        return NULL;
    build->imports = symbols_imported(build->arena, listing);
    build->problem = signature_problem(build->arena, lab, listing);
    return link_as(build, build->has_debugger ? "debugged" : "worker", hidden, adapter, kit_worker);
}

void build_release(Build *build) {
    close(build->lock);
    free(build->folder);
    free(build->source);
    free(build->messages);
    free(build->fault);
    strlist_free(&build->readable);
    strlist_free(&build->names);
}
