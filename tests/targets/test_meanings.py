"""Names that mean one thing on Linux and another on Windows."""

import sys
from pathlib import Path

import pytest

import bindsmith
from bindsmith.backends.package import Package
from bindsmith.model.targets import fewest_selectors
from bindsmith.passes.resolve import Resolved
from tests import toolchains
from tests.rust.crates import Crate
from tests.support import errors_of, load_api, tree, write_api
from tests.toolchains import run, run_wine

HERE = Path(__file__).parent
SOURCE = HERE / "meanings.yaml"
ON_LINUX = f"""length 3
fill [97, 98, 99]
title abc 1
numbers {2**30} {2**30}
mark [7, 7]
error 0
entry 12 12
label label 2
closed 4
counted [1, 2, 3]
constants 6 7
ones true 1.0""".splitlines()
ON_WINDOWS = f"""length 2
fill [97, 98, 99]
title abc 1
numbers {2**62} {2**62}
mark [7, 7, 7, 7, 7]
error 1
entry 24 24
label label 2
closed 4
counted [1, 2, 3]
constants 22 7
ones 1 1""".splitlines()


@pytest.fixture
def libraries(tmp_path):
    linux, windows = tmp_path / "libmeanings.so", tmp_path / "meanings.dll"
    run([toolchains.gcc(), "-shared", "-fPIC", HERE / "meanings.c", "-o", linux])
    run([toolchains.mingw_gcc(), "-shared", HERE / "meanings.c", "-o", windows])
    return linux, windows


@pytest.mark.slow
def test_rust(tmp_path, libraries):
    crate, program = Crate(tmp_path, SOURCE), (HERE / "user.rs").read_text()
    assert crate.skipped == {}
    crate.lint("--all-features")
    assert crate.cargo_run(program).splitlines() == ON_LINUX
    built = toolchains.cargo_build_windows(crate.user(program, "dynamic"))
    assert run_wine(built, dlls=libraries[1:]).splitlines() == ON_WINDOWS


@pytest.mark.slow
def test_python(tmp_path, libraries):
    assert not bindsmith.generate(SOURCE, lang="python", out=tmp_path).skipped
    user, root = HERE / "user.py", tmp_path / "python"
    env = {"PYTHONPATH": root, "MEANINGS_LIBRARY": libraries[0]}
    assert run([sys.executable, user], env=env).stdout.splitlines() == ON_LINUX
    env = {"PYTHONPATH": [root], "MEANINGS_LIBRARY": libraries[1]}
    assert (
        run_wine(toolchains.windows_python(), user, env=env).splitlines() == ON_WINDOWS
    )


@pytest.mark.slow
@pytest.mark.parametrize("triple", ["x86_64-linux-gnu", "x86_64-pc-windows-msvc"])
def test_every_language_agrees_with_the_c_compiler(triple):
    languages = ["rust", "c", "python", *["haskell"] * ("linux" in triple)]
    toolchains.ghc()
    verified = bindsmith.verify(SOURCE, lang=languages, target=triple)
    assert verified.mismatches == () and verified.ok


def test_import_keeps_what_is_alike_as_one_definition(tmp_path):
    names = [item.name for item in load_api(SOURCE).items]
    assert names.count("length") == names.count("Entry") == 1
    assert names.count("mark") == names.count("Mode") == 2
    bindsmith.import_api(SOURCE, out=tmp_path / "again.yaml")
    every = ["rust", "c", "python", "haskell", "hat"]
    bindsmith.generate(SOURCE, lang=every, out=tmp_path / "a")
    bindsmith.generate(tmp_path / "again.yaml", lang=every, out=tmp_path / "b")
    assert tree(tmp_path / "a") == tree(tmp_path / "b")


@pytest.mark.parametrize(
    ("second", "use", "message"),
    [
        ("i32", "functions: {f: {returns: T, string: true}}", "which is not text"),
        ("i32", "functions: {f: {params: [p: {type: T, dir: out}]}}", "not a pointer"),
        ("void", "structs: {S: {fields: [x: T]}}", "has no size"),
        ('"u8[2]"', "functions: {f: {returns: T}}", "cannot be returned"),
        ("f32", "handles: {H: {type: T}}", "a handle cannot be"),
    ],
)
def test_a_use_must_suit_every_meaning(tmp_path, second, use, message):
    definitions = (
        f"{{targets: linux, type: char*}}, {{targets: windows, type: {second}}}"
    )
    path = write_api(tmp_path, f"aliases:\n  T: [{definitions}]\n{use}\n")
    assert message in str(errors_of(path))
    assert load_api(path, target="x86_64-linux-gnu")


TWO_NAMES = """
library: api
aliases:
  T: [{targets: linux, type: char}, {targets: windows, type: char16}]
  Reg: [{targets: i686, type: u16}, {targets: [x86_64, aarch64], type: u64}]
"""
TWO_RECORDS = """
enums:
  E: [{targets: linux, values: {A: 1, B: 2}}, {targets: windows, values: {B: 1}}]
structs:
  R: [{targets: linux, fields: [x: i32]}, {targets: windows, fields: [x: i8, y: i8]}]
  Text: {fields: [unit: T]}
"""


@pytest.mark.parametrize(
    ("use", "message"),
    [
        ("constants: {C: {type: R, value: [1]}}", "on windows, `[1]` is not a value"),
        ("constants: {C: {type: Text, value: [300]}}", "on linux, 300 is out of range"),
        ("constants: {C: {type: E, value: A}}", "on windows, `A` is not a value of E"),
        (
            "  S: {fields: [e: E, p: {type: void*, tag: e, cases: {A: R}}]}",
            "on windows, `A` is not a value of `E`",
        ),
        ("  S: {fields: [t: T, r: {type: Reg, bits: 70}]}", "a width of 70 bits"),
    ],
)
def test_a_fault_is_reported_once_with_its_targets(tmp_path, use, message):
    path = write_api(tmp_path, f"{TWO_NAMES}{TWO_RECORDS}{use}\n")
    with pytest.raises(bindsmith.BindsmithError) as caught:
        load_api(path)
    [error] = caught.value.diagnostics
    assert error.message.startswith(message)


def test_skips_and_warnings_come_once(tmp_path):
    modules = """modules:
  A: {functions: {rel: {params: [p: void*]}}}
  B: {functions: {rel: {params: [p: void*]}}}
  C:
    functions:
      title: {returns: T*, string: true, free: rel}
      f: {params: [t: T*, r: Reg, v: longdouble]}
    variables:
      v: {type: T*, thread_local: true}
"""
    path = write_api(tmp_path, TWO_NAMES + modules)
    result = bindsmith.generate(path, lang="rust", out=tmp_path / "out")
    assert len(result.warnings) == 1
    assert sorted(map(str, result.skipped)) == [
        "f in rust: on linux, x86_64-windows-gnu, Rust cannot pass a long double by value",
        "v in rust: stable Rust cannot import a thread-local variable",
    ]


def test_an_item_is_split_only_by_the_names_that_it_uses(tmp_path):
    path = write_api(tmp_path, TWO_NAMES + "functions: {f: {params: [t: T*]}}\n")
    api = load_api(path)
    parts = Package(Resolved(api)).index.functions["f"]
    where = [fewest_selectors(f.targets, api.targets) for f in parts]
    assert where == [["linux"], ["windows"]]


SAFE_ON_LINUX_ALONE = """
safe: inferred
library: api
aliases:
  Tail: [{targets: linux, type: "u8[2]"}, {targets: windows, type: "u8[]"}]
  Base: [{targets: linux, type: IUnknown}, {targets: windows, type: Plain}]
structs:
  Open: {fields: [n: i32, tail: Tail]}
interfaces:
  Plain: {methods: [P: {returns: i32}]}
  Parent: {base: Base, iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13}
  Child: {base: Parent, iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b14}
functions:
  get: {params: [open: {type: Open*, dir: out}]}
  take: {params: [child: Child*]}
"""


@pytest.mark.parametrize("name", ["get", "take"])
def test_a_meaning_shows_through_a_last_field_and_a_base(tmp_path, name):
    package = Package(Resolved(load_api(write_api(tmp_path, SAFE_ON_LINUX_ALONE))))
    is_safe = {
        fewest_selectors(f.targets)[0]: package.safety.of_call(
            f, package.plan_of(f, f.targets)
        )
        for f in package.index.functions[name]
    }
    assert is_safe == {"linux": True, "windows": False}
