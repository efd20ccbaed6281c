/** @file compile.c
 *  The nvcc command lines that compile and link a program. */
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "harness/compile/architecture.h"
#include "harness/compile/compile_internal.h"
#include "harness/compile/headers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Stack probes make an array that is too large for the stack fault at the stack's end. */
#define CHECKED_HOST \
    "-Xcompiler=-fsanitize=address,-fsanitize-recover=address,-fno-sanitize-address-use-after-" \
    "scope" \
    ",-fno-omit-frame-pointer,-fstack-clash-protection"
/* With this, a variable that nothing has set holds 0xfe bytes. gcc has it since version 12. */
#define POISON_FLAG "-ftrivial-auto-var-init=pattern"

static const char *const *const target_flags[] = {
    [COMPILE_CHECKING] = STRINGS("-G", "-g"),
    [COMPILE_OPTIMIZED] = STRINGS("-lineinfo", "-g"),
    [COMPILE_GPU] = STRINGS("-lineinfo", "-g"),
};

void compile_result_free(CompileResult *result) {
    free(result->messages);
    result->messages = NULL;
}

/** Gives @p result another status, if there are @p messages for one; takes them over. */
static void replace_result(CompileResult *result, CompileStatus status, char *messages) {
    if (!messages)
        return;
    free(result->messages);
    result->messages = messages;
    result->status = status;
}

static bool blames_machine(const ProcessResult *run) {
    /* Only a tool's own messages count: a quoted line of source is indented. */
    static const char *const signs[] = {"No space left on device\n", "Disk quota exceeded\n",
                                        "unsupported GNU version!",
                                        "Failed to preprocess host compiler properties"};
    AUTO_STRLIST StrList lines = strlist_split(run->out, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        AUTO_FREE char *line = str_format("%s\n", lines.items[i]);
        for (size_t sign = 0; line[0] != ' ' && sign < COUNT_OF(signs); sign++)
            if (strstr(line, signs[sign]) && !strstr(line, ".cu:") && !strstr(line, ".cu("))
                return true;
    }
    return run->end == PROCESS_NOT_STARTED;
}

/* nvcc hands paths to a shell inside double quotes, where these characters still have effect. */
static char *unsafe_path_problem(const CompileOptions *options, const char *path) {
    AUTO_FREE char *joined = path_join(options->directory ? options->directory : "", path);
    AUTO_FREE char *absolute = path_absolute(joined);
    const char *unsafe = strpbrk(path, "\"$`\\\n") ? path : absolute;
    if (!strpbrk(unsafe, "\"$`\\\n"))
        return NULL;
    return str_format("nvcc cannot take a path with \", $, ` or \\ in it; rename %s\n", unsafe);
}

static ProcessResult run_tool(const CompileOptions *options, const char *const *argv) {
    if (options->runner)
        return options->runner(options->runner_context, argv);
    AUTO_STRLIST StrList environment = {0};
    strlist_add(&environment, "LC_ALL=C"); /* the messages are read here */
    strlist_add_all(&environment, options->environment);
    return process_run(&(ProcessSpec){.argv = argv,
                                      .directory = options->directory,
                                      .environment = strlist_argv(&environment),
                                      .streams = PROCESS_MERGE});
}

static CompileResult run_nvcc(const CompileOptions *options, const StrList *arguments,
                              const char *const *inputs, const char *output) {
    CompileResult result = {.end = PROCESS_NOT_STARTED};
    replace_result(&result, COMPILE_REJECTED, unsafe_path_problem(options, output));
    for (const char *const *input = inputs; *input; input++)
        replace_result(&result, COMPILE_REJECTED, unsafe_path_problem(options, *input));
    replace_result(&result, COMPILE_MACHINE_FAULT, compile_toolkit_problem(options->target));
    if (result.status != COMPILE_OK)
        return result;

    AUTO_STRLIST StrList command = {0};
    strlist_add(&command, compile_nvcc());
    strlist_add_all(&command, inputs);
    strlist_add_all(&command, strlist_argv(arguments));
    /* CUDA 12 warns of its own default target whenever it links. */
    strlist_add_all(&command, STRINGS("-Wno-deprecated-gpu-targets", "-o", output));
    AUTO_PROCESS ProcessResult run = run_tool(options, strlist_argv(&command));
    if (run.status != 0)
        result.status = blames_machine(&run) ? COMPILE_MACHINE_FAULT : COMPILE_REJECTED;
    result.messages = run.status != 0 ? compile_with_advice(run.out) : str_copy(run.out);
    result.end = run.end;
    return result;
}

static bool sets_optimization(const char *const *flags) {
    for (; flags && *flags; flags++)
        if (str_starts_with(*flags, "-O") || str_starts_with(*flags, "--optimize"))
            return true;
    return false;
}

static bool has_flag(const char *const *flags, const char *part) {
    for (; flags && *flags; flags++)
        if (strstr(*flags, part))
            return true;
    return false;
}

/* A user who chooses their own sanitizers gets only those. */
static bool checks_host(const CompileOptions *options) {
    return options->target != COMPILE_GPU && !options->is_project &&
           !has_flag(options->flags, "-fsanitize=") &&
           !has_flag(options->flags, "-fno-sanitize=address");
}

/* The simulator reads PTX, so none is turned into machine code or compressed. */
static void add_device_and_flags(StrList *arguments, const CompileOptions *options) {
    AUTO_ARCHITECTURE Architecture device = architecture_choose(options->flags);
    if (options->target == COMPILE_GPU) {
        strlist_add(arguments, "-arch=native");
    } else if (strlist_contains(arguments, "-cubin")) {
        strlist_addf(arguments, "-arch=sm_%u", device.capability);
    } else {
        strlist_addf(arguments, "-gencode=arch=compute_%u,code=compute_%u", device.capability,
                     device.capability);
        strlist_add(arguments, "--no-compress");
    }
    /* Without NVIDIA's libraries, a call into one is left undefined, and so gets named. */
    for (const char *const *flag = strlist_argv(&device.other_flags); *flag; flag++)
        if (options->target == COMPILE_GPU || !str_starts_with(*flag, "-l") ||
            !compile_is_gpu_library(*flag + 2))
            strlist_add(arguments, *flag);
}

static CompileResult compile_with(const CompileOptions *options, const char *const *own_flags,
                                  const char *source, const char *output) {
    AUTO_STRLIST StrList arguments = {0};
    strlist_add_all(&arguments, own_flags);
    if (str_ends_with(source, ".CU"))
        strlist_add(&arguments, "--x=cu");
    add_device_and_flags(&arguments, options);
    AUTO_FREE char *headers = kit_path("common/include");
    strlist_addf(&arguments, "-I%s", headers);
    AUTO_STRLIST StrList fetched = headers_directories();
    for (size_t i = 0; i < fetched.count; i++)
        if (path_exists(fetched.items[i]))
            strlist_addf(&arguments, "-I%s", fetched.items[i]);
    CompileResult result = run_nvcc(options, &arguments, STRINGS(source), output);
    char *problem = NULL;
    if (result.status != COMPILE_REJECTED || !headers_fetch_missing(result.messages, &problem)) {
        replace_result(&result, COMPILE_MACHINE_FAULT, problem);
        return result;
    }
    compile_result_free(&result);
    return compile_with(options, own_flags, source, output);
}

static CompileResult compile_object(const CompileOptions *options, const char *source,
                                    const char *object, bool poisons) {
    AUTO_STRLIST StrList flags = {0};
    strlist_add(&flags, "-c");
    strlist_add_all(&flags, target_flags[options->target]);
    for (const char *const *flag = STRINGS(TRACEABLE_HOST_FLAGS);
         *flag && options->target != COMPILE_GPU; flag++)
        strlist_addf(&flags, "-Xcompiler=%s", *flag);
    if (options->target != COMPILE_CHECKING && !sets_optimization(options->flags))
        strlist_add(&flags, "-O3");
    if (checks_host(options))
        strlist_add(&flags, CHECKED_HOST);
    if (poisons)
        strlist_add(&flags, "-Xcompiler=" POISON_FLAG);
    CompileResult result = compile_with(options, strlist_argv(&flags), source, object);
    if (result.status == COMPILE_OK || !poisons || !strstr(result.messages, "option '" POISON_FLAG))
        return result;
    compile_result_free(&result);
    return compile_object(options, source, object, false);
}

static void attach_resources(const CompileOptions *options, const char *resources,
                             const char *object, CompileResult *result) {
    AUTO_FREE char *name = str_format("%s.resources", object);
    AUTO_FREE char *path = path_join(options->directory ? options->directory : "", name);
    AUTO_FREE char *section = str_format("--add-section=sim_resources=%s", name);
    if (!file_write_text(path, resources)) {
        replace_result(result, COMPILE_MACHINE_FAULT,
                       str_format("cannot write %s: %s\n", path, strerror(errno)));
        return;
    }
    AUTO_PROCESS ProcessResult run = run_tool(
        options, STRINGS("objcopy", section,
                         "--set-section-flags=sim_resources=alloc,load,readonly,data", object));
    if (run.status != 0)
        replace_result(result, COMPILE_MACHINE_FAULT, str_copy(run.out));
    path_remove_tree(path);
}

static bool has_device_code(const CompileOptions *options, const char *source) {
    bool is_cuda = strcasecmp(path_extension(source), ".cu") == 0;
    for (const char *const *flag = options->flags; flag && *flag; flag++)
        is_cuda |= str_equal(*flag, "cu") || str_ends_with(*flag, "-x=cu");
    return is_cuda;
}

/* The cubin takes the object's name for a moment, so that -MD writes only one file. Counts from
 * the -G build would be far off: it keeps arrays in memory, and inlines nothing. */
static CompileResult compile_for_simulator(const CompileOptions *options, const char *source,
                                           const char *object) {
    if (options->skips_gpu_limits || !has_device_code(options, source))
        return compile_object(options, source, object, true);
    CompileResult result = compile_with(options, STRINGS("-cubin", "-Xptxas=-v"), source, object);
    if (result.status != COMPILE_OK) {
        if (strstr(result.messages, "ptxas info"))
            replace_result(&result, result.status, compile_without_resources(result.messages));
        return result;
    }
    AUTO_FREE char *resources = compile_resources(result.messages);
    AUTO_FREE char *cubin = path_join(options->directory ? options->directory : "", object);
    struct stat status;
    const bool is_kept = stat(cubin, &status) == 0 && S_ISREG(status.st_mode); /* not /dev/null */
    if (is_kept)
        remove(cubin);
    compile_result_free(&result);
    result = compile_object(options, source, object, true);
    if (result.status == COMPILE_OK && is_kept && *resources)
        attach_resources(options, resources, object, &result);
    return result;
}

CompileResult compile_source(const CompileOptions *options, const char *source,
                             const char *object) {
    if (options->target == COMPILE_GPU)
        return compile_object(options, source, object, false);
    CompileResult result = compile_for_simulator(options, source, object);
    if (result.status == COMPILE_REJECTED)
        replace_result(&result, COMPILE_UNSUPPORTED, compile_explain_rejection(result.messages));
    return result;
}

static char *simulator_path(const CompileOptions *options) {
    return kit_build_path(options->has_debugger ? "lib/clinic-debug.o" : "lib/clinic-sim.o");
}

static void add_simulator(StrList *arguments, const CompileOptions *options) {
    AUTO_FREE char *simulator = simulator_path(options);
    AUTO_FREE char *resolved = path_absolute(simulator);
    strlist_add_all(arguments, STRINGS(resolved, "--cudart=none", "--cudadevrt=none",
                                       "--no-device-link", "-Xlinker=--as-needed,--wrap=main",
                                       "-Xlinker=--require-defined=main", "-Xcompiler=-no-pie"));
}

static StrList link_arguments(const CompileOptions *options) {
    StrList arguments = {0};
    if (options->target != COMPILE_GPU && !options->is_project)
        add_simulator(&arguments, options);
    add_device_and_flags(&arguments, options);
    if (options->is_project) {
        strlist_add(&arguments, "--no-device-link");
        return arguments;
    }
    AUTO_FREE char *setting = kit_build_setting("link-flags");
    AUTO_STRLIST StrList build_flags = strlist_split(setting, " ");
    for (size_t i = 0; i < build_flags.count; i++)
        strlist_addf(&arguments, "-Xcompiler=%s", build_flags.items[i]);
    /* After the simulator, whose read() and write() must win. A kit that is built with sanitizers
     * has its own copy. */
    if (checks_host(options) && !strstr(setting, "address"))
        strlist_add_all(&arguments,
                        STRINGS("-Xlinker=--undefined=__asan_locate_address",
                                "-l:libasan_preinit.o", "-l:libasan.a", "-ldl", "-lrt"));
    AUTO_FREE char *libraries = compile_toolchain_libraries();
    if (libraries)
        strlist_addf(&arguments, "-L%s", libraries);
    strlist_add_all(&arguments, STRINGS("-ljansson", "-lm", "-lpthread"));
    return arguments;
}

static void link_again_if_relocatable(const CompileOptions *options, StrList *arguments,
                                      const char *const *objects, const char *program,
                                      CompileResult *result) {
    AUTO_STRLIST StrList undefined = compile_undefined_symbols(result->messages);
    const size_t count = arguments->count;
    FOR_EACH (symbol, undefined)
        if (str_starts_with(*symbol, RELOCATABLE_HOOK))
            strlist_addf(arguments, "-Xlinker=--defsym=%s=" RELOCATABLE_STAND_IN, *symbol);
    if (arguments->count == count)
        return;
    compile_result_free(result);
    *result = run_nvcc(options, arguments, objects, program);
}

CompileResult compile_link(const CompileOptions *options, const char *const *objects,
                           const char *program) {
    AUTO_FREE char *simulator = simulator_path(options);
    if (options->target != COMPILE_GPU && !options->is_project && !path_exists(simulator))
        return (CompileResult){.status = COMPILE_MACHINE_FAULT,
                               .messages = str_format("%s is missing; run `make`\n", simulator),
                               .end = PROCESS_NOT_STARTED};
    AUTO_STRLIST StrList arguments = link_arguments(options);
    CompileResult result = run_nvcc(options, &arguments, objects, program);
    if (strstr(result.messages, "cannot find -l:libasan"))
        replace_result(
            &result, COMPILE_MACHINE_FAULT,
            str_copy(
                "gcc's AddressSanitizer library is missing; on Fedora, install libasan-static\n"));
    if (result.status != COMPILE_REJECTED || options->target == COMPILE_GPU)
        return result;
    link_again_if_relocatable(options, &arguments, objects, program, &result);
    AUTO_STRLIST StrList undefined = compile_undefined_symbols(result.messages);
    if (result.status == COMPILE_REJECTED)
        replace_result(&result, COMPILE_UNSUPPORTED, compile_explain_missing_symbol(&undefined));
    return result;
}
