/** @file tests/cli/exec.c
 *  `clinic exec` on builds as courses write them. */
#include "support/shell.h"
#include "support/suite.h"

/* A kit that is built with sanitizers loads them after the program, which they otherwise refuse. */
#define DIRECTLY "ASAN_OPTIONS=verify_asan_link_order=0 "

/* Each line has something that a laptop with CUDA 13 would refuse, or that hides the simulator. */
static const char old_makefile[] =
    "NVCC = /opt/cuda-9.0/bin/nvcc\n"
    "FLAGS = -O3 -lineinfo -ccbin g++-4.8 -gencode arch=compute_35,code=sm_35\n"
    "fill: main.o libfill.a link.o\n"
    "\tg++ -s -o $@ main.o link.o -L. -lfill -L/opt/cuda-9.0/lib64 -lcudart_static -lcuda\n"
    "link.o: libfill.a\n\t$(NVCC) $(FLAGS) -dlink -o $@ $^\n"
    "libfill.a: fill.o twice.o\n\t$(NVCC) -lib -o $@ $^\n"
    "%.o: %.cu\n\t$(NVCC) $(FLAGS) -dc $< -o $@\n"
    "main.o: main.cpp\n\tg++ -O2 -I/opt/cuda-9.0/include -c $<\n"
    "test: fill\n\t./fill 9 32 2>/dev/null | cat\n";

TEST(an_old_makefile_builds_unchanged_and_no_error_is_lost) {
    test_file("Makefile", old_makefile);
    test_file("twice.cu", "__device__ int twice(int x) { return 2 * x; }\n");
    test_file("fill.cu", "extern __device__ int twice(int);\n"
                         "__global__ void kernel(int *p) { p[threadIdx.x] = twice(threadIdx.x); }\n"
                         "void fill(int *p, int n) { kernel<<<1, n>>>(p); }\n");
    test_file("main.cpp", "#include <cuda_runtime_api.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                          "void fill(int *, int);\n"
                          "int main(int, char **argv) {\n"
                          "    int *p, out[64] = {};\n"
                          "    cudaMalloc((void **)&p, 32);\n"
                          "    fill(p, atoi(argv[1]));\n"
                          "    cudaMemcpy(out, p, atoi(argv[2]), cudaMemcpyDeviceToHost);\n"
                          "    printf(\"%d\\n\", out[7]);\n"
                          "    return cudaFree(p) + 3;\n"
                          "}\n");
    assert_contains(shell_expect(0, "clinic exec --no-gpu-limits -- make -s"),
                    "3.5 is not simulated");
    ck_assert_str_eq(shell_expect(3, "clinic exec -- ./fill 8 32"), "14\n");
    assert_contains(shell_expect(86, DIRECTLY "./fill 8 36"), "main.cpp:9: error:");
    assert_contains(shell_expect(86, "clinic exec -- make -s test"), "fill.cu:2: error:");
}

TEST(libraries_in_one_process_share_a_device_and_keep_their_lines) {
    test_file("make.c", "#include <cuda_runtime_api.h>\n"
                        "void *make(void) { void *p; cudaMalloc(&p, 4); return p; }\n");
    test_file("drop.c", "#include <cuda_runtime_api.h>\n"
                        "int drop(void *p) {\n    return cudaFree(p) + 1;\n}\n");
    test_file("host.c",
              "#include <dlfcn.h>\n#include <stdio.h>\n"
              "int main(void) {\n"
              "    void *(*make)(void) = dlsym(dlopen(\"./make.so\", RTLD_NOW), \"make\");\n"
              "    int (*drop)(void *) = dlsym(dlopen(\"./drop.so\", RTLD_NOW), \"drop\");\n"
              "    void *p = make();\n"
              "    printf(\"first %d\\n\", drop(p));\n"
              "    return drop(p);\n"
              "}\n");
    const char *said =
        shell_expect(86, "gcc host.c -o host\n"
                         "clinic exec -- gcc -shared -fPIC make.c -o make.so -lcudart\n"
                         "clinic exec -- nvcc -shared -Xcompiler -fPIC drop.c -o drop.so\n"
                         "clinic exec -- ./host");
    assert_contains(said, "first 1\n");
    assert_contains(said, "drop.c:3: error:");
    assert_contains(said, "make.c:2: note:");
}

TEST(a_project_may_link_its_own_address_sanitizer) {
    test_file("own.c", "#include <cuda_runtime_api.h>\n#include <stdlib.h>\n"
                       "int main(void) {\n"
                       "    void *p;\n"
                       "    cudaMalloc(&p, 4);\n"
                       "    for (int size = 1; size < 100000; size += 16) free(malloc(size));\n"
                       "    return cudaFree(p) + 3;\n"
                       "}\n");
    shell_expect(3, "clinic exec -- gcc -fsanitize=address own.c -lcudart; timeout 60 ./a.out");
}

TEST(a_relocatable_object_may_be_named_as_on_windows) {
    test_file("idle.cu", "__global__ void idle() {}\n"
                         "int main() { idle<<<1, 1>>>(); return cudaDeviceSynchronize() + 3; }\n");
    shell_expect(3, "clinic exec --no-gpu-limits -- nvcc -dc idle.cu -o idle.obj\n"
                    "clinic exec -- nvcc idle.obj\n" DIRECTLY "./a.out");
}

TEST(what_was_built_for_a_gpu_is_named_as_such) {
    test_file("idle.cu", "__global__ void idle() {}\nint main() { idle<<<1, 1>>>(); }\n");
    shell_expect(0, "nvcc=$(cat \"$(dirname \"$(command -v clinic)\")/../lib/nvcc-path\")\n"
                    "\"$nvcc\" -gencode arch=compute_75,code=sm_75 -c idle.cu\n"
                    "\"$nvcc\" --no-device-link idle.o -o idle");
    assert_contains(shell_expect(87, "clinic exec -- ./idle"),
                    "'./idle' was not built for the simulator");
    assert_contains(shell_expect(87, "clinic exec -- nvcc idle.o -run"),
                    "this device code was not built for the simulator");
}

TEST(a_call_that_is_not_simulated_is_named_in_a_link_by_gcc) {
    test_file("fft.c", "int cufftPlan1d(void);\nint main(void) { return cufftPlan1d(); }\n");
    assert_contains(shell_expect(1, "clinic exec -- gcc fft.c -lcufft -lcudart"),
                    "needs 'cufftPlan1d' (cuFFT)");
    assert_contains(shell_expect(2, "clinic exec --"), "name a command");
}
