"""See README.md."""

import functools
import sys
from pathlib import Path

import pytest

import bindsmith
from tests.toolchains import gcc, gxx, run, rustc

HERE = Path(__file__).parent
LANGUAGES = ("c", "rust", "python")
CLEAN = "failed at 0, live 1, references 0, live 0\n"
ADDRESSES = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# The sanitizer looks for the C++ runtime when the program starts.
CXX = ("-Wl,--no-as-needed", "-lstdc++")
STRICT = ("-g", "-O1", "-Wall", "-Wextra", "-Werror", "-pthread")

pytestmark = pytest.mark.slow


class Peers:
    def __init__(self, folder, com):
        self.folder = folder
        overlay = folder / "overlay.yaml"
        overlay.write_text(f"format: 1\ncom: {com}\n")
        bindsmith.generate(HERE / "canvas.yaml", overlay=overlay, out=folder)
        self.path = functools.cache(self._build)

    def compile(self, name, source, *flags, compiler=gcc):
        include = f"-I{self.folder}/c/include"
        run([compiler(), *STRICT, include, *flags, source, "-o", self.folder / name])
        return self.folder / name

    def _build(self, name):
        shared = HERE / "c/peer.c", "-shared", "-fPIC"
        if name == "c":
            return self.compile("c.so", *shared, *ADDRESSES)
        if name == "c++":
            return self.compile("cxx.so", *shared, "-xc++", *ADDRESSES, compiler=gxx)
        if name == "threads":
            return self.compile("threads.so", *shared, "-fsanitize=thread")
        if name == "native":
            return self.compile("native", HERE / "c/native.c", *ADDRESSES, *CXX)
        if name == "python":
            return HERE / "python/peer.py"
        rust = [rustc(), "--edition=2021", "-Dwarnings"]
        crate = ["--crate-type=rlib", "--crate-name=shapes"]
        # With `dynamic`, the library of shapes.yaml need not exist.
        crate += ['--cfg=feature="implement"', '--cfg=feature="dynamic"']
        run([*rust, *crate, "rust/src/lib.rs"], cwd=self.folder)
        peer = ["--crate-type=cdylib", "--extern=shapes=libshapes.rlib"]
        run([*rust, *peer, HERE / "rust/peer.rs"], cwd=self.folder)
        return self.folder / "libpeer.so"


@pytest.fixture(scope="module", params=["platform", "microsoft"])
def peers(request, tmp_path_factory):
    return Peers(tmp_path_factory.mktemp(request.param), request.param)


@pytest.mark.parametrize("callee", LANGUAGES)
@pytest.mark.parametrize("caller", LANGUAGES)
def test_each_language_calls_each(peers, caller, callee):
    pair = peers.path(caller), peers.path(callee)
    if "python" not in (caller, callee):
        assert run([peers.path("native"), *pair]).stdout == CLEAN
        return
    environment = {
        "PYTHONPATH": str(peers.folder / "python"),
        "PYTHONMALLOC": "malloc",
        "LD_PRELOAD": run([gcc(), "-print-file-name=libasan.so"]).stdout.strip(),
        # The interpreter itself does not free everything; the counts stand in.
        "ASAN_OPTIONS": "detect_leaks=0",
    }
    command = [sys.executable, HERE / "driver.py", *pair, peers.path("c")]
    assert run(command, env=environment).stdout == CLEAN


def test_an_exception_in_cxx_becomes_a_failure(peers):
    pair = peers.path("c"), peers.path("c++")
    assert run([peers.path("native"), *pair]).stdout == CLEAN


def test_counting_in_c_has_no_race(peers):
    program = peers.compile("racing", HERE / "c/native.c", "-fsanitize=thread")
    assert run([program, *[peers.path("threads")] * 2]).stdout == CLEAN
