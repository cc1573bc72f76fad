"""Handles headers that declare different things under MinGW and MSVC.

A package for one of the two also builds with the other. So if a header tests for the toolchain, it
is read for both, and each build gets what its own C compiler would see.
"""

import re
from collections.abc import Callable, Iterable

from bindsmith.model.diagnostics import BindsmithError, Log
from bindsmith.model.targets import TARGETS, Target, sibling_of
from bindsmith.readers.c_header.scope import Scope
from bindsmith.readers.c_header.unit import HeaderFile
from bindsmith.readers.c_header.variants import join_targets

_TOOLCHAIN_MACRO = re.compile(rb"\b(__MINGW(32|64)__|_MSC_VER|_MSC_FULL_VER)\b")


def asks_for_toolchain(files: Iterable[HeaderFile]) -> bool:
    """Whether one of the library's own headers mentions a macro of either toolchain."""
    return any(file.own and _TOOLCHAIN_MACRO.search(file.data) for file in files)


def warn_of_stand_ins(scopes: Iterable[Scope], log: Log) -> None:
    """Warn if a header that tests for MSVC was read as MinGW because the SDK is missing."""
    for scope in scopes:
        target = scope.target
        as_mingw = f"--target={target.gnu_triple}" in scope.unit.arguments
        if scope.asks_for_toolchain and as_mingw and target.layout == "microsoft":
            message = f"for {target.triple}, the headers compile only as MinGW sees them, without `_MSC_VER`"
            log.warn(None, message, "set INCLUDE to the Windows SDK's folders")


def with_siblings(
    scopes: dict[Target, Scope], read: Callable[[Target], Scope], log: Log
) -> dict[Target, Scope]:
    """Adds the other toolchain of each Windows target, if the headers differ there."""
    found = dict(scopes)
    for target, scope in scopes.items():
        sibling = sibling_of(target)
        if not sibling or sibling in scopes or sibling.arch != target.arch:
            continue
        if not scope.asks_for_toolchain:
            continue
        try:
            other = read(sibling)
        except BindsmithError:
            continue
        joined = join_targets({target: scope.items, sibling: other.items})
        if item := next((i for i in joined if i.targets is not TARGETS), None):
            found[sibling] = other
            message = f"the bindings are for {sibling.triple} too, as `{item.name}` differs there"
            log.warn(None, message, "name that target too")
    return {target: found[target] for target in TARGETS if target in found}
