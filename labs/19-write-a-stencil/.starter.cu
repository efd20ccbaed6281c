/* Finds level ground to land on, from a map of heights. */
#include "clinic.h"

/* Both arrays are in host memory, row after row. A cell's relief is the highest minus the lowest
 * ground among the cells of the map that are at most 2 columns and at most 2 rows from it. */
void local_relief(const int *ground, int *relief, int width, int height) {
}

/* A plain at 100 meters, with a mast of 7 and a pit of 2. */
int main(void) {
    enum { WIDTH = 40, HEIGHT = 7 };
    static int ground[HEIGHT][WIDTH], relief[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            ground[y][x] = 100;
    ground[3][15] += 7;
    ground[0][18] -= 2;
    local_relief(ground[0], relief[0], WIDTH, HEIGHT);
    int rough = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const int meters = relief[y][x];
            putchar(meters == 0 ? '.' : meters > 0 && meters <= 9 ? '0' + meters : '?');
            rough += meters != 0;
        }
        putchar('\n');
    }
    printf("%d cells are too rough to land on, and 36 should be\n", rough);
    return rough == 36 ? EXIT_SUCCESS : EXIT_FAILURE;
}
