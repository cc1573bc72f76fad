#include <stdarg.h>

#include "probe.h"

void bump(Flags *flags) {
    flags->low++;
    flags->wide++;
    flags->flag = !flags->flag;
    flags->large++;
}

Point swap(Point point) {
    return (Point){point.y, point.x};
}

double relay(Mover mover) {
    Point moved = mover((Point){1, 2}, (Lone){0.5f}, (Load){4, 3});
    return 100 * moved.x + moved.y;
}

double total(double scale, int count, ...) {
    va_list rest;
    double sum = count == 0;
    va_start(rest, count);
    while (count--) {
        sum += va_arg(rest, int);
        sum += va_arg(rest, double);
    }
    va_end(rest);
    return scale * sum;
}
