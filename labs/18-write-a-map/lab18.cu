/* Darkens a photograph towards its corners, as an old lens does. */
#include "clinic.h"

/* Both arrays are in host memory, row after row. The pixel in column x of row y is multiplied by
 * 1 - (u * u + v * v) / 2, where u = (2 * x + 1) / width - 1 and v = (2 * y + 1) / height - 1. */
void vignette(const float *photo, float *shaded, int width, int height) {
}

int main(void) {
    enum { WIDTH = 48, HEIGHT = 7 };
    static float white[WIDTH * HEIGHT], shaded[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        white[i] = 1;
    vignette(white, shaded, WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        putchar('|');
        for (int x = 0; x < WIDTH; x++) {
            const float level = shaded[y * WIDTH + x];
            putchar(level >= 0 && level <= 1 ? " .:-=+*#%@"[(int)(level * 9.9f)] : '?');
        }
        puts("|");
    }
    const float middle = shaded[HEIGHT / 2 * WIDTH + WIDTH / 2];
    printf("the middle of a white photo is %.2f, and should be 1.00\n", middle);
    return middle > 0.99f ? EXIT_SUCCESS : EXIT_FAILURE;
}
