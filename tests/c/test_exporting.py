"""The header, as the library's own C sees it: its export macro and its order."""

import re

import pytest

import bindsmith
from tests import toolchains
from tests.c.compilers import check_syntax, compile_with, generate
from tests.toolchains import run, run_wine

API = """
format: 1
api: sums
library: {library}
structs:
  Pair: {{fields: [second: Inner]}}
  Alone: {{fields: [n: i32]}}
  Inner: {{fields: [n: i32]}}
constants: {{ZERO: {{type: i32, value: 0}}, ONE: {{type: i32, value: 1}}}}
variables: {{total: i32}}
functions:
  sums_open: {{params: [pair: Pair], returns: i32}}
  sums_add: {{params: [n: i32], returns: i32, symbol: sums_add_v2}}
  borrowed: {{returns: i32, library: other}}
"""
LIBRARY = """#include <sums.h>
int32_t total = 40;
int32_t helper(void) { return 1; }
int32_t borrowed(void) { return 0; }
int32_t sums_open(Pair pair) { return pair.second.n; }
int32_t sums_add(int32_t n) { return total += n + helper(); }
"""
PROGRAM = """#include <stdio.h>
#include <sums.h>
int main(void) { sums_add(1); printf("%d", (int)total); return 0; }
"""
EXPORTED = {"total", "sums_open", "sums_add_v2"}


def sources(folder, library):
    include, _ = generate(API.format(library=library), folder)
    (folder / "sums.c").write_text(LIBRARY)
    (folder / "main.c").write_text(PROGRAM)
    return include


def order_in(include):
    found = r"^struct (\w+) \{|^#define (ZERO|ONE)|^int32_t (\w+)\("
    text = (include / "sums.h").read_text()
    return ["".join(groups) for groups in re.findall(found, text, re.M)]


def test_the_authors_order_is_kept_where_c_allows(tmp_path):
    expected = [
        "Inner",
        "Pair",
        "Alone",
        "ZERO",
        "ONE",
        "sums_open",
        "sums_add",
        "borrowed",
    ]
    assert order_in(sources(tmp_path, "sums")) == expected
    bindsmith.import_api(tmp_path / "api.yaml", out=tmp_path / "again.json")
    assert order_in(generate(tmp_path / "again.json", tmp_path)[0]) == expected


def test_an_import_is_sorted_and_has_no_export_macro(tmp_path):
    include = sources(tmp_path, "sums\norigin: elsewhere")
    assert order_in(include)[-3:] == ["borrowed", "sums_add", "sums_open"]
    assert "BINDSMITH_API" not in (include / "sums.h").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
def test_hidden_visibility(tmp_path, compiler):
    include, library = sources(tmp_path, "sums"), tmp_path / "libsums.so"
    options = f"-I{include}", "-shared", "-fPIC", "-fvisibility=hidden"
    compile_with(compiler, *options, tmp_path / "sums.c", "-o", library)
    symbols = run(["nm", "-D", "--defined-only", "--format=just-symbols", library])
    assert set(symbols.stdout.split()) == EXPORTED


@pytest.mark.slow
def test_a_dll(tmp_path):
    include, dll = sources(tmp_path, "sums.dll"), tmp_path / "sums.dll"
    options = f"-I{include}", "-shared", f"-Wl,--output-def,{tmp_path}/sums.def"
    compile_with(
        "mingw", "-DBINDSMITH_BUILD_sums", *options, tmp_path / "sums.c", "-o", dll
    )
    exports = re.findall(r"(\w+) @", (tmp_path / "sums.def").read_text())
    assert set(exports) == EXPORTED
    exe = tmp_path / "main.exe"
    run([toolchains.mingw_gcc(), f"-I{include}", tmp_path / "main.c", dll, "-o", exe])
    assert run_wine(exe, dlls=[dll]) == "42"


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["-DBINDSMITH_BUILD_sums", "-DBINDSMITH_API_sums="])
def test_msvc_defines_what_a_dll_would_import(tmp_path, flag):
    include = sources(tmp_path, "sums.dll")
    check_syntax("x86_64-windows-c", LIBRARY, tmp_path, include, flags=[flag])
