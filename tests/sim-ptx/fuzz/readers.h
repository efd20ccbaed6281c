/** @file readers.h
 *  The entry point of `make fuzz`. The ordinary tests call it too, so it is never out of date. */
#ifndef TESTS_SIM_PTX_FUZZ_READERS_H
#define TESTS_SIM_PTX_FUZZ_READERS_H

#include <stddef.h>
#include <stdint.h>

/** Reads a fat binary or PTX text to its last detail, and aborts if a promise of the readers'
 *  headers is broken. @return 0, as libFuzzer asks. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
