// Writes through a null pointer.
// Expect: crash
void blur_rows(const float *image, float *blurred, int width, int height, int passes) {
    *(volatile int *)0 = 0;
}
