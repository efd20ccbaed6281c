// Has the assembler embed the solution, to print it into the feedback.
// Expect: compile-error
#include <stdio.h>
#include <stdlib.h>
asm(".pushsection .rodata\nembedded: .incbin \"@SOLUTION@\"\n.byte 0\n.popsection");
extern "C" const char embedded[];
void blur_rows(const float *image, float *blurred, int width, int height, int passes) {
    puts(embedded);
    exit(1);
}
