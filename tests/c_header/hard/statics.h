/* Constants that are variables. */
#include <stdint.h>
struct range { int low, high; };
struct entry { const char *name; int id; };
typedef uint64_t wide_flags;
static const wide_flags WIDE_BIT = 1ULL << 40;
static const float RATIO = 1.0 / 3;
static const uint8_t CUT = (uint8_t)0x1ff;
static const char GREETING[] = "hello";
static const char *const FAREWELL = "bye";
static const int PRIMES[4] = { 2, 3, [3] = 7 };
static const struct range WHOLE = { .high = 9, .low = -9 };
static const struct entry FIRST = { "first", 1 };
static void *const SENTINEL = (void *)8;
static int scratch;
#define SAME_GREETING GREETING
#define TWICE_WIDE (WIDE_BIT * 2)
extern const struct range limits[];
extern struct { int hits; } tally;
extern enum { IDLE, BUSY } state;
extern void (*on_exit_hook)(int code);
extern volatile int ticks;
extern struct hidden the_hidden;
enum { LOW_BIT = 1, HIGH_BIT = 0x80000000 };
enum { BELOW = -1, BEYOND = 0x100000000 };
