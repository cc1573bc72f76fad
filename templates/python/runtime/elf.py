"""Reads what an ELF library or object file imports."""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

_SYMTAB, _RELA, _DYNAMIC, _REL, _DYNSYM = 2, 4, 6, 9, 11
_DT_NEEDED, _DT_SONAME = 1, 14
_UNDEFINED, _GLOBAL = 0, 1


class _Section(NamedTuple):
    type: int
    offset: int
    size: int
    link: int
    info: int
    entry_size: int


class _Symbol(NamedTuple):
    name: str
    section: int
    is_global: bool


class Elf:
    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            self._data = file.read()
        if not self._data.startswith(b"\x7fELF"):
            raise OSError(f"{path} is not an ELF file")
        self._is_64_bit = self._data[4] == 2
        self._order = "<" if self._data[5] == 1 else ">"
        start, size, count = self._read(0, "32xI10xHH", "40xQ10xHH")
        self._sections = [
            _Section(*self._read(start + n * size, "4xI8xIIII4xI", "4xI16xQQII8xQ"))
            for n in range(count)
        ]

    def soname(self) -> str:
        return next(self._dynamic_names(_DT_SONAME), "")

    def needed(self) -> list[str]:
        """The libraries that it is linked to."""
        return list(self._dynamic_names(_DT_NEEDED))

    def imports(self) -> set[str]:
        """The symbols that a library cannot do without."""
        symbols = self._symbols(_DYNSYM)
        return {s.name for s in symbols if s.section == _UNDEFINED and s.is_global}

    def exports(self) -> set[str]:
        """The symbols that a library defines, except weak ones, which are meant to be shared."""
        symbols = self._symbols(_DYNSYM)
        return {s.name for s in symbols if s.section != _UNDEFINED and s.is_global}

    def looked_up(self) -> set[str]:
        """The symbols that the loader finds for a library. Some may be the library's own."""
        symbols, shift = self._symbols(_DYNSYM), 32 if self._is_64_bit else 8
        return {
            symbols[info >> shift].name
            for section in self._of_type(_REL, _RELA)
            if self._sections[section.link].type == _DYNSYM
            for (info,) in self._entries(section, "4xI", "8xQ")
        }

    def imports_by_function(self) -> dict[str, set[str]]:
        """The undefined symbols that each global symbol of an object file can reach.

        The file must have a section for each function and each variable.
        """
        symbols = self._symbols(_SYMTAB)
        references: dict[int, set[_Symbol]] = defaultdict(set)
        for section in self._of_type(_REL, _RELA):
            for (info,) in self._entries(section, "4xI", "8xQ"):
                number = info >> (32 if self._is_64_bit else 8)
                references[section.info].add(symbols[number])
        imports = {}
        for symbol in symbols:
            if symbol.is_global and symbol.section != _UNDEFINED:
                reached, pending = {symbol}, [symbol]
                while pending:
                    pending += (new := references[pending.pop().section] - reached)
                    reached |= new
                names = {each.name for each in reached if each.section == _UNDEFINED}
                imports[symbol.name] = names
        return imports

    def _dynamic_names(self, wanted: int) -> Iterator[str]:
        for section in self._of_type(_DYNAMIC):
            for tag, offset in self._entries(section, "iI", "qQ"):
                if tag == wanted:
                    yield self._text(section, offset)

    def _symbols(self, table: int) -> list[_Symbol]:
        return [
            _Symbol(self._text(section, name), home, info >> 4 == _GLOBAL)
            for section in self._of_type(table)
            for name, info, home in self._entries(section, "I8xBxH", "IBxH")
        ]

    def _of_type(self, *types: int) -> list[_Section]:
        return [section for section in self._sections if section.type in types]

    def _text(self, user: _Section, offset: int) -> str:
        start = self._sections[user.link].offset + offset
        return self._data[start : self._data.index(0, start)].decode()

    def _entries(self, section: _Section, narrow: str, wide: str) -> Iterator[Any]:
        for offset in range(0, section.size, section.entry_size):
            yield self._read(section.offset + offset, narrow, wide)

    def _read(self, offset: int, narrow: str, wide: str) -> Any:
        """`narrow` and `wide` are the formats for 32 and 64 bits."""
        layout = self._order + (wide if self._is_64_bit else narrow)
        return struct.unpack_from(layout, self._data, offset)
