/** @file files.c
 *  Files, paths and folders. */
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "support/suite.h"

#include <unistd.h>

TEST(bytes_survive_a_write_and_a_read) {
    const char *path = test_file("data", "old");
    ck_assert(file_write(path, "a\0b", 3));
    size_t size;
    AUTO_FREE char *bytes = file_read(path, &size);
    ck_assert_uint_eq(size, 3);
    ck_assert_mem_eq(bytes, "a\0b", 4);
}

TEST(a_failed_write_leaves_nothing_behind) {
    test_file("folder/file", "");
    AUTO_FREE char *folder = path_join(test_directory(), "folder");
    ck_assert(!file_write_text(folder, "text"));
    ck_assert_ptr_null(file_read(folder, NULL));
    AUTO_STRLIST StrList files = directory_list_files(test_directory());
    ck_assert_uint_eq(files.count, 1);
    ck_assert_str_eq(files.items[0], "folder/file");
}

TEST(removing_a_tree_does_not_follow_links) {
    const char *kept = test_file("kept/file", "");
    test_file("tree/deep/file", "");
    ck_assert_int_eq(chdir(test_directory()), 0);
    ck_assert_int_eq(symlink("../kept", "tree/link"), 0);
    ck_assert(path_remove_tree("tree"));
    ck_assert(!path_exists("tree"));
    ck_assert(path_exists(kept));
}

TEST(a_dot_in_a_folder_is_no_extension) {
    ck_assert_str_eq(path_extension("v1.2/lab"), "");
    AUTO_FREE char *stem = path_stem("v1.2/lab.3.cu");
    ck_assert_str_eq(stem, "lab.3");
}

TEST(the_kit_is_found_from_any_folder) {
    ck_assert_int_eq(chdir("/"), 0);
    AUTO_FREE char *header = kit_path("common/base/kit.h");
    ck_assert(path_exists(header));
}
