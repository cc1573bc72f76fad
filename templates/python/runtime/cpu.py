"""Checks that the CPU has the extensions that a call needs."""

from __future__ import annotations

import ctypes
import re
import sys
from functools import cache

from .cpu_table import CPUID_BITS, WINDOWS_ARM_FEATURES
from .executable import load_code
from .target import ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

_CPUID, _XGETBV = "0fa2", "0f01d0"
#: The bit of CPUID's leaf 1, in ECX, which says that XGETBV may be used.
_OSXSAVE = 1 << 27
#: The x86 code of `void run(uint32_t registers[4])`, by the row's classifier. It loads
#: EAX and ECX, runs the instruction in `{}`, and stores EAX, EBX, ECX and EDX.
_RUN_64 = "53 418b00 418b4808 {} 418900 41895804 41894808 4189500c 5b c3"
_RUN_32 = "53 57 8b7c240c 8b07 8b4f08 {} 8907 895f04 894f08 89570c 5f 5b c3"
_RUN = {
    "sysv64": "4989f8" + _RUN_64,
    "win64": "4989c8" + _RUN_64,
    "sysv32": _RUN_32,
    "win32": _RUN_32,
}
#: Every ARM processor of Apple's computers has these.
_APPLE_ARM = ("fp", "asimd", "aes", "sha2", "crc32", "atomics", "asimdhp", "asimddp")


class CpuError(OSError):
    """This CPU lacks an extension that the function needs."""


def require_cpu(call: str, flags: Mapping[str, str]) -> None:
    """Raise `CpuError` if an extension is missing. `flags` maps its name to Linux's."""
    if missing := _missing(tuple(flags.items())):
        names = ", ".join(missing)
        raise CpuError(f"{call} needs {names}, which this CPU does not have")


@cache
def _missing(extensions: tuple[tuple[str, str], ...]) -> list[str]:
    return [name for name, flag in extensions if not (flag and _is_present(flag))]


def _is_present(flag: str) -> bool:
    system: str = sys.platform
    if system == "linux":
        return flag in _linux_flags()
    if ROW.classifier in _RUN:
        return _is_in_cpuid(flag)
    if system == "win32" and flag in WINDOWS_ARM_FEATURES:
        kernel = ctypes.CDLL("kernel32")
        return bool(kernel.IsProcessorFeaturePresent(WINDOWS_ARM_FEATURES[flag]))
    return system == "darwin" and (flag in _APPLE_ARM or _is_in_sysctl(flag))


@cache
def _linux_flags() -> set[str]:
    with open("/proc/cpuinfo", encoding="ascii", errors="replace") as lines:
        own = (line for line in lines if re.match(r"(flags|Features)\s*:", line))
        return set(next(own, "").split())


def _is_in_sysctl(flag: str) -> bool:
    name = f"hw.optional.arm.FEAT_{flag.upper()}".encode()
    value, size = ctypes.c_int(), ctypes.c_size_t(ctypes.sizeof(ctypes.c_int))
    answer = ctypes.byref(value), ctypes.byref(size)
    ctypes.CDLL(None).sysctlbyname(name, *answer, None, ctypes.c_size_t())
    return bool(value.value)


def _is_in_cpuid(flag: str) -> bool:
    """Whether an x86 CPU has the extension, and the system saves the registers that it uses."""
    if flag not in CPUID_BITS:
        return False
    leaf, subleaf, register, bit, state = CPUID_BITS[flag]
    last_leaf = _run(_CPUID, leaf & 1 << 31)[0]
    if leaf > last_leaf or not _run(_CPUID, leaf, subleaf)[register] & 1 << bit:
        return False
    saved = _run(_XGETBV)[0] if _run(_CPUID, 1)[2] & _OSXSAVE else 0
    return saved & state == state


def _run(instruction: str, eax: int = 0, ecx: int = 0) -> list[int]:
    """Run one x86 instruction, and return what it left in EAX, EBX, ECX and EDX."""
    registers = (ctypes.c_uint32 * 4)(eax, 0, ecx, 0)
    _function_for(instruction)(registers)
    return list(registers)


@cache
def _function_for(instruction: str) -> Callable[[object], object]:
    if not (
        address := load_code(bytes.fromhex(_RUN[ROW.classifier].format(instruction)))
    ):
        raise CpuError("cannot ask the CPU for its extensions: no memory may hold code")
    return ctypes.CFUNCTYPE(None, ctypes.c_void_p)(address)
