"""The library of kernels that array tests and benchmarks call."""

from pathlib import Path

from tests.toolchains import gcc, run

HERE = Path(__file__).parent
KERNELS = HERE / "kernels.yaml"
CORNERS = HERE / "corners.yaml"


def build_kernels(path):
    run([gcc(), "-shared", "-fPIC", "-O2", "-w", HERE / "kernels.c", "-o", path])
    return path
