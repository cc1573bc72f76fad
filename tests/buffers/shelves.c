#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct { uint8_t first; int16_t in; uint32_t width; } Order;
typedef struct { uint32_t start; uint16_t count; } Span;

void make(uint32_t *made, const Order *order) {
    for (int i = 0; i < order->in; i++) made[i] = order->first + i;
}

void spell(size_t count, char *text) {
    memset(text, 'a', count);
    text[count] = 0;
}

void fill(const Order *order, uint8_t *room) { memset(room, order->first, order->width * 2); }

int ones(uint32_t width, const uint32_t *mask) {
    int found = 0;
    for (uint32_t i = 0; mask && i < width; i++) found += mask[i / 32] >> i % 32 & 1;
    return mask ? found : -1;
}

int weigh(const uint8_t *pairs, const uint8_t *weights, uint32_t count) {
    int sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += (pairs[2 * i] + pairs[2 * i + 1]) * weights[i];
    return sum;
}

uint32_t reach(uint32_t count, const Span *spans, uint32_t step) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Span *span = (const Span *)((const char *)spans + i * step);
        sum += span->start + span->count;
    }
    return sum;
}
