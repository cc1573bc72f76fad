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
)
from bindsmith.model.types import (
    GUID,
    HRESULT,
    Named,
    Primitive,
    innermost,
)
from bindsmith.readers.win32 import conventions, results, schema
from bindsmith.readers.win32.constants import Constants
from bindsmith.readers.win32.contracts import with_contracts, with_ids
from bindsmith.readers.win32.conventions import targets_of
from bindsmith.readers.win32.corrections import CORRECTIONS
from bindsmith.readers.win32.members import Members, Needs, deprecation
from bindsmith.readers.win32.namespaces import Entry, Namespace
from bindsmith.readers.win32.params import Params
from bindsmith.readers.win32.records import Records


class Converter:
    def __init__(self, namespace: Namespace, module: str, needs: Needs) -> None:
        self._namespace = namespace
        self._module = module
        self._needs = needs
        self.members = Members(namespace, needs)
        self._constants = Constants(module, self.members, needs)
        self._params = Params(self.members)
        self._records = Records(namespace, module, self.members, needs)

    def convert(self, entry: Entry, place: Place) -> Sequence[Item]:
        items = self._convert(entry, place)
        if not entry.url:
            return items
        return [replace(i, url=entry.url) if i.name == entry.name else i for i in items]

    def _convert(self, entry: Entry, place: Place) -> Sequence[Item]:
        if type(entry) is schema.Constant:
            return self._constants.convert(entry, place)
        if type(entry) is schema.Function:
            return self._function(entry, place)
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
        if isinstance(entry, schema.Unsupported):
            self._needs.skip(entry.name, entry.reason)
            return []
        assert isinstance(entry, schema.ComClassID)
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
        type_ = conventions.NARROW.get(name) or self.members.type(entry.type)
        if name in CORRECTIONS.plain_typedefs:
            return [
                Alias(
                    name=name, module=module, targets=targets, type=type_, place=place
                )
            ]
        free = entry.free_func or ""
        usable_as = None
        if other := entry.also_usable_for:
            # The data does not say where the other handle is.
            if other in self._namespace.types.positions:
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
        if keys := CORRECTIONS.text_handles.get(name):
            found = {k: self._needs.helper(self._namespace, f) for k, f in keys.items()}
            handle = replace(handle, **found) if all(found.values()) else handle
        # A .winmd gives each value 64 bits and a sign.
        if isinstance(type_, Primitive) and type_ not in (
            conventions.USIZE,
            conventions.NATIVE["IntPtr"],
        ):
            invalid = (conventions.wrapped(value, type_) for value in handle.invalid)
            return [replace(handle, invalid=tuple(invalid))]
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
            params=with_ids(entry.name, self._params.convert(entry.params, place)),
            returns=self.members.type(entry.return_type),
            convention="c" if "Cdecl" in entry.attrs else "system",
            deprecated=deprecation(entry.attrs),
            place=place,
        )

    def _function(self, entry: schema.Function, place: Place) -> list[Function]:
        library = conventions.library_file(entry.dll_import)
        returns, attrs = self.members.type(entry.return_type), entry.attrs
        params = self._params.convert(entry.params, place, entry.name)
        failure = results.NO_LAST_ERROR
        if entry.set_last_error:
            has_outputs = any(param.direction == "out" for param in params)
            failure = results.failure_of(entry.name, str(returns), has_outputs)
        free, borrowed = self._ownership(entry, entry.name)
        function = Function(
            name=entry.name,
            symbol=entry.entry_point,
            module=self._module,
            targets=targets_of(entry.architectures),
            params=params,
            returns=returns,
            free=free,
            borrowed=borrowed,
            multiple_success="PreserveSig" in attrs and returns == HRESULT,
            convention=conventions.convention_of(library, "Cdecl" in attrs),
            variadic="Variadic" in attrs,
            noreturn="DoesNotReturn" in attrs,
            last_error=failure.last_error,
            status=failure.status or None,
            fails_with=failure.fails_with,
            library=library,
            deprecated=deprecation(attrs) if attrs else None,
            place=place,
        )
        return [with_contracts(function, entry, self.members)]

    def _ownership(self, entry: schema.Method, function: str) -> tuple[str, bool]:
        """The `free` and `borrowed` of a handle that is returned."""
        destructor = self.members.destructor(entry.return_type)
        if not destructor:
            return "", False
        if "DoNotRelease" in entry.return_attrs:
            return "", True
        if free := self.members.freed_with(entry.return_attrs):
            return free, False
        return "", not results.gives_ownership(function, destructor)

    def _method(self, owner: str, entry: schema.Method, place: Place) -> Method:
        returns = self.members.type(entry.return_type)
        free, borrowed = (
            ("", False) if returns is HRESULT else self._ownership(entry, "")
        )
        return Method(
            name=entry.name,
            url=entry.url,
            params=self._params.convert(entry.params, place, f"{owner}.{entry.name}"),
            returns=returns,
            free=free,
            borrowed=borrowed,
            multiple_success="PreserveSig" in entry.attrs and returns == HRESULT,
            deprecated=deprecation(entry.attrs) if entry.attrs else None,
            place=place,
        )

    def _interface(self, entry: schema.Com, place: Place) -> Interface:
        base = entry.interface and innermost(self.members.type(entry.interface))
        iid = (entry.guid or "").lower()
        return Interface(
            name=entry.name,
            module=self._module,
            targets=targets_of(entry.architectures),
            iid=iid,
            shared_iid=entry.name in CORRECTIONS.shared_iids.get(iid, ()),
            base=base if isinstance(base, Named) else None,
            methods=tuple([self._method(entry.name, m, place) for m in entry.methods]),
            agile="Agile" in entry.attrs,
            deprecated=deprecation(entry.attrs),
            place=place,
        )
