"""examples/zstd, under AddressSanitizer and against zstd's own program."""

import os
import random
import shutil
import subprocess
import sys

import pytest

import bindsmith
from tests import toolchains
from tests.support import ROOT

pytestmark = pytest.mark.slow

# Part of it does not compress and part does well, so that each buffer runs out.
DATA = random.Random(1).randbytes(200_000) + b"again and " * 50_000


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    toolchains.apt("libzstd-dev", "zstd")
    folder = shutil.copytree(
        ROOT / "examples/zstd",
        tmp_path_factory.mktemp("zstd") / "example",
        ignore=shutil.ignore_patterns("bindings", "target"),
    )
    bindsmith.generate(config=folder / "bindsmith.yaml", strict=True)
    return folder


def piped(command, data, **env):
    return subprocess.run(
        command, input=data, capture_output=True, env=os.environ | env, timeout=60
    )


@pytest.fixture(scope="module", params=["rust", "python"])
def stream(request, example):
    if request.param == "rust":
        env = {"RUSTFLAGS": "-Zsanitizer=address -D warnings", "RUSTC_BOOTSTRAP": "1"}
        toolchains.run(
            [toolchains.cargo(), "--offline", "build"], cwd=example / "rust", env=env
        )
        command, env = [example / "rust/target/debug/stream"], {}
    else:
        found = toolchains.run([toolchains.gcc(), "-print-file-name=libasan.so"])
        command = [sys.executable, "-B", example / "python/stream.py"]
        env = {
            "PYTHONPATH": str(example / "bindings/python"),
            "LD_PRELOAD": found.stdout.strip(),
            "PYTHONMALLOC": "malloc",
            # The interpreter itself leaks at its end.
            "ASAN_OPTIONS": "detect_leaks=0",
        }
    return lambda data, *options: piped([*command, *options], data, **env)


def test_zstd_reads_what_it_writes(stream):
    done = stream(DATA)
    assert (done.returncode, done.stderr) == (0, b"")
    assert piped(["zstd", "-d"], done.stdout).stdout == DATA


def test_it_reads_what_zstd_writes(stream):
    done = stream(piped(["zstd"], DATA).stdout, "-d")
    assert (done.returncode, done.stderr, done.stdout == DATA) == (0, b"", True)


def test_an_error_has_its_name(stream):
    done = stream(b"this is no zstd frame", "-d")
    assert done.returncode == 1
    assert b"ZSTD_error_prefix_unknown (10): Unknown frame descriptor" in done.stderr
