"""Generating headers, and the compilers that they must satisfy."""

import bindsmith
from bindsmith.model.targets import TARGETS
from tests import toolchains
from tests.toolchains import ROOT, run

EVERYTHING = ROOT / "tests/data/everything.yaml"
PROGRAMS = ROOT / "tests/c/programs"
STRICT = ("-Wall", "-Wextra", "-Werror", "-pedantic")
C, CXX = ("-xc", "-std=c11"), ("-xc++", "-std=c++17")

#: A name, and the function that finds the compiler with the flags that it needs.
HOSTED = {
    "gcc": (toolchains.gcc, *C),
    "g++": (toolchains.gxx, *CXX),
    "clang": (toolchains.clang, *C),
    "clang++": (toolchains.clangxx, *CXX),
    "mingw": (toolchains.mingw_gcc, *C),
    "mingw++": (toolchains.mingw_gxx, *CXX),
}
COMPILERS = HOSTED | {
    f"{target.name}-{language[0][2:]}": (
        *(toolchains.clang, f"--target={target.clang_triple}", "-ffreestanding"),
        *language,
    )
    for target in TARGETS
    for language in (C, CXX)
}


def generate(source, folder, **options):
    """Returns the include folder and what was skipped. `source` is a path or YAML."""
    if isinstance(source, str):
        (folder / "api.yaml").write_text(source, encoding="utf-8")
        source = folder / "api.yaml"
    result = bindsmith.generate([source], lang=["c"], out=folder / "out", **options)
    return folder / "out/c/include", result.skipped


def compile_with(compiler, *arguments, check=True):
    find, *flags = COMPILERS[compiler]
    return run([find(), *flags, *STRICT, *arguments], check=check)


def check_syntax(compiler, text, folder, *includes, flags=(), check=True):
    (folder / "unit.c").write_text(text + "\n", encoding="utf-8")
    paths = [f"-I{include}" for include in includes]
    arguments = (*paths, *flags, "-fsyntax-only", folder / "unit.c")
    return compile_with(compiler, *arguments, check=check)
