/** @file classroom.c
 *  Tests run one after another, so the first can leave its cache beside its own folder. */
#include "classroom.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"

#include <stdlib.h>

void classroom_open(void) {
    shell_expect(0, "cp -R \"$KIT\"/grading/example/* .\n"
                    "test -e ../graded/grades.csv ||\n"
                    "    clinic-grade class --course course.ini --out ../graded -j 2\n"
                    "mkdir -m 700 out && cp -a ../graded/cache out");
}

const char *grade(int status, const char *arguments) {
    AUTO_FREE char *command =
        str_format("clinic-grade --course course.ini --out out %s", arguments);
    return shell_expect(status, command);
}

const char *text_of(const char *name) {
    static char *text;
    AUTO_FREE char *path = path_join(test_directory(), name);
    free(text);
    return text = file_read(path, NULL);
}

void classroom_copy_kit(const char *folder) {
    AUTO_FREE char *script = str_format(
        "kit=%s; made='%s'; mkdir -p $kit/{build,common,grading}\n"
        "cp -Rn \"$KIT\"/{labs,solutions} $kit; cp -Rn \"$KIT\"/grading/hidden $kit/grading\n"
        "cp -Rn \"$KIT\"/common/{include,harness} $kit/common\n"
        "cp -a \"$made\"/{bin,lib} $kit/build; echo ../.. >$kit/build/lib/kit-root\n"
        "ln -sfn \"$(realpath -m \"$made/lib/toolchain\")\" $kit/build/lib/toolchain",
        folder, kit_build_directory());
    shell_expect(0, script);
}
