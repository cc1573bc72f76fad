"""Status errors and the results of failed calls, in Rust."""

import re
from pathlib import Path

import pytest

from tests import toolchains
from tests.rust.crates import Crate

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
MUST_USE = """
format: 1
enums:
  Outcome: {values: {LIB_OK: 0, LIB_BROKEN: 1}}
  Mode: {values: {MODE_BOOK: 0, MODE_LIST: 1}}
aliases: {lib_status_t: i32}
functions:
  guessed: Outcome
  named: lib_status_t
  declared: {returns: i32, status: true}
  wrapped: {params: [data: {type: const u8*, length: size}, size: usize], returns: Outcome}
  com: hresult
  mode: Mode
  count: i32
"""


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


def test_a_status_that_is_no_error_must_be_used(tmp_path):
    crate = Crate(tmp_path, MUST_USE)
    calls = ["guessed()", "named()", "declared()", "wrapped(&[])", "raw::com()"]
    calls += ["mode()", "count()"]
    body = "".join(f"api::{call};\n" for call in calls)
    user = crate.user(f"fn main() {{ unsafe {{\n{body}}} }}")
    command = [toolchains.cargo(), "--offline", "check", "--message-format=short"]
    warnings = toolchains.run(command, cwd=user).stderr
    unused = re.findall(r"unused return value of `(?:\w+::)*(\w+)`", warnings)
    assert unused == ["guessed", "named", "declared", "wrapped", "com"]
