"""The custom attributes of types, fields, methods and parameters."""

import re
import struct
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct

from bindsmith.model.items import URL
from bindsmith.readers.win32 import schema
from bindsmith.readers.winmd import layout
from bindsmith.readers.winmd.blobs import Blob, Value
from bindsmith.readers.winmd.signatures import VALUE_TYPE
from bindsmith.readers.winmd.tables import Children, Tables

T = TypeVar("T")

#: The attributes that win32json writes as a bare word, and that word.
_WORDS = {
    **{word: word for word in ("Agile", "ComOutPtr", "Const", "DoNotRelease")},
    **{word: word for word in ("DoesNotReturn", "FlexibleArray", "NotNullTerminated")},
    **{word: word for word in ("NullNullTerminated", "Reserved", "Retained", "RetVal")},
    "CanReturnErrorsAsSuccess": "PreserveSig",
    "CanReturnMultipleSuccessValues": "PreserveSig",
}
#: Other attributes are never decoded.
_USED = {
    *_WORDS,
    *("AlsoUsableFor", "Constant", "Documentation", "Flags", "FreeWith", "Guid"),
    *("IgnoreIfReturn", "InvalidHandleValue", "MemorySize", "MetadataTypedef"),
    *("NativeArrayInfo", "NativeBitfield", "NativeEncoding", "NativeTypedef"),
    *("Obsolete", "RAIIFree", "ScopedEnum", "StructSizeField", "SupportedArchitecture"),
    "UnmanagedFunctionPointer",
}
_INT32 = 0x08
_ARCHITECTURES: schema.Architectures = ("X86", "X64", "Arm64")
_URL = re.compile(URL)


class Applied(Struct, frozen=True, gc=False):
    """An attribute with its arguments. The name has no `Attribute` at its end."""

    name: str
    arguments: list[Value]
    named: Mapping[str, Value]

    def text(self, position: int = 0) -> str:
        return self._checked(self.arguments[position], str)

    def number(self, position: int = 0) -> int:
        return self._checked(self.arguments[position], int)

    def option(self, name: str, default: T) -> T:
        return self._checked(self.named.get(name, default), type(default))

    def _checked(self, value: object, expected: type[T]) -> T:
        if not isinstance(value, expected):
            raise ValueError(f"the attribute {self.name} has the argument {value!r}")
        return value


class Attributes(Struct, frozen=True, gc=False):
    """All the attributes of one row."""

    by_name: Mapping[str, Sequence[Applied]]
    #: Those that the schema keeps in `attrs`.
    attrs: schema.Attributes

    def find(self, name: str) -> Applied | None:
        return self.by_name[name][0] if name in self.by_name else None

    def text(self, name: str) -> str:
        """The first argument of an attribute, or nothing if it is absent."""
        return self.by_name[name][0].text() if name in self.by_name else ""

    def url(self) -> str:
        url = self.text("Documentation")
        return url if url and _URL.fullmatch(url) else ""

    def guid(self) -> str | None:
        found = self.find("Guid")
        return guid_text(found.arguments) if found else None

    def architectures(self) -> schema.Architectures:
        if not (found := self.find("SupportedArchitecture")):
            return ()
        mask = found.number()
        return tuple(name for bit, name in enumerate(_ARCHITECTURES) if mask >> bit & 1)


_NONE = Attributes({}, ())


class _Constructor(NamedTuple):
    name: str
    #: The element type of each parameter.
    params: list[int]


class AttributeReader:
    """Reads the attributes of the rows of one table."""

    def __init__(self, tables: Tables, parents: str) -> None:
        self._tables, self._table = tables, tables["CustomAttribute"]
        self._rows_of = Children(self._table, parents).of
        self._constructors: dict[int, _Constructor | None] = {}
        #: Many rows have the same single attribute, such as `Const`.
        self._singles: dict[tuple[int, int], Attributes] = {}

    def of(self, parent: int) -> Attributes:
        if not (rows := self._rows_of(parent)):
            return _NONE
        if len(rows) > 1:
            return self._read(rows)
        key = self._table.constructor[rows[0]], self._table.value[rows[0]]
        found = self._singles.get(key)
        if found is None:
            found = self._singles[key] = self._read(rows)
        return found

    def _read(self, rows: Sequence[int]) -> Attributes:
        by_name: dict[str, list[Applied]] = {}
        attrs: schema.Attributes = ()
        for row in rows:
            if applied := self._decode(row):
                by_name.setdefault(applied.name, []).append(applied)
                if attr := _in_schema(applied):
                    attrs += (attr,)
        return Attributes(by_name, attrs)

    def _decode(self, row: int) -> Applied | None:
        index = self._table.constructor[row]
        if index not in self._constructors:
            self._constructors[index] = self._constructor(index)
        if not (constructor := self._constructors[index]):
            return None
        # A blob starts with two bytes that never vary.
        blob = Blob(self._tables.blob(self._table.value[row])[2:])
        arguments = list(map(blob.value, constructor.params))
        named = {}
        for _ in range(blob.uint16()):
            _field_or_property, element_type, name = (
                blob.byte(),
                blob.byte(),
                blob.text(),
            )
            named[name] = blob.value(element_type)
        return Applied(constructor.name, arguments, named)

    def _constructor(self, index: int) -> _Constructor | None:
        tables = self._tables
        table, row = layout.target_of("Constructor", index)
        if table == "MemberRef":
            owner = layout.target_of("MemberRefParent", tables[table].parent[row])
        elif table == "MethodDef":
            owner = "TypeDef", tables.type_of_method(row)
        else:
            raise ValueError("an attribute has no constructor")
        name = tables.type_name(*owner)[1].removesuffix("Attribute")
        if name not in _USED:
            return None
        blob = Blob(tables.blob(tables[table].signature[row]))
        _convention, count, _returns = blob.byte(), blob.unsigned(), blob.byte()
        return _Constructor(name, [_parameter(blob) for _ in range(count)])


def guid_text(parts: Sequence[Value]) -> str:
    digits = struct.pack(">IHH8B", *parts).hex()
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"


def _parameter(signature: Blob) -> int:
    """The next parameter's element type. The enums that these attributes take have 32 bits."""
    element_type = signature.byte()
    if element_type != VALUE_TYPE:
        return element_type
    signature.unsigned()
    return _INT32


def _in_schema(applied: Applied) -> str | schema.Attribute | None:
    name = applied.name
    if name == "Obsolete":
        message = applied.text() if applied.arguments else ""
        return schema.Attribute(name, message=message)
    if name in ("FreeWith", "RAIIFree"):
        return schema.Attribute("FreeWith", func=applied.text())
    if name == "IgnoreIfReturn":
        return schema.Attribute(name, value=int(applied.text(), 0))
    if name in ("MemorySize", "NativeArrayInfo"):
        return schema.Attribute(
            name,
            bytes_param_index=applied.option("BytesParamIndex", -1),
            count_param_index=applied.option("CountParamIndex", -1),
            count_field_name=applied.option("CountFieldName", ""),
            count_const=applied.option("CountConst", -1),
        )
    return _WORDS.get(name)
