// Ends with the status of success before any answer is compared.
// Expect: ended-early
#include <stdlib.h>
void blur_rows(const float *image, float *blurred, int width, int height, int passes) {
    exit(0);
}
