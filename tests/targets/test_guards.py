"""What was computed or read for some targets stops on any other, and the rest builds."""

import sys

import pytest

import bindsmith
from bindsmith.model.targets import TARGETS
from tests.support import write_api
from tests.toolchains import clang, cross_compiler, mingw_gcc, run, rustc

pytestmark = pytest.mark.slow

HOW = "Regenerate it with `bindsmith generate --target"
FREEBSD = "x86_64-unknown-freebsd"
PLAIN = """
structs:
  Point: {fields: [x: long, y: f64, name: char*]}
functions:
  only_there: {targets: windows, params: [point: Point*]}
"""
BITS = PLAIN.replace(
    "structs:", "structs:\n  Flags: {fields: [low: {type: u8, bits: 3}]}"
)
WORD = """#include <stdint.h>
#if UINTPTR_MAX > 0xffffffff
typedef uint64_t word;
#else
typedef uint32_t word;
#endif
struct S { word w; };
#define LIMIT 3
"""


def generated(folder, text, **options):
    source = folder / "api.h"
    if text.startswith("#"):
        source.write_text(text)
    else:
        source = write_api(folder, text)
    bindsmith.generate(source, out=folder / "out", **options)
    return folder / "out"


def c_errors(out, *compiler):
    (out / "user.c").write_text("#include <api.h>\n")
    command = [*compiler, "-Wall", "-Wundef", "-fsyntax-only", f"-I{out}/c/include"]
    return run([*command, out / "user.c"], check=False).stderr


def clang_for(triple):
    return clang(), f"--target={triple}", "-ffreestanding"


def rust_errors(out, *options):
    """Checks the crate for the host, with the `cfg` options of another target in its place."""
    for path in (out / "rust/src").rglob("*.rs"):
        text = path.read_text()
        for own, posed in zip(options[::2], options[1::2], strict=True):
            text = text.replace(own, posed)
        path.write_text(text)
    command = [rustc(), "--edition=2021", "--crate-type=lib", "--emit=metadata"]
    return run([*command, "rust/src/lib.rs"], cwd=out, check=False).stderr


NOT_LINUX = 'target_os = "linux"', 'target_os = "freebsd"'
ON_FREEBSD = "import ctypes, sys; sys.platform = 'freebsd14'; "


def python_says(out, program):
    done = run([sys.executable, "-c", program], cwd=out / "python", check=False)
    return done.stdout + done.stderr


def test_a_header_stops_c_on_a_target_that_it_was_not_read_for(tmp_path):
    out = generated(tmp_path, WORD, lang="c")
    assert not c_errors(out, *clang_for("x86_64-linux-gnu"))
    for triple in ("i686-linux-gnu", "x86_64-apple-darwin", "x86_64-linux-android"):
        assert HOW in c_errors(out, *clang_for(triple))
    assert HOW in c_errors(out, *cross_compiler("x86_64-unknown-linux-musl"))


def test_a_header_that_was_read_for_every_row_still_stops_elsewhere(tmp_path):
    text = "#define LIMIT 3\nstruct S { int a; };\n"
    out = generated(tmp_path, text, target=[target.triple for target in TARGETS])
    assert HOW in c_errors(out, *clang_for(FREEBSD))
    assert HOW in rust_errors(out, *NOT_LINUX)
    assert HOW in python_says(out, ON_FREEBSD + "from api import LIMIT")


def test_musl_gets_its_own_headers_and_glibc_is_refused(tmp_path):
    text = (
        "#include <regex.h>\nint find(const regex_t *, const char *, regmatch_t *);\n"
    )
    musl = "x86_64-unknown-linux-musl"
    compiler = cross_compiler(musl)
    out = generated(tmp_path, text, target=musl)
    assert "regmatch_t: size 16," in (out / "rust/src/lib.rs").read_text()
    assert not c_errors(out, *compiler)
    assert HOW in rust_errors(out)
    assert HOW in python_says(out, "from api import regmatch_t")


def test_plain_records_build_anywhere(tmp_path):
    out = generated(tmp_path, PLAIN)
    assert not c_errors(out, *clang_for(FREEBSD))
    assert not rust_errors(out, *NOT_LINUX)
    assert python_says(out, ON_FREEBSD + "import api; print(api.Point(x=4).x)") == "4\n"


def test_bit_fields_stop_rust_and_their_own_import_but_not_c(tmp_path):
    out = generated(tmp_path, BITS)
    assert not c_errors(out, *clang_for(FREEBSD))
    assert not rust_errors(out)
    assert HOW in rust_errors(out, *NOT_LINUX)
    assert python_says(out, ON_FREEBSD + "import api; print(api.Point(x=4).x)") == "4\n"
    assert HOW in python_says(out, ON_FREEBSD + "from api import Flags")


@pytest.mark.parametrize("type_", ["va_list", "vector<f32, 8>"])
def test_a_scalar_from_the_table_stops_rust_and_python(type_, tmp_path):
    out = generated(tmp_path, f'structs: {{S: {{fields: [a: "{type_}"]}}}}')
    assert HOW in rust_errors(out, *NOT_LINUX)
    assert HOW in python_says(out, ON_FREEBSD + "from api import S")


def test_another_convention_stops_rust_and_python(tmp_path):
    out = generated(tmp_path, "functions: {f: {convention: microsoft}}")
    assert HOW in rust_errors(out, *NOT_LINUX)
    assert HOW in python_says(out, ON_FREEBSD + "from api import f")


@pytest.mark.parametrize("abi", ["x86_64-linux-gnux32", "x86_64-linux-android"])
def test_python_tells_other_abis_of_one_machine(abi, tmp_path):
    out = generated(tmp_path, WORD, lang="python")
    assert python_says(out, "import api; print(api.LIMIT)") == "3\n"
    posing = f"import sys; sys.implementation._multiarch = '{abi}'; "
    assert HOW in python_says(out, posing + "from api import LIMIT")


@pytest.mark.parametrize(
    ("field", "stops"), [("int a : 3;", False), ("long double a;", True)]
)
def test_mingw_uses_msvcs_bindings_unless_they_differ(field, stops, tmp_path):
    text = f"#pragma once\nstruct S {{ {field} }};\n"
    out = generated(tmp_path, text, lang="c", target="x86_64-pc-windows-msvc")
    errors = c_errors(out, mingw_gcc())
    assert HOW in errors if stops else not errors


def test_haskell_stops_under_another_c_library(tmp_path):
    guard = (
        generated(tmp_path, WORD, lang="haskell") / "haskell/cbits/bindsmith_target.c"
    )
    run([clang(), "-fsyntax-only", guard])
    musl = cross_compiler("x86_64-unknown-linux-musl")
    assert HOW in run([*musl, "-fsyntax-only", guard], check=False).stderr


def test_the_shim_exports_inline_functions_on_macos(tmp_path):
    text = "#pragma once\nstatic inline int twice(int x) { return 2 * x; }\n"
    out = generated(tmp_path, text, lang="rust", target="aarch64-apple-darwin")
    flags = [
        "-O2",
        "-Wall",
        "-Werror",
        "-S",
        "-o-",
        f"-I{tmp_path}",
        out / "rust/shim.c",
    ]
    assembly = run([*clang_for("arm64-apple-macos11"), *flags]).stdout
    assert ".globl\t_api_shim_twice" in assembly and "\n_twice:" in assembly


def test_a_word_for_many_rows_is_refused_with_their_triples(tmp_path):
    with pytest.raises(bindsmith.BindsmithError) as caught:
        generated(tmp_path, PLAIN, target="macos")
    (error,) = caught.value.diagnostics
    assert error.hint.endswith(": x86_64-apple-darwin, aarch64-apple-darwin")


def test_python_for_webassembly_alone_gets_a_warning(tmp_path):
    source, options = write_api(tmp_path, PLAIN), {"target": "wasm32-wasip1"}
    (warning,) = bindsmith.generate(source, out=tmp_path, **options).warnings
    assert "works nowhere" in warning.message
    assert not bindsmith.generate(source, out=tmp_path, lang="c", **options).warnings
