"""Outside tools for tests and benchmarks, found or installed on demand.

A function raises Unavailable when its tool cannot be had, which skips the test.
"""

from .cache import CACHE, ROOT, Unavailable, cached, locked
from .compilers import clang, clangxx, gcc, gxx, mingw_gcc, mingw_gxx
from .data import shared_data, win32json
from .packages import apt, conda, program, venv
from .process import CommandFailed, run
from .rust import cargo, cargo_install, rustc, rustfmt

__all__ = [
    "CACHE",
    "ROOT",
    "CommandFailed",
    "Unavailable",
    "apt",
    "cached",
    "cargo",
    "cargo_install",
    "clang",
    "clangxx",
    "conda",
    "gcc",
    "gxx",
    "locked",
    "mingw_gcc",
    "mingw_gxx",
    "program",
    "run",
    "rustc",
    "rustfmt",
    "shared_data",
    "venv",
    "win32json",
]
