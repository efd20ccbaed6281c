__device__ inline int next_place(int *count) {
    return (*count)++;
}
