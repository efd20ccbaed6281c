/** @file main.c
 *  Records a real GPU's answers.
 *
 *      record-answers LIST            prints a kernel for each mnemonic in the list, as PTX
 *      record-answers LIST MODULE     runs those kernels and prints their answers
 *
 *  An answer line is a mnemonic and each trial's result in hexadecimal, followed by `+` if the
 *  trial's second result is set. */
#include "kernel.h"

#include "base/file.h"
#include "base/str.h"

#include <cuda_runtime_api.h>
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expand_braces(const char *pattern, StrList *mnemonics) {
    const char *open = strchr(pattern, '{');
    const char *close = open ? strchr(open, '}') : NULL;
    if (!close) {
        strlist_add(mnemonics, pattern);
        return;
    }
    for (const char *choice = open + 1; choice <= close; choice += strcspn(choice, ",}") + 1) {
        char *chosen = str_format("%.*s%.*s%s", (int)(open - pattern), pattern,
                                  (int)strcspn(choice, ",}"), choice, close + 1);
        expand_braces(chosen, mnemonics);
        free(chosen);
    }
}

static StrList read_mnemonics(const char *path) {
    char *text = file_read(path, NULL);
    if (!text)
        err(EXIT_FAILURE, "%s", path);
    AUTO_STRLIST StrList lines = strlist_split(text, "\r\n");
    free(text);
    StrList mnemonics = {0};
    for (size_t i = 0; i < lines.count; i++)
        if (lines.items[i][0] != '#')
            expand_braces(lines.items[i], &mnemonics);
    return mnemonics;
}

static void must(cudaError_t error) {
    if (error != cudaSuccess)
        errx(EXIT_FAILURE, "%s", cudaGetErrorString(error));
}

static cudaLibrary_t open_module(const char *path) {
    struct cudaDeviceProp device;
    must(cudaGetDeviceProperties(&device, 0));
    printf("# format 1, recorded on an %s with CUDA %d\n", device.name, CUDART_VERSION / 1000);
    cudaLibrary_t module = NULL;
    must(cudaLibraryLoadFromFile(&module, path, NULL, NULL, 0, NULL, NULL, 0));
    return module;
}

static void run_kernel(cudaLibrary_t module, size_t number, Experiment *experiment) {
    char name[32];
    snprintf(name, sizeof name, "trial%zu", number);
    cudaKernel_t kernel = NULL;
    must(cudaLibraryGetKernel(&kernel, module, name));
    void *trials = NULL;
    const size_t size = experiment->count * sizeof(Trial);
    must(cudaMalloc(&trials, size));
    must(cudaMemcpy(trials, experiment->trials, size, cudaMemcpyHostToDevice));
    must(cudaLaunchKernel(kernel, (dim3){experiment->count / WARP_SIZE, 1, 1},
                          (dim3){WARP_SIZE, 1, 1}, (void *[]){&trials}, 0, NULL));
    must(cudaMemcpy(experiment->trials, trials, size, cudaMemcpyDeviceToHost));
    must(cudaFree(trials));
}

static void print_answers(const Experiment *experiment) {
    fputs(experiment->mnemonic, stdout);
    for (const Trial *t = experiment->trials; t < experiment->trials + experiment->count; t++)
        printf(" %" PRIx64 "%s", t->result, t->second ? "+" : "");
    putchar('\n');
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 3)
        errx(EXIT_FAILURE, "usage: record-answers LIST [MODULE]");
    AUTO_STRLIST StrList mnemonics = read_mnemonics(argv[1]);
    cudaLibrary_t module = argc == 3 ? open_module(argv[2]) : NULL;
    if (!module)
        print_module_head();
    static Experiment experiment;
    for (size_t i = 0; i < mnemonics.count; i++) {
        if (!experiment_prepare(&experiment, mnemonics.items[i]))
            errx(EXIT_FAILURE, "the simulator does not implement %s", mnemonics.items[i]);
        if (module) {
            run_kernel(module, i, &experiment);
            print_answers(&experiment);
        } else {
            print_kernel(&experiment, i);
        }
    }
    return EXIT_SUCCESS;
}
