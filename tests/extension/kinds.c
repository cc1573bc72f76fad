/* The library of kinds.yaml. */
#include <complex.h>
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#undef errno
#define errno (*(int *)((char *)NtCurrentTeb() + 0x68))
#endif

typedef struct { float x, y; } Point;
typedef struct { uint32_t size; int32_t n; } Sized;
typedef struct { const int32_t *items; int32_t count; } Run;
typedef struct __attribute__((packed)) { char c; int32_t i; } Tight;
typedef struct __attribute__((aligned(32))) { double m[2]; Tight inner; uint32_t bits : 5; } Wide;
typedef struct { int64_t n; double d; } Split;
typedef float Lanes __attribute__((vector_size(16)));

#define SAME(name, type) type same_##name(type value) { return value; }
SAME(i8, int8_t) SAME(u16, uint16_t) SAME(i64, int64_t) SAME(u64, uint64_t) SAME(char, char)
SAME(bool, _Bool) SAME(f32, float) SAME(gear, int32_t) SAME(slot, int32_t)
#define TEXT_SUM(name, unit) uint32_t name(const unit *text) \
    { uint32_t sum = text != 0; while (text && *text) sum = sum * 31 + *text++; return sum; }
TEXT_SUM(text_sum, uint8_t) TEXT_SUM(utf16_sum, uint16_t) TEXT_SUM(utf32_sum, uint32_t)

uint32_t chars_sum(const uint8_t *text) { return text != 0; }
uint32_t code_bits(int32_t code) { return code; }
int32_t subtract(int32_t a, int32_t b, uint32_t unused) { return (uint32_t)a - b + unused; }
bool is_null(const void *address) { return !address; }
const char *greeting(bool is_given) { return is_given ? "h\xc3\xa9 \xff" : NULL; }
const uint16_t *wide_greeting(void) { static const uint16_t text[] = {0xFEFF, 'h', 0xD83D, 0xDE00, 0xD800, 0}; return text; }
uint32_t byte_sum(const uint8_t *data, uint8_t n) { uint32_t sum = 1000 * n; while (n--) sum += data[n]; return sum; }
size_t blob_size(const void *data, size_t n) { return n; }
double dot(const double *a, const double *b, int32_t n) { double sum = 0; while (n--) sum += a[n] * (b ? b[n] : 1); return sum; }
uint32_t bytes_in(const int32_t *data, uint32_t n) { return n ? n + data[n / 4 - 1] : 0; }
int32_t pair_sum(const int32_t *pair) { return pair ? (uint32_t)pair[0] + pair[1] : -1; }
void copy(uint8_t *to, size_t *room, const uint8_t *source, size_t n) { if ((*room = n < *room ? n : *room)) memcpy(to, source, *room); }
void increment(int32_t *n) { ++*n; }
float point_sum(const Point *point) { return point->x + point->y; }
Point swapped(Point point) { return (Point){point.y, point.x}; }
int32_t run_sum(const Run *run) { int32_t sum = 0; for (int i = 0; run->items && i < run->count; i++) sum += run->items[i]; return sum; }
int32_t runs_sum(const Run *runs, uint32_t n) { int32_t sum = 0; while (n--) sum += run_sum(runs + n); return sum; }
int32_t slots_sum(const int32_t *slots, uint32_t n) { uint32_t sum = 0; while (n--) sum += slots[n]; return sum; }
double outputs(int64_t *n, int32_t *gear, Sized *sized) { *n = INT64_MIN; *gear = 2; sized->n = sized->size; return 0.5; }
const char *describe(int32_t status) { return "it is odd"; }
int32_t halve(int32_t n, int32_t *half) { *half = n / 2; return n & 1; }
int32_t fail_with(int32_t code) { if (code) errno = code; return -1; }
void next_error(void) { errno = errno + 1; }

void *secret_new(void) { return calloc(1, 4); }
void secret_free(void *secret) { free(secret); }
void *secret_shared(void) { static char secret; return &secret; }
bool secret_is_null(void *secret) { return !secret; }

static int32_t alive, (*hook)(void);
int32_t *box_new(int32_t n) { int32_t *box = n < 0 ? NULL : malloc(sizeof n); if (box) *box = n, alive++; return box; }
void box_free(int32_t *box) { alive--; free(box); }
int32_t box_get(int32_t *box, int32_t plus) { return (uintptr_t)box > 0xFFFF && alive ? (uint32_t)*box + plus : -1; }
int32_t box_hook(int32_t *box) { return hook() + *box; }
int32_t boxes_alive(void) { return alive; }
void set_hook(int32_t (*given)(void)) { hook = given; }
int32_t run_hook(void) { return hook(); }
int32_t runs_sum_after_hook(const Run *runs, uint32_t n) { hook(); return runs_sum(runs, n); }
int32_t *run_hook_for_box(void) { return box_new(hook()); }

typedef struct { void **vtable; int32_t references; } Adder;
int32_t new_adder(Adder **made);
static int32_t query(Adder *self, const void *iid, Adder **found) { self->references++; *found = self; return 0; }
static uint32_t add_ref(Adder *self) { return ++self->references; }
static uint32_t release(Adder *self) { if (--self->references) return 1; alive--; free(self); return 0; }
static int32_t add(Adder *self, int32_t a, int32_t *total) { *total = (uint32_t)a + 1; return a < 0 ? (int32_t)0x80070057 : 0; }
#ifdef _WIN32
static Point *origin(Adder *self, Point *room) { *room = (Point){1, 2}; return room; }
#else
static Point origin(Adder *self) { return (Point){1, 2}; }
#endif
static bool same(Adder *self, Adder *other) { return self == other; }
static int32_t clone(Adder *self, const uint32_t *iid, Adder **made) { return *iid == 0x6f1e8a52 ? new_adder(made) : (int32_t)0x80004002; }
static void *adder_vtable[] = {query, add_ref, release, add, origin, same, clone};
int32_t new_adder(Adder **made) { *made = malloc(sizeof **made); **made = (Adder){adder_vtable, 1}; alive++; return 0; }

Tight tight_bump(Tight t, int32_t by) { t.i = (uint32_t)t.i + by; return t; }
#ifdef _WIN32
static Tight *bump(void *self, Tight *room, Tight t) { *room = tight_bump(t, 1); return room; }
#else
static Tight bump(void *self, Tight t) { return tight_bump(t, 1); }
#endif
void *tight_object(void) { static void *vtable[] = {bump}, *object = vtable; return &object; }
double wide_sum(int32_t by, Wide w) { return by + w.m[1] + w.inner.i + w.bits; }
#ifdef __SIZEOF_INT128__
__int128 doubled(__int128 n) { return (unsigned __int128)n * 2; }
#endif
double _Complex conjugate(double _Complex z) { return ~z; }
float lane_sum(Lanes v) { return v[0] + v[3]; }
double crowded(double x, int a, int b, int c, int d, int e, Split s) { return x + e + s.n + s.d; }
int32_t tight_hook(Tight t, int32_t (*given)(void)) { return t.i + given(); }
void *nothing(void) { return 0; }
