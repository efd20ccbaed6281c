// CUDA's maths library against the host's, which computes in long double.
#include "show.cuh"

#include <cmath>
#include <cuComplex.h>
#include <cuda_fp16.h>
#include <limits>

// Rows are X(name, lowest x, highest x, the device's expression, the host's). T is the type.
#define SAME(X, name, low, high) X(name, low, high, name(x), name##l(x))
#define SAME2(X, name, low, high) X(name, low, high, name(x, y), name##l(x, y))
#define FUNCTIONS(X) \
    SAME(X, sin, -9, 9) \
    SAME(X, cos, -9, 9) \
    SAME(X, tan, -1.5, 1.5) \
    SAME(X, asin, -1, 1) SAME(X, acos, -1, 1) SAME(X, atan, -50, 50) SAME(X, sinh, -9, 9) \
        SAME(X, cosh, -9, 9) SAME(X, tanh, -5, 5) SAME(X, asinh, -9, 9) SAME(X, acosh, 1, 99) \
            SAME(X, atanh, -0.9, 0.9) SAME(X, exp, -80, 80) SAME(X, exp2, -99, 99) SAME( \
                X, exp10, -30, 30) SAME(X, expm1, -2, 2) SAME(X, log, -1, 99) SAME(X, log2, 0, 99) \
                SAME(X, log10, 0, 99) SAME(X, log1p, -0.9, 9) SAME(X, sqrt, -1, 99) \
                    SAME(X, cbrt, -99, 99) SAME(X, erf, -3, 3) SAME(X, erfc, -3, 8) SAME( \
                        X, tgamma, 0.1, 20) SAME(X, lgamma, 3, 99) SAME(X, j0, 0, 2) \
                        SAME(X, y1, 0.1, 1.5) SAME(X, floor, -9, 9) SAME(X, ceil, -9, 9) SAME( \
                            X, round, -9, 9) SAME(X, rint, -9, 9) \
                            SAME(X, trunc, -9, 9) SAME(X, logb, 0.01, 99) SAME(X, ilogb, 0.01, 99) \
                                SAME(X, llround, -99, 99) SAME2(X, pow, 0, 30) \
                                    SAME2(X, atan2, -9, 9) SAME2(X, hypot, -9, 9) SAME2( \
                                        X, fmod, -999, 999) SAME2(X, remainder, -99, 99) \
                                        SAME2(X, fdim, -9, 9) SAME2(X, fmax, -9, 9) SAME2( \
                                            X, copysign, -9, \
                                            9) X(huge_sin, 1e10, 1e30, sin(x), sinl(x)) \
                                            X(rsqrt, 0.01, 99, rsqrt(x), 1 / sqrtl(x)) \
                                                X(sinpi, -0.5, 0.5, sinpi(x), sinl(M_PIl *x)) \
                                                    X(erfinv, -0.9, 0.9, erf(erfinv(x)), \
                                                      x) X(normcdf, -3, 3, normcdf(x), \
                                                           erfcl(-x / sqrtl(2)) / 2) \
                                                        X(integer_power, -9, 9, pow(x, 3), \
                                                          powl(x, 3)) X(ldexp, -9, 9, \
                                                                        ldexp(x, 11), x * 2048) \
                                                            X(sincos, 0, 1.5, sine_plus_cosine(x), \
                                                              sinl(x) + cosl(x)) \
                                                                X(frexp_and_modf, 1, 99, \
                                                                  take_apart(x), \
                                                                  take_apart(double(x))) \
                                                                    X(complex, 1, 9, \
                                                                      modulus_of_square(x, y), \
                                                                      x *x + y * y)

// The fast intrinsics and half precision promise less, and exist only for floats.
#define ROUGH_FUNCTIONS(X) \
    X(__sinf, 0.1, 3, __sinf(x), sinl(x)) \
    X(__cosf, -1.4, 1.4, __cosf(x), cosl(x)) \
    X(__expf, -9, 9, __expf(x), expl(x)) \
    X(__logf, 2, 99, __logf(x), logl(x)) \
    X(__powf, 1, 9, __powf(x, y), powl(x, y)) \
    X(__fdividef, -9, 9, __fdividef(x, y), x / y) \
    X(hexp, -1, 1, float(hexp(x)), expl(x)) \
    X(hlog, 3, 99, float(hlog(x)), logl(x)) \
    X(hsqrt, 1, 99, float(hsqrt(x)), sqrtl(x)) \
    X(hsin, 0.5, 2, float(hsin(x)), sinl(x)) \
    X(hdiv, 1, 9, float(__half(x) / __half(y)), x / y)

template <class T> __device__ T sine_plus_cosine(T x) {
    T sine, cosine;
    sincos(x, &sine, &cosine);
    return sine + cosine;
}

template <class T> __host__ __device__ T take_apart(T x) {
    int exponent;
    T whole;
    const T fraction = frexp(x, &exponent), rest = modf(x, &whole);
    return fraction + exponent + 2 * whole + rest;
}

__device__ float modulus_of_square(float x, float y) {
    const cuFloatComplex z = make_cuFloatComplex(x, y);
    return cuCabsf(cuCmulf(z, z));
}

__device__ double modulus_of_square(double x, double y) {
    const cuDoubleComplex z = make_cuDoubleComplex(x, y);
    return cuCabs(cuCdiv(cuCmul(z, cuCmul(z, z)), z));
}

struct Function {
    const char *name;
    double low, high;
    long double (*reference)(long double x, long double y);
};

#define ENUMERATOR(name, ...) is_##name,
#define ROW(name, low, high, device, host) \
    {#name, low, high, [](long double x, long double y) -> long double { return host; }},
#define CASE(name, low, high, device, host) \
    case is_##name: \
        return device;

enum {
    FUNCTIONS(ENUMERATOR) PRECISE_COUNT,
    LAST_PRECISE = PRECISE_COUNT - 1,
    ROUGH_FUNCTIONS(ENUMERATOR) FUNCTION_COUNT
};
const Function functions[] = {FUNCTIONS(ROW) ROUGH_FUNCTIONS(ROW)};

template <class T> __device__ T precise(int which, T x, T y) {
    switch (which) { FUNCTIONS(CASE) }
    return 0;
}

__device__ float rough(int which, float x, float y) {
    switch (which) { ROUGH_FUNCTIONS(CASE) }
    return 0;
}

template <class T> struct Sample { T x, y, result; };

template <class T> __global__ void evaluate(int which, Sample<T> *samples) {
    Sample<T> &s = samples[threadIdx.x];
    s.result = which < PRECISE_COUNT ? precise(which, s.x, s.y) : rough(which, s.x, s.y);
}

template <class T> bool agrees(int which, long double tolerance) {
    const Function &function = functions[which];
    Sample<T> *samples;
    must(cudaMallocManaged(&samples, THREADS * sizeof *samples));
    for (int i = 0; i < THREADS; i++) {
        samples[i].x = function.low + (function.high - function.low) * i / (THREADS - 1);
        samples[i].y = 0.3 + noise(i) % 1000 / 250.0;
    }
    evaluate<<<1, THREADS>>>(which, samples);
    must(cudaDeviceSynchronize());
    bool all_close = true;
    for (const Sample<T> *s = samples; s < samples + THREADS && all_close; s++) {
        const long double wanted = function.reference(s->x, s->y);
        all_close = s->result == wanted || (std::isnan(wanted) && std::isnan(s->result)) ||
                    fabsl(s->result - wanted) < tolerance * fabsl(wanted);
        if (!all_close)
            printf("%s(%a, %a) is %a, not %La\n", function.name, s->x, s->y, s->result, wanted);
    }
    must(cudaFree(samples));
    return all_close;
}

template <class T> void compare(const char *title, int first, int end, long double tolerance) {
    int agreeing = 0;
    for (int which = first; which < end; which++)
        agreeing += agrees<T>(which, tolerance);
    printf("%s: %d of %d functions agree\n", title, agreeing, end - first);
}

int main() {
    compare<float>("float", 0, PRECISE_COUNT, 8 * std::numeric_limits<float>::epsilon());
    compare<double>("double", 0, PRECISE_COUNT, 8 * std::numeric_limits<double>::epsilon());
    compare<float>("fast and half", PRECISE_COUNT, FUNCTION_COUNT, 0.002);
}
