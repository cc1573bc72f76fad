#include <stdint.h>
#include <string.h>

typedef struct Link { int kind; struct Link *next; uint32_t value; } Link;
typedef struct { uint32_t count; const uint32_t *points; } Line;
typedef struct { int shape; const Line *line; } Figure;
typedef struct {
    int kind;
    const Link *next;
    uint32_t count;
    const char *const *names;
    uint64_t shelf;
    const Figure *first;
} Order;

uint64_t order_digits(const Order *order) {
    uint64_t digits = order->kind;
    for (const Link *each = order->next; each; each = each->next)
        digits = digits * 100 + each->kind * 10 + each->value;
    return digits;
}

uint64_t figures_sum(uint32_t count, const Figure *figures) {
    uint64_t sum = 0;
    for (const Figure *each = figures; each < figures + count; each++)
        for (uint32_t i = 0; each->shape && i < each->line->count; i++)
            sum += each->line->points[i];
    return sum;
}

uint64_t order_sum(const Order *order) {
    uint64_t sum = order->shelf + (order->first ? figures_sum(1, order->first) : 0);
    for (uint32_t i = 0; order->names && i < order->count; i++)
        sum += strlen(order->names[i]);
    return sum;
}

void stock_fill(Link *stock) {
    for (; stock; stock = stock->next)
        stock->value = 100 + stock->kind;
}
