import importlib
import sys

import pytest

import bindsmith
from tests.arrays.library import KERNELS, build_kernels
from tests.toolchains import hatlib_python, run


@pytest.fixture(scope="session")
def kernels_library(tmp_path_factory):
    return build_kernels(tmp_path_factory.mktemp("kernels") / "libkernels.so")


@pytest.fixture(scope="session")
def written_hat(kernels_library):
    """Beside the library, as hatlib wants it."""
    folder = kernels_library.parent
    result = bindsmith.generate(KERNELS, lang="hat", out=folder, strict=True)
    assert result.warnings == ()
    return (folder / "hat/kernels.hat").rename(folder / "kernels.hat")


@pytest.fixture(scope="session")
def hatlib_lines(written_hat):
    program = KERNELS.with_name("with_hatlib.py")
    lines = run([hatlib_python(), program, written_hat]).stdout.splitlines()
    assert len(lines) == 3
    return lines


@pytest.fixture(scope="module")
def python_package(tmp_path_factory, kernels_library):
    """Generates a package that calls the kernels, and imports it."""
    names = []
    with pytest.MonkeyPatch.context() as patch:

        def load(source, name):
            folder = tmp_path_factory.mktemp(name)
            bindsmith.generate(source, lang="python", out=folder, name=name)
            patch.syspath_prepend(folder / "python")
            patch.setenv(f"{name.upper()}_LIBRARY", str(kernels_library))
            names.append(name)
            return importlib.import_module(name)

        yield load
    for module in [m for m in sys.modules if m.partition(".")[0] in names]:
        del sys.modules[module]
