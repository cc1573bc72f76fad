/* Odds and ends that GNU C allows. */
#include <stdbool.h>
#include <stdint.h>
#include <uchar.h>
#define PI_LONG 3.14159265358979323846L
#define FLOAT_MOST 3.40282346638528859812e+38F
#define TINY_FLOAT 1e-45f
#define YES true
#define NEGATED (!5)
#define CHAR_16 u'\x263a'
#define MIXED (1 ? -1 : 0u)
#define PROMOTED ((uint8_t)200 + (uint8_t)100)
#define ALIGNMENT _Alignof(long double)
#define GENERIC _Generic(1.0f, float: 4, default: 8)
#define EXTENDED (__extension__ 0x100000000ULL)
#define PASTE(a, b) a##b
#define PASTED PASTE(12, 34u)
typedef int small __attribute__((mode(QI)));
typedef unsigned word __attribute__((mode(word)));
struct nothing {};
struct holds_nothing { char a; struct nothing gap; char b; };
struct __attribute__((packed)) packed_unions { char a; union { int b; char c; }; struct { char d; int e; } f[2]; };
struct declares { enum { FIRST = 1, SECOND }; struct inside { int z; } *p; bool on; };
struct wide_bits { unsigned __int128 a : 100; __int128 b : 28; char16_t c; char32_t d; };
struct modes { small a; word b; };
struct const_members { const int a; const char *const b; volatile short c[2]; const struct inside d; };
union mixed_float { float f[2]; double d; int8_t i; };
struct floats { float a, b, c; };
enum empty_like { ONLY = INT32_MIN };
enum __attribute__((flag_enum)) options { OPTION_A = 1, OPTION_B __attribute__((deprecated)) = 2 };
enum __attribute__((packed)) signed_short { LOWEST = -129 };
typedef enum { TYPED_A } typed, *typed_pointer;
typedef struct { int a; } pairs[2];
typedef void nothing_at_all;
typedef void (*handlers[2])(int);
typedef struct list { struct list *next; void (*each)(struct list *, typed); } list;
union mixed_float flip(union mixed_float value, struct floats more, bool flag);
enum signed_short lowest(pairs two, const handlers table, nothing_at_all *any);
int weak_one(void) __attribute__((weak, warn_unused_result));
