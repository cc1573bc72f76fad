#include "globals_asm.h"
#include "variadic_inline.h"

int hit_count = 3, tuning = 4;
const char banner[] = "hello";
const char *const day_names[7] = {"Monday", "Tuesday"};
int open_store(int flags) { return flags + 1; }
int late_label(int x) { return x + hit_count; }

int sum_all(int count, ...) {
    va_list rest;
    int total = 0;
    va_start(rest, count);
    while (count--) total += va_arg(rest, int);
    return total;
}
