/* Runs every kernel on the samples in argv[1], and writes the results to argv[2].
 * argv[3] is how many each has. See samples.py for the files' layout. */

#include <stdio.h>
#include <stdlib.h>

#include HEADER

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define API(name) JOIN(PREFIX, name)

static const size_t SIZES[] = {1, 1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 8};
enum { TYPES = 12, OPERATORS = 11, SCALAR = 3 };

#ifdef ON_DEVICE
/* A grid that is smaller than the data, so that each thread takes several elements. */
#define LAUNCH \
    for (blockIdx.x = 0; blockIdx.x < gridDim.x; blockIdx.x++) \
        for (threadIdx.x = 0; threadIdx.x < blockDim.x; threadIdx.x++)
#else
#define LAUNCH
#endif

static void run(FILE *results, int op, int left, int right, const char *data, size_t n) {
    API(operator) which = (API(operator))op;
    const API(kernel_entry) *entry = API(find_kernel)(which, (API(element))left, (API(element))right);
    API(kernel) *kernel = entry ? entry->run : NULL;
#ifdef ON_DEVICE
    kernel = (API(kernel) *)API(find_cuda_kernel)(which, (API(element))left, (API(element))right);
#endif
    if (!kernel) {
        return;
    }
    const char *a = data + 16 * n * (size_t)left, *b = data + 16 * n * (size_t)right + 8 * n;
    const char *x = a + SCALAR * SIZES[left], *y = b + SCALAR * SIZES[right];
    size_t size = SIZES[entry->result];
    char *out = (char *)malloc(4 * n * size), *reversed = out + 3 * n * size;
    LAUNCH kernel(out, a, 1, b, 1, n);
    LAUNCH kernel(out + n * size, a, 1, y, 0, n);
    LAUNCH kernel(out + 2 * n * size, x, 0, b, 1, n);
    LAUNCH kernel(reversed, a + (n - 1) * SIZES[left], -1, b + (n - 1) * SIZES[right], -1, n);
    LAUNCH kernel(NULL, NULL, 1, NULL, 0, 0);
    const unsigned char head[] = {(unsigned char)op, (unsigned char)left, (unsigned char)right,
                                  (unsigned char)entry->result, 4};
    fwrite(head, 1, sizeof head, results);
    fwrite(out, size, 4 * n, results);
    free(out);
}

int main(int count, char **arguments) {
    if (count != 4) {
        return 2;
    }
    size_t n = strtoul(arguments[3], NULL, 10);
    char *data = (char *)malloc(16 * n * TYPES);
    FILE *samples = fopen(arguments[1], "rb"), *results = fopen(arguments[2], "wb");
    if (fread(data, 16 * n, TYPES, samples) != TYPES) {
        return 2;
    }
    /* One past the end of each must find nothing. */
    for (int op = 0; op <= OPERATORS; op++) {
        for (int left = 0; left <= TYPES; left++) {
            for (int right = 0; right <= TYPES; right++) {
                run(results, op, left, right, data, n);
            }
        }
    }
    free(data);
    return fclose(samples) || fclose(results);
}
