"""Freeing a result with C's `free`, in a process that has replaced the allocator."""

import sys

import pytest

import bindsmith
from tests import toolchains
from tests.rust.crates import Crate
from tests.support import write_api
from tests.toolchains import run

pytestmark = pytest.mark.slow

API = """
library: notes
functions:
  free: {params: [block: void*]}
  note_text: {returns: char*, string: true, free: free}
"""
LIBRARY = """
#include <stdlib.h>
#include <string.h>
char *note_text(void) { return strcpy(malloc(12345), "note"); }
"""
#: It takes over blocks of one size, as jemalloc would take over all of them.
ALLOCATOR = """
#include <stddef.h>
#include <unistd.h>
void *__libc_malloc(size_t), __libc_free(void *);
static char own[12345];
void *malloc(size_t size) { return size == sizeof own ? own : __libc_malloc(size); }
void free(void *block) { block == own ? (void)write(1, "freed ", 6) : __libc_free(block); }
"""


@pytest.fixture
def env(tmp_path):
    for name, text in (("notes", LIBRARY), ("allocator", ALLOCATOR)):
        (tmp_path / f"{name}.c").write_text(text)
        command = [toolchains.gcc(), "-shared", "-fPIC", f"{name}.c"]
        run([*command, "-o", f"lib{name}.so"], cwd=tmp_path)
    return {"LD_PRELOAD": tmp_path / "liballocator.so", "LD_LIBRARY_PATH": tmp_path}


def test_python(tmp_path, env):
    bindsmith.generate(write_api(tmp_path, API), lang="python", out=tmp_path)
    program = [sys.executable, "-c", "import api; print(api.note_text(), end='')"]
    assert run(program, cwd=tmp_path / "python", env=env).stdout == "freed note"


def test_rust_that_loads_the_library_at_run_time(tmp_path, env):
    crate = Crate(tmp_path, write_api(tmp_path, API))
    program = 'fn main() { print!("{}", unsafe { api::note_text() }.unwrap()); }'
    assert crate.run(program, features=["dynamic"]) == "note"
    assert run([tmp_path / "main"], env=env).stdout == "freed note"
