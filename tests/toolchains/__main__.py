"""Install the tests' tools ahead of time: all of them, or those named."""

import argparse
import sys

from tests import toolchains

from .cross import PYTHON_TRIPLES, cross_c, foreign_python
from .data import hat_samples, old_spirv_grammars, spirv_grammars
from .graphics import xvfb
from .rust_targets import rust_sysroots, windows_libraries
from .wheels import newest_python, wheel_tools, windows_gcc, windows_setuptools
from .wine import wine_prefix

TOOLS = {
    "gcc": toolchains.gcc,
    "g++": toolchains.gxx,
    "clang": toolchains.clang,
    "mingw-gcc": toolchains.mingw_gcc,
    "mingw-g++": toolchains.mingw_gxx,
    "cargo": toolchains.cargo,
    "rust-windows": windows_libraries,
    "rust-targets": rust_sysroots,
    "cross-c": cross_c,
    "cross-python": lambda: " ".join(foreign_python(t)[-1] for t in PYTHON_TRIPLES),
    "wine": wine_prefix,
    "windows-python": toolchains.windows_python,
    "windows-gcc": windows_gcc,
    "windows-setuptools": windows_setuptools,
    "wheel-tools": wheel_tools,
    "newest-python": newest_python,
    "directml": toolchains.directml_dll,
    "xvfb": xvfb,
    "lavapipe": lambda: toolchains.lavapipe_env()["VK_DRIVER_FILES"],
    "vulkan-validation": lambda: toolchains.validation_env()["VK_LAYER_PATH"],
    "vulkan-registry": toolchains.vulkan_registry,
    "cabal": toolchains.cabal,
    "spirv-tools": lambda: toolchains.spirv_tool("spirv-as"),
    "llvm-mc": toolchains.llvm_mc,
    "wabt": lambda: toolchains.wabt("wat2wasm"),
    "cc65": lambda: toolchains.cc65("ca65"),
    "spirv-grammars": lambda: f"{spirv_grammars()} {old_spirv_grammars()}",
    "hat-samples": hat_samples,
    "abidiff": toolchains.abidiff,
    "hatlib": toolchains.hatlib_python,
}


def main():
    parser = argparse.ArgumentParser("python -m tests.toolchains", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TOOL", help=", ".join(TOOLS))
    names = parser.parse_args().names or list(TOOLS)
    if unknown := [name for name in names if name not in TOOLS]:
        parser.error(f"unknown: {', '.join(unknown)}; choose from {', '.join(TOOLS)}")
    status = 0
    for name in names:
        try:
            print(f"{name:15} {TOOLS[name]()}", flush=True)
        except (toolchains.Unavailable, toolchains.CommandFailed) as reason:
            print(f"{name:15} unavailable: {reason}", flush=True)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
