"""How many of a library's function-like macros can be called from Python, beside ctypesgen.

Both tools get the same headers and no overlay. A macro counts if a call of it returns,
for any choice of its arguments among 1, None, some bytes and a zeroed buffer. The library
is a stub whose functions all return 0. That a result is C's is not asked of either tool:
`bindsmith verify` checks that of ours.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

import bindsmith
from benchmarks.measure import report
from bindsmith.model.items import Function
from tests import toolchains
from tests.support import load_api

_INCLUDE = Path("/usr/include")
_LUA = [f"lua5.4/{name}.h" for name in ("lua", "lauxlib", "lualib")]
#: The Debian package, the headers, and whether only the macros of those files count.
_LIBRARIES = {
    "Lua": ("liblua5.4-dev", _LUA, True),
    "Lua, with luaconf.h": ("liblua5.4-dev", _LUA, False),
    "zlib": ("zlib1g-dev", ["zlib.h"], False),
    "SDL2": ("libsdl2-dev", ["SDL2/SDL.h"], False),
    "OpenSSL": ("libssl-dev", ["openssl/ssl.h"], False),
}
_TRIAL = """
import ctypes, itertools, json, os, sys, warnings
warnings.simplefilter("ignore")
import peer

def runs(name, count):
    function = getattr(peer, name)
    choices = 1, None, b"text", ctypes.create_string_buffer(4096)
    for arguments in itertools.islice(itertools.product(choices, repeat=count), 20000):
        try:
            function(*arguments)
            return True
        except Exception:
            pass

working = []
for name, count in json.load(open(sys.argv[1])).items():
    if not os.fork():
        try:
            os._exit(not runs(name, count))
        finally:
            os._exit(1)
    working += [name] * (os.wait()[1] == 0)
print(json.dumps(working))
"""


def main() -> None:
    ctypesgen = toolchains.venv("ctypesgen", "ctypesgen==1.1.1") / "bin/ctypesgen"
    for title, (package, names, is_narrow) in _LIBRARIES.items():
        toolchains.apt(package)
        headers = [_INCLUDE / name for name in names]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            api = load_api(headers, name="peer")
            functions = [item for item in api.items if type(item) is Function]
            bound = {f.name: len(f.params) for f in functions if f.body is not None}
            heads = (head.partition("(") for head in api.macros if "(" in head)
            macros = bound | {n: len(re.findall(r"\w+", rest)) for n, _, rest in heads}
            if is_narrow:
                text = "".join(header.read_text() for header in headers)
                own = set(re.findall(r"define\s+(\w+)\(", text))
                macros = {n: count for n, count in macros.items() if n in own}
            (folder / "macros.json").write_text(json.dumps(macros))
            bindsmith.generate(headers, name="peer", lang=["python"], out=folder)
            stub = _stub(folder, functions, headers)
            (other := folder / "ctypesgen").mkdir()
            # It would write `raise = ...` for the C library's function, which is not Python.
            options = [
                "--all-headers",
                "-x",
                "raise$",
                "-l",
                stub,
                "-o",
                other / "peer.py",
            ]
            toolchains.run([ctypesgen, *options, *headers])
            ours, theirs = (
                _count(folder, path, stub) for path in (folder / "python", other)
            )
            share = 100 * ours / len(macros)
            report(
                f"{title}: macros that run",
                share,
                "%",
                at_least=80 if title == "Lua" else None,
                detail=f"{ours} of {len(macros)}, ctypesgen {theirs}; "
                f"{len(bound.keys() & macros.keys())} are bound",
            )


def _stub(folder: Path, functions: list[Function], headers: list[Path]) -> Path:
    """It has the shim too, as some macros call inline functions."""
    symbols = {f.symbol or f.name for f in functions if not (f.inline or f.body)}
    source, stub = folder / "stub.c", folder / "libstub.so"
    source.write_text("".join(f"long {s}(void) {{ return 0; }}\n" for s in symbols))
    shims = list(folder.rglob("*shim.c"))
    options = ["-w", "-shared", "-fPIC", "-fno-builtin", f"-I{headers[0].parent}"]
    toolchains.run([toolchains.gcc(), *options, source, *shims, "-o", stub])
    return stub


def _count(folder: Path, path: Path, stub: Path) -> int:
    env = {"PYTHONPATH": str(path), "PEER_LIBRARY": str(stub), "PEER_SHIM": str(stub)}
    command = [sys.executable, "-c", _TRIAL, folder / "macros.json"]
    return len(json.loads(toolchains.run(command, env=env).stdout.splitlines()[-1]))
