"""The tables and heaps of a .winmd file. Rows count from 1, as they do in the file."""

import sys
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from struct import unpack_from

from bindsmith.readers.winmd import layout
from bindsmith.readers.winmd.blobs import compressed
from bindsmith.readers.winmd.image import streams_of

_HEADER_SIZE = 24


class Table:
    """Each column is an attribute, such as `table.name[row]`, and is unpacked on first use."""

    def __init__(
        self, data: memoryview, columns: list[tuple[str, str, int]], is_sorted: bool
    ) -> None:
        """Each of `columns` is a name, a type and a width."""
        self._data, self.is_sorted = data, is_sorted
        self._row_size = 0
        self._places: dict[str, tuple[int, int]] = {}
        self.types = {name: type_ for name, type_, _ in columns}
        for name, _, width in columns:
            self._places[name] = self._row_size, width
            self._row_size += width
        self.rows = range(1, len(data) // self._row_size + 1)

    def __getattr__(self, name: str) -> Sequence[int]:
        if name not in self._places:
            raise AttributeError(name)
        offset, width = self._places[name]
        # The cells of a column are gathered one byte of their width at a time.
        cells, data = bytearray(width * self.rows.stop), bytes(self._data)
        for byte in range(width):
            cells[width + byte :: width] = data[offset + byte :: self._row_size]
        column = array("H" if width == 2 else "I", cells)
        if sys.byteorder == "big":
            column.byteswap()
        setattr(self, name, column)
        return column


class Children:
    """Finds the rows of a table whose `parent` is a given row of another."""

    def __init__(self, table: Table, parents: str) -> None:
        self._bits, self._tag = layout.tag_of(table.types["parent"], parents)
        self._keys = keys = table.parent
        self._rows: Sequence[int] = range(len(keys))
        if not table.is_sorted:
            self._rows = sorted(self._rows, key=keys.__getitem__)
            self._keys = sorted(keys)

    def of(self, parent: int) -> Sequence[int]:
        key, keys = parent << self._bits | self._tag, self._keys
        end = start = bisect_left(keys, key)
        while end < len(keys) and keys[end] == key:
            end += 1
        return self._rows[start:end] if end > start else ()


class Tables:
    def __init__(self, content: bytes) -> None:
        streams = streams_of(content)
        self.strings = bytes(streams["#Strings"])
        self._blobs = streams.get("#Blob", memoryview(b""))
        self._tables = tables = _split(streams.get("#~") or streams["#-"])
        self.types, self.fields = tables["TypeDef"], tables["Field"]
        self.methods, self.params = tables["MethodDef"], tables["Param"]
        self.name = self.string(tables["Module"].name[1])

    def __getitem__(self, name: str) -> Table:
        return self._tables[name]

    def string(self, offset: int) -> str:
        return self.strings[offset : self.strings.index(0, offset)].decode()

    def blob(self, offset: int) -> bytes:
        size, start = compressed(self._blobs, offset)
        return self._blobs[start : start + size].tobytes()

    def type_name(self, table: str, row: int) -> tuple[str, str]:
        """The namespace and the name in a row of `TypeDef` or `TypeRef`."""
        if table not in ("TypeDef", "TypeRef"):
            raise ValueError(f"a row of {table} stands for a type")
        types = self._tables[table]
        return self.string(types.namespace[row]), self.string(types.name[row])

    def fields_of(self, type_: int) -> range:
        return _run(self.types.fields, type_, self.fields)

    def methods_of(self, type_: int) -> range:
        return _run(self.types.methods, type_, self.methods)

    def params_of(self, method: int) -> range:
        return _run(self.methods.params, method, self.params)

    def type_of_field(self, field: int) -> int:
        return bisect_right(self.types.fields, field) - 1

    def type_of_method(self, method: int) -> int:
        return bisect_right(self.types.methods, method) - 1


def _run(starts: Sequence[int], owner: int, table: Table) -> range:
    """The rows that an owner has. They end where those of the next owner start."""
    end = starts[owner + 1] if owner + 1 < len(starts) else table.rows.stop
    if end > table.rows.stop:
        raise ValueError("a list of rows runs past its table")
    return range(starts[owner], end)


def _split(stream: memoryview) -> dict[str, Table]:
    heap_flags, present, sorted_ = unpack_from("<6xBxQQ", stream)
    names = [name for bit, name in enumerate(layout.TABLES) if present >> bit & 1]
    numbers = unpack_from(f"<{present.bit_count()}I", stream, _HEADER_SIZE)
    counts = dict(zip(names, numbers, strict=False))
    if any(name.endswith("Ptr") for name in names):
        raise ValueError("its rows are listed indirectly")
    start, tables = _HEADER_SIZE + 4 * len(numbers), {}
    for bit, (name, described) in enumerate(layout.TABLES.items()):
        columns = [
            (label, type_, layout.width_of(type_, counts, heap_flags))
            for label, _, type_ in (c.rpartition(":") for c in described.split())
        ]
        end = start + counts.get(name, 0) * sum(width for *_, width in columns)
        if end > len(stream):
            raise ValueError("it is cut short")
        if columns:
            tables[name] = Table(stream[start:end], columns, bool(sorted_ >> bit & 1))
        start = end
    return tables
