"""Comparing a type of the description with the one that libclang gives, part by part."""

from collections.abc import Iterator

from msgspec import Struct

from bindsmith.model.items import (
    Alias,
    Callback,
    Convention,
    Declarator,
    Function,
    Handle,
    Interface,
    Item,
    Method,
    Opaque,
    Param,
    Record,
    Variable,
)
from bindsmith.model.types import (
    COMPLEX,
    FLOATS,
    VA_LIST,
    VOID,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
    element_of,
)
from bindsmith.passes.conventions import effective_convention
from bindsmith.readers.c_header.clang_enums import Decl, Kind
from bindsmith.readers.c_header.cursors import spelling_of
from bindsmith.readers.c_header.libclang import CType, clang
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.prototypes import function_behind, parameters_of

_CONVENTIONS: dict[int, Convention] = {
    1: "c",
    2: "system",
    3: "fastcall",
    4: "thiscall",
    10: "microsoft",
    11: "sysv",
    12: "vectorcall",
}


class _Pair(Struct, frozen=True):
    """One type as the description has it, and as the header has it."""

    #: The words that start a message about it, such as "it points at".
    where: str
    ours: Type
    true: CType
    is_parameter: bool = False


class Comparison:
    """Compares types with the header's. A `void*` on either side matches any pointer."""

    def __init__(self, subject: Subject, tags: dict[int, int]) -> None:
        self._subject, self._index = subject, subject.index
        #: Maps an item's id to the identity of its struct or union in the header.
        self._tags = tags

    def of(
        self, name: str, node: Item | Declarator, true: CType
    ) -> Iterator[tuple[str, list[str]]]:
        """Yield the name of each pointer in a declaration, with its faults."""
        declarators: list[tuple[str, Declarator | None, Type, CType]]
        if isinstance(node, Function | Callback | Method):
            # Use the type as it is written, because the canonical type loses the
            # lengths of array parameters.
            is_function = clang.getNumArgTypes(true) >= 0
            function = true if is_function else function_behind(true)
            declared = parameters_of(function)
            # A method's object, and the room for its result, come first.
            declared = declared[max(0, len(declared) - len(node.params)) :]
            declarators = [
                (f"{name}.{param.name}", param, param.type, own)
                for param, own in zip(node.params, declared, strict=False)
            ]
            declarators.append(
                (name, None, node.returns, clang.getResultType(function))
            )
        else:
            assert isinstance(node, Declarator | Variable | Alias | Handle)
            declarators = [
                (name, node if isinstance(node, Declarator) else None, node.type, true)
            ]
        for place, declarator, ours, own in declarators:
            if self._subject.is_address(element_of(ours)):
                yield place, self._faults(declarator, ours, own)
            elif self._is_another_record(ours, own):
                yield place, [f"it is `{ours}`, and in C `{spelling_of(own)}`"]

    def _is_another_record(self, ours: Type, true: CType) -> bool:
        """Whether one of the header's records is held by value in the place of another."""
        record = self._subject.record_behind(element_of(ours))
        true = _element(_canonical(true))
        if not record or id(record) not in self._tags or true.kind != Kind.RECORD:
            return False
        # A transparent union is passed as its first member.
        is_union = clang.getTypeDeclaration(true).kind == Decl.UNION
        return is_union <= record.union and self._tags[id(record)] != identity_of(true)

    def _faults(
        self, declarator: Declarator | None, ours: Type, true: CType
    ) -> list[str]:
        pointee = self._index.underlying(ours)
        if declarator and isinstance(pointee, Pointer):
            if fault := self._extent_fault(declarator, pointee.target, true):
                return [fault]
            if declarator.byte_length is not None and self._size(pointee.target) == 1:
                return []
        faults = []
        pending = [_Pair("it is", ours, true, isinstance(declarator, Param))]
        seen = set()
        while pending:
            pair = pending.pop()
            if (key := (pair.ours, pair.true.identity)) not in seen:
                seen.add(key)
                for found in self._step(pair):
                    if isinstance(found, str):
                        faults.append(found)
                    else:
                        pending.append(found)
        return faults

    def _extent_fault(self, declarator: Declarator, element: Type, true: CType) -> str:
        """Describe the fault if the wrapper would allocate less than the header's type needs."""
        if declarator.length is not None and self._index.unalias(element) == VOID:
            behind = _pointee(_canonical(true), isinstance(declarator, Param))
            if behind and clang.Type_getSizeOf(behind) > 1:
                return f"its length counts bytes, and in C `{spelling_of(behind)}`"
        array = _canonical(true)
        if (
            not (isinstance(declarator, Param) and array.kind == Kind.ARRAY)
            or declarator.array
        ):
            return ""
        needed = clang.Type_getSizeOf(array)
        length = (
            declarator.length
            if declarator.byte_length is None
            else declarator.byte_length
        )
        if isinstance(length, str) or not (length or declarator.direction):
            return ""
        room = (length or 1) * (
            1 if declarator.byte_length else self._size(element) or 1
        )
        if room >= needed:
            return ""
        return f"it points at {room} bytes, and in C at `{spelling_of(array)}`"

    def _step(self, pair: _Pair) -> Iterator[str | _Pair]:
        """Compare one level of two types.

        Yield faults, and the inner pairs that are still to compare.
        """
        ours, true = self._index.underlying(pair.ours), _canonical(pair.true)
        item, behind = self._index.item_behind(ours), _pointee(true, pair.is_parameter)
        differs = f"{pair.where} `{pair.ours}`, and in C `{spelling_of(pair.true)}`"
        # An array type is opaque if its length depends on the compiler.
        if ours == VA_LIST or (isinstance(item, Opaque) and self._is_alike(ours, true)):
            return
        if isinstance(item, Callback) and behind and behind.kind in Kind.FUNCTIONS:
            yield from self._signature(pair, item, behind)
        elif isinstance(ours, Array) and pair.is_parameter and behind:
            yield _Pair(_pointed(pair.where), ours.element, behind)
        elif isinstance(ours, Pointer) and behind:
            inner = self._index.unalias(ours.target)
            if inner != VOID and behind.kind != Kind.VOID:
                yield _Pair(_pointed(pair.where), ours.target, behind)
        elif isinstance(item, Callback) and behind:
            yield from () if behind.kind == Kind.VOID else (differs,)
        elif isinstance(ours, Array):
            is_short = true.kind == Kind.ARRAY and ours.length
            if is_short and self._size(ours) != clang.Type_getSizeOf(true):
                yield differs
            else:
                yield _Pair(pair.where, element_of(ours), _element(true))
        elif true.kind in Kind.ARRAYS:
            is_short = true.kind == Kind.ARRAY and clang.getNumElements(true) > 1
            yield differs if is_short else _Pair(pair.where, pair.ours, _element(true))
        elif not self._is_alike(pair.ours, true):
            yield differs

    def _is_alike(self, type_: Type, true: CType) -> bool:
        """Compare two types that have no inner parts."""
        ours = self._index.underlying(type_)
        item, size = self._index.item_behind(ours), clang.Type_getSizeOf(true)
        if isinstance(item, Interface):
            # An overlay may say which interface an `IUnknown*` is.
            return true.kind == Kind.RECORD
        if id(item) in self._tags:
            return self._tags[id(item)] == identity_of(true)
        if isinstance(item, Opaque):
            return True
        if ours == VOID or true.kind == Kind.VOID:
            return ours == VOID and true.kind == Kind.VOID
        if self._size(ours) != size:
            return False
        if isinstance(ours, Named) and isinstance(item, Record):
            align = self._subject.layouts.extent(ours, self._subject.target).align
            return bool(align >= clang.Type_getAlignOf(true))
        is_float = isinstance(ours, Primitive) and ours.name in (*FLOATS, *COMPLEX)
        if is_float != (true.kind in (*Kind.FLOATS, Kind.COMPLEX)):
            return False
        # C's three kinds of `char` are interchangeable.
        opposite = {"i": Kind.UNSIGNED, "u": Kind.SIGNED}.get(
            self._subject.kind(type_), ()
        )
        return bool(size == 1 or true.kind not in opposite)

    def _signature(
        self, pair: _Pair, callback: Callback, true: CType
    ) -> Iterator[str | _Pair]:
        head = f"{pair.where} `{callback.name}`"
        returns = clang.getResultType(true)
        yield _Pair(f"{head}, whose result is", callback.returns, returns)
        convention = _CONVENTIONS.get(clang.getFunctionTypeCallingConv(true))
        target = self._subject.target
        ours = effective_convention(callback.convention, target)
        if not convention or effective_convention(convention, target) != ours:
            yield f"{head}, whose convention is not that of `{spelling_of(true)}`"
        if true.kind == Kind.UNPROTOTYPED:
            return
        declared = parameters_of(true)
        is_variadic = bool(clang.isFunctionTypeVariadic(true))
        if (len(declared), is_variadic) != (len(callback.params), callback.variadic):
            yield f"{head}, whose parameters are not those of `{spelling_of(true)}`"
            return
        for param, own in zip(callback.params, declared, strict=True):
            yield _Pair(f"{head}, whose `{param.name}` is", param.type, own, True)

    def _size(self, type_: Type) -> int:
        return self._subject.size(type_) if self._subject.is_sized(type_) else 0


def _pointed(where: str) -> str:
    """Extend a message by one pointer: "it is", "it points at", "it points at a pointer to"."""
    if where.endswith(" is"):
        return f"{where.removesuffix(' is')} points at"
    return f"{where} a pointer to"


def _canonical(type_: CType) -> CType:
    canonical: CType = clang.getCanonicalType(type_)
    if canonical.kind == Kind.ATOMIC:
        canonical = clang.getCanonicalType(clang.Type_getValueType(canonical))
    return canonical


def _pointee(type_: CType, is_parameter: bool) -> CType | None:
    """What a canonical type points at. A function, or an array parameter, is a pointer."""
    if type_.kind in (*Kind.POINTERS, Kind.MEMBER_POINTER):
        return _canonical(clang.getPointeeType(type_))
    if is_parameter and type_.kind in Kind.ARRAYS:
        return _canonical(clang.getElementType(type_))
    return type_ if type_.kind in Kind.FUNCTIONS else None


def _element(type_: CType) -> CType:
    while type_.kind in Kind.ARRAYS:
        type_ = _canonical(clang.getElementType(type_))
    return type_


def identity_of(type_: CType) -> int:
    declaration = clang.getTypeDeclaration(_canonical(type_))
    identity: int = clang.getCanonicalCursor(declaration).identity
    return identity
