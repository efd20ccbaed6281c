/** @file values/sha256.c
 *  SHA-256, with Nettle. */
#include "values/sha256.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <string.h>

Digest sha256_text(const char *text) {
    struct sha256_ctx context;
    uint8_t raw[SHA256_DIGEST_SIZE];
    sha256_init(&context);
    sha256_update(&context, strlen(text), (const uint8_t *)text);
    sha256_digest(&context, sizeof raw, raw);
    Digest digest = {0};
    base16_encode_update(digest.hex, sizeof raw, raw);
    return digest;
}
