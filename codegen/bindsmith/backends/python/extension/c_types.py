"""The C types in which the extension passes values. It includes no header of the API."""

import re
from functools import cache
from typing import cast

from bindsmith.backends.package import Package
from bindsmith.backends.python.extension.views import (
    CType,
    Member,
    NotCompiled,
    Prototype,
    RecordType,
)
from bindsmith.backends.python.stand_ins import StandIns, Unpassable
from bindsmith.model.items import Callback, Convention, Function, Record, Routine
from bindsmith.model.targets import Target
from bindsmith.model.types import GUID, Array, Pointer, Primitive, Type, Vector
from bindsmith.passes.by_value.classifiers import LARGEST_IN_WORDS, UNNAMED
from bindsmith.passes.conventions import effective_convention, has_result_pointers

ADDRESS = CType("void *", "address")
_PLAIN = {
    **{f"i{bits}": CType(f"int{bits}_t", "signed") for bits in (8, 16, 32, 64)},
    **{f"u{bits}": CType(f"uint{bits}_t", "unsigned") for bits in (8, 16, 32, 64)},
    "isize": CType("intptr_t", "signed"),
    "usize": CType("size_t", "unsigned"),
    "long": CType("long", "signed"),
    "ulong": CType("unsigned long", "unsigned"),
    "char16": CType("uint16_t", "unsigned"),
    "char32": CType("uint32_t", "unsigned"),
    "hresult": CType("int32_t", "pattern"),
    "char": CType("char", "char"),
    "bool": CType("bool", "bool"),
    "f32": CType("float", "float"),
    "f64": CType("double", "float"),
    "void": CType("void", "void"),
    "guid": CType("bs_guid", "aggregate"),
    "wchar": CType("wchar_t", "other"),
    "longdouble": CType("long double", "other"),
}
#: Only gcc and clang have these.
_WIDE = {
    "i128": "bs_int128",
    "u128": "bs_uint128",
    "complex_f32": "float _Complex",
    "complex_f64": "double _Complex",
}
#: The scalars of a stand-in, by their codes.
_UNITS = {"B": "uint8_t", "H": "uint16_t", "I": "uint32_t", "Q": "uint64_t"}
_UNITS |= {"f": "float", "d": "double", "g": "long double"}
_CONVENTIONS = ("system", "microsoft", "sysv", "fastcall", "thiscall")


def identifier(name: str) -> str:
    """Turn a Python name, which may have dots, into a C identifier."""
    name = name.replace(".", "__")
    return re.sub(r"\W", lambda match: f"_u{ord(match[0]):x}", name, flags=re.ASCII)


class CTypes:
    """Finds the C types of a call. It raises `NotCompiled` for a type that compilers pass
    differently.
    """

    def __init__(self, package: Package) -> None:
        self._package, self._index = package, package.index
        self._stand_ins = StandIns(package)
        #: By record name and target: the definitions of the records inside it, and then its
        #: own.
        self._definitions: dict[tuple[str, Target], list[RecordType]] = {}
        #: A parameter's or result's type on a target, where an array decays to a pointer.
        self.passed = cache(self._passed)

    def prototype(self, routine: Routine, convention: str, target: Target) -> Prototype:
        returns = self.passed(routine.returns, target)
        params = tuple([self.passed(param.type, target) for param in routine.params])
        types = (returns, *params)
        used = effective_convention(cast(Convention, convention), target)
        is_foreign = used not in (target.c_convention, target.system_convention)
        if is_foreign and convention not in _CONVENTIONS:
            raise NotCompiled(f"the extension has no {convention} convention")
        if _PLAIN["longdouble"] in types and (is_foreign or target.layout == "mingw"):
            raise NotCompiled("compilers differ on long double")
        is_by_size = used == "microsoft" and target.classifier == "sysv64"
        if is_foreign and not is_by_size and any(t.kind == "aggregate" for t in types):
            raise NotCompiled(f"it passes a record in the {convention} convention")
        is_method = not isinstance(routine, Function | Callback)
        behind = self._index.underlying(routine.returns, target)
        is_struct = (
            behind == GUID or type(self._index.item_behind(behind, target)) is Record
        )
        return Prototype(
            returns=returns,
            params=params,
            convention=f"BS_{convention.upper()}" if convention in _CONVENTIONS else "",
            is_method=is_method,
            has_result_pointer=is_method
            and is_struct
            and has_result_pointers(self._package.api.com, target),
        )

    def definitions(self, prototype: Prototype, target: Target) -> list[RecordType]:
        """The records that a prototype needs, each after those that it holds."""
        types = (prototype.returns, *prototype.params)
        return [d for t in types for d in self._definitions.get((t.name, target), ())]

    def _passed(self, type_: Type, target: Target) -> CType:
        behind = self._index.underlying(type_, target)
        if type(behind) is Array or str(behind) == "va_list":
            return ADDRESS
        record = self._index.item_behind(behind, target)
        if type(record) is Record:
            return CType(self._record(record, target), "aggregate")
        return self._scalar(behind, target)

    def _scalar(self, type_: Type, target: Target) -> CType:
        if (
            type(type_) is Pointer
            or type(self._index.item_behind(type_, target)) is Callback
        ):
            return ADDRESS
        if type(type_) is Primitive and type_.name in _PLAIN:
            return _PLAIN[type_.name]
        if type(type_) is Vector and not target.windows:
            element = self._scalar(
                self._index.underlying(type_.element, target), target
            )
            size = self._package.layouts.extent(type_, target).size
            if size in target.vector_argument_sizes:
                return CType(f"BS_VECTOR({element.name}, {size})", "aggregate")
        name = str(type_)
        if (
            name in _WIDE
            and not _is_for_msvc(target)
            and (target.has_int128 or "128" not in name)
        ):
            return CType(_WIDE[name], "aggregate")
        raise NotCompiled(f"compilers differ on {type_}")

    def _record(self, record: Record, target: Target) -> str:
        runs = self._stand_ins.of(record, target)
        if isinstance(runs, Unpassable):
            self._require_agreement(record, target)
            return self._exact(record, target)
        members: list[Member] = []
        for run in runs.split():
            # Some conventions classify separate scalars differently from an array of them.
            count, unit = int(run[:-1]), _UNITS[run[-1]]
            for lengths in [()] * count if count <= 4 else [(count,)]:
                members.append(Member(unit, f"m{len(members)}", lengths))
        name, size = _name("passed", record), self._size(record, target)
        made = RecordType(name=name, members=tuple(members), size=size)
        self._definitions[name, target] = [made]
        return name

    def _require_agreement(self, record: Record, target: Target) -> None:
        passage = self._package.by_value.of(record, target)
        is_small = self._size(record, target) <= LARGEST_IN_WORDS
        if (
            _is_for_msvc(target)
            or passage.is_irregular
            or UNNAMED in passage.words
            or "empty" in passage.misaligned
            or (is_small and "flexible" in passage.holds)
        ):
            raise NotCompiled(f"compilers differ on {record.name}")

    def _exact(self, record: Record, target: Target) -> str:
        name, held, members = _name("exact", record), [], []
        for position, field in enumerate(record.fields):
            is_bits = field.bits is not None
            is_atomic = "atomic" in self._index.qualifiers(field.type, field.qualifiers)
            if is_atomic or (
                is_bits and (target.windows or (record.pack and field.align))
            ):
                raise NotCompiled(f"compilers differ on {record.name}")
            type_, lengths = self._index.underlying(field.type, target), []
            while type(type_) is Array:
                lengths.append(type_.length or 0)
                type_ = self._index.underlying(type_.element, target)
            if type(inner := self._index.item_behind(type_, target)) is Record:
                spelled = self._exact(inner, target)
                held += self._definitions[spelled, target]
            else:
                spelled = self._scalar(type_, target).name
            own = "" if is_bits and field.anonymous else f"m{position}"
            members.append(
                Member(
                    spelled, own, tuple(lengths), field.bits, field.packed, field.align
                )
            )
        made = RecordType(
            name=name,
            members=tuple(members),
            size=self._size(record, target),
            is_union=record.union,
            is_exact=True,
            pack=record.pack,
            packed=record.packed,
            align=record.align,
        )
        self._definitions[name, target] = [*held, made]
        return name

    def _size(self, record: Record, target: Target) -> int:
        return self._package.layouts.record(record, target).size


def _name(prefix: str, record: Record) -> str:
    parts = record.package, record.module, record.name
    return f"{prefix}_{identifier('.'.join(filter(None, parts)))}"


def _is_for_msvc(target: Target) -> bool:
    return target.layout == "microsoft"
