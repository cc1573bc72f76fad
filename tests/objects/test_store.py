"""The calls at the top of store.yaml, which has errors, objects and closures together."""

import pytest

from tests.objects.support import (
    HERE,
    SANITIZE,
    refusals,
    run_sanitized_python,
    sanitized_crate,
)
from tests.python.conftest import workshop  # noqa: F401

pytestmark = pytest.mark.slow

RUST = """
#![forbid(unsafe_code)]
extern crate api as store;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let db = store::Store::open(c"a.db")?;
    db.put(c"key", b"value")?;
    db.each(|key| { println!("{key:?}"); 0 })?;
    let cursor = db.cursor()?;

    assert_eq!(cursor.next().unwrap(), "key");
    assert!(cursor.next().is_none());
    db.put(c"second", b"value")?;
    let full = db.put(c"third", b"value").unwrap_err();
    assert_eq!(full.code(), store::STORE_FULL);
    assert!(full.to_string().contains("the store is full"));
    assert!(store::Store::open(c"nothing").is_err());
    Ok(())
}
"""
MISUSES = {
    "db.cursor().unwrap().next(); db.close();": None,
    'db.close(); db.put(c"key", b"value");': "E0382",
    "let cursor = db.cursor().unwrap(); cursor.close(); cursor.next();": "E0382",
    "let cursor = db.cursor().unwrap(); drop(db); cursor.next();": "E0505",
    "let cursor = db.cursor().unwrap(); db.close();": "E0505",
    'let cursor = Store::open(c"b.db").unwrap().cursor(); drop(cursor);': "E0716",
    "let mut keys = vec![]; db.each(|key| { keys.push(key); 0 });": "E0521",
    "db.each(|_| { drop(db); 0 });": "E0507",
    'let bare = *db; drop(db); bare.put(c"key", b"value");': "E0599",
    'store_put(*db, c"key", b"value");': "E0133",
    "std::thread::spawn(move || drop(db));": "E0277",
}
PYTHON = """
import ctypes
import os

import store

with store.Store.open("a.db") as db:
    db.put("key", b"value")
    db.each(lambda key: print(key) or 0)
    cursor = db.cursor()

    store.store_put(db, "second", b"value")
    try:
        db.put("third", b"value")
    except store.StoreError as error:
        assert error.code == store.STORE_FULL and "the store is full" in str(error)
        print("full")

live = ctypes.c_int.in_dll(ctypes.CDLL(os.environ["STORE_LIBRARY"]), "store_live")
assert not db and live.value == 1
assert [cursor.next() for _ in range(3)] == ["key", "second", None]
del cursor
print(live.value)
"""


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    return sanitized_crate(folder, HERE / "store.yaml", "store.c", strict=True)


def test_in_rust(crate):
    assert crate.run(RUST) == '"key"\n'
    crate.lint()


def test_misuse_does_not_compile(crate):
    assert (
        refusals(crate, 'let db = Store::open(c"a.db").unwrap();', MISUSES) == MISUSES
    )


def test_in_python(workshop):  # noqa: F811
    root = workshop.generate(HERE / "store.yaml", "store")
    library = workshop.compile(HERE / "store.c", SANITIZE)
    (root / "user.py").write_text(PYTHON)
    result = run_sanitized_python(root, "STORE_LIBRARY", library, root / "user.py")
    assert (result.stdout, result.stderr) == ("key\nfull\n0\n", "")
    assert workshop.mypy(root, "store", "user.py") == []
