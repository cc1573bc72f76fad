"""Crates of several modules, each behind a feature."""

import tomllib

import pytest

from tests.rust.crates import PROGRAMS, Crate

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def modules(tmp_path_factory):
    return Crate(tmp_path_factory.mktemp("modules"), PROGRAMS / "modules.yaml")


def test_a_feature_turns_on_what_its_items_need(modules):
    manifest = tomllib.loads((modules.folder / "Cargo.toml").read_text())
    assert manifest["features"] == {
        "dynamic": [],
        "std": [],
        "implement": [],
        "export": ["dynamic", "Disk_Files", "Draw", "Net", "Net_type"],
        "Disk_Files": ["Net"],
        "Draw": [],
        "Net": ["Disk_Files"],
        "Net_type": [],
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
