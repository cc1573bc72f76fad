"""Reading HAT files, and the keys that say the same in the native format."""

import sys
import tomllib

import pytest

import bindsmith
from bindsmith.model.sizes import parse_size
from bindsmith.readers.watch import watching
from tests.arrays.library import HERE
from tests.support import ROOT, cli, errors_of, load_api, meaning, write_api
from tests.toolchains import run

SIGNAL = HERE / "signal.hat"


def edited(folder, old, new):
    text = SIGNAL.read_text(encoding="utf-8")
    assert old in text
    (folder / SIGNAL.name).write_text(text.replace(old, new, 1), encoding="utf-8")
    return folder / SIGNAL.name


def warnings_of(path):
    return bindsmith.import_api(path, out=path.with_suffix(".json")).warnings


def test_what_a_file_means(tmp_path):
    read = meaning(SIGNAL)
    assert (read["version"], read["library"]) == ("2.10", "libsignal.so")
    assert read["targets"] == ["x86_64-linux", "x86_64-linux-musl"]
    scale, transpose = read["functions"]["scale"], read["functions"]["transpose"]
    assert scale["params"] == [
        {"n": "u64"},
        {"x": {"type": "f32*", "dir": "inout", "size": "2 * (n + 1)"}},
        {"by": {"type": "const f64*", "dir": "in", "shape": []}},
    ]
    assert scale["extensions"] == ["+sse4.2", "+64bit", "+sgx"]
    first = {"shape": [2, 3], "strides": [1, 2], "element": "f16"}
    assert transpose["params"] == [
        {"arg0": {"type": "u16*", "dir": "in", **first}},
        {"arg1": {"type": "i8*", "dir": "out", "shape": [3, 2], "offset": 4}},
    ]
    assert transpose["convention"] == "system"
    assert read["functions"]["blur"]["launches"] == "blur_kernel"
    kernel = tomllib.loads(read["device_functions"]["blur_kernel"]["hat"])
    assert kernel == {"launch_parameters": [1, 1, 1, 8, 8, 1], "provider": "blur.cu"}
    assert warnings_of(edited(tmp_path, "", "")) == ()


def test_a_file_as_windows_saves_it(tmp_path):
    data = b"\xef\xbb\xbf" + SIGNAL.read_bytes().replace(b"\n", b"\r\n")
    (path := tmp_path / "signal.HAT").write_bytes(data)
    assert meaning(path) == meaning(SIGNAL) | {"origin": path.name}
    assert warnings_of(path) == ()


def test_a_name_that_is_no_identifier(tmp_path):
    read = meaning(edited(tmp_path, 'name = "image"', 'name = "input.1"'))
    assert list(read["functions"]["blur"]["params"][0]) == ["input_1"]
    path = edited(tmp_path, "[{name = ''", "[{name = '甲'")
    path.write_text(path.read_text().replace("{name = ''", "{name = '乙'"))
    params = meaning(path)["functions"]["transpose"]["params"]
    assert [name for param in params for name in param] == ["arg0", "arg1"]


def test_tables_nested_past_the_limit(tmp_path):
    deep = f"[{'.'.join('a' * 1200)}]\n"
    path = edited(tmp_path, "[compiled_with]", deep + "[compiled_with]")
    for each in (path, write_api(tmp_path, f"hat: |\n  {deep}")):
        assert "more than 100 deep" in errors_of(each)[0].message


def test_the_c_half_rules_out_the_shortcut_of_a_rerun(tmp_path):
    path = edited(tmp_path, "<math.h>", '"more.h"')
    (tmp_path / "more.h").write_text("#define A 1")
    with watching() as watch:
        meaning(path)
    assert str(tmp_path / "more.h") in watch.stamps and not watch.is_complete


@pytest.mark.slow
def test_an_ascii_locale(tmp_path):
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = ["-m", "bindsmith", "import", SIGNAL, "--out", tmp_path / "signal.yaml"]
    run([sys.executable, *command], env=env | {"PYTHONPATH": ROOT / "codegen"})
    assert meaning(tmp_path / "signal.yaml") == meaning(SIGNAL)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("n, float *x", "n, double *x", 16, "`f32*` in the TOML and `double *` in C"),
        ("(uint64_t n", "(int64_t n", 15, "`n` of `scale` is `u64` in the TOML"),
        ("n, float *x", "n, const float *x", 16, "written in the TOML and const in C"),
        (
            "const double *by)",
            "double *by)",
            17,
            "const input in the TOML and writable",
        ),
        ("int scale(", "void scale(", 19, "returns `i32` in the TOML and `void` in C"),
        (", const double *by)", ")", 14, "3 arguments in the TOML and 2 in C"),
        ("*x, const double *by", "*by, const double *x", 14, "as n, by, x"),
        ("int scale(", "int __vectorcall scale(", 13, "`vectorcall` in C"),
        ("void blur(float image[8][8]);", "", 31, "does not declare `blur`"),
        ("void blur(", "void more(void);\nvoid blur(", 70, "does not describe `more`"),
        ("void blur(", "int = 3;\nvoid blur(", 70, "the C half does not compile"),
        ('"+sgx"', '"AVX9000"', 51, "`AVX9000` is not known"),
        ("libsignal.so", "signal.o", 54, "not a shared library"),
    ],
)
def test_warnings(tmp_path, old, new, line, words):
    (warning,) = warnings_of(edited(tmp_path, old, new))
    assert words in warning.message and warning.hint
    assert warning.line == line


@pytest.mark.parametrize(
    ("old", "new", "is_safe"),
    [
        ("", "", True),
        ("n, float *x", "n, const float *x", True),
        ("n, float *x", "n, double *x", False),
        ("int scale(", "void scale(", False),
        (", const double *by)", ")", False),
        ("*x, const double *by", "*by, const double *x", False),
    ],
)
def test_rust_is_unsafe_where_the_halves_call_differently(tmp_path, old, new, is_safe):
    bindsmith.generate(edited(tmp_path, old, new), lang="rust", out=tmp_path)
    crate = (tmp_path / "rust/src/lib.rs").read_text()
    assert ("\npub fn scale(" in crate) == is_safe
    assert ("\npub unsafe fn scale(" in crate) != is_safe
    assert "\npub fn transpose(" in crate


@pytest.mark.parametrize(
    ("old", "new", "at", "words"),
    [
        ("2*(n+1)", "__import__('os').getpid()", '"__imp', "is not a size"),
        ("2*(n+1)", "n ** 2", '"n **', "is not a size"),
        ("2*(n+1)", "(" * 5000 + "n" + ")" * 5000, '"(((', "more than 200 parts"),
        ("2*(n+1)", "m + 1", '"m + 1', "`m` in the size names no parameter"),
        ("2*(n+1)", "by", '"by"', "`by` cannot be part of a size"),
        (', size = "2*(n+1)"', "", "{ name", "needs `size`"),
        ('"input_output"', '"inout"', '"inout', "input, output, input_output"),
        ('"cdecl"', '"pascal"', '"pascal', "one of cdecl"),
        ("shape = [2, 3]", "shape = [2, -3]", "[2, -3]", "out of range"),
        ("affine_map = [1, 2]", "affine_map = [2]", "[2],", "1 strides for 2 axes"),
        ('"float*"', '"float"', '"float"', "is not a pointer"),
        ('launches = "blur_k', 'launches = "k', '"kernel', "unknown device function"),
        ('"x86_64"', '"mips"', '"mips"', "`mips` is not supported"),
        ('"2.10"', "2.10.1", ".1", "not valid TOML"),
        ("[functions.blur]", "[functions]\nlost = 1\n[functions.blur]", "1", "a table"),
    ],
)
def test_errors_point_at_their_cause(tmp_path, old, new, at, words):
    (error,) = errors_of(edited(tmp_path, old, new))
    assert words in error.message and error.hint
    assert error.text[error.column - 1 :].startswith(at)


def test_what_has_no_binding_is_reported(tmp_path):
    path = edited(tmp_path, '"const double *"', '"struct gain *"')
    result = bindsmith.generate(path, lang="python", out=tmp_path)
    reasons = {each.name: each.reason for each in result.skipped}
    assert list(reasons) == ["scale", "blur", "blur_kernel"]
    assert "struct gain" in reasons["scale"] and "not checked" in reasons["blur"]


@pytest.mark.parametrize(
    "text", ["a - (b - c)", "a - b - c", "(a + 1) * b / (c * 2)", "a * (b / c)"]
)
def test_a_size_is_written_as_it_is_read(text):
    assert str(parse_size(text.replace(" ", ""))) == text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("type: f32, shape: [2]", "cannot be an array"),
        ("type: void*, size: n", "cannot be an array"),
        ("type: f32**, size: n", "the callee allocates"),
        ("type: const f32*, size: n, dir: out", "const, but its `dir`"),
        ("type: f32*, size: n, length: n", "two sizes"),
        ("type: f32*, strides: [1]", "applies only to an array"),
        ("type: f32*, size: n, offset: 1", "needs a `shape`"),
        ("type: f32*, shape: [3], strides: [-1], offset: 1", "before its pointer"),
        ("type: f32*, shape: [n], strides: [-1], offset: 9", "before its pointer"),
        ("type: f32*, size: n, element: f16", "cannot hold"),
        ("type: i32*, shape: [x]", "cannot be part of a size"),
        ("type: f32**, dir: out, size: n, free: f", "cannot free"),
    ],
)
def test_the_checker(tmp_path, keys, words):
    path = write_api(tmp_path, f"functions:\n  f: {{params: [n: i32, x: {{{keys}}}]}}")
    (error,) = errors_of(path)
    assert words in error.message and error.line == 3


def test_an_overlay_renames_inside_sizes_and_diff_follows(tmp_path):
    overlay = write_api(tmp_path, "edit: {scale.n: {rename: count}}")
    bindsmith.import_api(SIGNAL, overlay=overlay, out=tmp_path / "new.yaml")
    assert "2 * (count + 1)" in cli("show", tmp_path / "new.yaml", "scale").stdout
    changes = bindsmith.diff(SIGNAL, tmp_path / "new.yaml").changes
    assert [change.rule for change in changes] == ["parameter-renamed"]


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("2*(n+1)", "2 * (n + 1)", []),
        ("2*(n+1)", "3*(n+1)", ["array-changed"]),
        ("affine_map = [1, 2]", "affine_map = [3, 1]", ["array-changed"]),
        (
            'usage = "output", shape',
            'usage = "input_output", shape',
            ["wrapper-changed"],
        ),
        ("-xop", "+xop", ["extension-required"] * 3),
        ('"+64bit", ', "", ["annotation-changed"] * 3),
        ("blur.cu", "other.cu", ["annotation-changed"]),
    ],
)
def test_diff(tmp_path, old, new, rules):
    changes = bindsmith.diff(SIGNAL, edited(tmp_path, old, new)).changes
    assert [change.rule for change in changes] == rules


def test_a_file_for_macos_is_for_macos(tmp_path):
    api = load_api(edited(tmp_path, 'os = "linux"', 'os = "macos"'))
    assert [target.triple for target in api.targets] == ["x86_64-apple-darwin"]
