"""The namespaces of .winmd files. A definition is read only when it is asked for."""

import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from bindsmith.model.diagnostics import BindsmithError, failure
from bindsmith.passes.patterns import Globs
from bindsmith.readers.sources import LinelessSource
from bindsmith.readers.win32 import schema
from bindsmith.readers.win32.namespaces import Entry, Namespace, Namespaces, Section
from bindsmith.readers.winmd.catalog import Catalog
from bindsmith.readers.winmd.definitions import Definitions
from bindsmith.readers.winmd.members import Members
from bindsmith.readers.winmd.signatures import Inexpressible, Signatures
from bindsmith.readers.winmd.tables import Tables

#: Offsets and row numbers are followed as they stand, so damage shows as one of these.
_DAMAGE = (ValueError, LookupError, RecursionError, struct.error)


class File:
    def __init__(self, path: Path, content: bytes) -> None:
        self.path = path
        with self.reading():
            self.tables = Tables(content)
            self.catalog = Catalog(self.tables)
            signatures = Signatures(self.tables, self.catalog)
            self.members = Members(self.tables, signatures)
            self.definitions = Definitions(self.tables, signatures, self.members)

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise self.damaged(error) from None

    def damaged(self, error: Exception) -> BindsmithError:
        cause = error if type(error) is ValueError else "a part of it cannot be decoded"
        return failure(
            f"this is not a .winmd file, or it is damaged: {cause}",
            "fetch it again; in a Git checkout, it may be a Git LFS pointer",
            str(self.path),
        )


class Files(Namespaces):
    """Several files may each have a part of one namespace."""

    def __init__(self, files: Sequence[File]) -> None:
        self._files = files
        super().__init__({name for file in files for name in file.catalog.modules})

    def mentioning(self, patterns: Sequence[str]) -> Iterator[str]:
        found: set[str] = set()
        for file in self._files:
            with file.reading():
                found |= file.catalog.mentioning(patterns)
        return iter(sorted(found))

    def may_refer_to(self, patterns: Sequence[str]) -> bool:
        names: list[str] = []
        for file in self._files:
            with file.reading():
                names += file.catalog.type_names()
        return any(map(Globs(patterns).matching, names))

    def how_to_add(self, name: str) -> str:
        return "name the file that defines it as another input, such as Windows.Win32.winmd"

    def _open(self, name: str) -> Namespace:
        files = [file for file in self._files if name in file.catalog.modules]
        constants, types, functions = (
            _Rows("Field"),
            _Rows("TypeDef"),
            _Rows("MethodDef"),
        )
        for file in files:
            with file.reading():
                rows = file.catalog.rows_of(name)
            constants.add(file, rows.constants, file.members.constant)
            types.add(file, rows.types, file.definitions.definition)
            functions.add(file, rows.functions, file.members.function)
        source = LinelessSource(files[0].path)
        return Namespace(name, source, constants, types, functions)


class _Rows(Section):
    """A section whose entries are rows of one table."""

    def __init__(self, table: str) -> None:
        self._table = table
        self._parts: list[tuple[File, list[int], Callable[[int], Entry]]] = []
        self._entries: dict[int, Entry] = {}

    def add(self, file: File, rows: list[int], read: Callable[[int], Entry]) -> None:
        self._parts.append((file, rows, read))

    def __len__(self) -> int:
        return sum(len(rows) for _, rows, _ in self._parts)

    def __getitem__(self, position: int) -> Entry:
        entry = self._entries.get(position)
        if entry is None:
            entry = self._entries[position] = self._read(position)
        return entry

    def _read(self, position: int) -> Entry:
        at = position
        for file, rows, read in self._parts:
            if at < len(rows):
                try:
                    return read(rows[at])
                except Inexpressible as why:
                    return schema.Unsupported(
                        name=self.names[position], reason=str(why)
                    )
                except _DAMAGE as error:
                    raise file.damaged(error) from None
            at -= len(rows)
        raise IndexError(position)

    @cached_property
    def names(self) -> list[str]:
        names: list[str] = []
        for file, rows, _ in self._parts:
            offsets = file.tables[self._table].name
            with file.reading():
                names += [file.tables.string(offsets[row]) for row in rows]
        return names

    def enumerators(self) -> list[list[str]]:
        names: list[list[str]] = []
        for file, rows, _ in self._parts:
            with file.reading():
                names += map(file.definitions.enumerators, rows)
        return names
