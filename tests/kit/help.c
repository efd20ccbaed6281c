/** @file help.c
 *  `make help`. */
#include "support/shell.h"
#include "support/suite.h"

TEST(every_described_target_is_listed) {
    shell_expect(0, "kit_make help | awk '$1 == \"make\" {print $2}' | sort > listed\n"
                    "cd \"$KIT\"; grep -rh --include=Makefile --include='*.mk' -E \\\n"
                    "    '^[a-zA-Z0-9-]+:.*## ' Makefile common grading tests |\n"
                    "    cut -d: -f1 | sort | diff - \"$OLDPWD/listed\"");
}
