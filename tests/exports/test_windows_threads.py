"""What a thread does for a library's objects as it ends, on Windows."""

import pytest

import bindsmith
from tests.support import write_api
from tests.toolchains import mingw_gcc, run, run_wine
from tests.toolchains.rust_targets import conda_rust, rust_sysroot

pytestmark = pytest.mark.slow

API = """
library: things
handles:
  Thing: {type: void*, free: thing_close, threads: one}
functions:
  thing_open: {returns: Thing}
  thing_close: {params: [thing: Thing]}
  things_dropped: {returns: u32}
"""
LIBRARY = """
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

static DROPPED: AtomicU32 = AtomicU32::new(0);
struct Thing;
struct Things;

impl Drop for Thing {
    fn drop(&mut self) { DROPPED.fetch_add(1, SeqCst); }
}

impl api::export::Library for Things {
    type Thing = Thing;
    fn thing_open() -> Option<Thing> { Some(Thing) }
    fn things_dropped() -> u32 { DROPPED.load(SeqCst) }
}

api::export!(Things);
"""
PROGRAM = """
#include <api.h>
#include <stdio.h>
#include <windows.h>

static DWORD WINAPI close_it(void *thing) { return thing_close(thing), 0; }

static void on_a_thread(LPTHREAD_START_ROUTINE work, void *argument) {
    WaitForSingleObject(CreateThread(NULL, 0, work, argument, 0, NULL), INFINITE);
}

static DWORD WINAPI open_it(void *nothing) { return on_a_thread(close_it, thing_open()), 0; }

int main(void) {
    for (int n = 0; n < 3; n++) on_a_thread(open_it, NULL);
    printf("%u", things_dropped());
}
"""


def test_a_thread_that_ends_drops_what_another_has_closed(tmp_path):
    bindsmith.generate(write_api(tmp_path, API), lang=["rust", "c"], out=tmp_path)
    (tmp_path / "things.rs").write_text(LIBRARY)
    (tmp_path / "main.c").write_text(PROGRAM)
    triple, linker = "x86_64-pc-windows-gnu", mingw_gcc()
    rustc = [conda_rust() / "bin/rustc", "--target", triple, f"-Clinker={linker}"]
    rustc += ["--sysroot", rust_sysroot(triple), "--edition=2021", "-Cpanic=abort"]
    features = '--cfg=feature="export"', '--cfg=feature="dynamic"'
    bindings = "--crate-type=rlib", "--crate-name=api", "rust/src/lib.rs"
    run([*rustc, *features, *bindings], cwd=tmp_path)
    library = "--crate-type=cdylib", "--extern=api=libapi.rlib", "things.rs"
    run([*rustc, *library], cwd=tmp_path)
    dll, exe = tmp_path / "things.dll", tmp_path / "main.exe"
    run([linker, "main.c", "-Ic/include", dll, "-o", exe], cwd=tmp_path)
    assert run_wine(exe, dlls=[dll]) == "3"
