"""Writing HAT. The tests of Rust and Python have hatlib call what is written."""

import tomllib

import pytest

import bindsmith
from tests.arrays.library import CORNERS, HERE
from tests.support import SHAPES, meaning, write_api
from tests.toolchains import clangxx, gcc, hatlib_python, run

SIGNAL = HERE / "signal.hat"


def written(source, folder, **options):
    result = bindsmith.generate(source, lang="hat", out=folder, **options)
    (path,) = folder.glob("hat/*.hat")
    return path, {each.name: each.reason for each in result.skipped}


def toml_of(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_all_that_a_file_says_survives_import_and_writing(tmp_path):
    bindsmith.import_api(SIGNAL, out=tmp_path / "signal.yaml")
    path, skipped = written(tmp_path / "signal.yaml", tmp_path)
    assert skipped == {} and meaning(path) == meaning(SIGNAL)
    ours, theirs = toml_of(path), toml_of(SIGNAL)
    for table in ("description", "dependencies", "compiled_with"):
        assert ours[table] == theirs[table]
    assert ours["device_functions"] == theirs["device_functions"]
    auxiliary = [each["functions"]["scale"]["auxiliary"] for each in (ours, theirs)]
    assert repr(auxiliary[0]) == repr(auxiliary[1])


def test_the_library_and_the_target(tmp_path):
    options = {"target": "x86_64-pc-windows-msvc", "library": "fast"}
    document = toml_of(written(CORNERS, tmp_path, **options)[0])
    assert document["dependencies"]["link_target"] == "fast.dll"
    assert document["target"]["required"]["os"] == "windows"
    arguments = document["functions"]["address_of"]["arguments"]
    assert [each["declared_type"] for each in arguments] == ["float*", "uint64_t"]
    assert arguments[0]["size"] == "1 + (2 - 1) * ld + (2 - 1) * 1"


def test_what_hat_cannot_say_is_reported(tmp_path):
    _, skipped = written(CORNERS, tmp_path / "corners")
    assert set(skipped) == {
        *("Fill", "Real", "release", "scribble", "needs_other_cpu", "two_pass"),
        *("grids.first", "grids.second", "primes.table"),
    }
    assert "Path" in written(SHAPES, tmp_path / "shapes")[1]
    text = "functions: {f: {params: [s: {type: u8*, string: true, dir: out}]}}"
    assert "how many" in written(write_api(tmp_path, text), tmp_path / "text")[1]["f"]


@pytest.mark.slow
def test_text_stays_text_and_the_file_is_a_header_that_hatlib_reads(tmp_path):
    doc = "???/ \\u202e '''\\n#endif\\n\\\"\\\"\\\" /* \\\\"
    body = f'{{doc: "{doc}", params: [class: {{type: f32*, size: 3, doc: "{doc}"}}]}}'
    hostile = write_api(tmp_path, f'doc: "{doc}"\nfunctions:\n  f: {body}')
    sources = (hostile, SIGNAL, CORNERS)
    paths = [written(s, tmp_path / s.stem)[0] for s in sources]
    assert meaning(paths[0])["doc"] == meaning(hostile)["doc"]
    for path in paths:
        for compiler, language in ((gcc(), "c"), (clangxx(), "c++")):
            strict = ("-fsyntax-only", "-Wall", "-Wextra", "-Werror")
            run([compiler, *strict, "-x", language, path])
    program = (
        "import sys, hatlib\n"
        "from hatlib.function_info import FunctionInfo\n"
        "for path in sys.argv[1:]:\n"
        "    print(len(list(map(FunctionInfo, hatlib.load(path, False)[0]))))"
    )
    counts = run([hatlib_python(), "-c", program, *paths]).stdout.split()
    assert counts == ["1", "3", "12"]


@pytest.mark.slow
def test_verify_takes_array_functions_and_the_language(tmp_path):
    found = bindsmith.verify(CORNERS, lang="c,python,rust,hat", library="")
    calls = [each for each in found.mismatches if each.language]
    assert calls == []
    left = {(each.language, each.topic) for each in found.unchecked if each.language}
    assert left == {("hat", "build"), ("python", "wrappers"), ("rust", "wrappers")}
