// What one thread can do alone: every type, intrinsic, kind of call and kind of memory.
#include "show.cuh"

#include <cassert>
#include <cstdint>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <new>

template <class T> __device__ Word arithmetic(int id) {
    const T a = T(noise(id)) / 4, b = T(noise(id + 1) % 100 + 2), c = T(noise(id + 2));
    return mix(T(a + b), T(a - b), T(T(a % 50) * b), T(a / b), T(a % b), T(a / 7), T(c % 10),
               T(c >> id % 7), T(~c), T(a & c | b), a < c, T(a > c ? a : c), float(c), double(c));
}

__device__ Word wide_integers(int id) {
    const __int128 a = (__int128)(long long)noise(id) * (long long)noise(id + 1);
    const __int128 b = noise(id + 2) >> id % 60;
    const unsigned __int128 c = (unsigned __int128)a << id % 100;
    return mix(Word(a >> 64), Word(a / b), Word(a % b), Word((a - b) >> 37), Word(c >> 64), a < b);
}

__device__ Word bit_intrinsics(int id) {
    const Word wide = noise(id) >> id % 64;
    const unsigned a = noise(id + 1) >> id % 64, b = noise(id + 2);
    return mix(__popc(a), __popcll(wide), __clz(a), __clzll(wide), __ffs(a), __ffsll(wide),
               __brev(a), __brevll(wide), __byte_perm(a, b, id * 77), __funnelshift_l(a, b, id),
               __funnelshift_rc(a, b, id), __fns(b, id % 32, id % 5 - 2), __mulhi(a, b),
               __umulhi(a, b), __mul64hi(wide, -wide), __umul64hi(wide, ~wide), __mul24(a, b),
               __umul24(a, b), __sad(a, b, id), __usad(a, b, id), __hadd(int(a), int(b)),
               __rhadd(a, b), __uhadd(a, b), __dp4a(int(a), int(b), id), __dp2a_hi(a, b, 1u));
}

__device__ Word packed_intrinsics(int id) {
    const unsigned a = noise(id), b = id % 3 ? noise(id + 1) : a ^ 0x100;
#define BOTH(name, ...) name##2(__VA_ARGS__), name##4(__VA_ARGS__)
    return mix(BOTH(__vabs, a), BOTH(__vabsss, a), BOTH(__vneg, a), BOTH(__vnegss, a),
               BOTH(__vadd, a, b), BOTH(__vaddss, a, b), BOTH(__vaddus, a, b), BOTH(__vsub, a, b),
               BOTH(__vsubss, a, b), BOTH(__vsubus, a, b), BOTH(__vavgs, a, b), BOTH(__vavgu, a, b),
               BOTH(__vhaddu, a, b), BOTH(__vabsdiffs, a, b), BOTH(__vabsdiffu, a, b),
               BOTH(__vsads, a, b), BOTH(__vsadu, a, b), BOTH(__vmaxs, a, b), BOTH(__vminu, a, b),
               BOTH(__vcmpeq, a, b), BOTH(__vcmpges, a, b), BOTH(__vcmpltu, a, b),
               BOTH(__vsetne, a, b), BOTH(__vsetles, a, b), BOTH(__vsetgtu, a, b),
               __vimax3_s32(a, b, id), __viaddmin_s16x2(a, b, id), __vimax_s32_relu(a, b));
}

__device__ Word rounding_modes(int id) {
    const long long n = noise(id);
    const double x = __dmul_rn(n, 0x1p-50), y = __ddiv_rn(id + 1, 7);
    const float a = x, b = y;
#define ALL(name, ...) \
    mix(name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_rd(__VA_ARGS__), \
        name##_ru(__VA_ARGS__))
    return mix(ALL(__fadd, a, b), ALL(__fsub, a, b), ALL(__fmul, a, b), ALL(__fdiv, a, b),
               ALL(__fmaf, a, b, a), ALL(__frcp, a), ALL(__fsqrt, b), ALL(__dadd, x, y),
               ALL(__dmul, x, y), ALL(__ddiv, x, y), ALL(__fma, x, y, x), ALL(__drcp, x),
               ALL(__dsqrt, y), ALL(__float2int, a), ALL(__float2uint, a), ALL(__float2ll, a),
               ALL(__double2int, x), ALL(__double2ull, y), ALL(__double2float, x),
               ALL(__int2float, n), ALL(__ull2float, n), ALL(__ll2double, n), __frsqrt_rn(b),
               __saturatef(a), __double2hiint(x), __hiloint2double(id, id));
}

template <class Half> __device__ Word narrow_floats(int id) {
    const Half a = float(id - 100) / 16, b = id % 13 + 0.3, c = id;
    return mix(__hadd_rn(a, b), __hsub_rn(a, b), __hmul_rn(a, b), -a, __habs(a), __hadd_sat(a, b),
               __hmax(a, b), a < b, __hisnan(a), int(a), float(b), hfloor(a), hrint(b),
               (unsigned short)c, (long long)a);
}

__device__ Word narrow_pairs(int id) {
    const __half2 a = __floats2half2_rn(id * 0.37f, -id), b = __float2half2_rn(1.7f);
    const __nv_bfloat162 c = __floats2bfloat162_rn(id * 0.37f, -id);
    return mix(__hadd2_rn(a, b), __hmul2_rn(a, b), __hfma2(a, b, a), __hgt2(a, b), __hbne2(a, b),
               __hlt2_mask(a, b), __lowhigh2highlow(a), __half22float2(a), __hneg2(a), h2ceil(a),
               __hmin2(a, b), __hmul2(c, c), __high2float(c), __heq2(c, c));
}

__device__ Word branches(int id) {
    int total = 0;
    for (int step = 0; step < id % 9; step++) {
        switch ((id + step) % 12) {
        case 0:
            total += 3; // falls through
        case 1:
            total *= 5;
            break;
        case 2:
            continue;
        case 3:
            total ^= id;
            break;
        case 4:
            total -= step;
            break;
        case 5:
            total = total / 3 + 1;
            break;
        case 6:
            total += total % 7;
            break;
        case 7:
            goto done;
        case 9:
            return total + 1000;
        default:
            total++;
        }
    }
done:
    return total;
}

__device__ bool is_odd(unsigned n);
__device__ __noinline__ bool is_even(unsigned n) {
    return n == 0 || is_odd(n - 1);
}
__device__ __noinline__ bool is_odd(unsigned n) {
    return n != 0 && is_even(n - 1);
}

__device__ void merge_sort(short *values, short *spare, int count) {
    if (count < 2)
        return;
    const int half = count / 2;
    merge_sort(values, spare, half);
    merge_sort(values + half, spare, count - half);
    for (int i = 0, left = 0, right = half; i < count; i++)
        spare[i] = right == count || (left < half && values[left] < values[right])
                       ? values[left++]
                       : values[right++];
    memcpy(values, spare, count * sizeof *values);
}

__device__ Word recursion(int id) {
    short values[12], spare[12];
    const int count = id % 10 + 3;
    for (int i = 0; i < count; i++)
        values[i] = noise(id + i);
    merge_sort(values, spare, count);
    return mix(values[0], values[count / 2], values[count - 1], is_even(id % 11));
}

__device__ int twice(int x) {
    return 2 * x;
}
__device__ int square(int x) {
    return x * x;
}
__device__ int (*steps[])(int) = {twice, square};

struct Shape {
    int size;
    __device__ explicit Shape(int size) : size(size) {}
    __device__ virtual ~Shape() {}
    __device__ virtual int area() const = 0;
    __device__ int half() const {
        return size / 2;
    }
};
struct Named {
    __device__ virtual char initial() const {
        return '?';
    }
};
struct Square : Shape {
    using Shape::Shape;
    __device__ int area() const override {
        return size * size;
    }
};
struct Triangle : Named, Shape {
    using Shape::Shape;
    __device__ int area() const override {
        return size * size / 2;
    }
    __device__ char initial() const override {
        return 'a' + size % 26;
    }
};

__device__ Word indirect_calls(int id) {
    Shape *shape = id % 3 ? static_cast<Shape *>(new Square(id)) : new Triangle(id);
    int (Shape::*member)() const = id % 2 ? &Shape::area : &Shape::half;
    const Triangle on_stack(id);
    const Named &named = on_stack;
    const auto add_area = [&](int x) { return x + shape->area(); };
    const Word result = mix(add_area(steps[id % 2](id)), (shape->*member)(), named.initial());
    delete shape;
    return result;
}

struct Flags {
    unsigned kind : 3, visited : 1;
    int offset : 11;
    Word stamp : 40;
};
struct Padded {
    char tag;
    double weight;
    short pair[3];
};
struct Big {
    Padded parts[5];
    int used;
};
union Pun {
    float real;
    unsigned whole;
    unsigned char bytes[4];
};
#pragma pack(push, 1)
struct Packed {
    char tag;
    int value;
};
#pragma pack(pop)

__device__ __noinline__ Big append(Big big, Padded part) {
    big.parts[big.used++] = part;
    return big;
}

__device__ Word bit_fields(int id) {
    Flags flags;
    flags.kind = id;
    flags.offset = -id;
    flags.stamp = noise(id);
    flags.visited = flags.kind > 2;
    flags.offset += 3;
    return mix(+flags.kind, +flags.visited, +flags.offset, Word(flags.stamp));
}

__device__ Word structs(int id) {
    Big big;
    big.used = 0;
    for (int i = 0; i <= id % 5; i++)
        big = append(big, {char('a' + i), id * 0.5, {short(i), short(id), -1}});
    Pun pun;
    pun.real = id;
    pun.bytes[id % 3] ^= 1;
    Packed packed[2] = {{'x', id}, {'y', -id}};
    const Padded &last = big.parts[big.used - 1];
    return mix(last.tag, last.weight, last.pair[id % 3], pun.whole, +packed[id % 2].value);
}

__device__ float4 g_quads[COUNT];
__device__ uchar4 g_pixels[COUNT];
__device__ double2 g_points[COUNT];
__device__ short3 g_triples[COUNT];

__device__ Word vectors(int id) {
    __stcs(&g_quads[id], make_float4(id, 1, 2, 3));
    g_pixels[id] = make_uchar4(id, id >> 1, 200, 255);
    __stwt(&g_points[id], make_double2(id, -id));
    g_triples[id] = make_short3(id, -id, 7);
    const int4 as_ints = *reinterpret_cast<int4 *>(&g_quads[id]);
    return mix(as_ints.x, as_ints.w, __ldcg(&g_pixels[id]), __ldcv(&g_points[id]).y, g_triples[id]);
}

__constant__ float c_weights[4] = {0.5f, -1, 2};
__constant__ Padded c_part = {'p', 2.5, {1, 2, 3}};
__constant__ int c_uploaded[8];
__device__ int g_primes[] = {2, 3, 5, 7, 11};
__device__ int *g_third_prime = &g_primes[2];
__device__ const char *g_names[] = {"zero", "one", "two"};
__managed__ int m_scale = 3;

__device__ __noinline__ int space_of(const void *pointer) {
    return __isGlobal(pointer) + 2 * __isShared(pointer) + 4 * __isConstant(pointer) +
           8 * __isLocal(pointer);
}

__device__ Word symbols(int id) {
    static const short table[] = {10, -20, 30};
    __shared__ int own[THREADS];
    int local = id;
    own[threadIdx.x] = -id;
    const int *const places[] = {&local, &own[threadIdx.x], &c_uploaded[id % 8], g_third_prime};
    assert(*g_third_prime == 5);
    return mix(c_weights[id % 4], c_part.pair[id % 3], __ldg(&g_primes[id % 5]), table[id % 3],
               g_names[id % 3][2], *places[id % 4], space_of(places[id % 4]), m_scale);
}

struct Node {
    int value;
    Node *next;
};

__device__ Word heap(int id) {
    Node *list = nullptr;
    for (int i = 0; i < id % 4; i++)
        list = new (malloc(sizeof(Node))) Node{id + i, list};
    char *text = new char[id % 9 + 1];
    memset(text, 'a' + id % 26, id % 9 + 1);
    Word total = text[id % 9];
    delete[] text;
    while (Node *node = list) {
        total = total * 31 + node->value;
        list = node->next;
        free(node);
    }
    return total;
}

__device__ Word stack_allocation(int id) {
    const int count = id % 6 + 1;
    int *squares = static_cast<int *>(alloca(count * sizeof(int)));
    for (int i = 0; i < count; i++)
        squares[i] = i * i + id;
    return squares[id % count];
}

__device__ Word inline_assembly(int id) {
    unsigned lane, below, low = noise(id), high = id, chosen;
    asm("mov.u32 %0, %%laneid; mov.u32 %1, %%lanemask_lt;" : "=r"(lane), "=r"(below));
    asm("add.cc.u32 %0, %0, %2; addc.u32 %1, %1, 0;" : "+r"(low), "+r"(high) : "r"(1u << 31));
    asm("{ .reg .pred p, q; setp.lt.u32 p|q, %1, 9; mov.u32 %0, 1; @q bfe.u32 %0, %2, 4, 9; }"
        : "=&r"(chosen)
        : "r"(lane), "r"(low));
    return mix(lane, below, low, high, chosen);
}

__global__ void large_parameter(const __grid_constant__ Big big, bool negate, short3 by,
                                Word *out) {
    const Padded &part = big.parts[threadIdx.x % big.used];
    out[threadIdx.x] = mix(part.tag, negate ? -part.weight : part.weight, part.pair[2] + by.z);
}

__global__ void formats(const char *no_text) {
    printf("%d %i %u %x %X %o %c %%\n", -5, 6, 4000000000u, 255, 255, 8, 'k');
    printf("%hd %hu %ld %lld %llu %llx\n", -3, 65535, -(1L << 40), 1LL << 62, ~0ULL, 1ULL << 40);
    printf("%f %.2f %e %G %10.3f|%-8.1f|%+.0f %a %lf\n", 1.5f, 2.345, 1e-9, 1e20, 3.14159, 2.5, 0.5,
           1.0, 7.0);
    printf("%5d|%-5d|%05d|%+d|% d|%#x|%.3d\n", 1, 2, 3, 4, 5, 6, 7);
    printf("%s|%8s|%-8s|%.2s|%s\n", g_names[1], "ab", "cd", "efgh", no_text);
    printf("%f %f %d %f\n", INFINITY, -INFINITY, 1, -0.0f);
    const int none = printf("no arguments\n"), three = printf("%d %f %s\n", 1, 2.0, "3");
    printf("returned %d and %d\n", none, three);
}

int main() {
    must(cudaDeviceSetLimit(cudaLimitStackSize, 8192));
    const int uploaded[8] = {9, 8, 7, 6, 5, 4, 3, 2};
    must(cudaMemcpyToSymbol(c_uploaded, uploaded, sizeof uploaded));
    m_scale += 4;

    SHOW(arithmetic<int8_t>);
    SHOW(arithmetic<uint8_t>);
    SHOW(arithmetic<int16_t>);
    SHOW(arithmetic<uint16_t>);
    SHOW(arithmetic<int32_t>);
    SHOW(arithmetic<uint32_t>);
    SHOW(arithmetic<int64_t>);
    SHOW(arithmetic<uint64_t>);
    SHOW(wide_integers);
    SHOW(bit_intrinsics);
    SHOW(packed_intrinsics);
    SHOW(rounding_modes);
    SHOW(narrow_floats<__half>);
    SHOW(narrow_floats<__nv_bfloat16>);
    SHOW(narrow_pairs);
    SHOW(branches);
    SHOW(recursion);
    SHOW(indirect_calls);
    SHOW(bit_fields);
    SHOW(structs);
    SHOW(vectors);
    SHOW(symbols);
    SHOW(heap);
    SHOW(stack_allocation);
    SHOW(inline_assembly);

    DeviceArray<Word> out(8);
    const Big big = {{{'a', 1.5, {1, 2, 3}}, {'b', 2.5, {4, 5, 6}}}, 2};
    large_parameter<<<1, 8>>>(big, true, make_short3(1, 2, -9), out.data);
    out.show("large_parameter");
    formats<<<1, 1>>>(nullptr);
    must(cudaDeviceSynchronize());
}
