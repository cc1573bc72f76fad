/* Macros that are constants in unusual ways, among ones that would derail a parser. */
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
struct point { int x, y; };
struct shade { unsigned char r, g; float a; struct point at[2]; };
enum side { LEFT, RIGHT };
typedef void (*cleanup)(void *);
extern int counter;
int compute(void);
#define BEGIN {
#define AFTER_BEGIN 1
#define END }
#define OPEN (
#define USES_OPEN OPEN 1
#define AFTER_OPEN 2
#define STATEMENT counter = 0;
#define LOOP do { } while (0)
#define LIST 1, 2
#define INITIALIZER { 1, 2 }
#define EMPTY
#define A_TYPE unsigned int
#define A_TAG struct point
#define ATTRIBUTE __attribute__((unused))
#define CALL compute()
#define READ (counter + 1)
#define ADDRESS (&counter)
#define BY_ZERO (1 / 0)
#define UNKNOWN (NOT_DEFINED + 1)
#define TODAY __DATE__
#define HERE (__LINE__ + 1)
#define CYCLE_A CYCLE_B
#define CYCLE_B CYCLE_A
#define GONE 1
#undef GONE
#define CHANGED 1
#undef CHANGED
#define CHANGED 2.5f
#define EARLY (LATE * 2)
#define LATE 21
#define CONTINUED (1 + \
    2) /* a ( comment; */
#define SEMICOLON ';'
#define BRACE "{"
#define SIZE sizeof(struct point)
#define OFFSET offsetof(struct point, y)
#define LIMIT INT_MIN
#define LEAST (-9223372036854775807LL - 1)
#define BINARY 0b101
#define MULTI 'ab'
#define WIDE_CHAR L'x'
#define TRUTH ((_Bool)2)
#define AS_ENUM ((enum side)1)
#define OF_ENUM (RIGHT + 1)
#define HUGE_UNSIGNED ((unsigned __int128)3 << 100 | 5)
#define HUGE_NEGATIVE (-((__int128)1 << 70))
#define LONG_HALF 0.5L
#define LONG_BEYOND 1e4000L
#define NOT_A_NUMBER __builtin_nanf("")
#define BRACKETED ("text")
#define CAST_TEXT ((char *)"cast")
#define CHOSEN (LATE > 30 ? "late" : "early")
#define NO_TEXT ""
#define LETTER "abc"[1]
#define TEXT_8 u8"\u00e9"
#define TEXT_16 u"a\U0001F600\0b"
#define TEXT_32 U"\x100" "1\U0001F600"
#define TEXT_WIDE L"\x100" L"f\t\"\\"
#define TRIGRAPH "what?\?/"
#define NOTHING NULL
#define NO_NAME ((const char *)0)
#define TRANSIENT ((cleanup)-1)
#define REGISTER ((volatile uint32_t *)0x40021000u)
#define NEXT_REGISTER (REGISTER + 1)
#define ORIGIN ((struct point){ .y = 4 })
#define SHADE (struct shade){ 1, 2, 0.5f, { { 3, 4 } } }
#define OLD _Pragma("GCC warning \"old\"") 9
