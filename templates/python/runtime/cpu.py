"""The CPU extensions that a call needs."""

from __future__ import annotations

import re
import sys
from functools import cache
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

_NUMPY_NAMES = {"pni": "SSE3", "fma": "FMA3"}


class CpuError(OSError):
    """This CPU lacks an extension that the function needs."""


@cache
def _linux_flags() -> set[str]:
    with open("/proc/cpuinfo", encoding="ascii", errors="replace") as lines:
        own = (line for line in lines if re.match(r"(flags|Features)\s*:", line))
        return set(next(own, "").split())


def _is_present(flag: str) -> bool:
    if sys.platform == "linux":
        return flag in _linux_flags()
    # Elsewhere only NumPy has asked the CPU. It knows the vector extensions.
    found = import_module("numpy._core._multiarray_umath").__cpu_features__
    return bool(found.get(_NUMPY_NAMES.get(flag, flag.replace("_", "").upper()), True))


@cache
def _missing(extensions: tuple[tuple[str, str], ...]) -> list[str]:
    return [name for name, flag in extensions if not (flag and _is_present(flag))]


def require_cpu(call: str, flags: Mapping[str, str]) -> None:
    """`flags` has each extension's name, and its flag in /proc/cpuinfo."""
    if missing := _missing(tuple(flags.items())):
        names = ", ".join(missing)
        raise CpuError(f"{call} needs {names}, which this CPU does not have")
