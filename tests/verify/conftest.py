import pytest

from tests.toolchains import clang, gcc, ghc, rustc


@pytest.fixture(autouse=True)
def compilers(request, monkeypatch):
    """`verify` finds its tools through these variables."""
    monkeypatch.setenv("CC", str(gcc()))
    if request.node.get_closest_marker("slow"):
        for variable, tool in {"CLANG": clang, "RUSTC": rustc, "GHC": ghc}.items():
            monkeypatch.setenv(variable, str(tool()))
