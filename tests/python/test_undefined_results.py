"""Junk that `undefined_if_returns` warns of is never freed, whatever else the value means."""

import sys

import pytest

import bindsmith
from tests.support import write_api
from tests.toolchains import gcc, run

API = """
api: junk
handles:
  Block: {type: void*, free: block_free, invalid: [0]}
functions:
  frees: {returns: i32}
  block_free: {params: [block: Block]}
  find:
    params: [block: {type: Block*, dir: out, undefined_if_returns: -1}]
    returns: i32
    last_error: true
    fails_with: -1
"""
LIBRARY = """
static int count;
int frees(void) { return count; }
void block_free(void *block) { count++; }
int find(void **block) { *block = (void *)8; return -1; }
"""


@pytest.mark.slow
def test_a_failure_value_that_sets_no_error(tmp_path):
    (tmp_path / "junk.c").write_text(LIBRARY)
    run([gcc(), "-shared", "-fPIC", "junk.c", "-o", "junk.so"], cwd=tmp_path)
    bindsmith.generate(write_api(tmp_path, API), lang="python", out=tmp_path)
    program = "import junk; print(junk.find()[0], junk.frees())"
    env = {"PYTHONPATH": tmp_path / "python", "JUNK_LIBRARY": tmp_path / "junk.so"}
    assert run([sys.executable, "-c", program], env=env).stdout == "-1 0\n"
