"""Names that mean one thing on Linux and another on Windows."""

import sys
from pathlib import Path

import pytest

import bindsmith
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
entry 12 12""".splitlines()
ON_WINDOWS = f"""length 2
fill [97, 98, 99]
title abc 1
numbers {2**62} {2**62}
mark [7, 7, 7, 7, 7]
error 1
entry 24 24""".splitlines()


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
