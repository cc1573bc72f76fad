"""Reads types into the shapes of the schema."""

from functools import cached_property
from typing import Any

from bindsmith.readers.win32 import schema
from bindsmith.readers.winmd import layout
from bindsmith.readers.winmd.attributes import AttributeReader, Attributes
from bindsmith.readers.winmd.catalog import INTERFACE
from bindsmith.readers.winmd.members import Members
from bindsmith.readers.winmd.signatures import Inexpressible, Signatures
from bindsmith.readers.winmd.tables import Children, Tables

_EXPLICIT_LAYOUT = 0x10
_STATIC_FIELD = 0x10
_CDECL = 2


class Definitions:
    def __init__(
        self, tables: Tables, signatures: Signatures, members: Members
    ) -> None:
        self._tables, self._signatures, self._members = tables, signatures, members
        self._attributes = AttributeReader(tables, "TypeDef").of
        self._interfaces_of = Children(tables["InterfaceImpl"], "TypeDef").of
        self._layouts_of = Children(tables["ClassLayout"], "TypeDef").of
        self._base_names = {0: ""}

    def definition(self, row: int) -> schema.Definition:
        tables, attributes = self._tables, self._attributes(row)
        common: dict[str, Any] = {
            "name": tables.string(tables.types.name[row]),
            "architectures": attributes.architectures(),
            "attrs": attributes.attrs,
            "url": attributes.url(),
        }
        guid = attributes.guid()
        if tables.types.flags[row] & INTERFACE:
            return self._interface(row, guid, common)
        base = self._base_name(row)
        if base == "Enum":
            return self._enum(row, attributes, common)
        if base == "MulticastDelegate":
            return self._callback(row, attributes, common)
        if base != "ValueType":
            raise Inexpressible("it is a managed class")
        if attributes.find("NativeTypedef") or attributes.find("MetadataTypedef"):
            return self._typedef(row, attributes, common)
        if guid and not tables.fields_of(row):
            return schema.ComClassID(guid=guid, **common)
        common["size_field"] = attributes.text("StructSizeField")
        return self._record(row, common)

    def enumerators(self, row: int) -> list[str]:
        """The names of a type's members, if it is an enum."""
        if self._base_name(row) != "Enum":
            return []
        tables, fields = self._tables, self._tables.fields
        return [
            tables.string(fields.name[field])
            for field in tables.fields_of(row)
            if fields.flags[field] & _STATIC_FIELD
        ]

    def _base_name(self, row: int) -> str:
        index = self._tables.types.extends[row]
        if index not in self._base_names:
            base = layout.target_of("TypeDefOrRef", index)
            is_generic = base[0] == "TypeSpec"
            name = "" if is_generic else self._tables.type_name(*base)[1]
            self._base_names[index] = name
        return self._base_names[index]

    def _interface(
        self, row: int, guid: str | None, common: dict[str, Any]
    ) -> schema.Com:
        base = None
        if implements := self._interfaces_of(row):
            index = self._tables["InterfaceImpl"].interface[implements[-1]]
            base = self._signatures.reference(index, True)
        if base is not None and not isinstance(base, schema.ApiRef):
            raise Inexpressible("its base is a type of the Windows Runtime")
        return schema.Com(
            methods=tuple(map(self._members.method, self._tables.methods_of(row))),
            guid=guid,
            interface=base,
            **common,
        )

    def _enum(
        self, row: int, attributes: Attributes, common: dict[str, Any]
    ) -> schema.Enum:
        tables = self._tables
        values = []
        base: Any = None
        for field in tables.fields_of(row):
            name = tables.string(tables.fields.name[field])
            if not tables.fields.flags[field] & _STATIC_FIELD:
                base = getattr(self._signatures.of_field(field), "name", None)
            elif isinstance(value := self._members.value(field), int):
                values.append(schema.EnumValue(name, value))
            else:
                raise Inexpressible(f"`{name}` is no integer")
        if base is not None and base not in schema.INTEGERS:
            raise Inexpressible("its type is no integer of a fixed width")
        return schema.Enum(
            values=tuple(values),
            flags="Flags" in attributes.by_name,
            scoped="ScopedEnum" in attributes.by_name,
            integer_base=base,
            **common,
        )

    def _callback(
        self, row: int, attributes: Attributes, common: dict[str, Any]
    ) -> schema.FunctionPointer:
        tables = self._tables
        names = tables.methods.name
        rows = {tables.string(names[own]): own for own in tables.methods_of(row)}
        invoke = self._members.method(rows["Invoke"])
        convention = attributes.find("UnmanagedFunctionPointer")
        if convention and convention.number() == _CDECL:
            common["attrs"] += ("Cdecl",)
        return schema.FunctionPointer(
            return_type=invoke.return_type, params=invoke.params, **common
        )

    def _typedef(
        self, row: int, attributes: Attributes, common: dict[str, Any]
    ) -> schema.NativeTypedef:
        invalid = {a.number() for a in attributes.by_name.get("InvalidHandleValue", ())}
        return schema.NativeTypedef(
            type=self._signatures.of_field(self._tables.fields_of(row)[0]),
            free_func=attributes.text("RAIIFree") or None,
            also_usable_for=attributes.text("AlsoUsableFor") or None,
            invalid_handle_value=tuple(sorted(invalid, key=abs)) or None,
            **common,
        )

    def _record(self, row: int, common: dict[str, Any]) -> schema.Record:
        tables = self._tables
        flags = tables.fields.flags
        fields = [f for f in tables.fields_of(row) if not flags[f] & _STATIC_FIELD]
        if not self._placed_fields.isdisjoint(fields):
            raise Inexpressible("its fields are placed by offset")
        nested = [self.definition(inner) for inner in self._nested.get(row, ())]
        records = tuple(inner for inner in nested if isinstance(inner, schema.Record))
        if len(records) < len(nested):
            raise Inexpressible("a type in it is no struct or union")
        is_union = tables.types.flags[row] & _EXPLICIT_LAYOUT
        layouts = self._layouts_of(row)
        return (schema.Union if is_union else schema.Record)(
            fields=tuple(map(self._members.field, fields)),
            packing_size=tables["ClassLayout"].packing[layouts[0]] if layouts else 0,
            nested_types=records,
            **common,
        )

    @cached_property
    def _placed_fields(self) -> set[int]:
        """The fields with a stated offset other than 0, which is that of a union's."""
        table = self._tables["FieldLayout"]
        return {table.parent[row] for row in table.rows if table.offset[row]}

    @cached_property
    def _nested(self) -> dict[int, list[int]]:
        table = self._tables["NestedClass"]
        nested: dict[int, list[int]] = {}
        for row in table.rows:
            nested.setdefault(table.outer[row], []).append(table.inner[row])
        return nested
