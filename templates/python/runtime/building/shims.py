"""Builds the shim for a wheel."""

from __future__ import annotations

import os
import sys

from .. import linking
from ..library import LoadError, library_files
from ..shim_compiler import (
    ADVICE,
    SOURCE,
    CompileError,
    compile_shim,
    imports_by_function,
)
from .bundle import Bundle
from .errors import BuildError
from .finding import library_file


def build_shims(
    package: str, folder: str, bundle: Bundle | None, bundled: dict[str, str]
) -> dict[str, object]:
    """Build the shims into `folder`, and return the tables of `linking.py` that describe them.

    Returns no tables if the shim does not compile.
    """
    copies = {
        variable: os.path.join(folder, bundled[variable])
        for variable in linking.SHIM_CALLS
        if variable in bundled
    }
    try:
        if sys.platform == "win32":
            return _for_windows(package, folder, bundle, copies)
        return _for_unix(package, folder, bundle, copies)
    except CompileError as error:
        failure = f"{SOURCE} cannot be compiled:\n{error}\n{ADVICE}."
    if bundle:
        raise BuildError(failure)
    # Whoever installs from source may have the headers only later, or no use for them.
    print(
        f"warning: {failure}\nThis wheel has no shim, so each process that calls an"
        " inline function will compile one. It is marked as not to be uploaded.",
        file=sys.stderr,
    )
    return {}


def _for_unix(
    package: str, folder: str, bundle: Bundle | None, copies: dict[str, str]
) -> dict[str, object]:
    """Build the shims for Unix. The shim `any` links no library, so it works with any file."""
    suffix = "dylib" if sys.platform == "darwin" else "so"
    shims = {"any": f"lib{package}-shim.{suffix}"}
    if copies:
        shims["bundled"] = f"lib{package}-shim-bundled.{suffix}"
    for kind, file in shims.items():
        path = os.path.join(folder, file)
        compile_shim(path, [*copies.values()] if kind == "bundled" else [])
        if bundle:
            bundle.adopt(path, path)
    tables: dict[str, object] = {"SHIMS": shims}
    if sys.platform == "linux":
        tables["SHIM_IMPORTS"] = imports_by_function(os.path.join(folder, shims["any"]))
    return tables


def _for_windows(
    package: str, folder: str, bundle: Bundle | None, copies: dict[str, str]
) -> dict[str, object]:
    """Build the shim for Windows, where a DLL must be linked to each library that it calls."""
    linked = {}
    for library in library_files(linking.SHIM_CALLS):
        try:
            linked[library.variable] = copies.get(library.variable) or library_file(
                library
            )
        except LoadError:
            # The linker will say so if the shim needs it.
            continue
    path = os.path.join(folder, file := f"{package}-shim.dll")
    compile_shim(path, [*linked.values()])
    if bundle:
        bundle.adopt(path, path)
    dlls = {variable: os.path.basename(each) for variable, each in linked.items()}
    return {"SHIMS": {"any": file}, "SHIM_DLLS": dlls}
