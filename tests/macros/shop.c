#include "shop.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct shop {
    char name[32];
    long stock;
};
static int open_count;

shop *shop_open_ex(const char *name, int flags, size_t point_size) {
    if (flags || point_size != sizeof(shop_point)) abort();
    shop *place = calloc(1, sizeof *place);
    strcpy(place->name, name);
    open_count++;
    return place;
}
void shop_close(shop *place) { open_count--; free(place); }
int shop_open_count(void) { return open_count; }
long shop_control(shop *place, int command, long number, void *data) {
    if (command == 1) place->stock = number;
    if (command == 2) strcpy(place->name, data);
    return place->stock;
}
const char *shop_name_ex(shop *place, size_t *length) {
    if (length) *length = strlen(place->name);
    return place->name;
}
shop_status shop_sell_ex(shop *place, const int *items, size_t count, int *total, int tax) {
    if (!place->stock) return SHOP_CLOSED;
    for (size_t n = 0; n < count; n++) tax += items[n];
    if (total) *total = tax;
    return SHOP_OK;
}
int shop_each(int last, shop_visitor visit) {
    int sum = 0;
    while (visit && last) sum += visit(last--);
    return sum;
}
double shop_scale(double value, float factor) { return value * factor; }
char shop_next(char letter, bool is_upper) { return letter + 1 - 32 * is_upper; }
shop_point shop_move(shop_point point, int distance) {
    return (shop_point){point.x + distance, point.y + distance};
}
size_t shop_count_ex(const wchar_t *text, wchar_t letter, int extra) {
    while (*text) extra += *text++ == letter;
    return extra;
}
int shop_print(char *room, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    int length = vsprintf(room, format, rest);
    va_end(rest);
    return length;
}
