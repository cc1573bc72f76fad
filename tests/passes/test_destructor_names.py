"""Which function frees a result, where a name has several definitions."""

import pytest

import bindsmith
from bindsmith.backends.package import Package
from bindsmith.model.items import Function, Interface
from bindsmith.passes.resolve import Resolved
from tests.support import errors_of, load_api, write_api

MODULES = """
modules:
  A:
    handles:
      Pen: {type: void*, free: close}
    functions:
      close: {library: a, params: [thing: void*]}
      pen: {returns: Pen}
      borrowed_ink: {returns: Ink}
      a_text: {returns: char*, free: close}
  B:
    handles:
      Ink: {type: void*, free: close}
    interfaces:
      IWell: {base: IUnknown, methods: [Draw: {returns: char*, free: close}]}
    functions:
      close: {library: b, params: [thing: void*]}
      b_text: {returns: char*, free: close}
  C:
    functions:
      c_text: {returns: char*, string: true, free: close}
"""
TARGETS = """
handles:
  File:
    - {targets: windows, type: isize, free: close_handle, invalid: 0}
    - {targets: linux, type: isize, free: close_fd, invalid: -1}
  Socket:
    - {targets: windows, type: usize, free: shut}
    - {targets: linux, type: i32, free: shut}
  Port:
    - {targets: [x86_64, aarch64], type: usize, free: drop, invalid: 0xFFFFFFFFFFFFFFFF}
    - {targets: i686, type: usize, free: drop, invalid: 0xFFFFFFFF}
functions:
  close_handle: {params: [file: File]}
  close_fd: {params: [file: File]}
  shut: {params: [socket: Socket]}
  drop: {library: d, params: [port: Port]}
  port: {returns: Port}
  release:
    - {targets: linux, library: l, params: [block: void*]}
    - {targets: windows, library: w, params: [block: void*]}
  file: {returns: File, last_error: true}
  socket: {returns: Socket}
  on_linux: {targets: linux, returns: void*, free: release}
  on_windows: {targets: windows, returns: void*, free: release}
"""


def calls_in(folder, text, **options):
    package = Package(Resolved(load_api(write_api(folder, text), **options)))
    methods = [m for each in package.of_kind(Interface) for m in each.methods]
    return {
        r.name: package.model.plan_of(r) for r in (*package.of_kind(Function), *methods)
    }


def libraries_that_free(calls):
    return {name: free.library for name, c in calls.items() for free in c.destructors}


def test_a_destructor_is_that_of_the_module_which_names_it(tmp_path):
    calls = calls_in(tmp_path, MODULES)
    assert libraries_that_free(calls) == {
        **dict.fromkeys(("pen", "a_text"), "a"),
        **dict.fromkeys(("borrowed_ink", "b_text", "Draw"), "b"),
    }
    assert calls["c_text"].returned.encoding is None


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ("A", {"pen": "a", "a_text": "a", "borrowed_ink": "b"}),
        ("B", {"b_text": "b", "Draw": "b"}),
        ("C", {}),
    ],
)
def test_it_stays_so_when_modules_are_folded(tmp_path, only, expected):
    assert libraries_that_free(calls_in(tmp_path, MODULES, only=only)) == expected


def test_python_does_not_take_one_modules_destructor_for_anothers(tmp_path):
    api = write_api(tmp_path, MODULES)
    (warning,) = bindsmith.generate(api, lang="python", out=tmp_path).warnings
    assert "several other modules define `close`" in warning.message
    parts = (tmp_path / "python/api/B").glob("_*.py")
    code = "".join(path.read_text() for path in parts)
    assert code.count('native(_api.B, "close")') == code.count("_rt.native(") == 2


def test_definitions_for_each_target(tmp_path):
    calls = calls_in(tmp_path, TARGETS)
    assert libraries_that_free(calls) == {
        "on_linux": "l",
        "on_windows": "w",
        "port": "d",
    }
    assert not calls["file"].can_fail


def test_one_target_leaves_one_definition(tmp_path):
    file = calls_in(tmp_path, TARGETS, target="x86_64-pc-windows-msvc")["file"]
    assert (file.destructors[0].name, file.failure.values) == ("close_handle", (0,))


def test_every_definition_of_an_arrays_destructor_is_checked(tmp_path):
    text = """
    functions:
      release:
        - {targets: linux, params: [block: void*]}
        - {targets: windows, params: [block: void*, size: u32]}
      grid: {params: [cells: {type: f32**, dir: out, size: 4, free: release}]}
    """
    (error,) = errors_of(write_api(tmp_path, text))
    assert error.message == "`release` cannot free an array"
