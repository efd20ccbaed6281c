/** @file programs.c
 *  `clinic cc` and `clinic run` on programs of a user's own. */
#include "support/shell.h"
#include "support/suite.h"

#include <string.h>

static const char overrun[] = "#include <stdio.h>\n"
                              "__global__ void fill(int *cells) { cells[threadIdx.x] = VALUE; }\n"
                              "int main(int argc, char **argv) {\n"
                              "    int *cells, first;\n"
                              "    cudaMalloc(&cells, 8 * sizeof(int));\n"
                              "    fill<<<1, atoi(argv[1])>>>(cells);\n"
                              "    cudaMemcpy(&first, cells, 4, cudaMemcpyDeviceToHost);\n"
                              "    cudaFree(cells);\n"
                              "#ifndef __CUDACC_DEBUG__\n"
                              "    printf(\"optimized \");\n"
                              "#endif\n"
                              "    printf(\"%d\\n\", first);\n"
                              "    return 3;\n"
                              "}\n";

TEST(a_finding_goes_to_standard_error_and_sets_the_status) {
    test_file("my work/fill (1).cu", overrun);
    AUTO_PROCESS ProcessResult result =
        shell_run("clinic run -arch sm_90 -O2 'my work/fill (1).cu' -D VALUE=7 -lcublas -- 9");
    ck_assert_int_eq(result.status, 86);
    ck_assert_str_eq(result.out, "7\n");
    assert_contains(result.err, "fill (1).cu:2: error:");
}

TEST(an_optimized_program_keeps_its_own_status) {
    test_file("FILL.CU", overrun);
    ck_assert_str_eq(shell_expect(3, "clinic cc -o fill --optimized -G -DVALUE=5 FILL.CU\n"
                                     "./fill 8"),
                     "optimized 5\n");
}

TEST(device_code_is_joined_across_objects_as_a_makefile_builds_them) {
    test_file("twice.cu", "__device__ int factor = 2;\n"
                          "__device__ int scale(int x) { return factor * x; }\n");
    test_file("main.cu",
              "#include <stdio.h>\n"
              "extern \"C\" int start(void);\n"
              "__device__ int scale(int x);\n"
              "__global__ void show(int x) { printf(\"%d\\n\", scale(x)); }\n"
              "int main() { show<<<1, 1>>>(start()); return cudaDeviceSynchronize(); }\n");
    test_file("start.c", "int start(void) { return 21; }\n");
    ck_assert_str_eq(shell_expect(0, "clinic cc -dc twice.cu\n"
                                     "clinic cc -dlink twice.o -o link.o\n"
                                     "clinic cc -rdc true main.cu start.c twice.o link.o\n"
                                     "./a.out; ls"),
                     "42\na.out\nlink.o\nmain.cu\nstart.c\ntwice.cu\ntwice.o\n");
}

TEST(input_and_arguments_reach_the_program_and_nothing_is_left_behind) {
    test_file("echo.c", "#include <stdio.h>\n"
                        "#include <stdlib.h>\n"
                        "int main(int argc, char **argv) {\n"
                        "    printf(\"%c %s %s\\n\", getchar(), argv[1], argv[2]);\n"
                        "    fflush(stdout);\n"
                        "    abort();\n"
                        "}\n");
    const char *printed = shell_expect(
        134, "mkdir tmp; ulimit -c 0; echo x | TMPDIR=$PWD/tmp clinic run echo.c -- --help 'a b'");
    assert_contains(printed, "x --help a b\n");
    assert_contains(printed, "ended by signal 6");
    ck_assert_str_eq(shell_expect(0, "ls -A tmp"), "");
}

static const struct {
    const char *name, *source, *named;
} lacking[] = {
    {"a.c", "int cublasStrsm_v2(void *); int main(void) { return cublasStrsm_v2(0); }",
     "'cublasStrsm' (a part of cuBLAS)"},
    {"a.c", "#include <cuda.h>\nint main(void) { return cuInit(0); }", "'cuInit' (CUDA's driver"},
    {"a.c", "#include <cudnn_absent.h>\n", "<cudnn_absent.h> (cuDNN)"},
    {"a.cpp",
     "#include <cuda_runtime_api.h>\nint main() { cudaGraph_t g; return cudaGraphCreate(&g, 0); }",
     "'cudaGraphCreate'"},
    {"a.cpp", "#include <cuda_runtime_api.h>\nint main() { return cudaDestroyTextureObject(0); }",
     "'cudaDestroyTextureObject'"},
    {"a.cu", "__global__ void inner() {}\n__global__ void outer() { inner<<<1, 1>>>(); }\n",
     "dynamic parallelism"},
};

TEST_EACH(what_is_not_simulated_is_named_in_one_sentence, lacking) {
    test_file(lacking[_i].name, lacking[_i].source);
    const char *printed = shell_expect(87, "clinic run a.* -lcublas -l cuda");
    assert_contains(printed, lacking[_i].named);
    assert_contains(printed, "on a GPU");
    ck_assert_str_eq(strchr(printed, '\n'), "\n");
}

TEST(the_users_own_mistakes_get_the_compilers_words) {
    test_file("typo.cu", "int main() { return misspelt; }\n");
    assert_contains(shell_expect(1, "clinic run typo.cu"), "\"misspelt\" is undefined");
    test_file("half.c", "int cudaBlur(void); int main(void) { return cudaBlur(); }\n");
    assert_contains(shell_expect(1, "clinic run half.c"), "undefined reference to `cudaBlur'");
}
