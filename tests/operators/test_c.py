"""The C kernels and the CUDA source."""

import re

import pytest

from tests.operators.samples import PROGRAMS
from tests.toolchains import clang, clangxx, gcc, gxx, mingw_gcc, mingw_gxx, run

pytestmark = pytest.mark.slow

WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")
SANITIZERS = ("-fsanitize=undefined,address", "-fno-sanitize-recover=all")


def sources(api):
    folder = api.out / "c/src"
    return folder / f"{api.name}_kernels.c", folder / f"{api.name}_cuda.cu"


def check_values(api, folder, *command):
    names = (
        f"-DHEADER=<{api.name}.h>",
        f"-DPREFIX={api.prefix}",
        f"-I{api.out}/c/include",
    )
    run(
        [
            *command,
            *names,
            PROGRAMS / "values.c",
            sources(api)[0],
            "-o",
            folder / "values",
        ]
    )
    api.samples.check_program(lambda *words: run([folder / "values", *words]), folder)


def test_values_when_vectorised(each, tmp_path):
    check_values(each, tmp_path, gcc(), "-std=c11", "-O3", *WARNINGS)


def test_no_value_is_undefined_behaviour(each, tmp_path):
    check_values(each, tmp_path, clang(), "-std=c11", *WARNINGS, *SANITIZERS)


def test_the_cuda_source_gives_the_same_values_on_the_host(each, tmp_path):
    as_cpp = "-std=c++17", "-include", PROGRAMS / "host_cuda.h", "-DON_DEVICE", "-xc++"
    check_values(each, tmp_path, gxx(), *WARNINGS, *as_cpp, sources(each)[1])


@pytest.mark.parametrize("compiler", [clangxx, mingw_gcc, mingw_gxx])
def test_other_compilers(each, compiler):
    language = ("-std=c11",) if compiler is mingw_gcc else ("-xc++", "-std=c++17")
    run([compiler(), *language, *WARNINGS, "-fsyntax-only", sources(each)[0]])


def test_the_cuda_source_compiles_to_ptx(each):
    target = "-nocudainc", "-nocudalib", "--cuda-device-only", "--cuda-gpu-arch=sm_80"
    # Optimising all the example's kernels would take a quarter of a minute.
    options = (
        "-O2" if each.name == "odd" else "-O0",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-S",
        "-o-",
    )
    ptx = run([clang(), "-xcuda", *target, *options, sources(each)[1]]).stdout
    entries = re.findall(rf"\.entry {each.prefix}cuda_(\w+)", ptx)
    assert sorted(entries) == sorted(map("_".join, each.samples.results))
    # Nothing is left to link, and nothing trades precision for speed.
    assert not re.findall(r"\.extern \.func|\.approx|\.ftz|div\.full", ptx)
