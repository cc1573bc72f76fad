"""A closure passed through the Rust bindings, beside a trampoline written by hand.

A C library calls back once for each number. The hand-written trampoline does what a sound
one must: it stops a panic, and does not run the closure again after one. A second figure
is for a call with one callback, where making the user data counts as much as using it.
"""

import tempfile
from pathlib import Path

import bindsmith
from benchmarks.measure import report
from tests.toolchains import gcc, run, rustc

_DESCRIPTION = """
format: 1
api: counting
library: counting
safe: inferred
callbacks:
  Step:
    params: [n: u32, context: {type: void*, user_data: true}]
    returns: i32
    on_error: -1
functions:
  count_to:
    params: [last: u32, step: {type: Step, user_data: context, scope: call}, context: void*]
"""
_LIBRARY = """
void count_to(unsigned last, int (*step)(unsigned, void *), void *context) {
    for (unsigned n = 0; n < last && !step(n, context); n++) {}
}
"""
_PROGRAM = """
use std::{any::Any, ffi::c_void, hint::black_box, panic};
const STEPS: u32 = 2_000_000;
extern "C" { fn clock_gettime(clock: i32, time: &mut [i64; 2]) -> i32; }

fn by_hand<F: FnMut(u32) -> i32>(last: u32, step: F) {
    type State<F> = (F, Option<Box<dyn Any + Send>>);
    unsafe extern "C" fn trampoline<F: FnMut(u32) -> i32>(n: u32, context: *mut c_void) -> i32 {
        let (step, thrown) = &mut *context.cast::<State<F>>();
        if thrown.is_some() { return -1; }
        panic::catch_unwind(panic::AssertUnwindSafe(|| step(n)))
            .unwrap_or_else(|payload| { *thrown = Some(payload); -1 })
    }
    let mut state: State<F> = (step, None);
    unsafe { counting::raw::count_to(last, Some(trampoline::<F>), (&raw mut state).cast()) };
    if let Some(payload) = state.1 { panic::resume_unwind(payload) }
}

#[inline(never)]
fn ours(last: u32) -> u32 {
    let mut total = 0;
    for _ in 0..STEPS / last { counting::count_to(last, |n| { total += 1 + n / STEPS; 0 }) }
    total
}

#[inline(never)]
fn theirs(last: u32) -> u32 {
    let mut total = 0;
    for _ in 0..STEPS / last { by_hand(last, |n| { total += 1 + n / STEPS; 0 }) }
    total
}

fn nanoseconds(calls: fn(u32) -> u32, last: u32) -> f64 {
    let now = || { let mut t = [0; 2]; unsafe { clock_gettime(3, &mut t) }; t[0] * 1_000_000_000 + t[1] };
    let start = now();
    assert_eq!(calls(black_box(last)), STEPS);
    (now() - start) as f64 / STEPS as f64
}

fn main() {
    for last in [STEPS, 1] {
        let mut least = [f64::MAX; 2];
        for _ in 0..60 {
            least = [least[0].min(nanoseconds(ours, last)), least[1].min(nanoseconds(theirs, last))];
        }
        println!("{} {}", least[0], least[1]);
    }
}
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "counting.yaml").write_text(_DESCRIPTION)
        (folder / "counting.c").write_text(_LIBRARY)
        (folder / "main.rs").write_text(_PROGRAM)
        bindsmith.generate(folder / "counting.yaml", lang="rust", out=folder)
        library = ["-O2", "-shared", "-fPIC", "counting.c", "-o", "libcounting.so"]
        run([gcc(), *library], cwd=folder)
        # Where a function this short starts matters more than what is in it.
        aligned = "-Cllvm-args=-align-all-functions=6"
        rust = [rustc(), "--edition=2021", "-Copt-level=3", aligned, "-L."]
        crate = ["--crate-type=rlib", "--crate-name=counting", "rust/src/lib.rs"]
        run([*rust, *crate], cwd=folder)
        run([*rust, "--extern=counting=libcounting.rlib", "main.rs"], cwd=folder)
        output = run([folder / "main"], env={"LD_LIBRARY_PATH": folder}).stdout
    subjects = "A call of a Rust closure", "A call that runs a Rust closure once"
    for what, line in zip(subjects, output.splitlines(), strict=True):
        ours, by_hand = map(float, line.split())
        detail = f"{ours:.2f} ns against {by_hand:.2f} ns"
        what = f"{what} / a trampoline by hand"
        report(what, ours / by_hand, at_most=1.1, detail=detail)
