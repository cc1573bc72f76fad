"""A method of an owned handle in Rust, beside a direct call of the same C function.

One optimised program times both loops in its thread's CPU time, turn about, and keeps the
least of each. The direct loop tests the status, as anyone calling by hand must.
"""

import tempfile
from pathlib import Path

import bindsmith
from benchmarks.measure import report
from tests.toolchains import gcc, run, rustc

_DESCRIPTION = """
format: 1
api: tally
library: tally
safe: inferred
errors:
  TallyError: {fails: negative}
opaque: {TallyData: {}}
handles:
  Tally: {type: TallyData*, free: tally_free, methods: tally_*}
functions:
  tally_new: Tally
  tally_free: {params: [tally: Tally]}
  tally_add: {params: [tally: Tally, amount: i32], returns: i32, error: TallyError}
"""
_LIBRARY = """
static int step = 1;
int *tally_new(void) { return &step; }
void tally_free(int *tally) {}
int tally_add(int *tally, int amount) { return *tally + amount; }
"""
_PROGRAM = """
use std::hint::black_box;
use tally::{Owned, Tally};
const CALLS: i32 = 5_000_000;
extern "C" { fn clock_gettime(clock: i32, time: &mut [i64; 2]) -> i32; }

#[inline(never)]
fn bound(tally: &Owned<Tally>) -> Option<i32> {
    let mut total = 0;
    for _ in 0..CALLS { total += tally.add(0).ok()?; }
    Some(total)
}

#[inline(never)]
unsafe fn direct(tally: Tally) -> Option<i32> {
    let mut total = 0;
    for _ in 0..CALLS {
        let sum = tally::raw::tally_add(tally, 0);
        if sum < 0 { return None; }
        total += sum;
    }
    Some(total)
}

fn nanoseconds(calls: impl Fn() -> Option<i32>) -> f64 {
    let now = || { let mut t = [0; 2]; unsafe { clock_gettime(3, &mut t) }; t[0] * 1_000_000_000 + t[1] };
    let start = now();
    assert_eq!(calls(), Some(CALLS));
    (now() - start) as f64 / CALLS as f64
}

fn main() {
    let tally = Tally::new().unwrap();
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..60 {
        ours = ours.min(nanoseconds(|| bound(black_box(&tally))));
        theirs = theirs.min(nanoseconds(|| unsafe { direct(black_box(*tally)) }));
    }
    println!("{ours} {theirs}");
}
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "tally.yaml").write_text(_DESCRIPTION)
        (folder / "tally.c").write_text(_LIBRARY)
        (folder / "main.rs").write_text(_PROGRAM)
        bindsmith.generate(folder / "tally.yaml", lang="rust", out=folder)
        library = ["-O2", "-shared", "-fPIC", "tally.c", "-o", "libtally.so"]
        run([gcc(), *library], cwd=folder)
        # Where a loop this short starts matters more than what is in it.
        aligned = "-Cllvm-args=-align-all-blocks=6"
        rust = [rustc(), "--edition=2021", "-Copt-level=3", aligned, "-L."]
        crate = ["--crate-type=rlib", "--crate-name=tally", "rust/src/lib.rs"]
        run([*rust, *crate], cwd=folder)
        run([*rust, "--extern=tally=libtally.rlib", "main.rs"], cwd=folder)
        output = run([folder / "main"], env={"LD_LIBRARY_PATH": folder}).stdout
    ours, direct = map(float, output.split())
    detail = f"{ours:.2f} ns against {direct:.2f} ns"
    what = "A Rust method of an owned handle / the direct C call"
    report(what, ours / direct, at_most=1.05, detail=detail)
