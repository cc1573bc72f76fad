"""`rust_derives` and `rust_type`, built against the real libc and serde crates."""

import json
import tomllib

import pytest

import bindsmith
from tests import toolchains
from tests.rust.crates import Crate
from tests.support import errors_of, meaning, write_api
from tests.toolchains import CommandFailed, run
from tests.toolchains.crates import vendored

KEYS = """
enums:
  Kind: {values: {KIND_LOW: -1, KIND_HIGH: 1}}
handles: {Id: u32}
unions:
  Either: {fields: [a: u32, b: u8]}
structs:
  Point: {fields: [x: i32, y: i32]}
  Key: {fields: [kind: Kind, id: Id, at: "Point[2]", next: Key*, tag: guid]}
  Bits:
    fields: [low: {type: i8, bits: 3}, wide: u64, high: {type: u8, bits: 2}]
  Odd: {packed: true, align: 4, fields: [a: u8, b: u32]}
  Ratio: {fields: [value: f32]}
  Mixed: {fields: [at: Point, either: Either]}
"""
COMPARING = """
use api::*;
use std::collections::{BTreeSet, HashSet};

fn main() {
    let key = |kind, y| Key { kind, at: [Point::default(), Point { x: 0, y }], ..Key::default() };
    let keys = [key(KIND_HIGH, 0), key(KIND_LOW, 2), key(KIND_LOW, 1), key(KIND_LOW, 2)];
    assert_eq!(HashSet::from(keys).len(), 3);
    assert!(BTreeSet::from(keys).into_iter().eq([keys[2], keys[1], keys[0]]));

    let bits = |filler: u8, low| {
        let mut made: Bits = unsafe { std::mem::transmute([filler; size_of::<Bits>()]) };
        made.wide = 7;
        made.set_low(low);
        made.set_high(1);
        made
    };
    assert_eq!(HashSet::from([bits(0, -1), bits(255, -1), bits(0, 1)]).len(), 2);
    assert!(bits(0, -1) < bits(0, 1) && bits(0, 1).cmp(&bits(255, 1)).is_eq());
    assert_eq!(HashSet::from([Odd::default(), Odd::default()]).len(), 1);
    assert!(Ratio { value: 1.0 } < Ratio { value: 2.0 });
    print!("ok");
}
"""
HEADER = """
#include <stdio.h>
#include <sys/time.h>
struct stamped { int id; struct timeval at; };
struct point { int x, y; };
int greet(FILE *to, struct timeval at);
void stamp(struct stamped *out);
"""
LIBRARY = """
#include "clock.h"
int greet(FILE *to, struct timeval at) { return fprintf(to, "%ld ", (long)at.tv_usec); }
void stamp(struct stamped *out) { out->at.tv_usec = 42; }
"""
MAPPING = """
library: clock
rust_dependencies:
  libc: "0.2"
  serde: {version: "1", features: [derive], default_features: false}
edit:
  FILE: {rust_type: libc::FILE}
  timeval: {rust_type: libc::TIMEVAL}
  point: {rust_derives: serde::Serialize}
  stamp.out: {dir: out}
"""
USING = """
fn main() {
    unsafe {
        let at: libc::timeval = api::stamp().at;
        let out: *mut libc::FILE = libc::fdopen(1, c"w".as_ptr());
        api::greet(out, at);
        libc::fflush(out);
    }
    print!("{}", serde_json::to_string(&api::point { x: 1, y: 2 }).unwrap());
}
"""
PEERS = {"libc": "0.2.175", "serde": "1.0.219", "serde_derive": "1.0.219"}
PEERS["serde_json"] = "1.0.140"


def crate_with(folder, edits):
    overlay = write_api(folder, f"edit: {edits}", "overlay.yaml")
    return Crate(folder, write_api(folder, KEYS), overlay=overlay)


@pytest.mark.slow
def test_comparisons_where_they_are_sound(tmp_path):
    crate = crate_with(tmp_path, '{"*": {rust_derives: [Ord, Hash]}}')
    assert crate.skipped == {}
    assert crate.run(COMPARING) == "ok"
    crate.lint()
    assert crate.long_lines() == []
    for unsound in ("Ratio", "Mixed", "Either"):
        with pytest.raises(CommandFailed, match=f"{unsound}: Eq` is not satisfied"):
            crate.run(f"fn is<T: Eq>() {{}} fn main() {{ is::<api::{unsound}>() }}")


@pytest.mark.slow
def test_held_types_follow_and_what_cannot_be_is_reported(tmp_path):
    edits = "{Key: {rust_derives: Ord}, Ratio: {rust_derives: [Hash, PartialOrd]}}"
    crate = crate_with(tmp_path, edits)
    assert list(crate.skipped) == ["Ratio.Hash"]
    asks = "fn is<T: Ord>() {} fn main() { is::<api::%s>() }"
    crate.run(asks % "Point")
    with pytest.raises(CommandFailed, match="Bits: Ord` is not satisfied"):
        crate.run(asks % "Bits")


def clock(folder, timeval):
    (folder / "clock.h").write_text(HEADER)
    overlay = write_api(folder, MAPPING.replace("TIMEVAL", timeval), "overlay.yaml")
    return folder / "clock.h", overlay


@pytest.mark.slow
def test_types_and_derives_of_other_crates(tmp_path):
    header, overlay = clock(tmp_path, "timeval")
    (tmp_path / "clock.c").write_text(LIBRARY)
    shared = [toolchains.gcc(), "-shared", "-fPIC", "clock.c", "-o", "libclock.so"]
    run(shared, cwd=tmp_path)
    vendored(tmp_path, PEERS)
    crate = Crate(tmp_path, header, overlay=overlay)
    peers = 'libc = "0.2"\nserde_json = "1"'
    assert crate.cargo_run(USING, dependencies=peers) == '42 {"x":1,"y":2}'
    assert bindsmith.verify(header, overlay=overlay, lang="rust", out=tmp_path).ok

    clock(tmp_path, "tm")
    crate = Crate(tmp_path, header, overlay=overlay)
    with pytest.raises(CommandFailed, match="timeval is not laid out as in C"):
        crate.cargo_run("fn main() {}", dependencies=peers)


def test_import_keeps_them_and_diff_judges_them(tmp_path):
    header, overlay = clock(tmp_path, "timeval")
    imported = tmp_path / "clock.json"
    bindsmith.import_api(header, overlay=overlay, out=imported)
    assert meaning(imported) == meaning(header, overlay=overlay)
    data = json.loads(imported.read_text())
    del (
        data["structs"]["point"]["rust_derives"],
        data["structs"]["timeval"]["rust_type"],
    )
    (plain := tmp_path / "plain.json").write_text(json.dumps(data))
    levels = {c.item: c.level for c in bindsmith.diff(plain, imported).changes}
    assert levels == {"point": "compatible", "timeval": "source"}
    assert {c.level for c in bindsmith.diff(imported, plain).changes} == {"source"}


def test_a_dependency_stays_text(tmp_path):
    text = 'x"\n[lib]'
    crates = {"odd-one": {"path": text, "features": [text], "version": text}}
    api = write_api(tmp_path, f"rust_dependencies: {json.dumps(crates)}")
    manifest = (Crate(tmp_path, api).folder / "Cargo.toml").read_text()
    assert tomllib.loads(manifest)["dependencies"] == crates


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("opaque: {F: {rust_type: libc::FILE}}", "`libc` is no dependency"),
        ("opaque: {F: {rust_type: FILE}}", "not a path in another crate"),
        ('opaque: {F: {rust_type: "core::X; fn f() {}"}}', "not a path"),
        ("aliases: {N: {type: u8, rust_type: core::ffi::c_char}}", "neither a record"),
        ("enums: {E: {rust_derives: std::hash::Hash}}", "does not use `std`"),
        ("enums: {E: {rust_derives: Hsah}}", "not one of Eq"),
        ("enums: {E: {rust_derives: Clone}}", "there already"),
        ("rust_dependencies: {libc: {}}", "has no version"),
        ('rust_dependencies: {"a]": "1"}', "cannot name a crate"),
    ],
)
def test_mistakes(tmp_path, text, message):
    (error,) = errors_of(write_api(tmp_path, text))
    assert message in error.message and error.line == 2
