"""One of each kind of item, against declarations that gcc compiled."""

import ctypes
import enum
import gc
import math
import sys
import uuid

import pytest

from tests import toolchains

SOURCE = toolchains.ROOT / "tests/data/everything.yaml"


@pytest.fixture(scope="module")
def library(workshop):
    return workshop.compile("everything.c")


@pytest.fixture(scope="module")
def c(library):
    return ctypes.CDLL(library)


@pytest.fixture(scope="module")
def api(workshop, library):
    return workshop.load(SOURCE, "everything", library)


def test_layouts_are_the_compilers(api, c):
    c.layouts.restype = ctypes.c_char_p
    lines = c.layouts().decode().splitlines()
    assert len(lines) > 30
    for name, what, number in map(str.split, lines):
        record, expected = getattr(api, name), int(number)
        if what == "size":
            assert ctypes.sizeof(record) == expected, name
        elif what == "align":
            reachable = expected if sys.version_info >= (3, 13) else min(expected, 16)
            assert ctypes.alignment(record) == reachable, name
        else:
            assert getattr(record, what).offset == expected, (name, what)


@pytest.mark.parametrize(
    "values", [(5, -3, 1, -1), (7, 0xFFFF, 2, -2), (0, -(1 << 16), 0, 1)]
)
@pytest.mark.parametrize("background", [0, 255])
def test_bit_fields_are_the_compilers(api, c, values, background):
    start = bytes([background]) * ctypes.sizeof(api.Lamp)
    ours, theirs = api.Lamp.from_buffer_copy(start), api.Lamp.from_buffer_copy(start)
    ours.mode, ours.level, ours.lit, ours.gear = values
    c.fill_lamp(ctypes.byref(theirs), *values)
    assert bytes(ours) == bytes(theirs)
    read = (ctypes.c_int * 4)()
    c.read_lamp(ctypes.byref(ours), read)
    assert [ours.mode, ours.level, ours.lit, ours.gear] == list(read)
    assert type(ours.gear) is api.Gear


def test_constructors_and_repr(api):
    event = api.Event(source=1, dy=2)
    assert (event.raw, event.payload.motion.dy) == (2 << 16, 2)
    assert repr(api.Pair(1, y=2)) == "Pair(x=1.0, y=2.0)"
    assert "gear=Gear.GEAR_DRIVE" in repr(api.Lamp(gear=1))
    assert "bytes=[1, 2, 0," in repr(api.Number(bytes=[1, 2]))
    assert api.Portable(grid=[[1], [2, 3]]).grid[1][1] == 3
    with pytest.raises(TypeError, match="no member 'z'"):
        api.Pair(z=1)


def test_a_name_has_the_definition_of_this_architecture(api):
    assert (ctypes.sizeof(api.Context), api.Context.sp.offset) == (24, 16)


def test_a_flexible_array_reads_past_its_record(api):
    message = api.Message.from_buffer(bytearray(b"\3\0\0\0abc"))
    assert message.text[: message.size] == b"abc"


def test_constants(api):
    assert (2**64 - 1, -(2**63), math.inf) == (api.ALL_BITS, api.LOWEST, api.ENDLESS)
    assert api.Pair(x=0.1).x == api.TENTH
    assert api.GREETING == 'grün "quoted" back\\slash\n'
    assert (api.NOT_UTF8, api.UTF16) == (b"\xff\0\xfe", "a😀")
    assert ctypes.c_void_p(-1).value == api.NO_WINDOW
    assert repr(api.USUAL_GEAR) == "Gear.GEAR_DRIVE"
    assert str(api.TITLE_KEY.set) == "5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13"
    assert {api.CLASS_ID} == {api.GUID("{0C2F6E8D-7D3A-4F60-9A41-5B1E0C527B13}")}
    assert {api.CLASS_ID} == {uuid.UUID("0c2f6e8d-7d3a-4f60-9a41-5b1e0c527b13")}


def test_enums_are_open(api):
    assert api.GEAR_REVERSE == api.Gear.GEAR_REVERSE == -1
    assert (repr(api.Gear(40)), api.Gear(40) + 2) == ("Gear(40)", 42)
    assert api.Switch.ON == 1 and not hasattr(api, "ON")
    flags = api.ACCESS_READ | api.ACCESS_TOP | 8
    assert repr(flags) == "Access.ACCESS_READ | Access.ACCESS_TOP | Access(0x8)"
    assert ~api.ACCESS_READ == 0xFFFFFFFE and api.ACCESS_WRITE not in flags


def test_an_enum_lists_its_enumerators_as_the_standard_library_does(workshop):
    values = {"NONE": 0, "A": 1, "B": 4, "AGAIN": 4, "BOTH": 5}
    scoped = {name: {"value": v, "scoped": True} for name, v in values.items()}
    api = workshop.load(
        f"""
        format: 1
        enums:
          Plain: {{values: {scoped}}}
          Empty: {{}}
        flags:
          Mask: {{values: {scoped}}}
          Signed: {{type: i8, values: {{TOP: -128, MOST: -2, name: 2}}}}
        """,
        "listed",
    )
    for ours, base in (api.Plain, enum.IntEnum), (api.Mask, enum.IntFlag):
        theirs = base("Theirs", values)
        assert [(e.name, e) for e in ours] == [(e.name, e) for e in theirs]
        assert (len(ours), [*reversed(ours)]) == (len(theirs), [*reversed(theirs)])
        assert [*ours.__members__.items()] == [*theirs.__members__.items()]
        assert repr(ours["AGAIN"]) == f"{ours.__name__}.B"
        assert (5 in ours, 2 in ours, "A" in ours) == (True, False, False)
        for name in "C", "name", "_type_":
            with pytest.raises(KeyError):
                ours[name]
    assert list(api.Signed) == [-128, api.Signed["name_"]]
    assert api.Empty and list(api.Empty) == []


def test_functions(api):
    assert api.open_file(b"abc", access=api.ACCESS_WRITE) == 302
    assert api.raw.sum(2, (ctypes.c_int32 * 2)(2**31 - 1, 2)) == 2**31 + 1
    assert api.sum_all(3, -1, 20.0, 300 << 40) == 319
    assert repr(api.swap(api.Pair(1, 2))) == "Pair(x=2.0, y=1.0)"


def test_callbacks_and_what_a_record_points_to(api):
    seen = []

    def visit(node, depth):
        seen.append((depth, bool(node.contents.next)))
        return True

    root = api.Node(visit=visit, next=api.Node(visit=api.Visitor(visit)))
    gc.collect()
    with pytest.warns(DeprecationWarning, match="Walk it yourself"):
        api.walk(root, api.Visitor())
    api.raw.walk(root, api.Visitor(lambda node, depth: seen.append("stop")))
    assert seen == [(0, True), (1, False), "stop"]
    assert root.visit(root, 9) is True and seen[-1] == (9, True)


def test_variables(api, c):
    api.hit_count.value += 1
    assert c.hits() == 8
    assert api.banner.value == b"hello"


def test_a_missing_symbol_fails_alone(api):
    with pytest.raises(api.LoadError, match="no symbol give_up"):
        api.give_up(1)
    with pytest.raises(api.LoadError, match="no symbol gravity"):
        _ = api.gravity
    assert api.sum([]) == 0


def test_the_library_loads_at_the_first_call(workshop, library, monkeypatch):
    late = workshop.load(SOURCE, "late")
    exec("from late import *", {})
    with pytest.raises(OSError, match=r"libeverything\.so.*LATE_LIBRARY"):
        late.sum([])
    monkeypatch.setenv("LATE_LIBRARY", str(library))
    assert late.sum([]) == 0


def test_each_library_has_its_variable(workshop, library, monkeypatch):
    many = workshop.load(
        """
        format: 1
        api: many
        functions:
          abs: {params: [n: i32], returns: i32}
          cos: {params: [x: f64], returns: f64, library: libm.so.6}
          sin: {params: [x: f64], returns: f64, library: m-x.dll}
          hits: {returns: i32, library: many}
        """,
        "many",
        library,
    )
    monkeypatch.setenv("MANY_LIBRARY_M_X", "libm.so.6")
    assert (many.abs(-3), many.cos(0), many.sin(0)) == (3, 1, 0)
    assert many.hits() >= 7


def test_a_wrong_layout_is_refused(workshop):
    root = workshop.generate(SOURCE, "damaged")
    module = root / "damaged/_types.py"
    module.write_text(
        module.read_text().replace(
            "id: int = _rt.field(_c.c_uint32", "id: int = _rt.field(_c.c_int64"
        )
    )
    damaged = workshop.load_from(root, "damaged")
    for _ in range(2):
        with pytest.raises(damaged.LayoutError, match="Key"):
            _ = damaged.Key


def test_only_the_runtime_that_is_used(workshop):
    root = workshop.generate(SOURCE, "small", only=["Gear"])
    files = {path.stem for path in (root / "small/_runtime").glob("*.py")}
    assert files == {"__init__", "ctype", "enums", "parts", "row", "rows", "target"}


PROGRAM = """
import everything as e
circle: e.ICircle = e.make_circle(radius=1.0)
width, height = circle.GetSize()
x: float = circle.GetOwner(e.IShape).cast(e.ICircle).GetCentre().x + width
e.raw.walk(e.Node(next=e.Node()), e.Visitor(lambda node, depth: depth > 0))
e.open_file(b"a", e.ACCESS_READ | e.ACCESS_WRITE)
code: int = circle.raw.Scale(2.0) + circle.raw.AddRef()
e.close_file(e.open_file("a", e.ACCESS_READ))
gears: list[e.Gear] = [*e.Gear, e.Gear["GEAR_PARK"], *e.Gear.__members__.values()]
assert len(e.Gear) and 1 in e.Gear and next(reversed(e.Access)) & 1
access: e.Access = e.Gear["GEAR_PARK"]  # wrong
masks: list[e.Access] = [gear for gear in e.Gear]  # wrong
e.close_file(e.Pair())  # wrong
e.make_circle("wide")  # wrong
e.open_file(b"a", e.GEAR_PARK)  # wrong
e.Pair(z=1)  # wrong
circle.Touches(e.Pair())  # wrong
circle.GetOwner(e.IShape).Touches(None)  # wrong
e.raw.walk(e.Pair(), None)  # wrong
e.no_such_item  # wrong
"""


@pytest.mark.slow
def test_the_package_is_typed(workshop):
    root = workshop.generate(SOURCE, "everything")
    (workshop.folder / "program.py").write_text(PROGRAM)
    errors = workshop.mypy(root, "everything", workshop.folder / "program.py")
    lines = enumerate(PROGRAM.split("\n"), 1)
    wrong = [f"program.py:{n}" for n, line in lines if line.endswith("# wrong")]
    assert [error.split(": ")[0].split("/")[-1] for error in errors] == wrong, errors
