/** @file program_build.c
 *  Compiles and links a user's own program, and tells them how that went. */
#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "cli/program/program.h"
#include "harness/compile/architecture.h"
#include "sim/sim.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *program_scratch_directory(void) {
    static char *scratch;
    scratch = directory_create_temporary("clinic");
    if (scratch)
        directory_remove_at_exit(scratch);
    else
        terminal_error("cannot make a temporary folder (see TMPDIR): %s", strerror(errno));
    return scratch;
}

static int report(const CompileResult *result) {
    const bool ours = result->status == COMPILE_UNSUPPORTED || result->end == PROCESS_NOT_STARTED;
    AUTO_FREE char *sentence = str_trimmed(result->messages);
    if (ours)
        terminal_error("%s", sentence);
    else
        fputs(result->messages, stderr);
    if (result->status == COMPILE_UNSUPPORTED)
        return SIM_EXIT_UNSUPPORTED;
    return result->status == COMPILE_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

/** Compiles one source, or with @p source NULL links @p objects. */
static int run_step(const Program *program, const char *scratch, const char *source,
                    const StrList *objects, const char *output) {
    AUTO_STRLIST StrList flags = {0};
    strlist_add_all(&flags, strlist_argv(&program->flags));
    strlist_add_all(&flags, strlist_argv(source ? &program->source_flags : &program->link_flags));
    AUTO_FREE char *temporary = str_format("TMPDIR=%s", scratch);
    const CompileOptions options = {.target = program->target,
                                    .flags = strlist_argv(&flags),
                                    .skips_gpu_limits = program->skips_gpu_limits,
                                    .has_debugger = program->has_debugger,
                                    .is_project = program->is_project,
                                    .environment = STRINGS(temporary)};
    AUTO_COMPILE CompileResult result = source
                                            ? compile_source(&options, source, output)
                                            : compile_link(&options, strlist_argv(objects), output);
    return report(&result);
}

static char *object_path(const Program *program, const char *scratch, size_t index) {
    AUTO_FREE char *stem = path_stem(program->inputs.items[index]);
    if (!program->compile_only)
        return str_format("%s/%zu.o", scratch, index);
    return program->output ? str_copy(program->output) : str_format("%s.o", stem);
}

/* The simulator joins device code by itself, so a Makefile's -dlink step gets an empty object. */
static int build_empty_object(const Program *program, const char *scratch) {
    AUTO_FREE char *source = path_join(scratch, "empty.c");
    file_write_text(source, "typedef int nothing;\n");
    return run_step(&(Program){.is_project = program->is_project}, scratch, source, NULL,
                    program->output ? program->output : "a_dlink.o");
}

int program_build(const Program *program, const char *scratch) {
    if (program->device_link)
        return build_empty_object(program, scratch);
    AUTO_ARCHITECTURE Architecture device = architecture_choose(strlist_argv(&program->flags));
    if (device.notice && program->target != COMPILE_GPU)
        fprintf(stderr, "clinic: note: %s\n", device.notice);
    AUTO_STRLIST StrList objects = {0};
    for (size_t i = 0; i < program->inputs.count; i++) {
        const char *input = program->inputs.items[i];
        if (!program_is_source(input)) {
            strlist_add(&objects, input);
            continue;
        }
        AUTO_FREE char *object = object_path(program, scratch, i);
        const int status = run_step(program, scratch, input, NULL, object);
        if (status != EXIT_SUCCESS)
            return status;
        strlist_add(&objects, object);
    }
    if (program->compile_only)
        return EXIT_SUCCESS;
    return run_step(program, scratch, NULL, &objects, program->output ? program->output : "a.out");
}
