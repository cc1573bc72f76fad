"""Slices, text, owners, errors and what records keep alive, against a library in C."""

import array
import ctypes
import errno
import gc
import pathlib

import numpy as np
import pytest

from tests.python.conftest import NATIVE


@pytest.fixture(scope="module")
def api(workshop):
    return workshop.load(NATIVE / "idioms.yaml", "idioms", workshop.compile("idioms.c"))


def test_a_slice_is_any_sequence_or_buffer_of_its_type(api):
    floats = (ctypes.c_float * 2)(1, 2)
    for a in [1, 2], (1, 2), range(1, 3), floats, array.array("f", [1, 2]):
        assert api.dot(a, b=np.array([10, 100], "f4")) == 210
    assert (api.dot([1, 2]), api.dot([]), api.trio([1, 2, 3])) == (3, 0, 6)
    for wrong in np.ones(2), np.ones(2, "i4"), np.ones(2, ">f4"), b"12345678", "ab", 5:
        with pytest.raises(TypeError, match="elements of float32"):
            api.dot(wrong)
    with pytest.raises(ValueError, match="contiguous"):
        api.dot(np.ones(4, "f4")[::2])


def test_a_length_counts_elements_or_bytes_and_may_be_shared(api):
    assert api.size_of([1, 2, 3]) == 12
    with pytest.raises(ValueError, match="a and b must have the same length"):
        api.dot([1, 2], [1])
    with pytest.raises(OverflowError, match="count cannot hold a length of 256"):
        api.dot([0] * 256)
    with pytest.raises(ValueError, match="needs 3 elements, not 2"):
        api.trio([1, 2])
    with pytest.raises(TypeError, match="needs a length"):
        api.dot(ctypes.pointer(ctypes.c_float()))


def test_a_buffer_is_filled_and_a_failure_tells_the_length(api):
    for room in [9] * 4, np.full(4, 9, "i4"):
        assert api.squares(room) == 3 and list(room) == [0, 1, 4, 9]
    with pytest.raises(OSError, match="squares") as caught:
        api.squares()
    assert (caught.value.errno, caught.value.results) == (errno.ERANGE, (3,))
    with pytest.raises(TypeError, match="written to"):
        api.squares((0, 0, 0))


def test_a_plain_pointer_takes_memory_and_never_writes_to_bytes(api):
    kinds = b"a", bytearray(b"a"), [97], "a", ctypes.create_string_buffer(b"a")
    assert [api.first_byte(data) for data in kinds] == [97] * 5
    fixed, open_ = b"ab", bytearray(b"ab")
    api.scribble(fixed)
    api.scribble(open_)
    open_ += b"c"
    assert (fixed[0], open_) == (97, b"!bc")
    assert api.doubled(2**40) == api.doubled(ctypes.c_int64(2**40)) == 2**41


def test_text(api):
    for echo in api.narrow, api.utf16, api.wide:
        assert echo("grün 😀") == "grün 😀"
        with pytest.raises(ValueError, match="NUL"):
            echo("a\0b")
    assert api.second_unit("😀") == 0xDE00
    assert (api.narrow(), api.narrow(pathlib.Path("a/b"))) == (None, "a/b")
    assert api.narrow(api.narrow(b"\xff")) == "\udcff"
    api.closings()
    assert (api.greet(), api.closings()) == ("grün", 1)


def test_a_handle_closes_once(api):
    api.closings()
    with api.ticket_open(7) as ticket:
        assert ticket and ticket == 7 and api.closings() == 0
        kept = {ticket}
        assert 7 in kept
    assert ticket in kept and 7 not in kept
    kept.clear()
    ticket.close()
    with pytest.raises(ValueError, match="closed"):
        api.ticket_close(ticket)
    del ticket
    assert api.closings() == 1
    api.ticket_open(7)
    assert api.closings() == 1
    api.ticket_close(api.ticket_open(7))
    assert api.closings() == 1
    assert (api.ticket_peek(7), api.ticket_open(8).detach()) == (7, 8)
    assert api.closings() == 0
    assert (api.box_read(api.box_open()), api.closings()) == (42, 1)


@pytest.mark.parametrize("invalid", [0, -1])
def test_a_handle_has_several_invalid_values(api, invalid):
    api.closings()
    with pytest.raises(FileNotFoundError, match="ticket_open"):
        api.ticket_open(invalid)
    assert not api.ticket_try(invalid) and api.closings() == 0
    assert api.raw.ticket_open(invalid) == invalid
    assert ctypes.get_errno() == errno.ENOENT


def test_a_handle_that_the_call_leaves_alone_is_not_closed(api):
    api.closings()
    assert api.descriptor_try() == -1 and api.closings() == 0


def test_codes_have_names(api):
    assert api.code(1) == 1
    with pytest.raises(api.ComError, match=r"\(E_INVALIDARG\): Invalid argument"):
        api.code(0x80070057)
    with pytest.raises(api.ComError) as caught:
        api.code(api.E_SULKING)
    assert (caught.value.name, caught.value.code) == ("E_SULKING", api.E_SULKING)


def test_a_record_keeps_what_it_points_to(api):
    api.closings()
    label = api.Label(text="ab😀", name="first" * 20, ticket=api.ticket_open(3))
    shelf = api.Shelf(labels=[label, api.Label()])
    label.name = "second"
    del label
    gc.collect()
    litter = [bytes([n]) * 100 for n in range(200)]
    kept = shelf.labels[0]
    assert (shelf.count, kept.size, kept.name) == (2, 8, b"first" * 20)
    assert kept.text[:2] == [97, 98] and litter and api.closings() == 0
    del shelf, kept
    gc.collect()
    assert api.closings() == 1
    with pytest.raises(ValueError, match="count is 3"):
        api.Shelf(count=3, labels=[api.Label()])
    with pytest.raises(OverflowError):
        api.Label(text="x" * 128)


def test_a_callback_gives_a_record_or_a_code(api):
    assert api.make(lambda x: api.Span(x, 40)) == 41.5
    assert api.ask(lambda n: None) == 0

    def refuse(n):
        raise api.ComError(api.E_SULKING)

    assert api.ask(refuse) == api.E_SULKING
    with pytest.raises(ZeroDivisionError):
        api.ask(lambda n: 1 // n)
    with pytest.raises(TypeError, match="the callback's result"):
        api.ask(lambda n: "no")


def test_a_destructor_serves_the_calls_that_are_on_its_targets(workshop):
    api = workshop.load(
        """
        format: 1
        functions:
          free: {targets: linux, params: [it: void*]}
          strdup:
            targets: linux
            params: [text: {type: const char*, string: true}]
            returns: char*
            string: true
            free: free
          anywhere: {symbol: strdup, params: [text: const char*], returns: char*, string: true, free: free}
          malloc: {targets: linux, params: [size: usize], returns: void*, free: free}
        """,
        "destructors",
    )
    with api.malloc(8) as memory:
        assert memory.value
    assert api.strdup("copied") == "copied"
    # Its destructor is missing on some of its targets, so the user gets the address.
    kept = api.anywhere(b"kept")
    assert ctypes.string_at(kept) == b"kept"
    api.free(kept)
