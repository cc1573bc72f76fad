/* Sieves the primes below a limit, sorts them by a hash, and exits with their count modulo 100. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int64_t hash(int32_t number) {
    uint64_t mixed = (uint64_t)number * 0x9e3779b97f4a7c15u;
    return (int64_t)(mixed ^ mixed >> 29) / (number % 7 - 9);
}

static int by_hash(const void *left, const void *right) {
    int64_t a = hash(*(const int32_t *)left), b = hash(*(const int32_t *)right);
    return (a > b) - (a < b);
}

int main(int argc, char **argv) {
    int limit = argc > 1 ? atoi(argv[1]) : 100, count = 0;
    if (limit < 3 || limit > 1000000) {
        fputs("the limit goes from 3 to 1000000\n", stderr);
        return 100;
    }
    char *is_composite = calloc(limit, 1);
    int32_t *primes = malloc(limit * sizeof *primes);
    for (int number = 2; number < limit; number++) {
        if (is_composite[number]) continue;
        primes[count++] = number;
        for (int multiple = 2 * number; multiple < limit; multiple += number)
            is_composite[multiple] = 1;
    }
    qsort(primes, count, sizeof *primes, by_hash);
    printf("%d primes below %d\n", count, limit);
    for (int i = 0; i < count && i < 8; i++)
        printf("%7" PRId32 " %21" PRId64 "\n", primes[i], hash(primes[i]));
    free(primes);
    free(is_composite);
    return count % 100;
}
