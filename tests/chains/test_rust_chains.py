"""Twins with chains, tags and references, against a C library and the borrow checker."""

from pathlib import Path

import pytest

from tests.rust.crates import Crate
from tests.toolchains import CommandFailed

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    crate = Crate(tmp_path_factory.mktemp("orders"), HERE / "orders.yaml")
    crate.compile_c(HERE / "orders.c", "liborders.so")
    return crate


def test_c_sees_what_the_twins_set(crate):
    assert crate.run((HERE / "orders.rs").read_text()) == "done\n"


def test_it_is_tidy(crate):
    crate.lint()
    assert crate.long_lines() == []


@pytest.mark.parametrize(
    "body, error",
    [
        ("Stock_Ref::new().next(&mut Wrap_Ref::new());", "cannot be chained to"),
        ("Stock_Ref::new().kind(Kind::ORDER);", "E0599"),
        ("let s = Stock_Ref::new().next(&mut Price_Ref::new()); s.value;", "E0716"),
        (
            "let v = vec![1]; let l = Line_Ref::new(&v); let f = Figure_Ref::from(&l);"
            "drop(v); f.shape;",
            "E0505",
        ),
        (
            "let mut w = Wrap_Ref::new(); let a = Box_Ref::new().next(&mut w);"
            "Box_Ref::new().next(&mut w); a.value;",
            "E0499",
        ),
        # A head keeps the link that another's chain gave it, so it is not used again.
        (
            "let mut b = Box_Ref::new(); Order_Ref::new(Either_Ref::new()).next(&mut b);"
            "b.value;",
            "E0502",
        ),
    ],
)
def test_misuse_does_not_compile(crate, body, error):
    with pytest.raises(CommandFailed, match=error):
        crate.run(f"use api::*; fn main() {{ {body} }}")


def test_a_safe_call_makes_an_unproved_setter_unsafe(tmp_path):
    source = """
    format: 1
    library: c
    safe: inferred
    structs:
      Point: {fields: [x: u32]}
      Line:
        fields:
        - count: u32
        - points: {type: const u32*, length: count}
        - more: {type: const Point*, optional: true}
    functions:
      draw: {params: [line: {type: const Line*, dir: in}]}
    """
    program = """use api::*;
    fn main() { draw_ref(&Line_Ref::new(&[1]).more(&Point { x: 1 })); }"""
    with pytest.raises(CommandFailed, match=r"E0133.*::more") as failure:
        Crate(tmp_path, source).run(program)
    assert "function `draw_ref`" not in str(failure.value)
