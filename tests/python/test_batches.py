"""A package is the same whatever order, or process, its modules are built in."""

import pytest

from tests import batches
from tests.support import load_api

DESCRIPTION = """
format: 1
api: parts
headers: [parts.h]
constants:
  LoadError: {type: i32, value: 1}
variables:
  of_root: {type: i32, thread_local: true}
modules:
  Ahead:
    interfaces:
      Heir: {base: Face_, methods: [Take: {params: [shape: Shape_]}]}
    functions:
      first: {library: twin.dll, params: [count: u32], returns: hresult}
      wide: {library: unused, returns: i128}
  Home:
    enums:
      Kind: {values: {KIND_DISC: 1}}
    structs:
      Disc: {fields: [radius: f32]}
      Shape: &tagged
        fields:
          - kind: Kind
          - desc: {type: const void*, tag: kind, cases: {KIND_DISC: Disc}}
      Shape_: *tagged
    interfaces:
      Face: &face {base: IUnknown, iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13}
      Face_: *face
  Later.Inner:
    constants:
      int: {type: i32, value: 1}
    interfaces:
      Other: {base: Face, methods: [Take: {params: [shape: Shape]}]}
    functions:
      second: {library: libtwin.so, params: [count: u32], returns: hresult}
      raw: {inline: true}
      scale: {params: [values: {type: f32*, shape: [4], dir: inout}]}
    variables:
      of_thread: {type: i32, thread_local: true, library: unused}
      counter: {type: i32, library: counters}
"""


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    path = tmp_path_factory.mktemp("batches") / "parts.yaml"
    path.write_text(DESCRIPTION)
    return load_api([path])


@pytest.fixture(scope="module")
def expected(api):
    return batches.in_order(api, "python")


@pytest.mark.parametrize("way", batches.WAYS)
def test_the_way_of_building_changes_nothing(api, expected, way):
    assert way(api, "python") == expected


def test_what_submodules_need_reaches_the_root(expected):
    files, skipped = expected
    assert [each.name for each in skipped] == ["of_root", "wide", "of_thread"]
    assert b"numpy" in files["pyproject.toml"]
    assert "parts/_runtime/shim.py" in files
    for exported in (b'offer("ComError", ', b'offer("LoadError_", '):
        assert exported in files["parts/__init__.py"]
    readme = files["README.md"].decode()
    assert "| libtwin.so | `PARTS_LIBRARY_TWIN` |" in readme
    assert "| twin.dll | `PARTS_LIBRARY_TWIN_` |" in readme
    assert "counters" in readme and "unused" not in readme
    assert b'"PARTS_LIBRARY_TWIN_"' in files["parts/Ahead/_functions.py"]


def test_modules_agree_on_names_that_clash(expected):
    files = {path: text.decode() for path, text in expected[0].items()}
    assert "class Raw_Face_(" in files["parts/Home/_hints.pyi"]
    for module, suffix in ("Ahead", "_"), ("Later/Inner", ""):
        hints = files[f"parts/{module}/_hints.pyi"]
        assert f"(_api.Home._hints.Raw_Face{suffix}):" in hints
        assert f"_api.Home._hints.Cases_Shape{suffix}," in hints
