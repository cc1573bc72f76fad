"""Finding the clang arguments with which the headers compile for a target."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from bindsmith.model.diagnostics import BindsmithError, Diagnostic, failure
from bindsmith.model.targets import Target, parse_triple
from bindsmith.readers.c_header.ignored import WARNINGS
from bindsmith.readers.c_header.installation import installation
from bindsmith.readers.c_header.system_headers import (
    AS_GNU_C,
    foreign_header,
    how_to_supply,
    misdefined_name,
    ways_to_compile,
)
from bindsmith.readers.c_header.unit import HeaderFile, Unit, diagnostic_at

_MOST_ERRORS = 20
_LACKING = "the target's C library was not found"
_CPP = re.compile(r'\b(class|namespace|template|virtual|using|public)\b|::|"C"|<\w+>')
_Errors = list[tuple[HeaderFile, int, str]]


def including(paths: Sequence[Path]) -> str:
    """Source text that includes the headers."""
    return "".join(f"#include {_header_name(path)}\n" for path in paths)


def _header_name(path: Path) -> str:
    """Quote a path for `#include`, which has two kinds of quotes and no escapes."""
    whole = os.path.abspath(path)
    for opening, closing in (('"', '"'), ("<", ">")):
        if {closing, "\n", "\r"}.isdisjoint(whole):
            return opening + whole + closing
    hint = 'it has a line break, or both `"` and `>`: move the file'
    raise failure("C cannot include this path", hint, str(path))


def clang_arguments(
    paths: Sequence[Path], target: Target, clang_args: Sequence[str]
) -> list[str]:
    """The arguments with which the headers compile.

    They are `-x LANGUAGE --target=TRIPLE`, any options that the target needs, and `clang_args`.
    """
    with compile_headers(paths, target, clang_args, {}) as unit:
        return list(unit.arguments)


def compile_headers(
    paths: Sequence[Path],
    target: Target,
    clang_args: Sequence[str],
    files: dict[str, HeaderFile],
) -> Unit:
    """Compile the headers, and raise on any error.

    libclang itself would carry on after an error, with wrong types.
    """
    if chosen := [a for a in clang_args if a in ("-target", "-m32", "-m64")] + [
        a for a in clang_args if a.startswith("--target=")
    ]:
        hint = "give Bindsmith's own --target, before the `--`"
        raise failure(
            f"`{chosen[0]}` would change the target without Bindsmith knowing", hint
        )
    source = including(paths)
    failures: list[_Errors] = []
    for language in _languages(paths, clang_args):
        for way in ways_to_compile(target, clang_args):
            arguments = ["-x", language, *way, *clang_args]
            unit, errors = _compile(source, arguments, files)
            _require_target(unit, target, clang_args)
            errors = _wrong_system_headers(unit, target, bool(errors)) or errors
            if not errors:
                return unit
            unit.close()
            if not _lacks_a_file(errors) and AS_GNU_C not in way:
                break
        failures.append(errors)
    raise BindsmithError(
        _diagnostics(_likeliest(failures), unit.main, paths[-1], target)
    )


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
    """Raise if clang compiled for another target, as many options and config files can cause."""
    triple, pointer_size = unit.target()
    rows = [parse_triple(triple)]
    if target.layout == "microsoft":
        # MinGW's target may stand in for MSVC's.
        rows.append(parse_triple(triple.removesuffix("-gnu")))
    if target not in rows or pointer_size != target.pointer_size:
        unit.close()
        given = " ".join(clang_args)
        message = f"`{given}` changes the target from {target.name} to {triple}"
        raise failure(message, "give Bindsmith's own --target, before the `--`")


def _wrong_system_headers(unit: Unit, target: Target, has_errors: bool) -> _Errors:
    """An error if clang read another target's system headers, or stand-ins that differ."""
    paths, message = unit.included(), ""
    if path := foreign_header(paths, target):
        message = f"{_LACKING}: {path} is for another target"
    elif target.has_c_library and not has_errors:
        name = misdefined_name(paths, installation().resources, target)
        message = f"{_LACKING}, and it defines `{name}`" if name else ""
    return [(unit.main, 0, message)] if message else []


def _languages(paths: Sequence[Path], clang_args: Sequence[str]) -> list[str]:
    """The languages to try. A `.h` file is tried as C first, and then as C++."""
    given = "".join(f" {a}" for a in clang_args).replace(" -x ", " -x").split()
    chosen = [a for a in given if a.startswith(("-x", "-std="))]
    if chosen:
        return ["c++" if any("++" in a for a in chosen) else "c"]
    return ["c", "c++"] if all(p.suffix.lower() == ".h" for p in paths) else ["c++"]


def _lacks_a_file(errors: _Errors) -> bool:
    return any(map(is_about_a_missing_file, (message for _, _, message in errors)))


def is_about_a_missing_file(message: str) -> bool:
    return "file not found" in message or message.startswith(_LACKING)


def _likeliest(failures: list[_Errors]) -> _Errors:
    """The errors to show: those from C, unless the first is on a line that looks like C++."""
    file, offset, _ = failures[0][0]
    line = file.line(file.locate((offset,), False)[0])
    return failures[-1] if _CPP.search(line) else failures[0]


def _diagnostics(
    errors: _Errors, main: HeaderFile, last: Path, target: Target
) -> list[Diagnostic]:
    found = []
    for file, offset, message in errors[:_MOST_ERRORS]:
        hint = ""
        if "file not found" in message:
            hint = "name its folder after `--`, as in `-- -I include`"
        elif message.startswith(_LACKING):
            hint = how_to_supply(target)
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
