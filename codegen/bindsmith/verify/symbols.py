"""Looking for each function and variable in the real library, if this machine has it."""

import json
import os
import re
import sys
from collections.abc import Container, Sequence
from pathlib import Path

from bindsmith.backends.render import TEMPLATES
from bindsmith.backends.shim import listed_include_dirs
from bindsmith.model.items import Function, Variable
from bindsmith.model.names import framework_name, is_windows_library
from bindsmith.verify import tools
from bindsmith.verify.calls import is_inline, symbol_of
from bindsmith.verify.languages import Workspace
from bindsmith.verify.report import ResultCollector
from bindsmith.verify.subject import Subject

_SCRIPT = TEMPLATES / "verify" / "exports.py"
_FILE = re.compile(r"\.(so|dylib)$|\.so\.")
_C_LIBRARY = re.compile(r"libc\.|ld-|linux-(vdso|gate)")


def check_symbols(subject: Subject, collector: ResultCollector) -> None:
    api = subject.package.api
    given = os.environ.get(f"{api.name.upper()}_LIBRARY")
    by_library: dict[str, list[Function | Variable]] = {}
    for item in subject.items:
        if isinstance(item, Function) and item.body is not None:
            continue
        if isinstance(item, Function | Variable) and not is_inline(item):
            by_library.setdefault(subject.package.library_of(item), []).append(item)
    for library, items in by_library.items():
        is_main = library == api.library or len(by_library) == 1
        if is_main and given:
            _check(subject, given, items, collector)
        elif library and is_windows_library(library) <= subject.target.windows:
            _check(subject, library, items, collector)


def _check(
    subject: Subject,
    library: str,
    items: list[Function | Variable],
    collector: ResultCollector,
) -> None:
    symbols = [symbol_of(subject, item) for item in items]
    try:
        # Loading a library runs its code, so that is done in a separate process.
        command = [sys.executable, "-IBS", str(_SCRIPT), _file_name(subject, library)]
        absent: dict[str, str] = json.loads(
            tools.run(command, text=json.dumps(symbols))
        )
    except tools.BuildError as error:
        reason = str(error).splitlines()[-1]
        collector.mark_unchecked(
            library, "symbols", f"the library cannot be loaded: {reason}"
        )
        return
    for item, symbol in zip(items, symbols, strict=True):
        message = f"{library} does not export `{symbol}`"
        if other := os.path.basename(absent.get(symbol, "")):
            message = f"{message}: only {other}, which it depends on, does"
            if _C_LIBRARY.match(other):
                # Every program links the C library, so the bindings do reach the symbol.
                collector.mark_unchecked(item.name, "symbols", message)
            else:
                collector.record(item.name, "symbols", [message])
        elif symbol in absent and isinstance(item, Function) and item.loader:
            collector.mark_unchecked(
                item.name, "symbols", f"only `{item.loader}` finds it"
            )
        # A header may declare functions that this build lacks, and C cannot link those
        # either.
        elif symbol in absent and item.c_spelling and len(absent) < len(set(symbols)):
            collector.mark_unchecked(
                item.name, "symbols", f"the header declares it, but {message}"
            )
        else:
            collector.record(
                item.name, "symbols", [message] if symbol in absent else []
            )


def _file_name(subject: Subject, library: str) -> str:
    """The file to load for a library.

    A name with dots, such as `lua5.4`, may still be a bare name.
    """
    if framework := framework_name(library):
        return f"{library}/{framework}"
    if os.path.dirname(library) or is_windows_library(library) or _FILE.search(library):
        return library
    return subject.target.library_pattern.format(library)


def check_shim(
    workspace: Workspace, compiler: Sequence[str], absent: Container[str]
) -> None:
    """Check that the shim, which exports the inline functions, builds and has them all."""
    subject, collector = workspace.subject, workspace.collector
    inline = [i for i in subject.items if isinstance(i, Function) and i.inline]
    inline = [function for function in inline if function.name not in absent]
    if not inline:
        return
    source = min(workspace.bindings.rglob("*shim.c"), default=None)
    if source is None:
        for function in inline:
            collector.record(function.name, "symbols", ["the bindings have no shim"])
        return
    output = workspace.work / "shim.o"
    folders = listed_include_dirs(source)
    if collector.language in ("rust", "python") and inline[0].c_spelling:
        # The package's own build searches only the listed folders, though `compiler`
        # has more.
        unknown = {Path(f).resolve() for f in subject.package.api.include_dirs} - {
            *folders
        }
        for folder in sorted(unknown):
            fault = f"its build will not look in {folder}; generate the bindings again"
            collector.record(source.name, "symbols", [fault])
    try:
        tools.run(
            [
                *compiler,
                *(f"-isystem{folder}" for folder in folders),
                "-c",
                source,
                "-o",
                output,
            ]
        )
    except tools.BuildError as error:
        fault = f"it does not compile:{tools.first_errors(error)}"
        # A description only names its headers, which this machine may not have.
        if inline[0].c_spelling:
            collector.record(source.name, "symbols", [fault])
        else:
            collector.mark_unchecked(source.name, "symbols", fault)
        return
    built = output.read_bytes()
    for function in inline:
        symbol = symbol_of(subject, function)
        is_there = symbol.encode() + b"\0" in built
        faults = [] if is_there else [f"{source.name} does not export `{symbol}`"]
        collector.record(function.name, "symbols", faults)
