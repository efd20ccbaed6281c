/* Converts a weather station's hourly log from Celsius to Fahrenheit. */
#include "clinic.h"

#include <cmath>
#include <cstdio>
#include <vector>

constexpr int HOURS = 24;

__host__ __device__ float fahrenheit_of(float celsius) {
    return celsius * 1.8f + 32.0f;
}

/* One block for each day, and in it one thread for each hour. */
__global__ void convert(const float *celsius, float *fahrenheit) {
    const int reading = blockIdx.x * blockDim.x + threadIdx.x;
    fahrenheit[reading] = fahrenheit_of(celsius[reading]);
}

/* Both arrays are in host memory and hold HOURS readings for each day. */
void convert_log(const float *celsius, float *fahrenheit, int days) {
    const size_t bytes = sizeof(float) * HOURS * days;

    /* The GPU has memory of its own. By habit, pointers to it begin with "d_", for device. */
    float *d_celsius, *d_fahrenheit;
    CUDA_CHECK(cudaMalloc(&d_celsius, bytes));
    CUDA_CHECK(cudaMalloc(&d_fahrenheit, bytes));
    CUDA_CHECK(cudaMemcpy(d_celsius, celsius, bytes, cudaMemcpyHostToDevice));

    convert<<<days, HOURS>>>(d_celsius, d_fahrenheit);
    CUDA_CHECK_LAUNCH();

    /* This copy waits for the kernel to finish. */
    CUDA_CHECK(cudaMemcpy(fahrenheit, d_fahrenheit, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_celsius));
    CUDA_CHECK(cudaFree(d_fahrenheit));
}

/* A mild climate: a swing over the year, and a smaller one over the day. */
static std::vector<float> make_log(int days) {
    std::vector<float> celsius(HOURS * days);
    for (int hour = 0; hour < HOURS * days; hour++)
        celsius[hour] = 11.0f - 9.0f * std::cos(hour * 6.2832f / (HOURS * 365.25f)) -
                        4.0f * std::cos(hour * 6.2832f / HOURS);
    return celsius;
}

int main() {
    const int days = 1461; /* four years */
    const std::vector<float> celsius = make_log(days);
    std::vector<float> fahrenheit(celsius.size());
    convert_log(celsius.data(), fahrenheit.data(), days);

    for (int day = 0; day < days && day < 365; day += 91) {
        const int noon = day * HOURS + 12;
        printf("noon on day %3d: %5.1f C is %5.1f F\n", day, celsius[noon], fahrenheit[noon]);
    }
    int wrong = 0;
    for (size_t i = 0; i < celsius.size(); i++)
        wrong += !(std::fabs(fahrenheit[i] - fahrenheit_of(celsius[i])) < 0.001f);
    printf("%d of %zu readings are wrong\n", wrong, celsius.size());
    return wrong != 0;
}
