/* Variables of every kind that the debug information describes. It is compiled, and never run. */
#include <cuda_fp16.h>

struct Base {
    int id;
};
struct Particle : Base {
    float mass;
    int cell[2];
};
struct Node {
    Node *next;
    int value;
};
typedef const volatile float Reading;

__device__ Particle particles[4][3];
__constant__ float weights[2] = {1.5f, -2};
namespace tally {
__device__ int hits;
}

__device__ __forceinline__ int pick(int i) {
    int choices[3] = {1, 2, 3};
    return choices[i];
}

extern "C" __global__ void sample(Reading *in, float **rows, Particle one, Node *list, void *raw) {
    __shared__ float tile[4][8];
    extern __shared__ int dynamic[];
    int recent[5];
    int sum = 0;
    for (int i = 0; i < 5; i++)
        sum += recent[i] = pick(i % 3) + one.cell[i % 2];
    tile[1][threadIdx.x] = in[recent[sum % 5]] + dynamic[0] + tally::hits + list->next->value;
    rows[0][0] = tile[0][0] * weights[1] + particles[1][2].mass + __half2float(*(__half *)raw);
}
