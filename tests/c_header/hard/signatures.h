/* Function types in every position, redeclarations, attributes and conventions. */
#include <stdarg.h>
#include <stddef.h>
#define WIN_ABI __attribute__((ms_abi))
typedef int compare(const void *left, const void *right);
typedef compare *compare_pointer, same_compare;
typedef compare_pointer compare_table[2];
typedef int (WIN_ABI *windows_callback)(size_t size, wchar_t unit);
typedef va_list my_list;
typedef struct { int fd; } *stream;
typedef const char label;
typedef __typeof__(sizeof 0) measured;
struct hooks { int (*first)(int a), (*second)(int b); same_compare *third; };
int WIN_ABI windows_sum(int a, double b);
void sort_with(void *base, int (*order)(const void *a, const void *b), void visit(int (*inner)(char c)));
int later();
int later(int count, char *text);
int named(int first, int second);
int named(int, int);
int unnamed(int, int arg1);
void log_list(label *restrict format, my_list arguments, va_list *more);
void stop(void) __attribute__((noreturn));
int old(void) __attribute__((deprecated("use later")));
stream stream_of(measured size, ptrdiff_t step, long offset, char sign);
static int never_defined(void);
static inline int inline_sum(int count, ...) { return count; }
struct incomplete;
void by_value(struct incomplete value);
extern inline __attribute__((__gnu_inline__)) int only_inlined(int a) { return a; }
inline __attribute__((gnu_inline)) int also_emitted(int a) { return a; }
static inline int relabelled(void) __asm__("elsewhere");
static inline int relabelled(void) { return 1; }
