/** @file samples.c
 *  Loads the samples. */
#include "sim-ptx/samples.h"

#include <string.h>

#include "base/file.h"
#include "base/kit.h"
#include "sim/ptx/fatbin.h"
#include "support/suite.h"

static Arena arena;
static LIST(void *) kept; /* so that a leak checker sees that they are still in use */

static void *keep(void *memory) {
    ck_assert_ptr_nonnull(memory);
    LIST_PUSH(kept, memory);
    return memory;
}

PtxModule *sample_module(const char *text) {
    PtxError error;
    PtxModule *module = ptx_module_read(text, strlen(text), &error);
    ck_assert_msg(module, "%s", error.message);
    return keep(module);
}

const char *sample_grammar(void) {
    return keep(file_read("tests/sim-ptx/fuzz/seeds/grammar.ptx", NULL));
}

char *sample_fatbin(const char *build, size_t *size) {
    return keep(file_read(
        arena_format(&arena, "%s/tests/sim-ptx-samples/%s.fatbin", kit_build_directory(), build),
        size));
}

PtxModule *sample_compiled(const char *build) {
    size_t size;
    FatbinPtx ptx;
    const char *image = sample_fatbin(build, &size);
    PtxError error;
    ck_assert_msg(fatbin_find_ptx(image, size, &ptx, &error), "%s", error.message);
    return sample_module(arena_copy(&arena, ptx.text, ptx.size));
}

PtxBody sample_body(PtxModule *module, const char *function) {
    PtxBody body;
    PtxError error;
    ck_assert_ptr_nonnull(ptx_find_function(module, function));
    ck_assert_msg(ptx_read_body(module, ptx_find_function(module, function), &arena, &body, &error),
                  "%s", error.message);
    return body;
}
