"""An argument or a field that C would misread is refused, by its name."""

import array
import copy
import ctypes
import inspect
import pickle
import pydoc
import traceback

import numpy as np
import pytest


@pytest.mark.parametrize(
    ("name", "least", "greatest"),
    [
        ("id_u8", 0, 255),
        ("id_mode", 0, 255),
        ("id_i32", -(2**31), 2**31 - 1),
        ("id_u32", 0, 2**32 - 1),
        ("id_size", 0, 2**64 - 1),
    ],
)
def test_an_integer_must_fit(checks, name, least, greatest):
    for call in getattr(checks, name), getattr(checks.raw, name):
        assert (call(least), call(greatest)) == (least, greatest)
        assert call(np.uint8(7)) == call(ctypes.c_int16(7)) == 7
        for number in least - 1, greatest + 1, np.int64(-(2**40)):
            with pytest.raises(OverflowError, match=f"x must be from {least} to"):
                call(number)
        for wrong in 1.0, "1", None:
            with pytest.raises(TypeError, match="x: expected an integer"):
                call(wrong)


def test_so_must_an_element_an_address_and_a_variadic_one(checks):
    with pytest.raises(OverflowError, match=r"v\[1\] must be"):
        checks.sum([0, 2**31])
    with pytest.raises(OverflowError, match="x must be"):
        checks.id_address(2**64)
    room = bytearray(64)
    size = checks.format(room, "%llu %d", 2**64 - 1, np.int16(-3))
    assert room[:size] == b"18446744073709551615 -3"
    with pytest.raises(OverflowError, match="variadic argument 2"):
        checks.format(room, "%d %llu", 1, 2**64)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("tag", 256),
        ("tag", -1),
        ("mode", 256),
        ("low", 4),
        ("low", -5),
        ("small", [256]),
    ],
)
def test_so_must_a_field(checks, field, value):
    mixed = checks.Mixed()
    with pytest.raises(OverflowError, match=f"Mixed.{field}"):
        setattr(mixed, field, value)
    with pytest.raises(OverflowError):
        checks.Mixed(**{field: value})
    with pytest.raises(OverflowError):
        mixed.small[1] = 256
    with pytest.raises(OverflowError):
        mixed.small[:] = [1, 256]
    assert not any(bytes(mixed))


@pytest.mark.parametrize(
    ("name", "buffer"),
    [
        ("sum_u8", np.array([1, 2, 300])),
        ("sum_u8", np.array([1.0, 2.0])),
        ("sum_u8", np.array([-1], np.int8)),
        ("sum_u8", array.array("H", [1])),
        ("sum_u8", (ctypes.c_int32 * 2)()),
        ("sum", np.array([4_000_000_000], np.uint32)),
        ("sum", np.array([1, 2], object)),
        ("sum", np.array([1], ">i4")),
        ("sum", bytearray(4)),
        ("length_of_any", np.array([1, 2], object)),
    ],
)
def test_a_buffer_must_have_the_right_elements(checks, name, buffer):
    with pytest.raises(TypeError, match=r"^[vp]: expected"):
        getattr(checks, name)(buffer)


def test_right_buffers_pass(checks):
    frozen = np.arange(4, dtype=np.int32)
    frozen.flags.writeable = False
    assert checks.sum(frozen) == checks.sum(array.array("i", [6])) == 6
    kinds = b"\1\2", bytearray(b"\1\2"), memoryview(b"\1\2"), np.array([1, 2], np.uint8)
    assert [checks.sum_u8(each) for each in kinds] == [3] * 4
    with pytest.raises(ValueError, match="v must be aligned"):
        checks.sum(np.ndarray(1, np.int32, bytearray(9), 1))


def test_what_is_written_must_be_writable(checks):
    frozen = np.ones(3, np.int32)
    frozen.flags.writeable = False
    for call in checks.twice, checks.bump, lambda v: checks.twice_bare(3, v):
        with pytest.raises(TypeError, match=r"[vp] is written to"):
            call(frozen)
    for wrong in (1,), None, []:
        with pytest.raises((TypeError, ValueError), match=r"^p\b"):
            checks.bump(wrong)
    with pytest.raises(TypeError, match="into is written to"):
        checks.format(b"1234", "a")


def test_bytes_are_never_written_to(checks):
    data, single = bytes([104, 105]), bytes([97])
    for call in checks.scribble, checks.scribble_chars, checks.raw.scribble:
        call(data, 2)
        call(single, 1)
    checks.scan("X", data)
    assert (list(data), list(single)) == ([104, 105], [97])


def test_what_is_written_to_a_list_reaches_it(checks):
    one, bare, raw, rows, points = [5], [1, 2], [3], [[1], [2]], [checks.Point(1, 1)]
    checks.bump(one)
    checks.twice_bare(2, bare)
    checks.raw.twice(1, raw)
    checks.twice_rows(rows)
    checks.move(points)
    assert (one, bare, raw, rows) == ([6], [2, 4], [6], [[2], [4]])
    assert points == [checks.Point(2, 1)]


def test_text(checks):
    for call in checks.length_of, checks.length_of_chars, checks.length_of_any:
        assert call("grün") == call("grün".encode()) == 5
    for call in checks.length_of, checks.length_of_chars:
        assert call(memoryview(bytearray(b"a" * 32))[:3]) == 3
        with pytest.raises(ValueError, match="p has a NUL"):
            call("a\0b")
    for wrong in b"a\0b", bytearray(b"a\0b"):
        with pytest.raises(ValueError, match="p has a NUL"):
            checks.length_of(wrong)
    for wrong in None, 5, 0, 1.5, ctypes.c_char_p():
        with pytest.raises(TypeError, match="p: expected text"):
            checks.length_of(wrong)
    room = bytearray(20)
    assert room[: checks.format(room, "%s!", "grün")].decode() == "grün!"


def test_text_in_fields(checks):
    with pytest.raises(ValueError, match=r"List\.name has a NUL"):
        checks.List(name="a\0b")
    for long in "abcd", b"abcde":
        with pytest.raises(ValueError, match=r"Mixed\.name"):
            checks.Mixed(name=long)
    mixed = checks.Mixed(name="abc")
    mixed.name = "d"
    assert mixed.name == b"d" and mixed == checks.Mixed(name=b"d")


def test_inputs_and_outputs_must_not_overlap(checks):
    square, row = np.arange(4.0).reshape(2, 2), np.arange(6, dtype=np.int32)
    for output in square, square[:]:
        with pytest.raises(ValueError, match="`C` is written to, and overlaps `A`"):
            checks.transpose(square, output)
    with pytest.raises(ValueError, match="into is written to, and overlaps source"):
        checks.reverse(row[2:5], row[:3])
    checks.reverse(row[3:], row[:3])
    assert row.tolist() == [0, 1, 2, 2, 1, 0]
    assert checks.transpose(square).tolist() == [[0, 2], [1, 3]]


def test_a_misspelt_field_is_an_error(checks):
    for record in checks.Point(), checks.Lanes(), checks.Tree().list:
        with pytest.raises(AttributeError):
            record.X = 5

    class Labelled(checks.Point):
        pass

    point = Labelled(1, 2)
    point.label = "own"
    checks.move(point)
    assert point == checks.Point(2, 2)


def test_records_compare_by_value(checks):
    point, mixed = checks.Point(1, 2), checks.Mixed(ratio=0.0)
    assert point == checks.Point(1, 2) != checks.Point(2, 1) and point != (1, 2)
    assert point == copy.copy(point) == pickle.loads(pickle.dumps(point))
    padded = checks.Mixed(ratio=-0.0)
    ctypes.memset(ctypes.addressof(padded) + 9, 255, 7)
    assert padded == mixed != checks.Mixed(low=1)

    def tree(last):
        return checks.Tree(branches=[checks.List(items=[1, last], name="a")])

    assert tree(2) == tree(2) != tree(3)


def test_over_aligned_records_are_aligned(checks):
    made = [checks.Lanes() for _ in range(20)]
    made += map(copy.copy, made[:])
    made += [checks.Lanes.from_buffer_copy(bytes(64)) for _ in range(20)]
    made += [(checks.Lanes * 2)()[1] for _ in range(20)]
    made += [[checks.Lanes()]] * 20
    assert {checks.address_of_lanes(each) % 64 for each in made} == {0}
    assert {checks.make_lanes().v[0] for _ in range(20)} == {0}
    room = bytearray(256)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(room)) % 64 + 8
    with pytest.raises(ValueError, match="x must be aligned to 64"):
        checks.address_of_lanes(checks.Lanes.from_buffer(room, start))


def test_the_source_shows(checks):
    assert inspect.getsource(checks.Point).startswith("class Point(")
    assert "def id_u8(" in inspect.getsource(checks.id_u8)
    with pytest.raises(OverflowError) as caught:
        checks.id_u8(256)
    frame = traceback.extract_tb(caught.tb)[1]
    assert frame.name == "id_u8" and "_rt.integer(x" in frame.line


def test_parameters_have_their_docs(workshop):
    api = workshop.load(
        """
        format: 1
        structs: {Bare: {fields: [n: i32]}}
        functions:
          split:
            doc: Splits a number.
            params:
              - x: {type: f64, doc: "The number.\\nAny will do."}
              - whole: {type: f64*, dir: out, doc: Its whole part.}
          quiet: {params: [n: {type: i32, doc: A count.}]}
        """,
        "documented",
    )
    assert inspect.getdoc(api.split) == (
        "Splits a number.\n\nArgs:\n    x: The number.\n        Any will do.\n\n"
        "Returns:\n    whole: Its whole part."
    )
    assert (inspect.getdoc(api.quiet), api.Bare.__doc__) == (
        "Args:\n    n: A count.",
        None,
    )


def test_a_function_can_keep_the_gil(workshop):
    api = workshop.load(
        """
        format: 1
        keep_gil: true
        functions:
          holds: {symbol: PyGILState_Check, returns: i32}
          lets_go: {symbol: PyGILState_Check, returns: i32, keep_gil: false}
          PyErr_NoMemory: {returns: void*}
        """,
        "gil",
    )
    assert (api.holds(), api.raw.holds(), api.lets_go()) == (1, 1, 0)
    with pytest.raises(MemoryError):
        api.PyErr_NoMemory()


def test_an_overlay_can_say_so_of_a_header(workshop):
    header, overlay = (
        workshop.folder / "cpython.h",
        workshop.folder / "gil.overlay.yaml",
    )
    header.write_text("int PyGILState_Check(void);\nvoid *PyDict_New(void);\n")
    overlay.write_text("format: 1\nkeep_gil: true\n")
    api = workshop.load(header, "cpython", overlay=overlay)
    assert api.PyGILState_Check() == 1
    assert ctypes.cast(api.PyDict_New(), ctypes.py_object).value == {}


@pytest.mark.parametrize("com", ["platform", "microsoft"])
def test_so_can_a_method(workshop, com):
    api = workshop.load(
        f"""
        format: 1
        com: {com}
        interfaces:
          IAsk: {{methods: [Holds: {{returns: i32, keep_gil: true}}, LetsGo: i32]}}
        """,
        f"gil_{com}",
    )
    source = workshop.folder / "ask.c"
    attribute = "__attribute__((ms_abi))" * (com == "microsoft")
    source.write_text(
        f"int PyGILState_Check(void);\nstatic {attribute} int ask(void *self)"
        " { return PyGILState_Check(); }\nstatic void *vtable[] = {ask, ask};"
        "void *asker = vtable;"
    )
    asker = ctypes.c_void_p.in_dll(ctypes.CDLL(workshop.compile(source)), "asker")
    face = api.IAsk.from_raw(ctypes.addressof(asker))
    assert (face.Holds(), face.LetsGo()) == (1, 0)


@pytest.mark.parametrize("wrong, error", [(5, TypeError), ("a\0b", ValueError)])
def test_text_is_checked_in_lists_fields_and_results(checks, wrong, error):
    assert checks.total_length(["ab", b"c"]) == 3
    with pytest.raises(error, match=r"texts\[1\]"):
        checks.total_length(["ab", wrong])
    with pytest.raises(error, match=r"List\.name"):
        checks.List(name=wrong)
    with pytest.raises(error, match="the callback's result"):
        checks.Namer(lambda x: wrong)(0)


def test_a_buffer_in_a_text_field_needs_its_nul(checks):
    text = memoryview(bytearray(b"abc\0"))
    assert checks.List(name=text).name == b"abc"
    with pytest.raises(ValueError, match="needs a NUL"):
        checks.List(name=text[:2])


def test_bytes_are_not_written_to_through_their_pointer(checks):
    data = bytes(range(1, 9))
    checks.scribble(ctypes.c_char_p(data), 4)
    assert list(data) == [*range(1, 9)]


def test_a_numpy_array_of_records(checks):
    points = np.zeros(1, checks.Point)
    checks.move(points)
    assert points["x"][0] == 1
    with pytest.raises(TypeError, match="elements of Point"):
        checks.move(np.zeros(1, [("x", "f4"), ("y", "f4")]))


def test_help_shows_the_fields_of_a_record(checks):
    assert list(inspect.signature(checks.Point).parameters) == ["x", "y"]
    assert "Return an attribute" not in pydoc.render_doc(checks.Point)
