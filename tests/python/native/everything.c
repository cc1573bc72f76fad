/* tests/data/everything.yaml, declared again by hand. -DMS: Microsoft's convention. */
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

typedef struct { uint32_t a; uint16_t b, c; uint8_t d[8]; } Guid;
typedef enum { REVERSE = -1, PARK, DRIVE } Gear;
typedef struct { float x, y; } Pair;
typedef struct { Guid set; uint32_t id; } Key;
typedef struct {
    uint8_t source;
    union { struct { int16_t dx, dy; }; uint64_t raw; };
    struct { uint16_t ms; } pressed;
} Event;
typedef struct {
    uint8_t mode : 3; int32_t level : 17; uint32_t : 2; bool lit : 1; uint32_t : 0;
    Gear gear : 2; uint8_t room;
} Lamp;
#pragma pack(push, 2)
typedef struct { uint8_t lead; uint64_t stamp; void *where; } Wire;
#pragma pack(pop)
typedef struct __attribute__((packed, aligned(8))) {
    uint8_t op; uint32_t address; uint16_t size;
} Slot;
typedef struct { uint8_t lead; uint32_t word __attribute__((aligned(32))); } Lane;
typedef struct { char letter; wchar_t wide; long number; size_t size; int16_t grid[2][5]; } Portable;
typedef struct {
    char lead; long double precise; __int128 huge; double _Complex wave;
    float lanes __attribute__((vector_size(16))); va_list rest;
} Wide;
typedef struct { uint32_t size; char text[]; } Message;
typedef struct Node { struct Node *next; bool (*visit)(struct Node *, int32_t); void *rest[4]; } Node;

#define SIZE(T) at += sprintf(at, #T " size %zu\n" #T " align %zu\n", sizeof(T), _Alignof(T));
#define AT(T, m) at += sprintf(at, #T " " #m " %zu\n", offsetof(T, m));
const char *layouts(void) {
    static char text[4096];
    char *at = text;
    SIZE(Key) AT(Key, id) SIZE(Event) AT(Event, dy) AT(Event, raw) AT(Event, pressed)
    SIZE(Lamp) AT(Lamp, room) SIZE(Wire) AT(Wire, stamp) AT(Wire, where)
    SIZE(Slot) AT(Slot, address) SIZE(Lane) AT(Lane, word)
    SIZE(Portable) AT(Portable, wide) AT(Portable, number) AT(Portable, grid)
    SIZE(Wide) AT(Wide, precise) AT(Wide, huge) AT(Wide, wave) AT(Wide, lanes) AT(Wide, rest)
    SIZE(Message) AT(Message, text) SIZE(Node) AT(Node, visit)
    return text;
}

void fill_lamp(Lamp *lamp, int mode, int level, int lit, int gear) {
    lamp->mode = mode, lamp->level = level, lamp->lit = lit, lamp->gear = gear;
}
void read_lamp(const Lamp *lamp, int *out) {
    out[0] = lamp->mode, out[1] = lamp->level, out[2] = lamp->lit, out[3] = lamp->gear;
}

int32_t hit_count = 7;
const char banner_v2[] = "hello";
int32_t hits(void) { return hit_count; }
intptr_t open_file(const char *path, uint32_t access) { return strlen(path) * 100 + access; }
void close_file(intptr_t file) {}
int64_t sum(size_t count, const int32_t *values) {
    int64_t total = 0;
    while (count--) total += *values++;
    return total;
}
/* Takes an int, a double and a long long in turn. */
int32_t sum_all(int32_t count, ...) {
    va_list rest;
    int32_t total = 0;
    va_start(rest, count);
    for (int i = 0; i < count; i++)
        total += i % 3 == 0 ? va_arg(rest, int)
               : i % 3 == 1 ? va_arg(rest, double) : va_arg(rest, long long) >> 40;
    return total;
}
Pair swap_v2(Pair pair) { return (Pair){pair.y, pair.x}; }
void walk(Node *node, bool (*visit)(Node *, int32_t)) {
    for (int depth = 0; node && (visit ? visit : node->visit)(node, depth); depth++)
        node = node->next;
}

#ifdef MS
#define METHOD static __attribute__((ms_abi))
#define RETURNS(T, name, ...) METHOD T *name(Circle *self, T *result, ##__VA_ARGS__)
#define GIVE(...) return *result = __VA_ARGS__, result
#else
#define METHOD static
#define RETURNS(T, name, ...) METHOD T name(Circle *self, ##__VA_ARGS__)
#define GIVE(...) return __VA_ARGS__
#endif

typedef struct { void **vtable; int count; float x, y; } Circle;
static int references;
int live_references(void) { return references; }

METHOD uint32_t add_ref(Circle *self) { return references++, ++self->count; }
METHOD uint32_t release(Circle *self) { return references--, --self->count; }
METHOD int32_t query(Circle *self, const Guid *iid, void **out) {
    bool known = iid->a == 0 || (iid->a == 0x11111111 && iid->d[7] != 0x77);
    *out = known ? (add_ref(self), self) : NULL;
    return known ? 0 : 0x80004002;
}
RETURNS(Pair, centre) { GIVE((Pair){self->x, self->y}); }
RETURNS(Key, key, uint32_t salt) { GIVE((Key){{1, 2, 3, {4}}, salt + 1}); }
METHOD int32_t scale(Circle *self, float by) {
    return by < 0 ? 0x80070057 : (self->x *= by, self->y *= by, by == 1);
}
METHOD int32_t scale_each(Circle *self, float x, float y) { return self->x *= x, self->y *= y, 0; }
METHOD int32_t size(Circle *self, uint32_t *w, uint32_t *h) { return *w = self->x, *h = self->y, 0; }
/* Fails, yet gives a reference, when x is 0; has nothing more to give when x is 9. */
METHOD int32_t next(Circle *self, Circle **out) {
    if (self->x == 9) return *out = NULL, 1;
    return add_ref(self), *out = self, self->x ? 0 : 0x80004005;
}
METHOD bool touches(Circle *self, Circle *other) { return other && other->x == self->x; }

int32_t make_circle(float radius, Circle **out) {
    static void *vtable[] = {query, add_ref, release, centre, key, scale, scale_each,
                             size, next, touches, query};
    *out = malloc(sizeof **out);
    **out = (Circle){vtable, 0, radius, radius + 1};
    return add_ref(*out), 0;
}

static int32_t heard;
METHOD void notify(void *self, int32_t code) { heard = code; }
int32_t last_heard(void) { return heard; }
void *listener(void) {
    static void *vtable[] = {notify}, *object = vtable;
    return &object;
}
