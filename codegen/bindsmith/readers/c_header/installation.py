"""Finding libclang: the one that the user names, libclang-ng's, or the system's."""

import ctypes
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bindsmith.model.diagnostics import BindsmithError, failure

_VARIABLE = "LIBCLANG_LIBRARY_FILE"
#: The oldest major version that is tested. An older one is used only if it is named.
_OLDEST = 19
_FILE = re.compile(r"libclang(-\d+)?\.(dll|dylib|so[.\d]*)")
#: Where package managers put the library, from the root of the file system.
_FOLDERS = (
    *("usr/lib/llvm*/lib", "usr/lib64/llvm*/lib*", "usr/lib/llvm/*/lib*"),
    *("usr/lib64", "usr/lib", "usr/local/lib", "usr/local/llvm*/lib"),
    *("opt/homebrew/opt/llvm*/lib", "usr/local/opt/llvm*/lib"),
    "Program Files/LLVM/bin",
)
_INSTALL_HINT = (
    f"install libclang {_OLDEST} or later with the system's package manager, as in "
    "`apk add clang clang-libclang` or `apt install libclang-dev`; "
    f"if it is in an unusual place, set {_VARIABLE} to its path"
)


class Installation(NamedTuple):
    library: ctypes.PyDLL
    version: str
    #: The folder whose `include` has clang's own headers, such as `stddef.h`.
    resources: Path


class _String(ctypes.Structure):
    _fields_ = (("data", ctypes.c_char_p), ("flags", ctypes.c_uint))


@cache
def installation() -> Installation:
    """Loads libclang. Raises `BindsmithError` if there is none that can be trusted."""
    wheel = _wheel()
    if chosen := os.environ.get(_VARIABLE):
        try:
            return _load(Path(chosen), wheel.folder if wheel else None)
        except OSError as error:
            hint = f"set {_VARIABLE} to the path of a libclang, or unset it"
            raise failure(f"libclang cannot be loaded: {error}", hint) from None
    return _from_wheel(wheel) if wheel else _from_system()


class _Wheel(NamedTuple):
    version: str
    #: The folder that holds the library.
    folder: Path

    def damaged(self, how: str) -> BindsmithError:
        hint = (
            "PyPI's `libclang` installs, and uninstalls, the same file. Run `pip install "
            f"--force-reinstall libclang-ng=={self.version}`, or give Bindsmith an "
            "environment of its own"
        )
        return failure(f"the library that libclang-ng installed {how}", hint)


def _wheel() -> _Wheel | None:
    """Find libclang-ng by its package metadata, since several packages have a module `clang`."""
    for entry in map(Path, sys.path):
        for metadata in entry.glob("libclang_ng-*.dist-info"):
            return _Wheel(metadata.stem.partition("-")[2], entry / "clang/native")
    return None


def _from_wheel(wheel: _Wheel) -> Installation:
    if not (files := _libraries_in(wheel.folder)):
        raise wheel.damaged("is missing")
    try:
        found = _load(files[0], wheel.folder)
    except OSError as error:
        raise failure(f"libclang cannot be loaded: {error}", _INSTALL_HINT) from None
    # The wheel's version is clang's and one more number.
    if not f"{wheel.version}.".startswith(f"{found.version}."):
        raise wheel.damaged(f"was replaced by libclang {found.version}")
    return found


def _from_system() -> Installation:
    refused = ""
    for path in _system_libraries():
        try:
            found = _load(path, None)
        except OSError as error:
            refused = refused or f" ({error})"
            continue
        if int(found.version.partition(".")[0]) >= _OLDEST:
            return found
        refused = refused or f" ({path} is version {found.version}, which is too old)"
    message = f"reading a C header needs libclang, and none was found{refused}"
    raise failure(message, _INSTALL_HINT)


def _system_libraries() -> Iterator[Path]:
    """The system's copies of libclang: first those beside the `clang` on PATH, then by version."""
    folders: list[Path] = []
    if program := shutil.which("clang"):
        beside = Path(program).resolve().parent
        folders += beside, beside.with_name("lib")
    root = Path(Path(sys.executable).anchor)
    for pattern in _FOLDERS:
        folders += sorted(root.glob(pattern), key=_numbers, reverse=True)
    for folder in folders:
        yield from _libraries_in(folder)


def _libraries_in(folder: Path) -> list[Path]:
    found = [path for path in folder.glob("libclang*") if _FILE.fullmatch(path.name)]
    return sorted(found, key=_numbers, reverse=True)


def _numbers(path: Path) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", str(path))]


def _load(path: Path, wheel_folder: Path | None) -> Installation:
    """Load a libclang. Raises `OSError` if the file is not libclang or its headers are missing."""
    # Unlike CDLL, PyDLL does not release the GIL, which makes short calls cheaper.
    library, version = ctypes.PyDLL(str(path)), None
    with suppress(AttributeError):
        library.clang_getClangVersion.restype = _String
        version = re.search(
            rb"version (\d+[.\d]*)", library.clang_getClangVersion().data
        )
    if version is None:
        raise OSError(f"{path} is not libclang")
    number = version[1].decode()
    folders = [
        base / "clang" / name
        for near in (path.parent, path.resolve().parent)
        for base in (near, near.parent, near.parent / "lib")
        for name in (number.partition(".")[0], number)
    ]
    if wheel_folder:
        folders.append(wheel_folder / "resource")
    for folder in folders:
        if (folder / "include/stddef.h").is_file():
            return Installation(library, number, folder)
    raise OSError(f"{path} lacks clang's own headers, such as stddef.h")
