"""Chains in Python, against a C library that walks them."""

import copy
import gc
import weakref
from pathlib import Path

import pytest

from tests.python.conftest import workshop  # noqa: F401

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def api(workshop):  # noqa: F811
    library = workshop.compile(HERE / "orders.c")
    return workshop.load(HERE / "orders.yaml", "orders", library, strict=True)


def test_one_struct_or_a_list(api):
    assert api.order_digits(api.Order(next=api.Wrap(value=7))) == 1_27
    order = api.Order(next=[api.Wrap(value=7), api.Note(value=8)])
    assert api.order_digits(order) == 1_27_38
    assert [each.value for each in order.next] == [7, 8]
    order.next = order.next[::-1]
    assert api.order_digits(order) == 1_38_27
    order.next = []
    assert api.order_digits(order) == 1 and order.next is None


def test_a_member_brings_its_own_chain(api):
    box = api.Box(value=1, next=api.Wrap(value=2))
    assert api.order_digits(api.Order(next=[box, api.Note(value=3)])) == 1_41_22_33
    assert api.order_digits(api.Order(next=box)) == 1_41_22


def test_the_callee_fills_the_structs_themselves(api):
    price = api.Price()
    api.stock_fill(api.Stock(next=price))
    assert price.value == 106


def test_a_head_and_its_copy_keep_the_chain_alive(api):
    structs = [api.Wrap(value=7), api.Note(value=8)]
    alive = list(map(weakref.ref, structs))
    order = copy.copy(api.Order(next=structs))
    del structs
    gc.collect()
    assert all(each() is not None for each in alive)
    assert api.order_digits(order) == 1_27_38
    del order
    assert all(each() is None for each in alive)


def test_a_wrong_type_raises_and_changes_nothing(api):
    order = api.Order(next=api.Note(value=8))
    for wrong in (api.Price(), [api.Wrap(), api.Price()], api.Line(), b"", [None]):
        with pytest.raises(TypeError, match=r"Order.next: .* does not extend Order"):
            order.next = wrong
    with pytest.raises(ValueError, match="twice"):
        order.next = [api.Wrap()] * 2
    assert api.order_digits(order) == 1_38


def test_a_chain_in_use_is_not_changed_by_another(api):
    wrap, note = api.Wrap(value=7), api.Note(value=8)
    first, same = api.Order(next=[wrap, note]), api.Order(next=[wrap, note])
    del same
    with pytest.raises(ValueError, match="in another chain"):
        api.Order(next=wrap)
    assert api.order_digits(api.Order(next=copy.copy(wrap))) == 1_27
    assert api.order_digits(first) == 1_27_38
    with pytest.raises(ValueError, match="in the middle"):
        wrap.next = None
    del first
    assert wrap.next is None
    assert api.order_digits(api.Order(next=wrap)) == 1_27


@pytest.mark.slow
def test_the_hints_take_a_struct_or_a_list(api, workshop, tmp_path):  # noqa: F811
    program = tmp_path / "use.py"
    program.write_text(
        "import orders\n"
        "orders.Order(next=orders.Wrap()).next = [orders.Wrap(), orders.Note()]\n"
    )
    assert workshop.mypy(Path(api.__file__).parents[1], "orders", program) == []
