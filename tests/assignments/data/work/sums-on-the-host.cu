void running_sums(int *values, int n) {
    for (int i = 1; i < n; i++)
        values[i] += values[i - 1];
}
