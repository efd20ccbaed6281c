/** @file cli/program/stand_in.c
 *  What runs under `clinic exec` when a build starts nvcc, gcc's compiler proper or the linker. */
#include "harness/project/stand_in.h"

#include "base/kit.h"
#include "base/path.h"
#include "base/terminal.h"
#include "cli/program/program.h"
#include "harness/compile/architecture.h"
#include "harness/compile/headers.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int become(const StrList *command) {
    execvp(command->items[0], command->items);
    terminal_error("cannot run '%s': %s", command->items[0], strerror(errno));
    return EXIT_FAILURE;
}

/** Runs @p command with our own input and output. @return Its errors, for the caller to free. */
static char *run_keeping_errors(const StrList *command, int *status) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return str_copy(strerror(errno));
    const pid_t child = fork();
    if (child == 0 && dup2(ends[1], STDERR_FILENO) >= 0)
        _exit(become(command));
    close(ends[1]);
    AUTO_STRBUF StrBuf errors = {0};
    char chunk[4096];
    for (ssize_t size; (size = TEMP_FAILURE_RETRY(read(ends[0], chunk, sizeof chunk))) > 0;)
        strbuf_add_bytes(&errors, chunk, size);
    close(ends[0]);
    waitpid(child, status, 0);
    return strbuf_take(&errors);
}

/* A finding may be about a call in a .cpp file, which needs lines as a .cu file's host code does.
 * The last folders make up for an -I/usr/local/cuda/include that is not there. */
static int compile_host_code(const char *const *argv) {
    AUTO_STRLIST StrList command = {0};
    strlist_add_all(&command, argv);
    strlist_add_all(&command, STRINGS(TRACEABLE_HOST_FLAGS));
    /* As -idirafter it would come behind /usr/include, which may hold another toolkit. */
    strlist_addf(&command, "-I%s/lib/cuda-include", kit_build_directory());
    AUTO_STRLIST StrList folders = headers_directories();
    strlist_addf(&folders, "%s/lib/cuda-include/cccl", kit_build_directory());
    FOR_EACH (folder, folders)
        strlist_add_all(&command, STRINGS("-idirafter", *folder));
    int status = EXIT_FAILURE;
    AUTO_FREE char *errors = run_keeping_errors(&command, &status);
    AUTO_FREE char *problem = NULL;
    if (status != 0 && headers_fetch_missing(errors, &problem))
        return compile_host_code(argv); /* which may lack another library's headers next */
    fprintf(stderr, "%s%s", errors, problem ? problem : "");
    return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* For questions, for PTX and other by-products, and for command lines that we cannot take apart. */
static int pass_to_nvcc(const char *const *arguments, bool makes_code) {
    AUTO_ARCHITECTURE Architecture device = architecture_choose(arguments);
    AUTO_STRLIST StrList command = {0};
    strlist_add(&command, compile_nvcc());
    strlist_addf(&command, "-arch=sm_%u", device.capability);
    if (makes_code)
        strlist_add_all(&command, STRINGS("-G", "--no-compress", "--no-device-link"));
    strlist_add_all(&command, strlist_argv(&device.other_flags));
    return become(&command);
}

/* CMake reads this build's steps, and before 3.24 it looks there for the architectures it named. */
static int answer_cmake(const char *const *arguments) {
    AUTO_STRLIST StrList command = {0};
    strlist_add(&command, compile_nvcc());
    strlist_add_all(&command, arguments);
    AUTO_PROCESS ProcessResult run =
        process_run(&(ProcessSpec){.argv = strlist_argv(&command), .streams = PROCESS_MERGE});
    if (run.status != 0) /* such as an architecture that this nvcc no longer has */
        return pass_to_nvcc(arguments, false);
    fputs(run.out, stderr);
    return EXIT_SUCCESS;
}

static int compile_cuda(const char *const *arguments) {
    const char *options = getenv(STAND_IN_FLAGS);
    AUTO_STRLIST StrList words = strlist_split(options ? options : "", " ");
    strlist_add_all(&words, arguments);
    AUTO_PROGRAM Program program = {.is_project = true};
    int status = program_parse(&program, strlist_argv(&words));
    if (status != EXIT_SUCCESS)
        return status;
    if (program.inputs.count && str_ends_with(program.inputs.items[0], "CMakeCUDACompilerId.cu"))
        return answer_cmake(arguments);
    if (program.makes_no_code || (program.is_unclear && !program.device_link))
        return pass_to_nvcc(arguments, !program.makes_no_code);
    const char *scratch = program_scratch_directory();
    status = scratch ? program_build(&program, scratch) : EXIT_FAILURE;
    if (status != EXIT_SUCCESS || !program.runs)
        return status;
    AUTO_FREE char *built = path_absolute(program.output ? program.output : "a.out");
    return program_execute(built, NULL);
}

int program_stand_in(const char *const *argv) {
    const char *tool = path_name(argv[0]), *nvcc = getenv(STAND_IN_NVCC);
    setenv("NVCC", nvcc ? nvcc : "", 1); /* a Makefile may have exported its own */
    const bool is_linker = fnmatch(LINKER_NAMES, tool, FNM_EXTMATCH) == 0;
    const bool is_nvcc = str_equal(tool, NVCC_NAMES);
    setenv(STAND_IN_RUNNING, is_linker ? LINKER_NAMES : tool, 1);
    return is_linker ? stand_in_link(argv)
           : is_nvcc ? compile_cuda(argv + 1)
                     : compile_host_code(argv);
}
