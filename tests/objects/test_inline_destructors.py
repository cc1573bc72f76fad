"""In Rust, an object whose references are counted by its header's inline functions."""

import pytest

from tests.rust.crates import Crate
from tests.support import write_api

pytestmark = pytest.mark.slow

HEADER = """
typedef struct node { int references; } node;
node *node_new(void);
void node_delete(node *it);
int nodes_alive(void);
static inline node *node_incref(node *it) { it->references++; return it; }
static inline void node_decref(node *it) { if (!--it->references) node_delete(it); }
"""
LIBRARY = """
#include <stdlib.h>
#include "nodes.h"
static int alive;
node *node_new(void) {
    node *it = malloc(sizeof *it);
    it->references = 1;
    alive++;
    return it;
}
void node_delete(node *it) { alive--; free(it); }
int nodes_alive(void) { return alive; }
"""
OVERLAY = """
library: nodes
safe: inferred
handles:
  Node: {type: node*, free: node_decref, add_ref: node_incref, methods: node_new}
"""
PROGRAM = """
fn main() {
    let first = api::Node::new().unwrap();
    let second = first.clone();
    drop(first);
    print!("{} ", api::nodes_alive());
    drop(second);
    print!("{}", api::nodes_alive());
}
"""


@pytest.fixture
def crate(tmp_path):
    (tmp_path / "nodes.h").write_text(HEADER)
    (tmp_path / "nodes.c").write_text(LIBRARY)
    overlay = write_api(tmp_path, OVERLAY, "overlay.yaml")
    crate = Crate(tmp_path, tmp_path / "nodes.h", overlay=overlay, strict=True)
    crate.compile_c(tmp_path / "nodes.c", "libnodes.so")
    return crate


def test_the_last_owner_frees_it(crate):
    assert crate.cargo_run(PROGRAM) == "1 0"
    # Without the header there is no shim. A program that makes no owner still links.
    (crate.work / "nodes.h").unlink()
    (crate.folder / "shim.c").touch()
    assert crate.cargo_run('fn main() { print!("{}", api::nodes_alive()); }') == "0"
