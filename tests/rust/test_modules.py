"""Crates of several modules, each behind a feature."""

import tomllib

import pytest

from tests import toolchains
from tests.rust.crates import PROGRAMS, Crate

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def modules(tmp_path_factory):
    return Crate(tmp_path_factory.mktemp("modules"), PROGRAMS / "modules.yaml")


def test_a_feature_turns_on_what_its_items_need(modules):
    manifest = tomllib.loads((modules.folder / "Cargo.toml").read_text())
    assert manifest["features"] == {
        "dynamic": [],
        "implement": [],
        "Disk_Files": ["Net"],
        "Draw": [],
        "Net": ["Disk_Files"],
        "Net_type": ["Net"],
    }
    modules.lint("--all-features")
    for feature in ("", *manifest["features"]):
        modules.cargo("clippy", f"--features={feature}", "--", "-D", "warnings")


@pytest.mark.parametrize("extra", [(), ("Draw",)])
def test_a_gated_method_keeps_its_slot(modules, extra):
    """This also links on Linux, although the library is a DLL."""
    program = """fn main() {
        let slot = std::mem::offset_of!(api::Disk::Files::IStore_Vtbl, Count) / 8;
        print!("{slot} {} {}", api::Net::LIMIT, api::Net::r#type::LIMIT);
    }"""
    features = ("Disk_Files", "Net", "Net_type", *extra)
    assert modules.run(program, features=features) == "4 1 2"


def test_real_namespaces_compile_for_windows(tmp_path):
    only = [
        "System.Com",
        "System.Threading",
        "Graphics.Direct3D12",
        "Storage.FileSystem",
    ]
    crate = Crate(tmp_path, toolchains.win32json(), only=only)
    crate.cargo("clippy", "--all-features", "--", "-D", "warnings")
    manifest = tomllib.loads((crate.folder / "Cargo.toml").read_text())
    cfgs = [f'feature="{feature}"' for feature in manifest["features"]]
    for triple in ("i686-pc-windows-msvc", "aarch64-pc-windows-msvc"):
        assert toolchains.rust_check(crate.lib, triple, cfgs).stderr == ""
