"""Which of the package's targets this interpreter runs on."""

import os
import sys

from .row import UNKNOWN, Row
from .rows import REFUSAL, ROWS

WINDOWS = sys.platform == "win32"


class TargetError(ImportError):
    """An item was generated for other targets, and would be wrong on this one."""


def _machine() -> str:
    if sys.platform == "win32":
        return "arm64" if "ARM" in sys.version else "amd64"
    return os.uname().machine.lower()


def _c_library() -> str:
    if sys.platform == "win32":
        return "msvc" if "MSC" in sys.version else "mingw"
    if hasattr(sys, "getandroidapilevel"):
        return "bionic"
    try:
        return "glibc" if os.confstr("CS_GNU_LIBC_VERSION") else "musl"
    except (OSError, ValueError):
        return "musl"


def _find_row() -> Row:
    # A 32-bit interpreter may run on a 64-bit system, so the machine's name is not enough.
    ours = sys.platform, 8 if sys.maxsize > 2**32 else 4, sys.byteorder
    # This tells x32 and soft-float apart. Some builds for musl say `gnu` in it.
    abi = getattr(sys.implementation, "_multiarch", "").replace("musl", "gnu")
    machine, libc = _machine(), _c_library()
    for row in ROWS:
        if (
            (row.platform, row.pointer_size, row.byte_order) == ours
            and machine in row.machines.split()
            and row.libc in ("", libc)
            and (not abi or row.multiarch.replace("musl", "gnu") in ("", abi))
        ):
            return row
    return UNKNOWN


ROW = _find_row()
IS_KNOWN = ROW is not UNKNOWN
TARGET = ROW.name or f"{_machine()} {sys.platform}"
_WORDS = frozenset(ROW.selectors.split())


def matches(selectors: str) -> bool:
    """Whether any of the selectors matches this target. An empty string matches every target."""
    return not selectors or not _WORDS.isdisjoint(selectors.split())


def refusal(item: str) -> TargetError:
    """The error for an item that was not generated for this target."""
    return TargetError(f"{item} cannot be used on {TARGET}: {REFUSAL}")
