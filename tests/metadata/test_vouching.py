"""Which calls a `safe` covers, wherever it is written."""

import pytest

import bindsmith
from bindsmith.model.items import Function, Interface
from tests.support import errors_of, load_api, write_api

CALLS = """
functions:
  plain: {}
  refused: {safe: false}
interfaces:
  IOpen: {methods: [Inherit: {}, Own: {safe: true}]}
  IShut: {safe: false, methods: [Shut: {}]}
"""


def vouches(inputs, **options):
    items = load_api(inputs, **options).items
    routines = [item for item in items if isinstance(item, Function)]
    routines += [m for i in items if isinstance(i, Interface) for m in i.methods]
    return {routine.name: routine.safe for routine in routines}


@pytest.mark.parametrize("default", [None, True, False, "inferred"])
@pytest.mark.parametrize("where", ["description", "overlay"])
def test_the_nearest_wins(tmp_path, default, where):
    top = "" if default is None else f"safe: {default}\n"
    api = write_api(tmp_path, top * (where == "description") + CALLS)
    overlay = write_api(tmp_path, top * (where == "overlay"), "overlay.yaml")
    expected = {"plain": default, "Inherit": default}
    expected |= {"refused": False, "Own": True, "Shut": False}
    assert vouches(api, overlay=overlay) == expected
    bindsmith.import_api(api, overlay=overlay, out=tmp_path / "again.yaml")
    assert vouches(tmp_path / "again.yaml") == expected


def test_an_overlay_vouches_for_items(tmp_path):
    edits = (
        "edit: {plain: {safe: inferred}, IOpen: {safe: inferred}, IShut: {safe: null}}"
    )
    overlay = write_api(tmp_path, edits, "overlay.yaml")
    found = vouches(write_api(tmp_path, CALLS), overlay=overlay)
    assert [found[n] for n in ("plain", "Inherit", "Shut")] == ["inferred"] * 2 + [None]


def test_a_description_vouches_for_its_includes_and_no_other_input(tmp_path):
    main = "safe: inferred\ninclude: [part.yaml, shy.yaml]\nfunctions: {main: {}}"
    write_api(tmp_path, "functions: {part: {}}", "part.yaml")
    write_api(tmp_path, "safe: false\nfunctions: {shy: {}}", "shy.yaml")
    other = write_api(tmp_path, "functions: {other: {}}", "other.yaml")
    expected = {"main": "inferred", "part": "inferred", "shy": False, "other": None}
    assert vouches([write_api(tmp_path, main), other]) == expected


def test_an_include_does_not_vouch_for_its_includer(tmp_path):
    write_api(tmp_path, "safe: true\nfunctions: {part: {}}", "part.yaml")
    main = write_api(tmp_path, "include: part.yaml\nfunctions: {main: {}}")
    assert vouches(main) == {"main": None, "part": True}


def test_a_misspelt_value(tmp_path):
    (error,) = errors_of(write_api(tmp_path, "safe: infered"))
    assert (error.line, error.hint) == (2, "did you mean `inferred`?")
