"""Buffers, defaults and descriptors in Python, against a C library."""

import gc

import pytest

from tests.python.conftest import litter

pytestmark = pytest.mark.slow


def test_a_record_starts_with_its_defaults(pantry):
    litter()
    assert pantry.options_are_defaults(pantry.Options()) == 1
    assert pantry.options_are_defaults(pantry.Options(version=4)) == 0
    assert pantry.Jar(number=2).kind == pantry.KIND_JAR


def test_text_in_an_array(pantry):
    label = pantry.Label()
    pantry.label_fill(label)
    assert (label.name_text, label.wide_text) == ("12345678", "αβγδ")
    for field, text in [("name", "abcdefgh"), ("name", "a\0b"), ("wide", "😀😀")]:
        with pytest.raises(ValueError, match=field):
            setattr(label, f"{field}_text", text)
    assert label.name_text == "12345678"
    label.name_text, label.wide_text = "é", "a😀"
    assert bytes(label)[:17] == b"\xc3\xa9" + bytes(6) + b"a\0=\xd8\0\xde\0\0!"
    assert (label.name, label.wide_text) == (b"\xc3\xa9", "a😀")


@pytest.mark.parametrize(
    "stock", [(0, 0, 0), (3, 0, 0), (2, 1, 1), (1, 2, 3), (5, -3, 1)]
)
def test_the_count_may_change_between_calls(pantry, stock):
    def asked(function, *arguments):
        pantry.stock_set(*stock)
        return function(*arguments)

    last = stock[0] + stock[1] * stock[2]
    status, jars = asked(pantry.list_jars)
    litter()
    assert (status, [jar.number for jar in jars]) == (pantry.DONE, [*range(last)])
    assert asked(pantry.list_numbers, 10) == [*range(10, 10 + last)]
    status, kinds = asked(pantry.list_kinds)
    assert (status, kinds) == (42, [pantry.KIND_TIN] * last)
    assert all(type(kind) is pantry.Kind for kind in kinds)
    for prefix in ("", "é "):
        assert asked(pantry.describe, prefix) == prefix + "abcdefghij"[:last]


def test_asking_twice_stops_when_it_cannot_work(pantry):
    pantry.stock_set(-1, 0, 0)
    assert pantry.describe("") is None
    assert pantry.list_jars() == (pantry.BROKEN, [])
    pantry.stock_set(256, 0, 0)
    with pytest.raises(OverflowError, match="256"):
        pantry.list_kinds()
    with pytest.raises(RuntimeError, match="numbers changes on every call"):
        pantry.never_enough()


def test_text_and_bytes_that_the_wrapper_makes_room_for(pantry):
    assert pantry.describe_wide() == "h😀"
    assert (pantry.motto(0), pantry.motto(1)) == ("abc", "abcdefgh")
    assert pantry.digest() == b"\1\0\2\3"


def test_an_allocation_is_copied_and_freed(pantry):
    assert pantry.make_numbers(4) == (pantry.DONE, [0, 1, 4, 9])
    assert pantry.make_numbers(0) == (pantry.DONE, [])
    assert (pantry.make_bytes(2), pantry.make_bytes(0)) == (b"xx", None)
    with pytest.raises(ValueError, match="length of -2"):
        pantry.make_bytes(-2)
    assert pantry.live_blocks() == 0


def test_an_allocation_lives_while_its_pointers_do(pantry):
    second = pantry.make_words()[1]
    gc.collect()
    assert (pantry.live_blocks(), second[:3]) == (1, b"two")
    del second
    gc.collect()
    assert pantry.live_blocks() == 0


def test_the_librarys_own_memory_is_copied(pantry):
    (jar,) = pantry.peek_jars()
    jar.number += 1
    assert (jar.number, pantry.spare.number) == (12, 11)
    assert pantry.peek_text() == "a\0b"
    assert [pantry.row(number) for number in (2, 0, -1)] == [[-1, 2], [], None]
    assert pantry.magic() == b"PK\3\4"


def test_a_cursor(pantry):
    source = pantry.Source(data=[1, 2, 4])
    assert pantry.source_read(source) == 3
    assert (source.data_done, source.data_left) == ([1, 2], [4])
    source.data = [8]
    assert (source.at, pantry.source_read(source)) == (0, 8)
    source.at = 2
    with pytest.raises(ValueError, match="source: in Source, at is 2, and size is 1"):
        pantry.source_read(source)
    with pytest.raises(ValueError, match="data has a length of 0, and size is 5"):
        pantry.source_read(pantry.Source(size=5))


def test_a_length_past_its_memory_is_refused_however_it_is_passed(pantry):
    piece = pantry.Piece(values=[1, 2, 3])
    calls = [
        lambda: pantry.piece_sum(piece),
        lambda: pantry.piece_sum_by_value(piece),
        lambda: pantry.pieces_sum([pantry.Piece(), piece]),
        lambda: pantry.pieces_sum((pantry.Piece * 1)(piece)),
    ]
    piece.count = 2
    assert [call() for call in calls] == [3] * 4
    piece.count = 4
    calls.append(lambda: pantry.batch_sum(pantry.Batch("", [piece], total=[0])))
    for call in calls:
        with pytest.raises(
            ValueError, match="values has a length of 3, and count is 4"
        ):
            call()


def test_assigning_to_a_variable_writes_to_it(pantry):
    pantry.level = 5
    assert (pantry.level_now(), pantry.level.value) == (5, 5)
    with pytest.raises(OverflowError):
        pantry.level = 1 << 40
    with pytest.raises(AttributeError, match="constant"):
        pantry.limit = 1
    with pytest.raises(AttributeError, match="cannot replace spare"):
        pantry.spare = pantry.Jar()


def test_its_types_check(pantry, workshop):
    program = workshop.roots["pantry"] / "user.py"
    program.write_text(
        "import pantry\n"
        "numbers: list[int] = pantry.list_numbers(1)\n"
        "name: str = pantry.Label().name_text\n"
        "wrong: str = pantry.describe('')\n"
    )
    (complaint,) = workshop.mypy(program.parent, program)
    assert "user.py:4" in complaint
