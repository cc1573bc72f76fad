/* BINDSMITH_KIND gives the letter for a number's kind, without evaluating its argument. */
#ifdef __SIZEOF_INT128__
#define BINDSMITH_WIDEST_KINDS __int128: 'i', unsigned __int128: 'u',
#else
#define BINDSMITH_WIDEST_KINDS
#endif

#ifdef _WIN32
#define BINDSMITH_EXPORTED __attribute__((__dllexport__))
#else
#define BINDSMITH_EXPORTED __attribute__((__visibility__("default")))
#endif

#ifdef __cplusplus
#include <type_traits>
template <class T, bool = std::is_enum<T>::value> struct bindsmith_kind {
    static constexpr char value = std::is_same<T, bool>::value ? 'b'
        : std::is_floating_point<T>::value ? 'f'
        : std::is_signed<T>::value ? 'i'
        : std::is_unsigned<T>::value ? 'u' : '-';
};
/* An enum over `bool` is bound as a byte. */
template <class T> struct bindsmith_kind<T, true> {
    static constexpr char value = std::is_signed<typename std::underlying_type<T>::type>::value ? 'i' : 'u';
};
#define BINDSMITH_KIND(x) bindsmith_kind<std::decay<decltype(x)>::type>::value
#define BINDSMITH_VISIBLE extern "C" BINDSMITH_EXPORTED
#define BINDSMITH_KEPT extern const
#else
#define BINDSMITH_KIND(x) _Generic((x), _Bool: 'b', char: (char)-1 < 0 ? 'i' : 'u', \
    signed char: 'i', short: 'i', int: 'i', long: 'i', long long: 'i', \
    unsigned char: 'u', unsigned short: 'u', unsigned: 'u', unsigned long: 'u', \
    unsigned long long: 'u', BINDSMITH_WIDEST_KINDS float: 'f', double: 'f', \
    long double: sizeof(long double) == sizeof(double) ? 'f' : '-', default: '-')
#define BINDSMITH_VISIBLE BINDSMITH_EXPORTED
#define BINDSMITH_KEPT const
/* The comma operator removes the qualifiers. */
#define BINDSMITH_HAS_TYPE(x, ...) _Static_assert( \
    __builtin_types_compatible_p(__typeof__(0, x), __typeof__(0, *(__typeof__(__VA_ARGS__) *)0)), "its type is not " #__VA_ARGS__)
#endif
