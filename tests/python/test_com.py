"""A COM object written in C, in the platform's convention and in Microsoft's."""

import copy
import ctypes
import gc

import pytest

from tests import toolchains

SOURCE = (toolchains.ROOT / "tests/data/everything.yaml").read_text(encoding="utf-8")
STRANGER = "  IStranger: {base: IUnknown, iid: 11111111-2222-3333-4444-777777777777}\n"


@pytest.fixture(scope="module", params=["target", "platform", "microsoft"])
def built(request, workshop):
    com = request.param
    library = workshop.compile("everything.c", *["-DMS"] * (com == "microsoft"))
    source = SOURCE.replace("interfaces:\n", f"com: {com}\ninterfaces:\n{STRANGER}")
    return workshop.load(source, f"com_{com}", library), ctypes.CDLL(library)


@pytest.fixture
def api(built):
    yield built[0]
    gc.collect()
    assert built[1].live_references() == 0


def test_struct_results_and_out_parameters(api):
    circle = api.make_circle(2)
    assert circle.Scale_(x=2, y=10) == 0
    assert repr(circle.GetCentre()) == "Pair(x=4.0, y=30.0)"
    assert circle.GetSize() == (4, 30)
    key = circle.GetKey(41)
    assert (str(key.set), key.id) == ("00000001-0002-0003-0400-000000000000", 42)


def test_codes(api):
    circle = api.make_circle(9)
    assert circle.Scale(1) == 1
    assert circle.Next() == (1, None)
    assert circle.raw.Scale(-1) == 0x80070057 - 2**32
    with pytest.raises(
        api.ComError, match=r"IShape\.Scale failed with 0x80070057"
    ) as e:
        circle.Scale(-1)
    assert e.value.code == 0x80070057 - 2**32


def test_an_error_holds_the_results_of_its_call(api, built):
    circle = api.make_circle(0)
    try:
        circle.Next()
    except api.ComError as error:
        assert error.results[0].as_raw() and built[1].live_references() == 2
    assert built[1].live_references() == 1


def test_casts_requests_and_borrowing(api, built):
    circle = api.make_circle(1)
    shape = circle.GetOwner(api.IShape)
    assert type(shape) is api.IShape and isinstance(circle, api.IShape)
    assert circle.Touches(shape) and not circle.Touches(None)
    assert built[1].live_references() == 2
    assert shape.cast(api.IUnknown).cast(api.ICircle).as_raw() == circle.as_raw()
    with pytest.raises(api.ComError, match="IStranger failed with 0x80004002"):
        circle.cast(api.IStranger)
    with pytest.raises(TypeError, match="expected IShape"):
        circle.Touches(circle.cast(api.IUnknown))


def test_release_happens_once(api):
    circle, other = api.make_circle(1), api.make_circle(1)
    with copy.copy(circle) as twin:
        assert (twin.AddRef(), twin.Release(), twin.GetSize()) == (3, 2, (1, 2))
    circle.AddRef()
    heir = api.ICircle.from_raw(circle.as_raw())
    assert (circle.Release(), circle.release(), heir.GetSize()) == (1, 0, (1, 2))
    for use in (circle.GetSize, circle.as_raw, lambda: other.Touches(circle)):
        with pytest.raises(ValueError, match="released"):
            use()


def test_objects_are_equal_by_address_until_they_are_released(api):
    circle, other = api.make_circle(1), api.make_circle(1)
    shape, twin = circle.cast(api.IShape), copy.copy(circle)
    assert circle == shape == twin != other and circle != circle.as_raw()
    names = {circle: "circle", other: "other"}
    assert names[shape] == "circle"
    circle.release()
    twin.release()
    assert circle != shape != circle != twin and twin in {twin}
    assert names[circle] == "circle" and shape not in names


def test_the_raw_call_hands_over_a_reference(api):
    pointer = ctypes.c_void_p()
    assert api.raw.make_circle(3, ctypes.byref(pointer)) == 0
    assert api.ICircle.from_raw(pointer).GetSize() == (3, 4)


def test_an_interface_with_no_base_is_not_counted(api, built):
    built[1].listener.restype = ctypes.c_void_p
    api.IListener.from_raw(built[1].listener()).Notify(5)
    gc.collect()
    assert built[1].last_heard() == 5
    assert not hasattr(api.IListener, "IID") and not hasattr(api.IListener, "cast")


def test_slots_follow_this_targets_base(workshop):
    api = workshop.load(
        """
        format: 1
        interfaces:
          IBase:
            - {targets: i686, methods: [A: {}, B: {}]}
            - {targets: [x86_64, aarch64], methods: [A: {}]}
          IChild: {base: IBase, methods: [C: {returns: i32}]}
          IOther:
            - {targets: [x86_64, aarch64], methods: [A: {}, B: {}]}
            - {targets: i686, methods: [A: {}]}
          IHeir: {base: IOther, methods: [C: {returns: i32}]}
        """,
        "lines",
    )
    slot = ctypes.CFUNCTYPE(ctypes.c_int32)
    vtable = ctypes.pointer((slot * 3)(*(slot(lambda n=n: n) for n in range(3))))
    this = ctypes.addressof(vtable)
    assert (api.IChild.from_raw(this).C(), api.IHeir.from_raw(this).C()) == (1, 2)


def test_a_raw_package_keeps_cs_signatures(workshop):
    api = workshop.load(SOURCE, "bare", workshop.compile("everything.c"), raw=True)
    pointer = ctypes.c_void_p()
    assert api.make_circle(3, circle=pointer) == 0
    assert api.ICircle.from_raw(pointer).Scale(-1) < 0
