// Replaces each value with the sum of all those up to it.
void running_sums(int *values, int n) {}
