"""Buffers together with errors and objects, on SQLite, the C library and pantry.c."""

import os
from pathlib import Path

import pytest

from tests import toolchains
from tests.buffers.conftest import HEADER, HERE, OVERLAY, sanitized_crate

pytestmark = pytest.mark.slow

SQLITE = """
format: 1
library: sqlite3
safe: inferred
errors: {SqliteError: {fails: nonzero}}
handles:
  Db: {type: sqlite3*, free: sqlite3_close, methods: [sqlite3_open, sqlite3_prepare_v2, sqlite3_serialize]}
  Query: {type: sqlite3_stmt*, free: sqlite3_finalize, parent: Db, methods: [sqlite3_step, sqlite3_column_*]}
edit:
  sqlite3_open: {error: SqliteError}
  sqlite3_open.filename: {string: true}
  sqlite3_open.ppDb: {dir: out}
  sqlite3_prepare_v2: {error: SqliteError}
  sqlite3_prepare_v2.zSql: {length: nByte}
  sqlite3_prepare_v2.ppStmt: {dir: out}
  sqlite3_prepare_v2.pzTail: {reserved: true}
  sqlite3_column_blob: {byte_length: sqlite3_column_bytes}
  sqlite3_column_text: {byte_length: sqlite3_column_bytes, string: true}
  sqlite3_serialize: {length: piSize, free: sqlite3_free}
  sqlite3_serialize.zSchema: {string: true}
"""
WANTED = ["open", "prepare_v2", "serialize", "step", "column_blob", "column_text"]
SQLITE_HEADER, ONLY = Path("/usr/include/sqlite3.h"), [f"sqlite3_{n}" for n in WANTED]
SQL = "select x'01000203', 'gr' || char(0, 252) || 'n', null"

LIBC = """
format: 1
api: libc
library: c
safe: inferred
functions:
  confstr:
    params: [name: i32, text: {type: char*, length: size, string: true, ask_twice: true}, size: usize]
    returns: usize
  strxfrm:
    params:
      - text: {type: char*, length: size, string: true, ask_twice: true}
      - source: {type: const char*, string: true}
      - size: usize
    returns: usize
  getgroups:
    params: [size: i32, groups: {type: u32*, length: size, ask_twice: true}]
    returns: i32
    last_error: true
    fails_with: -1
"""

ERRORS = "errors: {PantryError: {type: Status, success: [DONE]}}\n"


@pytest.fixture
def overlay(tmp_path):
    def write(text):
        (tmp_path / "overlay.yaml").write_text(text)
        return tmp_path / "overlay.yaml"

    return write


def test_sqlite_in_rust(tmp_path, overlay):
    toolchains.apt("libsqlite3-dev")
    crate = sanitized_crate(tmp_path, SQLITE_HEADER, overlay(SQLITE), only=ONLY)
    program = f"""#![forbid(unsafe_code)]
    fn main() {{
        let db = api::Db::open(c":memory:").unwrap();
        db.prepare_v2(b"create table t (a)").unwrap().step();
        assert!(db.serialize(c"main", 0).unwrap().starts_with(b"SQLite format 3"));
        let query = db.prepare_v2(b"{SQL}").unwrap();
        query.step();
        print!("{{:?}} {{}} {{:?}}", query.blob(0), query.text(1).unwrap(), query.blob(2));
    }}"""
    assert crate.run(program) == "Some([1, 0, 2, 3]) gr\0ün None"


def test_sqlite_in_python(workshop, overlay):
    toolchains.apt("libsqlite3-dev")
    api = workshop.load(SQLITE_HEADER, "lite", overlay=[overlay(SQLITE)], only=ONLY)
    with api.Db.open(":memory:") as db, db.prepare_v2(SQL) as query:
        query.step()
        assert (query.blob(0), query.text(1), query.blob(2)) == (
            b"\1\0\2\3",
            "gr\0ün",
            None,
        )


def test_the_c_library_in_rust(tmp_path, overlay):
    crate = sanitized_crate(tmp_path, LIBC, overlay("format: 1"))
    program = """fn main() {
        print!("{} {} {:?}", api::confstr(0), api::strxfrm(c"abc"), api::getgroups().unwrap());
    }"""
    assert crate.run(program) == f"{os.confstr(0)} abc {os.getgroups()}"


def test_the_c_library_in_python(workshop):
    libc = workshop.load(LIBC, "libc")
    assert (libc.confstr(0), libc.strxfrm("abc")) == (os.confstr(0), "abc")
    assert libc.getgroups() == os.getgroups()


def test_a_failure_frees_the_buffer_in_rust(tmp_path, overlay):
    crate = sanitized_crate(tmp_path, HEADER, overlay(OVERLAY.read_text() + ERRORS))
    crate.compile_c(HERE / "pantry.c", "libpantry.so")
    program = """use api::*;
    fn main() {
        assert_eq!(make_numbers(2).unwrap(), [0, 1]);
        assert_eq!(make_numbers(-2).unwrap_err().code(), BROKEN);
        stock_set(1, 1, 2);
        assert_eq!(list_jars().unwrap().len(), 3);
        stock_set(-1, 0, 0);
        print!("{:?} {}", list_jars().unwrap_err().code(), live_blocks());
    }"""
    assert crate.run(program) == "BROKEN 0"


def test_a_failure_frees_the_buffer_in_python(workshop, overlay):
    library, both = workshop.compile(HERE / "pantry.c"), OVERLAY.read_text() + ERRORS
    api = workshop.load(HEADER, "failing", library, overlay=[overlay(both)])
    with pytest.raises(api.PantryError) as caught:
        api.make_numbers(-2)
    assert (list(caught.value.results), api.live_blocks()) == ([[0, 1]], 0)
    api.stock_set(1, 1, 2)
    assert len(api.list_jars()) == 3
    api.stock_set(-1, 0, 0)
    with pytest.raises(api.PantryError):
        api.list_jars()


def test_the_raw_layer_has_none_of_it(tmp_path, workshop):
    sanitized_crate(tmp_path, HEADER, OVERLAY, raw=True).cargo("check")
    library = workshop.compile(HERE / "pantry.c")
    api = workshop.load(HEADER, "plain", library, overlay=[OVERLAY], raw=True)
    assert api.options_are_defaults(api.Options()) == 1
    assert api.describe("abc", None, 0) == 3
