/* The library of meanings.yaml, with types of its own. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
typedef uint16_t unit;
typedef int64_t number;
typedef struct { int32_t low, high; } token;
typedef struct { double across; } spot;
enum { BLOCK = 5 };
#else
typedef char unit;
typedef int32_t number;
typedef int16_t token;
typedef struct { int32_t across; } spot;
enum { BLOCK = 2 };
#endif

typedef struct { spot origin; number steps; } trip;

static int32_t releases;

int32_t length(const unit *text) { return *text ? 1 + length(text + 1) : 0; }
void fill(unit *units, uint32_t count) { while (count--) units[count] = 'a' + count; }
uint32_t release(void *block) { releases++; free(block); return 0; }
char *label(void) { return strdup("label"); }
void *door_open(void) { return malloc(1); }
uint32_t door_close(void *door) { return release(door); }
void count_up(number n, number *out) { while (n--) out[n] = n + 1; }
int32_t trip_length(trip t) { return t.origin.across + t.steps; }
int32_t released(void) { return releases; }
void fetch(number *slot) { *slot = (number)1 << (8 * sizeof *slot - 2); }
void word(number *slot) { fetch(slot); }
void mark(uint8_t *block) { for (int i = 0; i < BLOCK; i++) block[i] = 7; }
uint32_t fail(void) { return 0x80004005; }
size_t entry_size(void) { return sizeof(struct { unit name[3]; number mode; token t; }); }

unit *title(void) {
    unit *text = calloc(4, sizeof *text);
    fill(text, 3);
    return text;
}
