/* A library with macros of every kind that is bound, and of the kinds that are not. */
#ifndef SHOP_H
#define SHOP_H
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SHOP_ALL (-1)
#define SHOP_SALE 0x80000000u
#define SHOP_LOOSE 1 + 2
#define SHOP_NAME "corner shop"

typedef struct shop shop;
typedef enum { SHOP_OK, SHOP_CLOSED, SHOP_BROKE } shop_status;
typedef int (*shop_visitor)(int item);
typedef struct { int x, y; } shop_point;
struct shop_basket {
    int *items;
    size_t filled;
    uint8_t visits;
};
typedef struct {
    unsigned version;
    shop_point corner;
    const char *sign;
    shop_visitor visit;
    double rate;
    short shelves[3];
} ShopOptions;
typedef union { int whole; float part; } shop_price;

shop *shop_open_ex(const char *name, int flags, size_t point_size);
void shop_close(shop *place);
int shop_open_count(void);
long shop_control(shop *place, int command, long number, void *data);
const char *shop_name_ex(shop *place, size_t *length);
shop_status shop_sell_ex(shop *place, const int *items, size_t count, int *total, int tax);
int shop_each(int last, shop_visitor visit);
double shop_scale(double value, float factor);
char shop_next(char letter, bool is_upper);
shop_point shop_move(shop_point point, int distance);
int shop_print(char *room, const char *format, ...);
size_t shop_count_ex(const wchar_t *text, wchar_t letter, int extra);
static inline int shop_twice(int number) { return 2 * number; }

/** Opens one with no flags. */
#define shop_open(name) shop_open_ex((name), 0, sizeof(shop_point))
#define shop_open_usual() shop_open(SHOP_NAME)
#define shop_open_literal(name) shop_open("" name)
#define shop_free(place) shop_close(place)
#define shop_set_stock(place, count) shop_control(place, 1, -(count) - 1, NULL)
#define shop_set_name(place, name) shop_control(place, 2, SHOP_ALL, (void *)(name))
#define shop_stock(place) ((int)shop_control(place, 0, 0, NULL))
#define shop_is_empty(place) (shop_stock(place) == 0)
#define shop_name(place) shop_name_ex(place, NULL)
#define shop_sell(place, items, count, total) shop_sell_ex(place, items, count, total, 0)
#define shop_can_sell(place) (shop_sell_ex(place, NULL, 0, NULL, 0) != SHOP_CLOSED)
#define shop_restock(place) (shop_stock(place) || shop_set_stock(place, -10))
#define shop_reset(place) do { if (shop_stock(place)) shop_set_stock(place, -1); } while (0)
#define shop_each_of_three(visit) shop_each(3, visit)
#define shop_visit_nobody() shop_each(3, NULL)
#define shop_half(value) shop_scale(value, 0.5f)
#define shop_upper(letter) shop_next(letter, true)
#define shop_count(text, letter) shop_count_ex(text, letter, 0)
#define shop_step(point) shop_move(point, 1)
#define shop_print_sum(room, a, b) shop_print(room, "%d %s %.1f", (short)(a) + (int)(b), "and", 1.5)
#define shop_quadruple(number) shop_twice(shop_twice(number))
#define shop_filled(basket) ((basket)->filled)
#define shop_put(basket, item) ((basket)->items[(basket)->filled++] = (item))
#define shop_visit(basket) ((basket)->visits++)
#define shop_before(place) ((void *)((char *)(place) - sizeof(void *)))

#define SHOP_VERSION(major, minor) (((uint32_t)(major) << 22) | ((uint32_t)(minor) << 12))
#define SHOP_LOW_BYTE(x) ((uint8_t)(x))
#define SHOP_HIGH_HALF(x) ((uint32_t)((x) >> 32))
#define SHOP_ON_SALE(flags) (((flags) & SHOP_SALE) != 0)
#define SHOP_SHARE(a, b) ((a) / (b))
#define SHOP_LEAST(a, b) ((a) < (b) ? (a) : (b))
#define SHOP_TIMES_LOOSE(x) ((x) * SHOP_LOOSE)
#define SHOP_BELOW_MOST(x) (INT_MAX - (x))
#define SHOP_SWAPPED(x) (__builtin_bswap64(x) + __builtin_bswap16(x))
#define SHOP_STATUS_OF(x) ((shop_status)((x) & 1))

#define SHOP_POINT_INIT {3, -4}
#define SHOP_OPTIONS_INIT {7, SHOP_POINT_INIT}
#define SHOP_BUSY {.rate = 2.5, .corner.y = 9, .shelves = {[2] = 5}}
#define SHOP_FAR {100, 200}
#define SHOP_PRICE_INIT {1}

#define shop_field(basket, field) ((basket)->field + 0 * sizeof(basket))
#define shop_total(basket, extra) ({ int sum = (extra); for (size_t n = 0; n < (basket)->filled; n++) sum += (basket)->items[n]; sum; })
#define shop_swap_ends(basket) do { int first = (basket)->items[0]; (basket)->items[0] = (basket)->items[(basket)->filled - 1]; (basket)->items[(basket)->filled - 1] = first; } while (0)
#define shop_log(...) shop_print(__VA_ARGS__)
#define shop_quote(word) #word
#define shop_same(x) (x)
#define shop_halved(x) shop_scale((x) / 2, 1)
#define shop_print_any(room, x) shop_print(room, "%ld", (x) + 1)
#define shop_where(place) shop_set_stock(place, __LINE__)
#define shop_point(x) ((x) + 1)
#endif
