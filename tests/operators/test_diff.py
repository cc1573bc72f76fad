"""`diff` judges what a set of operators comes to."""

import pytest

import bindsmith
from tests.support import write_api

OLD = """operators:
  Tensor:
    types: [u8, i32, f32]
    promotions:
      Usual: {}
      Bits: {ranks: [unsigned, signed]}
      Spare: {at_least: i32}
    equality: true
    binary:
      add: Usual
      shl: {promotion: Bits, left_scalars: owned}
"""
EXCEPTION = "{exceptions: [{left: u8, right: i32, result: %s}]}"


def changes(folder, old, new):
    assert old in OLD
    paths = write_api(folder, OLD), write_api(folder, OLD.replace(old, new), "new.yaml")
    return bindsmith.diff(*paths).changes


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("{}", EXCEPTION % "i32", []),
        ("u8, i32", "i32, u8", []),
        ("{}", EXCEPTION % "f32", ["result-type-changed"]),
        ("{}", EXCEPTION % "none", ["kernel-removed"]),
        ("      add: Usual\n", "", ["kernel-removed"]),
        ("equality: true", "equality: false", ["kernel-removed"]),
        (OLD, "api: empty", ["kernel-removed"]),
        ("left_scalars: owned", "left_scalars: []", ["operator-form-removed"]),
        ("at_least: i32", "at_least: f32", ["operator-form-removed"]),
        ("      Spare: {at_least: i32}\n", "", ["item-removed"]),
        ("Usual", "Plain", ["item-removed", "member-added", "operator-form-removed"]),
        ("f32]", "f32, f64]", ["member-added", "operator-form-removed"]),
        ("u8,", "u8, u16,", ["member-added"]),
        ("add: Usual", "add: Usual\n      mul: Usual", ["member-added"]),
        (", left_scalars: owned", "", ["member-added"]),
        ("add: Usual", "add: {promotion: Usual, doc: Sums.}", ["doc-changed"]),
    ],
)
def test_rules(tmp_path, old, new, rules):
    assert sorted({change.rule for change in changes(tmp_path, old, new)}) == rules


def test_messages(tmp_path):
    (change,) = changes(tmp_path, "{}", EXCEPTION % "f32")
    assert change.message == (
        "`Tensor.add` has another result type for 1 pair of types: "
        "`u8 + i32: i32 -> f32`"
    )
    (change,) = changes(
        tmp_path, "add: Usual", "add: {promotion: Usual, tensors: owned}"
    )
    assert "`&Tensor + u8`" in change.message and change.languages == ("rust",)
    (change,) = changes(tmp_path, "left_scalars: owned", "left_scalars: []")
    assert "`u8 << Tensor`" in change.message and "python" in change.languages
