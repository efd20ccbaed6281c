/** @file triangular.c
 *  The part of the program that is C, as a variable called `new` proves. */
int triangular(int n) {
    const int new = n + 1;
    return n * new / 2;
}
