"""Which rows each namespace has, and where a name occurs. No definition is read here."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

from bindsmith.passes.patterns import Globs, longest_literal
from bindsmith.readers.winmd.tables import Tables

NATIVE_ROOTS = ("Windows.Win32.", "Windows.Wdk.")
#: Flags of a type. A static class holds a namespace's constants and functions.
INTERFACE, _STATIC_CLASS, _WINDOWS_RUNTIME = 0x20, 0x180, 0x4000
#: Nested types have no namespace. The other defines the metadata's own attributes.
_NO_API = ("", "Windows.Win32.Foundation.Metadata")


class Rows(NamedTuple):
    """A namespace's rows in the tables of fields, types and methods."""

    constants: list[int]
    types: list[int]
    functions: list[int]


def module_of(namespace: str) -> str:
    """The name that win32json has, such as `System.Com`. The driver kit's start with `Wdk.`."""
    if namespace.startswith(NATIVE_ROOTS):
        return namespace.removeprefix("Windows.").removeprefix("Win32.")
    return namespace


class Catalog:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        flags, namespaces = tables.types.flags, tables.types.namespace
        names = {offset: tables.string(offset) for offset in set(namespaces)}
        self._types: dict[str, list[int]] = {name: [] for name in names.values()}
        for row in tables.types.rows:
            self._types[names[namespaces[row]]].append(row)
        self._flags: dict[str, dict[str, int]] = {}
        self.has_winrt = any(each & _WINDOWS_RUNTIME for each in set(flags))
        #: The namespaces that have a native API, by the names of their modules.
        self.modules = {
            module_of(name): name
            for name, rows in self._types.items()
            if name not in _NO_API
            and not all(flags[row] & _WINDOWS_RUNTIME for row in rows)
        }

    def rows_of(self, module: str) -> Rows:
        tables, rows = self._tables, Rows([], [], [])
        for row in self._types[self.modules[module]]:
            flags = tables.types.flags[row]
            if flags & _WINDOWS_RUNTIME:
                continue
            if flags & _STATIC_CLASS == _STATIC_CLASS:
                rows.constants.extend(tables.fields_of(row))
                rows.functions.extend(tables.methods_of(row))
            else:
                rows.types.append(row)
        return rows

    def flags_of(self, namespace: str, name: str) -> int | None:
        """The flags of a type, if this file defines it."""
        if namespace not in self._flags:
            types, string = self._tables.types, self._tables.string
            self._flags[namespace] = {
                string(types.name[row]): types.flags[row]
                for row in self._types.get(namespace, ())
            }
        return self._flags[namespace].get(name)

    def type_names(self) -> list[str]:
        """The name of each type that the file defines or refers to."""
        tables = self._tables
        both = tables.types, tables["TypeRef"]
        return [tables.string(table.name[row]) for table in both for row in table.rows]

    def mentioning(self, patterns: Sequence[str]) -> set[str]:
        """The modules in which a glob matches a name, or a name without its last `W`."""
        literals = set(map(longest_literal, patterns))
        if "" in literals:
            return set(self.modules)
        tables, matching = self._tables, Globs(patterns).matching
        candidates = {at for each in literals for at in self._strings_with(each)}

        def matches(names: Sequence[int]) -> Iterator[int]:
            for row in compress(count(), map(candidates.__contains__, names)):
                name = tables.string(names[row])
                if row and (matching(name) or matching(name.removesuffix("W"))):
                    yield row

        types = {
            *matches(tables.types.name),
            *map(tables.type_of_field, matches(tables.fields.name)),
            *map(tables.type_of_method, matches(tables.methods.name)),
        }
        offsets = {tables.types.namespace[row] for row in types}
        return {module_of(tables.string(at)) for at in offsets} & self.modules.keys()

    def _strings_with(self, literal: str) -> Iterator[int]:
        """The offsets of all strings that contain some text. One may be another's tail."""
        heap, text = self._tables.strings, literal.encode(errors="replace")
        at = heap.find(text)
        while at >= 0:
            yield from range(heap.rfind(0, 0, at) + 1, at + 1)
            at = heap.find(text, at + 1)
