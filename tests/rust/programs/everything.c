/* The library that tests/data/everything.yaml describes, declared independently. */
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

typedef struct { float x, y; } Pair;
typedef struct { uint32_t a; uint16_t b, c; uint8_t d[8]; } Guid;
typedef struct { Guid set; uint32_t id; } Key;
typedef struct {
    uint8_t mode : 3;
    int32_t level : 17;
    uint32_t : 2;
    bool lit : 1;
    uint32_t : 0;
    int32_t gear : 2;
    uint8_t room;
} Lamp;
#pragma pack(push, 2)
typedef struct { uint8_t lead; uint64_t stamp; void *where; } Wire;
#pragma pack(pop)
typedef struct __attribute__((packed, aligned(8))) { uint8_t op; uint32_t address; uint16_t size; } Slot;
typedef struct { uint8_t lead; uint32_t word __attribute__((aligned(32))); } Lane;
typedef struct { char letter; wchar_t wide; long number; size_t size; int16_t grid[2][5]; } Portable;
typedef struct {
    char lead;
    long double precise;
    __int128 huge;
    double _Complex wave;
    float lanes __attribute__((vector_size(16)));
    va_list rest;
} Wide;
typedef struct { uint32_t size; char text[]; } Message;
typedef struct Node { struct Node *next; bool (*visit)(struct Node *, int32_t); } Node;

#define LAYOUT(T, member) sizeof(T), _Alignof(T), offsetof(T, member)
const size_t c_layouts[] = {
    LAYOUT(Lamp, room), LAYOUT(Wire, where), LAYOUT(Slot, size), LAYOUT(Lane, word),
    LAYOUT(Portable, grid), LAYOUT(Wide, huge), LAYOUT(Wide, lanes), LAYOUT(Wide, rest),
    LAYOUT(Message, text),
};

void c_fill_lamp(Lamp *lamp, int mode, int level, bool lit, int gear) {
    lamp->mode = mode, lamp->level = level, lamp->lit = lit, lamp->gear = gear;
}
int c_lamp_level(const Lamp *lamp) { return lamp->level; }

int32_t hit_count = 5;
const double gravity = 9.81;
const char banner_v2[] = "hello";

intptr_t open_file(const char *path, uint32_t access) { return access & 2 ? -1 : strlen(path); }
void close_file(intptr_t file) { hit_count += file; }
int64_t sum(size_t count, const int32_t *values) { return count ? *values + sum(count - 1, values + 1) : 0; }
int32_t sum_all(int32_t count, ...) {
    va_list rest;
    int32_t total = 0;
    va_start(rest, count);
    while (count--) total += va_arg(rest, int32_t);
    va_end(rest);
    return total;
}
Pair swap_v2(Pair pair) { return (Pair){pair.y, pair.x}; }
void walk(Node *node, bool (*visit)(Node *, int32_t)) {
    for (int depth = 0; node && visit(node, depth); depth++) node = node->next;
}

/* The object. MICROSOFT selects ms_abi and a result pointer after `this`. */
#ifdef MICROSOFT
#define METHOD static __attribute__((ms_abi))
#else
#define METHOD static
#endif
typedef struct { void **vtable; uint32_t references; float radius; } Circle;
int32_t c_references;
int32_t make_circle(float radius, Circle **circle);

METHOD uint32_t AddRef(Circle *self) { return c_references++, ++self->references; }
METHOD uint32_t Release(Circle *self) {
    uint32_t left = --self->references;
    c_references--;
    if (!left) free(self);
    return left;
}
METHOD int32_t QueryInterface(Circle *self, const Guid *iid, void **object) {
    bool unknown = iid->a == 0 && iid->d[0] == 0xc0 && iid->d[7] == 0x46;
    bool ours = iid->a == 0x11111111 && iid->b == 0x2222 && iid->d[0] == 0x44;
    /* A small circle denies being one. */
    if (!unknown && !(ours && (iid->d[7] == 0x55 || self->radius >= 1))) return *object = NULL, 0x80004002;
    return AddRef(self), *object = self, 0;
}
#ifdef MICROSOFT
METHOD Pair *GetCentre(Circle *self, Pair *out) { return *out = (Pair){self->radius, -1}, out; }
METHOD Key *GetKey(Circle *self, Key *out, uint32_t salt) { return *out = (Key){{7}, salt + 1}, out; }
#else
METHOD Pair GetCentre(Circle *self) { return (Pair){self->radius, -1}; }
METHOD Key GetKey(Circle *self, uint32_t salt) { return (Key){{7}, salt + 1}; }
#endif
METHOD int32_t Scale(Circle *self, float by) { return by < 0 ? 0x80070057 : (self->radius *= by, by == 1); }
METHOD int32_t Scale2(Circle *self, float x, float y) { return Scale(self, x - y); }
METHOD int32_t GetSize(Circle *self, uint32_t *width, uint32_t *height) {
    return *width = self->radius, *height = 2 * self->radius, 0;
}
METHOD int32_t Next(Circle *self, Circle **shape) {
    return self->radius > 2 ? make_circle(self->radius - 4, shape) : (*shape = NULL, 1);
}
METHOD bool Touches(Circle *self, Circle *other) { return self == other; }
static void *vtable[] = {QueryInterface, AddRef, Release, GetCentre, GetKey, Scale, Scale2, GetSize, Next, Touches, QueryInterface};

/* Radius 0 succeeds with no object; a negative one fails and leaves an object behind. */
int32_t make_circle(float radius, Circle **circle) {
    if (radius == 0) return *circle = NULL, 0;
    *circle = malloc(sizeof(Circle));
    **circle = (Circle){vtable, 0, radius};
    AddRef(*circle);
    return radius < 0 ? 0x80004005 : 0;
}
