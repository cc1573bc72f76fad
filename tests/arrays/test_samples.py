"""The two samples that come with HAT."""

import json
import shutil

import numpy as np
import pytest

import bindsmith
from tests.haskell.packages import ghc, sources
from tests.rust.crates import Crate
from tests.support import meaning, tree
from tests.toolchains import clangxx, gcc, hatlib_python, run
from tests.toolchains.data import hat_samples

pytestmark = pytest.mark.slow
LANGUAGES = "rust,c,python,haskell,hat"
RANGE = "Range_0911ac6519e78bff5590e40539aee0cf"
each_sample = pytest.mark.parametrize("name", ["gemm", "range"])


def sample(name):
    return hat_samples() / f"sample_{name}_library.hat"


@each_sample
def test_every_language_compiles(name, tmp_path):
    bindsmith.generate(sample(name), lang=LANGUAGES, out=tmp_path, strict=True)
    headers = [*tmp_path.glob("c/include/*.h"), *tmp_path.glob("hat/*.hat")]
    for compiler, language in ((gcc(), "c"), (clangxx(), "c++")):
        strict = ("-fsyntax-only", "-Wall", "-Wextra", "-Werror")
        run([compiler, *strict, "-x", language, *headers])
    ghc(tmp_path / "haskell", *sources(tmp_path / "haskell"))
    (tmp_path / "crate").mkdir()
    Crate(tmp_path / "crate", sample(name)).cargo("clippy", "--", "-D", "warnings")


@each_sample
@pytest.mark.parametrize("suffix", ["yaml", "json"])
def test_import_then_generate_gives_the_same_bytes(name, suffix, tmp_path):
    imported = tmp_path / f"api.{suffix}"
    bindsmith.import_api(sample(name), out=imported)
    bindsmith.generate(imported, lang=LANGUAGES, out=tmp_path / "imported")
    bindsmith.generate(sample(name), lang=LANGUAGES, out=tmp_path / "direct")
    assert tree(tmp_path / "imported") == tree(tmp_path / "direct")
    (again,) = tmp_path.glob("direct/hat/*.hat")
    assert meaning(again) == meaning(sample(name))


def test_a_const_input_that_c_writes(tmp_path, python_package):
    (warning,) = bindsmith.generate(sample("gemm"), lang="rust", out=tmp_path).warnings
    assert "`C` of `blas_sgemm_row_major` is a const input" in warning.message
    assert warning.text[warning.column - 1 :].startswith('"const float*"')
    assert "beta: f32,\n    C: &mut [f32]" in (tmp_path / "rust/src/lib.rs").read_text()
    api = python_package(sample("gemm"), "gemm_sample")
    a, b, c = np.random.default_rng(1).integers(9, size=(3, 6, 6)).astype(np.float32)
    api.blas_sgemm_row_major(6, 6, 6, 1, a, 6, b, 6, 0, c, 6)
    assert (c == a @ b).all()
    c.flags.writeable = False
    with pytest.raises(ValueError, match="`C` must be writable"):
        api.blas_sgemm_row_major(6, 6, 6, 1, a, 6, b, 6, 0, c, 6)
    a, b = np.tri(512, 256, dtype=np.float32), np.tri(256, 512, dtype=np.float32)
    api.GEMM_B94D27B9934D3E08(a, b, c := np.ones((512, 512), np.float32), 2, 3)
    assert (c == 2 * a @ b + 3).all()


def test_a_c_half_that_does_not_compile(tmp_path, python_package, kernels_library):
    (warning,) = bindsmith.generate(sample("range"), out=tmp_path).warnings
    assert "the C half does not compile: redefinition" in warning.message
    assert warning.text.startswith("void (*Range_")
    ours = getattr(python_package(sample("range"), "range_sample"), RANGE)
    # hatlib reads the sample itself, but loads only a shared link target.
    text = sample("range").read_text().replace("Range_model_s.a", "libkernels.so")
    (tmp_path / "range.hat").write_text(text)
    shutil.copy(kernels_library, tmp_path)
    program = (
        "import hatlib, numpy\n"
        "ends = [numpy.array([n], 'int32') for n in (9, -9, -4)]\n"
        "print(hatlib.load('range.hat')[1]['Range'](*ends).tolist())"
    )
    theirs = json.loads(run([hatlib_python(), "-c", program], cwd=tmp_path).stdout)
    assert ours(9, -9, -4).tolist() == theirs == list(range(9, -9, -4))
