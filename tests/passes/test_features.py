"""Choosing by feature, and keeping features through overlays, `import` and `diff`."""

import pytest

import bindsmith
from tests.support import errors_of, meaning, write_api

KITCHEN = """
functions: {boil: {}, fry: {}, grill: {}, flambe: {}}
features:
  base: [boil]
  gas: {depends: base, provides: [fry]}
  coal: {depends: base, provides: [grill]}
  spirits:
    depends: base and (gas or coal)
    additions: [{when: gas, provides: [flambe]}]
"""


def functions(path, **options):
    return set(meaning(path, **options)["functions"])


@pytest.mark.parametrize(
    "options, expected",
    [
        ({"only": "coal"}, {"boil", "grill"}),
        ({"only": "spirits"}, {"boil", "fry", "flambe"}),
        ({"only": ["spirits", "coal"]}, {"boil", "grill"}),
        ({"only": ["base", "fry"]}, {"boil", "fry"}),
        ({"exclude": "gas"}, {"boil", "grill"}),
        ({"exclude": "base"}, {"boil", "fry", "grill", "flambe"}),
    ],
)
def test_a_choice_and_its_import(tmp_path, options, expected):
    path, imported = write_api(tmp_path, KITCHEN), tmp_path / "part.yaml"
    assert functions(path, **options) == expected
    bindsmith.import_api(path, out=imported, **options)
    assert functions(imported) == expected
    assert functions(imported, only="base") == {"boil"}


def test_an_overlay_renames_hides_and_groups(tmp_path):
    text = "constants: {A: {type: u8, value: 1}}\nfunctions: {f: {}, g: {}, h: {}}\n"
    path = write_api(tmp_path, text + "features: {some: [A, f, g]}")
    edits = "group: {Letter: [A]}\nedit: {f: {rename: first}, g: {hide: true}}"
    overlay = write_api(tmp_path, edits, "overlay.yaml")
    assert meaning(path, only="some", overlay=overlay)["features"] == {
        "some": {"provides": ["Letter", "first"]}
    }


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("[fry]", "[fly]", "`fly` names no item"),
        ("when: gas", "when: gus", "`gus` names no feature"),
        ("(gas or coal)", "gas or coal", "is not a condition"),
        ("(gas or coal)", "(gas or", "is not a condition"),
    ],
)
def test_misuse(tmp_path, old, new, message):
    (error,) = errors_of(write_api(tmp_path, KITCHEN.replace(old, new)))
    assert message in error.message and error.line and error.hint


def test_diff(tmp_path):
    old = write_api(tmp_path, KITCHEN)
    new = write_api(tmp_path, KITCHEN.replace("coal", "wood"), "new.yaml")
    assert {(c.rule, c.level) for c in bindsmith.diff(old, new).changes} == {
        ("item-removed", "source"),
        ("item-added", "compatible"),
        ("annotation-changed", "compatible"),
    }
