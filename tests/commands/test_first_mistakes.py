"""What a new user is told after the usual first mistakes with a header."""

import subprocess
import sys
from pathlib import Path

import pytest

import bindsmith
from tests.support import cli, errors_of, write_api

HEADER = """
#define JAR_OK 0
#define JAR_FULL 1
#define JAR_NAME(x) #x
#define JAR_JOIN(a, b) a##b
/** Opens a jar.
 *\tIt must be closed.
 */
int jar_open(int size);
char *jar_label(void);
"""


@pytest.fixture
def header(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "jar.h").write_text(HEADER)
    return tmp_path / "jar.h"


def overlay(header, text):
    return write_api(header.parent, text, "overlay.yaml")


def warnings_of(header, **options):
    quiet = write_api(header.parent, "edit: {'JAR_[NJ]*': {hide: true}}", "quiet.yaml")
    result = bindsmith.generate(header, overlay=quiet, **{"lang": "python", **options})
    return [warning.message for warning in result.warnings]


@pytest.mark.parametrize(
    ("option", "hint"),
    [
        ("-Iinclude", "after `--`"),
        ("-DSTATIC", "after `--`"),
        ("-std=c11", "after `--`"),
        ("-ljar", "Use --library"),
        ("-o", "Use --out"),
        ("--langg", "--lang"),
    ],
)
def test_an_option_of_a_compiler(header, option, hint):
    result = cli("generate", header, option)
    assert result.exit_code == 2 and hint in result.stderr


def test_an_overlay_as_an_input(header):
    path = overlay(header, "handles: {Jar: {type: jar*}}\nedit: {jar_*: {safe: true}}")
    for inputs in (path, [header, path]):
        (error,) = errors_of(inputs)
        assert error.line == 3 and "--overlay" in error.hint


def test_no_library(header):
    (warning,) = warnings_of(header, out="out")
    assert "no library is named" in warning
    program = [sys.executable, "-c", "import jar; jar.jar_open(1)"]
    done = subprocess.run(program, cwd="out/python", capture_output=True, text=True)
    assert "Generate them with --library" in done.stderr
    for options in ({"library": "jar"}, {"library": ""}, {"lang": "c"}):
        assert warnings_of(header, **options) == []


def test_a_library_named_with_its_prefix(header):
    linux = {"target": "x86_64-unknown-linux-gnu"}
    (warning,) = warnings_of(header, library="libjar", **linux)
    assert "`liblibjar.so`" in warning
    assert warnings_of(header, library="libjar.so.1", **linux) == []
    assert warnings_of(header, library="libjar", target="x86_64-pc-windows-msvc") == []


def test_hiding_a_macro_silences_that_macro_alone(header):
    path = overlay(header, "library: jar\nedit: {JAR_NAME: {hide: true}}")
    (warning,) = bindsmith.generate(header, overlay=path, lang="c").warnings
    assert "JAR_JOIN" in warning.message and "JAR_NAME" not in warning.message


def test_the_hint_for_the_free_of_c_works(header):
    edit = "edit: {jar_label: {string: true, free: free}}"
    (error,) = errors_of(header, overlay=overlay(header, edit))
    path = overlay(header, f"{edit}\nfunctions:\n  {error.hint.split('`')[1]}")
    assert "used by: jar_label" in bindsmith.show(header, "free", overlay=path)


def test_show_gives_the_definition_then_the_edits_and_a_readable_doc(header):
    path = overlay(header, "edit: {jar_open: {safe: true}}")
    lines = bindsmith.show(header, "jar_open", overlay=path).splitlines()
    assert "jar.h:9:5, edited at " in lines[0] and "overlay.yaml:2:" in lines[0]
    assert "It must be closed." in map(str.strip, lines)


def test_show_takes_a_glob(header):
    shown = bindsmith.show(header, "jar_*")
    assert "jar_open: function" in shown and "jar_label: function" in shown
    assert "JAR_OK" not in shown
    assert cli("show", header, "pot_*").exit_code == 2


def test_diff_with_the_overlay_that_the_old_file_was_imported_with(header):
    text = "group: {Code: [JAR_OK, JAR_FULL]}\nedit: {jar_open: {returns: Code}}"
    path = overlay(header, text)
    bindsmith.import_api(header, overlay=path, out="old.yaml")
    report = bindsmith.diff("old.yaml", header, overlay=path)
    assert report.changes == ()
    assert "\\n" not in report.warnings[0]


def test_diff_names_keys_and_values_as_an_overlay_spells_them(tmp_path):
    text = "functions: {f: {params: [p: {type: i32**%s}], returns: i32%s}}"
    old = write_api(tmp_path, text % (", dir: in", ", error: false"), "old.yaml")
    new = write_api(tmp_path, text % ("", ""), "new.yaml")
    said = " ".join(change.message for change in bindsmith.diff(old, new).changes)
    assert "`error` from false to none" in said and "`dir` from `in` to none" in said


def test_generate_names_the_folder_that_it_chose(header, monkeypatch):
    monkeypatch.chdir(header.parent)
    command = "generate", header, "--lang", "c"
    for last_word in ("written", "unchanged"):
        result = cli(*command)
        assert f"the bindings are in {Path('generated/jar')}\n" in result.stderr
        assert result.output.split()[-1] == last_word
    assert Path("generated/jar/c").is_dir()
    assert "the bindings are in" not in cli(*command, "--out", "mine").output
