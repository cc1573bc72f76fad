"""The Python operators, on the example's tensor type."""

import doctest
import operator
import sys
from itertools import product
from types import ModuleType

import numpy as np
import pytest

from tests.operators.samples import DTYPES, RESULTS, TYPES
from tests.support import ROOT
from tests.toolchains import run

SOURCE = ROOT / "examples/tensor/python/tensor.py"
FUNCTIONS = {
    "add": (operator.add, "+"),
    "sub": (operator.sub, "-"),
    "mul": (operator.mul, "*"),
    "div": (operator.truediv, "/"),
    "rem": (operator.mod, "%"),
    "bit_and": (operator.and_, "&"),
    "bit_or": (operator.or_, "|"),
    "bit_xor": (operator.xor, "^"),
    "shl": (operator.lshift, "<<"),
    "shr": (operator.rshift, ">>"),
}
LITERALS = {"bool": True, "i64": 1, "f64": 1.0}

pytestmark = pytest.mark.filterwarnings("error")


def example_on(api, monkeypatch):
    monkeypatch.syspath_prepend(api.out / "python")
    module = ModuleType("tensor")
    exec(
        SOURCE.read_text().replace("tensor_ops", f"{api.name}.operators"), vars(module)
    )
    return module


@pytest.fixture
def tensor(example, monkeypatch):
    make = example_on(example, monkeypatch).Tensor
    return lambda values, name: make(np.array(values, DTYPES[name]))


def test_the_example(example, monkeypatch):
    assert tuple(doctest.testmod(example_on(example, monkeypatch))) == (0, 4)


@pytest.mark.slow
def test_values(each, monkeypatch):
    module, samples = example_on(each, monkeypatch), each.samples
    for key, result in samples.results.items():
        kernel = module.Kernel(key[0], *(DTYPES[name] for name in (*key[1:], result)))
        samples.check(key, [kernel.run(a, b) for a, b in samples.operands(*key[1:])])


@pytest.mark.slow
def test_every_operator_for_every_pair_and_no_other(example, monkeypatch):
    make = example_on(example, monkeypatch).Tensor
    for key in product(FUNCTIONS, TYPES, TYPES):
        function, operands = FUNCTIONS[key[0]][0], example.samples.operands(*key[1:])
        pairs = [[make(x) if x.ndim else x for x in pair] for pair in operands]
        if key in RESULTS:
            example.samples.check(key, [function(*pair).data for pair in pairs])
        for pair in pairs if key not in RESULTS else ():
            with pytest.raises(TypeError, match=f"{key[0]} is not defined for"):
                function(*pair)


@pytest.mark.parametrize(
    ("name", "element", "a", "b", "result"),
    [
        ("add", "i8", 127, 1, -128),
        ("add", "f16", 65504, 16, np.inf),
        ("sub", "u64", 0, 1, 2**64 - 1),
        ("sub", "bool", False, True, True),
        ("div", "i32", -1, 0, -np.inf),
        ("rem", "i32", -7, 2, -1),
        ("rem", "f32", -7, 2, -1),
        ("rem", "i32", 7, 0, 0),
        ("rem", "i64", -(2**63), -1, 0),
        ("shl", "i32", 1, 32, 0),
        ("shl", "i32", 1, -1, 0),
        ("shr", "i32", -5, 32, -1),
        ("shr", "u8", 255, 8, 0),
    ],
)
def test_the_documented_results(tensor, name, element, a, b, result):
    got = FUNCTIONS[name][0](tensor([a], element), tensor([b], element))
    assert got.data.tolist() == [result]


def test_python_numbers_and_other_objects(tensor):
    small = tensor([3], "u8")
    assert [repr(x) for x in (True + small, 1 - small, small * 0.5)] == [
        "Tensor([4], uint8)",
        "Tensor([-2], int64)",
        "Tensor([1.5], float64)",
    ]
    assert (tensor(3, "u8") + 1).data.shape == ()
    with pytest.raises(OverflowError):
        small + 2**63
    for other in ("3", 1j, None, np.complex64(1), np.ones(1)):
        for pair in ((small, other), (other, small)):
            with pytest.raises(TypeError):
                operator.sub(*pair)


def test_equality_and_shapes(tensor):
    row = tensor([1, 255], "u8")
    assert row == tensor([1, 255], "f16")
    assert row != tensor([1, -1], "i8") and row != tensor([[1, 255]], "u8") and row != 1
    assert tensor([2**53 + 1], "i64") != tensor([2**53], "f64")
    with pytest.raises(ValueError, match=r"shapes \(2,\) and \(1,\) differ"):
        row + tensor([1], "u8")


def test_forms_that_the_metadata_leaves_out(odd, monkeypatch):
    one = example_on(odd, monkeypatch).Tensor(np.ones(1, np.int8))
    assert repr(one << one) == "Tensor([2], int32)" == repr(one % 2 + 1)
    for function, *pair in ((operator.mod, 2, one), (operator.lshift, one, 1)):
        with pytest.raises(TypeError):
            function(*pair)


def assertions():
    """`--strict` reports an `ignore` that is not needed."""
    hints = {name: f"np.{np.dtype(DTYPES[name]).name}" for name in TYPES}
    yield "from typing import assert_type\nimport numpy as np\nfrom tensor import Tensor"
    for name, hint in hints.items():
        yield f"t_{name}: Tensor[{hint}]\n{name}_: {hint}"
    # One operator of each promotion: the rest are written by the same code.
    for name, left, right in product(("sub", "div", "shl"), TYPES, TYPES):
        pairs = [(f"t_{left}", f"t_{right}"), (f"t_{left}", f"{right}_")]
        pairs += [(f"{left}_", f"t_{right}")]
        pairs += [(LITERALS[left], f"t_{right}")] if left in LITERALS else []
        pairs += [(f"t_{left}", LITERALS[right])] if right in LITERALS else []
        for a, b in pairs:
            code = f"{a} {FUNCTIONS[name][1]} {b}"
            if result := RESULTS.get((name, left, right)):
                yield f"assert_type({code}, Tensor[{hints[result]}])"
            else:
                yield f"{code}  # type: ignore"


@pytest.mark.slow
def test_mypy_knows_every_result_type(example, odd, tmp_path):
    (tmp_path / "use.py").write_text("\n".join(assertions()))
    packages = [api.out / "python" / api.name for api in (example, odd)]
    run(
        [sys.executable, "-m", "mypy", "--strict", "use.py", SOURCE, *packages],
        tmp_path,
    )


@pytest.mark.slow
def test_black_has_nothing_to_change(odd):
    run([sys.executable, "-m", "black", "--check", odd.out / "python/odd/operators"])
