"""Outside tools for tests and benchmarks, found or installed on demand.

A function raises Unavailable when its tool cannot be had, which skips the test.
"""

from .cache import CACHE, ROOT, Unavailable, cached, locked
from .compilers import clang, clangxx, gcc, gxx, lld_link, mingw_gcc, mingw_gxx
from .crates import crate_source, winmd
from .cross import (
    cross_compiler,
    cross_gcc,
    foreign_python,
    macos_sdk,
    musl_root,
    runner,
    wasi_root,
)
from .data import shared_data, win32json
from .graphics import lavapipe_env, old_vulkan_registry, validation_env, vulkan_registry
from .packages import apt, conda, program, venv
from .process import CommandFailed, run
from .programs import (
    abidiff,
    cabal,
    cc65,
    ghc,
    haddock,
    hatlib_python,
    llvm_mc,
    spirv_tool,
    wabt,
)
from .rust import cargo, cargo_install, rustc, rustfmt
from .rust_targets import RUST_TRIPLES, cargo_build_windows, cargo_windows, rust_check
from .wine import directml_dll, run_wine, windows_path, windows_python

__all__ = [
    "CACHE",
    "ROOT",
    "RUST_TRIPLES",
    "CommandFailed",
    "Unavailable",
    "abidiff",
    "apt",
    "cabal",
    "cached",
    "cargo",
    "cargo_build_windows",
    "cargo_install",
    "cargo_windows",
    "cc65",
    "clang",
    "clangxx",
    "conda",
    "crate_source",
    "cross_compiler",
    "cross_gcc",
    "directml_dll",
    "foreign_python",
    "gcc",
    "ghc",
    "gxx",
    "haddock",
    "hatlib_python",
    "lavapipe_env",
    "lld_link",
    "llvm_mc",
    "locked",
    "macos_sdk",
    "mingw_gcc",
    "mingw_gxx",
    "musl_root",
    "old_vulkan_registry",
    "program",
    "run",
    "run_wine",
    "runner",
    "rust_check",
    "rustc",
    "rustfmt",
    "shared_data",
    "spirv_tool",
    "validation_env",
    "venv",
    "vulkan_registry",
    "wabt",
    "wasi_root",
    "win32json",
    "windows_path",
    "windows_python",
    "winmd",
]
