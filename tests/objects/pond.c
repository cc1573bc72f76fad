/* Logs each destruction: `f` for a fish, `n` for a net, `p` for a pond, and `?` for a wrong argument. */
#include <stdint.h>
#include <string.h>

static char log[64];
static int length, ponds, fishes;

uint32_t pond_create(void) { return ++ponds; }
uint64_t fish_create(uint32_t pond) { return (uint64_t)pond << 32 | ++fishes; }

void pond_destroy(uint32_t pond, const void *allocator) {
    log[length++] = pond && !allocator ? 'p' : '?';
}

void fish_destroy(uint32_t pond, uint64_t fish, const void *allocator) {
    log[length++] = fish >> 32 == pond && !allocator ? 'f' : '?';
}

static void net_destroy(uint32_t pond, uint64_t net) { log[length++] = pond && net == 7 ? 'n' : '?'; }

void *pond_find(uint32_t pond, const char *name) {
    return pond && !strcmp(name, "net_destroy") ? (void *)net_destroy : 0;
}

const char *take_log(void) {
    log[length] = 0;
    length = 0;
    return log;
}
