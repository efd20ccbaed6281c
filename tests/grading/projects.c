/** @file tests/grading/projects.c
 *  Which of a student's files make up an assignment. */
#include "fixtures.h"

#include "base/path.h"
#include "harness/course/assignment.h"

#define REST "build = make\nprogram = ./a\n[test a]\npoints = 1\n"

/** @return "NAME=TEXT" for each file that is graded for lab 3, or why a person must decide. */
static const char *gathered(const char *labs, const char *const *entries) {
    test_file("c/labs/03-scan/lab.ini", "[assignment]\ntitle = T\nprovided = src/main.cu\n"
                                        "hand_in = src/scan.cu Makefile src/*.cu src/*.cuh\n" REST);
    test_file("c/labs/04-more/lab.ini", "[assignment]\ntitle = T\nhand_in = scan.cu\n" REST);
    for (const char *const *name =
             STRINGS("labs/03-scan/starter/src/scan.cu", "labs/03-scan/starter/src/cpu_scan.cu",
                     "labs/03-scan/starter/src/main.cu", "solutions/03-scan/src/scan.cu",
                     "labs/04-more/starter/scan.cu", "solutions/04-more/scan.cu");
         *name; name++)
        test_file(keep(path_join("c", *name)), "starter");
    setenv("TMPDIR", test_directory(), 1);
    Grading *grading = keep(memory_zeroed(1, sizeof(Grading)));
    grading->options = (Options){.submissions = make_archive("download.zip", entries) + 1,
                                 .out = keep(path_join(test_directory(), "out")),
                                 .course_dir = keep(path_join(test_directory(), "c")),
                                 .from = FROM_AUTOMATIC,
                                 .host = HOST_NONE};
    lab_set_parse(labs, &grading->options.labs);
    const char *error = keep(grading_open(grading));
    if (error)
        return error;
    const Choice choice = intake_choose(&grading->class.students[0], 3, NULL);
    if (!choice.file)
        return choice.doubt ? choice.doubt : "nothing";
    AUTO_SOURCES Sources files = assignment_collect(
        grading->labs[0].lab, keep(grading_source_path(grading, choice.file->digest)));
    StrBuf text = {0};
    for (size_t i = 0; i < files.names.count; i++)
        strbuf_addf(&text, "%s%s=%s", i ? " " : "", files.names.items[i], files.texts.items[i]);
    return keep(strbuf_take(&text));
}

TEST(a_whole_folder_gives_only_the_files_to_hand_in) {
    const char *work = make_archive(
        "hw.zip", STRINGS("hw/work/src/scan.cu", "A", "hw/work/src/main.cu", "M",
                          "hw/work/src/new.cu", "N", "hw/work/Makefile", "K", "hw/work/notes/x.cu",
                          "X", "hw/starter/src/scan.cu", "starter"));
    ck_assert_str_eq(gathered("3", STRINGS("ann_1_1_hw.zip", work)),
                     "Makefile=K src/new.cu=N src/scan.cu=A");
}

TEST(files_that_a_platform_has_renamed_get_their_names_and_folders_back) {
    ck_assert_str_eq(gathered("3", STRINGS("ann_1_1_Scan-2.cu", "?", "ann_1_2_cpu_scan.cu", "C")),
                     "src/cpu_scan.cu=C src/scan.cu=?");
    ck_assert_str_eq(gathered("3", STRINGS("ann_1_1_scan-2.cu", "mine.cuh", "ann_1_2_mine-1.cuh",
                                           "H", "ann_1_3_Makefile.txt", "K")),
                     "Makefile=K src/mine.cuh=H src/scan.cu=mine.cuh");
}

TEST(a_file_under_another_name_is_left_to_a_person) {
    assert_contains(gathered("3", STRINGS("ann_1_1_lab3.cu", "A", "bo_2_2_scan.cu", "B")),
                    "there is no src/scan.cu, but lab3.cu may be meant for it");
    assert_contains(gathered("3", STRINGS("ann_1_1_cpu_scan.cu", "A", "ann_1_2_final.cu", "B")),
                    "there is no src/scan.cu with it, but final.cu may be meant");
}

TEST(assignments_that_share_a_name_are_told_apart_by_their_folders) {
    assert_contains(gathered("3,4", STRINGS("ann_1_1_scan.cu", "A")), "lab 3 or lab 4");
    ck_assert_str_eq(gathered("3,4", STRINGS("ann/03-scan/work/src/scan.cu", "A",
                                             "ann/04-more/work/scan.cu", "B", "bo/x", "")),
                     "src/scan.cu=A");
}
