"""A constant of the header never stands in for a symbol of the library."""

import pytest

import bindsmith
from tests import toolchains
from tests.toolchains import run

API = """
format: 1
api: clash
modules:
  First:
    constants:
      level: {type: "i32[1]", value: [1]}
      depth: {type: "i32[1]", value: [2]}
  Second:
    variables:
      level: i32
    functions:
      get_depth: {symbol: depth, returns: i32}
"""
LIBRARY = "int level = 30; int depth(void) { return 40; }"
PROGRAM = """
#include <stdio.h>
#include "clash.h"
int main(void) {
    const int32_t *volatile first = level, *volatile second = depth;
    printf("%d %d %d %d", *first, *second, level_, get_depth());
}
"""


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_constant_that_is_named_like_a_symbol(tmp_path, compiler):
    for name, text in {"api.yaml": API, "lib.c": LIBRARY, "main.c": PROGRAM}.items():
        (tmp_path / name).write_text(text)
    bindsmith.generate(tmp_path / "api.yaml", lang="c", out=tmp_path)
    header = next(tmp_path.rglob("clash.h"))
    command = [
        getattr(toolchains, compiler)(),
        "-Wall",
        "-Werror",
        f"-I{header.parent}",
    ]
    run([*command, "main.c", "lib.c", "-o", "main"], cwd=tmp_path)
    assert run([tmp_path / "main"]).stdout == "1 2 30 40"
