"""Destructors that take the handle's parent, against a C library that logs them."""

import gc
from pathlib import Path

import pytest

from tests.python.conftest import workshop  # noqa: F401
from tests.rust.crates import Crate
from tests.support import errors_of
from tests.toolchains import CommandFailed

API = Path(__file__).with_name("pond.yaml")


@pytest.fixture(scope="module")
def api(workshop):  # noqa: F811
    library = workshop.compile(API.with_suffix(".c"))
    return workshop.load(API, "pond", library, strict=True)


def test_with_frees_each_with_its_parent(api):
    with api.pond_create().scoped() as pond, api.fish_create(pond).scoped(pond):
        assert api.take_log() == ""
    assert api.take_log() == "fp"


def test_a_destructor_that_only_a_loader_finds(api):
    api.Net(7).scoped(api.pond_create()).close()
    assert api.take_log() == "n"


def test_the_destructor_takes_the_handle_from_its_owner(api):
    pond = api.pond_create()
    bare = api.fish_create(pond)
    with bare.scoped(pond), api.fish_create(pond).scoped(pond) as fish:
        api.fish_destroy(pond, fish)
        api.fish_destroy(pond, bare)
        with pytest.raises(ValueError, match="closed"):
            api.fish_destroy(pond, fish)
    assert api.take_log() == "ff"


def test_the_collector_frees_nothing(api):
    pond = api.pond_create().scoped()
    api.fish_create(pond)
    number = int(api.fish_create(pond).scoped(pond))
    gc.collect()
    assert api.take_log() == ""
    api.fish_destroy(pond, number)
    api.pond_destroy(pond)
    assert api.take_log() == "fp"


def test_a_parent_waits_for_its_children(api):
    pond = api.pond_create().scoped()
    fish = api.fish_create(pond).scoped(pond)
    with pytest.raises(ValueError, match="while a child"):
        api.pond_destroy(pond)
    pond.close()
    assert api.take_log() == ""
    fish.close()
    assert api.take_log() == "fp"


def test_misuse_in_python(api):
    pond = api.pond_create()
    fish = api.fish_create(pond)
    with pytest.raises(TypeError):
        fish.scoped(fish)
    with pytest.raises(ValueError, match="null"):
        api.Fish().scoped(pond)
    with fish.scoped(pond) as owner:
        for again in (fish, owner):
            with pytest.raises(ValueError, match="already has an owner"):
                again.scoped(pond)
    assert api.take_log() == "f"


@pytest.mark.slow
def test_rust(tmp_path):
    crate = Crate(tmp_path, API)
    crate.compile_c(API.with_suffix(".c"), "libpond.so")
    program = """
    use api::*;
    fn main() { unsafe {
        {
            let pond = pond_create().scoped();
            drop(Net(7).scoped(&pond));
            let _dropped = fish_create(*pond).scoped(&pond);
            fish_destroy(*pond, fish_create(*pond).scoped(&pond), std::ptr::null());
            let bare = fish_create(*pond).scoped(&pond).into_raw();
            fish_destroy(*pond, bare, std::ptr::null());
        }
        pond_destroy(pond_create().scoped(), std::ptr::null());
        println!("{}", take_log().unwrap());
    } }
    """
    assert crate.run(program) == "nfffpp\n"
    crate.lint()
    assert crate.long_lines() == []
    outlives = """fn main() { unsafe {
        let pond = api::pond_create().scoped();
        let _fish = api::fish_create(*pond).scoped(&pond);
        drop(pond);
    } }"""
    with pytest.raises(CommandFailed, match="E0505"):
        crate.run(outlives)


@pytest.mark.parametrize(
    ("old", "new"),
    [(", optional: true", ""), ("parent: Pond", "threads: one")],
    ids=["a pointer that is needed", "a handle that is no parent"],
)
def test_any_other_parameter_is_refused(tmp_path, old, new):
    (tmp_path / "api.yaml").write_text(API.read_text().replace(old, new))
    assert "cannot free `Fish`" in str(errors_of(tmp_path / "api.yaml"))
