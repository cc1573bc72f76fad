"""Adding two tensors of a million f32 with the example's operators, beside NumPy.

Rust (`&a + &b`, a release build) and C (the dispatch table's kernel, gcc -O3) are called
through ctypes, so that all four work on the same values in one process. Each allocates and
frees its result. They take turns, and each figure is the least CPU time of a batch.
"""

import ctypes
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.measure import ROOT, report
from tests.toolchains import cargo, gcc, run, rustc

_COUNT, _BATCH, _TURNS = 1_000_000, 20, 40
_GENERATED, _EXAMPLE = ROOT / "generated/tensor_ops", ROOT / "examples/tensor"

_RUST = """
use tensor::Tensor;

#[no_mangle]
unsafe extern "C" fn copy(data: *const f32, count: usize) -> Box<Tensor<f32>> {
    Box::new(std::slice::from_raw_parts(data, count).to_vec().into())
}

#[no_mangle]
extern "C" fn add(a: &Tensor<f32>, b: &Tensor<f32>, count: usize) -> f32 {
    std::hint::black_box(a + b).data()[count - 1]
}
"""
_C = """
#include <stdlib.h>
#include <tensor_ops.h>

float add(const float *a, const float *b, size_t count) {
    float *out = malloc(count * sizeof *out);
    tensor_ops_element f32 = TENSOR_OPS_ELEMENT_F32;
    tensor_ops_find_kernel(TENSOR_OPS_OPERATOR_ADD, f32, f32)->run(out, a, 1, b, 1, count);
    float last = out[count - 1];
    free(out);
    return last;
}
"""

Array = NDArray[np.float32]
Sum = Callable[[], float]


def _native(path: Path) -> ctypes.CDLL:
    library = ctypes.CDLL(str(path))
    library.add.argtypes = ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t
    library.add.restype = ctypes.c_float
    return library


def _rust(folder: Path, a: Array, b: Array) -> Sum:
    build = cargo(), "build", "--release", "--target-dir", folder
    run(build, cwd=_EXAMPLE / "rust")
    (folder / "sum.rs").write_text(_RUST)
    crates = "-Lrelease/deps", "--extern=tensor=release/libtensor.rlib"
    options = "--edition=2021", "--crate-type=cdylib", "-Copt-level=3"
    run([rustc(), *options, *crates, "sum.rs"], cwd=folder)
    library = _native(folder / "libsum.so")
    library.copy.argtypes = ctypes.c_void_p, ctypes.c_size_t
    library.copy.restype = ctypes.c_void_p
    left, right = (library.copy(x.ctypes.data, _COUNT) for x in (a, b))
    return lambda: library.add(left, right, _COUNT)


def _c(folder: Path, a: Array, b: Array) -> Sum:
    (folder / "sum.c").write_text(_C)
    sources = "sum.c", _GENERATED / "c/src/tensor_ops_kernels.c"
    options = "-O3", "-shared", "-fPIC", f"-I{_GENERATED}/c/include"
    run([gcc(), *options, *sources, "-o", "sum.so"], cwd=folder)
    library = _native(folder / "sum.so")
    left, right = a.ctypes.data, b.ctypes.data
    return lambda: library.add(left, right, _COUNT)


def _python(a: Array, b: Array) -> Sum:
    sys.path += [str(_GENERATED / "python"), str(_EXAMPLE / "python")]
    left, right = map(import_module("tensor").Tensor, (a, b))
    return lambda: (left + right).data[-1]


def _seconds(add: Sum) -> float:
    start = time.thread_time()
    for _ in range(_BATCH):
        add()
    return (time.thread_time() - start) / _BATCH


def main() -> None:
    rng = np.random.default_rng(0)
    a, b = (rng.random(_COUNT, np.float32) for _ in "ab")
    with tempfile.TemporaryDirectory() as folder:
        sums: dict[str, Sum] = {
            "NumPy": lambda: (a + b)[-1],
            "Rust": _rust(Path(folder), a, b),
            "C": _c(Path(folder), a, b),
            "Python": _python(a, b),
        }
    assert {float(add()) for add in sums.values()} == {float(a[-1] + b[-1])}
    turns = [[_seconds(add) for add in sums.values()] for _ in range(_TURNS)]
    least = dict(zip(sums, map(min, zip(*turns, strict=True)), strict=True))
    peer = least.pop("NumPy")
    for name, seconds in least.items():
        report(
            f"Adding a million f32 in {name}, beside NumPy",
            seconds / peer,
            at_most=1.2,
            detail=f"{1e6 * seconds:.0f} us and {1e6 * peer:.0f} us",
        )
