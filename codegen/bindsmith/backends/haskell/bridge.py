"""C functions that make the calls which GHC cannot: by value, or in another convention.

Each takes the function to call as a pointer, so the file needs no header or library.
"""

from collections.abc import Iterator

from msgspec import Struct

from bindsmith.backends.haskell.blocks import InexpressibleError
from bindsmith.backends.haskell.names import Names
from bindsmith.backends.haskell.targets import served
from bindsmith.backends.package import File, Package
from bindsmith.backends.preprocessor import c_condition
from bindsmith.model.index import Index
from bindsmith.model.items import Field, Function, Record
from bindsmith.model.targets import Target, group_targets
from bindsmith.model.types import (
    COMPLEX,
    VA_LIST,
    Array,
    Primitive,
    Type,
    Vector,
)
from bindsmith.passes.order import dependencies_first

_C_TYPES = {
    **{f"i{bits}": f"int{bits}_t" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"uint{bits}_t" for bits in (8, 16, 32, 64)},
    "i128": "__int128",
    "u128": "unsigned __int128",
    "isize": "intptr_t",
    "usize": "size_t",
    "long": "long",
    "ulong": "unsigned long",
    "char": "char",
    "wchar": "wchar_t",
    "char16": "uint16_t",
    "char32": "uint32_t",
    "f32": "float",
    "f64": "double",
    "complex_f32": "float _Complex",
    "complex_f64": "double _Complex",
    "void": "void",
    "bool": "_Bool",
    "guid": "struct guid",
    "hresult": "int32_t",
}
_NOT_IN_REGISTERS = ("i128", "u128", "longdouble", "guid", "va_list", *COMPLEX)


class CField(Struct, frozen=True):
    type: str
    #: The lengths of an array, outermost first.
    lengths: tuple[int, ...]
    bits: int | None
    packed: bool


class CRecord(Struct, frozen=True):
    name: str
    pack: int | None
    packed: bool
    fields: tuple[CField, ...]


class CValue(Struct, frozen=True):
    """A parameter or a result."""

    type: str
    #: Whether GHC passes the bridge a pointer to the value.
    by_pointer: bool


class CCall(Struct, frozen=True):
    symbol: str
    #: The attribute that gives the callee's convention, unless that is C's own.
    attribute: str
    params: tuple[CValue, ...]
    result: CValue


class Form(Struct, frozen=True):
    """The file's content on the targets for which a condition holds."""

    condition: str
    records: list[CRecord]
    calls: list[CCall]


def is_by_value(type_: Type, index: Index, target: Target) -> bool:
    """Whether a type is an aggregate that GHC cannot pass by value."""
    behind = index.underlying(type_, target)
    if isinstance(behind, Primitive):
        return behind.name in _NOT_IN_REGISTERS
    record = index.item_behind(behind, target)
    return isinstance(behind, Vector) or isinstance(record, Record)


class Bridge:
    def __init__(self, package: Package, names: Names) -> None:
        self._api, self._index, self._names = package.api, package.index, names
        self._calls: dict[Target, list[CCall]] = {
            t: [] for t in served(self._api.targets)
        }
        self._records: dict[Target, dict[str, CRecord]] = {t: {} for t in self._calls}

    def add(self, function: Function, attribute: str, target: Target) -> str:
        """Add a bridge for a function, and return its symbol.

        The bridge takes each aggregate argument by pointer, and last a pointer for an
        aggregate result.
        """
        params = tuple(self._param(param.type, target) for param in function.params)
        result = self._value(function.returns, target)
        symbol = f"{self._api.name}_bridge_{self._names.of(function)}"
        self._calls[target].append(CCall(symbol, attribute, params, result))
        return symbol

    def file(self) -> File | None:
        if not any(self._calls.values()):
            return None
        among = tuple(self._calls)
        alike = group_targets(
            among, lambda t: (*self._records[t].values(), *self._calls[t])
        )
        forms = [
            Form(
                c_condition(targets, among, ("system", "arch")),
                list(self._records[targets[0]].values()),
                self._calls[targets[0]],
            )
            for targets in alike.values()
        ]
        return File("cbits/bridge.c", "haskell/bridge.c.j2", {"forms": forms})

    def _param(self, type_: Type, target: Target) -> CValue:
        behind = self._index.unalias(type_, target)
        if isinstance(behind, Array) or behind == VA_LIST:
            return CValue("void *", by_pointer=False)
        return self._value(type_, target)

    def _value(self, type_: Type, target: Target) -> CValue:
        by_pointer = is_by_value(type_, self._index, target)
        return CValue(self._passed(type_, target), by_pointer)

    def _passed(self, type_: Type, target: Target) -> str:
        """Spell a type in C, and declare the records that it needs."""
        declared = self._records[target]

        def undeclared(types: list[Type]) -> Iterator[Record]:
            for each in types:
                record = self._index.item_behind(self._flat(each, target)[0], target)
                if isinstance(record, Record) and self._tag(record) not in declared:
                    yield record

        try:
            for record in dependencies_first(
                undeclared([type_]), lambda r: undeclared([f.type for f in r.fields])
            ):
                declared[self._tag(record)] = self._declare(record, target)
            return self._spell(self._index.underlying(type_, target), target)
        except InexpressibleError as error:
            reason = f"it passes `{type_}` by value, and compilers differ on {error}"
            raise InexpressibleError(reason) from None

    def _declare(self, record: Record, target: Target) -> CRecord:
        fields = record.fields
        if not fields:
            raise InexpressibleError("empty records")
        if record.align or any(field.align for field in fields):
            raise InexpressibleError("records with an alignment of their own")
        is_packed = record.pack or record.packed or any(f.packed for f in fields)
        if is_packed and any(field.bits is not None for field in fields):
            raise InexpressibleError("packed bit-fields")
        members = (self._member(field, target) for field in fields)
        return CRecord(self._tag(record), record.pack, record.packed, (*members,))

    def _member(self, field: Field, target: Target) -> CField:
        element, lengths = self._flat(field.type, target)
        c_type = self._spell(element, target)
        if field.bits is not None and field.anonymous:
            raise InexpressibleError("unnamed bit-fields")
        if 0 in lengths:
            raise InexpressibleError("arrays of no length")
        return CField(c_type, tuple(lengths), field.bits, field.packed)

    def _flat(self, type_: Type, target: Target) -> tuple[Type, list[int]]:
        """The element of an array of any depth, and its lengths."""
        lengths = []
        while isinstance(type_ := self._index.underlying(type_, target), Array):
            lengths.append(type_.length or 0)
            type_ = type_.element
        return type_, lengths

    def _spell(self, type_: Type, target: Target) -> str:
        if isinstance(type_, Primitive) and type_.name in _C_TYPES:
            return _C_TYPES[type_.name]
        if isinstance(type_, Primitive | Vector):
            raise InexpressibleError(f"`{type_}`")
        record = self._index.item_behind(type_, target)
        return self._tag(record) if isinstance(record, Record) else "void *"

    def _tag(self, record: Record) -> str:
        return f"{'union' if record.union else 'struct'} r_{self._names.of(record)}"
