"""The CPU extensions that a call needs."""

from __future__ import annotations

import re
import sys
from functools import cache
from importlib import import_module

from .wrappers import Role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .wrappers import Source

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


class NeedsCpu(Role):
    """The role of the return value, and each extension's flag in /proc/cpuinfo."""

    def __init__(self, returns: Role, flags: Mapping[str, str]) -> None:
        self._returns, self._flags, self.ctype = returns, flags, returns.ctype
        self._missing: Any = None

    def write(self, source: Source, position: int) -> None:
        source.before.insert(0, f"{source.known(self._require)}({source.title!r})")
        self._returns.write(source, position)

    def _require(self, title: str) -> None:
        if self._missing is None:
            flags = self._flags.items()
            self._missing = [n for n, flag in flags if not (flag and _is_present(flag))]
        if self._missing:
            names = ", ".join(self._missing)
            raise CpuError(f"{title} needs {names}, which this CPU does not have")
