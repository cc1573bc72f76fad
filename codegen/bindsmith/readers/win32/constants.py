"""Constants, with the values that C gives them."""

from msgspec.structs import replace

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Constant, Value
from bindsmith.model.types import FLOATS, GUID, Named, Type
from bindsmith.readers.win32 import conventions, schema
from bindsmith.readers.win32.members import Members, Needs, deprecation


class Constants:
    def __init__(self, module: str, members: Members, needs: Needs) -> None:
        self._module, self._members, self._needs = module, members, needs
        #: Each type, the number behind it, and whether that is a float.
        self._types: dict[schema.TypeRef, tuple[Type, Type, bool]] = {}

    def convert(self, entry: schema.Constant, place: Place) -> list[Constant]:
        given = entry.value
        if given is None:
            self._needs.skip(entry.name, "the metadata gives this constant no value")
            return []
        if type(given) is tuple and not self._fills(given, entry.type):
            self._needs.skip(
                entry.name, "its value is not one for each field of a struct"
            )
            return []
        type_, base, is_float = self._types.get(entry.type) or self._type(entry.type)
        value: Value
        if isinstance(given, int):
            value = float(given) if is_float else conventions.wrapped(given, base)
        elif isinstance(given, schema.PropertyKey):
            value = given.fmtid.lower(), given.pid
        else:
            value = given.lower() if isinstance(given, str) and type_ == GUID else given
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

    def _fills(self, values: tuple[object, ...], ref: schema.TypeRef) -> bool:
        found = self._needs.behind(ref) if isinstance(ref, schema.ApiRef) else None
        return (
            type(found) is schema.Record
            and len(found.fields) == len(values)
            and not found.nested_types
        )

    def _type(self, ref: schema.TypeRef) -> tuple[Type, Type, bool]:
        type_ = base = self._members.type(ref)
        if isinstance(type_, Named) and isinstance(ref, schema.ApiRef):
            base = self._integer_behind(ref)
        found = self._types[ref] = type_, base, str(base) in FLOATS
        return found

    def _integer_behind(self, reference: schema.ApiRef) -> Type:
        found = self._needs.behind(reference)
        if isinstance(found, schema.Enum):
            return conventions.NATIVE[found.integer_base or "Int32"]
        if isinstance(found, schema.NativeTypedef) and isinstance(
            found.type, schema.Native
        ):
            return conventions.NATIVE[found.type.name]
        return conventions.NATIVE["IntPtr"]
