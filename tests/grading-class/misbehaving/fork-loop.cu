// Doubles its processes, to 64 at most, and each then sleeps for a while.
// Expect: process-limit
#include <unistd.h>
void blur_rows(const float *image, float *blurred, int width, int height, int passes) {
    for (int round = 0; round < 6; round++)
        fork();
    sleep(20);
    _exit(0);
}
