"""Fields with lengths are bounded, and what a pointer points at lives as long as it does."""

import copy
import ctypes
import gc
import weakref

import numpy as np
import pytest

from tests.python.conftest import litter

ITEMS = list(range(1, 26))
TOTAL = sum(ITEMS) + 100


def full(checks):
    return checks.List(items=ITEMS, name="n" * 100)


def test_a_field_with_a_length_is_a_sequence(checks):
    items = checks.List(items=[4, 5, 6]).items
    assert (len(items), list(items), items[-1], items[1:]) == (3, [4, 5, 6], 6, [5, 6])
    assert items == [4, 5, 6] and items[::-1] == [*reversed(items)] and 5 in items
    assert checks.sum(items) == 15 and list(checks.List().items) == []
    for index in 3, -4:
        with pytest.raises(IndexError):
            items[index]
        with pytest.raises(IndexError):
            items[index] = 0
    with pytest.raises(OverflowError):
        items[0] = 2**31


def test_lengths_of_text_and_fixed_lengths(checks):
    blob = checks.Blob(text=b"a\0b", pair=[1, 2])
    assert (blob.size, blob.text, list(blob.pair)) == (3, b"a\0b", [1, 2])
    with pytest.raises(ValueError, match="pair has a length of 1, and needs 2"):
        blob.pair = [1]


def test_a_length_that_outgrows_its_memory_is_an_error(checks):
    short = checks.List(items=[1])
    short.count = 9
    with pytest.raises(ValueError, match="items has a length of 1, and count is 9"):
        short.items[5]


def test_clearing_a_field_clears_its_length(checks):
    record = checks.List(items=[1, 2])
    record.items = None
    assert record.count == checks.list_sum(record) == 0


def test_a_pointer_without_a_length_cannot_be_iterated(checks):
    with pytest.raises(TypeError, match="no length"):
        list(checks.Tree(next=checks.Tree()).next)


def into_array(checks, source):
    tree = checks.Tree()
    tree.rows[1] = source
    return tree.rows[1]


def into_slice(checks, source):
    rows = (checks.List * 2)()
    rows[:1] = [source]
    return rows[0]


def through_pointer(checks, source):
    tree = checks.Tree(next=checks.Tree())
    tree.next.contents.list = source
    return tree.next[0].list


def through_span(checks, source):
    tree = checks.Tree(branches=[checks.List()])
    tree.branches[0] = source
    return tree.branches[0]


def through_ctypes_pointer(checks, source):
    target = checks.List()
    ctypes.pointer(target).contents.items = source.items
    ctypes.pointer(target)[0].name = source.name
    return target


def assigned_by_c(checks, source):
    tree = checks.Tree()
    checks.list_assign(tree.list, source)
    return tree.list


def assigned_by_the_raw_call(checks, source):
    target = checks.List()
    checks.raw.list_assign(target, source)
    return target


def assigned_by_c_through_pointers(checks, source):
    target = checks.List()
    checks.list_assign(ctypes.pointer(target), ctypes.pointer(source))
    return target


COPIES = [
    assigned_by_the_raw_call,
    assigned_by_c_through_pointers,
    assigned_by_c,
    into_array,
    into_slice,
    through_pointer,
    through_span,
    through_ctypes_pointer,
    lambda checks, source: checks.List(items=source.items, name=source.name),
    lambda checks, source: checks.Tree(list=source).list,
    lambda checks, source: checks.Tree(rows=[source]).rows[0],
    lambda checks, source: checks.Tree(rows=checks.Tree(rows=[source]).rows).rows[0],
    lambda checks, source: checks.Tree(branches=[source]).branches[0],
    lambda checks, source: (checks.List * 1)(source)[0],
    lambda checks, source: copy.copy(source),
    lambda checks, source: copy.deepcopy(source),
    lambda checks, source: checks.List.from_buffer_copy(source),
    lambda checks, source: checks.list_copy(source),
    lambda checks, source: checks.list_copy([source]),
    lambda checks, source: checks.raw.list_copy(source),
]


@pytest.mark.parametrize("copy_of", COPIES)
def test_a_copy_outlives_changes_to_its_source(checks, copy_of):
    source = full(checks)
    made = copy_of(checks, source)
    source.items, source.name = [0], "other"
    del source
    rubbish = litter()
    assert checks.list_sum(made) == TOTAL and rubbish


def test_elements_pointers_and_addresses_keep_their_memory(checks):
    tree = checks.Tree(branches=[full(checks)], data=b"d" * 50)
    element, items, other = tree.branches[0], tree.branches[0].items, checks.Tree()
    other.data = tree.data
    returned = checks.id_ints(ITEMS)
    tree.branches, tree.data = [], None
    rubbish = litter()
    assert (checks.list_sum(element), list(items)) == (TOTAL, ITEMS) and rubbish
    assert (checks.tree_sum(other), returned[:25]) == (50, ITEMS)


def test_elements_can_be_swapped(checks):
    tree = checks.Tree(rows=[full(checks), checks.List(items=[7])])
    tree.rows[:] = [tree.rows[1], tree.rows[0]]
    rubbish = litter()
    assert [checks.list_sum(row) for row in tree.rows] == [7, TOTAL] and rubbish


def test_memory_goes_with_the_last_pointer_to_it(checks):
    numbers = np.arange(3, dtype=np.int32)
    gone = weakref.ref(numbers)
    first = checks.List(items=numbers)
    tree = checks.Tree(rows=[first])
    del numbers
    first.items = None
    assert gone() is not None
    gc.disable()
    try:
        tree.rows[0] = checks.List()
        assert gone() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("data", [b"", b"abc", b"0123456789"])
def test_the_buffer_of_a_field_is_its_numbers_and_not_its_address(checks, data):
    field = checks.Chunk(data=data or None).data
    assert bytes(field) == bytearray(field) == memoryview(field).tobytes() == data
    assert np.asarray(field).tolist() == list(data) and bool(field) == bool(data)
    assert ctypes.cast(field, ctypes.POINTER(ctypes.c_uint8))[: len(data)] == [*data]
    other = checks.Chunk(data=b"x")
    other.data = field
    assert other.data == data


def test_bytes_of_a_field_of_records(checks):
    branch = checks.List(count=7)
    assert bytes(checks.Tree(branches=[branch]).branches) == bytes(branch)


def test_a_field_of_a_closed_record_is_refused(checks):
    with checks.chunk_new() as chunk:
        data, pointer = chunk.data, chunk.value
        assert bytes(data) == b"abc"
    for use in bytes, list, checks.sum_u8:
        with pytest.raises(ValueError, match="closed"):
            use(data)
    with pytest.raises(ValueError, match="closed"):
        pointer[0]


def test_arrays_are_copied_compared_and_aligned(checks):
    rows = copy.copy(checks.Tree(rows=[full(checks)]).rows)
    rows = type(rows).from_buffer_copy(rows)
    noise = litter()
    assert checks.list_sum(rows[0]) == TOTAL and noise
    assert checks.Mixed(small=[1, 2]).small == [1, 2] != checks.Mixed().small
    grids = [(checks.Lanes * 2 * 2)() for _ in range(20)]
    grids += [type(grid).from_buffer_copy(bytes(grid)) for grid in grids]
    assert not any(ctypes.addressof(grid) % 64 for grid in grids)
