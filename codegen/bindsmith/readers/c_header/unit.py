"""One run of clang's parser, and the files that it read."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from ctypes import POINTER, byref, c_char_p, c_uint, c_void_p
from functools import cached_property
from pathlib import Path
from typing import Self

from bindsmith.model.diagnostics import Diagnostic, Place, Steps, failure
from bindsmith.readers.c_header.clang_enums import CRASHED, ERROR_SEVERITY, ParseOption
from bindsmith.readers.c_header.cursors import children, take, take_bytes
from bindsmith.readers.c_header.installation import installation
from bindsmith.readers.c_header.libclang import (
    Cursor,
    InclusionVisitor,
    Location,
    Token,
    UnsavedFile,
    clang,
)

#: The file that clang is given. It exists only in memory, and includes the inputs.
MAIN_FILE = "bindsmith-input"

#: Enough for the name of an attribute or a pragma, and its first argument.
_LOOKAHEAD = 48
_ALWAYS = (
    *("-ferror-limit=0", "-fno-spell-checking"),
    "-fretain-comments-from-system-headers",
)
_DOC_COMMENT = re.compile(rb"/\*[*!][^*/]|//[/!][^/]")


class HeaderFile:
    """A header that clang has read.

    A `Place` in it is a byte offset, optionally followed by `.name` for a member declared there.
    The member is searched for only when an error needs its position, which saves calls to clang.
    """

    def __init__(self, path: str) -> None:
        self.path = Path(os.path.abspath(path))
        here = Path.cwd()
        is_near = self.path.is_relative_to(here)
        self.name = str(self.path.relative_to(here) if is_near else self.path)
        #: Whether it belongs to the library that is being bound.
        self.own = False

    @cached_property
    def data(self) -> bytes:
        """The file's bytes. A lone CR becomes a newline, since clang treats it as one."""
        data = self.path.read_bytes() if self.path.is_file() else b""
        return re.sub(rb"\r(?!\n)", b"\n", data) if b"\r" in data else data

    @cached_property
    def has_docs(self) -> bool:
        return bool(_DOC_COMMENT.search(self.data))

    def text(self, start: int, end: int) -> str:
        return self.data[start:end].removeprefix(BOM_UTF8).decode(errors="replace")

    def locate(self, steps: Steps, on_key: bool) -> tuple[int, int]:
        offset = int(steps[0])
        for step in map(str, steps[1:]):
            if step.startswith("."):
                offset = self._find(step[1:], offset)
        start = self.data.rfind(b"\n", 0, offset) + 1
        return self.data.count(b"\n", 0, offset) + 1, len(self.text(start, offset)) + 1

    def _find(self, name: str, start: int) -> int:
        """The next use of a name outside comments."""
        pattern = rb"(?s)/\*.*?\*/|//[^\n]*|\b(%s)\b" % re.escape(name.encode())
        uses = re.compile(pattern).finditer(self.data, start)
        return next((use.start() for use in uses if use[1]), start)

    def line(self, number: int) -> str:
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""

    @cached_property
    def _lines(self) -> list[str]:
        return self.text(0, len(self.data)).split("\n")


class Unit:
    """A translation unit. Its cursors and types are valid until the `with` block ends."""

    def __init__(
        self,
        source: str,
        arguments: Sequence[str],
        files: dict[str, HeaderFile] | None = None,
        *,
        macros: bool = False,
        warnings: Sequence[str] = (),
        bodies: bool = True,
        edited: Mapping[HeaderFile, bytes] | None = None,
    ) -> None:
        """Parse `source`.

        `warnings` are options that turn warnings on; without any, clang gives none. `edited` has
        contents to use in place of some files.
        """
        self.arguments = arguments
        self.has_warnings = bool(warnings)
        #: The files that were read, by path. Units of the same headers share this table.
        self.files = {} if files is None else files
        self._by_handle: dict[int | None, HeaderFile] = {}
        self._file, self._offset = c_void_p(), c_uint()
        self._where = byref(self._file), None, None, byref(self._offset)
        options = ["-w", *arguments]
        if warnings:
            options = [
                word for word in arguments if word not in ("-w", "--no-warnings")
            ]
            options += warnings
        resources = "-resource-dir", str(installation().resources)
        words = [os.fsencode(w) for w in (*resources, *_ALWAYS, *options)]
        texts = {MAIN_FILE.encode(): os.fsencode(source)}
        texts |= {bytes(file.path): text for file, text in (edited or {}).items()}
        unsaved = [UnsavedFile(name, text, len(text)) for name, text in texts.items()]
        self._index, self._handle = clang.createIndex(0, 0), c_void_p()
        if status := clang.parseTranslationUnit2(
            self._index,
            MAIN_FILE.encode(),
            (c_char_p * len(words))(*words),
            len(words),
            (UnsavedFile * len(unsaved))(*unsaved),
            len(unsaved),
            ParseOption.VISIT_IMPLICIT_ATTRIBUTES
            | ParseOption.RECORD_MACROS * macros
            | ParseOption.SKIP_FUNCTION_BODIES * (not bodies),
            byref(self._handle),
        ):
            clang.disposeIndex(self._index)
            if status == CRASHED:
                hint = (
                    "it may have run out of memory, as on a macro that expands too far"
                )
                raise failure("clang crashed while it read the headers", hint)
            raise failure(
                f"clang cannot run with the arguments {' '.join(arguments)}",
                "after `--` give options such as -I, -D and -std=c11, and no files",
            )
        self.main = self._file_called(MAIN_FILE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        clang.disposeTranslationUnit(self._handle)
        clang.disposeIndex(self._index)

    def top_level(self) -> list[Cursor]:
        return children(clang.getTranslationUnitCursor(self._handle))

    def file(self, handle: int | None) -> HeaderFile:
        """The file for one of clang's handles. Predefined macros count as the main file's."""
        if handle not in self._by_handle:
            name = os.fsdecode(take_bytes(clang.getFileName(handle))) or MAIN_FILE
            self._by_handle[handle] = self._file_called(name)
        return self._by_handle[handle]

    def included(self) -> list[Path]:
        """The files that were read, by the paths under which clang found them."""
        handles: dict[int, None] = {}
        note = InclusionVisitor(lambda file, *_: handles.setdefault(file))
        clang.getInclusions(self._handle, note, None)
        names = (take_bytes(clang.getFileName(handle)) for handle in handles)
        return [Path(os.path.abspath(os.fsdecode(name))) for name in names]

    def is_system(self, handle: int) -> bool:
        """Whether a file was found in one of the compiler's system folders."""
        start = clang.getLocationForOffset(self._handle, handle, 0)
        return bool(clang.Location_isInSystemHeader(start))

    def position(self, location: Location) -> tuple[HeaderFile, int]:
        """A location's file and offset. For code from a macro, this is where the macro was used."""
        clang.getExpansionLocation(location, *self._where)
        return self.file(self._file.value), self._offset.value

    def where(self, cursor: Cursor) -> tuple[HeaderFile, int]:
        return self.position(clang.getCursorLocation(cursor))

    def errors(self) -> list[tuple[HeaderFile, int, str]]:
        return [
            (*self.position(at), text) for at, text in self.diagnostics(ERROR_SEVERITY)
        ]

    def diagnostics(self, severity: int = 0) -> Iterator[tuple[Location, str]]:
        """The location and the message of each diagnostic that is at least this severe."""
        for number in range(clang.getNumDiagnostics(self._handle)):
            diagnostic = clang.getDiagnostic(self._handle, number)
            if clang.getDiagnosticSeverity(diagnostic) >= severity:
                message = take(clang.getDiagnosticSpelling(diagnostic))
                yield clang.getDiagnosticLocation(diagnostic), message
            clang.disposeDiagnostic(diagnostic)

    def text_at(self, location: Location) -> str:
        """The next few tokens at a location, joined without spaces. They may be inside a macro."""
        first = clang.getToken(self._handle, location)
        if not first:
            return ""
        start = clang.getTokenLocation(self._handle, first[0])
        clang.disposeTokens(self._handle, first, 1)
        tokens, count = POINTER(Token)(), c_uint()
        # There are no tokens in a range that goes past the end of its file.
        for length in range(_LOOKAHEAD, -1, -1):
            end = Location.from_buffer_copy(start)
            end.position += length
            span = clang.getRange(start, end)
            clang.tokenize(self._handle, span, byref(tokens), byref(count))
            if count.value:
                break
        words = [clang.getTokenSpelling(self._handle, t) for t in tokens[: count.value]]
        clang.disposeTokens(self._handle, tokens, count)
        return "".join(map(take, words))

    def text_of(self, cursor: Cursor) -> str:
        """A cursor's tokens, with a space between each two."""
        tokens, count = POINTER(Token)(), c_uint()
        span = clang.getCursorExtent(cursor)
        clang.tokenize(self._handle, span, byref(tokens), byref(count))
        words = [clang.getTokenSpelling(self._handle, t) for t in tokens[: count.value]]
        clang.disposeTokens(self._handle, tokens, count)
        return " ".join(map(take, words))

    def target(self) -> tuple[str, int]:
        """The triple that clang compiled for, and the size of its pointers."""
        info = clang.getTranslationUnitTargetInfo(self._handle)
        triple = take(clang.TargetInfo_getTriple(info))
        bits = clang.TargetInfo_getPointerWidth(info)
        clang.TargetInfo_dispose(info)
        return triple, bits // 8

    def _file_called(self, name: str) -> HeaderFile:
        path = os.path.realpath(name)
        if path not in self.files:
            self.files[path] = HeaderFile(name)
        return self.files[path]


def place_in(file: HeaderFile, offset: int) -> Place:
    return Place(file, (offset,))


def place_of_member(owner: Place, name: str) -> Place:
    return Place(owner.source, (owner.steps[0], "." + name)) if name else owner


def diagnostic_at(file: HeaderFile, offset: int, message: str, hint: str) -> Diagnostic:
    line, column = file.locate((offset,), False)
    return Diagnostic(message, hint, file.name, line, column, file.line(line))
