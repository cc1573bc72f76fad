/* Counts the blocks of COM's allocator, which has every BSTR while OANOCACHE is set. */
#define COBJMACROS
#include <windows.h>
#include <oleauto.h>

#define EXPORT __declspec(dllexport)

static void *blocks[4096];
static int live, wrong, references;

static HRESULT WINAPI spy_query(IMallocSpy *self, REFIID iid, void **out) { *out = self; return S_OK; }
static ULONG WINAPI spy_count(IMallocSpy *self) { return 1; }
static SIZE_T WINAPI pre_alloc(IMallocSpy *self, SIZE_T size) { return size; }
static void *WINAPI post_alloc(IMallocSpy *self, void *block) { return blocks[live++] = block; }
static void WINAPI after(IMallocSpy *self, BOOL is_spied) {}
static void *WINAPI same(IMallocSpy *self, void *block, BOOL is_spied) { return block; }
static SIZE_T WINAPI post_size(IMallocSpy *self, SIZE_T size, BOOL is_spied) { return size; }

static int position(void *block) {
    int at = live - 1;
    while (at >= 0 && blocks[at] != block) at--;
    return at;
}

static void *WINAPI pre_free(IMallocSpy *self, void *block, BOOL is_spied) {
    int at = position(block);
    if (at < 0) return wrong++, NULL;
    blocks[at] = blocks[--live];
    return block;
}

/* Wine asks this before it frees a BSTR, and ignores one that is freed already. */
static int WINAPI post_did_alloc(IMallocSpy *self, void *block, BOOL is_spied, int answer) {
    return position(block) < 0 ? (wrong++, 0) : answer;
}

static IMallocSpyVtbl spy_table = {
    .QueryInterface = spy_query, .AddRef = spy_count, .Release = spy_count,
    .PreAlloc = pre_alloc, .PostAlloc = post_alloc, .PreFree = pre_free, .PostFree = after,
    .PreGetSize = same, .PostGetSize = post_size, .PreDidAlloc = same, .PostDidAlloc = post_did_alloc,
};
static IMallocSpy spy = {&spy_table};

static HRESULT WINAPI query(IDispatch *self, REFIID iid, void **out) {
    int is_known = IsEqualIID(iid, &IID_IUnknown) || IsEqualIID(iid, &IID_IDispatch);
    *out = is_known ? (references++, self) : NULL;
    return is_known ? S_OK : E_NOINTERFACE;
}
static ULONG WINAPI add_ref(IDispatch *self) { return ++references; }
static ULONG WINAPI release(IDispatch *self) { wrong += references < 1; return --references; }

/* Member 0 gives its last argument, 1 gives it as text, and any other fails. */
static HRESULT WINAPI invoke(IDispatch *self, DISPID id, REFIID iid, LCID locale, WORD flags,
                             DISPPARAMS *params, VARIANT *result, EXCEPINFO *info, UINT *at) {
    if (id == 0) return VariantCopy(result, params->rgvarg);
    if (id == 1) return VariantChangeType(result, params->rgvarg, 0, VT_BSTR);
    info->bstrSource = SysAllocString(L"spy");
    info->bstrDescription = SysAllocString(L"no such member");
    info->scode = E_FAIL;
    return DISP_E_EXCEPTION;
}

static IDispatchVtbl table = {.QueryInterface = query, .AddRef = add_ref, .Release = release, .Invoke = invoke};
static IDispatch object = {&table};

EXPORT int spy_start(void) { return CoRegisterMallocSpy(&spy); }
EXPORT IDispatch *spy_object(void) { references++; return &object; }
/* How many blocks and references are out, or a negative number once any was freed twice. */
EXPORT int spy_live(void) { return wrong ? -wrong : live + references; }
EXPORT int spy_tag(VARIANT *variant) { return V_VT(variant); }
EXPORT LONGLONG spy_bits(VARIANT *variant) { return V_I8(variant); }
