"""Operands of every type, and what NumPy makes of them.

A samples file has, for each type, the left and then the right operands, each in 8 bytes an
element. A results file has, for each kernel: its operator, left, right and result types and
a number of runs, a byte each; then the elements of each run. The runs are tensor with tensor,
tensor with scalar, scalar with tensor, and both tensors backwards.
"""

import json
from itertools import product
from pathlib import Path

import numpy as np

from tests.support import ROOT

EXAMPLE = ROOT / "metadata/tensor.yaml"
PROGRAMS = Path(__file__).with_name("programs")
ODD = PROGRAMS / "odd.yaml"
FORMS = json.loads((ROOT / "tests/data/expected/operator-forms.json").read_text())
PROMOTION = json.loads((ROOT / "tests/data/expected/promotion.json").read_text())

TYPES = list(PROMOTION["NormalOut"])
DTYPES = dict(zip(TYPES, map(np.dtype, "?bhilBHILefd"), strict=True))
#: Each operator's trait in Rust, its table and its function, in the order of its number.
OPERATORS = {
    "add": ("Add", "NormalOut", np.add),
    "sub": ("Sub", "NormalOut", np.subtract),
    "mul": ("Mul", "NormalOut", np.multiply),
    "div": ("Div", "FloatOutBinary", np.divide),
    "rem": ("Rem", "NormalOut", np.fmod),
    "bit_and": ("BitAnd", "BitWiseOut", np.bitwise_and),
    "bit_or": ("BitOr", "BitWiseOut", np.bitwise_or),
    "bit_xor": ("BitXor", "BitWiseOut", np.bitwise_xor),
    "shl": ("Shl", "BitWiseOut", np.left_shift),
    "shr": ("Shr", "BitWiseOut", np.right_shift),
}
#: The result type of each kernel of the example, by the published tables.
RESULTS = {
    (name, left, right): result
    for name, (_, table, _) in OPERATORS.items()
    for left, right in product(TYPES, TYPES)
    if (result := PROMOTION[table][left][right])
} | {("eq", left, right): "bool" for left, right in product(TYPES, TYPES)}
SCALAR = 3

_WHOLE = [0, 1, -1, 3, -7, 7, 8, 15, 16, 31, 32, 63, 64, 255, 2049, 65519, 65520]
_WHOLE += [2**24 + 1, 2**32, 2**53 + 1, 2**63 + 2**39 + 1]
_REAL = [0, 1, -1, -2.5, -0.0, 0.1, -7, 255, 2048, 2**24, 2**53, 2**63, -(2**63), 2**64]
_REAL += [1 + 2**-11 + 2**-40, 2**-25 + 2**-60, 65519.99999, np.inf, -np.inf, np.nan]


def _edges(dtype):
    if dtype.kind == "f":
        info = np.finfo(dtype)
        return np.array([*_REAL, info.max, info.tiny, info.smallest_subnormal], dtype)
    if dtype.kind == "b":
        return np.arange(len(_WHOLE) + 2) % 2 == 1
    numbers = [*_WHOLE, np.iinfo(dtype).min, np.iinfo(dtype).max]
    return np.array([n % 2**64 for n in numbers], np.uint64).astype(dtype)


def _random(dtype, count, rng):
    """Any bits at all, then values near each other. 65,536 of the first are every f16."""
    if dtype.kind == "b":
        return rng.random(count + 300) < 0.5
    bits = np.frombuffer(rng.bytes(count * dtype.itemsize), dtype)
    if dtype == np.float16:
        bits = rng.permutation(1 << 16)[:count].astype(np.uint16).view(dtype)
    near = rng.normal(0, 40, 300)
    return np.concatenate(
        [bits, near if dtype.kind == "f" else near.astype(int)],
        dtype=dtype,
        casting="unsafe",
    )


class Samples:
    """Every edge value meets every other, whatever their types."""

    def __init__(self, results, randoms):
        self.results, rng = results, np.random.default_rng(7)
        self.left, self.right, self._expected = {}, {}, {}
        with np.errstate(all="ignore"):
            for name, dtype in DTYPES.items():
                edges = _edges(dtype)
                crossed = np.tile(edges, len(edges)), np.repeat(edges, len(edges))
                for side, start in zip((self.left, self.right), crossed, strict=True):
                    # So that the scalar is an ordinary value on either side.
                    parts = edges[: SCALAR + 1], start, _random(dtype, randoms, rng)
                    side[name] = np.concatenate(parts)
        self.count = len(self.left["bool"])

    def operands(self, left, right):
        a, b = self.left[left], self.right[right]
        return [(a, b), (a, b[SCALAR]), (a[SCALAR], b)]

    def check(self, key, runs):
        if key not in self._expected:
            operands = self.operands(*key[1:])
            dtype = DTYPES[self.results[key]]
            self._expected[key] = [expected(key[0], a, b, dtype) for a, b in operands]
        wanted = [*self._expected[key], self._expected[key][0][::-1]]
        assert len(runs) >= 3
        for got, right in zip(runs, wanted, strict=False):
            assert got.dtype == right.dtype, key
            bits = f"u{got.itemsize}"
            same = (got.view(bits) == right.view(bits)) | (got != got) & (
                right != right
            )
            assert same.all(), (
                key,
                np.flatnonzero(~same)[:5],
                got[~same],
                right[~same],
            )

    def check_program(self, run, folder):
        """`run` takes the paths of a samples file and a results file, and the count."""
        sides = (side[name] for name in TYPES for side in (self.left, self.right))
        padded = (side.tobytes().ljust(8 * self.count, b"\0") for side in sides)
        (folder / "samples").write_bytes(b"".join(padded))
        run(folder / "samples", folder / "results", self.count)
        seen = []
        with open(folder / "results", "rb") as results:
            while head := results.read(5):
                seen.append(
                    ([*OPERATORS, "eq"][head[0]], TYPES[head[1]], TYPES[head[2]])
                )
                dtype = DTYPES[TYPES[head[3]]]
                data = results.read(head[4] * self.count * dtype.itemsize)
                self.check(seen[-1], np.frombuffer(data, dtype).reshape(head[4], -1))
        (folder / "results").unlink()
        assert sorted(seen) == sorted(self.results)


def expected(operator, a, b, dtype):
    """NumPy's result for operands cast to `dtype`. Python's, where NumPy has none."""
    with np.errstate(all="ignore"):
        if operator == "eq":
            return np.equal(np.asarray(a).astype(object), np.asarray(b).astype(object))
        a, b = a.astype(dtype), b.astype(dtype)
        if dtype.kind == "b":
            return expected(operator, a, b, np.dtype(np.int8)).astype(bool)
        if operator == "div" and dtype.kind != "f":
            quotients = np.frompyfunc(_quotient, 2, 1)(
                a.astype(object), b.astype(object)
            )
            return quotients.astype(np.uint64).astype(dtype)
        return OPERATORS[operator][2](a, b)


def _quotient(a, b):
    a, b = int(a), int(b)
    return (b and abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)) % 2**64
