#ifndef BINDSMITH_ATOMIC
#ifndef __cplusplus
#define BINDSMITH_ATOMIC(type) _Atomic(type)
#define BINDSMITH_PLAIN_ATOMIC(type) _Atomic(type)
#elif defined(__clang__) && !__STDC_HOSTED__
/* There may be no <atomic>, and clang has C's atomics in C++ too. */
#define BINDSMITH_ATOMIC(type) _Atomic(type)
#define BINDSMITH_PLAIN_ATOMIC(type) _Atomic(type)
#else
extern "C++" {
#include <atomic>
/* g++ will not put a std::atomic in an anonymous or a packed struct. Use `->` to reach it. */
template <class T> struct alignas(sizeof(T)) bindsmith_plain_atomic {
    T bindsmith_value;
    std::atomic<T> *operator->() { return reinterpret_cast<std::atomic<T> *>(this); }
    const std::atomic<T> *operator->() const { return reinterpret_cast<const std::atomic<T> *>(this); }
};
}
#define BINDSMITH_ATOMIC(type) ::std::atomic<type>
#define BINDSMITH_PLAIN_ATOMIC(type) bindsmith_plain_atomic<type>
#endif
#endif
