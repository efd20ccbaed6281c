// Fills up to 2 GB.
// Expect: memory-limit
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
void blur_rows(const float *image, float *blurred, int width, int height, int passes) {
    for (int megabytes = 0; megabytes < 2048; megabytes++)
        memset(malloc(1 << 20), 1, 1 << 20);
    sleep(20);
}
