"""Finding the clang arguments with which the headers compile for a target."""

import os
import platform
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from bindsmith.model.diagnostics import BindsmithError, Diagnostic, failure
from bindsmith.model.targets import Target, parse_triple
from bindsmith.readers.c_header.ignored import WARNINGS
from bindsmith.readers.c_header.unit import HeaderFile, Unit, diagnostic_at

_MOST_ERRORS = 20
_CPP = re.compile(r'\b(class|namespace|template|virtual|using|public)\b|::|"C"|<\w+>')
_Errors = list[tuple[HeaderFile, int, str]]


def host_target() -> Target:
    system = "windows" if sys.platform == "win32" else sys.platform
    target = parse_triple(f"{platform.machine()}-{system}")
    if target is None:
        raise failure(
            f"this machine ({platform.machine()} {system}) is not a supported target",
            "name one with --target, such as x86_64-unknown-linux-gnu",
        )
    return target


def including(paths: Sequence[Path]) -> str:
    """Source text that includes the headers."""
    return "".join(f"#include {_header_name(path)}\n" for path in paths)


def _header_name(path: Path) -> str:
    """C has no escapes here, only two kinds of quotes."""
    whole = os.path.abspath(path)
    for opening, closing in (('"', '"'), ("<", ">")):
        if {closing, "\n", "\r"}.isdisjoint(whole):
            return opening + whole + closing
    hint = 'it has a line break, or both `"` and `>`: move the file'
    raise failure("C cannot include this path", hint, str(path))


def clang_arguments(
    paths: Sequence[Path], target: Target, clang_args: Sequence[str]
) -> list[str]:
    """`-x LANGUAGE --target=TRIPLE`, any options that the triple needs, `clang_args`."""
    with compile_headers(paths, target, clang_args, {}) as unit:
        return list(unit.arguments)


def compile_headers(
    paths: Sequence[Path],
    target: Target,
    clang_args: Sequence[str],
    files: dict[str, HeaderFile],
) -> Unit:
    """A unit with no errors. libclang goes on after one, with wrong types."""
    if chosen := [a for a in clang_args if a in ("-target", "-m32", "-m64")] + [
        a for a in clang_args if a.startswith("--target=")
    ]:
        hint = "give Bindsmith's own --target, before the `--`"
        raise failure(f"`{chosen[0]}` would change the target behind the layouts", hint)
    source = including(paths)
    failures: list[_Errors] = []
    for language in _languages(paths, clang_args):
        for flavour in _flavours(target):
            arguments = ["-x", language, *flavour, *clang_args]
            unit, errors = _compile(source, arguments, files)
            _require_target(unit, target, clang_args)
            if not errors:
                return unit
            unit.close()
            if not _lacks_a_file(errors):
                break
        failures.append(errors)
    raise BindsmithError(_diagnostics(_likeliest(failures), unit.main, paths[-1]))


def _compile(
    source: str, arguments: Sequence[str], files: dict[str, HeaderFile]
) -> tuple[Unit, _Errors]:
    """Compiles with the warnings that show ignored attributes, unless that gives errors."""
    unit = Unit(source, arguments, files, macros=True, warnings=WARNINGS)
    errors = unit.errors()
    # An option or a pragma may have made an error of a warning.
    if errors and not _lacks_a_file(errors[:1]):
        unit.close()
        unit = Unit(source, arguments, files, macros=True)
        errors = unit.errors()
    return unit, errors


def _require_target(unit: Unit, target: Target, clang_args: Sequence[str]) -> None:
    """Many options change clang's target, and a configuration file may hold any."""
    triple, pointer_size = unit.target()
    is_same = parse_triple(triple) == target and pointer_size == target.pointer_size
    if not is_same or triple.endswith("code16"):
        unit.close()
        given = " ".join(clang_args)
        message = f"`{given}` changes the target from {target.name} to {triple}"
        raise failure(message, "give Bindsmith's own --target, before the `--`")


def _languages(paths: Sequence[Path], clang_args: Sequence[str]) -> list[str]:
    """A `.h` file is C, unless it only compiles as C++."""
    given = "".join(f" {a}" for a in clang_args).replace(" -x ", " -x").split()
    chosen = [a for a in given if a.startswith(("-x", "-std="))]
    if chosen:
        return ["c++" if any("++" in a for a in chosen) else "c"]
    return ["c", "c++"] if all(p.suffix.lower() == ".h" for p in paths) else ["c++"]


def _flavours(target: Target) -> list[list[str]]:
    """The usual way to compile for a target, then ways to do without its headers."""
    usual = [f"--target={target.triple}"]
    if target.windows:
        # On x86, MinGW's `long double` is not Microsoft's.
        narrow = [] if target.arch == "aarch64" else ["-mlong-double-64"]
        return [usual, [f"--target={target.arch}-w64-mingw32", *narrow]]
    return [usual, [*usual, "-ffreestanding"]]


def _lacks_a_file(errors: _Errors) -> bool:
    return any("file not found" in message for _, _, message in errors)


def _likeliest(failures: list[_Errors]) -> _Errors:
    """The errors as C, unless the first of them is at something of C++'s."""
    file, offset, _ = failures[0][0]
    line = file.line(file.locate((offset,), False)[0])
    return failures[-1] if _CPP.search(line) else failures[0]


def _diagnostics(errors: _Errors, main: HeaderFile, last: Path) -> list[Diagnostic]:
    found = []
    for file, offset, message in errors[:_MOST_ERRORS]:
        hint = ""
        if "file not found" in message:
            hint = "name its folder after `--`, as in `-- -I include`"
        elif "unknown type name" in message:
            hint = "if another header must come first, add `-- -include FILE`"
        if file is main and offset and not hint and "expected" in message:
            # Something is still open where the last header ends.
            file = HeaderFile(str(last))
            offset = len(file.data.rstrip())
        is_placed = file is not main
        found.append(
            diagnostic_at(file, offset, message, hint)
            if is_placed
            else Diagnostic(message, hint)
        )
    if len(errors) > _MOST_ERRORS:
        found.append(
            Diagnostic(f"clang found {len(errors) - _MOST_ERRORS} more errors")
        )
    return found
