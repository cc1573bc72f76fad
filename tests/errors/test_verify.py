"""`verify` drives the wrappers that have errors, and catches wrong ones."""

from pathlib import Path

import pytest

import bindsmith
from tests.support import write_api

pytestmark = pytest.mark.slow

VAULT = Path(__file__).with_name("vault.yaml")
WRONG = """
edit:
  db_setup: {success: [0, 1], status: true}
  kernel_call: {fails: nonzero, status: true}
  parse.log: {free: null, borrowed: true}
"""


@pytest.mark.parametrize("language", ["rust", "python"])
def test_only_the_wrappers_of_a_wrong_description_are_caught(language, tmp_path):
    overlay = write_api(tmp_path, WRONG)
    bindsmith.generate(VAULT, overlay=overlay, lang=language, out=tmp_path)
    found = bindsmith.verify(VAULT, lang=language, out=tmp_path)
    said = {mismatch.name: mismatch.message for mismatch in found.mismatches}
    assert said.keys() == {"db_setup", "kernel_call", "parse"}
    assert "when it fails, the wrapper gives no error" in said["db_setup"]
    assert "the callee succeeds" in said["kernel_call"]
    assert "never given to `release`" in said["parse"]
    assert found.tallies[-1].checked["wrappers"] == found.tallies[-1].checked["calls"]
