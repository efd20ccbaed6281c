/** @file host_lines.c
 *  The host's lines in real programs, among all that nvcc generates around them. */
#include "support/shell.h"
#include "support/suite.h"

/* Each launch is refused, for it has no blocks, and so makes a finding on its line. */
static const char program[] =
    "__global__ void plain(int *p) {}\n"
    "static __global__ void hidden() {}\n"
    "extern \"C\" __global__ void unmangled() {}\n"
    "namespace { __global__ void nameless() {} }\n"
    "namespace image { template <class T, int N> __global__ void blur(T *p) {} }\n"
    "static void step() {\n"
    "    image::blur<float, 3><<<0, 1>>>(nullptr);\n"
    "}\n"
    "int main() {\n"
    "    plain<<<0, 1>>>(nullptr);\n"
    "    hidden<<<0, 1>>>();\n"
    "    unmangled<<<0, 1>>>();\n"
    "    nameless<<<0, 1>>>();\n"
    "    step();\n"
    "}\n";

static const char *const commands[] = {
    "clinic run 'my lab.cu' 2>&1 | grep -o '^my lab.cu:[0-9]*: [a-z]*'",
    "clinic run 'my lab.cu' --optimized -Xcompiler -O2 2>&1 | grep -o '^my lab.cu:[0-9]*: [a-z]*'",
};

TEST_EACH(a_launch_of_any_kind_of_kernel_is_blamed_on_its_own_line, commands) {
    test_file("my lab.cu", program);
    ProcessResult result = shell_run(commands[_i]);
    ck_assert_str_eq(result.out, "my lab.cu:10: error\nmy lab.cu:11: error\nmy lab.cu:12: error\n"
                                 "my lab.cu:13: error\nmy lab.cu:7: error\nmy lab.cu:14: note\n");
    process_result_free(&result);
}

TEST(a_template_that_allocates_has_its_line_and_its_callers_name_for_the_memory) {
    test_file("lab.cu", "template <class T> T *upload(int n) {\n"
                        "    T *p;\n"
                        "    cudaMalloc(&p, n * sizeof(T));\n"
                        "    return p;\n"
                        "}\n"
                        "int main() { float *d_x = upload<float>(3); return !d_x; }\n");
    const char *said = shell_expect(0, "clinic run lab.cu");
    assert_contains(said, "lab.cu:3: warning: the program never frees 'd_x'");
    assert_contains(said, "lab.cu:6: note: called from here");
}
