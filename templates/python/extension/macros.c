/* The operations in macros. Where Python would raise, each sets `*fault` and does no harm. */

/* A macro's body may do what compilers warn about, such as comparing with a type's limit. */
#ifdef __GNUC__
#define BS_PRAGMA(text) _Pragma(#text)
#define BS_ALLOW(warning) BS_PRAGMA(GCC diagnostic ignored warning)
#define BS_BEGIN_MACRO                                                                           \
    BS_PRAGMA(GCC diagnostic push) BS_ALLOW("-Wpragmas") BS_ALLOW("-Wunknown-warning-option")    \
    BS_ALLOW("-Wbool-compare") BS_ALLOW("-Wbool-operation") BS_ALLOW("-Wint-in-bool-context")    \
    BS_ALLOW("-Wsign-compare") BS_ALLOW("-Wtautological-compare") BS_ALLOW("-Wtype-limits")      \
    BS_ALLOW("-Wunused-value") BS_ALLOW("-Woverflow")
#define BS_END_MACRO BS_PRAGMA(GCC diagnostic pop)
#else
#define BS_BEGIN_MACRO
#define BS_END_MACRO
#endif

BS_INLINE void *bs_place(uintptr_t address, size_t offset, bool *fault)
{
    static uint64_t nowhere;
    *fault |= !address;
    return *fault ? (void *)&nowhere : (void *)(address + offset);
}

/* These need no alignment. */
#define BS_LOAD(type, place) (*(type *)memcpy(&(type){0}, place, sizeof(type)))
#define BS_STORE(type, place, value) BS_LOAD(type, memcpy(place, &(type){value}, sizeof(type)))

BS_INLINE uint64_t bs_unsigned_quotient(uint64_t dividend, uint64_t divisor, bool *fault)
{
    *fault |= !divisor;
    return divisor ? dividend / divisor : 0;
}

BS_INLINE uint64_t bs_unsigned_remainder(uint64_t dividend, uint64_t divisor, bool *fault)
{
    return dividend - divisor * bs_unsigned_quotient(dividend, divisor, fault);
}

BS_INLINE uint64_t bs_signed_quotient(int64_t dividend, int64_t divisor, bool *fault)
{
    *fault |= !divisor;
    return divisor == -1 ? 0 - (uint64_t)dividend : divisor ? (uint64_t)(dividend / divisor) : 0;
}

BS_INLINE uint64_t bs_signed_remainder(int64_t dividend, int64_t divisor, bool *fault)
{
    return (uint64_t)dividend - (uint64_t)divisor * bs_signed_quotient(dividend, divisor, fault);
}
