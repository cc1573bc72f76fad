typedef struct IUnknown IUnknown;
struct bindsmith_unknown_vtable {
    HRESULT (BINDSMITH_UNKNOWN_CALL *QueryInterface)(IUnknown *, const GUID *, void **);
    uint32_t (BINDSMITH_UNKNOWN_CALL *AddRef)(IUnknown *);
    uint32_t (BINDSMITH_UNKNOWN_CALL *Release)(IUnknown *);
};

/* Whichever of this header and <windows.h> comes first defines IUnknown for both. */
#ifndef __IUnknown_INTERFACE_DEFINED__
#define __IUnknown_INTERFACE_DEFINED__
#if BINDSMITH_WINDOWS && defined(__cplusplus) && !defined(CINTERFACE)
struct IUnknown {
    virtual HRESULT BINDSMITH_SYSTEM QueryInterface(const GUID &, void **) = 0;
    virtual unsigned long BINDSMITH_SYSTEM AddRef() = 0;
    virtual unsigned long BINDSMITH_SYSTEM Release() = 0;
};
#else
typedef struct bindsmith_unknown_vtable IUnknownVtbl;
struct IUnknown {
    const IUnknownVtbl *lpVtbl;
};
#endif
#if BINDSMITH_WINDOWS
typedef IUnknown *LPUNKNOWN;
#endif
BINDSMITH_CONSTANT const GUID IID_IUnknown = {0, 0, 0, {0xc0, 0, 0, 0, 0, 0, 0, 0x46}};
#endif

#if !defined(IUnknown_Release) && !defined(WIDL_C_INLINE_WRAPPERS)
/* Reads the vtable pointer byte by byte, which is valid whether IUnknown is a struct or a
 * class. */
BINDSMITH_INLINE const struct bindsmith_unknown_vtable *bindsmith_vtable(IUnknown *self) {
    const struct bindsmith_unknown_vtable *bindsmith_found;
    for (size_t bindsmith_at = 0; bindsmith_at < sizeof(void *); bindsmith_at++)
        ((char *)&bindsmith_found)[bindsmith_at] = ((char *)self)[bindsmith_at];
    return bindsmith_found;
}
BINDSMITH_INLINE HRESULT IUnknown_QueryInterface(IUnknown *self, const GUID *riid, void **object) {
    return bindsmith_vtable(self)->QueryInterface(self, riid, object);
}
BINDSMITH_INLINE uint32_t IUnknown_AddRef(IUnknown *self) {
    return bindsmith_vtable(self)->AddRef(self);
}
BINDSMITH_INLINE uint32_t IUnknown_Release(IUnknown *self) {
    return bindsmith_vtable(self)->Release(self);
}
#endif
