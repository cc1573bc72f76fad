"""The table of the platforms that code is generated for.

No other file names an architecture or a system. Each asks a `Target` for the fact that
it needs. docs/targets.md says how to add a target.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.diagnostics import failure

K = TypeVar("K", bound=Hashable)

#: The rules that place fields and bit-fields. `mingw` is gcc's `-mms-bitfields`.
LayoutRules = Literal["system_v", "microsoft", "mingw"]
#: The rules that say which registers carry a record that is passed by value.
Classifier = Literal[
    "sysv64",
    "win64",
    "sysv32",
    "win32",
    "aapcs64",
    "aapcs64_apple",
    "aapcs64_microsoft",
    "aapcs_vfp",
    "lp64d",
    "zseries",
    "wasm",
]
ObjectFormat = Literal["elf", "coff", "macho", "wasm"]


class Predicate(Struct, frozen=True):
    """How each compiled language tests for an architecture, a system or a C library."""

    #: Rust's `cfg` options. The first is enough to tell it from Bindsmith's other
    #: targets, and the rest tell it from every other platform.
    rust: tuple[str, ...]
    #: An exact preprocessor expression. It may rely on <stdint.h>.
    c: str
    #: The macro that GHC defines. It is empty if there are no Haskell bindings for it.
    haskell: str = ""


class LongDouble(Struct, frozen=True):
    size: int
    align: int
    #: The bits of the significand: 53 for a double, 64 for x87's format, 113 for binary128.
    digits: int


class VaList(Struct, frozen=True):
    """How `va_list` is represented.

    It has a pointer's alignment, and an `array` decays to a pointer as a parameter.
    """

    kind: Literal["pointer", "array", "record"]
    words: int = 1


class Target(Struct, frozen=True, kw_only=True, eq=False, gc=False):
    """One row of the table.

    Targets are compared by identity. Sizes and alignments are in bytes.
    """

    #: What descriptions and messages call it.
    name: str
    #: The triple as rustc, clang and gcc's prefix spell it. There is no gcc for MSVC,
    #: so those targets name the MinGW that can stand in for it.
    triple: str
    clang_triple: str
    gnu_triple: str
    #: Debian's folder under /usr/include and /usr/lib, if it has one.
    multiarch: str = ""
    #: The emulator with which `verify` runs this target's programs on another machine.
    emulator: str = ""

    #: Keys of `ARCHITECTURES`, `SYSTEMS` and `C_LIBRARIES`.
    arch: str
    system: str
    libc: str = ""
    #: Whether it has the Windows API, with its DLLs, ordinals and last error.
    windows: bool = False
    has_c_library: bool = True
    #: A header that identifies its C library, which always includes it. The MSVC
    #: targets name MinGW's, because MinGW's headers can stand in for Microsoft's.
    libc_header: str
    #: A macro that its C predicate needs, and that only the C library's headers define.
    libc_macro: str = ""

    byte_order: Literal["little", "big"] = "little"
    pointer_size: int
    long_size: int
    wchar_size: int = 4
    char_is_signed: bool = True
    wchar_is_signed: bool = True
    #: The alignment of 64-bit integers and doubles within a record.
    int64_align: int = 8
    int128_align: int = 16
    #: Whether its C compilers have `__int128`.
    has_int128: bool = True
    long_double: LongDouble
    va_list: VaList = VaList("pointer")
    #: A vector is aligned to its size, but to no more than this.
    max_vector_align: int | None = None
    #: Whether gcc builds libraries for it too, so that its layouts must agree with clang's.
    has_gcc: bool = True
    #: Whether gcc's `max_align_t` differs from clang's.
    max_align_is_disputed: bool = False

    layout: LayoutRules = "system_v"
    #: Whether a bit-field with no name adds to its record's alignment.
    unnamed_bits_align: bool = False
    classifier: Classifier
    #: The sizes of the vectors that are passed in the same way under all compiler flags.
    vector_argument_sizes: tuple[int, ...] = ()
    #: Whether rustc before 1.89 passes records differently from C.
    has_old_rust_abi: bool = False
    #: What `c` and `system` mean on this target, and the conventions that differ from both.
    c_convention: str = "c"
    system_convention: str = "c"
    other_conventions: tuple[str, ...] = ()
    #: How C++ methods return a struct, which is what `com: target` follows.
    com: Literal["microsoft", "platform"] = "platform"

    object_format: ObjectFormat = "elf"
    #: The file of a shared library, with `{}` for its name. Empty if there are none.
    library_pattern: str = "lib{}.so"
    #: What the object format puts before a C name.
    symbol_prefix: str = ""

    #: Python's `sys.platform`, and the lower-case machine names that an interpreter
    #: with this pointer size may report. They are empty if there are no Python bindings
    #: for this target.
    python_platform: str = ""
    python_machines: tuple[str, ...] = ()
    #: libffi's `FFI_DEFAULT_ABI`.
    libffi_abi: int = 1

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Callable[[str], "Target"], tuple[str]]:
        return require_target, (self.name,)


#: Always in the order of `TARGETS`, so equal sets compare equal.
Targets = tuple[Target, ...]

_64_BITS, _LITTLE = 'target_pointer_width = "64"', 'target_endian = "little"'
_MUSL_MACRO = "__DEFINED_uint8_t"

ARCHITECTURES = {
    "x86_64": Predicate(
        ('target_arch = "x86_64"', _64_BITS),
        "(defined(__x86_64__) || defined(_M_X64)) && !defined(__ILP32__) && !defined(_M_ARM64EC)",
        "x86_64_HOST_ARCH",
    ),
    "i686": Predicate(
        ('target_arch = "x86"',),
        "defined(__i386__) || defined(_M_IX86)",
        "i386_HOST_ARCH",
    ),
    "aarch64": Predicate(
        ('target_arch = "aarch64"', _64_BITS, _LITTLE),
        "(defined(__AARCH64EL__) || defined(_M_ARM64)) && !defined(__ILP32__) && !defined(_M_ARM64EC)",
        "aarch64_HOST_ARCH",
    ),
    "armv7": Predicate(
        ('target_arch = "arm"', 'target_abi = "eabihf"', _LITTLE),
        "defined(__ARMEL__) && defined(__ARM_PCS_VFP)",
    ),
    "riscv64": Predicate(
        ('target_arch = "riscv64"',),
        "defined(__riscv_float_abi_double) && defined(__LP64__)",
        "riscv64_HOST_ARCH",
    ),
    "s390x": Predicate(('target_arch = "s390x"',), "defined(__s390x__)"),
    "wasm32": Predicate(('target_arch = "wasm32"',), "defined(__wasm32__)"),
}
SYSTEMS = {
    "linux": Predicate(
        ('target_os = "linux"',),
        "defined(__linux__) && !defined(__ANDROID__) && !defined(__OHOS__)",
        "linux_HOST_OS",
    ),
    "windows": Predicate(("windows",), "defined(_WIN32)", "mingw32_HOST_OS"),
    "macos": Predicate(
        ('target_os = "macos"',),
        "defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)",
        "darwin_HOST_OS",
    ),
    "wasi": Predicate(
        ('target_os = "wasi"', 'target_env = "p1"'),
        "defined(__wasi__) && !defined(__wasip2__)",
    ),
    "freestanding": Predicate(
        ('target_os = "unknown"',),
        "defined(__wasm__) && !defined(__wasi__) && !defined(__EMSCRIPTEN__) && !defined(__linux__)",
    ),
}
#: These tests are valid only together with the test for the system. musl has no macro
#: that names it, but its <stdint.h> defines a macro for each type that it declares.
C_LIBRARIES = {
    "glibc": Predicate(
        ('target_env = "gnu"',),
        f"defined(__linux__) && !defined({_MUSL_MACRO}) && !defined(__UCLIBC__)",
    ),
    "musl": Predicate(
        ('target_env = "musl"',), f"defined(__linux__) && defined({_MUSL_MACRO})"
    ),
    "msvc": Predicate(
        ('target_env = "msvc"',), "defined(_WIN32) && !defined(__MINGW32__)"
    ),
    "mingw": Predicate(('target_env = "gnu"',), "defined(__MINGW32__)"),
}
POINTER_SIZES = {
    4: Predicate(('target_pointer_width = "32"',), "UINTPTR_MAX == 0xFFFFFFFF"),
    8: Predicate((_64_BITS,), "UINTPTR_MAX > 0xFFFFFFFF"),
}

_DOUBLE, _X87, _QUAD = (
    LongDouble(8, 8, 53),
    LongDouble(16, 16, 64),
    LongDouble(16, 16, 113),
)
_X86_MACHINES = ("x86_64", "amd64", "i386", "i486", "i586", "i686", "x86")

_X86_64_LINUX = Target(
    name="x86_64-linux",
    triple="x86_64-unknown-linux-gnu",
    clang_triple="x86_64-unknown-linux-gnu",
    gnu_triple="x86_64-linux-gnu",
    multiarch="x86_64-linux-gnu",
    emulator="qemu-x86_64",
    arch="x86_64",
    system="linux",
    libc="glibc",
    libc_header="gnu/stubs.h",
    pointer_size=8,
    long_size=8,
    long_double=_X87,
    va_list=VaList("array", 3),
    classifier="sysv64",
    vector_argument_sizes=(16,),
    c_convention="sysv",
    system_convention="sysv",
    other_conventions=("microsoft", "vectorcall"),
    libffi_abi=2,
    python_platform="linux",
    python_machines=_X86_MACHINES,
)
_I686_LINUX = Target(
    name="i686-linux",
    triple="i686-unknown-linux-gnu",
    clang_triple="i686-unknown-linux-gnu",
    gnu_triple="i686-linux-gnu",
    multiarch="i386-linux-gnu",
    emulator="qemu-i386",
    arch="i686",
    system="linux",
    libc="glibc",
    libc_header="gnu/stubs.h",
    pointer_size=4,
    long_size=4,
    int64_align=4,
    has_int128=False,
    long_double=LongDouble(12, 4, 64),
    max_align_is_disputed=True,
    classifier="sysv32",
    other_conventions=("microsoft", "fastcall", "thiscall", "vectorcall"),
    python_platform="linux",
    python_machines=_X86_MACHINES,
)
_AARCH64_LINUX = Target(
    name="aarch64-linux",
    triple="aarch64-unknown-linux-gnu",
    clang_triple="aarch64-unknown-linux-gnu",
    gnu_triple="aarch64-linux-gnu",
    multiarch="aarch64-linux-gnu",
    emulator="qemu-aarch64",
    arch="aarch64",
    system="linux",
    libc="glibc",
    libc_header="gnu/stubs.h",
    pointer_size=8,
    long_size=8,
    char_is_signed=False,
    wchar_is_signed=False,
    long_double=_QUAD,
    va_list=VaList("record", 4),
    max_vector_align=16,
    unnamed_bits_align=True,
    classifier="aapcs64",
    vector_argument_sizes=(8, 16),
    python_platform="linux",
    python_machines=("aarch64", "arm64"),
)
_X86_64_WINDOWS = Target(
    name="x86_64-windows",
    triple="x86_64-pc-windows-msvc",
    clang_triple="x86_64-pc-windows-msvc",
    gnu_triple="x86_64-w64-mingw32",
    arch="x86_64",
    system="windows",
    libc="msvc",
    windows=True,
    libc_header="_mingw.h",
    pointer_size=8,
    long_size=4,
    wchar_size=2,
    wchar_is_signed=False,
    long_double=_DOUBLE,
    layout="microsoft",
    classifier="win64",
    vector_argument_sizes=(16,),
    c_convention="microsoft",
    system_convention="microsoft",
    other_conventions=("sysv", "vectorcall"),
    com="microsoft",
    object_format="coff",
    library_pattern="{}.dll",
    python_platform="win32",
    python_machines=_X86_MACHINES,
)
_I686_WINDOWS = replace(
    _X86_64_WINDOWS,
    name="i686-windows",
    triple="i686-pc-windows-msvc",
    clang_triple="i686-pc-windows-msvc",
    gnu_triple="i686-w64-mingw32",
    arch="i686",
    pointer_size=4,
    has_int128=False,
    classifier="win32",
    vector_argument_sizes=(),
    c_convention="c",
    other_conventions=("fastcall", "thiscall", "vectorcall"),
    symbol_prefix="_",
)
_AARCH64_WINDOWS = replace(
    _X86_64_WINDOWS,
    name="aarch64-windows",
    triple="aarch64-pc-windows-msvc",
    clang_triple="aarch64-pc-windows-msvc",
    gnu_triple="aarch64-w64-mingw32",
    arch="aarch64",
    max_vector_align=16,
    classifier="aapcs64_microsoft",
    vector_argument_sizes=(8, 16),
    c_convention="c",
    system_convention="c",
    other_conventions=(),
    python_machines=("aarch64", "arm64"),
)
_WASI = Target(
    name="wasm32-wasi",
    triple="wasm32-wasip1",
    clang_triple="wasm32-unknown-wasi",
    gnu_triple="wasm32-wasi",
    multiarch="wasm32-wasi",
    emulator="wasmtime",
    arch="wasm32",
    system="wasi",
    libc_header="bits/alltypes.h",
    pointer_size=4,
    long_size=4,
    long_double=_QUAD,
    has_gcc=False,
    classifier="wasm",
    object_format="wasm",
    library_pattern="",
)

#: The targets that format 1 began with. A description must be valid on these. Any other
#: target is dropped if the description does not suit it.
BASE_TARGETS: Targets = (
    *(_X86_64_LINUX, _I686_LINUX, _AARCH64_LINUX),
    *(_X86_64_WINDOWS, _I686_WINDOWS, _AARCH64_WINDOWS),
)
TARGETS: Targets = (
    *BASE_TARGETS,
    replace(
        _X86_64_WINDOWS,
        name="x86_64-windows-gnu",
        triple="x86_64-pc-windows-gnu",
        clang_triple="x86_64-w64-windows-gnu",
        emulator="wine",
        libc="mingw",
        long_double=_X87,
        layout="mingw",
    ),
    replace(
        _X86_64_LINUX,
        name="x86_64-linux-musl",
        triple="x86_64-unknown-linux-musl",
        clang_triple="x86_64-unknown-linux-musl",
        gnu_triple="x86_64-linux-musl",
        multiarch="x86_64-linux-musl",
        libc="musl",
        libc_macro=_MUSL_MACRO,
        libc_header="bits/alltypes.h",
    ),
    replace(
        _AARCH64_LINUX,
        name="aarch64-linux-musl",
        triple="aarch64-unknown-linux-musl",
        clang_triple="aarch64-unknown-linux-musl",
        gnu_triple="aarch64-linux-musl",
        multiarch="aarch64-linux-musl",
        libc="musl",
        libc_macro=_MUSL_MACRO,
        libc_header="bits/alltypes.h",
    ),
    Target(
        name="armv7-linux",
        triple="armv7-unknown-linux-gnueabihf",
        clang_triple="armv7-unknown-linux-gnueabihf",
        gnu_triple="arm-linux-gnueabihf",
        multiarch="arm-linux-gnueabihf",
        emulator="qemu-arm",
        arch="armv7",
        system="linux",
        libc="glibc",
        libc_header="gnu/stubs.h",
        pointer_size=4,
        long_size=4,
        char_is_signed=False,
        wchar_is_signed=False,
        int128_align=8,
        has_int128=False,
        long_double=_DOUBLE,
        va_list=VaList("record", 1),
        max_vector_align=8,
        unnamed_bits_align=True,
        classifier="aapcs_vfp",
        libffi_abi=2,
        python_platform="linux",
        python_machines=("armv6l", "armv7l", "armv8l", "aarch64"),
    ),
    Target(
        name="riscv64-linux",
        triple="riscv64gc-unknown-linux-gnu",
        clang_triple="riscv64-unknown-linux-gnu",
        gnu_triple="riscv64-linux-gnu",
        multiarch="riscv64-linux-gnu",
        emulator="qemu-riscv64",
        arch="riscv64",
        system="linux",
        libc="glibc",
        libc_header="gnu/stubs.h",
        pointer_size=8,
        long_size=8,
        char_is_signed=False,
        long_double=_QUAD,
        classifier="lp64d",
        python_platform="linux",
        python_machines=("riscv64",),
    ),
    Target(
        name="s390x-linux",
        triple="s390x-unknown-linux-gnu",
        clang_triple="s390x-unknown-linux-gnu",
        gnu_triple="s390x-linux-gnu",
        multiarch="s390x-linux-gnu",
        emulator="qemu-s390x",
        arch="s390x",
        system="linux",
        libc="glibc",
        libc_header="gnu/stubs.h",
        byte_order="big",
        pointer_size=8,
        long_size=8,
        char_is_signed=False,
        int128_align=8,
        long_double=LongDouble(16, 8, 113),
        va_list=VaList("array", 4),
        classifier="zseries",
        python_platform="linux",
        python_machines=("s390x",),
    ),
    replace(
        _X86_64_LINUX,
        name="x86_64-macos",
        triple="x86_64-apple-darwin",
        clang_triple="x86_64-apple-macosx11.0.0",
        gnu_triple="x86_64-apple-darwin",
        emulator="",
        multiarch="",
        system="macos",
        has_gcc=False,
        libc_header="sys/_symbol_aliasing.h",
        libc="",
        max_vector_align=16,
        object_format="macho",
        library_pattern="lib{}.dylib",
        symbol_prefix="_",
        python_platform="darwin",
    ),
    Target(
        name="aarch64-macos",
        triple="aarch64-apple-darwin",
        clang_triple="arm64-apple-macosx11.0.0",
        gnu_triple="aarch64-apple-darwin",
        arch="aarch64",
        system="macos",
        has_gcc=False,
        libc_header="sys/_symbol_aliasing.h",
        pointer_size=8,
        long_size=8,
        long_double=_DOUBLE,
        max_vector_align=16,
        classifier="aapcs64_apple",
        vector_argument_sizes=(8, 16),
        object_format="macho",
        library_pattern="lib{}.dylib",
        symbol_prefix="_",
        python_platform="darwin",
        python_machines=("aarch64", "arm64"),
    ),
    _WASI,
    replace(
        _WASI,
        name="wasm32-freestanding",
        triple="wasm32-unknown-unknown",
        clang_triple="wasm32-unknown-unknown",
        gnu_triple="wasm32-unknown-unknown",
        multiarch="",
        system="freestanding",
        has_c_library=False,
        has_old_rust_abi=True,
    ),
)


def _selectors() -> dict[str, Targets]:
    found: dict[str, Targets] = {}
    for column in ("system", "arch", "name", "libc"):
        for target in TARGETS:
            if word := getattr(target, column):
                found[word] = (*found.get(word, ()), target)
    return found


#: The words by which metadata names a set of targets. If two words fit, the earlier is
#: preferred.
SELECTORS = _selectors()
#: The selectors that format 1 began with.
BASE_SELECTORS = {
    word: SELECTORS[word]
    for target in BASE_TARGETS
    for word in (target.system, target.arch, target.name)
}
#: The systems that a HAT file can name.
HAT_SYSTEMS = ("linux", "windows", "macos")
#: The system of each platform that the Vulkan registry names.
VULKAN_SYSTEMS = {
    **dict.fromkeys(
        ("xlib", "xlib_xrandr", "xcb", "wayland", "directfb", "ubm"), "linux"
    ),
    **dict.fromkeys(("macos", "metal"), "macos"),
    "win32": "windows",
}
#: What Windows metadata calls the architectures.
WINDOWS_METADATA_ARCHITECTURES = {"X86": "i686", "X64": "x86_64", "Arm64": "aarch64"}

_MOST_SPOKEN = 4

#: Other spellings of the words of a triple.
_SYNONYMS = {
    "amd64": "x86_64",
    **dict.fromkeys(("i386", "i486", "i586", "x86"), "i686"),
    "arm64": "aarch64",
    **dict.fromkeys(("armv7a", "armv7l", "armv7hl"), "armv7"),
    "riscv64gc": "riscv64",
    "mingw": "windows-gnu",
    **dict.fromkeys(("darwin", "macosx"), "macos"),
    "wasip": "wasi",
}
#: A system's name followed by a version, such as `darwin23.1.0`.
_VERSIONED = re.compile(r"(darwin|macosx?|msvc|mingw)[\d.]*|(wasip)1")


def _words(triple: str) -> list[str]:
    """The words of a triple in their usual spellings, with no versions and no vendor."""
    plain = []
    for word in triple.lower().split("-"):
        if versioned := _VERSIONED.fullmatch(word):
            word = versioned[1] or versioned[2]
        plain += _SYNONYMS.get(word, word).split("-")
    has_vendor = len(plain) > 2 and plain[1] not in SYSTEMS
    return [plain[0], *plain[2:]] if has_vendor else plain


@cache
def _spellings() -> dict[tuple[str, ...], Target]:
    found: dict[tuple[str, ...], Target] = {}
    for target in TARGETS:
        gnu = () if target.libc == "msvc" else (target.gnu_triple,)
        for each in (target.name, target.triple, target.clang_triple, *gnu):
            found.setdefault(tuple(_words(each)), target)
    return found


def parse_triple(triple: str) -> Target | None:
    """The target that a triple names, as rustc, clang or gcc spells it.

    None if it is unsupported.
    """
    return _spellings().get(tuple(_words(triple)))


def parse_architecture(name: str) -> str:
    """An architecture's name in its usual spelling. The architecture may be unsupported."""
    word = name.lower().replace("-", "_")
    return _SYNONYMS.get(word, word)


def require_target(triple: str) -> Target:
    """Like `parse_triple`, but an unsupported triple raises an error that suggests others."""
    if target := parse_triple(triple):
        return target
    if rows := SELECTORS.get(triple.lower()):
        hint = (
            f"name each target that you want: {', '.join(row.triple for row in rows)}"
        )
        raise failure(f"`{triple}` is not a target triple", hint)
    nearest = ", ".join(row.triple for row in nearest_targets(triple))
    raise failure(
        f"the target `{triple}` is not supported",
        f"the nearest supported targets: {nearest}",
    )


def nearest_targets(triple: str) -> list[Target]:
    """The three targets that share the most words with a triple, and then the most letters."""
    from difflib import SequenceMatcher

    words = _words(triple)

    def likeness(row: Target) -> tuple[int, float]:
        own = _words(row.triple)
        shared = len({*own} & {*words}) + (own[0] == words[0])
        return shared, SequenceMatcher(None, triple.lower(), row.triple).ratio()

    return sorted(TARGETS, key=likeness, reverse=True)[:3]


def shared_targets(targets: Targets, others: Targets) -> Targets:
    """The `targets` that are also in `others`.

    If all of them are, the same tuple is returned.
    """
    if others is TARGETS:
        return targets
    some = _intersection(targets, others)
    return targets if len(some) == len(targets) else some


@cache
def _intersection(targets: Targets, others: Targets) -> Targets:
    return tuple(target for target in targets if target in others)


def sibling_of(target: Target) -> Target | None:
    """The target of the other Windows toolchain, whose programs load the same libraries."""
    others = (t for t in TARGETS if t.windows and t.libc != target.libc)
    return next(others, None) if target.windows else None


def fewest_selectors(targets: Targets, among: Targets = TARGETS) -> list[str]:
    """A short list of `SELECTORS` that pick exactly `targets` out of `among`."""
    return list(_fewest_selectors(targets, among))


@cache
def _fewest_selectors(targets: Targets, among: Targets) -> tuple[str, ...]:
    left = set(targets).intersection(among)
    picks = {word: set(rows).intersection(among) for word, rows in SELECTORS.items()}
    usable = {word: rows for word, rows in picks.items() if rows <= left}
    chosen: set[str] = set()
    while left:
        chosen.add(word := max(usable, key=lambda word: len(usable[word] & left)))
        left -= usable[word]
    for word in reversed(SELECTORS):
        rest = (usable[other] for other in chosen if other != word)
        if word in chosen and not usable[word].difference(*rest):
            chosen.remove(word)
    return tuple(word for word in SELECTORS if word in chosen)


def spoken(targets: Targets, among: Targets = TARGETS) -> str:
    """Name some targets in a message. A long list is written as "all but" the others."""
    own = fewest_selectors(targets, among)
    rest = fewest_selectors(tuple(t for t in among if t not in targets), among)
    if len(own) > _MOST_SPOKEN and 0 < len(rest) < len(own):
        return f"all but {', '.join(rest)}"
    return ", ".join(own)


def said_of(message: str, targets: Iterable[Target], among: Targets = TARGETS) -> str:
    """Prefix a message with the targets that it applies to."""
    return f"on {spoken(tuple(targets), among)}, {message}"


def group_targets(targets: Targets, key: Callable[[Target], K]) -> dict[K, Targets]:
    """Group the targets by the value of `key`."""
    groups: dict[K, Targets] = {}
    for target in targets:
        answer = key(target)
        groups[answer] = (*groups.get(answer, ()), target)
    # If there is one group, it is the same tuple, so callers can test that with `is`.
    return dict.fromkeys(groups, targets) if len(groups) == 1 else groups
