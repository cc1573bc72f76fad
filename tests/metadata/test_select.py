"""Selection brings along what it needs, and folds it into the one chosen module."""

import pytest

import bindsmith
from bindsmith.model.diagnostics import Log
from tests.support import SHAPES, errors_of, load_api, meaning, write_api

MODULES = """
modules:
  Gfx.Core:
    handles: {Pen: {type: isize, free: drop_pen}}
    structs:
      Size: {fields: [w: u32]}
      Unused: {fields: [w: u32]}
    functions: {drop_pen: {params: [pen: Pen]}, flush: void}
  Gfx.Text:
    structs:
      Size: {fields: [points: f32]}
      Run: {fields: [own: Size, box: Gfx.Core.Size, pen: Pen]}
  Audio:
    enums: {Wave: {values: {WAVE_SINE: 0}}}
"""


@pytest.fixture
def modules(tmp_path):
    return write_api(tmp_path, MODULES)


def names(path, **options):
    return [f"{item.module}:{item.name}" for item in load_api(path, **options).items]


def test_dependencies_come_along():
    assert names(SHAPES, only="Pat?") == [":Fill", ":Path", ":Point"]
    assert names(SHAPES, only="FILL_SOLID") == [":Fill"]
    assert ":Colour" not in names(SHAPES, only="shapes_*")


def test_one_module_takes_in_its_dependencies_and_named_items(modules):
    document = meaning(modules, only=["Gfx.Text", "Wave"])
    assert document["module"] == "Gfx.Text"
    assert document["structs"] == {
        "Run": {"fields": [{"own": "Size"}, {"box": "Size_"}, {"pen": "Pen"}]},
        "Size": {"fields": [{"points": "f32"}]},
        "Size_": {"fields": [{"w": "u32"}]},
    }
    assert (list(document["functions"]), list(document["enums"])) == (
        ["drop_pen"],
        ["Wave"],
    )


def test_several_modules_stay_apart(modules, tmp_path):
    assert names(modules, only=["*.Text", "Audio"]) == [
        "Audio:Wave",
        *("Gfx.Core:Pen", "Gfx.Core:Size", "Gfx.Core:drop_pen"),
        *("Gfx.Text:Run", "Gfx.Text:Size"),
    ]
    bindsmith.import_api(modules, out=tmp_path / "again.json")
    assert meaning(tmp_path / "again.json") == meaning(modules)


def test_an_excluded_record_is_opaque_if_only_pointed_at():
    document = meaning(SHAPES, only="ICanvas", exclude="Path")
    assert (list(document["opaque"]), list(document["structs"])) == (
        ["Path"],
        ["Point"],
    )


def test_an_excluded_item_that_is_needed_is_kept_with_a_warning(tmp_path):
    result = bindsmith.import_api(
        SHAPES, out=tmp_path / "a.yaml", exclude=["Fill", "Colour"]
    )
    assert [w.message for w in result.warnings] == [
        "`Fill` is kept, because `Path` needs it"
    ]
    assert ":Colour" not in names(tmp_path / "a.yaml")


def test_a_kept_name_with_several_definitions_is_reported_once(tmp_path):
    text = """
aliases: {Word: [{targets: linux, type: i32}, {targets: windows, type: i64}]}
structs: {Pair: {fields: [first: Word]}}
"""
    result = bindsmith.import_api(
        write_api(tmp_path, text), out=tmp_path / "a.yaml", exclude="Word"
    )
    assert [w.message for w in result.warnings] == [
        "`Word` is kept, because `Pair` needs it"
    ]


@pytest.mark.parametrize(
    ("pattern", "meant"), [("Text", "Gfx.Text"), ("Unsued*", "Unused")]
)
@pytest.mark.parametrize("option", ["only", "exclude"])
def test_a_pattern_that_matches_nothing(modules, option, pattern, meant):
    (error,) = errors_of(modules, **{option: pattern})
    assert (error.message, error.hint) == (
        f"--{option} `{pattern}` matches nothing",
        f"did you mean `{meant}`?",
    )


def test_a_target_picks_its_definitions(tmp_path):
    text = "aliases: {W: [{targets: i686, type: u32}, {targets: [x86_64, aarch64], type: u64}]}"
    path = write_api(tmp_path, text)
    (item,) = load_api(path, target="i386-pc-windows-msvc").items
    assert str(item.type) == "u32"
    assert "is not for" in errors_of(path, target="riscv64-linux-gnu")[0].message
    assert "not supported" in errors_of(path, target="mips-linux-gnu")[0].message


def test_suggestions_end_once_many_names_have_been_compared():
    log, names = Log(), ["alpha"] * 300_000
    hints = [log.suggest("alpho", names, "none") for _ in range(3)]
    assert hints == ["did you mean `alpha`?", "did you mean `alpha`?", "none"]
