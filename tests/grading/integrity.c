/** @file tests/grading/integrity.c
 *  Which files are the reference solution apart from names and layout. */
#include "marks/marks.h"
#include "support/suite.h"

static const char SOLUTION[] = "#include \"clinic.h\"\n#define SIZE 256\n"
                               "__device__ int low(int a, int b) { return min(a, b); }\n"
                               "__global__ void scale(int *data, int n) {\n"
                               "    const int i = threadIdx.x;\n"
                               "    if (i < n) data[i] = low(i, SIZE);\n"
                               "    __syncthreads();\n}\n"
                               "int main(void) { puts(\"ok\"); }\n";

static const struct {
    const char *from, *to;
    bool is_same;
} edits[] = {{"data", "d_values", true},
             {"SIZE", "N", true},
             {"    ", "\n\t/* mine */ ", true},
             {"puts(\"ok\");", "return 3;", true},
             {"#define", "#include <math.h>\n#define", true},
             {"min(", "max(", false},
             {"threadIdx.x", "threadIdx.y", false},
             {"__syncthreads", "__syncwarp", false},
             {"i < n", "n > i", false},
             {"data[i]", "data[n]", false},
             {"256", "128", false}};

TEST_EACH(only_names_and_layout_are_overlooked, edits) {
    assert_contains(SOLUTION, edits[_i].from);
    AUTO_FREE char *edited = str_replace(SOLUTION, edits[_i].from, edits[_i].to);
    ck_assert_int_eq(sources_have_one_shape(edited, SOLUTION), edits[_i].is_same);
}

TEST(the_order_of_functions_is_layout) {
    ck_assert(sources_have_one_shape("int a() { return 1; }\nint b(int x) { return x; }",
                                     "int f(int y) { return y; }\nint g() { return 1; }"));
    ck_assert(!sources_have_one_shape("int main() { return 1; }", "int main() { return 2; }"));
}
