"""Reads constants, fields and methods into the shapes of the schema."""

import re
import struct
from functools import cache

from bindsmith.readers.win32 import schema
from bindsmith.readers.winmd.attributes import AttributeReader, Attributes, guid_text
from bindsmith.readers.winmd.blobs import Value, constant_value
from bindsmith.readers.winmd.signatures import Inexpressible, Signatures
from bindsmith.readers.winmd.tables import Children, Tables

_PARAM_FLAGS = {0x01: "In", 0x02: "Out", 0x10: "Optional"}
_PARAM_MASK = sum(_PARAM_FLAGS)
#: The words for each combination of a parameter's flags.
_PARAM_WORDS: list[schema.Attributes] = [
    tuple(word for bit, word in _PARAM_FLAGS.items() if flags & bit)
    for flags in range(_PARAM_MASK + 1)
]
_PRESERVE_SIG = 0x80
_LAST_ERROR, _CONVENTION_MASK, _CDECL = 0x40, 0x700, 0x200
_GUID_PARTS = 11
_INITIALISER = re.compile(r"\{([^{}]*)\}|(-?\w+)")
_STRING = schema.Native("String")


class Members:
    def __init__(self, tables: Tables, signatures: Signatures) -> None:
        self._tables, self._signatures = tables, signatures
        self._field_attributes = AttributeReader(tables, "Field").of
        self._method_attributes = AttributeReader(tables, "MethodDef").of
        self._param_attributes = AttributeReader(tables, "Param").of
        self._constants, self._imports = tables["Constant"], tables["ImplMap"]
        self._constants_of = Children(self._constants, "Field").of
        self._imports_of = Children(self._imports, "MethodDef").of
        # Most values, and most names of parameters, occur many times.
        self._value = cache(lambda type_, at: constant_value(type_, tables.blob(at)))
        self._param_name = cache(tables.string)

    def value(self, field: int) -> Value:
        for row in self._constants_of(field):
            return self._value(self._constants.type[row], self._constants.value[row])
        return None

    def constant(self, row: int) -> schema.Constant:
        name = self._tables.string(self._tables.fields.name[row])
        type_, attributes = self._signatures.of_field(row), self._field_attributes(row)
        attrs, url = attributes.attrs, attributes.url()
        if guid := attributes.guid():
            return schema.Constant(name, type_, guid, attrs, url)
        if written := attributes.find("Constant"):
            return schema.Constant(name, type_, _fields(written.text()), attrs, url)
        value = self.value(row)
        is_text = isinstance(value, str) and type_ == _STRING
        if is_text and attributes.text("NativeEncoding") != "ansi":
            type_ = schema.Native("WideString")
        return schema.Constant(name, type_, value, attrs, url)

    def field(self, row: int) -> schema.Member:
        attributes = self._field_attributes(row)
        bits = attributes.by_name.get("NativeBitfield", ())
        return schema.Member(
            self._tables.string(self._tables.fields.name[row]),
            self._signatures.of_field(row),
            attributes.attrs,
            tuple([schema.BitField(b.text(), b.number(1), b.number(2)) for b in bits]),
        )

    def method(self, row: int) -> schema.Method:
        return self._method(row, self._method_attributes(row))

    def function(self, row: int) -> schema.Function:
        tables, attributes = self._tables, self._method_attributes(row)
        method = self._method(row, attributes)
        flags, library, symbol = 0, "FORCEINLINE", ""
        for source in self._imports_of(row):
            flags = self._imports.flags[source]
            module = self._imports.library[source]
            library = tables.string(tables["ModuleRef"].name[module])
            symbol = tables.string(self._imports.symbol[source])
        if library == "FORCEINLINE":
            value = attributes.text("Constant")
            gives = f"; it returns {value}" if value else ""
            raise Inexpressible(f"no library exports this inline function{gives}")
        cdecl = ("Cdecl",) if flags & _CONVENTION_MASK == _CDECL else ()
        return schema.Function(
            method.name,
            method.return_type,
            method.params,
            method.attrs + cdecl,
            method.return_attrs,
            method.url,
            dll_import=library,
            entry_point="" if symbol == method.name else symbol,
            set_last_error=bool(flags & _LAST_ERROR),
            architectures=attributes.architectures(),
        )

    def _method(self, row: int, attributes: Attributes) -> schema.Method:
        tables, signature = self._tables, self._signatures.of_method(row)
        table = tables.params
        # Number 0 is the result. A parameter may have no row.
        rows = {table.number[own]: own for own in tables.params_of(row)}
        params = []
        for position, type_ in enumerate(signature.params):
            name, attrs = "", _PARAM_WORDS[0]
            if own := rows.get(position + 1):
                name = self._param_name(table.name[own])
                words = _PARAM_WORDS[table.flags[own] & _PARAM_MASK]
                attrs = words + self._param_attributes(own).attrs
            params.append(schema.Member(name or f"param{position}", type_, attrs))
        attrs = attributes.attrs
        if tables.methods.implementation[row] & _PRESERVE_SIG:
            attrs += ("PreserveSig",)
        if signature.variadic:
            attrs += ("Variadic", "Cdecl")
        return schema.Method(
            tables.string(tables.methods.name[row]),
            signature.returns,
            tuple(params),
            attrs,
            self._param_attributes(rows[0]).attrs if 0 in rows else (),
            attributes.url(),
        )


def _fields(initialiser: str) -> tuple[int | str | tuple[int, ...], ...]:
    """The values in C's `{1, 2, 3}, 4`. Eleven numbers in braces are a GUID."""
    values: list[int | str | tuple[int, ...]] = []
    try:
        for braced, single in _INITIALISER.findall(initialiser):
            numbers = tuple(int(word, 0) for word in (single or braced).split(","))
            is_guid = len(numbers) == _GUID_PARTS
            values.append(
                numbers[0] if single else guid_text(numbers) if is_guid else numbers
            )
    except (ValueError, struct.error):
        raise Inexpressible(
            f"its value `{initialiser}` is not made of numbers"
        ) from None
    return tuple(values)
