#ifndef BINDSMITH_IMPLEMENT
/* To implement interfaces, give a struct BINDSMITH_OBJECT and a BINDSMITH_FACE for each.
 * Define Type_destroy(Type *) and Type_Method(Type *, ...) for every method, then write
 * BINDSMITH_IMPLEMENT(Type, IFoo). On a zeroed object, call Type_add_IFoo(object) for each
 * interface: together they make one reference. */
#define BINDSMITH_OBJECT struct bindsmith_object bindsmith_object
#define BINDSMITH_FACE(I) struct { struct I pointer; struct bindsmith_link link; } as_##I
#define BINDSMITH_IMPLEMENT(T, I) BINDSMITH_IMPLEMENT_WITH(T, I, T)

struct bindsmith_link {
    struct bindsmith_link *bindsmith_next;
    void *bindsmith_pointer;
    bool (*bindsmith_answers)(const GUID *);
};
struct bindsmith_object {
    /* The first link is the object's identity. */
    struct bindsmith_link *bindsmith_first;
    uint32_t bindsmith_references;
};

BINDSMITH_INLINE bool bindsmith_same_guid(const GUID *bindsmith_a, const GUID *bindsmith_b) {
    return __builtin_memcmp(bindsmith_a, bindsmith_b, sizeof(GUID)) == 0;
}
BINDSMITH_INLINE uint32_t bindsmith_add_ref(struct bindsmith_object *bindsmith_o) {
    return __atomic_add_fetch(&bindsmith_o->bindsmith_references, 1, __ATOMIC_RELAXED);
}
BINDSMITH_INLINE void bindsmith_add_link(
    struct bindsmith_object *bindsmith_o, struct bindsmith_link *bindsmith_l) {
    struct bindsmith_link **bindsmith_end = &bindsmith_o->bindsmith_first;
    if (!*bindsmith_end) bindsmith_o->bindsmith_references = 1;
    while (*bindsmith_end && *bindsmith_end != bindsmith_l)
        bindsmith_end = &(*bindsmith_end)->bindsmith_next;
    *bindsmith_end = bindsmith_l;
}
BINDSMITH_INLINE HRESULT bindsmith_query(
    struct bindsmith_object *bindsmith_o, const GUID *bindsmith_iid, void **bindsmith_out) {
    struct bindsmith_link *bindsmith_l = bindsmith_o->bindsmith_first;
    if (bindsmith_out) *bindsmith_out = NULL;
    if (!bindsmith_out || !bindsmith_iid) return (HRESULT)0x80004003u; /* E_POINTER */
    while (bindsmith_l && !bindsmith_l->bindsmith_answers(bindsmith_iid))
        bindsmith_l = bindsmith_l->bindsmith_next;
    if (!bindsmith_l) return (HRESULT)0x80004002u; /* E_NOINTERFACE */
    bindsmith_add_ref(bindsmith_o);
    *bindsmith_out = bindsmith_l->bindsmith_pointer;
    return 0;
}

/* Like BINDSMITH_IMPLEMENT, but takes the methods from PREFIX_Method. Use it if two
 * interfaces have a method of the same name. It expands BINDSMITH_METHODS_IFoo(m, T, I, P),
 * which applies the macro m_KIND to each slot and each IID. */
#define BINDSMITH_IMPLEMENT_WITH(T, I, PREFIX) \
    BINDSMITH_METHODS_##I(BINDSMITH_THUNK, T, I, PREFIX) \
    static bool T##_##I##_answers(const GUID *bindsmith_iid) { \
        return ((void)bindsmith_iid, false) BINDSMITH_METHODS_##I(BINDSMITH_ANSWER, T, I, PREFIX); \
    } \
    BINDSMITH_INLINE struct I *T##_add_##I(T *bindsmith_t) { \
        static const __typeof__(*bindsmith_t->as_##I.pointer.lpVtbl) bindsmith_slots = { \
            BINDSMITH_METHODS_##I(BINDSMITH_SLOT, T, I, PREFIX)}; \
        bindsmith_t->as_##I.pointer.lpVtbl = &bindsmith_slots; \
        bindsmith_t->as_##I.link.bindsmith_pointer = &bindsmith_t->as_##I.pointer; \
        bindsmith_t->as_##I.link.bindsmith_answers = T##_##I##_answers; \
        bindsmith_add_link(&bindsmith_t->bindsmith_object, &bindsmith_t->as_##I.link); \
        return &bindsmith_t->as_##I.pointer; \
    } \
    struct I

#define BINDSMITH_LIST(...) __VA_ARGS__
#define BINDSMITH_SELF(T, I) ((T *)(void *)((char *)bindsmith_this - offsetof(T, as_##I)))
#ifdef __cpp_exceptions
#define BINDSMITH_NOEXCEPT noexcept
#define BINDSMITH_GUARD(call) try { return call; } catch (...) { return (HRESULT)0x80004005u; }
#else
#define BINDSMITH_NOEXCEPT
#define BINDSMITH_GUARD(call) return call;
#endif

#define BINDSMITH_THUNK_HEAD(T, I, call, result, name, params) \
    static result call T##_##I##_##name(struct I *bindsmith_this BINDSMITH_LIST params) BINDSMITH_NOEXCEPT
#define BINDSMITH_THUNK_VOID(T, I, P, call, result, name, params, args) \
    BINDSMITH_THUNK_HEAD(T, I, call, result, slot##name, params) { \
        P##name(BINDSMITH_SELF(T, I) BINDSMITH_LIST args); \
    }
#define BINDSMITH_THUNK_VALUE(T, I, P, call, result, name, params, args) \
    BINDSMITH_THUNK_HEAD(T, I, call, result, slot##name, params) { \
        return P##name(BINDSMITH_SELF(T, I) BINDSMITH_LIST args); \
    }
#define BINDSMITH_THUNK_CODE(T, I, P, call, result, name, params, args) \
    BINDSMITH_THUNK_HEAD(T, I, call, result, slot##name, params) { \
        BINDSMITH_GUARD(P##name(BINDSMITH_SELF(T, I) BINDSMITH_LIST args)) \
    }
#define BINDSMITH_THUNK_POINTER(T, I, P, call, result, name, params, args) \
    BINDSMITH_THUNK_HEAD(T, I, call, result *, slot##name, (, result *bindsmith_out BINDSMITH_LIST params)) { \
        *bindsmith_out = P##name(BINDSMITH_SELF(T, I) BINDSMITH_LIST args); \
        return bindsmith_out; \
    }
#if BINDSMITH_WINDOWS
#define BINDSMITH_THUNK_TARGET BINDSMITH_THUNK_POINTER
#else
#define BINDSMITH_THUNK_TARGET BINDSMITH_THUNK_VALUE
#endif
#define BINDSMITH_THUNK_IID(iid)
#define BINDSMITH_THUNK_UNKNOWN(T, I, P, call) \
    BINDSMITH_THUNK_HEAD(T, I, call, HRESULT, query, (, const GUID *bindsmith_iid, void **bindsmith_out)) { \
        return bindsmith_query(&BINDSMITH_SELF(T, I)->bindsmith_object, bindsmith_iid, bindsmith_out); \
    } \
    BINDSMITH_THUNK_HEAD(T, I, call, uint32_t, add_ref, ()) { \
        return bindsmith_add_ref(&BINDSMITH_SELF(T, I)->bindsmith_object); \
    } \
    BINDSMITH_THUNK_HEAD(T, I, call, uint32_t, release, ()) { \
        uint32_t bindsmith_left = __atomic_sub_fetch( \
            &BINDSMITH_SELF(T, I)->bindsmith_object.bindsmith_references, 1, __ATOMIC_ACQ_REL); \
        if (!bindsmith_left) T##_destroy(BINDSMITH_SELF(T, I)); \
        return bindsmith_left; \
    }

#define BINDSMITH_SLOT_VALUE(T, I, P, call, result, name, ...) T##_##I##_slot##name,
#define BINDSMITH_SLOT_VOID BINDSMITH_SLOT_VALUE
#define BINDSMITH_SLOT_CODE BINDSMITH_SLOT_VALUE
#define BINDSMITH_SLOT_POINTER BINDSMITH_SLOT_VALUE
#define BINDSMITH_SLOT_TARGET BINDSMITH_SLOT_VALUE
#define BINDSMITH_SLOT_IID(iid)
#define BINDSMITH_SLOT_UNKNOWN(T, I, P, call) T##_##I##_query, T##_##I##_add_ref, T##_##I##_release,

BINDSMITH_CONSTANT const GUID bindsmith_unknown_iid = {0, 0, 0, {0xc0, 0, 0, 0, 0, 0, 0, 0x46}};
#define BINDSMITH_ANSWER_VALUE(...)
#define BINDSMITH_ANSWER_VOID(...)
#define BINDSMITH_ANSWER_CODE(...)
#define BINDSMITH_ANSWER_POINTER(...)
#define BINDSMITH_ANSWER_TARGET(...)
#define BINDSMITH_ANSWER_IID(iid) || bindsmith_same_guid(bindsmith_iid, &iid)
#define BINDSMITH_ANSWER_UNKNOWN(...) BINDSMITH_ANSWER_IID(bindsmith_unknown_iid)
#endif
