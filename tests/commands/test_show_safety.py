"""`bindsmith show` says why a call is `unsafe`, and the generated Rust agrees."""

import re

import pytest

import bindsmith
from tests.support import write_api

HEADER = """
#include <stddef.h>
typedef struct box box;
box *box_new(void);
void box_free(box *b);
int box_count(box *b);
int box_dump(box *b, size_t flags);
int add(int a, int b);
int tune(int level, size_t flags);
int trusted(size_t flags);
int say(int level, ...);
#define TWICE(n) ((size_t)(n) * 2)
"""
OVERLAY = """
safe: inferred
handles: {Box: {type: box*, free: box_free, methods: box_*}}
edit: {trusted: {safe: true}}
"""


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "box.h").write_text(HEADER)
    return tmp_path / "box.h", write_api(tmp_path, OVERLAY)


def safety(inputs, name):
    shown = bindsmith.show(inputs[0], name, overlay=inputs[1])
    return " ".join(shown.split("safety in Rust:")[1].split("used by")[0].split())


def test_the_argument_and_the_reason(inputs):
    address = "`flags` must be valid if the library takes it for an address."
    assert safety(inputs, "tune") == f"the function is unsafe: {address}"
    assert safety(inputs, "box_dump").endswith(f"Box.dump is unsafe: {address}")
    assert "`b` is a bare handle" in safety(inputs, "box_count")
    assert safety(inputs, "box_count").endswith("the method Box.count is safe")
    assert "variadic" in safety(inputs, "say")
    assert "safety" not in bindsmith.show(inputs[0], "tune")


def test_rust_agrees(inputs, tmp_path):
    bindsmith.generate(inputs[0], overlay=inputs[1], lang="rust", out=tmp_path)
    rust = "".join(path.read_text() for path in tmp_path.glob("rust/src/*.rs"))
    for name in ("add", "tune", "trusted", "say", "box_count", "TWICE"):
        is_safe = bool(re.search(rf"pub (safe|const) fn {name}\(", rust))
        assert safety(inputs, name).startswith("the function is safe") == is_safe, name


def test_methods_of_interfaces_and_array_functions(tmp_path):
    path = write_api(
        tmp_path,
        """
safe: inferred
interfaces:
  IJar:
    iid: 11111111-2222-3333-4444-555555555555
    base: IUnknown
    methods: [Shake: {params: [times: u32]}, Fill: {params: [with: void*]}]
functions:
  scale: {params: [x: {type: f32*, dir: inout, shape: [4]}, extra: void*]}
""",
    )
    shown = bindsmith.show(path, "IJar")
    assert "Shake is safe\n  the method Fill is unsafe:\n    `with` must point" in shown
    assert "is unsafe:\n    `extra` must point" in bindsmith.show(path, "scale")
