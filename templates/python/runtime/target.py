"""Which target this interpreter runs on."""

import os
import sys

WINDOWS = sys.platform == "win32"


def _architecture() -> str:
    # A 32-bit interpreter may run on a 64-bit system.
    wide = sys.maxsize > 2**32
    if sys.platform == "win32":
        machine = "aarch64" if "ARM" in sys.version else "x86_64"
    else:
        machine = os.uname().machine
    if machine in ("x86_64", "amd64", "i386", "i586", "i686"):
        return "x86_64" if wide else "i686"
    if machine in ("aarch64", "arm64"):
        return "aarch64" if wide else "arm"
    return machine


ARCH = _architecture()
SYSTEM = "windows" if WINDOWS else "linux"
TARGET = f"{ARCH}-{SYSTEM}"
_WORDS = frozenset((ARCH, SYSTEM, TARGET))


def matches(selectors: str) -> bool:
    """Whether any of these systems, architectures and targets is ours, or none is named."""
    return not selectors or not _WORDS.isdisjoint(selectors.split())
