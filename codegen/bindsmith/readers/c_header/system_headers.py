"""Finds each target's system headers, and detects when another target's were read.

By default clang searches /usr/include for nearly every target. The host's headers often compile
there, but with the wrong types, so that default is kept only for the host.
"""

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from bindsmith.model.diagnostics import failure
from bindsmith.model.targets import TARGETS, Target
from bindsmith.readers.host import host

_ROOT = Path("/")
#: With one of these, the user has said where the system's headers are.
_SYSROOT_OPTIONS = ("--sysroot", "-isysroot", "-nostdinc", "-nostdlibinc")
#: MSVC and MinGW's gcc treat `struct inner;` in a record as a member. For MinGW's target, clang
#: does so only with this option.
_MICROSOFT_MEMBERS = "-fms-extensions"
#: Makes clang claim the gcc version that it claims on targets other than MSVC's.
AS_GNU_C = "-fgnuc-version=4.2.1"
#: Names that a C library defines differently from clang's own header of the same name.
_UP_TO_THE_C_LIBRARY = {
    "stdint.h": re.compile(rb"\bu?int_fast(16|32)_t\b|\bU?INT_FAST(16|32)_M(IN|AX)\b"),
    "limits.h": re.compile(rb"\b(MB_LEN|PATH|NAME)_MAX\b"),
}
#: These have 32 bits in MSVC's headers, and 16 in MinGW's and clang's.
_NOT_AS_IN_MSVC = re.compile(rb"\bu?int_fast16_t\b|\bU?INT_FAST16_M(IN|AX)\b")
_COMMENT = re.compile(rb"/\*.*?\*/|//[^\n]*", re.DOTALL)


def sysroot_variable(target: Target) -> str:
    return f"SYSROOT_{target.triple.replace('-', '_')}"


def sysroot_option(clang_args: Sequence[str]) -> str | None:
    return next((a for a in clang_args if a.startswith(_SYSROOT_OPTIONS)), None)


def how_to_supply(target: Target) -> str:
    """Tells the user how to provide a target's system headers."""
    if target.object_format == "macho":
        return "set SDKROOT to a macOS SDK, or on a Mac run `xcode-select --install`"
    if target.layout == "microsoft":
        return f"set INCLUDE to the Windows SDK's folders, or install {target.gnu_triple}-gcc"
    if not target.has_c_library:
        return f"it has no C library; if you bring one, set {sysroot_variable(target)}"
    return f"install its C library's headers, or set {sysroot_variable(target)} to a sysroot"


def ways_to_compile(target: Target, clang_args: Sequence[str]) -> list[list[str]]:
    """The sets of clang options to try for a target, in order.

    The next set is tried if a header is missing. It is also tried after any error with `AS_GNU_C`,
    since no real compiler defines that mixture of macros.
    """
    usual = [f"--target={target.clang_triple}"]
    if target.object_format == "wasm":
        # On WebAssembly, clang hides symbols by default, although programs can still link them.
        usual.append("-fvisibility=default")
    if target.layout == "mingw":
        usual.append(_MICROSOFT_MEMBERS)
    if root := os.environ.get(sysroot_variable(target)):
        return [[*usual, *_in_named_sysroot(Path(root), target)]]
    if target.layout == "microsoft":
        narrow = ["-mlong-double-64"] if target.classifier in ("win32", "win64") else []
        # MinGW's headers can stand in for the SDK, and compile for MSVC's target if `__GNUC__` is
        # defined. Only the C++ library needs MinGW's own target, whose `long double` is different.
        folder = None if sysroot_option(clang_args) else _mingw_folder(target)
        borrowed = [[*usual, AS_GNU_C, "-idirafter", str(folder)]] if folder else []
        as_mingw = [f"--target={target.gnu_triple}", _MICROSOFT_MEMBERS, *narrow]
        return [usual, *borrowed, as_mingw]
    if sysroot_option(clang_args) or _is_served_by_host(target):
        return [usual, [*usual, "-ffreestanding"]]
    if target.object_format == "macho":
        if sdk := os.environ.get("SDKROOT") or _installed_sdk():
            return [[*usual, "-isysroot", sdk]]
    elif target.windows:
        # clang finds MinGW's headers beside its gcc, and looks nowhere else.
        return [usual]
    elif folders := _installed_folders(_ROOT, target):
        return [[*usual, *_only([*folders, *_shared_folders(target)], target)]]
    return [[*usual, "-ffreestanding", *_only(_shared_folders(target), target)]]


def foreign_header(paths: Iterable[Path], target: Target) -> Path | None:
    """A header among these that belongs to the C library of another target."""
    others = [row for row in TARGETS if not _share_headers(row, target)]
    marks = {row.libc_header for row in others} - {target.libc_header}
    folders = {name for row in others for name in (row.multiarch, row.gnu_triple)}
    folders -= {target.multiarch, target.gnu_triple}
    for path in paths:
        if path.as_posix().endswith(tuple(f"/{mark}" for mark in marks)):
            return path
        # glibc and musl keep what depends on the architecture in `bits`.
        if path.parent.name == "bits" and folders.intersection(path.parts[-4:-2]):
            return path
    return None


def misdefined_name(
    paths: Sequence[Path], resources: Path, target: Target
) -> str | None:
    """A name that these files use and that a stand-in for the C library defines wrongly."""
    library = [path for path in paths if not path.is_relative_to(resources)]
    mingw = next((p.parent for p in library if p.name == target.libc_header), None)
    if mingw and target.layout == "microsoft":
        library = [path for path in library if not path.is_relative_to(mingw)]
        patterns = [_NOT_AS_IN_MSVC]
    else:
        names = {path.name for path in library}
        patterns = [
            _NOT_AS_IN_MSVC if target.windows else pattern
            for header, pattern in _UP_TO_THE_C_LIBRARY.items()
            if header not in names and resources / "include" / header in paths
        ]
    for path in filter(Path.is_file, library) if patterns else ():
        code = _COMMENT.sub(b" ", path.read_bytes())
        for found in filter(None, (pattern.search(code) for pattern in patterns)):
            return found[0].decode()
    return None


def _share_headers(one: Target, other: Target) -> bool:
    """Whether one set of headers serves both, as on x86 for 32 and 64 bits."""
    return one is other or (
        bool(one.libc)
        and (one.libc, one.python_machines) == (other.libc, other.python_machines)
    )


def _is_served_by_host(target: Target) -> bool:
    """Whether /usr/include suits the target, and the target has no headers of its own elsewhere."""
    here = host()
    if here is None or here.object_format != "elf" or not _share_headers(here, target):
        return False
    return target is here or not _installed_folders(_ROOT, target)


def _installed_folders(root: Path, target: Target) -> list[Path]:
    """The target's C library headers, in the folders where distributions put cross toolchains."""
    usr, gnu = root / "usr", target.gnu_triple
    candidates = [usr / "include" / target.multiarch] if target.multiarch else []
    for prefix in (usr / gnu, usr / gnu / "sys-root"):
        candidates += prefix / "include", prefix / "usr/include"
    for folder in candidates:
        if (folder / "stdio.h").is_file():
            return [folder]
        # Debian keeps the part of glibc that all architectures share one folder up.
        if (folder / target.libc_header).is_file():
            return [folder, folder.parent]
    return []


def _mingw_folder(target: Target) -> Path | None:
    """MinGW's headers, where Debian, Fedora or MSYS2 keeps them beside its gcc."""
    if not (gcc := shutil.which(f"{target.gnu_triple}-gcc")):
        return None
    for prefix in (Path(gcc).parent.parent, Path(gcc).resolve().parent.parent):
        own = prefix / target.gnu_triple
        for root in (own, own / "sys-root/mingw", prefix):
            if (root / "include" / target.libc_header).is_file():
                return root / "include"
    return None


def _shared_folders(target: Target) -> list[Path]:
    """The host's folders for other libraries' headers, if all architectures share them."""
    here = host()
    if here and here.libc == target.libc and _installed_folders(_ROOT, here):
        return [_ROOT / "usr/local/include", _ROOT / "usr/include"]
    return []


def _in_named_sysroot(root: Path, target: Target) -> list[str]:
    include = root / "include"
    candidates = [root / "usr/include", include]
    candidates += include / target.triple, include / target.gnu_triple
    whole = [folder for folder in candidates if (folder / "stdio.h").is_file()]
    if not (folders := _installed_folders(root, target) or whole[:1]):
        message = f"{sysroot_variable(target)} names a folder that has no C library"
        raise failure(message, "it should have usr/include or include", str(root))
    if target.object_format == "macho":
        return ["-isysroot", str(root)]
    return _only(folders, target)


def _only(folders: Sequence[Path], target: Target) -> list[str]:
    """Options that make clang search these folders, after its own, and no others."""
    options = ["-nostdlibinc"]
    for cpp in sorted(folders[0].glob("c++/*"))[-1:] if folders else ():
        for folder in (cpp, cpp / target.gnu_triple):
            options += "-cxx-isystem", str(folder)
    for folder in folders:
        options += "-idirafter", str(folder)
    return options


@cache
def _installed_sdk() -> str:
    """The SDK of Xcode or of its command line tools, on a Mac."""
    here = host()
    if here is None or here.object_format != "macho":
        return ""
    import subprocess

    command = ["/usr/bin/xcrun", "--sdk", "macosx", "--show-sdk-path"]
    done = subprocess.run(command, capture_output=True, check=False)
    return os.fsdecode(done.stdout).strip()
