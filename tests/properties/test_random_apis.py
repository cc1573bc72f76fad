"""Whatever passes the checker compiles in every language, and `import` round-trips it.

`BINDSMITH_SEEDS=100-200` tries those seeds in place of the usual three.
"""

import json
import os
import sys

import pytest

import bindsmith
from tests.c.compilers import check_syntax
from tests.properties.random_api import random_api
from tests.support import tree
from tests.toolchains import cargo, ghc, run

FIRST, LAST = map(int, os.environ.get("BINDSMITH_SEEDS", "0-2").split("-"))
LANGUAGES = "rust,c,python,haskell"
RESOLVE_EVERY_NAME = """
import importlib, pkgutil, dice
names = [m.name for m in pkgutil.walk_packages(dice.__path__, "dice.")]
for module in [dice, *map(importlib.import_module, names)]:
    for name in dir(module):
        try:
            getattr(module, name)
        except Exception as error:
            # A variable's value is in the library, and there is none.
            assert type(error).__name__ == "LoadError", (module, name, error)
print("resolved")
"""

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=range(FIRST, LAST + 1))
def out(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(f"seed{request.param}_")
    (folder / "api.json").write_text(
        json.dumps(random_api(request.param, 120), indent=1)
    )
    bindsmith.generate(folder / "api.json", lang=LANGUAGES, out=folder / "out")
    return folder / "out"


@pytest.mark.parametrize("name", ["again.yaml", "again.json"])
def test_import_round_trips(out, tmp_path, name):
    bindsmith.import_api(out.parent / "api.json", out=tmp_path / name)
    bindsmith.generate(tmp_path / name, lang=LANGUAGES, out=tmp_path / "out")
    again = tree(tmp_path / "out")
    assert [path for path in again if again[path] != (out / path).read_bytes()] == []


@pytest.mark.parametrize(
    "compiler",
    ["gcc", "g++", "x86_64-windows-c", "i686-windows-c++", "aarch64-linux-c"],
)
def test_c(out, tmp_path, compiler):
    done = check_syntax(compiler, "#include <dice.h>", tmp_path, out / "c/include")
    assert done.stderr == ""


def test_rust(out, tmp_path):
    command = [cargo(), "--offline", "clippy", "--all-features", "--", "-Dwarnings"]
    environment = {"CARGO_TARGET_DIR": tmp_path, "RUSTDOCFLAGS": "-Dwarnings"}
    run(command, cwd=out / "rust", env=environment)
    doctests = [cargo(), "--offline", "test", "--doc", "--all-features"]
    assert "running 0 tests" in run(doctests, cwd=out / "rust", env=environment).stdout


def test_python(out):
    command = [sys.executable, "-B", "-Werror", "-c", RESOLVE_EVERY_NAME]
    assert run(command, cwd=out / "python").stdout == "resolved\n"


def test_haskell(out):
    sources = sorted((out / "haskell/src").rglob("*.hs"))
    assert sources
    run([ghc(), "-fno-code", "-Wall", "-Werror", f"-i{out}/haskell/src", *sources])
