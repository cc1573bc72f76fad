"""Has the peer in argv[1] check the canvas of the one in argv[2], where either is Python."""

import ctypes
import gc
import runpy
import sys
from types import SimpleNamespace


def load(path):
    if path.endswith(".py"):
        return SimpleNamespace(**runpy.run_path(path))
    library = ctypes.CDLL(path)
    library.peer_create.restype = ctypes.c_void_p
    library.peer_check.argtypes = [ctypes.c_void_p]
    return SimpleNamespace(
        create=library.peer_create, live=library.peer_live, check=library.peer_check
    )


caller, callee = load(sys.argv[1]), load(sys.argv[2])
release = ctypes.CDLL(sys.argv[3]).peer_release
canvas = callee.create(640)
line = caller.check(canvas) or 0
gc.collect()
before, left = callee.live(), release(ctypes.c_void_p(canvas))
gc.collect()
print(f"failed at {line}, live {before}, references {left}, live {callee.live()}")
