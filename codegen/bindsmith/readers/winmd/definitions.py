"""The types of a file, as namespaces in the shapes of the schema."""

from collections.abc import Iterator
from typing import Any

from winmd.reader import HasCustomAttribute, get_base_class_namespace_and_name

from bindsmith.readers.win32 import schema
from bindsmith.readers.winmd.members import (
    Members,
    architectures,
    attrs_of,
    guid_text,
    url_of,
)
from bindsmith.readers.winmd.signatures import (
    INTERFACE_FLAG,
    Inexpressible,
    Signatures,
    module_of,
)
from bindsmith.readers.winmd.tables import Applied, Tables, find

_EXPLICIT_LAYOUT, _WINDOWS_RUNTIME, _STATIC_CLASS = 0x10, 0x4000, 0x180
_STATIC_FIELD = 0x10
_CDECL = 2
#: It defines the attributes of the metadata itself, and no API.
_OWN_NAMESPACE = "Windows.Win32.Foundation.Metadata"


class Definitions:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._signatures = Signatures(tables)
        self._members = Members(tables, self._signatures)
        self.has_winrt = any(row[0] & _WINDOWS_RUNTIME for row in tables.types)

    def namespaces(self) -> Iterator[tuple[str, schema.File]]:
        rows: dict[str, list[int]] = {}
        for row, (flags, _, namespace, *_) in enumerate(self._tables.types):
            if not flags & _WINDOWS_RUNTIME:
                rows.setdefault(self._tables.string(namespace), []).append(row)
        # Nested types have no namespace.
        for name in sorted(rows.keys() - {"", _OWN_NAMESPACE}):
            yield module_of(name), self._namespace(rows[name])

    def _namespace(self, rows: list[int]) -> schema.File:
        tables = self._tables
        constants, functions = [], []
        types: list[schema.Definition] = []

        def leave_out(name_at: int, error: Inexpressible) -> None:
            types.append(
                schema.Unsupported(name=tables.string(name_at), reason=str(error))
            )

        for row in rows:
            if tables.types[row][0] & _STATIC_CLASS != _STATIC_CLASS:
                try:
                    types.append(self._definition(row))
                except Inexpressible as error:
                    leave_out(tables.types[row][1], error)
                continue
            for field in tables.fields_of(row):
                try:
                    constants.append(self._members.constant(field))
                except Inexpressible as error:
                    leave_out(tables.fields[field][1], error)
            for method in tables.methods_of(row):
                try:
                    functions.append(self._members.function(method))
                except Inexpressible as error:
                    leave_out(tables.methods[method][3], error)

        names = {f.name for f in functions} | {
            t.name for t in types if type(t) is not schema.Unsupported
        }
        stems = (name[:-1] for name in names if name.endswith("W"))
        aliases = sorted(stem for stem in stems if stem and f"{stem}A" in names)
        return schema.File(
            tuple(constants), tuple(types), tuple(functions), tuple(aliases)
        )

    def _definition(self, row: int) -> schema.Definition:
        tables = self._tables
        attributes = tables.attributes(HasCustomAttribute.TypeDef, row)
        common: dict[str, Any] = {
            "name": tables.string(tables.types[row][1]),
            "architectures": architectures(attributes),
            "attrs": attrs_of(attributes),
            "url": url_of(attributes),
        }
        guid = find(attributes, "Guid")
        if tables.types[row][0] & INTERFACE_FLAG:
            return self._interface(row, guid, common)
        definition = tables.db.TypeDef[row]
        base = (
            get_base_class_namespace_and_name(definition)[1]
            if definition.Extends()
            else ""
        )
        if base == "Enum":
            return self._enum(row, attributes, common)
        if base == "MulticastDelegate":
            return self._callback(row, attributes, common)
        if base != "ValueType":
            raise Inexpressible("it is a managed class")
        if find(attributes, "NativeTypedef") or find(attributes, "MetadataTypedef"):
            return self._typedef(row, attributes, common)
        if guid and not tables.fields_of(row):
            return schema.ComClassID(guid=guid_text(guid.arguments), **common)
        size = find(attributes, "StructSizeField")
        common["size_field"] = size.arguments[0] if size else ""
        return self._record(row, common)

    def _interface(
        self, row: int, guid: Applied | None, common: dict[str, Any]
    ) -> schema.Com:
        base = None
        if implements := self._tables.bases.get(row):
            base = self._signatures.reference(implements.Interface(), True)
        if base is not None and not isinstance(base, schema.ApiRef):
            raise Inexpressible("its base is a type of the Windows Runtime")
        return schema.Com(
            methods=tuple(map(self._members.method, self._tables.methods_of(row))),
            guid=guid_text(guid.arguments) if guid else None,
            interface=base,
            **common,
        )

    def _enum(
        self, row: int, attributes: list[Applied], common: dict[str, Any]
    ) -> schema.Enum:
        tables = self._tables
        values = []
        base: Any = None
        for field in tables.fields_of(row):
            flags, name, _ = tables.fields[field]
            value = tables.values.get(field)
            if not flags & _STATIC_FIELD:
                base = getattr(self._signatures.of_field(field), "name", None)
            elif isinstance(value, int):
                values.append(schema.EnumValue(tables.string(name), value))
            else:
                raise Inexpressible(f"`{tables.string(name)}` is no integer")
        return schema.Enum(
            values=tuple(values),
            flags=bool(find(attributes, "Flags")),
            scoped=bool(find(attributes, "ScopedEnum")),
            integer_base=base,
            **common,
        )

    def _callback(
        self, row: int, attributes: list[Applied], common: dict[str, Any]
    ) -> schema.FunctionPointer:
        tables = self._tables
        rows = {tables.string(tables.methods[m][3]): m for m in tables.methods_of(row)}
        invoke = self._members.method(rows["Invoke"])
        convention = find(attributes, "UnmanagedFunctionPointer")
        if convention and convention.arguments == (_CDECL,):
            common["attrs"] += ("Cdecl",)
        return schema.FunctionPointer(
            return_type=invoke.return_type, params=invoke.params, **common
        )

    def _typedef(
        self, row: int, attributes: list[Applied], common: dict[str, Any]
    ) -> schema.NativeTypedef:
        free, usable = find(attributes, "RAIIFree"), find(attributes, "AlsoUsableFor")
        invalid = {a.arguments[0] for a in attributes if a.name == "InvalidHandleValue"}
        return schema.NativeTypedef(
            type=self._signatures.of_field(self._tables.fields_of(row)[0]),
            free_func=free.arguments[0] if free else None,
            also_usable_for=usable.arguments[0] if usable else None,
            invalid_handle_value=tuple(sorted(invalid, key=abs)) or None,
            **common,
        )

    def _record(self, row: int, common: dict[str, Any]) -> schema.Record:
        tables = self._tables
        fields = [
            f for f in tables.fields_of(row) if not tables.fields[f][0] & _STATIC_FIELD
        ]
        if any(tables.offsets.get(field) for field in fields):
            raise Inexpressible("its fields are placed by offset")
        nested = [self._definition(inner) for inner in tables.nested.get(row, ())]
        records = tuple(inner for inner in nested if isinstance(inner, schema.Record))
        if len(records) < len(nested):
            raise Inexpressible("a type in it is no struct or union")
        is_union = tables.types[row][0] & _EXPLICIT_LAYOUT
        return (schema.Union if is_union else schema.Record)(
            fields=tuple(map(self._members.field, fields)),
            packing_size=tables.packing.get(row, 0),
            nested_types=records,
            **common,
        )
