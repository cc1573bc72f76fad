#ifndef BINDSMITH_SYSTEM_V
#define BINDSMITH_SYSTEM_V (!BINDSMITH_WINDOWS)

/* Calling conventions. Each is nothing where it is the same as C's. */
#if BINDSMITH_X86_64 && BINDSMITH_SYSTEM_V
#define BINDSMITH_MS_ABI __attribute__((__ms_abi__))
#else
#define BINDSMITH_MS_ABI
#endif
#if BINDSMITH_X86_64 && BINDSMITH_WINDOWS
#define BINDSMITH_SYSV __attribute__((__sysv_abi__))
#else
#define BINDSMITH_SYSV
#endif
#if BINDSMITH_I686 && BINDSMITH_WINDOWS
#define BINDSMITH_SYSTEM __stdcall
#define BINDSMITH_MICROSOFT __stdcall
#define BINDSMITH_FASTCALL __fastcall
#define BINDSMITH_THISCALL __thiscall
#elif BINDSMITH_I686
#define BINDSMITH_SYSTEM
#define BINDSMITH_MICROSOFT __attribute__((__stdcall__))
#define BINDSMITH_FASTCALL __attribute__((__fastcall__))
#define BINDSMITH_THISCALL __attribute__((__thiscall__))
#else
#define BINDSMITH_SYSTEM
#define BINDSMITH_MICROSOFT BINDSMITH_MS_ABI
#define BINDSMITH_FASTCALL
#define BINDSMITH_THISCALL
#endif
#if !BINDSMITH_X86_64 && !BINDSMITH_I686
#define BINDSMITH_HAS_VECTORCALL 1
#define BINDSMITH_VECTORCALL
#elif defined(__clang__) || defined(_MSC_VER)
#define BINDSMITH_HAS_VECTORCALL 1
#define BINDSMITH_VECTORCALL __vectorcall
#else
#define BINDSMITH_HAS_VECTORCALL 0
#endif
#endif
/* Whether `microsoft` methods are called otherwise than the platform's own. */
#define BINDSMITH_TWO_CONVENTIONS (BINDSMITH_SYSTEM_V && (BINDSMITH_X86_64 || BINDSMITH_I686))
