/* COM in both forms, as MIDL writes it, with SAL. */
#include <stdint.h>
#include <stddef.h>
#define _In_
#define _In_opt_z_
#define _Out_
#define _Inout_
#define _Reserved_
#define _COM_Outptr_
#define _In_range_(low, high)
#define _In_reads_(count)
#define _In_reads_bytes_opt_(size)
#define _Out_writes_to_(room, used)
#define _Outptr_result_buffer_(count)
#define _Field_size_(count)
#define MIDL_INTERFACE(iid) struct
#define DEFINE_ENUM_FLAG_OPERATORS(type)
#if defined _WIN32 && defined __i386__
#define CALL __stdcall
#else
#define CALL
#endif
typedef int32_t HRESULT;
typedef struct _GUID { uint32_t Data1; uint16_t Data2, Data3; uint8_t Data4[8]; } GUID;
#ifdef __cplusplus
#define REFIID const GUID &
extern "C" {
#else
#define REFIID const GUID *
#endif
#define DEFINE_GUID(name, ...) extern const GUID name
typedef struct IUnknown IUnknown;
typedef struct IShape IShape;
typedef struct IMarked IMarked;
typedef struct IPolygon IPolygon;
typedef struct Box { float x, y, w, h; } Box;
typedef struct Ring { uint32_t count; _Field_size_(count) const float *points; } Ring;
typedef enum Style { STYLE_FILL = 1, STYLE_LINE = 2 } Style;
DEFINE_ENUM_FLAG_OPERATORS(Style)
#ifdef __cplusplus
struct IUnknown {
    virtual HRESULT CALL QueryInterface(REFIID riid, void **object) = 0;
    virtual uint32_t CALL AddRef() = 0;
    virtual uint32_t CALL Release() = 0;
};
MIDL_INTERFACE("5B1E0C52-7D3A-4F60-9A41-0C2F6E8D7B13")
IShape : public IUnknown {
    virtual Box CALL Bounds() = 0;
    virtual HRESULT CALL Rename(_In_opt_z_ const wchar_t *name, _Reserved_ void *spare) = 0;
};
struct IMarked : public IShape {};
struct IPolygon : public IMarked {
    virtual HRESULT CALL Points(_In_range_(1, 9) uint32_t room, _Out_writes_to_(room, *used) float *points, _Out_ uint32_t *used) = 0;
    virtual HRESULT CALL Parent(REFIID riid, _COM_Outptr_ void **parent) = 0;
};
#else
#define UNKNOWN_METHODS(T) \
    HRESULT (CALL *QueryInterface)(T *This, REFIID riid, void **object); \
    uint32_t (CALL *AddRef)(T *This); \
    uint32_t (CALL *Release)(T *This);
#ifdef _WIN32
#define BOUNDS(T) Box *(CALL *Bounds)(T *This, Box *RetVal);
#else
#define BOUNDS(T) Box (CALL *Bounds)(T *This);
#endif
#define SHAPE_METHODS(T) UNKNOWN_METHODS(T) BOUNDS(T) \
    HRESULT (CALL *Rename)(T *This, const wchar_t *name, void *spare);
typedef struct IUnknownVtbl { UNKNOWN_METHODS(IUnknown) } IUnknownVtbl;
struct IUnknown { const IUnknownVtbl *lpVtbl; };
typedef struct IShapeVtbl {
    UNKNOWN_METHODS(IShape)
    BOUNDS(IShape)
    HRESULT (CALL *Rename)(IShape *This, _In_opt_z_ const wchar_t *name, _Reserved_ void *spare);
} IShapeVtbl;
struct IShape { const IShapeVtbl *lpVtbl; };
typedef struct IMarkedVtbl { SHAPE_METHODS(IMarked) } IMarkedVtbl;
struct IMarked { const IMarkedVtbl *lpVtbl; };
typedef struct IPolygonVtbl {
    SHAPE_METHODS(IPolygon)
    HRESULT (CALL *Points)(IPolygon *This, _In_range_(1, 9) uint32_t room, _Out_writes_to_(room, *used) float *points, _Out_ uint32_t *used);
    HRESULT (CALL *Parent)(IPolygon *This, REFIID riid, _COM_Outptr_ void **parent);
} IPolygonVtbl;
struct IPolygon { const IPolygonVtbl *lpVtbl; };
#endif
DEFINE_GUID(IID_IPolygon, 0x1, 0x2, 0x3, 0x4, 0x5, 0x6, 0x7, 0x8, 0x9, 0xa, 0xb);
static const GUID IID_IMarked = { 0xfedcba98, 0x7654, 0x3210, { 0, 1, 2, 3, 4, 5, 6, 7 } };
HRESULT load(_In_reads_bytes_opt_(size) const void *data, size_t size, // _Out_ is not meant
             _In_reads_(2 * size) const float *pairs, _In_reads_(4) const float *colour,
             _Inout_ uint32_t *state, _Outptr_result_buffer_(*state) float **made,
             /* [out] */ IShape **shape, /* [size_is][out][in] */ int *several, _Out_ int wrong);
#ifdef __cplusplus
}
#endif
