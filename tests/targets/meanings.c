/* The library of meanings.yaml, with types of its own. */
#include <stdint.h>
#include <stdlib.h>

#ifdef _WIN32
typedef uint16_t unit;
typedef int64_t number;
typedef struct { int32_t low, high; } token;
enum { BLOCK = 5 };
#else
typedef char unit;
typedef int32_t number;
typedef int16_t token;
enum { BLOCK = 2 };
#endif

static int32_t releases;

int32_t length(const unit *text) { return *text ? 1 + length(text + 1) : 0; }
void fill(unit *units, uint32_t count) { while (count--) units[count] = 'a' + count; }
void release(void *block) { releases++; free(block); }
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
