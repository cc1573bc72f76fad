"""The committed DirectML package, against known facts and the real library."""

import ctypes
import json
import re

import pytest

from tests import toolchains

PACKAGE = toolchains.ROOT / "generated/directml/python"
EXAMPLE = toolchains.ROOT / "examples/directml/python/matmul.py"
FACTS = json.loads((toolchains.ROOT / "tests/data/expected/directml.json").read_bytes())


@pytest.fixture(scope="module")
def api(workshop):
    return workshop.load_from(PACKAGE, "directml")


def test_functions_enums_constants_and_fields(api):
    assert all(callable(getattr(api, name)) for name in FACTS["functions"])
    storage = {"i32": ctypes.c_int32, "u32": ctypes.c_uint32}
    for name, type_ in FACTS["enums"].items():
        assert getattr(api, name)._type_ is storage[type_], name
    assert {n: getattr(api, n) for n in FACTS["constants"]} == FACTS["constants"]
    for name, fields in FACTS["fields"].items():
        assert [field[0] for field in getattr(api, name)._fields_] == fields


@pytest.mark.parametrize("name", FACTS["interfaces"])
def test_methods_reach_their_slots(api, name):
    reached = []
    slot_type = ctypes.CFUNCTYPE(ctypes.c_int32)
    slots = [slot_type(lambda n=n: reached.append(n) or 0) for n in range(32)]
    vtable = ctypes.pointer((slot_type * 32)(*slots))
    interface, facts = getattr(api, name), FACTS["interfaces"][name]
    assert str(interface.IID) == facts["iid"]
    with interface.from_raw(ctypes.addressof(vtable)) as fake:
        for method, slot in facts["slots"].items():
            call = getattr(fake, method)
            names = call.__code__.co_varnames[1 : call.__code__.co_argcount]
            # DirectML names its counts, sizes and flags as such; the rest are pointers.
            call(*(argument(api, name) for name in names))
            assert reached.pop() == slot, method
    assert reached == [2]


def argument(api, name):
    if "riid" in name:
        return api.IUnknown
    return 0 if re.search("Count|DataSize$|^(flags|count|feature)$", name) else None


@pytest.mark.slow
def test_the_package_and_the_example_are_typed(workshop):
    assert workshop.mypy(PACKAGE, "directml", EXAMPLE) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("numbers", "rows"),
    [
        ("", ["58 64", "139 154"]),
        ("2 -1 0.5 0 3 4  1 10 -2 20 8 -30", ["8 -15", "26 -60"]),
    ],
)
def test_the_example_multiplies_on_directml(numbers, rows):
    output = toolchains.run_wine(
        toolchains.windows_python(),
        "-B",
        EXAMPLE,
        *numbers.split(),
        dlls=[toolchains.directml_dll()],
        gpu=True,
        env={"PYTHONPATH": [PACKAGE]},
    )
    assert output.splitlines() == rows
