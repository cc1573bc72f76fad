/* Runs every CUDA kernel on the first GPU, and compares its results with the C kernel's. */

#include <cuda_runtime_api.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tensor_ops.h>

enum { COUNT = 1 << 16, BYTES = 8 * COUNT, TYPES = TENSOR_OPS_ELEMENT_COUNT };

static const size_t SIZES[TYPES] = {1, 1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 8};
/* Without its sign, a NaN is above this. */
static const uint64_t INFINITIES[TYPES] = {
    [TENSOR_OPS_ELEMENT_F16] = 0x7c00,
    [TENSOR_OPS_ELEMENT_F32] = 0x7f800000,
    [TENSOR_OPS_ELEMENT_F64] = 0x7ff0000000000000,
};

static char *host[2][TYPES], *wanted, *got;
static void *device[2][TYPES], *device_out;

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
        exit(2);
    }
}

static uint64_t random_bits(void) {
    static uint64_t state = 1;
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

/* Any bits; or few, as a shift count or a subnormal has; or an extreme. */
static uint64_t sample(int type) {
    uint64_t bits = random_bits(), sign = (uint64_t)1 << (8 * SIZES[type] - 1);
    const uint64_t choices[] = {bits, bits, bits % 70, 0, -1, sign, sign - 1, INFINITIES[type]};
    return type == TENSOR_OPS_ELEMENT_BOOL ? bits & 1 : choices[random_bits() % 8];
}

static void fill(int side, int type) {
    host[side][type] = malloc(BYTES);
    for (size_t i = 0; i < COUNT; i++) {
        uint64_t bits = sample(type);
        memcpy(host[side][type] + i * SIZES[type], &bits, SIZES[type]);
    }
    check(cudaMalloc(&device[side][type], BYTES));
    check(cudaMemcpy(device[side][type], host[side][type], COUNT * SIZES[type],
                     cudaMemcpyHostToDevice));
}

/* An element's bits, which are the same for every NaN. */
static uint64_t element(const char *data, int type, size_t i) {
    uint64_t bits = 0, sign = (uint64_t)1 << (8 * SIZES[type] - 1);
    memcpy(&bits, data + i * SIZES[type], SIZES[type]);
    return INFINITIES[type] && (bits & ~sign) > INFINITIES[type] ? UINT64_MAX : bits;
}

static int agrees(int op, int left, int right, ptrdiff_t left_step, ptrdiff_t right_step) {
    const tensor_ops_kernel_entry *entry = tensor_ops_find_kernel(op, left, right);
    size_t count = COUNT;
    void *arguments[] = {
        &device_out, &device[0][left], &left_step, &device[1][right], &right_step, &count};
    dim3 blocks = {37, 1, 1}, threads = {256, 1, 1};
    const void *kernel = tensor_ops_find_cuda_kernel(op, left, right);
    check(cudaLaunchKernel(kernel, blocks, threads, arguments, 0, 0));
    check(cudaMemcpy(got, device_out, count * SIZES[entry->result], cudaMemcpyDeviceToHost));
    entry->run(wanted, host[0][left], left_step, host[1][right], right_step, count);
    for (size_t i = 0; i < count; i++) {
        if (element(got, entry->result, i) != element(wanted, entry->result, i)) {
            printf("operator %d on types %d and %d differs at element %zu\n", op, left, right, i);
            return 0;
        }
    }
    return 1;
}

int main(void) {
    struct cudaDeviceProp card;
    check(cudaGetDeviceProperties(&card, 0));
    for (int type = 0; type < TYPES; type++) {
        fill(0, type);
        fill(1, type);
    }
    wanted = malloc(BYTES);
    got = malloc(BYTES);
    check(cudaMalloc(&device_out, BYTES));
    int kernels = 0, right_ones = 0;
    for (int cell = 0; cell < TENSOR_OPS_OPERATOR_COUNT * TYPES * TYPES; cell++) {
        int op = cell / TYPES / TYPES, left = cell / TYPES % TYPES, right = cell % TYPES;
        if (tensor_ops_kernels[cell].run) {
            kernels++;
            right_ones += agrees(op, left, right, 1, 1) && agrees(op, left, right, 1, 0) &&
                          agrees(op, left, right, 0, 1);
        }
    }
    printf("%s: %d of %d kernels agree with C\n", card.name, right_ones, kernels);
    return right_ones != kernels;
}
