"""Closures of real libraries, from their own headers and an overlay, under a sanitizer."""

from pathlib import Path

import pytest

from tests import toolchains
from tests.objects.support import run_sanitized_python
from tests.python.conftest import workshop  # noqa: F401
from tests.rust.crates import Crate

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent

SQLITE_RUST = """
#![forbid(unsafe_code)]
use api::*;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::{Arc, Mutex};

fn main() -> core::result::Result<(), SqliteError> {
    let db = Database::open(c":memory:")?;
    db.exec(c"create table t(n); insert into t values (2), (3), (4)", None)?;
    let product = Arc::new(Mutex::new(1));
    let (stepping, ending, refused) = (product.clone(), product.clone(), product.clone());
    db.create_function_v2(
        c"product", 1, SQLITE_UTF8, None,
        Some(Box::new(move |_, values| *stepping.lock().unwrap() *= values[0].int())),
        Some(Box::new(move |context| context.result_int(*ending.lock().unwrap()))),
    )?;
    db.create_function_v2(
        c"divide", 2, SQLITE_UTF8,
        Some(Box::new(|context, values| context.result_int(values[0].int() / values[1].int()))),
        None, None,
    )?;
    db.exec(c"select divide(product(n), 2) as a, null as b from t", Some(&mut |texts, names| {
        println!("{:?} {:?} {}", names[0].unwrap(), texts[0].unwrap(), texts[1].is_none());
        0
    }))?;

    let insert = db.prepare_v2(b"insert into t values (divide(1, 0))")?;
    assert!(catch_unwind(AssertUnwindSafe(|| insert.step())).is_err());
    drop(insert);
    let count = db.prepare_v2(b"select count(*) from t")?;
    count.step()?;
    println!("{}", count.column_int(0));
    drop(count);

    // A function may not have 1000 arguments.
    db.create_function_v2(c"f", 1000, 1, Some(Box::new(move |_, _| drop(refused.lock()))), None, None)
        .unwrap_err();
    assert_eq!(Arc::strong_count(&product), 3);
    drop(db);
    assert_eq!(Arc::strong_count(&product), 1);
    Ok(())
}
"""
SQLITE_PYTHON = """
import gc
import math
import weakref

import sqlite


def show(texts: list[str | None], names: list[str | None]) -> None:
    print(f'"{names[0]}" "{texts[0]}" {str(texts[1] is None).lower()}')


def divide(context: sqlite.Context, values: list[sqlite.Value]) -> None:
    context.result_int(values[0].int() // values[1].int())


with sqlite.Database.open(":memory:") as db:
    db.exec("create table t(n); insert into t values (2), (3), (4)")
    seen: list[int] = []
    db.create_function_v2(
        "product",
        1,
        sqlite.SQLITE_UTF8,
        xStep=lambda _, values: seen.append(values[0].int()),
        xFinal=lambda context: context.result_int(math.prod(seen)),
    )
    db.create_function_v2("divide", 2, sqlite.SQLITE_UTF8, divide)
    kept = weakref.ref(divide)
    del divide
    db.exec("select divide(product(n), 2) as a, null as b from t", show)
    with db.prepare_v2("insert into t values (divide(1, 0))") as insert:
        try:
            insert.step()
        except ZeroDivisionError:
            with db.prepare_v2("select count(*) from t") as count:
                count.step()
                print(count.column_int(0))
gc.collect()
assert kept() is None and sqlite.sqlite3_memory_used() == 0
"""
GIT_RUST = """
#![forbid(unsafe_code)]
use api::*;

fn main() {
    git_libgit2_init();
    let folder = std::env::args().nth(1).unwrap();
    let repo = Repository::init(&std::ffi::CString::new(&*folder).unwrap(), 0).unwrap();
    for name in ["a", "b"] {
        std::fs::write(format!("{folder}/{name}"), name).unwrap();
    }
    let mut paths = Vec::new();
    repo.foreach(|path, _| { paths.push(path.to_str().unwrap().to_owned()); 0 }).unwrap();
    println!("{}", paths.join(" "));
}
"""
GIT_PYTHON = """
from pathlib import Path

import git

git.git_libgit2_init()
folder = Path(__file__).with_name("repo")
with git.Repository.init(folder, 0) as repo:
    for name in "ab":
        (folder / name).write_text(name)
    paths: list[str] = []
    repo.foreach(lambda path, status: paths.append(path))
print(*paths)
"""
SYSTEM_RUST = """
use api::*;

fn main() {
    let (mut numbers, sign) = ([2, 9, 4], -1);
    qsort_r(&mut numbers, 4, |a, b| sign * (a - b));
    let thread = pthread_create(move || { println!("{numbers:?}"); std::ptr::null_mut() });
    unsafe { pthread_join(thread.unwrap()) };
}
"""
SYSTEM_PYTHON = """
import system

numbers = [2, 9, 4]
system.qsort_r(numbers, 4, lambda a, b: b - a)
system.pthread_join(system.pthread_create(lambda: print(numbers)))
"""
#: Debian's package, the headers, the library, what to bind of it, and the programs' output.
LIBRARIES = {
    "sqlite": (
        "libsqlite3-dev",
        ["sqlite3.h"],
        "libsqlite3.so",
        [],
        '"a" "12" true\n3\n',
    ),
    "git": (
        *("libgit2-dev", ["git2.h"], "libgit2.so"),
        *(["git_libgit2_init", "git_repository_init", "git_status_foreach"], "a b\n"),
    ),
    "system": (
        *("libc6-dev", ["stdlib.h", "pthread.h"], "libc.so.6"),
        *(["qsort_r", "pthread_create", "pthread_join"], "[9, 4, 2]\n"),
    ),
}


def described(name, folder):
    package, headers, library, only, output = LIBRARIES[name]
    toolchains.apt(package)
    header = Path("/usr/include", headers[0])
    options = {"overlay": HERE / f"{name}.overlay.yaml", "only": only}
    if headers[1:]:
        header = folder / "both.h"
        header.write_text("".join(f"#include <{each}>\n" for each in headers))
        options["clang_args"] = ["-D_GNU_SOURCE"]
    return header, options, library, output


@pytest.mark.parametrize("name", LIBRARIES)
def test_in_rust(tmp_path, name):
    header, options, _, output = described(name, tmp_path)
    crate = Crate(tmp_path, header, **options)
    crate.env["RUSTC_BOOTSTRAP"] = "1"
    crate.flags += ["-Zsanitizer=address"]
    program = globals()[f"{name.upper()}_RUST"]
    assert crate.run(program, args=[tmp_path / "repo"]) == output


@pytest.mark.parametrize("name", LIBRARIES)
def test_in_python(workshop, tmp_path, name):  # noqa: F811
    header, options, library, output = described(name, tmp_path)
    root = workshop.generate(header, name, **options)
    (user := root / "user.py").write_text(globals()[f"{name.upper()}_PYTHON"])
    result = run_sanitized_python(root, f"{name.upper()}_LIBRARY", library, user)
    assert (result.stdout, result.stderr) == (output, "")
