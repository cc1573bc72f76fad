"""Closures in Rust, against a C library and under AddressSanitizer."""

from pathlib import Path

import pytest

from tests.rust.crates import Crate

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    crate = Crate(tmp_path_factory.mktemp("closures"), HERE / "events.yaml")
    crate.compile_c(HERE / "events.c", "libevents.so", "-pthread")
    crate.env["RUSTC_BOOTSTRAP"] = "1"
    crate.flags += ["-Zsanitizer=address"]
    return crate


def test_every_scope(crate):
    assert crate.run((HERE / "events.rs").read_text()) == "ok\n"


def test_the_crate_is_clean(crate):
    crate.lint()
    crate.lint("--all-features")
    assert (crate.long_lines(), crate.skipped) == ([], {})
