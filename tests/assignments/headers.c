/** @file assignments/headers.c
 *  Builds that need the headers of cuBLAS and cuRAND, on a toolkit that lacks them. */
#include "support/shell.h"
#include "support/suite.h"

/** Starts a script in which `clinic` is a copy with no headers, and a script stands in for pip. */
#define BARE_KIT \
    "mkdir -p b/bin b/lib tools; cp \"$KIT_BUILD/bin/clinic\" b/bin; chmod +x bin/python3\n" \
    "ln -s \"$KIT_BUILD\"/lib/* b/lib; ln -s \"$KIT_BUILD/lib/toolchain/lib\" tools\n" \
    "ln -sfn \"$PWD/tools\" b/lib/toolchain; ln -sfn \"$PWD/tools\" b/lib/cuda-include\n" \
    "rm b/lib/kit-root; realpath --relative-to=b/lib \"$KIT\" > b/lib/kit-root\n" \
    "PATH=$PWD/bin:$PWD/b/bin:$PATH\n"

static const char pip[] = "#!/bin/bash\n[ -e online ] || exit 1\n"
                          "name=${@: -1}; name=${name#nvidia-}; name=${name%%[-=]*}\n"
                          "for folder in cu13 $name; do\n"
                          "    install -D /dev/null \"${@: -2:1}/nvidia/$folder/include/$name.h\"\n"
                          "done\n";

TEST(one_compile_by_gcc_fetches_both_libraries_headers) {
    test_file("bin/python3", pip);
    test_file("both.c", "#include <cublas.h>\n#include <curand.h>\n");
    const char *said =
        shell_expect(0, BARE_KIT "touch online; clinic exec -- gcc -nostdinc -c both.c");
    assert_contains(said, "Fetching the headers of cuBLAS");
    assert_contains(said, "Fetching the headers of cuRAND");
}

/* The build only says what a confined one would, so the judge must do the fetching. */
TEST(headers_are_fetched_for_a_build_and_their_absence_is_not_its_fault) {
    test_file("bin/python3", pip);
    const char *said = shell_expect(
        0, BARE_KIT "clinic new-assignment smooth --course-dir course > /dev/null\n"
                    "sed -i 's/^build = .*/build = sh build.sh/' course/labs/*/lab.ini\n"
                    "echo \"ls '$PWD'/tools/nvidia/*/include && exit; \\\n"
                    "    echo 'a.c:1: fatal error: curand.h: No such file'; exit 1\" "
                    "> course/labs/01-smooth/starter/build.sh\n"
                    "check() { clinic check --lab 1 --course-dir course 2>&1 || true; }\n"
                    "clinic reset 1 --course-dir course; check; touch online; check");
    assert_contains(said, "could not fetch the headers of cuRAND");
    assert_contains(said, "./smooth: not found");
    ck_assert_ptr_null(strstr(said, "compile-error"));
}
