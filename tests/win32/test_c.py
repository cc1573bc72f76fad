"""All of Win32 as C headers."""

import os
from pathlib import Path

import pytest

import bindsmith
from tests.c.compilers import check_syntax, compile_with
from tests.toolchains import run_wine
from tests.win32.inputs import INPUTS, whole

pytestmark = pytest.mark.slow

ARCHES = ["x86_64-windows-c", "i686-windows-c", "aarch64-windows-c"]
#: Each takes ten seconds or more.
COMPILERS = {"json": ARCHES, "winmd": ["i686-windows-c"]}
if os.environ.get("BINDSMITH_TEST_ALL"):
    COMPILERS = dict.fromkeys(INPUTS, (*ARCHES, "x86_64-windows-c++", "mingw", "gcc"))
INIT_ONCE = {"json": "RTL_RUN_ONCE", "winmd": "INIT_ONCE"}


@pytest.mark.parametrize("kind", INPUTS)
def test_the_headers_compile_and_a_program_runs(kind, tmp_path):
    result = bindsmith.generate(INPUTS[kind](), lang="c", out=tmp_path)
    assert len(result.skipped) < len(whole(kind).items) / 1000
    assert all(skipped.reason for skipped in result.skipped)
    include = tmp_path / "c/include"
    for compiler in COMPILERS[kind]:
        check_syntax(compiler, "#include <win32.h>", tmp_path, include)

    source, program = Path(__file__).with_name("system.c"), tmp_path / "system.exe"
    define = f"-DINIT_ONCE_TYPE={INIT_ONCE[kind]}"
    compile_with("mingw", f"-I{include}", define, source, "-o", program)
    assert run_wine(program, cwd=tmp_path).splitlines() == [
        "file: bindings, 8 of 8 bytes",
        "callback: 1 call, 42",
        "registry: 1234567, type 4",
        "last error: 3",
    ]
    assert (tmp_path / "résumé.txt").read_text() == "bindings"
