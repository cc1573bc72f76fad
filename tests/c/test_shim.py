import pytest

import bindsmith
from tests.toolchains import clang, gcc, mingw_gcc, run

HEADER = """
#include <stdarg.h>
static inline int scaled(int x) { return x * FACTOR; }
#define scaled(x) scaled(x)
inline int plain(int x) { return x + 1; }
static inline __attribute__((always_inline)) int forced(void) { return 5; }
static inline int sum(int count, ...) {
    va_list rest;
    int total = 0;
    va_start(rest, count);
    while (count--) total += va_arg(rest, int);
    va_end(rest);
    return total;
}
"""
API = """
format: 1
api: tiny
headers: lib/inner.h
defines: FACTOR=3
functions:
  times: {inline: true, symbol: scaled, params: [x: i32], returns: i32}
  plain: {inline: true, params: [x: i32], returns: i32}
  forced: {inline: true, returns: i32}
  sum: {inline: true, variadic: true, params: [count: i32], returns: i32}
  absent: {inline: true, targets: aarch64}
"""
USER = """
#include <stdio.h>
#include "tiny.h"
int main(void) { printf("%d %d %d %d", times(2), plain(2), forced(), sum(2, 4, 5)); }
"""


@pytest.mark.slow
@pytest.mark.parametrize("compiler", [gcc, clang, mingw_gcc])
def test_inline_functions_are_called_through_the_shim(tmp_path, compiler):
    (tmp_path / "lib").mkdir()
    for name, text in {"lib/inner.h": HEADER, "a.yaml": API, "user.c": USER}.items():
        (tmp_path / name).write_text(text)
    assert not bindsmith.generate(tmp_path / "a.yaml", lang="c", out=tmp_path).skipped
    flags = ["-std=c11", "-O1", "-Wall", "-Wextra", "-Werror", "-I.", "-Ic/include"]
    run([compiler(), *flags, "user.c", "c/src/tiny_shim.c", "-ouser"], cwd=tmp_path)
    if compiler is not mingw_gcc:
        assert run([tmp_path / "user"]).stdout == "6 3 5 9"


@pytest.mark.parametrize(
    "line",
    [
        'headers: "a.h\\"\\n#error"',
        'defines: "A=1\\nint x;"',
        "defines: A=/* open",
        "license: see the file",
        "haskell_prefix: data.low",
        "functions: {f: {inline: true}}",
    ],
)
def test_text_that_would_not_stay_text_is_refused(tmp_path, line):
    (tmp_path / "a.yaml").write_text(f"format: 1\n{line}\n")
    with pytest.raises(bindsmith.BindsmithError) as caught:
        bindsmith.generate(tmp_path / "a.yaml", out=tmp_path)
    assert [d.line for d in caught.value.diagnostics] == [2]
