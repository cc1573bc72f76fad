#ifndef BINDSMITH_BASE
#define BINDSMITH_BASE
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define BINDSMITH_ASSERT static_assert
#define BINDSMITH_ANY_ARGUMENTS ...
#define BINDSMITH_FLEXIBLE 0
/* Names a type that a member of the same name hides. */
#define BINDSMITH_GLOBAL(type) ::type
typedef char16_t bindsmith_char16;
typedef char32_t bindsmith_char32;
#else
#define BINDSMITH_ASSERT _Static_assert
#define BINDSMITH_ANY_ARGUMENTS
#define BINDSMITH_FLEXIBLE
#define BINDSMITH_GLOBAL(type) type
typedef uint_least16_t bindsmith_char16;
typedef uint_least32_t bindsmith_char32;
#endif

#if defined(__GNUC__) || defined(__clang__)
#define BINDSMITH_ALIGNED(bytes) __attribute__((__aligned__(bytes)))
#define BINDSMITH_CONSTANT static __attribute__((__unused__))
#define BINDSMITH_DEPRECATED(why) __attribute__((__deprecated__(why)))
#define BINDSMITH_INLINE static inline __attribute__((__unused__))
#define BINDSMITH_NORETURN __attribute__((__noreturn__))
#define BINDSMITH_THREAD_LOCAL __thread
#else
#define BINDSMITH_ALIGNED(bytes) __declspec(align(bytes))
#define BINDSMITH_CONSTANT static
#define BINDSMITH_DEPRECATED(why)
#define BINDSMITH_INLINE static inline
#define BINDSMITH_NORETURN __declspec(noreturn)
#define BINDSMITH_THREAD_LOCAL __declspec(thread)
#endif
#define BINDSMITH_PACKED __attribute__((__packed__))
#define BINDSMITH_INFINITY __builtin_huge_val()
#define BINDSMITH_NAN __builtin_nan("")
#define BINDSMITH_VECTOR(bytes) __attribute__((__vector_size__(bytes)))
#define BINDSMITH_QUOTE(text) #text
#define BINDSMITH_EXPAND_AND_QUOTE(text) BINDSMITH_QUOTE(text)
#define BINDSMITH_SYMBOL(name) __asm__(BINDSMITH_EXPAND_AND_QUOTE(__USER_LABEL_PREFIX__) name)

/* Fills an empty record, so that C++ gives it the same size as C does. That is four bytes for
 * Microsoft. GNU C needs no filler, and one would change how the record is passed. */
#if BINDSMITH_MSVC && defined(__cplusplus)
#define BINDSMITH_EMPTY(name) char name[4];
#elif BINDSMITH_MSVC || defined(__cplusplus)
#define BINDSMITH_EMPTY(name) char name[0];
#else
#define BINDSMITH_EMPTY(name)
#endif
#if BINDSMITH_WINDOWS
#define BINDSMITH_IMPORT __declspec(dllimport)
#else
#define BINDSMITH_IMPORT
#endif

typedef long double bindsmith_long_double;
#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 bindsmith_i128;
__extension__ typedef unsigned __int128 bindsmith_u128;
#else
typedef int64_t bindsmith_i128 BINDSMITH_VECTOR(16);
typedef uint64_t bindsmith_u128 BINDSMITH_VECTOR(16);
#endif

#define BINDSMITH_ASSERT_SIZE(type, size, align) \
    BINDSMITH_ASSERT(sizeof(type) == size && __alignof(type) == align, \
        "this compiler does not give " #type " the size and alignment of its ABI")
#define BINDSMITH_ASSERT_OFFSET(type, member, offset) \
    BINDSMITH_ASSERT(offsetof(type, member) == offset, \
        "this compiler does not put " #member " where the ABI of " #type " has it")
#endif
