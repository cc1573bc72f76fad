/* The library that idioms.yaml describes. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static int closed;
int closings(void) {
    int count = closed;
    return closed = 0, count;
}

float dot(uint8_t count, const float *a, const float *b) {
    float total = 0;
    while (count--) total += a[count] * (b ? b[count] : 1);
    return total;
}
uint32_t size_of(const int32_t *values, uint32_t size) { return size; }
int32_t trio(const int32_t *values) { return values[0] + values[1] + values[2]; }
int squares(int32_t *values, uint32_t *count) {
    if (*count < 3) return *count = 3, errno = ERANGE, 0;
    for (int i = 0; i < 3; i++) values[i] = i * i;
    return *count = 3, 1;
}
int first_byte(const uint8_t *data) { return *data; }
void scribble(uint8_t *data) { *data = '!'; }
int64_t doubled(const int64_t *n, void *gap) { return gap ? -1 : 2 * *n; }

void *echo(void *pointer) { return pointer; }
uint32_t second_unit(const uint16_t *text) { return text[1]; }
void greet(char **text) { *text = strdup("grün"); }
void give_back(void *memory) { closed++, free(memory); }

intptr_t ticket_open(intptr_t number) { return errno = number > 0 ? 0 : ENOENT, number; }
void ticket_close(intptr_t ticket) { closed++; }
void box_open(int **box) { *box = malloc(sizeof **box), **box = 42; }
int box_read(int *box) { return *box; }
void box_close(int *box) { give_back(box); }

typedef struct { double low; int32_t high; } Span;
int32_t ask(int32_t (*judge)(int32_t)) { return judge(0); }
double make(Span (*maker)(double)) {
    Span span = maker(1.5);
    return span.low + span.high;
}
