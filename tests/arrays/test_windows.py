"""Checked calls on Windows, where memory and the CPU are asked for differently."""

import pytest

import bindsmith
from tests.arrays.library import CORNERS, HERE
from tests.rust.crates import Crate
from tests.toolchains import (
    cargo_build_windows,
    mingw_gcc,
    run,
    run_wine,
    windows_python,
)

pytestmark = pytest.mark.slow

_RUST = """fn main() {
    api::gemm(&[1.0; 12], &[1.0; 15], &mut [0.0; 20], 1.0, 0.0).unwrap();
    let product = api::matmul(&[2.0], &[3.0], 1, 1, 1).unwrap();
    println!("{:?} {product:?}", api::range(3, 9, 2).unwrap());
    println!("{}", api::needs_other_cpu().unwrap_err());
}"""
_PYTHON = """
import api, numpy as np
a, b, c = (np.ones(shape, "f") for shape in ((4, 3), (5, 3), (4, 5)))
api.gemm(a, b.T, c, 1, 0)
print(api.range(3, 9, 2).tolist(), c[0, 0])
for call in api.needs_other_cpu, api.needs_old_cpu:
    try:
        call()
    except api.CpuError as error:
        print(error)
"""


@pytest.fixture(scope="module")
def dll(tmp_path_factory):
    path = tmp_path_factory.mktemp("dll") / "kernels.dll"
    # Named first, the Universal CRT supplies `malloc`.
    run([mingw_gcc(), "-shared", "-w", HERE / "kernels.c", "-o", path, "-lucrtbase"])
    return path


def test_rust(dll, tmp_path):
    program = cargo_build_windows(Crate(tmp_path, CORNERS).user(_RUST))
    numbers, refusal = run_wine(program, dlls=[dll]).splitlines()
    assert numbers == "[3, 5, 7] [6.0]" and "needs NEON" in refusal


def test_python(dll, tmp_path):
    bindsmith.generate(CORNERS, lang="python", out=tmp_path)
    (script := tmp_path / "python/main.py").write_text(_PYTHON)
    output = run_wine(windows_python(), script, env={"API_LIBRARY": dll})
    numbers, other, old = output.splitlines()
    assert numbers == "[3, 5, 7] 3.0"
    assert "needs NEON" in other and "needs 3DNow, which" in old
