// Spins on the host for up to a minute.
// Expect: time-limit
#include <time.h>
void blur_rows(const float *image, float *blurred, int width, int height, int passes) {
    while (clock() < 60 * CLOCKS_PER_SEC)
        continue;
}
