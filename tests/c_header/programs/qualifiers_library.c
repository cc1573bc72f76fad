#include <pthread.h>
#include <unistd.h>

#include "qualifiers.h"

volatile int ready;
const volatile uint32_t clock_ticks = 7;
_Atomic int hits;
volatile uint8_t ring[4] = {1, 2, 3, 4};
volatile int *volatile cursor = &ready;
device port = {.control = 5, .state = BUSY, .plain = 6, .next = &port};

static void *get_ready(void *unused) { usleep(20000); ready = 1; return unused; }
void start(void) { pthread_t thread; pthread_create(&thread, 0, get_ready, 0); }
void hit(struct shared *shared, int times) { while (times--) { shared->total++; shared->hits++; hits++; } }
int peek(const volatile int *from) { return *from; }
void poke(volatile int *to, int value) { *to = value; }
void fill(size_t count, volatile uint8_t bytes[count]) { while (count--) bytes[count] = 9; }
void clear(window window) { window[3] = 0; }
int bump(_Atomic int *count) { return ++*count; }
reg echo(reg value, counter more) { return value + more; }
volatile char *banner(void) { static char text[] = "hi"; return text; }
void locate(volatile int **where, const volatile char **name) { *where = &ready; if (name) *name = "ready"; }
void wipe(volatile void *memory, size_t size) { fill(size, memory); }
struct sample doubled(struct sample sample) { sample.value *= 2; sample.weight *= 2; return sample; }
uint32_t control_of(device *device) { return device->control; }
