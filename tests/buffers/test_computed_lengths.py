"""Lengths that come from other arguments, and strides, against a C library."""

import ctypes

import pytest

import bindsmith
from tests.buffers.conftest import HERE
from tests.passes.test_idle_keys import warnings_of
from tests.rust.crates import Crate
from tests.support import errors_of, load_api, write_api

API = HERE / "shelves.yaml"


@pytest.fixture(scope="module")
def shelves(workshop):
    library = workshop.compile(HERE / "shelves.c")
    return workshop.load(API, "shelves", library, strict=True)


def test_python_gives_as_many_as_are_asked_for(shelves):
    order = shelves.Order(7, 3)
    assert shelves.make(order) == shelves.make(ctypes.pointer(order)) == [7, 8, 9]
    assert shelves.make(shelves.Order()) == []
    assert shelves.spell(3) == "aaa"
    with pytest.raises(ValueError, match="made cannot have -1 elements"):
        shelves.make(shelves.Order(7, -1))


def test_python_takes_enough_or_more(shelves):
    room = bytearray(3)
    shelves.fill(shelves.Order(7, width=shelves.NARROW), room)
    assert room == b"\7\7\0"
    assert shelves.ones(shelves.WIDE, [3, 7]) == 5
    assert shelves.ones(shelves.NARROW, [3]) == 1
    assert shelves.ones(shelves.WIDE) == -1
    assert shelves.weigh(b"\1\2\3\4", [10, 100]) == 730
    assert shelves.reach([shelves.Span(1, 20), shelves.Span(300, 4000)]) == 4321


def test_python_refuses_too_few(shelves):
    order = shelves.Order(width=shelves.WIDE)
    for call, message in [
        (lambda: shelves.ones(shelves.WIDE, [3]), "mask needs 2 elements, not 1"),
        (lambda: shelves.ones(shelves.WIDE, []), "mask needs 2 elements, not 0"),
        (lambda: shelves.weigh(b"123", [1, 1]), "pairs needs 4 elements, not 3"),
        (lambda: shelves.fill(order, bytearray(127)), "128 elements, not 127"),
        (lambda: shelves.fill(order, None), "128 elements, not 0"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


@pytest.mark.slow
def test_rust(tmp_path):
    crate = Crate(tmp_path, API)
    crate.compile_c(HERE / "shelves.c", "libshelves.so")
    program = """
    use api::*;
    use std::panic::catch_unwind;
    fn main() {
        let order = Order { first: 7, r#in: 3, width: Width::NARROW };
        assert_eq!(make(&order), [7, 8, 9]);
        assert_eq!(spell_length(), 3);
        let mut room = [0; 3];
        fill(&order, &mut room);
        assert_eq!(room, [7, 7, 0]);
        assert_eq!((ones(Width::WIDE, Some(&[3, 7])), ones(Width::WIDE, None)), (5, -1));
        assert_eq!(weigh(&[1, 2, 3, 4], &[10, 100]), 730);
        let spans = [Span { start: 1, count: 20 }, Span { start: 300, count: 4000 }];
        assert_eq!(reach(&spans), 4321);

        assert!(catch_unwind(|| make(&Order { r#in: -1, ..order })).is_err());
        assert!(catch_unwind(|| fill(&order, &mut [0])).is_err());
        assert!(catch_unwind(|| ones(Width::WIDE, Some(&[3]))).is_err());
        assert!(catch_unwind(|| weigh(&[1, 2, 3], &[1, 1])).is_err());
        println!("done");
    }
    fn spell_length() -> usize { unsafe { spell(3) }.to_string().len() }
    """
    assert crate.run(program) == "done\n"
    crate.lint()
    assert crate.long_lines() == []


def function(params):
    return f"""structs: {{S: {{fields: [n: u32, x: f32]}}}}
functions: {{f: {{params: [n: u64, {params}]}}}}"""


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ("p: {type: u8*, computed_length: m}", "`m` names no parameter"),
        ("p: {type: u8*, computed_length: n.n}", "`n` has no fields"),
        ("s: S*, p: {type: u8*, computed_length: s.m}", "names no plain field of `S`"),
        ("s: S*, p: {type: u8*, computed_length: s.x}", "cannot be in a length"),
        ("p: {type: u8*, computed_length: 8 / n}", "may divide by zero"),
        ("p: {type: u8*, computed_length: n * n}", "more than 127 bits"),
        ("p: {type: u8*, computed_length: -1}", "cannot be negative"),
        ("p: {type: u8*, computed_length: n, length: n}", "two lengths"),
        ("p: {type: u8, computed_length: n}", "cannot have a length"),
        ("p: {type: u8*, stride: n}", "nothing says how many"),
        ("p: {type: u8*, length: n, stride: n}", "cannot be a stride"),
        ("k: u8, p: {type: void*, length: n, stride: k}", "has no size"),
    ],
)
def test_misuse(tmp_path, params, message):
    assert message in str(errors_of(write_api(tmp_path, function(params))))


def test_a_struct_that_may_be_null_gives_no_length(tmp_path):
    params = "s: {type: const S*, optional: true}, p: {type: u8*, computed_length: s.n}"
    assert "`s` may be null" in str(warnings_of(write_api(tmp_path, function(params))))


def test_renames_are_followed(tmp_path):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text(
        "format: 1\nedit: {make.order: {rename: wish}, reach.step: {rename: gap},"
        " Order.in: {rename: amount}}"
    )
    items = {item.name: item for item in load_api(API, overlay=[overlay]).items}
    assert items["make"].params[0].computed_length == "wish.amount"
    assert items["reach"].params[1].stride == "gap"


def test_an_overlay_can_ask_for_the_bare_pointer(tmp_path):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text(
        "format: 1\nedit: {ones.mask: {array: true}, reach.spans: {array: true}}"
    )
    items = {item.name: item for item in load_api(API, overlay=[overlay]).items}
    assert items["ones"].params[1].computed_length is None
    assert items["reach"].params[1].stride == ""


def test_import_and_diff(tmp_path):
    bindsmith.import_api(API, out=tmp_path / "same.yaml")
    assert bindsmith.diff(API, tmp_path / "same.yaml").changes == ()
    for old, new, level in [
        ("2 * count", "3 * count", "abi"),
        (", stride: step", "", "source"),
        ("computed_length: 2 * count", "array: true", "source"),
    ]:
        (tmp_path / "new.yaml").write_text(API.read_text().replace(old, new))
        changes = bindsmith.diff(API, tmp_path / "new.yaml").changes
        assert level in [change.level for change in changes], changes
