"""Closures in Rust, against a C library and under AddressSanitizer."""

from pathlib import Path

import pytest

import bindsmith
from tests import toolchains
from tests.rust.crates import Crate
from tests.toolchains import CommandFailed, run

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    crate = Crate(tmp_path_factory.mktemp("closures"), HERE / "events.yaml")
    crate.compile_c(HERE / "events.c", "libevents.so", "-pthread")
    crate.env["RUSTC_BOOTSTRAP"] = "1"
    crate.flags += ["-Zsanitizer=address"]
    return crate


def test_every_scope(crate):
    assert crate.run((HERE / "events.rs").read_text()) == "ok\n"


def test_the_crate_is_clean(crate):
    crate.lint()
    crate.lint("--all-features")
    assert (crate.long_lines(), crate.skipped) == ([], {})


#: Programs that would be unsound, and rustc's words for each.
UNSOUND = {
    "a kept closure borrows": (
        "let n = 1; let _ = set_hook(false, |_| n);",
        "may outlive the current function",
    ),
    "a kept closure is not Send": (
        "let n = std::rc::Rc::new(1); let _ = set_hook(false, move |_| *n);",
        "cannot be sent between threads",
    ),
    "an optional one is not Send": (
        "let n = std::rc::Rc::new(1); subscribe(0, Some(Box::new(move |_| *n)), None);",
        "cannot be sent between threads",
    ),
    "one that a movable handle may keep is not Send": (
        "let n = std::rc::Rc::new(1); Van::open().unwrap().watch(move |_| *n);",
        "cannot be sent between threads",
    ),
    "other threads get a Cell": (
        "let n = std::cell::Cell::new(1); in_threads(|_| n.get());",
        "cannot be shared between threads",
    ),
    "a shared closure mutates": (
        "let mut n = 1; recurse(|_| { n += 1; 0 });",
        "captured variable in a `Fn` closure",
    ),
    "a lent object escapes": (
        "let mut kept = None; Hub::open().unwrap().visit(|h, _| { kept = Some(h); 0 });",
        "borrowed data escapes",
    ),
    "an argument escapes": (
        "let mut kept = None; nameless(|name| kept = Some(name));",
        "borrowed data escapes",
    ),
}


@pytest.mark.parametrize("case", UNSOUND)
def test_unsound_programs_do_not_compile(crate, case):
    program, words = UNSOUND[case]
    with pytest.raises(CommandFailed, match=words):
        crate.run(f"use api::*; fn main() {{ {program} }}")


NO_STD = """
#![no_std]
#![no_main]
#[link(name = "c")]
extern "C" { fn abort() -> !; }
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { unsafe { abort() } }
#[no_mangle]
extern "C" fn main() -> i32 {
    let (mut sum, factor) = (0, 5);
    api::count_to(3, |n| { sum += n; 0 });
    let _ = api::set_hook(false, move |n| n * factor);
    api::fire(sum)
}
"""


def test_closures_need_neither_std_nor_an_allocator(tmp_path):
    only = ["count_to", "set_hook", "fire"]
    crate = Crate(tmp_path, HERE / "events.yaml", only=only)
    crate.compile_c(HERE / "events.c", "libevents.so", "-pthread")
    (tmp_path / "main.rs").write_text(NO_STD)
    rustc = [toolchains.rustc(), "--edition=2021", "-Cpanic=abort", "-O", "-L."]
    run([*rustc, "--crate-name=api", "--crate-type=rlib", crate.lib], cwd=tmp_path)
    run([*rustc, "--extern=api", "-Clto", "main.rs"], cwd=tmp_path)
    assert run([tmp_path / "main"], env=crate.env, check=False).returncode == 30


def test_awkward_signatures_are_clean_and_verified(tmp_path):
    crate = Crate(tmp_path, HERE / "awkward.yaml")
    crate.lint()
    assert crate.long_lines() == []
    found = bindsmith.verify(HERE / "awkward.yaml", lang=["rust", "python", "c"])
    assert found.mismatches == ()
    assert not [each for each in found.unchecked if each.topic == "wrappers"]


@pytest.mark.parametrize(
    "triple", ["x86_64-pc-windows-gnu", "aarch64-apple-darwin", "wasm32-wasip1"]
)
def test_other_targets_compile(crate, triple):
    assert toolchains.rust_check(crate.lib, triple).stderr == ""
