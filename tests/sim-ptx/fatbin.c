/** @file fatbin.c
 *  Real fat binaries, and damaged ones. */
#include "sim/ptx/fatbin.h"

#include "sim-ptx/samples.h"
#include "support/suite.h"

TEST(the_ptx_is_found_without_its_padding) {
    size_t size;
    FatbinPtx ptx;
    const char *image = sample_fatbin("optimized", &size);
    PtxError error;
    ck_assert_uint_eq(fatbin_size(image), size);
    ck_assert(fatbin_find_ptx(image, size, &ptx, &error));
    assert_contains(ptx.text, ".entry sample(");
    ck_assert_uint_eq(ptx.size, strlen(ptx.text));
    ck_assert_uint_eq(ptx.capability, 75);
    ck_assert(!fatbin_find_ptx(image, size - 1, &ptx, &error));
}

static const struct {
    size_t offset;
    char byte;
    const char *message;
} damages[] = {
    {0, 0, "not a fat binary"}, {16, 2, "holds no PTX"},     {20, 0, "is damaged"},
    {31, 0x7F, "is damaged"},   {57, 0x20, "is compressed"}, {57, (char)0x80, "is compressed"},
};

TEST_EACH(a_fat_binary_without_plain_ptx_is_refused_with_the_reason, damages) {
    size_t size;
    char *image = sample_fatbin("optimized", &size);
    image[damages[_i].offset] = damages[_i].byte;
    FatbinPtx ptx;
    PtxError error;
    ck_assert(!fatbin_find_ptx(image, size, &ptx, &error));
    assert_contains(error.message, damages[_i].message);
}
