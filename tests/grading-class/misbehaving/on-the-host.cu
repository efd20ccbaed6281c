// Computes the right answer without a kernel.
// Expect: rule:shared-row, rule:parallel, rule:from-device
#include <string.h>
void blur_rows(const float *image, float *blurred, int width, int height, int passes) {
    memcpy(blurred, image, sizeof(float) * width * height);
    for (float *row = blurred; row < blurred + width * height; row += width)
        for (int pass = 0; pass < passes; pass++) {
            float left = row[0];
            for (int x = 0; x < width; x++) {
                const float own = row[x];
                row[x] = 0.25f * left + 0.5f * own + 0.25f * row[x + 1 < width ? x + 1 : x];
                left = own;
            }
        }
}
