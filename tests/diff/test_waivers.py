"""A waiver covers the change that it was written for, and no other."""

import json

import pytest

import bindsmith
from tests.diff.support import breaks, compared, git
from tests.support import cli, write_api

OPTIONS = "structs: {Options: {fields: [size: u32, %s]}}"
METHODS = "interfaces: {I: {methods: [%s]}}"
PARAMS = "functions: {f: {params: [%s]}}"


def waiving(folder, *waivers):
    entries = [{"rule": r, "item": i, "reason": "Meant.", **k} for r, i, k in waivers]
    (folder / "waivers.json").write_text(json.dumps({"format": 1, "waivers": entries}))
    return folder / "waivers.json"


@pytest.mark.parametrize(
    ("text", "old", "new", "rule", "left"),
    [
        (OPTIONS, "a: u32", "a: u32, b: u64", "size-changed", []),
        (
            OPTIONS,
            "a: u32, b: u64",
            "a: u32",
            "size-changed",
            ["size-changed", "field-removed"],
        ),
        (
            OPTIONS,
            "a: u32",
            "b: f64",
            "size-changed",
            ["size-changed", "field-removed"],
        ),
        (
            OPTIONS,
            "a: u8, b: u32, c: u8",
            "c: u8",
            "field-moved",
            ["field-moved", "field-removed", "field-removed"],
        ),
        (OPTIONS, "a: u32", "a: f32, b: u32", "size-changed", ["type-changed"]),
        (
            "structs: {Options: {%s}}",
            "fields: [size: u32]",
            "fields: [size: u32, a: u32], align: 64",
            "size-changed",
            ["alignment-changed"],
        ),
        (OPTIONS, "pad: u32", "b: u64", "size-changed", ["reserved-field-used"]),
        (
            "constants: {V: {%s}}",
            "type: u8, value: 1",
            "type: string, value: two",
            "constant-value-changed",
            ["type-replaced"],
        ),
        (
            METHODS,
            "A: {}, B: {}",
            "A: {}, C: {returns: u8}",
            "method-removed",
            ["interface-extended"],
        ),
        (
            METHODS,
            "A: {}, B: {}, C: {}",
            "B: {}, A: {}",
            "method-removed",
            ["vtable-slot-moved"],
        ),
        (
            PARAMS,
            "a: u8, b: u32*",
            "a: u64, b: {type: u32*, dir: out}",
            "signature-changed",
            ["wrapper-changed"],
        ),
    ],
)
def test_a_waiver_hides_no_other_edit(tmp_path, text, old, new, rule, left):
    waivers = waiving(tmp_path, (rule, "*", {}))
    report = compared(tmp_path, text % old, text % new, waivers=waivers)
    assert [rule for rule, _ in breaks(report)] == left


RETURNS = "functions: {f: {returns: %s}}"
WIDENED = "signature-changed", "f", {}


def test_a_waiver_that_the_old_copy_of_the_project_has_is_spent(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    for folder, type_ in (old, "u16"), (new, "f64"):
        (folder / "metadata").mkdir(parents=True)
        write_api(folder / "metadata", RETURNS % type_, "api.yaml")
    files = old / "metadata/api.yaml", new / "metadata/api.yaml"
    waivers = waiving(new, WIDENED)
    assert not bindsmith.diff(*files, waivers=waivers).fails()
    # Both versions may share one file, which is then no evidence.
    assert not bindsmith.diff(*files, waivers=waiving(tmp_path, WIDENED)).fails()
    waiving(old, WIDENED)
    report = bindsmith.diff(*files, waivers=waivers)
    assert report.fails() and "for an earlier change" in report.warnings[0]


def test_a_waiver_older_than_a_committed_baseline_is_spent(tmp_path, monkeypatch):
    def commit_and_compare(released, current):
        old = write_api(tmp_path, RETURNS % released, "released.yaml")
        new = write_api(tmp_path, RETURNS % current, "api.yaml")
        git("add", "--all")
        git("commit", "--quiet", "-m", "Next")
        return bindsmith.diff(old, new, waivers=waivers)

    monkeypatch.chdir(tmp_path)
    git("init", "--quiet")
    waivers = waiving(tmp_path)
    commit_and_compare("u8", "u8")
    commit_and_compare("u16", "u16")
    waiving(tmp_path, WIDENED)
    assert len(commit_and_compare("u16", "u32").waived) == 1
    assert not commit_and_compare("u32", "u32").fails()
    report = commit_and_compare("u32", "f64")
    assert report.fails() and "for an earlier change" in report.warnings[0]


def test_a_removal_is_waived_with_its_layout(tmp_path):
    versions = OPTIONS % "a: u32, b: u64", OPTIONS % "a: u32"
    size, field = ("size-changed", "Options", {}), ("field-removed", "Options.b", {})
    report = compared(tmp_path, *versions, waivers=waiving(tmp_path, size))
    assert report.fails("abi") and "waive `field-removed` too" in report.warnings[0]
    report = compared(tmp_path, *versions, waivers=waiving(tmp_path, size, field))
    assert (report.changes, report.warnings) == ((), ())


@pytest.mark.parametrize("new", ["a: u32, b: u32", "b: u32"])
def test_a_waiver_that_quotes_its_change(tmp_path, new):
    text = OPTIONS + "\nfunctions: {f: {params: [o: Options*]}}"
    old = write_api(tmp_path, text % "a: u32", "old.yaml")
    printed = cli("diff", old, write_api(tmp_path, text % new, "new.yaml")).stdout
    rule, _, line = printed.splitlines()[1].strip(" [").partition("] ")
    waivers = waiving(tmp_path, (rule, "Options", {"change": line}))
    assert not compared(tmp_path, text % "a: u32", text % new, waivers=waivers).changes
    later = compared(
        tmp_path, text % "a: u32", text % new.replace("b", "c"), waivers=waivers
    )
    assert later.fails() and later.warnings[0].endswith("written for another change")
