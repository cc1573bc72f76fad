"""Inputs that are no headers, on this machine and for other targets."""

import json

import pytest

import bindsmith
from tests.properties.random_api import random_api
from tests.support import EVERYTHING, ROOT, write_api
from tests.toolchains.rust import conda_rust

pytestmark = pytest.mark.slow

ALL = "rust,c,python,haskell"
CASES = [ROOT / f"tests/data/cases/bits_{name}.h" for name in ("mixed", "packed")]


def counts(found):
    """Those of the raw layer, which every language has."""
    return {
        tally.language: {k: n for k, n in tally.checked.items() if k != "wrappers"}
        for tally in found.tallies
        if tally.language
    }


def test_one_of_everything():
    found = bindsmith.verify(EVERYTHING, lang=ALL)
    assert found.mismatches == ()
    assert {u.name for u in found.unchecked} <= {"everything", "Lane"}
    rows = counts(found)
    assert rows["rust"] == rows["c"] == rows["python"]
    # Nine slots, eleven and one. Two callbacks, nine methods, three variables, eight functions.
    assert (rows["c"]["bits"], rows["c"]["slots"], rows["c"]["calls"]) == (4, 21, 22)


def test_microsofts_convention_several_modules_and_another_package(tmp_path):
    base = write_api(
        tmp_path,
        """
        com: microsoft
        structs: {Point: {fields: [x: f32, y: f32]}}
        """,
        "base.yaml",
    )
    api = write_api(
        tmp_path,
        """
        com: microsoft
        modules:
          Draw.Shapes:
            interfaces:
              IShape:
                base: IUnknown
                methods:
                  - Moved: {params: [by: Point, scale: f64], returns: Point}
          Text:
            structs: {Label: {fields: [at: Point, shape: IShape*]}}
            functions:
              place: {params: [label: Label], returns: Point, convention: microsoft}
        """,
    )
    found = bindsmith.verify(api, use=base)
    assert (found.mismatches, found.unchecked) == ((), ())
    wanted = {"sizes": 1, "offsets": 2, "slots": 4, "calls": 2}
    assert list(counts(found).values()) == [wanted] * 3


def test_what_only_another_target_has_is_not_reported_as_skipped(tmp_path):
    text = """
        variables:
          here: {type: i32, thread_local: true}
          there: {type: i32, thread_local: true, targets: aarch64}"""
    found = bindsmith.verify(write_api(tmp_path, text), lang="python")
    assert [each.name for each in found.skipped] == ["here"]


def test_what_is_wrong_on_one_target_alone(tmp_path, monkeypatch):
    api = write_api(tmp_path, "aliases: {Count: long}")
    bindsmith.generate(api, lang="rust,c", out=tmp_path)
    for path, old, new in (
        (tmp_path / "c/include/api.h", "long Count", "int64_t Count"),
        (tmp_path / "rust/src/lib.rs", "::core::ffi::c_long", "i64"),
    ):
        path.write_text(path.read_text().replace(old, new))
    assert bindsmith.verify(api, lang="rust,c", out=tmp_path).ok
    windows = "x86_64-pc-windows-msvc"
    monkeypatch.setenv("RUSTC", str(conda_rust() / "bin/rustc"))
    found = bindsmith.verify(api, lang="rust,c", out=tmp_path, target=windows)
    assert [m.message[:19] for m in found.mismatches] == ["size: 8, and in C 4"] * 2


@pytest.mark.parametrize("seed", [0, 14])
def test_random_descriptions_with_awkward_names(seed, tmp_path):
    """These inherit methods that Python leaves out, and hide the runtime's `GUID`."""
    (api := tmp_path / "api.json").write_text(json.dumps(random_api(seed, 120)))
    found = bindsmith.verify(api)
    assert [m for m in found.mismatches if m.topic != "symbols"] == []
    assert found.tallies[-1].checked["wrappers"] > 10
