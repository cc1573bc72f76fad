"""A break on rows that nobody named is told, and fails no gate."""

import pytest

import bindsmith

UNION = (
    "format: 1\napi: a\nunions: {U: {fields: [%s]}}\nfunctions: {f: {params: [u: U]}}\n"
)
OLD, NEW = UNION % "a: u64", UNION % "a: u64, b: u8*"
PER_SYSTEM = (
    "aliases: {T: [{type: i32, targets: linux}, {type: u32, targets: windows}]}"
)


def compared(folder, old, new, **options):
    for name, text in (("old.yaml", old), ("new.yaml", new)):
        (folder / name).write_text(text)
    return bindsmith.diff(folder / "old.yaml", folder / "new.yaml", **options)


@pytest.mark.parametrize(
    ("new", "rule"), [(NEW, "registers-changed"), (OLD + PER_SYSTEM, "target-removed")]
)
def test_it_is_a_warning(new, rule, tmp_path):
    report = compared(tmp_path, OLD, new)
    assert not report.fails() and report.bump == "minor"
    assert any(f"[{rule}]" in warning for warning in report.warnings)


@pytest.mark.parametrize("target", ["wasm32-wasip1", "all"])
def test_it_fails_if_an_option_names_the_row(target, tmp_path):
    assert compared(tmp_path, OLD, NEW, target=target).fails("abi")


def test_it_fails_if_the_description_names_the_row(tmp_path):
    named = "targets: [linux, wasi]\n"
    assert compared(tmp_path, OLD + named, NEW + named).fails("abi")


def test_losing_a_named_row_or_one_of_the_base_fails(tmp_path):
    linux = OLD + "targets: [linux]\n"
    assert compared(tmp_path, OLD + "targets: [linux, macos]\n", linux).fails()
    assert compared(tmp_path, OLD, linux).fails()
