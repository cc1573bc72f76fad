"""The committed DirectML package, against known facts and the real library."""

import ctypes
import gc
import inspect
import json
import re

import pytest

from tests import toolchains

PACKAGE = toolchains.ROOT / "generated/directml/python"
EXAMPLES = toolchains.ROOT / "examples/directml/python"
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
            parameters = inspect.signature(call).parameters.values()
            call(*(argument(api, each.name, each.annotation) for each in parameters))
            assert reached.pop() == slot, method
    assert reached == [2]


def argument(api, name, hint):
    if "riid" in name:
        return api.IUnknown
    if hint == "_t.Text":
        return "text"
    if record := re.match(r"_t\.(?:Ref|Tagged)\[_\w+\.(\w+)", hint):
        return getattr(api, record[1])()
    is_number = re.fullmatch("(?i)flags|feature|mute.*|.*size", name)
    return 0 if is_number else None


@pytest.mark.slow
def test_the_package_and_the_example_are_typed(workshop):
    assert workshop.mypy(PACKAGE, "directml", *EXAMPLES.glob("*.py")) == []


def test_a_typed_descriptor_sets_its_tag(api):
    tensor = api.DML_BUFFER_TENSOR_DESC(Sizes=[1, 2, 3])
    operator = api.DML_OPERATOR_DESC(Desc=api.DML_GEMM_OPERATOR_DESC(ATensor=tensor))
    del tensor
    gc.collect()
    assert operator.Type == api.DML_OPERATOR_GEMM
    inner = operator.Desc.ATensor.contents
    assert (inner.Type, inner.Desc.DimensionCount) == (api.DML_TENSOR_TYPE_BUFFER, 3)
    inner.Desc.Sizes = [7, 8]
    gc.collect()
    assert inner.Desc.Sizes[: inner.Desc.DimensionCount] == [7, 8]
    with pytest.raises(ValueError, match="does not take a"):
        api.DML_OPERATOR_DESC(api.DML_OPERATOR_JOIN, api.DML_GEMM_OPERATOR_DESC())
    with pytest.raises(TypeError, match="cannot describe a DML_BUFFER_BINDING"):
        operator.Desc = api.DML_BUFFER_BINDING()
    with pytest.raises(TypeError, match="DML_TENSOR_DESC, not DML_GEMM"):
        api.DML_GEMM_OPERATOR_DESC(ATensor=api.DML_GEMM_OPERATOR_DESC())
    with pytest.raises(ValueError, match="Strides has a length of 1"):
        api.DML_BUFFER_TENSOR_DESC(Sizes=[1, 2], Strides=[1])


def test_the_examples_need_no_ceremony():
    text = "".join(path.read_text() for path in EXAMPLES.glob("*.py"))
    ceremony = r"cast\(|pointer\(|byref|_raw\b|\.raw\b|AddRef|[Rr]elease|\bType=d\.DML_"
    assert "CreateOperator" in text and not re.findall(ceremony, text)


def run_example(name, *arguments):
    return toolchains.run_wine(
        toolchains.windows_python(),
        "-B",
        EXAMPLES / name,
        *arguments,
        dlls=[toolchains.directml_dll()],
        gpu=True,
        env={"PYTHONPATH": [PACKAGE]},
    ).splitlines()


@pytest.mark.slow
def test_the_example_multiplies_on_directml():
    numbers = 2, -1, 0.5, 0, 3, 4, 1, 10, -2, 20, 8, -30
    assert run_example("matmul.py", *numbers) == ["8 -15", "26 -60"]


@pytest.mark.slow
def test_the_network_matches_numpy():
    *rows, verdict = run_example("network.py")
    assert verdict == "matches NumPy"
    probabilities = [[float(word) for word in row.split()] for row in rows]
    assert [round(sum(row), 2) for row in probabilities] == [1, 1]
    assert len({p for row in probabilities for p in row}) == 10
