"""What a call costs through `--python-extension`, as `pip install` builds it.

The peers call the same shared library: cffi in its API mode, which releases the GIL, and
nanobind, which keeps it. Methods are held against the same package without the extension.
All sides take turns in one process, and each one's quickest turn counts.
"""

import os
import sys
import sysconfig
import tempfile
import time
import timeit
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.measure import BINDSMITH, ROOT, report
from benchmarks.python_calls import LIBRARY
from tests.toolchains import cached, gcc, gxx, run, venv

_PEERS = "cffi==2.1.1", "nanobind==3.1.0", "setuptools>=77"
_FUNCTIONS = """
format: 1
functions:
  add: {params: [a: i32, b: u32], returns: i32}
  add_held: {symbol: add, keep_gil: true, params: [a: i32, b: u32], returns: i32}
  feed: &feed
    params:
      - point: {type: const Point*, dir: in}
      - data: {type: const u8*, length: size}
      - size: usize
    returns: i32
  feed_held: {<<: *feed, symbol: feed, keep_gil: true}
"""
_DECLARATIONS = """
typedef struct { float x, y; } Point;
int32_t add(int32_t a, uint32_t b);
int32_t feed(const Point *point, const uint8_t *data, size_t size);
"""
_FEED = """
int32_t feed(const Point *point, const uint8_t *data, uintptr_t size) {
    return point->x + data[size - 1];
}
"""
_CFFI = f"""
import cffi, sys
ffi = cffi.FFI()
ffi.cdef({_DECLARATIONS!r})
source = "#include <stdint.h>" + {_DECLARATIONS!r}
ffi.set_source("by_cffi", source, extra_link_args=sys.argv[1:])
ffi.compile()
"""
_NANOBIND = f"""
#include <nanobind/nanobind.h>
extern "C" {{ {_DECLARATIONS} }}
namespace nb = nanobind;
NB_MODULE(by_nanobind, m) {{
    nb::class_<Point>(m, "Point").def(nb::init<float, float>());
    m.def("add", [](int32_t a, uint32_t b) {{ return add(a, b); }});
    m.def("feed", [](const Point &point, nb::bytes data) {{
        return feed(&point, (const uint8_t *)data.c_str(), data.size());
    }});
}}
"""
_METHODS = {
    "a record and flags": "canvas.Draw(path, 1)",
    "a record with a length": "canvas.Draw(line, 1)",
    "an out parameter": "canvas.CountPaths()",
    "a struct result": "canvas.GetOrigin()",
}
_CALLS = 20_000

Side = tuple[str, dict[str, Any]]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, peers = Path(name), venv("call-peers", *_PEERS)
        library = folder / "libshapes.so"
        (folder / "shapes.c").write_text(LIBRARY + _FEED)
        run([gcc(), "-O2", "-shared", "-fPIC", folder / "shapes.c", "-o", library])
        site = next(peers.glob("lib/*/site-packages"))
        sys.path[:0] = [str(folder), str(site)]
        ours = _scope(
            _package("compiled", folder, library, peers, "--python-extension")
        )
        plain = _scope(_package("plain", folder, library, peers))
        cffi, nanobind = _cffi(folder, library, peers), _nanobind(folder, library, site)
    for what, call, by_cffi in (
        ("two integers", "add{}(3, 4)", "add(3, 4)"),
        ("a record and bytes", "feed{}(point, data)", "feed(point, data, 64)"),
    ):
        released, held = (call.format(""), ours), (call.format("_held"), ours)
        _compare(f"over cffi's API mode: {what}", released, (by_cffi, cffi), 0.7)
        _compare(
            f"with the GIL, over nanobind: {what}", held, (released[0], nanobind), 1.3
        )
    for what, call in _METHODS.items():
        _compare(
            f"of a method, over ctypes: {what}", (call, ours), (call, plain), 1 / 3
        )


def _compare(what: str, ours: Side, peer: Side, at_most: float) -> None:
    timers = [
        timeit.Timer(statement, timer=time.process_time, globals=scope)
        for statement, scope in (ours, peer)
    ]
    turns = [[timer.timeit(_CALLS) for timer in timers] for _ in range(25)]
    own, other = (min(side) / _CALLS * 1e9 for side in zip(*turns, strict=True))
    detail = f"{own:.0f} ns, {other:.0f} ns"
    report(
        f"compiled call {what}", own / other, at_most=round(at_most, 3), detail=detail
    )


def _package(name: str, folder: Path, library: Path, peers: Path, *options: str) -> Any:
    (overlay := folder / "functions.yaml").write_text(_FUNCTIONS)
    out = folder / f"{name}-generated"
    command = [*BINDSMITH, "generate", ROOT / "metadata/shapes.yaml", "--lang=python"]
    command += ["--overlay", overlay, "--name", name, "--out", out, *options]
    run(command, env={"PYTHONPATH": str(ROOT / "codegen")})
    install = [peers / "bin/pip", "install", "--no-build-isolation"]
    run([*install, "--target", folder, out / "python"])
    os.environ[f"{name.upper()}_LIBRARY"] = str(library)
    return import_module(name)


def _scope(api: Any) -> dict[str, Any]:
    scope = {
        name: getattr(api, name) for name in ("add", "add_held", "feed", "feed_held")
    }
    point = api.Point(1, 2)
    scope |= {
        "point": point,
        "data": bytes(64),
        "canvas": api.shapes_create_canvas(640),
    }
    scope |= {"path": api.Path(), "line": api.Path(points=[point, point])}
    # The first calls import from the package, whose folder will be gone.
    for statement in (
        "add(3, 4), add_held(3, 4)",
        "feed(point, data), feed_held(point, data)",
    ):
        eval(statement, scope)
    for statement in _METHODS.values():
        eval(statement, scope)
    return scope


def _cffi(folder: Path, library: Path, peers: Path) -> dict[str, Any]:
    run([peers / "bin/python", "-c", _CFFI, library], cwd=folder)
    peer = import_module("by_cffi")
    point = peer.ffi.new("Point *", (1, 2))
    return {
        "add": peer.lib.add,
        "feed": peer.lib.feed,
        "point": point,
        "data": bytes(64),
    }


def _nanobind(folder: Path, library: Path, site: Path) -> dict[str, Any]:
    home = site / "nanobind"
    includes = (
        home / "include",
        home / "ext/robin_map/include",
        sysconfig.get_path("include"),
    )
    command = [gxx(), "-std=c++17", "-O3", "-DNDEBUG", "-fPIC", "-fvisibility=hidden"]
    command += ["-fno-strict-aliasing", *(f"-I{each}" for each in includes)]

    def build_runtime(target: Path) -> None:
        target.mkdir()
        run([*command, "-c", home / "src/nb_combined.cpp", "-o", target / "nanobind.o"])

    runtime = cached("nanobind", build_runtime, _PEERS, sys.version) / "nanobind.o"
    (source := folder / "by_nanobind.cpp").write_text(_NANOBIND)
    run(
        [*command, "-shared", source, runtime, library, "-o", folder / "by_nanobind.so"]
    )
    peer = import_module("by_nanobind")
    return {
        "add": peer.add,
        "feed": peer.feed,
        "point": peer.Point(1, 2),
        "data": bytes(64),
    }
