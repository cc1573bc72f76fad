"""Names that C, C++, their compilers or the headers that we include have taken."""

from collections.abc import Iterable

from bindsmith.backends.naming import Reserved

_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
    char16_t char32_t class co_await co_return co_yield compl concept const consteval
    constexpr constinit const_cast continue decltype default defined delete do double
    dynamic_cast else enum explicit export extern false float for friend goto if inline
    int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private
    protected public register reinterpret_cast requires restrict return short signed
    sizeof static static_assert static_cast struct switch template this thread_local
    throw true try typedef typeid typename typeof typeof_unqual union unsigned using
    virtual void volatile wchar_t while xor xor_eq
    _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Generic _Imaginary _Noreturn
    _Pragma _Static_assert _Thread_local _Float16 _Float32 _Float64 _Float128
    _Float32x _Float64x _Float128x _Decimal32 _Decimal64 _Decimal128 __float80 __float128
    _Nonnull _Nullable __asm __attribute __cdecl __const __declspec __fastcall
    __forceinline __inline __int8 __int16 __int32 __int64 __int128 __interface __null
    __restrict __stdcall __thiscall __thread __try __typeof __unaligned __vectorcall
    _asm _cdecl _fastcall _inline _stdcall _thiscall
"""
_MACROS = """
    linux unix i386 __linux __unix __i386 __x86_64 __amd64 __cplusplus _LP64 _X86_
    WIN32 WIN64 WINNT _WIN32 _WIN64 _WIN32_WINNT _MSC_VER _M_X64 _M_AMD64 _M_IX86
    _M_ARM64 _GNU_SOURCE NULL offsetof errno UNALIGNED
    va_arg va_copy va_end va_start
"""
_INTEGERS = [
    *(
        f"int{kind}{bits}"
        for kind in ("", "_least", "_fast")
        for bits in (8, 16, 32, 64)
    ),
    *("intptr", "intmax"),
]
_INTEGERS += [f"u{name}" for name in _INTEGERS]
_LIMITED = [
    *map(str.upper, _INTEGERS),
    "SIZE",
    "PTRDIFF",
    "WCHAR",
    "WINT",
    "SIG_ATOMIC",
]

_EVERYWHERE = frozenset(
    [
        *_KEYWORDS.split(),
        *_MACROS.split(),
        *("size_t", "va_list"),
        *(f"{name}_t" for name in _INTEGERS),
        *(f"{name}_{end}" for name in _LIMITED for end in ("MIN", "MAX", "WIDTH", "C")),
    ]
)
# This matches the compilers' names and ours. A name stops matching once `_` is appended.
_PATTERN = r"__\w*[^_\n]__|(?:__builtin|bindsmith|BINDSMITH)_\w*[^_\n]"

#: Names that are reserved only at file scope.
GLOBALS = frozenset(
    (
        *("main", "std", "ptrdiff_t", "max_align_t", "nullptr_t"),
        # These come with MinGW's <stdint.h>.
        *("errno_t", "rsize_t", "ssize_t", "time_t", "wctype_t", "wint_t"),
        *("LC_ID", "LPLC_ID", "threadlocinfo"),
    )
)

#: Macros of <windows.h> that are likely names for a parameter.
WINDOWS_MACROS = frozenset(("interface", "near", "far", "small", "hyper", "pascal"))

#: Macros of <stdio.h> that APIs repeat.
STDIO_MACROS = {"SEEK_SET": 0, "SEEK_CUR": 1, "SEEK_END": 2, "EOF": -1}

#: Identifiers in our own headers, which a constant's macro must not replace.
OUR_WORDS = frozenset(
    (
        "lpVtbl",
        "Data1",
        "Data2",
        "Data3",
        "Data4",
        "QueryInterface",
        "AddRef",
        "Release",
    )
) | {"push", "pop"}


def reserved_with(*more: Iterable[str]) -> Reserved:
    """What is reserved in every scope, and `more`."""
    return Reserved(_EVERYWHERE.union(*more), _PATTERN)
