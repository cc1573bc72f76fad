#include <stdbool.h>
#include <stdint.h>

typedef struct __attribute__((packed)) { uint64_t kind : 5, serial : 62; } Nine;
typedef struct __attribute__((packed, aligned(8))) { uint8_t op; uint32_t address; } Dma;
typedef struct { uint32_t word __attribute__((aligned(16))); } Lane;
#pragma pack(push, 2)
typedef struct { uint8_t lead; uint32_t span : 29; uint8_t trail; } Two;
#pragma pack(1)
typedef struct { uint8_t mark; Lane inner; uint32_t tail; } Holder;
#pragma pack(4)
typedef struct { uint8_t mark; Lane inner[2]; uint16_t tail; } Looser;
#pragma pack(pop)
typedef struct { double real; int32_t low : 5; char letter : 4; } Mixed;
typedef union { float real; uint32_t low : 3; } Either;

Nine bump_nine(Nine v) { return v.kind++, v.serial -= 6, v; }
Two bump_two(Two v) { return v.span++, v.trail++, v; }
Dma bump_dma(Dma v) { return v.address += v.op, v; }
Holder bump_holder(Holder v) { return v.inner.word++, v.tail += 2, v; }
Looser bump_looser(Looser v) { return v.inner[1].word++, v.tail += 2, v; }
Mixed bump_mixed(Mixed v) { return v.real++, v.low--, v.letter -= 2, v; }
Either bump_either(Either v) { return v.low++, v; }
__int128 negate(__int128 x) { return -x; }
double _Complex twice(double _Complex z) { return 2 * z; }
int32_t first_of(int32_t values[4]) { return values[0]; }
__attribute__((ms_abi)) double ms_subtract(int32_t a, double b) { return a - b; }
int32_t divide(int32_t a, int32_t b, int32_t *rest) { return *rest = a % b, a / b; }

static int32_t after(void *self) { return 77; }
static void *vtable[] = {0, after}, *gap = vtable;
void get_gap(void **out) { *out = &gap; }
bool is_null(void *object) { return !object; }
