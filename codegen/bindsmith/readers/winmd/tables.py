"""The rows of a file, and what is attached to each.

The `winmd` library reads the format. Its objects for rows are too slow for a million
of them, so this takes whole tables. Rows count from 0, and columns are ECMA-335's.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from winmd.reader import (
    HasConstant,
    HasCustomAttribute,
    MemberForwarded,
    TableNumber,
    database,
)


class Applied(NamedTuple):
    """An attribute where it is applied. The name has no `Attribute` at its end."""

    name: str
    arguments: tuple[Any, ...]
    named: Mapping[str, Any]


class Import(NamedTuple):
    flags: int
    symbol: str
    library: str


#: The attributes that are used. Those of the second kind take one enum, which the
#: library could decode only with the file that defines that enum.
_PLAIN = {
    *("Agile", "AlsoUsableFor", "CanReturnErrorsAsSuccess", "ComOutPtr", "Const"),
    *("CanReturnMultipleSuccessValues", "Constant", "DoNotRelease", "DoesNotReturn"),
    *("Flags", "FlexibleArray", "FreeWith", "Guid", "InvalidHandleValue", "MemorySize"),
    *("MetadataTypedef", "NativeArrayInfo", "NativeBitfield", "NativeEncoding"),
    *("NativeTypedef", "NotNullTerminated", "NullNullTerminated", "Obsolete"),
    *("RAIIFree", "Reserved", "RetVal", "ScopedEnum"),
    *("IgnoreIfReturn", "Retained", "StructSizeField"),
}
_OF_ENUM = {"SupportedArchitecture", "UnmanagedFunctionPointer"}
_LINK = "Documentation"
_USED = {*_PLAIN, *_OF_ENUM, _LINK}
_PROLOG_SIZE = _EPILOG_SIZE = 2


class Tables:
    def __init__(self, content: bytes) -> None:
        self.db = db = database(content)
        self.string = db.string
        self.name = db.Module[0].Name()
        self.types = db.table(TableNumber.TypeDef)
        self.fields = db.table(TableNumber.Field)
        self.methods = db.table(TableNumber.MethodDef)
        self.params = db.table(TableNumber.Param)
        self.packing = {r[2] - 1: r[0] for r in db.table(TableNumber.ClassLayout)}
        self.offsets = {r[1] - 1: r[0] for r in db.table(TableNumber.FieldLayout)}
        self.bases = {row.get_value(0) - 1: row for row in db.InterfaceImpl}
        self.nested: dict[int, list[int]] = {}
        for inner, outer in db.table(TableNumber.NestedClass):
            self.nested.setdefault(outer - 1, []).append(inner - 1)
        self.imports = {
            (member >> 1)
            - 1: Import(flags, db.string(name), db.ModuleRef[scope - 1].Name())
            for flags, member, name, scope in db.table(TableNumber.ImplMap)
            if member & 1 == MemberForwarded.MethodDef
        }
        self.values = dict(self._values())
        self._attributes: dict[int, list[Applied]] = {}
        self._read_attributes()

    def fields_of(self, type_: int) -> range:
        return _run(self.types, type_, 4, len(self.fields))

    def methods_of(self, type_: int) -> range:
        return _run(self.types, type_, 5, len(self.methods))

    def params_of(self, method: int) -> range:
        return _run(self.methods, method, 5, len(self.params))

    def attributes(self, table: HasCustomAttribute, row: int) -> list[Applied]:
        return self._attributes.get((row + 1) << 5 | table, [])

    def _values(self) -> Iterator[tuple[int, int | float | str | None]]:
        known: dict[tuple[int, int], int | float | str | None] = {}
        for row, (kind, parent, blob) in enumerate(self.db.table(TableNumber.Constant)):
            if parent & 3 == HasConstant.Field:
                if (kind, blob) not in known:
                    known[kind, blob] = self.db.Constant[row].Value()
                yield (parent >> 2) - 1, known[kind, blob]

    def _read_attributes(self) -> None:
        db = self.db
        names: dict[int, str] = {}
        known: dict[tuple[int, int], Applied] = {}
        for row, (parent, kind, blob) in enumerate(
            db.table(TableNumber.CustomAttribute)
        ):
            if kind not in names:
                name = db.CustomAttribute[row].TypeNamespaceAndName()[1]
                names[kind] = name.removesuffix("Attribute")
            if names[kind] in _USED:
                if (kind, blob) not in known:
                    known[kind, blob] = self._decode(names[kind], row, blob)
                self._attributes.setdefault(parent, []).append(known[kind, blob])

    def _decode(self, name: str, row: int, blob: int) -> Applied:
        if name == _LINK:
            # There are tens of thousands, for which the library's decoder is too slow.
            data = self.db.blob(blob).as_bytes()
            start = _PROLOG_SIZE + (1 if data[_PROLOG_SIZE] < 0x80 else 2)
            return Applied(name, (data[start:-_EPILOG_SIZE].decode("latin-1"),), {})
        if name in _OF_ENUM:
            return Applied(name, (self.db.blob(blob).as_uint32(_PROLOG_SIZE),), {})
        value = self.db.CustomAttribute[row].Value()
        return Applied(
            name,
            tuple(getattr(fixed.value, "value", None) for fixed in value.FixedArgs()),
            {n.name: getattr(n.value.value, "value", None) for n in value.NamedArgs()},
        )


def find(attributes: list[Applied], name: str) -> Applied | None:
    for attribute in attributes:
        if attribute.name == name:
            return attribute
    return None


def _run(owners: list[tuple[int, ...]], owner: int, column: int, count: int) -> range:
    """An owner's rows end where those of the next one start."""
    end = owners[owner + 1][column] - 1 if owner + 1 < len(owners) else count
    return range(owners[owner][column] - 1, end)
