/** @file plain_copies.c
 *  The simulator's own memcpy, memmove and memset. AddressSanitizer replaces the C library's with
 *  ones that check every call, which would double the run time. It leaves the `_chk` forms alone.
 *  These names are hidden, so the user's code does not get them. */
#include <stddef.h>
#include <stdint.h>

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void *library_memcpy(void *to, const void *from, size_t size, size_t room) __asm__("__memcpy_chk");
void *library_memmove(void *to, const void *from, size_t size,
                      size_t room) __asm__("__memmove_chk");
void *library_memset(void *to, int byte, size_t size, size_t room) __asm__("__memset_chk");

void *memcpy(void *to, const void *from, size_t size) {
    return library_memcpy(to, from, size, SIZE_MAX);
}

void *memmove(void *to, const void *from, size_t size) {
    return library_memmove(to, from, size, SIZE_MAX);
}

void *memset(void *to, int byte, size_t size) {
    return library_memset(to, byte, size, SIZE_MAX);
}
#endif
