"""The parameters that the `windows` crate and MinGW's headers declare as arrays.

A routine is named `Function` or `Interface.Method`.
"""

import re
from functools import cache
from pathlib import Path

from tests.toolchains import apt, crate_source

_RUST_LINE = re.compile(
    r"^impl (\w+) \{|^( *)pub unsafe fn (\w+)(?:<.*?>)?\((.*)", re.MULTILINE
)
_RUST_SLICE = re.compile(r"(\w+): (?:Option<)?&(?:mut )?\[")

#: A declarator such as `color[4]`, a SAL annotation, or an IDL attribute in a comment.
_C_ARRAY = re.compile(
    r"\[[\w +*]*\]\s*(?=[,)])|size_is|_(?:reads|writes|updates|ecount)\w*\("
)
_C_NAME = re.compile(r"(\w+)\s*\)?\s*$")
_C_INTERFACE = re.compile(r"DECLARE_INTERFACE\w*\s*\(\s*(\w+)")
_C_NESTED = re.compile(r"/\*.*?\*/|\([^()]*\)", re.DOTALL)


@cache
def in_windows_crate():
    """Pairs of a routine and the name of its parameter, in lower case."""
    found, interface = set(), None
    root = crate_source("windows", "0.62.2") / "src/Windows/Win32"
    for path in root.rglob("mod.rs"):
        for owner, indent, name, params in _RUST_LINE.findall(path.read_text()):
            interface = owner or interface
            routine = f"{interface}.{name}" if indent else name
            found |= {(routine, param) for param in _RUST_SLICE.findall(params)}
    return found


@cache
def in_mingw():
    """Pairs of a routine and the position of its parameter."""
    apt("mingw-w64-common")
    found = set()
    for path in Path("/usr/share/mingw-w64/include").rglob("*.h"):
        text = path.read_text("latin-1")
        for mark in _C_ARRAY.finditer(text):
            if parameter := _parameter_at(text, mark.start()):
                found.add(parameter)
    return found


def _parameter_at(text, offset):
    """The routine and the position of the parameter around an offset, if there is one."""
    start, depth = offset, 1
    while depth:
        start -= 1
        if start < 0 or text[start] in ";{}#":
            return None
        depth += {")": 1, "(": -1}.get(text[start], 0)
    name = _C_NAME.search(text[max(start - 100, 0) : start])
    if not name:
        return None
    before = _C_NESTED.sub("", text[start + 1 : offset])
    position = before.count(",")
    if this := re.match(r"\s*(\w+)\s*\*\s*This\b", before):
        return f"{this[1]}.{name[1]}", position - 1
    if re.match(r"\s*THIS_", before):
        owner = _C_INTERFACE.match(text, text.rfind("DECLARE_INTERFACE", 0, start))
        return owner and (f"{owner[1]}.{name[1]}", position)
    # The C++ form of a method repeats its C form.
    is_cpp = "virtual" in text[text.rfind(";", 0, start) : start]
    return None if is_cpp else (name[1], position)
