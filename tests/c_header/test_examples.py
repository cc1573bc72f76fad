"""The programs in examples/headers, on the real libraries."""

import os
import re
import shutil
import sys
import zlib

import pytest

import bindsmith
from tests import toolchains
from tests.support import ROOT
from tests.toolchains import run

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    toolchains.apt("zlib1g-dev", "libsqlite3-dev", "libvulkan-dev")
    root = tmp_path_factory.mktemp("headers")
    built = shutil.ignore_patterns("bindings", "target")
    shutil.copytree(ROOT / "metadata", root / "metadata")
    folder = shutil.copytree(
        ROOT / "examples/headers", root / "examples/headers", ignore=built
    )
    bindsmith.generate(config=folder / "bindsmith.yaml", strict=True)
    return folder


@pytest.fixture(scope="module", params=["rust", "python"])
def program(request, example):
    packages = os.pathsep.join(map(str, example.glob("bindings/*/python")))
    if request.param == "rust":
        env = {"CARGO_PROFILE_DEV_DEBUG": "false", "RUSTFLAGS": "-D warnings"}
        run([toolchains.cargo(), "--offline", "build"], cwd=example / "rust", env=env)

    def start(name, *args, env=()):
        command = [example / "rust/target/debug" / name]
        if request.param == "python":
            command = [sys.executable, example / f"python/{name}.py"]
        return run(
            [*command, *args], env={"PYTHONPATH": packages, **dict(env)}, check=False
        )

    return start


def test_zlib(program):
    text = "grün und " * 200 + "blau"
    size, crc = len(zlib.compress(text.encode(), 9)), zlib.crc32(text.encode())
    done = program("round_trip", text)
    assert done.stdout == f"{size} bytes, CRC {crc:08x}\n{text}\n", done.stderr


def test_sqlite(program):
    sql = """create table t (n, word); insert into t values (2, 'zwölf'), (1, null);
        select n * 6 as n, word from t order by n"""
    done = program("query", sql)
    assert done.stdout == "n=6 word=NULL\nn=12 word=zwölf\n2 rows\n", done.stderr
    done = program("query", "select * from gone")
    assert (done.returncode, done.stderr) == (1, "no such table: gone\n")


def test_vulkan(program):
    done = program("devices", env=toolchains.lavapipe_env())
    # Type 4 is a CPU, and Vulkan requires at least 4096 pixels.
    found = re.fullmatch(
        r"llvmpipe .*: type 4, images up to (\d+) pixels wide\n", done.stdout
    )
    assert found, done.stdout + done.stderr
    assert int(found[1]) in (4096, 8192, 16384, 32768)
