/** @file bootstrap.c
 *  The first `make` on a machine that lacks something, with stand-ins for apt-get and pip. */
#include "support/shell.h"
#include "support/suite.h"

/** Builds in the test's folder, on a machine that lacks the made-up package libodd-dev. */
#define MAKE \
    "chmod +x mock/*; export HERE=$PWD; PATH=$PWD/mock:$PATH\n" \
    "make -C \"$KIT\" BUILD=\"$PWD/build\" TOOLCHAIN=\"$PWD/tool chain\" " \
    "NEEDS_kit=odd.h:libodd-dev:libodd-dev NEEDS_pip= "

static void mock_an_ordinary_user(void) {
    test_file("mock/id", "#!/bin/sh\necho 1000\n");
    test_file("mock/sudo", "#!/bin/sh\nexit 1\n");
    test_file("mock/apt-get", "#!/bin/sh\necho \"$*\" >> \"$HERE/asked\"\n"
                              "touch \"$HERE/build/ready/kit.apt/cache/odd.deb\"\n");
    test_file("mock/dpkg",
              "#!/bin/sh\nmkdir -p \"$3/usr/include\"; touch \"$3/usr/include/odd.h\"\n");
}

TEST(root_installs_only_what_is_missing) {
    mock_an_ordinary_user();
    test_file("mock/id", "#!/bin/sh\necho 0\n");
    test_file("mock/apt-get", "#!/bin/sh\necho \"$*\" >> \"$HERE/asked\"\n");
    assert_contains(shell_expect(0, MAKE "toolchain"), "Installing with apt-get: libodd-dev\n");
    assert_contains(shell_expect(0, "cat asked"),
                    "install -y --no-install-recommends libodd-dev\n");
}

TEST(an_ordinary_user_unpacks_it_once_and_others_share_that) {
    mock_an_ordinary_user();
    assert_contains(shell_expect(0, MAKE "toolchain"), "which needs no root: libodd-dev");
    assert_contains(shell_expect(0, "cat asked; test -f tool*/include/odd.h"), "--download-only");
    shell_expect(0, "rm -r asked build");
    shell_expect(0, MAKE "toolchain; test ! -e asked");
}

TEST(with_no_network_the_one_command_is_printed) {
    mock_an_ordinary_user();
    test_file("mock/apt-get", "#!/bin/sh\necho 'E: no network'; exit 100\n");
    const char *printed = shell_expect(2, MAKE "toolchain");
    assert_contains(printed, "E: no network");
    assert_contains(printed, " install libodd-dev\n");
}

TEST(a_folder_that_holds_other_things_is_left_alone) {
    mock_an_ordinary_user();
    test_file("tool chain/cuda/precious", "");
    assert_contains(shell_expect(2, MAKE "toolchain"), " install libodd-dev\n");
    assert_contains(shell_expect(2, MAKE "NEEDS_kit= NVCC= fetch-cuda"), "holds other things");
    ck_assert_str_eq(shell_expect(0, "find tool* -type f"), "tool chain/cuda/precious\n");
}

TEST(a_failed_download_leaves_no_half_of_a_toolkit) {
    test_file("mock/python3",
              "#!/bin/sh\nmkdir -p \"$HERE/tool chain/wheels/nvidia/cu13\"; exit 1\n");
    assert_contains(shell_expect(2, MAKE "NEEDS_kit= NVCC= fetch-cuda"), "Could not fetch nvcc");
    shell_expect(0, "test ! -e 'tool chain/cuda'");
}

/* Like ccache, the program behind the link does what the name that it was called by says. */
TEST(a_link_to_a_compiler_cache_leads_to_the_nvcc_behind_it) {
    test_file("mock/cache", "#!/bin/sh\n[ \"${0##*/}\" = nvcc ] && exec \"$BEHIND\" \"$@\"\n");
    shell_expect(
        0, "ln -s cache mock/nvcc; export BEHIND=$NVCC NVCC=nvcc\n" MAKE "NEEDS_kit= toolchain\n"
           "build/lib/cuda-bin/nvcc --version; test -f \"$(cat build/lib/nvcc-path).profile\"\n"
           "clinic doctor");
}

TEST(another_nvcc_rebuilds_the_simulator_and_a_wrong_one_is_refused) {
    test_file("mock/nvcc", "#!/bin/sh\necho \"release, V$RELEASE\"\n");
    assert_contains(
        shell_expect(2, "export RELEASE=11.8.89\n" MAKE "NEEDS_kit= NVCC=nvcc toolchain"),
        "is not the nvcc of CUDA 12 or 13");
    assert_lacks(shell_expect(0, "kit_make -n kit"), "-c common/sim/");
    assert_contains(shell_expect(0, "RELEASE=12.4.1 kit_make -n kit NVCC=\"$PWD/mock/nvcc\""),
                    "-c common/sim/");
}
