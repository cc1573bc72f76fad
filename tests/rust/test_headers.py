"""The hard C headers give crates with no warning. `verify` checks what is in them."""

import pytest

from tests.rust.crates import Crate
from tests.toolchains import ROOT

pytestmark = pytest.mark.slow
CASES = ROOT / "tests/data/cases"


def test_no_warnings_no_doctests_and_only_the_inexpressible_is_skipped(tmp_path):
    text = "".join(path.read_text() for path in sorted(CASES.glob("*.h")))
    (tmp_path / "cases.h").write_text(text)
    crate = Crate(tmp_path, tmp_path / "cases.h")
    crate.env["CPATH"] = tmp_path
    assert sorted(crate.skipped) == ["last_code", "ld_half"]
    crate.lint()
    crate.lint("--all-features")
    assert "running 0 tests" in crate.cargo("test", "--doc").stdout
    program = """fn main() {
        unsafe { print!("{} {}", api::clamp_byte(300), api::plain_inline(41)) };
    }"""
    assert crate.cargo_run(program) == "255 42"
