"""Which types may be used where."""

import weakref
from collections.abc import Container, Mapping
from typing import Literal

from bindsmith.model.index import Index
from bindsmith.model.items import Interface, Opaque
from bindsmith.model.targets import TARGETS, Target
from bindsmith.model.types import (
    INTEGERS,
    MAX_TYPE_DEPTH,
    VA_LIST,
    VOID,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
    Vector,
    innermost,
)
from bindsmith.passes.layout import primitive_extent

_LANES = ("i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64")
_VECTOR_SIZES = (2, 4, 8, 16, 32, 64)

#: A quick class of a type. `pointer`, `integer` and `other` are valid and have a size. An
#: array, even behind an alias, and any invalid type are `unusual`, and need the full check.
Form = Literal["pointer", "integer", "other", "unusual"]


class Fault(Exception):
    def __init__(self, message: str, hint: str) -> None:
        self.message, self.hint = message, hint


class TypeRules:
    def __init__(self, index: Index, broken: Container[str]) -> None:
        self.index = index
        self._broken = broken
        self._sound: set[tuple[Type, bool, Target]] = set()
        self._forms: dict[Target, _Forms] = {t: _Forms(self, t) for t in TARGETS}

    def forms(self, target: Target) -> Mapping[Type, Form]:
        """Each type's `Form`, so that an ordinary field or parameter is checked with one look-up."""
        return self._forms[target]

    def can_follow(self, type_: Type) -> bool:
        """Whether a type can be resolved. It cannot if an error in it has already been reported."""
        inner = innermost(type_)
        return type(inner) is not Named or inner.name not in self._broken

    def integer_name(self, type_: Type, target: Target) -> str | None:
        behind = self.index.underlying(type_, target)
        is_integer = isinstance(behind, Primitive) and behind.name in (
            *INTEGERS,
            "hresult",
        )
        return str(behind) if is_integer else None

    def require(self, type_: Type, target: Target, *, sized: bool) -> None:
        """Raises a `Fault` for a malformed type, or one that lacks a needed size."""
        known = type_, sized, target
        if known in self._sound:
            return
        for _ in range(MAX_TYPE_DEPTH + 1):
            if sized:
                self._require_size(type_, target)
            if type(type_) is Vector:
                _require_lanes(type_, target)
            if type(type_) is not Pointer and type(type_) is not Array:
                break
            sized = type(type_) is Array
            if type(type_) is Array and (type_.length or 0) < 0:
                raise Fault("an array length is negative", "write 0 or more")
            type_ = type_.element if type(type_) is Array else type_.target
        else:
            message = (
                f"a type has at most {MAX_TYPE_DEPTH} pointers and array dimensions"
            )
            raise Fault(message, "give a part of it a name")
        self._sound.add(known)

    def _require_size(self, type_: Type, target: Target) -> None:
        if type(type_) is Pointer:
            return
        behind = self.index.unalias(type_, target)
        item = self.index.item_behind(behind, target)
        if behind == VOID or type(item) in (Opaque, Interface):
            what = f"the {item.kind} " if item else ""
            raise Fault(f"{what}`{type_}` has no size", f"use a pointer: {type_}*")
        if isinstance(behind, Array) and behind.length is None:
            hint = "only the last field of a struct may be an array with no length"
            raise Fault(f"`{type_}` has no size", hint)


class _Forms(dict[Type, Form]):
    def __init__(self, rules: TypeRules, target: Target) -> None:
        # A cycle would keep the model alive until the collector runs.
        self._rules: TypeRules = weakref.proxy(rules)
        self._target = target

    def __missing__(self, type_: Type) -> Form:
        form = self[type_] = self._form(type_)
        return form

    def _form(self, type_: Type) -> Form:
        rules, target = self._rules, self._target
        if not rules.can_follow(type_):
            return "unusual"
        try:
            rules.require(type_, target, sized=True)
        except Fault:
            return "unusual"
        behind = rules.index.underlying(type_, target)
        if type(behind) is Pointer:
            return "pointer"
        if type(behind) is Array or behind == VA_LIST:
            return "unusual"
        return (
            "integer"
            if type(behind) is Primitive and behind.name in INTEGERS
            else "other"
        )


def _require_lanes(vector: Vector, target: Target) -> None:
    lane = vector.element.name
    if lane not in _LANES:
        raise Fault(f"a vector cannot hold `{lane}`", f"use one of {', '.join(_LANES)}")
    if vector.length * primitive_extent(lane, target).size not in _VECTOR_SIZES:
        raise Fault(
            f"`{vector}` has an odd size", "a vector takes 2, 4, 8, 16, 32 or 64 bytes"
        )
