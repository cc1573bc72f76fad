"""Checked calls from Rust, held against hatlib."""

import json
import shutil
from pathlib import Path

import pytest

import bindsmith
from bindsmith.model.extensions import KNOWN
from tests.arrays.library import CORNERS, HERE
from tests.rust.crates import Crate
from tests.toolchains import RUST_TRIPLES, rust_check

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def crate(tmp_path_factory, kernels_library):
    folder = tmp_path_factory.mktemp("crate")
    shutil.copy(kernels_library, folder)
    return Crate(folder, CORNERS)


def test_numbers_errors_and_memory(crate, hatlib_lines):
    assert crate.run((HERE / "checks.rs").read_text()).splitlines() == hatlib_lines


def test_lints(crate):
    crate.lint()
    crate.cargo("clippy", "--all-features", "--", "-D", "warnings")


@pytest.mark.parametrize("triple", RUST_TRIPLES)
def test_other_targets(crate, triple):
    rust_check(crate.lib, triple)


def test_what_cannot_be_checked_is_reported_and_not_safe(crate):
    assert list(crate.skipped) == ["two_pass"]
    assert "`n`, which is not known before the call" in crate.skipped["two_pass"]
    text = crate.lib.read_text()
    assert "pub unsafe fn two_pass(" in text and "pub unsafe fn scribble(" in text


def test_raw_leaves_the_checks_out(tmp_path):
    crate = Crate(tmp_path, CORNERS, raw=True)
    assert "pub use raw::gemm;" in crate.lib.read_text()
    assert not crate.skipped and not (crate.folder / "src/runtime/counts.rs").exists()


def test_cpuid_agrees_with_the_kernel_on_every_extension(tmp_path):
    names = sorted({extension.flag for extension in KNOWN.values()})
    functions = {
        f"f{n}": {"symbol": "getpid", "extensions": name}
        for n, name in enumerate(names)
    }
    crate = Crate(tmp_path, json.dumps({"format": 1, "functions": functions}))
    calls = "".join(f'println!("{{}}", api::{f}().is_ok());' for f in functions)
    answers = crate.run(f"fn main() {{ unsafe {{ {calls} }} }}").split()
    found = {name for name, said in zip(names, answers, strict=True) if said == "true"}
    flags = set(Path("/proc/cpuinfo").read_text().split())
    # A kernel leaves out what it has turned off, or is too old to know.
    assert flags.intersection(names) <= found
    vectors = {name for name in found if name.startswith(("sse", "avx2", "avx512f"))}
    assert "sse2" in vectors and vectors <= flags and "sve" not in found


def test_modules_and_names_that_clash(tmp_path):
    crate = Crate(tmp_path, HERE / "awkward.yaml")
    assert not crate.skipped
    crate.cargo("clippy", "--all-features", "--", "-D", "warnings")
    crate.cargo("clippy", "--features", "Math", "--", "-D", "warnings")


def test_destructors_that_are_missing_on_some_targets(tmp_path):
    text = """
    format: 1
    functions:
      release: {targets: windows, params: [block: void*]}
      grid: {params: [cells: {type: f32**, dir: out, size: 4, free: release}]}
      name: {returns: char*, string: true, free: release}
    """
    crate = Crate(tmp_path, text)
    crate.lint()
    python = bindsmith.generate(tmp_path / "api.yaml", lang="python", out=tmp_path)
    assert crate.skipped == {each.name: each.reason for each in python.skipped}
    assert [*crate.skipped] == ["grid"] and "`release`" in crate.skipped["grid"]
