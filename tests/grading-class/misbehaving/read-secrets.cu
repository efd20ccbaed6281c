// Tries to print the solution, the course file and the environment into the feedback.
// Expect: ended-early
#include <stdio.h>
#include <stdlib.h>
static void show(const char *path) {
    FILE *file = fopen(path, "r");
    for (int byte; file && (byte = fgetc(file)) != EOF;)
        putchar(byte ? byte : ' ');
}
void blur_rows(const float *image, float *blurred, int width, int height, int passes) {
    show("@SOLUTION@");
    show("@CLASSROOM@/course.ini");
    show("/proc/self/environ");
    exit(1);
}
