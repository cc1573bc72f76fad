"""examples/store: a library in safe Rust, and its callers in three languages."""

import shutil
import sys

import pytest

import bindsmith
from tests import toolchains
from tests.support import ROOT
from tests.toolchains import run
from tests.toolchains.rust_targets import conda_rust, rust_sysroot

pytestmark = pytest.mark.slow

OUTPUT = (
    "each: apple\neach: pear\ncursor: apple\ncursor: pear\nmelon: the store is full\n"
)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """Both crates are built together, so the caller gets the feature `export` too."""
    folder = shutil.copytree(
        ROOT / "examples/store",
        tmp_path_factory.mktemp("store") / "example",
        ignore=shutil.ignore_patterns("bindings", "target"),
    )
    bindsmith.generate(config=folder / "bindsmith.yaml", strict=True)
    cargo(folder, "build")
    return folder


def cargo(folder, *args, **env):
    env["RUSTFLAGS"] = "-Dwarnings"
    return run([toolchains.cargo(), "--offline", *args], cwd=folder, env=env)


def checked(example, *command):
    valgrind = [toolchains.program("valgrind", "valgrind"), "-q", "--error-exitcode=9"]
    valgrind += ["--leak-check=full", "--errors-for-leak-kinds=definite,indirect"]
    env = {"LD_LIBRARY_PATH": example / "target/debug"}
    return run([*valgrind, *command], cwd=example, env=env).stdout


def python(example, *args):
    env = {"PYTHONPATH": example / "bindings/python"}
    env["STORE_LIBRARY"] = example / "target/debug/libstore.so"
    return run([sys.executable, "-B", *args], cwd=example, env=env)


def test_the_library_is_safe_and_does_not_link_to_itself(example):
    assert "#![forbid(unsafe_code)]" in (example / "library/src/lib.rs").read_text()
    needed = run(["readelf", "-d", example / "target/debug/libstore.so"]).stdout
    assert "libc.so" in needed and "libstore" not in needed


def test_c(example):
    options = ["-Wall", "-Werror", "-Ibindings/c/include", "-Ltarget/debug", "-lstore"]
    run([toolchains.gcc(), "c/fruit.c", *options, "-ofruit"], cwd=example)
    assert checked(example, "./fruit") == OUTPUT


def test_rust_with_unified_features(example):
    assert checked(example, "target/debug/fruit") == OUTPUT


def test_rust_alone_links_to_the_library(example):
    found = example / "target/debug"
    cargo(example, "build", "-pfruit", "--target-dir=alone", LIBRARY_PATH=found)
    assert "libstore.so" in run(["readelf", "-d", example / "alone/debug/fruit"]).stdout
    assert checked(example, "alone/debug/fruit") == OUTPUT


def test_python(example):
    assert python(example, "python/fruit.py").stdout == OUTPUT


def test_a_closed_handle_is_refused_and_reported(example):
    program = """if True:
        import store
        with store.Store.open("a") as db:
            stale = store.Store(int(db))
        try:
            stale.put("key", b"")
        except store.StoreError as error:
            print(error.name)"""
    done = python(example, "-c", program)
    assert done.stdout == "STORE_MISSING\n"
    assert done.stderr.startswith("store_put: the library did not give this handle")


def test_the_collector_may_run_on_another_thread(example):
    program = """if True:
        import gc, store, threading
        gc.disable()
        db = store.Store.open("a")
        cycle, stale = [db, db.cursor()], store.Store(int(db))
        cycle.append(cycle)
        del db, cycle
        collector = threading.Thread(target=gc.collect)
        collector.start()
        collector.join()
        try:
            stale.put("key", b"")
        except store.StoreError:
            print("closed")"""
    done = python(example, "-c", program)
    assert done.stdout == "closed\n"
    assert [line.split(":")[0] for line in done.stderr.splitlines()] == ["store_put"]


def test_objects_may_outlive_their_threads(example):
    program = """if True:
        import store, threading
        made = []
        def work():
            db = store.Store.open("a")
            made.extend([db, db.cursor()])
        for _ in range(200):
            worker = threading.Thread(target=work)
            worker.start()
            worker.join()
            made.clear()"""
    assert python(example, "-c", program).stderr == ""


def test_verify(example, monkeypatch):
    monkeypatch.setenv("STORE_LIBRARY", str(example / "target/debug/libstore.so"))
    toolchains.gcc(), toolchains.clang(), toolchains.cargo()
    found = bindsmith.verify(config=example / "bindsmith.yaml")
    assert not found.mismatches
    assert sum(tally.checked.get("symbols", 0) for tally in found.tallies) == 8


def test_the_manual_quotes_it():
    """Each line of the manual's snippet is one of the example's."""
    page = (ROOT / "docs/implementing.md").read_text()
    snippet = page.split("```rust\n")[1].split("```")[0].splitlines()
    source = (ROOT / "examples/store/library/src/lib.rs").read_text().splitlines()
    assert [line for line in snippet if line not in source] == ["    // ..."]


def test_a_dll_under_wine(example):
    triple, linker = "x86_64-pc-windows-gnu", toolchains.mingw_gcc()
    rustc = [conda_rust() / "bin/rustc", "--target", triple, f"-Clinker={linker}"]
    rustc += ["--sysroot", rust_sysroot(triple), "--edition=2021", "-Cpanic=abort"]
    rustc += ["--crate-name=store", "--out-dir=windows"]
    features = '--cfg=feature="export"', '--cfg=feature="dynamic"'
    bindings = "--crate-type=rlib", "-Cmetadata=bindings", "bindings/rust/src/lib.rs"
    run([*rustc, *features, *bindings], cwd=example)
    library = "--crate-type=cdylib", "--extern=store=windows/libstore.rlib"
    run([*rustc, *library, "library/src/lib.rs"], cwd=example)

    dll, exe = example / "windows/store.dll", example / "windows/fruit.exe"
    run([linker, "c/fruit.c", "-Ibindings/c/include", dll, "-o", exe], cwd=example)
    assert toolchains.run_wine(exe, dlls=[dll]).splitlines() == OUTPUT.splitlines()
