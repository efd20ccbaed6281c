/** @file examples.c
 *  The CUDA in the chapters and handouts compiles, and the README's diagnosis is today's. The
 *  findings' pages are run by tests of their own. */
#include "markdown.h"
#include "support/shell.h"
#include "support/suite.h"

/* Each example gets a namespace, so that one run of nvcc serves them all. */
TEST(every_cuda_example_compiles) {
    AUTO_STRLIST StrList pages = markdown_pages(STRINGS("docs/course", "labs"));
    AUTO_STRBUF StrBuf source = {0};
    size_t count = 0;
    strbuf_add(
        &source,
        "#include <clinic.h>\n#include <cooperative_groups.h>\n#include <assert.h>\n"
        "#include <cuda_pipeline.h>\n#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n");
    for (size_t i = 0; i < pages.count; i++) {
        AUTO_STRLIST StrList examples = markdown_blocks(pages.items[i], "cuda");
        for (size_t j = 0; j < examples.count; j++)
            strbuf_addf(&source, "namespace example_%zu {\n#line 1 \"%s, example %zu\"\n%s}\n",
                        count++, pages.items[i], j + 1, examples.items[j]);
    }
    ck_assert_uint_gt(count, 30);
    test_file("examples.cu", strbuf_text(&source));
    shell_expect(0, "clinic cc --no-gpu-limits -c examples.cu -o examples.o");
}

TEST(the_readme_shows_what_make_check_prints) {
    AUTO_STRLIST StrList transcripts = markdown_blocks("README.md", "text");
    ck_assert_uint_eq(transcripts.count, 1);
    assert_contains(shell_expect(1, "clinic init course --labs 3 >/dev/null && cd course\n"
                                    "clinic check --lab 3"),
                    transcripts.items[0]);
}
