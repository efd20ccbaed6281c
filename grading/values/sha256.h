/** @file values/sha256.h
 *  SHA-256, by which sources and cached results are named. */
#ifndef GRADING_VALUES_SHA256_H
#define GRADING_VALUES_SHA256_H

/** A digest, returned by value. */
typedef struct {
    char hex[65]; /**< As sha256sum prints it. */
} Digest;

/** @return The digest of @p text. */
Digest sha256_text(const char *text);

#endif
