"""Each Windows toolchain gets what its own compiler sees in a header."""

import pytest

import bindsmith
from tests.toolchains import clang, mingw_gcc, run

pytestmark = pytest.mark.slow

MINGW, MSVC = "x86_64-pc-windows-gnu", "x86_64-pc-windows-msvc"
DIFFERING = """
#ifdef __MINGW32__
struct S { int a, b; };
#elif defined(_MSC_VER)
struct S { int a; };
#endif
"""


def header(folder, text):
    (path := folder / "api.h").write_text(text)
    return path


def assert_size(out, compiler, size):
    code = f'#include <api.h>\n_Static_assert(sizeof(struct S) == {size}, "");\n'
    (out / "user.c").write_text(code)
    run([*compiler, "-fsyntax-only", f"-I{out}/c/include", out / "user.c"])


def assert_each_has_its_own(out):
    assert_size(out, (clang(), f"--target={MSVC}", "-ffreestanding"), 4)
    assert_size(out, (mingw_gcc(),), 8)


@pytest.mark.parametrize("target", [MSVC, MINGW])
@pytest.mark.parametrize("first", ["", "#include <stdlib.h>"])
def test_naming_one_brings_the_other_if_it_differs(target, first, tmp_path):
    mingw_gcc()
    path = header(tmp_path, first + DIFFERING)
    result = bindsmith.generate(path, out=tmp_path, lang="c", target=target)
    assert "too, as `S` differs there" in result.warnings[0].message
    assert_each_has_its_own(tmp_path)


def test_narrowing_an_import_keeps_the_other(tmp_path):
    stored = tmp_path / "api.yaml"
    bindsmith.import_api(header(tmp_path, DIFFERING), out=stored, target=[MSVC, MINGW])
    bindsmith.generate(stored, out=tmp_path, lang="c", target=MSVC)
    assert_each_has_its_own(tmp_path)


def test_a_header_that_comes_to_the_same_is_for_one(tmp_path):
    text = "#ifdef _MSC_VER\n#pragma once\n#endif\nstruct S { int a; };\n"
    path = header(tmp_path, text)
    assert not bindsmith.generate(path, out=tmp_path, lang="c", target=MSVC).warnings
    assert_size(tmp_path, (mingw_gcc(),), 4)


def test_mingws_headers_do_not_bring_mingws_layouts(tmp_path):
    mingw_gcc()
    record = "struct __attribute__((packed)) S { char c; int a : 3; short d; };\n"
    path = header(tmp_path, f'{record}_Static_assert(sizeof(struct S) == 7, "");')
    run([clang(), f"--target={MSVC}", "-fsyntax-only", path])
    path = header(tmp_path, f"#include <stdio.h>\n{record}")
    assert "size 7, alignment 1" in bindsmith.show(path, "S", target=MSVC)


def test_a_header_that_needs_the_sdk_is_read_as_mingw_with_a_warning(tmp_path):
    mingw_gcc()
    text = (
        "#include <stdio.h>\n#ifdef _MSC_VER\nonly_in_the_sdk x;\n#endif\nint f(void);"
    )
    path = header(tmp_path, text)
    (warning,) = bindsmith.generate(path, out=tmp_path, lang="c", target=MSVC).warnings
    assert "only as MinGW sees them" in warning.message
