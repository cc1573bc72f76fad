#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

void range(const int32_t *start, const int32_t *limit, const int32_t *delta, int32_t **output, uint32_t *count) {
    int32_t n = (*limit - *start + *delta - (*delta > 0 ? 1 : -1)) / *delta;
    *count = n > 0 ? n : 0;
    *output = malloc(*count * sizeof(int32_t));
    for (int32_t i = 0; i < n; i++) (*output)[i] = *start + i * *delta;
}

static void multiply(int M, int N, int K, float alpha, const float *A, int lda, const float *B, int row, int column, float beta, float *C, int ldc) {
    for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) {
            float sum = 0;
            for (int k = 0; k < K; k++) sum += A[i * lda + k] * B[k * row + j * column];
            C[i * ldc + j] = alpha * sum + beta * C[i * ldc + j];
        }
}

void gemm(const float *A, const float *B, float *C, float alpha, float beta) {
    multiply(4, 5, 3, alpha, A, 3, B, 1, 3, beta, C, 5);
}

void sgemm(int M, int N, int K, float alpha, const float *A, int lda, const float *B, int ldb, float beta, float *C, int ldc) {
    multiply(M, N, K, alpha, A, lda, B, ldb, 1, beta, C, ldc);
}

void matmul(const double *A, const double *B, double *C, int64_t M, int64_t N, int64_t K) {
    for (int64_t i = 0; i < M * N; i++) {
        C[i] = 0;
        for (int64_t k = 0; k < K; k++) C[i] += A[i / N * K + k] * B[k * N + i % N];
    }
}

/* The functions of HAT's two samples. */
void Range_0911ac6519e78bff5590e40539aee0cf() __attribute__((alias("range")));
void blas_sgemm_row_major(int, int, int, float, const float *, int, const float *, int, float, float *, int) __attribute__((alias("sgemm")));
void GEMM_B94D27B9934D3E08(const float *A, const float *B, float *C, float alpha, float beta) {
    sgemm(512, 512, 256, alpha, A, 256, B, 512, beta, C, 512);
}

double dot(uint8_t n, const float *x, float *y) {
    double sum = 0;
    while (n--) sum += x[n] * y[n];
    return sum;
}

uint64_t address_of(const float *x, size_t ld) { return (uintptr_t)x; }

void reversed(const int16_t *x, int16_t *y) {
    for (int i = 0; i < 3; i++) y[1 + 2 * i] = x[5 - 2 * i];
}

int32_t halve(int32_t *n, int32_t step, uint16_t *halves, int64_t *calls, bool *any) {
    int32_t count = (*n - 1) / step + 1;
    for (int32_t i = 0; i < count; i++) halves[i] -= 1 << 10;
    ++*calls;
    *any = count > 0;
    return count;
}

/* A block starts inside its allocation, so C's own `free` would abort. */
static int32_t live;
static void *acquire(size_t size) { live++; return (char *)malloc(size + 16) + 16; }
void release(void *block) { live--; free((char *)block - 16); }
int32_t live_blocks(void) { return live; }

void grids(int32_t fill, float **first, uint8_t **second, int32_t *rows, int32_t *columns) {
    *rows = 2;
    *columns = fill == 2 ? -3 : 3;
    *first = fill ? acquire(6 * sizeof(float)) : NULL;
    *second = acquire(2);
    for (int i = 0; fill && i < 6; i++) (*first)[i] = (*second)[i % 2] = 1;
}

void primes(const int32_t **table) {
    static const int32_t first[] = {2, 3, 5};
    *table = first;
}

void scribble(void *anywhere, float *x) { *(float *)anywhere = *x; }
void crash(void) { __builtin_trap(); }
