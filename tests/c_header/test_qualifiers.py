"""`volatile` and `_Atomic`, from a header or a description to each language."""

import sys
from pathlib import Path

import pytest

import bindsmith
from tests import toolchains
from tests.c.compilers import COMPILERS, check_syntax, generate
from tests.c_header.headers import HARD, Read, write
from tests.rust.crates import Crate
from tests.support import errors_of, meaning, write_api
from tests.toolchains import run

HEADER = HARD / "qualifiers.h"
PROGRAMS = Path(__file__).with_name("programs")
LIBRARY = PROGRAMS / "qualifiers_library.c"
LENT = """
    structs:
      Ring: {fields: [{head: atomic u32}, {count: u32}]}
    functions:
      get: {params: [{to: {type: volatile i32*, dir: out}}]}
      read: {params: [{from: {type: const volatile i32*, dir: in}}]}
      update: {params: [{ring: {type: Ring*, dir: inout}}]}
      each: {params: [{all: {type: atomic i32*, length: n}}, {n: usize}]}
      sized: {params: [{all: {type: i32*, length: n}}, {n: volatile usize*}]}
      shaped: {params: [{all: {type: volatile f32*, shape: [2]}}]}
      text: {params: [{name: {type: const volatile char*, string: true}}]}
      label: {returns: const volatile char*, string: true}
      four: {params: [{all: "volatile u8[4]"}]}
"""
LAYOUTS = """
    aliases: {big: atomic f64}
    structs:
      A: {fields: [{lead: char}, {total: atomic u64}, {tail: char}, {more: "big[2]"}]}
      B: {fields: [{lead: char}, {inner: A}, {plain: u64}]}
      C: {pack: 2, fields: [{lead: char}, {total: atomic i64}]}
      D: {packed: true, fields: [{lead: char}, {total: big}]}
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("qualifiers")
    bindsmith.generate(HEADER, lang=["c", "python"], out=folder)
    options = ["-shared", "-fPIC", "-w", f"-I{HARD}", "-o", folder / "libq.so"]
    run([toolchains.gcc(), LIBRARY, *options])
    return folder


@pytest.mark.slow
def test_generated_c_has_the_types_of_the_header(built):
    stores = []
    for include in (HARD, built / "c/include"):
        gcc = [toolchains.gcc(), "-O2", f"-I{include}", PROGRAMS / "qualifiers_user.c"]
        run([*gcc, built / "libq.so", "-o", built / "user"])
        run([built / "user"], timeout=20)
        code = run([*gcc, "-S", "-o-"]).stdout
        stores.append(code.partition("twice:")[2].partition("ret")[0].count("(%rdi)\n"))
    assert stores == [2, 2]


@pytest.mark.slow
@pytest.mark.parametrize(("find", "standard"), [("gxx", 20), ("clangxx", 17)])
def test_cpp_gets_std_atomic(built, find, standard):
    compiler = [getattr(toolchains, find)(), f"-std=c++{standard}", "-O2"]
    sources = [PROGRAMS / "qualifiers_user.cpp", built / "libq.so"]
    run([*compiler, f"-I{built}/c/include", *sources, "-o", built / find])
    run([built / find], timeout=20)


@pytest.mark.slow
def test_every_compiler_agrees_with_the_layout_of_atomics(tmp_path):
    include, _ = generate(write_api(tmp_path, LAYOUTS), tmp_path)
    for compiler in COMPILERS:
        check_syntax(compiler, "#include <api.h>", tmp_path, include)
    crate = Crate(tmp_path, tmp_path / "api.yaml")
    toolchains.rust_check(crate.lib, "i686-unknown-linux-gnu")


@pytest.mark.slow
def test_rust_has_cells_and_atomics(tmp_path):
    crate = Crate(tmp_path, HEADER, library="q")
    assert crate.skipped.keys() == {"bits.ready", "bits.level"}
    crate.compile_c(LIBRARY, "libq.so", f"-I{HARD}")
    crate.flags.append("-O")
    assert crate.run((PROGRAMS / "qualifiers_user.rs").read_text()) == "ok"
    crate.lint("--all-features")


@pytest.mark.slow
def test_python_has_cells(built):
    env = {"PYTHONPATH": built / "python", "QUALIFIERS_LIBRARY": built / "libq.so"}
    run([sys.executable, PROGRAMS / "qualifiers_user.py"], env=env, timeout=60)


@pytest.mark.slow
def test_no_call_lends_or_copies_such_memory(tmp_path):
    crate = Crate(tmp_path, write_api(tmp_path, LENT))
    assert crate.skipped.keys() == {"shaped"}
    program = """
        use api::*;
        use std::{ffi::c_char, sync::atomic::AtomicI32};
        const _: unsafe extern "C" fn(*mut Volatile<i32>) = get;
        const _: unsafe extern "C" fn(*const Volatile<i32>) = read;
        const _: unsafe extern "C" fn(*mut Ring) = update;
        const _: unsafe extern "C" fn(*mut AtomicI32, usize) = each;
        const _: unsafe extern "C" fn(*mut i32, *mut Volatile<usize>) = sized;
        const _: unsafe extern "C" fn(*mut Volatile<f32>) = shaped;
        const _: unsafe extern "C" fn(*const Volatile<c_char>) = text;
        const _: unsafe extern "C" fn(*mut Volatile<u8>) = four;
        const _: unsafe extern "C" fn() -> *const Volatile<c_char> = label;
        fn main() { print!("ok") }
    """
    assert crate.run(program) == "ok"


def test_import_keeps_them(tmp_path):
    bindsmith.import_api(HEADER, out=tmp_path / "qualifiers.yaml")
    imported = meaning(tmp_path / "qualifiers.yaml")
    assert imported == meaning(HEADER)
    assert imported["variables"]["cursor"] == "volatile i32* volatile"
    assert imported["aliases"]["counter"] == "atomic long"


def test_a_type_may_be_called_atomic(tmp_path):
    variables = {"a": "atomic", "b": "const atomic*", "c": "atomic atomic*"}
    variables |= {"d": "volatile*", "e": "volatile volatile"}
    text = f"aliases: {{atomic: u8, volatile: u16}}\nvariables: {variables}"
    assert meaning(write_api(tmp_path, text))["variables"] == variables
    suffixed = write_api(tmp_path, text.replace("const atomic*", "atomic const*"))
    assert meaning(suffixed)["variables"] == variables


def test_an_overlay_adds_them_and_a_new_type_keeps_them(tmp_path):
    header = write(tmp_path, "struct s { int a; volatile int b; };")
    edits = "edit: {s.a: {type: atomic i32}, s.b: {type: u32}}"
    read = Read(header, overlay=[write_api(tmp_path, edits)])
    assert [f.qualifiers for f in read["s"].fields] == [("atomic",), ("volatile",)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("variables: {v: atomic P}", "`P` cannot be atomic"),
        ("functions: {f: atomic i128*}", "`i128` cannot be atomic"),
        ("functions: {f: A}", "cannot be passed by value"),
        ("constants: {K: {type: A, value: [1]}}", "a constant cannot hold"),
        ("unions: {U: {fields: [{x: {type: atomic u8, bits: 1}}]}}", "bit-field"),
        ("unions: {U: {fields: [{x: {type: volatile P, anonymous: true}}]}}", "anonym"),
    ],
)
def test_misplaced_qualifiers_are_errors(tmp_path, text, message):
    records = "structs: {P: {fields: [{x: u8}]}, A: {fields: [{x: atomic u8}]}}\n"
    (error,) = errors_of(write_api(tmp_path, records + text))
    assert message in error.message and error.line == 3


def test_a_volatile_field_has_no_default(tmp_path):
    text = "structs: {S: {fields: [{n: {type: volatile u8, default: sizeof}}]}}"
    (error,) = errors_of(write_api(tmp_path, text))
    assert "cannot be volatile" in error.message


def test_atomics_that_compilers_disagree_on_are_reported(tmp_path):
    text = """
        struct three { char bytes[3]; };
        struct holder { _Atomic struct three value; };
        struct count { _Atomic int value; };
        struct outer { struct count inner; };
        int by_value(struct outer outer);
        static const struct count ZERO = {0};
    """
    read = Read(write(tmp_path, text))
    assert read.skipped.keys() == {"holder.value", "by_value", "ZERO"}


@pytest.mark.parametrize(
    "text",
    [
        "extern {} int v;",
        "struct s {{ {} int x; }};",
        "void f({} int *p);",
        "typedef {} int t;",
    ],
)
@pytest.mark.parametrize("word", ["volatile", "_Atomic"])
def test_diff_sees_them(tmp_path, text, word):
    old = write(tmp_path, text.format(""), "old/api.h")
    new = write(tmp_path, text.format(word), "new/api.h")
    assert [c.level for c in bindsmith.diff(old, new).changes] == ["abi"]
    assert [c.level for c in bindsmith.diff(new, old).changes] in (["abi"], ["source"])
