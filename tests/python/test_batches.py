"""A package is the same whatever order, or process, its modules are built in."""

import pytest

from bindsmith import backends
from bindsmith.backends.package import Package
from bindsmith.backends.render import Renderer
from bindsmith.commands import rendering
from bindsmith.commands.job import Job
from bindsmith.commands.load import load
from bindsmith.model.diagnostics import Log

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
    constants:
      _Raw_Face: {type: i32, value: 1}
      _Cases_Shape: {type: i32, value: 2}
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
def job(tmp_path_factory):
    path = tmp_path_factory.mktemp("batches") / "parts.yaml"
    path.write_text(DESCRIPTION)
    return Job(input=(path,), lang=("python",))


@pytest.fixture(scope="module")
def api(job):
    return load(job, Log())


@pytest.fixture(scope="module")
def expected(api, job):
    rendered, skipped = rendering.render_languages(api, job)
    return rendered["python"], skipped


def draft_of(api):
    return backends.draft("python", Package(api))


def finished(draft, built):
    rest, renderer = draft.finish([notes for _, notes in built]), Renderer()
    files = [file for some, _ in built for file in some] + rest.files
    return {file.path: renderer.render(file).encode() for file in files}, rest.skipped


def test_what_submodules_need_reaches_the_root(expected):
    files, skipped = expected
    assert [each.name for each in skipped] == ["of_root", "wide", "of_thread"]
    assert b"numpy" in files["pyproject.toml"]
    assert "parts/_runtime/shim.py" in files
    for exported in (b"\nComError = _rt.ComError", b"\nLoadError_ = _rt.LoadError"):
        assert exported in files["parts/__init__.pyi"]
    readme = files["README.md"].decode()
    assert "| libtwin.so | `PARTS_LIBRARY_TWIN` |" in readme
    assert "| twin.dll | `PARTS_LIBRARY_TWIN_` |" in readme
    assert "counters" in readme and "unused" not in readme
    assert b'"PARTS_LIBRARY_TWIN_"' in files["parts/Ahead/__init__.py"]


def test_modules_agree_on_names_that_clash(expected):
    home, ahead, inner = (
        expected[0][f"parts/{module}/__init__.pyi"].decode()
        for module in ("Home", "Ahead", "Later/Inner")
    )
    assert "class Face_(" in home and "    raw: _Raw_Face__\n" in home
    assert "._Raw_Face__):" in ahead and "._Cases_Shape__]" in ahead
    assert "._Raw_Face_):" in inner and "._Cases_Shape_]" in inner


def test_in_reverse_order(api, expected):
    draft = draft_of(api)
    assert len(draft.batches) == 4
    built = [batch.build() for batch in reversed(draft.batches)]
    assert finished(draft, built[::-1]) == expected


def test_each_batch_alone(api, expected):
    draft = draft_of(api)
    built = [draft_of(api).batches[n].build() for n in range(len(draft.batches))]
    assert finished(draft, built) == expected


def test_in_forked_workers(api, job, expected, monkeypatch):
    monkeypatch.setattr(rendering, "LARGE", 0)
    monkeypatch.setattr(rendering, "core_count", lambda: 3)
    rendered, skipped = rendering.render_languages(api, job)
    assert (rendered["python"], skipped) == expected
