"""The recipes for Windows and for other targets do what the other tests rely on."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.toolchains import (
    RUST_TRIPLES,
    CommandFailed,
    cargo_build_windows,
    directml_dll,
    mingw_gcc,
    run,
    run_wine,
    rust_check,
    windows_python,
)

pytestmark = pytest.mark.slow

C_PROGRAM = r"""
#include <stdio.h>
#include <windows.h>
int main(int argc, char **argv) {
    if (argc < 2) { puts("no argument"); return 3; }
    if (!strcmp(argv[1], "hang")) Sleep(INFINITE);
    if (!strcmp(argv[1], "crash")) *(volatile int *)0 = 0;
    printf("%s: long has %d bytes\n", argv[1], (int)sizeof(long));
    return 0;
}
"""

RUST_PROGRAM = r"""
use std::{cell::Cell, collections::HashMap, hint::black_box, panic, thread};

#[link(name = "shlwapi", kind = "raw-dylib")]
extern "system" {
    fn StrToIntA(text: *const u8) -> i32;
}

struct Loud(Cell<u32>);
impl Drop for Loud {
    fn drop(&mut self) { println!("dropped {}", self.0.get()); }
}
thread_local!(static LOCAL: Loud = Loud(Cell::new(1)));

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    assert!(args.is_empty(), "unexpected {args:?}");
    let map = HashMap::from([("answer", unsafe { StrToIntA(c"42".as_ptr().cast()) })]);
    println!("{map:?} {:.3} {}", black_box(1f32).exp(), black_box([7u8; 100_000])[99_999]);
    thread::spawn(|| LOCAL.with(|local| local.0.set(2))).join().unwrap();
    let caught = panic::catch_unwind(|| {
        let _unwound = Loud(Cell::new(3));
        panic!("on purpose")
    });
    println!("caught {}", caught.is_err());
}
"""

CREATE_DEVICES = """
import ctypes, uuid

def iid(text):
    return uuid.UUID(text).bytes_le

device, dml = ctypes.c_void_p(), ctypes.c_void_p()
print(ctypes.WinDLL("d3d12.dll").D3D12CreateDevice(
    None, 0xB000, iid("189819f1-1db6-4b57-be54-1821339b85f7"), ctypes.byref(device)))
print(ctypes.WinDLL("DirectML.dll").DMLCreateDevice(
    device, 0, iid("6dbd6437-96fd-423f-a98c-ae5e7c2a573f"), ctypes.byref(dml)))
print(bool(device), bool(dml))
"""

LAYOUT_ASSERTION = """
#![no_std]
extern crate alloc;
#[repr(C)]
pub struct Record(u8, core::ffi::c_long, alloc::boxed::Box<u8>);
const _: () = assert!(core::mem::size_of::<Record>() == SIZE, "size of Record");
#[cfg(feature = "wrong")]
const _: () = assert!(core::mem::size_of::<Record>() == SIZE + 1, "wrong on purpose");
"""


@pytest.fixture(scope="module")
def c_program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("c")
    (folder / "main.c").write_text(C_PROGRAM)
    run([mingw_gcc(), "main.c", "-o", "main.exe"], cwd=folder)
    return folder / "main.exe"


def test_c_programs_run_at_once_without_disturbing_each_other(c_program):
    with ThreadPoolExecutor() as pool:
        outputs = list(pool.map(lambda name: run_wine(c_program, name), ["a b", "c"]))
    assert outputs == ["a b: long has 4 bytes\n", "c: long has 4 bytes\n"]


def test_a_failure_a_crash_and_a_hang_are_errors(c_program):
    with pytest.raises(CommandFailed, match=r"(?s)status 3.*no argument"):
        run_wine(c_program)
    with pytest.raises(CommandFailed, match="ended with status"):
        run_wine(c_program, "crash")
    with pytest.raises(CommandFailed, match="stopped after 3 s"):
        run_wine(c_program, "hang", timeout=3)
    assert run_wine(c_program, "next") == "next: long has 4 bytes\n"


def test_rust_has_all_of_std(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/main.rs").write_text(RUST_PROGRAM)
    manifest = '[package]\nname = "hello"\nversion = "0.0.0"\nedition = "2021"\n'
    (tmp_path / "Cargo.toml").write_text(manifest)
    exe = cargo_build_windows(tmp_path)
    expected = ['{"answer": 42} 2.718 7', "dropped 2", "dropped 3", "caught true"]
    assert run_wine(exe).splitlines() == expected
    with pytest.raises(CommandFailed, match=r'(?s)status 101.*unexpected \["word"\]'):
        run_wine(exe, "word")


def test_python_imports_numpy_and_from_its_search_path(tmp_path):
    (tmp_path / "matrices.py").write_text("A = [[1.0, 2.0], [3.0, 4.0]]")
    script = tmp_path / "scripts/main.py"
    script.parent.mkdir()
    script.write_text(
        "import sys, numpy, matrices\n"
        "print(sys.platform, '×', (numpy.array(matrices.A) @ matrices.A).tolist())",
        encoding="utf-8",
    )
    output = run_wine(windows_python(), script, env={"PYTHONPATH": [tmp_path]})
    assert output == "win32 × [[7.0, 10.0], [15.0, 22.0]]\n"


def test_direct3d_and_directml_create_devices():
    args = [windows_python(), "-c", CREATE_DEVICES]
    output = run_wine(*args, dlls=[directml_dll()], gpu=True)
    assert output.splitlines() == ["0", "0", "True True"]


@pytest.mark.parametrize("triple", RUST_TRIPLES)
def test_rust_check_evaluates_assertions_for_the_target(triple, tmp_path):
    size = 12 if "i686" in triple else 16 if "windows" in triple else 24
    source = tmp_path / "lib.rs"
    source.write_text(LAYOUT_ASSERTION.replace("SIZE", str(size)))
    rust_check(source, triple)
    with pytest.raises(CommandFailed, match="wrong on purpose"):
        rust_check(source, triple, cfgs=['feature="wrong"'])
