"""Objects whose bindings are hard to spell still build, in each language."""

import pytest

import bindsmith
from tests import toolchains
from tests.objects.support import HERE
from tests.python.conftest import workshop  # noqa: F401
from tests.rust.crates import Crate
from tests.support import write_api
from tests.toolchains import run

pytestmark = pytest.mark.slow
AWKWARD = HERE / "awkward.yaml"


@pytest.mark.parametrize("raw", [False, True])
def test_in_rust(tmp_path, raw):
    crate = Crate(tmp_path, AWKWARD, raw=raw)
    crate.cargo("clippy", "--", "-D", "warnings")
    toolchains.rust_check(crate.lib, "x86_64-pc-windows-msvc")
    assert crate.long_lines() == []
    assert ("Frame.log" in crate.skipped) != raw


def test_in_python(workshop):  # noqa: F811
    api = workshop.load(AWKWARD, "awkward")
    names = {"type", "int", "value_", "close_", "frame_2d", "log", "sum", "bits"}
    assert names <= set(vars(api.Frame))
    assert {"read", "size"} <= set(vars(api.Stream))
    assert workshop.mypy(workshop.roots["awkward"], "awkward") == []


def test_in_c(tmp_path):
    bindsmith.generate(AWKWARD, lang="c", out=tmp_path)
    header = tmp_path / "c/include/awkward.h"
    run([toolchains.gcc(), "-fsyntax-only", "-Wall", "-Werror", header])


def test_members_in_other_modules(tmp_path):
    modules = {
        "base": "handles: {Base: {type: void*, methods: base_*}}\n"
        "functions: {base_id: {params: [base: Base], returns: i32}, "
        "base_free: {params: [base: Base]}}",
        "kinds": "handles: {Kind: {type: void*, usable_as: Base, free: base_free, "
        "add_ref: kind_ref, methods: kind_*}}",
        "extra": "functions: {kind_new: Kind, kind_ref: {params: [kind: Kind]}}",
    }
    for name, text in modules.items():
        write_api(tmp_path, f"module: {name}\n{text}", f"{name}.yaml")
    whole = write_api(tmp_path, f"include: {[f'{name}.yaml' for name in modules]}")
    crate = Crate(tmp_path, whole)
    for feature in modules:
        crate.cargo("clippy", "--features", feature, "--", "-D", "warnings")
    program = "fn main() { let _ = || unsafe { api::kinds::Kind::new().unwrap().clone().id() }; }"
    crate.cargo_run(program, "extra")
