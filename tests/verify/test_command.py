"""The table, the exit status, the output folder, and the real library."""

import inspect
from pathlib import Path

import pytest

import bindsmith
from bindsmith.commands.rendering import render_languages
from bindsmith.verify.tools import BuildError, first_errors
from tests.support import cli, tree, write_api
from tests.toolchains import gcc, run

GADGET = Path(__file__).with_name("gadget.h")


def test_it_takes_the_options_of_generate():
    parameters = inspect.signature(bindsmith.verify).parameters
    expected = dict(inspect.signature(bindsmith.generate).parameters)
    # It never replaces a file.
    del expected["force"]
    assert parameters == expected


@pytest.mark.slow
def test_bindings_under_out_are_written_once_and_then_only_checked(tmp_path):
    out = tmp_path / "with spaces"
    command = "verify", GADGET, "--lang", "c,python", "--out", out
    result = cli(*command)
    assert result.exit_code == 0
    row = [
        "gadget",
        "x86_64-linux",
        "c",
        "3",
        "2",
        "3",
        "4",
        "2",
        "-",
        "4",
        "-",
        "-",
        "-",
        "ok",
    ]
    assert result.stdout.splitlines()[1].split()[:14] == row
    assert cli("generate", *command[1:], "--check").exit_code == 0

    header = out / "c/include/gadget.h"
    header.write_text(header.read_text().replace("4242", "1"))
    before = tree(out)
    result = cli(*command)
    assert result.exit_code == 1
    first, _, c, python, total = result.stdout.splitlines()
    assert (
        first == "MISMATCH GADGET_LIMIT in c on x86_64-linux: value: 1, and in C 4242"
    )
    assert "3/4" in c and "FAILED" in c and "FAILED" not in python
    assert total == "40 checked, 1 mismatch"
    assert tree(out) == before


def test_nothing_is_written_without_out_or_with_check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert bindsmith.verify(GADGET, lang="c").ok
    assert bindsmith.verify(GADGET, lang="c", out="out", check=True).ok
    assert list(tmp_path.iterdir()) == []


def test_jobs_are_checked_where_generate_puts_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_api(tmp_path, "constants: {N: {type: i32, value: 4242}}")
    write_api(tmp_path, "jobs: [{input: api.yaml, lang: c}]", "bindsmith.yaml")
    bindsmith.generate()
    write_api(tmp_path, "constants: {N: {type: i32, value: 1}}")
    assert [m.name for m in bindsmith.verify().mismatches] == ["N"]


@pytest.mark.slow
def test_symbols(tmp_path, monkeypatch):
    (tmp_path / "one.c").write_text("int one(void) { return 1; }")
    run([gcc(), "-shared", "-fPIC", "one.c", "-o", "libone.so"], cwd=tmp_path)
    (header := tmp_path / "api.h").write_text("int one(void); int two(void);")
    described = write_api(tmp_path, "functions: {one: {}, two: {}}")
    monkeypatch.setenv("API_LIBRARY", str(tmp_path / "libone.so"))

    def names(path, **options):
        found = bindsmith.verify(path, lang="c", **options)
        return [m.name for m in found.mismatches], [u.name for u in found.unchecked]

    assert names(described) == (["two"], [])
    assert names(header) == ([], ["two"])
    assert names(header, strict=True) == (["two"], [])
    assert names(header, only="two") == (["two"], [])
    monkeypatch.delenv("API_LIBRARY")
    assert names(described, library="absent") == ([], ["absent"])


def test_a_variable_with_an_attribute_is_read(tmp_path):
    header = tmp_path / "api.h"
    header.write_text('__attribute__((visibility("default"))) extern int x; int own;')
    found = bindsmith.verify(header, lang="c")
    assert found.tallies[-1].checked == {"calls": 1}
    assert [u.name for u in found.unchecked] == ["own"]


def test_a_run_that_checks_nothing_fails(tmp_path):
    opaque = write_api(tmp_path, "opaque: {Pen: {}}")
    elsewhere = GADGET, "--lang", "python", "--target", "i686-linux"
    for arguments in ((opaque, "--lang", "c"), elsewhere):
        result = cli("verify", *arguments)
        assert result.exit_code == 1
        assert result.stdout.endswith("nothing in the bindings could be checked\n")


def test_what_a_killed_run_left_is_not_taken_for_bindings(tmp_path):
    (leftover := tmp_path / "c/.bindsmith-1-0.tmp").parent.mkdir()
    leftover.write_text("half")
    assert bindsmith.verify(GADGET, lang="c", out=tmp_path).ok
    assert not leftover.exists()


def test_bindings_that_another_run_wrote_meanwhile_are_kept(tmp_path, monkeypatch):
    def overtaken(api, job):
        bindsmith.generate(GADGET, lang="c", out=tmp_path, exclude="GADGET_LIMIT")
        return render_languages(api, job)

    monkeypatch.setattr("bindsmith.commands.verify.render_languages", overtaken)
    found = bindsmith.verify(GADGET, lang="c", out=tmp_path)
    assert [finding.name for finding in found.mismatches] == ["GADGET_LIMIT"]


def test_a_missing_compiler_is_an_error_of_usage(monkeypatch):
    monkeypatch.setenv("RUSTC", "no-such-rustc")
    result = cli("verify", GADGET, "--lang", "rust")
    assert result.exit_code == 2
    assert "`no-such-rustc`, which RUSTC names, was not found" in result.stderr


@pytest.mark.slow
def test_haskell_with_only_an_instruction_set_is_no_mismatch():
    machine = Path(__file__).parents[2] / "metadata/stack_machine.yaml"
    assert not bindsmith.verify(machine, lang="haskell").mismatches


def test_an_error_whose_text_is_on_the_next_line_keeps_it():
    said = "a.hs:1:1: error:\n    No module A\n  |\na.c:2:1: error: no b\n  b;"
    shown = first_errors(BuildError(said)).split("\n    ")[1:]
    assert shown == ["a.hs:1:1: error: No module A", "a.c:2:1: error: no b"]
