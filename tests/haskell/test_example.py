"""The zlib example, by the commands of its README."""

import shutil
import zlib

import pytest

from tests import toolchains
from tests.haskell.packages import cabal, generate
from tests.toolchains import ROOT


@pytest.mark.slow
def test_zlib_round_trip(tmp_path):
    toolchains.apt("zlib1g-dev")
    folder = shutil.copytree(ROOT / "examples/zlib-haskell", tmp_path / "example")
    generate("/usr/include/zlib.h", folder / "build", library="z")
    options = ("--offline", "-O0", "-v0", "--ghc-options=-Werror")
    text = b"Hello from Haskell. " * 200
    sizes = f"4000 bytes -> {len(zlib.compress(text, 9))} -> 4000"
    printed = cabal(folder, "run", *options, "roundtrip")
    assert printed == f"{sizes}, CRC-32 {zlib.crc32(text):08x}\n"
