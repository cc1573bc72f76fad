#ifndef _HRESULT_DEFINED
#define _HRESULT_DEFINED
#if BINDSMITH_WINDOWS
typedef long HRESULT;
#else
typedef int32_t HRESULT;
#endif
#endif
