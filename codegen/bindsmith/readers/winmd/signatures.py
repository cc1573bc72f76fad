"""The types of fields, parameters and results, by ECMA-335, partition II, section 23.2."""

from typing import NamedTuple

from bindsmith.readers.win32 import schema
from bindsmith.readers.winmd import layout
from bindsmith.readers.winmd.blobs import CLASS, Blob
from bindsmith.readers.winmd.catalog import INTERFACE, NATIVE_ROOTS, Catalog, module_of
from bindsmith.readers.winmd.tables import Tables

#: The element types that the schema has a name for.
_NATIVE = {
    0x01: schema.Native("Void"),
    0x02: schema.Native("Boolean"),
    0x03: schema.Native("Char"),
    0x04: schema.Native("SByte"),
    0x05: schema.Native("Byte"),
    0x06: schema.Native("Int16"),
    0x07: schema.Native("UInt16"),
    0x08: schema.Native("Int32"),
    0x09: schema.Native("UInt32"),
    0x0A: schema.Native("Int64"),
    0x0B: schema.Native("UInt64"),
    0x0C: schema.Native("Single"),
    0x0D: schema.Native("Double"),
    0x0E: schema.Native("String"),
    0x18: schema.Native("IntPtr"),
    0x19: schema.Native("UIntPtr"),
}
_POINTER, _BY_REFERENCE, VALUE_TYPE, _ARRAY, _MANAGED_ARRAY = (
    0xF,
    0x10,
    0x11,
    0x14,
    0x1D,
)
#: A type's parameter, an instance of a generic type, `object` and a method's parameter.
_MANAGED = (0x13, 0x15, 0x1C, 0x1E)
_MODIFIERS = (0x1F, 0x20)
_CONVENTION_MASK, _VARIADIC, _FIELD, _GENERIC = 0x0F, 0x05, 0x06, 0x10


class Inexpressible(Exception):
    """The argument says why a definition has no counterpart in C."""


class Signature(NamedTuple):
    returns: schema.TypeRef
    params: list[schema.TypeRef]
    variadic: bool


class Signatures:
    """Parses each distinct signature once."""

    def __init__(self, tables: Tables, catalog: Catalog) -> None:
        self._tables, self._catalog = tables, catalog
        self._fields: dict[int, schema.TypeRef] = {}
        self._methods: dict[int, Signature] = {}
        self._references: dict[tuple[int, bool], schema.TypeRef] = {}

    def of_field(self, row: int) -> schema.TypeRef:
        offset = self._tables.fields.signature[row]
        if offset not in self._fields:
            blob = Blob(self._tables.blob(offset))
            if blob.byte() != _FIELD:
                raise ValueError("a field has the signature of something else")
            self._fields[offset] = self._type(blob)
        return self._fields[offset]

    def of_method(self, row: int) -> Signature:
        offset = self._tables.methods.signature[row]
        if offset not in self._methods:
            blob = Blob(self._tables.blob(offset))
            convention = blob.byte()
            if convention & _GENERIC:
                blob.unsigned()
            count = blob.unsigned()
            self._methods[offset] = Signature(
                self._type(blob),
                [self._type(blob) for _ in range(count)],
                convention & _CONVENTION_MASK == _VARIADIC,
            )
        return self._methods[offset]

    def reference(self, index: int, is_class: bool) -> schema.TypeRef:
        """The type that a `TypeDefOrRef` index names."""
        found = self._references.get((index, is_class))
        if found is None:
            found = self._references[index, is_class] = self._look_up(index, is_class)
        return found

    def _look_up(self, index: int, is_class: bool) -> schema.TypeRef:
        table, row = layout.target_of("TypeDefOrRef", index)
        if table == "TypeSpec":
            raise Inexpressible("it uses a generic or managed type")
        namespace, name = self._tables.type_name(table, row)
        if (namespace, name) == ("System", "Guid"):
            return schema.Native("Guid")
        is_microsofts = namespace.startswith(("Windows.", "System"))
        if is_class and is_microsofts and not namespace.startswith(NATIVE_ROOTS):
            return schema.MissingClrType(name, namespace)
        flags = self._catalog.flags_of(namespace, name)
        kind = "Default"
        if flags is None and is_class:
            kind = "Class"
        elif flags is not None and flags & INTERFACE:
            kind = "Com"
        return schema.ApiRef(name, module_of(namespace), kind)

    def _type(self, blob: Blob) -> schema.TypeRef:
        element = blob.byte()
        if element in _NATIVE:
            return _NATIVE[element]
        if element in (VALUE_TYPE, CLASS):
            return self.reference(blob.unsigned(), element == CLASS)
        if element in (_POINTER, _BY_REFERENCE):
            return schema.PointerTo(self._type(blob))
        if element == _ARRAY:
            return _array(self._type(blob), blob)
        if element in _MODIFIERS:
            blob.unsigned()
            return self._type(blob)
        if element == _MANAGED_ARRAY:
            raise Inexpressible("it uses a managed array")
        if element in _MANAGED:
            raise Inexpressible("it uses a generic or managed type")
        raise ValueError(f"a signature has the unknown element type {element:#x}")


def _array(type_: schema.TypeRef, shape: Blob) -> schema.TypeRef:
    """Reads an array's rank, sizes and lower bounds. Only the sizes matter."""
    shape.unsigned()
    sizes = [shape.unsigned() for _ in range(shape.unsigned())]
    for _ in range(shape.unsigned()):
        shape.unsigned()
    for size in reversed(sizes):
        type_ = schema.Array(type_, schema.Dimension(size))
    return type_ if sizes else schema.Array(type_)
