"""The line that a variadic function's documentation gives really frees its result."""

import re

import pytest

from tests.rust.crates import Crate

API = """
format: 1
library: pack
handles:
  Node: {type: void*, free: node_free, methods: node_*}
functions:
  node_pack: {params: [count: i32], variadic: true, returns: Node}
  node_peek: {params: [count: i32], variadic: true, returns: Node, borrowed: true}
  node_free: {params: [node: Node]}
  alive: {returns: i32}
"""
C = """
static int count;
void *node_pack(int n, ...) { count++; return &count; }
void node_free(void *node) { count -= node == &count; }
int alive(void) { return count; }
"""


@pytest.mark.slow
def test_the_documented_owner_frees_the_result(tmp_path):
    crate = Crate(tmp_path, API)
    source = "".join(path.read_text() for path in crate.folder.glob("src/*.rs"))
    (line,) = set(re.findall(r"/// (let owner = .*)", source))
    before_peek = source.split("fn node_peek")[0].rpartition("fn ")[2]
    assert "# Ownership" not in before_peek
    assert "`Owned::new`" in crate.skipped["node_pack"]
    (tmp_path / "pack.c").write_text(C)
    program = f"""use api::*;
        fn main() {{
            let value = unsafe {{ node_pack(1, 2) }};
            {line}
            print!("{{}} ", unsafe {{ alive() }});
            drop(owner);
            print!("{{}}", unsafe {{ alive() }});
        }}"""
    assert crate.run(program, tmp_path / "pack.c", "libpack.so") == "1 0"
