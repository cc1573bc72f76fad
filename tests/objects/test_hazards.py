"""A member is unsafe where its owners' types cannot keep its objects valid."""

import pytest

from tests.objects.support import refusals
from tests.rust.crates import Crate
from tests.support import write_api

pytestmark = pytest.mark.slow

API = """
safe: inferred
handles:
  Db: {type: void*, free: db_free, methods: db_*, threads: movable}
  Pool: {type: void*, free: pool_free, methods: pool_*}
  Row: {type: void*, free: row_free, parent: Db, methods: row_*}
  Blob: {type: void*, free: blob_free, add_ref: blob_ref, methods: blob_*}
  Font: {type: void*, free: font_free, add_ref: font_ref, methods: font_*, threads: shared}
  Name: {type: void*, methods: name_*}
  Node: {type: void*, free: node_free, parent: Node, methods: node_*}
callbacks:
  Visit: {params: [blob: Blob, context: {type: void*, user_data: true}]}
functions:
  db_new: Db
  db_free: {params: [db: Db]}
  db_row: {params: [db: Db], returns: Row}
  db_take_pool: {params: [db: Db, pool: {type: Pool, consumed: true}]}
  db_from_pool: {params: [pool: {type: Pool, consumed: true}], returns: Db}
  db_set_blob: {params: [db: Db, blob: Blob]}
  db_blob: {params: [db: Db], returns: Blob}
  db_set_font: {params: [db: Db, font: Font]}
  db_read_pool: {params: [db: Db, pool: Pool]}
  db_vouched: {params: [db: Db, blob: Blob], safe: true}
  db_each: {params: [db: Db, visit: {type: Visit, user_data: context, scope: call}, context: void*]}
  pool_new: Pool
  pool_free: {params: [pool: Pool]}
  pool_set_blob: {params: [pool: Pool, blob: Blob]}
  pool_take_db: {params: [pool: Pool, db: {type: Db, consumed: true}]}
  pool_take_row: {params: [pool: Pool, row: {type: Row, consumed: true}]}
  row_free: {params: [row: Row]}
  row_finish: {params: [row: {type: Row, consumed: true}]}
  row_current: Row
  row_join: {params: [rows: {type: const Row*, length: count}, count: i32], returns: Row}
  blob_new: Blob
  blob_ref: {params: [blob: Blob]}
  blob_free: {params: [blob: Blob]}
  font_new: Font
  font_ref: {params: [font: Font]}
  font_free: {params: [font: Font]}
  font_name: {params: [font: Font], returns: Name}
  font_pool: {params: [font: Font], returns: Pool}
  font_base: {params: [font: Font], returns: Font, borrowed: true}
  name_empty: Name
  name_first: {params: [rows: {type: const Row*, length: count}, count: i32], returns: Name}
  node_root: Node
  node_free: {params: [node: Node]}
"""
PRELUDE = """
let (db, pool) = (Db::new().unwrap(), Pool::new().unwrap());
let (blob, font) = (Blob::new().unwrap(), Font::new().unwrap());
"""
UNSAFE = "E0133"
USES = {
    # A pool that outlives the database would use the row.
    "pool.take_row(db.row().unwrap());": UNSAFE,
    "db.row().unwrap().finish(); pool.take_db(db);": None,
    # Nothing ties these results to a database.
    "Row::current();": UNSAFE,
    "Row::join(&[&db.row().unwrap()]);": UNSAFE,
    "Name::first(&[&db.row().unwrap()]);": UNSAFE,
    "Node::root(); Name::empty();": None,
    # The database could take a pool, or a reference to a blob, to another thread.
    "db.take_pool(pool);": UNSAFE,
    "Db::from_pool(pool);": UNSAFE,
    "db.set_blob(&blob);": UNSAFE,
    "db.blob();": UNSAFE,
    "db.each(|blob| drop(blob.to_owned()));": UNSAFE,
    # Two threads that share a font would get the same name.
    "font.name();": UNSAFE,
    "font.pool(); font.base();": None,
    "db.set_font(&font); db.read_pool(&pool); pool.set_blob(&blob); db.vouched(&blob);": None,
}


def test_members_that_types_cannot_guard_are_unsafe(tmp_path):
    crate = Crate(tmp_path, write_api(tmp_path, API))
    assert refusals(crate, PRELUDE, USES) == USES
