#include <stdarg.h>
#ifndef VERSION
#define VERSION 1
#endif

int counter = 7;
int version_v2(void) { return VERSION; }

int sum_all(int count, ...) {
    va_list rest;
    va_start(rest, count);
    int sum = 0;
    while (count--) sum += va_arg(rest, int);
    va_end(rest);
    return sum;
}
