"""SQLite and libgit2 as objects, from their own headers and a short overlay."""

from pathlib import Path

import pytest

from tests import toolchains
from tests.objects.support import HERE, run_sanitized_python
from tests.python.conftest import workshop  # noqa: F401
from tests.rust.crates import Crate

pytestmark = pytest.mark.slow

SQLITE_RUST = """
#![forbid(unsafe_code)]
use api::*;

fn main() -> core::result::Result<(), SqliteError> {
    let db = Database::open(c":memory:")?;
    let factor = Box::new(2);
    let twice = move |context: Borrowed<Context>, values: &[Borrowed<Value>]| {
        context.result_int(*factor * values[0].int())
    };
    db.create_function(c"twice", 1, 1, twice, None, None)?;
    let query = db.prepare_v2(b"select twice(?), 'text'")?;
    query.bind_int(1, 21)?;
    assert_eq!(query.step()?, SQLITE_ROW);
    println!("{} {}", query.column_int(0), query.column_text(1).unwrap());
    assert_eq!(query.db_handle().unwrap().changes(), 0);
    println!("{}", db.prepare_v2(b"select nothing_here").unwrap_err().message());
    Ok(())
}
"""
SQLITE_PYTHON = """
import sqlite

with sqlite.Database.open(":memory:") as db:
    db.create_function("twice", 1, 1, lambda c, values: c.result_int(2 * values[0].int()))
    query = db.prepare_v2("select twice(?), 'text'")
    try:
        db.prepare_v2("select nothing_here")
    except sqlite.SqliteError as error:
        message = error.message
query.bind_int(1, 21)
assert query.step() == sqlite.SQLITE_ROW
print(query.column_int(0), query.column_text(1))
assert query.db_handle().changes() == 0
print(message)
query.finalize()
assert sqlite.sqlite3_memory_used() == 0
"""
SQLITE_OUTPUT = "42 text\nno such column: nothing_here\n"

GIT_RUST = """
#![forbid(unsafe_code)]
use api::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    git_libgit2_init();
    let folder = std::ffi::CString::new(std::env::args().nth(1).unwrap())?;
    let repo = Repository::init(&folder, 0)?;
    let me = Signature::now(c"Ada", c"ada@example.org")?;
    let tree = Tree::lookup(&repo, &repo.index()?.write_tree()?)?;
    let first = repo.commit_create(c"HEAD", &me, &me, None, c"first", &tree, &[])?;
    let parent = repo.commit_lookup(&first)?.clone();
    let last = repo.commit_create(c"HEAD", &me, &me, None, c"second", &tree, &[&parent])?;

    let walk = Walk::new(&repo)?;
    walk.push_head()?;
    while let Ok(id) = walk.next() {
        println!("{}", repo.commit_lookup(&id)?.message().unwrap());
    }
    let mut commit = repo.commit_lookup(&last)?;
    while let Ok(earlier) = commit.parent(0) {
        commit = earlier;
    }
    assert_eq!(commit.id().unwrap().id, first.id);
    Ok(())
}
"""
GIT_PYTHON = """
import copy
from pathlib import Path

import git

git.git_libgit2_init()
with git.Repository.init(Path(__file__).with_name("repo"), 0) as repo:
    me = git.Signature.now("Ada", "ada@example.org")
    tree = git.Tree.lookup(repo, repo.index().write_tree())
    first = repo.commit_create("HEAD", me, me, None, "first", tree, [])
    parent = copy.copy(repo.commit_lookup(first))
    last = repo.commit_create("HEAD", me, me, None, "second", tree, [parent])

    walk = git.Walk.new(repo)
    walk.push_head()
    for _ in range(2):
        print(repo.commit_lookup(walk.next()).message())
    commit = repo.commit_lookup(last).parent(0)
assert commit.id().contents == first
"""
LIBRARIES = {
    "sqlite": ("libsqlite3-dev", "sqlite3.h", SQLITE_OUTPUT),
    "git": ("libgit2-dev", "git2.h", "second\nfirst\n"),
}


def described(name):
    package, header, output = LIBRARIES[name]
    toolchains.apt(package)
    overlay = HERE / f"{name}.overlay.yaml"
    assert len(overlay.read_text().splitlines()) <= 80
    return Path("/usr/include", header), [overlay], output


@pytest.mark.parametrize(
    ("name", "program"), [("sqlite", SQLITE_RUST), ("git", GIT_RUST)], ids=LIBRARIES
)
def test_in_rust(tmp_path, name, program):
    header, overlay, output = described(name)
    crate = Crate(tmp_path, header, overlay=overlay)
    crate.env["RUSTC_BOOTSTRAP"] = "1"
    crate.flags += ["-Zsanitizer=address"]
    assert crate.run(program, args=[tmp_path / "repo"]) == output


@pytest.mark.parametrize(
    ("name", "library", "program"),
    [("sqlite", "libsqlite3.so", SQLITE_PYTHON), ("git", "libgit2.so", GIT_PYTHON)],
    ids=LIBRARIES,
)
def test_in_python(workshop, name, library, program):  # noqa: F811
    header, overlay, output = described(name)
    root = workshop.generate(header, name, overlay=overlay)
    (user := root / "user.py").write_text(program)
    result = run_sanitized_python(root, f"{name.upper()}_LIBRARY", library, user)
    assert (result.stdout, result.stderr) == (output, "")
    if name == "sqlite":  # Its method `int` hides that type in its class.
        assert workshop.mypy(root, name, user) == []
