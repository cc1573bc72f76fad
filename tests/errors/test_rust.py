"""Status errors and the results of failed calls, in Rust."""

from pathlib import Path

import pytest

from tests.rust.crates import Crate

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    return Crate(tmp_path_factory.mktemp("vault"), HERE / "vault.yaml")


def test_errors_have_codes_messages_and_results_and_leak_nothing(crate):
    program = (HERE / "vault.rs").read_text(encoding="utf-8")
    live = crate.run(program, HERE / "vault.c", "libvault.so", features=["std"])
    assert live.split() == ["0"] * 5


def test_the_crate_is_clean_with_and_without_std(crate):
    crate.lint()
    crate.lint("--all-features")
    assert crate.long_lines() == []
