"""A method called through the Rust bindings, beside a direct call through the vtable.

A C library has the object. One optimised program times both loops in its thread's CPU
time, turn about, and keeps the least of each. The direct loop declares the vtable itself,
makes room for the output and tests the HRESULT, as anyone calling by hand must.
"""

import tempfile
from pathlib import Path

import bindsmith
from benchmarks.measure import ROOT, report
from tests.toolchains import gcc, run, rustc

_LIBRARY = """
static int count_paths(void *self, unsigned *count) { *count = 1; return 0; }
static unsigned keep(void *self) { return 1; }
static void *vtable[] = {0, keep, keep, 0, 0, count_paths};
static void **object = vtable;
int shapes_create_canvas(unsigned width, void **canvas) { *canvas = &object; return 0; }
"""
_PROGRAM = """
use std::ffi::c_void;
const CALLS: u32 = 5_000_000;
type Slot = unsafe extern "system" fn(*mut c_void, *mut u32) -> i32;
extern "C" { fn clock_gettime(clock: i32, time: &mut [i64; 2]) -> i32; }

#[inline(never)]
fn bound(canvas: &shapes::ICanvas) -> Option<u32> {
    let mut total = 0;
    for _ in 0..CALLS { total += canvas.CountPaths().ok()?; }
    Some(total)
}

#[inline(never)]
unsafe fn direct(canvas: &*mut c_void) -> Option<u32> {
    let mut total = 0;
    for _ in 0..CALLS {
        let mut count = 0;
        if (**canvas.cast::<*const [Slot; 6]>())[5](*canvas, &mut count) < 0 { return None; }
        total += count;
    }
    Some(total)
}

fn nanoseconds(calls: impl Fn() -> Option<u32>) -> f64 {
    let now = || { let mut t = [0; 2]; unsafe { clock_gettime(3, &mut t) }; t[0] * 1_000_000_000 + t[1] };
    let start = now();
    assert_eq!(calls(), Some(CALLS));
    (now() - start) as f64 / CALLS as f64
}

fn main() {
    let canvas = shapes::shapes_create_canvas(1).unwrap();
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..60 {
        ours = ours.min(nanoseconds(|| bound(std::hint::black_box(&canvas))));
        theirs = theirs.min(nanoseconds(|| unsafe { direct(std::hint::black_box(&canvas.as_raw())) }));
    }
    println!("{ours} {theirs}");
}
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bindsmith.generate(ROOT / "metadata/shapes.yaml", lang="rust", out=folder)
        (folder / "shapes.c").write_text(_LIBRARY)
        (folder / "main.rs").write_text(_PROGRAM)
        library = ["-O2", "-shared", "-fPIC", "shapes.c", "-o", "libshapes.so"]
        run([gcc(), *library], cwd=folder)
        # Where a loop this short starts matters more than what is in it.
        aligned = "-Cllvm-args=-align-all-blocks=6"
        rust = [rustc(), "--edition=2021", "-Copt-level=3", aligned, "-L."]
        crate = ["--crate-type=rlib", "--crate-name=shapes", "rust/src/lib.rs"]
        run([*rust, *crate], cwd=folder)
        run([*rust, "--extern=shapes=libshapes.rlib", "main.rs"], cwd=folder)
        output = run([folder / "main"], env={"LD_LIBRARY_PATH": folder}).stdout
    ours, direct = map(float, output.split())
    detail = f"{ours:.2f} ns against {direct:.2f} ns"
    what = "A Rust method call / a direct vtable call"
    report(what, ours / direct, at_most=1.05, detail=detail)
