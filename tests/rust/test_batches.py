"""A crate is the same whatever order, or process, its modules are built in."""

import tomllib

import pytest

from tests import batches
from tests.rust.crates import PROGRAMS
from tests.support import load_api


@pytest.fixture(scope="module")
def api():
    return load_api([PROGRAMS / "batches.yaml"])


@pytest.fixture(scope="module")
def expected(api):
    return batches.in_order(api, "rust")


@pytest.fixture(scope="module")
def files(expected):
    return {path: data.decode() for path, data in expected[0].items()}


@pytest.mark.parametrize("way", batches.WAYS)
def test_the_way_of_building_changes_nothing(api, expected, way):
    assert way(api, "rust") == expected


def test_skips_come_in_the_order_of_their_modules(expected):
    names = ["of_root", "wide", "IFace.Paint", "of_thread"]
    assert [each.name for each in expected[1]] == names
    assert expected[1][2].reason.startswith("on wasm32, ")


def test_the_runtime_has_what_any_module_uses(files):
    assert {"src/runtime/bits.rs", "src/runtime/com.rs"} < files.keys()
    exported = files["src/lib.rs"].partition("pub use runtime::{")[2].partition("}")[0]
    assert {"Bits", "Error", "GUID"} <= set(exported.replace(",", " ").split())
    runtime = files["src/runtime/mod.rs"]
    for module, line in (("Ahead", "80040001 E_AHEAD"), ("Home", "80040002 E_HOME")):
        assert f'#[cfg(feature = "{module}")]\n    "\\\n        {line}' in runtime


def test_libraries_whose_names_clash_get_a_static_each(files):
    runtime = files["src/runtime/mod.rs"]
    assert 'LIBRARY_A_B: Library = Library::file("a-b.dll")' in runtime
    assert 'LIBRARY_A_B_: Library = Library::file("a_b.dll")' in runtime
    assert 'LIBRARY_A_B_["close_file"]' in files["src/Closing/raw-dynamic.rs"]
    assert '"counters"' in runtime and '"unused"' not in runtime


def test_a_module_needs_those_that_free_what_it_gives(files):
    features = tomllib.loads(files["Cargo.toml"])["features"]
    assert features["Ahead"] == ["Closing", "Files", "Home"]
    assert ";\npub mod Memory;" in files["src/lib.rs"]
    assert '#[cfg(feature = "Draw")]\npub mod Draw;' in files["src/lib.rs"]


def test_a_trait_needs_what_a_base_in_another_module_needs(files):
    needs = 'all(feature = "Closing", feature = "Draw")'
    assert (
        f"#[cfg({needs})]\nimplementable!(IHeir," in files["src/Ahead/impl-traits.rs"]
    )
