"""Listing the macros that C programs can use, though they have no binding."""

import re
from collections.abc import Sequence

from bindsmith.readers.c_header.macros import Macro
from bindsmith.readers.c_header.probes import Probes
from bindsmith.readers.c_header.unit import Unit

_UNDEF = re.compile(rb"#[ \t]*undef[ \t]+(\w+)")
_GUARD = re.compile(r"(?:ifndef|!\s*defined)[\s(]*(\w+)[^#]*#\s*define\s*$")


def public_macros(macros: Sequence[Macro], source: str, unit: Unit) -> list[Macro]:
    """Leaves out include guards, and macros that the headers undefine again."""
    macros = [macro for macro in macros if not _is_include_guard(macro)]
    files = (file for file in unit.files.values() if file.own)
    undefined = {name.decode() for file in files for name in _UNDEF.findall(file.data)}
    if doubtful := [macro.name for macro in macros if macro.name in undefined]:
        tests = [f"\n#ifdef {name}\n1\n#endif\n" for name in doubtful]
        probes = Probes(source, tests, unit.arguments, unit.files)
        with probes.unit:
            undefined -= {doubtful[number] for number in probes.variables}
    return [macro for macro in macros if macro.name not in undefined]


def _is_include_guard(macro: Macro) -> bool:
    """Whether the macro is its file's first definition, and is inside an `#ifndef` of itself."""
    if macro.tokens or macro.file.data.count(b"#define", 0, macro.start) > 1:
        return False
    guard = _GUARD.search(macro.file.text(0, macro.start))
    return bool(guard and guard[1] == macro.name)
