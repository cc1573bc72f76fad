"""What a call from Python costs, and what it costs to get to the first one.

Calls: the peer is ctypes written by hand for the same C object. It allocates the same
outputs and checks the HRESULT. Its prototypes are made once, and it finds a method
through the object's vtable, as generated code does. The sides take turns in one
process, and each one's quickest turn counts.

Importing: a fresh Windows interpreter, under Wine, imports a namespace and makes one
call, with bytecode cached. The peer is win32more, and our package is all of win32json.
The time is that on the interpreter's own clock, the least of several runs.
"""

import ctypes
import os
import sys
import tempfile
import time
import timeit
from ctypes import POINTER, byref, c_int32, c_uint32, c_void_p
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.measure import BINDSMITH, ROOT, report
from tests.toolchains import cached, gcc, run, run_wine, win32json, windows_python
from tests.toolchains.cache import install

_WIN32MORE = "win32more==0.8.1"
_CANVAS = """
#include <stdint.h>
typedef struct { float x, y; } Point;
static int32_t fine(void) { return 0; }
static Point origin(void *self) { return (Point){1, 2}; }
static int32_t count(void *self, uint32_t *paths) { return *paths = 3, 0; }
static void *vtable[] = {fine, fine, fine, fine, origin, count}, *canvas = vtable;
int32_t shapes_create_canvas(uint32_t width, void **made) { return *made = &canvas, 0; }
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
    runs = [subprocess.check_output([sys.executable, "-c", text]) for _ in range(6)]
    print(min(map(float, runs)))
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        _calls(Path(folder))
        _imports(Path(folder))


def _calls(folder: Path) -> None:
    library = folder / "libshapes.so"
    (folder / "canvas.c").write_text(_CANVAS)
    run([gcc(), "-O2", "-shared", "-fPIC", folder / "canvas.c", "-o", library])
    _generate(ROOT / "metadata/shapes.yaml", folder / "shapes")
    os.environ["SHAPES_LIBRARY"] = str(library)
    sys.path.insert(0, str(folder / "shapes/python"))
    shapes = import_module("shapes")
    scopes = [
        {"canvas": create(640), "create": create, "path": shapes.Path()}
        for create in (shapes.shapes_create_canvas, _by_hand(library, shapes))
    ]
    statements = {
        "a record and flags": "canvas.Draw(path, 1)",
        "an out parameter": "canvas.CountPaths()",
        "a struct result": "canvas.GetOrigin()",
        "a new object, released": "create(640)",
    }
    for what, statement in statements.items():
        timers = [
            timeit.Timer(statement, timer=time.process_time, globals=s) for s in scopes
        ]
        turns = [[timer.timeit(20_000) for timer in timers] for _ in range(30)]
        ours, peer = (min(side) / 20_000 * 1e9 for side in zip(*turns, strict=True))
        detail = f"{ours:.0f} ns, {peer:.0f} ns"
        report(
            f"Python call over ctypes: {what}", ours / peer, at_most=1.3, detail=detail
        )


def _by_hand(library: Path, shapes: Any) -> Any:
    method = ctypes.CFUNCTYPE

    class Point(ctypes.Structure):
        _fields_ = (("x", ctypes.c_float), ("y", ctypes.c_float))

    class Vtable(ctypes.Structure):
        _fields_ = (
            ("QueryInterface", c_void_p),
            ("AddRef", c_void_p),
            ("Release", method(c_uint32, c_void_p)),
            ("Draw", method(c_int32, c_void_p, POINTER(shapes.Path), c_uint32)),
            ("GetOrigin", method(Point, c_void_p)),
            ("CountPaths", method(c_int32, c_void_p, POINTER(c_uint32))),
        )

    class Canvas:
        def __init__(self, this: Any) -> None:
            self.this = this
            self.vtable = Vtable.from_address(c_void_p.from_address(this).value or 0)

        def __del__(self) -> None:
            self.vtable.Release(self.this)

        def Draw(self, path: Any, flags: int) -> Any:
            code = self.vtable.Draw(self.this, byref(path), flags)
            if code < 0:
                raise OSError(code)
            return code

        def GetOrigin(self) -> Any:
            return self.vtable.GetOrigin(self.this)

        def CountPaths(self) -> int:
            count = c_uint32()
            code = self.vtable.CountPaths(self.this, byref(count))
            if code < 0:
                raise OSError(code)
            return count.value

    native = ctypes.CDLL(library).shapes_create_canvas
    native.argtypes = c_uint32, POINTER(c_void_p)

    def create(width: int) -> Canvas:
        made = c_void_p()
        code = native(width, byref(made))
        if code < 0:
            raise OSError(code)
        return Canvas(made.value)

    return create


def _generate(source: Path, out: Path) -> None:
    command = [*BINDSMITH, "generate", source, "--lang=python", "--out", out]
    run([*command, "--name", out.name], env={"PYTHONPATH": str(ROOT / "codegen")})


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
    paths = [folder / "win32/python", cached("win32more", fetch, _WIN32MORE)]
    env = {"PYTHONPATH": paths, "PYTHONDONTWRITEBYTECODE": ""}
    output = run_wine(windows_python(), folder / "timer.py", *arguments, env=env)
    times = [float(line) * 1000 for line in output.split()]
    for namespace, ours, peer in zip(
        _FIRST_CALLS, times[::2], times[1::2], strict=True
    ):
        what = f"import {namespace} and call, over win32more"
        report(what, ours / peer, at_most=1, detail=f"{ours:.0f} ms, {peer:.0f} ms")
