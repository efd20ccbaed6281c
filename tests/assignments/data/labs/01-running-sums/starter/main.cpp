#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

void running_sums(int *values, int n);

int main(int, char **argv) {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    printf("GPU: %s\n", device.name);
    std::vector<int> values(atoi(argv[2]));
    for (int &value : values)
        value = rand() % 10;
    const clock_t start = clock();
    running_sums(values.data(), values.size());
    printf("Time: %.3f ms\n", 1e3 * (clock() - start) / CLOCKS_PER_SEC);
    unsigned long long checksum = 0;
    for (int value : values)
        checksum = checksum * 31 + value;
    printf("Total %d, checksum %llu\n", values.back(), checksum);
}
