/** @file program_parse.c
 *  Sorts an nvcc command line into files, flags to pass on and flags to ignore. */
#include "base/path.h"
#include "base/terminal.h"
#include "cli/command.h"
#include "cli/program/program.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum {
    PASS_ON,
    FOR_SOURCES,
    FOR_LINK,
    LIBRARIES,
    OUTPUT,
    OURS_TO_CHOOSE,
    COMPILE_ONLY,
    COMPILE_RELOCATABLE,
    DEVICE_LINK,
    OPTIMIZED,
    GPU,
    NO_GPU_LIMITS,
    HOST_COMPILER,
    OUTPUT_FOLDER,
    LIBRARY_OUTPUT, /* from here on, only for a project */
    RUN,
    REFUSED
} Treatment;

/** nvcc's flags that need a treatment, or whose value could be taken for a file. */
static const struct {
    const char *spellings;
    bool has_value;
    Treatment treatment;
} known_flags[] = {
    {"--optimized --optimised", false, OPTIMIZED},
    {"--gpu", false, GPU},
    {"--no-gpu-limits", false, NO_GPU_LIMITS},
    {"-o --output-file", true, OUTPUT},
    {"-c --compile", false, COMPILE_ONLY},
    {"-dc --device-c", false, COMPILE_RELOCATABLE},
    {"-dlink --device-link", false, DEVICE_LINK},
    {"-arch --gpu-architecture -code --gpu-code -gencode --generate-code", true, PASS_ON},
    {"-g --debug -G --device-debug -lineinfo --generate-line-info -dlto --dlink-time-opt -lto "
     "-no-compress --no-compress -link --link",
     false, OURS_TO_CHOOSE},
    {"-cudart --cudart -cudadevrt --cudadevrt -dopt --dopt -Xfatbin --fatbin-options "
     "-compress-mode --compress-mode",
     true, OURS_TO_CHOOSE},
    {"-x --x -include --pre-include -MF --dependency-output -MT --dependency-target-name -D -U -I "
     "-isystem -std --std --define-macro --include-path --system-include",
     true, FOR_SOURCES},
    {"-MD -MMD -MP --generate-dependencies-with-compile", false, FOR_SOURCES},
    {"-l --library", true, LIBRARIES},
    {"-L --library-path -Xlinker --linker-options", true, FOR_LINK},
    {"-Xcompiler --compiler-options -Xptxas --ptxas-options -Xcudafe -Xnvlink -optf --options-file",
     true, PASS_ON},
    {"-ccbin --compiler-bindir", true, HOST_COMPILER},
    {"-odir --output-directory", true, OUTPUT_FOLDER},
    {"-lib --lib -shared --shared", false, LIBRARY_OUTPUT},
    {"-run --run", false, RUN},
    {"-E --preprocess -M -MM --generate-dependencies -ptx --ptx -cubin --cubin -fatbin --fatbin "
     "-cuda --cuda -dryrun --dryrun -V --version -h --help",
     false, REFUSED},
};

/** One flag of the command line. */
typedef struct {
    Treatment treatment;
    const char *const *words; /**< As typed. */
    size_t word_count;        /**< 2 if the value is a word of its own. */
    const char *value;
} Flag;

static bool is_one_of(const char *word, const char *spellings) {
    AUTO_STRLIST StrList choices = strlist_split(spellings, " ");
    return strlist_contains(&choices, word);
}

bool program_is_source(const char *path) {
    return is_one_of(path_extension(path), ".cu .CU .c .cc .cpp .cxx");
}

static bool is_input(const char *path) {
    return program_is_source(path) || is_one_of(path_extension(path), ".o .a .so") ||
           strstr(path_name(path), ".so.");
}

static Flag read_flag(const char *const *words) {
    const char *equals = strchr(words[0], '=');
    AUTO_FREE char *name = str_copy_n(words[0], strcspn(words[0], "="));
    Flag flag = {.words = words, .word_count = 1, .value = equals ? equals + 1 : NULL};
    for (size_t i = 0; i < COUNT_OF(known_flags); i++) {
        if (!is_one_of(name, known_flags[i].spellings))
            continue;
        flag.treatment = known_flags[i].treatment;
        if (known_flags[i].has_value && !equals) {
            flag.value = words[1];
            flag.word_count = 2;
        }
        return flag;
    }
    if (str_equal(words[0], "--optimize") && !(words[1] && isdigit((unsigned char)words[1][0]))) {
        flag.treatment = OPTIMIZED; /* nvcc's own flag of this name takes a level */
    } else if (str_starts_with(name, "-l")) {
        flag.treatment = LIBRARIES;
        flag.value = words[0] + 2;
    } else if (!equals && words[1] && words[1][0] != '-' && !*path_extension(words[1])) {
        flag.word_count = 2; /* such as `-rdc true` */
    }
    return flag;
}

static void keep(StrList *flags, const Flag *flag) {
    for (size_t i = 0; i < flag->word_count; i++)
        strlist_add(flags, flag->words[i]);
}

static void keep_libraries(Program *program, const char *names) {
    AUTO_STRLIST StrList libraries = strlist_split(names, ",");
    for (size_t i = 0; i < libraries.count; i++)
        strlist_addf(&program->link_flags, "-l%s", libraries.items[i]);
}

/* A course's Makefile may name the compiler of the course's own cluster. */
static void keep_host_compiler(Program *program, const Flag *flag) {
    AUTO_FREE char *found = path_find_program(flag->value);
    if (found || path_exists(flag->value) || !program->is_project)
        keep(&program->flags, flag);
    else
        fprintf(stderr, "clinic: note: there is no '%s' here; gcc is used instead\n", flag->value);
}

static int apply_flag(Program *program, const Flag *flag) {
    if (flag->treatment >= LIBRARY_OUTPUT && !program->is_project)
        return command_usage_error("'%s' makes neither a program nor an object; use nvcc for it",
                                   flag->words[0]);
    switch (flag->treatment) {
    case PASS_ON:
        keep(&program->flags, flag);
        break;
    case FOR_SOURCES:
        keep(&program->source_flags, flag);
        break;
    case OUTPUT_FOLDER: /* only nvcc itself then knows where the output goes */
        program->is_unclear = true;
        keep(&program->flags, flag);
        break;
    case HOST_COMPILER:
        keep_host_compiler(program, flag);
        break;
    case FOR_LINK:
    case LIBRARY_OUTPUT:
        keep(&program->link_flags, flag);
        break;
    case LIBRARIES:
        keep_libraries(program, flag->value);
        break;
    case OUTPUT:
        program->output = flag->value;
        break;
    case OURS_TO_CHOOSE:
        break;
    case COMPILE_RELOCATABLE:
        strlist_add(&program->flags, "-rdc=true");
        program->compile_only = true;
        break;
    case COMPILE_ONLY:
        program->compile_only = true;
        break;
    case DEVICE_LINK:
        program->device_link = true;
        break;
    case OPTIMIZED:
        program->target = program->target == COMPILE_GPU ? COMPILE_GPU : COMPILE_OPTIMIZED;
        break;
    case GPU:
        program->target = COMPILE_GPU;
        break;
    case NO_GPU_LIMITS:
        program->skips_gpu_limits = true;
        break;
    case RUN:
        program->runs = true;
        break;
    case REFUSED:
        program->makes_no_code = true;
        break;
    }
    return 0;
}

static int add_input(Program *program, const char *path) {
    if (!is_input(path) && program->is_project) {
        program->is_unclear = true;
        return 0;
    }
    if (!is_input(path))
        return command_usage_error("'%s' is not a .cu, .c, .cpp, .o or .a file%s", path,
                                   program->inputs.count && !path_exists(path)
                                       ? "; a program's own arguments go after `--`"
                                       : "");
    if (access(path, R_OK) != 0) {
        terminal_error("cannot read '%s': %s", path, strerror(errno));
        return EXIT_FAILURE;
    }
    strlist_add(&program->inputs, path);
    return 0;
}

int program_parse(Program *program, const char *const *arguments) {
    int status = 0;
    while (*arguments && status == 0) {
        if (**arguments != '-') {
            status = add_input(program, *arguments++);
            continue;
        }
        const Flag flag = read_flag(arguments);
        if (!arguments[flag.word_count - 1])
            return command_usage_error("'%s' needs a value", *arguments);
        status = apply_flag(program, &flag);
        arguments += flag.word_count;
    }
    program->is_unclear |= program->inputs.count == 0;
    if (status == 0 && program->inputs.count == 0 && !program->is_project)
        return command_usage_error("no file to build was named");
    return status;
}

void program_free(Program *program) {
    strlist_free(&program->inputs);
    strlist_free(&program->flags);
    strlist_free(&program->source_flags);
    strlist_free(&program->link_flags);
}
