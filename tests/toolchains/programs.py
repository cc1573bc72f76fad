"""Haskell's tools, and programs that give tests an independent answer."""

import os

from .cache import cached, install
from .packages import conda, conda_create, program


def ghc():
    return program("ghc", "ghc")


def haddock():
    return program("haddock", "ghc")


def cabal():
    """cabal with no package index: pass `--offline`, and depend on `base` alone."""
    ghc()
    path = program("cabal", "cabal-install")

    # cabal's default configuration names a repository, and contacts it on first use.
    def configure(folder):
        folder.mkdir()
        (folder / "config").write_text("jobs: 1\n")

    os.environ["CABAL_DIR"] = str(cached("cabal", configure))
    return path


def abidiff():
    return program("abidiff", "abigail-tools")


def llvm_mc():
    return program("llvm-mc-19", "llvm-19")


def wabt(name):
    """The path of wasm-objdump, wat2wasm..."""
    return program(name, "wabt")


def cc65(name):
    """The path of ca65, ld65..."""
    return program(name, "cc65")


def hatlib_python():
    """An interpreter with Microsoft's hatlib, which does not load in Python 3.11."""
    python, packages = ("python=3.10", "pip"), ("hatlib==0.0.41", "numpy==1.26.4")

    def create(prefix):
        conda_create(prefix, python)
        pip = [prefix / "bin/python", "-m", "pip", "install", "--quiet"]
        install("hatlib", [*pip, *packages])

    return cached("hatlib", create, python, packages) / "bin/python"


def spirv_tool(name):
    """The path of spirv-as, spirv-dis, spirv-val, glslangValidator..."""
    # Debian's are too old for the current grammar.
    path = conda("spirv", "spirv-tools", "glslang") / "bin" / name
    if not path.exists():
        raise ValueError(f"neither spirv-tools nor glslang has a program {name!r}")
    return str(path)
