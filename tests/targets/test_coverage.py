"""Which rows a description is for, and that those which 0.1.0 stored keep their meaning."""

from pathlib import Path

import pytest

import bindsmith
from bindsmith.model.targets import BASE_TARGETS, SELECTORS, TARGETS
from tests.support import errors_of, load_api, write_api

STORED = Path(__file__).with_name("stored_by_0_1_0")
BY_SYSTEM = """
aliases:
  Text: [{targets: linux, type: char}, {targets: windows, type: char16}]
functions:
  show: {params: [text: const Text*]}
"""
BY_ARCHITECTURE = """
constants:
  WIDTH: [{targets: i686, type: u8, value: 4}, {targets: [x86_64, aarch64], type: u8, value: 8}]
"""


def rows(*words):
    return tuple(t for t in TARGETS if any(t in SELECTORS[word] for word in words))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (BY_SYSTEM, ["linux", "windows"]),
        (BY_ARCHITECTURE, ["x86_64", "i686", "aarch64"]),
        ("functions: {f: {targets: windows}}", list(SELECTORS)),
        ("targets: [aarch64-apple-darwin, musl]", ["aarch64-macos", "musl"]),
        (
            """
            aliases: {Fd: {targets: [linux, windows], type: i32}}
            functions: {f: {returns: Fd}}
            """,
            ["linux", "windows"],
        ),
    ],
)
def test_a_description_is_for_the_rows_that_it_covers(text, words, tmp_path):
    api = load_api(write_api(tmp_path, text))
    assert api.targets == rows(*words)


def test_a_row_on_which_a_value_does_not_fit_is_left_out(tmp_path):
    text = """
    aliases:
      Unit: [{targets: [x86_64-linux, i686-linux, aarch64-linux], type: u8}]
    constants:
      LIMIT: {targets: linux, type: Unit, value: 255}
      LETTER: {targets: aarch64-linux, type: char, value: 200}
    """
    api = load_api(write_api(tmp_path, text))
    assert api.targets == rows(
        *(t.name for t in BASE_TARGETS), "windows", "macos", "wasm32"
    )
    assert len(api.items) == 3


def test_a_row_that_the_description_names_is_never_dropped(tmp_path):
    text = "constants: {LETTER: {targets: aarch64-macos, type: char, value: 200}}"
    assert "out of range" in errors_of(write_api(tmp_path, text))[0].message
    text = BY_SYSTEM + "  only_here: {targets: macos}\n"
    (error,) = errors_of(write_api(tmp_path, text))
    assert error.message == "`Text` is not defined for macos"


def test_a_system_that_is_asked_for_is_not_dropped_in_silence(tmp_path):
    path = write_api(tmp_path, "targets: [linux, windows, macos]" + BY_SYSTEM)
    (warning,) = bindsmith.generate(path, lang="c", out=tmp_path / "out").warnings
    assert "not for macos, where `Text` has no definition" in warning.message


def test_a_target_that_is_not_covered_names_the_item(tmp_path):
    (error,) = errors_of(write_api(tmp_path, BY_SYSTEM), target="aarch64-apple-darwin")
    assert (error.line, error.hint) == (3, "`Text` has no definition for it; add one")


def test_an_overlay_for_one_system_leaves_the_description_open(tmp_path):
    path = write_api(tmp_path, BY_SYSTEM)
    text = "functions: {show: {targets: linux, params: [text: const char*]}}"
    overlay = write_api(tmp_path, text, "overlay.yaml")
    assert load_api(path, overlay=overlay).targets == rows("linux", "windows")


@pytest.mark.parametrize(
    ("name", "targets"),
    [
        ("host", BASE_TARGETS[:1]),
        ("linux", BASE_TARGETS[:3]),
        ("msvc", BASE_TARGETS[3:4]),
        ("six", BASE_TARGETS),
    ],
)
def test_an_old_import_is_for_the_rows_that_were_read(name, targets, tmp_path):
    old, new = STORED / f"{name}.yaml", tmp_path / "new.yaml"
    assert load_api(old).targets == targets
    (error,) = errors_of(old, target="x86_64-unknown-linux-musl")
    assert "import the header again" in error.hint
    bindsmith.import_api(STORED / "word.h", out=new, target=[t.triple for t in targets])
    assert load_api(new).targets == targets
    assert not bindsmith.diff(old, new).changes


def test_a_new_import_keeps_every_row_that_was_read(tmp_path):
    new, triples = tmp_path / "new.yaml", [target.triple for target in TARGETS]
    bindsmith.import_api(STORED / "word.h", out=new, target=triples)
    assert load_api(new).targets == TARGETS
    changes = bindsmith.diff(STORED / "six.yaml", new).changes
    assert [change.rule for change in changes] == ["target-added"]


@pytest.mark.parametrize("text", [BY_SYSTEM, BY_ARCHITECTURE])
def test_importing_a_description_changes_nothing(text, tmp_path):
    old, new = write_api(tmp_path, text), tmp_path / "new.yaml"
    bindsmith.import_api(old, out=new)
    assert not bindsmith.diff(old, new).changes


def test_strict_minds_a_later_row_only_if_it_is_named(tmp_path):
    text = "targets: windows\nfunctions: {halve: {params: [x: longdouble]}}"
    options = {"lang": "rust", "out": tmp_path / "out", "strict": True}
    (skipped,) = bindsmith.generate(write_api(tmp_path, text), **options).skipped
    assert skipped.reason.startswith("on x86_64-windows-gnu, ")
    with pytest.raises(bindsmith.BindsmithError):
        bindsmith.generate(
            tmp_path / "api.yaml", target="x86_64-pc-windows-gnu", **options
        )


def test_every_language_generates_for_one_row_that_it_does_not_serve(tmp_path):
    text = """
    structs: {S: [{targets: wasm32, fields: [a: u8]}, {targets: linux, fields: [a: u16]}]}
    enums: {Only: {targets: wasm32, type: u8, values: {A: 1}}}
    functions: {f: {targets: wasm32, params: [s: S*, only: Only]}}
    """
    languages = ["rust", "c", "python", "haskell"]
    for number, target in enumerate([(), "wasm32-wasip1"]):
        out = tmp_path / str(number)
        bindsmith.generate(
            write_api(tmp_path, text), lang=languages, out=out, target=target
        )
        assert "fn f(" in (out / "rust/src/lib.rs").read_text()
