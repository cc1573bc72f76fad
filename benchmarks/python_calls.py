"""What a call from Python costs, and what it costs to get to the first one.

Calls: the peer is ctypes written by hand for the same C code, in python_by_hand.py. It
makes the same checks of its arguments, for the kinds of value that are timed. That
includes checking a record's length against the array that the record points at. The sides
take turns in one process, and each one's quickest turn counts.

Importing: a fresh Windows interpreter, under Wine, imports a namespace and makes one
call: first with no bytecode of either package, and then with it cached. The peer is
win32more, and our package is all of win32json.
The time is that on the interpreter's own clock, the least of several runs.
"""

import os
import shutil
import sys
import tempfile
import time
import timeit
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy

from benchmarks import python_by_hand
from benchmarks.measure import BINDSMITH, ROOT, report
from tests.toolchains import cached, gcc, run, run_wine, win32json, windows_python
from tests.toolchains.cache import install

_WIN32MORE = "win32more==0.8.1"
_FUNCTIONS = """
format: 1
functions:
  add: {params: [a: i32, b: u32], returns: i32}
  measure: {params: [text: {type: const char*, string: true}], returns: u32}
  checksum: {params: [data: {type: const u8*, length: size}, size: u32], returns: u32}
  total: {params: [values: {type: const i32*, length: count}, count: u32], returns: i32}
  place: {params: [point: const Point*, data: const u8*], returns: i32}
"""
_STATEMENTS = {
    "two integers": "add(1, 2)",
    "text": "measure('a few words')",
    "bytes": "checksum(data)",
    "a bytearray": "checksum(room)",
    "a NumPy array": "total(array)",
    "a list": "total(numbers)",
    "a record and bytes": "place(point, data)",
    "a method, with a record and flags": "canvas.Draw(path, 1)",
    "a method's out parameter": "canvas.CountPaths()",
    "a method's struct result": "canvas.GetOrigin()",
    "a new object, released": "shapes_create_canvas(640)",
}
LIBRARY = """
#include <stdint.h>
typedef struct { float x, y; } Point;
static int32_t fine(void) { return 0; }
static Point origin(void *self) { return (Point){1, 2}; }
static int32_t count(void *self, uint32_t *paths) { return *paths = 3, 0; }
static void *vtable[] = {fine, fine, fine, fine, origin, count}, *canvas = vtable;
int32_t shapes_create_canvas(uint32_t width, void **made) { return *made = &canvas, 0; }
int32_t add(int32_t a, uint32_t b) { return a + b; }
uint32_t measure(const char *text) { return *text; }
uint32_t checksum(const uint8_t *data, uint32_t size) { return data[size - 1]; }
int32_t total(const int32_t *values, uint32_t count) { return values[count - 1]; }
int32_t place(const Point *point, const uint8_t *data) { return point->x + *data; }
"""
#: A namespace, and a call that returns something true.
_FIRST_CALLS = {
    "System.Threading": "GetCurrentProcessId()",
    "Storage.FileSystem": "GetFileAttributesW('C:\\\\windows')",
    "UI.WindowsAndMessaging": "GetDesktopWindow() or 1",
}
_TIMER = """
import subprocess, sys
for module, call in zip(sys.argv[1::2], sys.argv[2::2]):
    text = (
        f"import time; start = time.perf_counter(); import {module} as m;"
        f"assert m.{call}; print(time.perf_counter() - start)"
    )
    runs = [subprocess.check_output([sys.executable, "-c", text]) for _ in range(4)]
    print(min(map(float, runs)))
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        _calls(Path(folder))
        _imports(Path(folder))


def _calls(folder: Path) -> None:
    library = folder / "libshapes.so"
    (folder / "shapes.c").write_text(LIBRARY)
    run([gcc(), "-O2", "-shared", "-fPIC", folder / "shapes.c", "-o", library])
    (overlay := folder / "functions.yaml").write_text(_FUNCTIONS)
    _generate(ROOT / "metadata/shapes.yaml", folder / "shapes", "--overlay", overlay)
    os.environ["SHAPES_LIBRARY"] = str(library)
    sys.path.insert(0, str(folder / "shapes/python"))
    shapes = import_module("shapes")
    sides = shapes, python_by_hand.bind(library)
    scopes = [_scope(side) for side in sides]
    for what, statement in _STATEMENTS.items():
        timers = [
            timeit.Timer(statement, timer=time.process_time, globals=s) for s in scopes
        ]
        turns = [[timer.timeit(10_000) for timer in timers] for _ in range(30)]
        ours, peer = (min(side) / 10_000 * 1e9 for side in zip(*turns, strict=True))
        detail = f"{ours:.0f} ns, {peer:.0f} ns"
        report(
            f"Python call over ctypes: {what}", ours / peer, at_most=1.3, detail=detail
        )


def _scope(api: Any) -> dict[str, Any]:
    names = "add", "measure", "checksum", "total", "place", "shapes_create_canvas"
    scope = {name: getattr(api, name) for name in names}
    return scope | {
        "canvas": api.shapes_create_canvas(640),
        "path": api.Path(points=[api.Point(1, 2), api.Point(3, 4)]),
        "point": api.Point(1, 2),
        "data": bytes(64),
        "room": bytearray(64),
        "numbers": list(range(16)),
        "array": numpy.arange(16, dtype=numpy.int32),
    }


def _generate(source: Path, out: Path, *options: str | Path) -> None:
    command = [*BINDSMITH, "generate", source, "--lang=python", "--out", out]
    run(
        [*command, "--name", out.name, *options],
        env={"PYTHONPATH": str(ROOT / "codegen")},
    )


def _imports(folder: Path) -> None:
    def fetch(target: Path) -> None:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        install(_WIN32MORE, [*pip, "--target", target, _WIN32MORE])

    _generate(win32json(), folder / "win32")
    (folder / "timer.py").write_text(_TIMER)
    arguments = [
        word
        for namespace, call in _FIRST_CALLS.items()
        for package in ("win32", "win32more.Windows.Win32")
        for word in (f"{package}.{namespace}", call)
    ]
    # A copy, so that the cache never has the peer's bytecode.
    peer = cached("win32more", fetch, _WIN32MORE)
    shutil.copytree(peer, folder / "peer", ignore=shutil.ignore_patterns("__pycache__"))
    for state, switch in ("first", "1"), ("cached", ""):
        env = {"PYTHONPATH": [folder / "win32/python", folder / "peer"]}
        env |= {"PYTHONDONTWRITEBYTECODE": switch}
        output = run_wine(windows_python(), folder / "timer.py", *arguments, env=env)
        times = [float(line) * 1000 for line in output.split()]
        for namespace, ours, theirs in zip(
            _FIRST_CALLS, times[::2], times[1::2], strict=True
        ):
            what = f"import {namespace} and call, {state}, over win32more"
            detail = f"{ours:.0f} ms, {theirs:.0f} ms"
            report(what, ours / theirs, at_most=0.5, detail=detail)
