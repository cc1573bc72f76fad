"""The definitions of one namespace as items."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    Enum,
    Enumerator,
    Function,
    Handle,
    Interface,
    Item,
    Method,
    Value,
)
from bindsmith.model.types import (
    FLOATS,
    GUID,
    HRESULT,
    Named,
    Primitive,
    Type,
    innermost,
)
from bindsmith.readers.win32json import conventions, schema
from bindsmith.readers.win32json.conventions import targets_of
from bindsmith.readers.win32json.folder import Entry, Namespace
from bindsmith.readers.win32json.members import Members, Needs, deprecation
from bindsmith.readers.win32json.records import Records


class Converter:
    def __init__(self, namespace: Namespace, module: str, needs: Needs) -> None:
        self._namespace = namespace
        self._module = module
        self._needs = needs
        self._members = Members(namespace, needs)
        self._records = Records(namespace, module, self._members)

    def convert(self, entry: Entry, place: Place) -> Sequence[Item]:
        if isinstance(entry, schema.Constant):
            return self._constant(entry, place)
        if isinstance(entry, schema.Function):
            return [self.function(entry, place)]
        if entry.name in conventions.BUILT_IN:
            return []
        if isinstance(entry, schema.Record):
            return self._records.convert(entry, place)
        if isinstance(entry, schema.Enum):
            return [self._enum(entry, place)]
        if isinstance(entry, schema.Com):
            return [self._interface(entry, place)]
        if isinstance(entry, schema.NativeTypedef):
            return self._typedef(entry, place)
        if isinstance(entry, schema.FunctionPointer):
            return [self._callback(entry, place)]
        return [
            Constant(
                name=entry.name,
                module=self._module,
                targets=targets_of(entry.architectures),
                type=GUID,
                value=entry.guid.lower(),
                place=place,
            )
        ]

    def _constant(self, entry: schema.Constant, place: Place) -> list[Item]:
        if entry.value is None:
            self._needs.skip(entry.name, "the metadata gives this constant no value")
            return []
        type_ = self._members.type(entry.type)
        value: Value
        base = type_
        if isinstance(entry.value, schema.PropertyKey):
            value = entry.value.fmtid.lower(), entry.value.pid
        elif isinstance(entry.value, str):
            value = entry.value.lower() if type_ == GUID else entry.value
        elif isinstance(entry.value, float):
            value = entry.value
        elif isinstance(type_, Primitive) and type_.name in FLOATS:
            value = float(entry.value)
        else:
            if isinstance(type_, Named) and isinstance(entry.type, schema.ApiRef):
                base = self._integer_behind(entry.type)
            value = conventions.wrapped(entry.value, base)
        constant = Constant(
            name=entry.name,
            module=self._module,
            type=type_,
            value=value,
            deprecated=deprecation(entry.attrs) if entry.attrs else None,
            place=place,
        )
        if base is conventions.USIZE and isinstance(value, int) and value < 0:
            return [
                replace(constant, targets=some, value=value % size)
                for some, size in conventions.by_pointer_size(constant.targets)
            ]
        return [constant]

    def _integer_behind(self, reference: schema.ApiRef) -> Type:
        found = self._needs.behind(reference)
        if isinstance(found, schema.Enum):
            return conventions.NATIVE[found.integer_base or "Int32"]
        if isinstance(found, schema.NativeTypedef) and isinstance(
            found.type, schema.Native
        ):
            return conventions.NATIVE[found.type.name]
        return conventions.NATIVE["IntPtr"]

    def _enum(self, entry: schema.Enum, place: Place) -> Enum:
        base = conventions.NATIVE[entry.integer_base or "Int32"]
        members = [
            Enumerator(
                name=member.name,
                value=(
                    member.value
                    if 0 <= member.value < 128
                    else conventions.wrapped(member.value, base)
                ),
                scoped=entry.scoped,
                place=place,
            )
            for member in entry.values
        ]
        return Enum(
            name=entry.name,
            module=self._module,
            targets=targets_of(entry.architectures),
            type=base,
            members=tuple(members),
            flags=entry.flags,
            deprecated=deprecation(entry.attrs),
            place=place,
        )

    def _typedef(self, entry: schema.NativeTypedef, place: Place) -> Sequence[Item]:
        name, module = entry.name, self._module
        targets = targets_of(entry.architectures)
        type_ = conventions.NARROW.get(name) or self._members.type(entry.type)
        if name in conventions.ALIASES:
            return [
                Alias(
                    name=name, module=module, targets=targets, type=type_, place=place
                )
            ]
        free = entry.free_func or ""
        usable_as = None
        if other := entry.also_usable_for:
            # The data does not say where the other handle is.
            if other in self._namespace.types:
                reference = schema.ApiRef(other, self._namespace.name)
            else:
                reference = schema.ApiRef(other, "")
            usable_as = self._needs.type(self._namespace, reference)
        handle = Handle(
            name=name,
            module=module,
            targets=targets,
            type=type_,
            free=free and self._needs.function(self._namespace, free),
            invalid=conventions.invalid_values(name, free, entry.invalid_handle_value),
            usable_as=usable_as,
            place=place,
        )
        if type_ == conventions.USIZE and min(handle.invalid, default=0) < 0:
            return [
                replace(
                    handle,
                    targets=some,
                    invalid=tuple(v % size for v in handle.invalid),
                )
                for some, size in conventions.by_pointer_size(targets)
            ]
        return [handle]

    def _callback(self, entry: schema.FunctionPointer, place: Place) -> Callback:
        return Callback(
            name=entry.name,
            module=self._module,
            targets=targets_of(entry.architectures),
            params=self._members.params(entry.params, place),
            returns=self._members.type(entry.return_type),
            convention="c" if "Cdecl" in entry.attrs else "system",
            deprecated=deprecation(entry.attrs),
            place=place,
        )

    def function(
        self, entry: schema.Function, place: Place, alias: str = ""
    ) -> Function:
        library = conventions.library_file(entry.dll_import)
        returns = self._members.type(entry.return_type)
        return Function(
            name=alias or entry.name,
            symbol=entry.name if alias else "",
            module=self._module,
            targets=targets_of(entry.architectures),
            params=self._members.params(entry.params, place),
            returns=returns,
            multiple_success="PreserveSig" in entry.attrs and returns == HRESULT,
            convention=conventions.convention_of(library, "Cdecl" in entry.attrs),
            noreturn="DoesNotReturn" in entry.attrs,
            last_error=entry.set_last_error,
            library=library,
            deprecated=deprecation(entry.attrs),
            place=place,
        )

    def _method(self, entry: schema.Method, place: Place) -> Method:
        returns = self._members.type(entry.return_type)
        return Method(
            name=entry.name,
            params=self._members.params(entry.params, place),
            returns=returns,
            multiple_success="PreserveSig" in entry.attrs and returns == HRESULT,
            deprecated=deprecation(entry.attrs),
            place=place,
        )

    def _interface(self, entry: schema.Com, place: Place) -> Interface:
        base = entry.interface and innermost(self._members.type(entry.interface))
        return Interface(
            name=entry.name,
            module=self._module,
            targets=targets_of(entry.architectures),
            iid=(entry.guid or "").lower(),
            base=base if isinstance(base, Named) else None,
            methods=tuple([self._method(method, place) for method in entry.methods]),
            agile="Agile" in entry.attrs,
            deprecated=deprecation(entry.attrs),
            place=place,
        )
