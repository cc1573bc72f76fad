"""Records that own what they hold: tagged unions, and structs with handles of their own."""

from __future__ import annotations

import ctypes
import os
from ctypes import addressof, c_void_p, sizeof
from functools import partial
from importlib import import_module
from weakref import ref

from .ctype import RECORDS, is_owned, mistyped
from .members import member
from .memory import is_loan, keep, loan_at, owner_of, table_of
from .owners import lent_members, new_owned, own
from .records import Structure
from .resources import Resource
from .scalars import limits
from .strings import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, ClassVar, Self

#: The destructor of each `Variant` that owns its contents, by the variant's identity.
_owners: dict[int, Any] = {}
#: The bytes that an owner had when a bare pointer was read from it, by its identity.
#: The reader may free or keep the target, so the collector must not clear those contents.
_exposed: dict[int, bytes] = {}
#: The types to try for an `int` and for a `float`, with the most usual first.
_INTEGERS: list[Any] = [
    getattr(ctypes, f"c_{name}")
    for name in [
        "int32",
        "int64",
        "uint64",
        "uint32",
        "int16",
        "uint16",
        "int8",
        "uint8",
    ]
]
_FLOATS: list[Any] = [ctypes.c_double, ctypes.c_float]


class Holder(Structure):
    """A struct whose handles are `Owned` when a call gives it."""

    __slots__ = ()
    #: Gives the destructor of each such field.
    _owned_: ClassVar[Callable[[], dict[str, Any]]]

    def _adopted_(self) -> Self:
        for name, free in type(self)._owned_().items():
            handle = getattr(self, name)
            setattr(self, name, own(handle, type(handle), free))
        return self

    @classmethod
    def _to_give_(cls, value: Any, name: str, grants: list[Any]) -> Any:
        record = cls(*value) if isinstance(value, tuple) else value
        for field in cls._owned_() if isinstance(record, cls) else ():
            if is_owned(handle := getattr(record, field)):
                handle._require_open_(f"{name}.{field}")
                grants.append(handle.detach)
        return record


class Case:
    """A member of a tagged union.

    `type_` gives the class of a number, a handle or an object. For a `string` it gives the
    character type.
    """

    def __init__(
        self, tag: int, name: str, kind: str, type_: Callable[[], Any], truth: int = 0
    ) -> None:
        self.tag, self.name, self.kind = tag, name, kind
        self.type, self.truth = type_, truth

    def storage(self, variant: Any) -> Any:
        """The member's memory, as a number."""
        is_number = self.kind in ("number", "truth")
        address = addressof(variant) + variant._shown_[self.name].offset
        return (self.type() if is_number else c_void_p).from_address(address)

    def read(self, variant: Any) -> Any:
        number = self.storage(variant).value
        if self.kind == "text":
            return str(self.type()(number))
        if self.kind == "string":
            return read_text(number, self.type()) or ""
        if self.kind == "object":
            return getattr(variant, self.name)
        return bool(number) if self.kind == "truth" else number

    def given(self, value: Any) -> int:
        """The address of a copy of text, or of an object with one more reference."""
        if self.kind == "text":
            text = value if isinstance(value, (str, os.PathLike)) else str(value)
            return int(self.type()(text).detach())
        address: int = value._pointer_(self.type())
        import_module(".com", __package__).add_reference(address)
        return address

    def takes(self, value: Any) -> bool:
        """Whether this case can hold a value that is text or an object."""
        if self.kind == "text":
            return isinstance(value, (str, os.PathLike, self.type()))
        is_object = self.kind == "object" and hasattr(value, "_pointer_")
        return is_object and bool(value._pointer_(self.type()))


class _Part(Resource):
    """Text inside a variant. Freeing it takes it out, and clearing the variant closes it."""

    variant: Any
    case: Case

    @property
    def is_open(self) -> bool:
        is_same = (self.case.storage(self.variant).value or 0) == self.key[1]
        return is_same and self.variant._case_() is self.case

    @is_open.setter
    def is_open(self, is_open: bool) -> None:
        self.case.storage(self.variant).value = self.key[1] if is_open else 0

    def __del__(self) -> None:
        """The variant frees it."""


class _Member:
    """A pointer that was read from an owner. If the reader frees it, the owner must not."""

    def __init__(self, variant: Any, location: int, number: int) -> None:
        self.variant = ref(variant, partial(lent_members.pop, number))
        self.tag, self._location, self._number = variant._tag_now_(), location, number
        #: For an object, the references that the reader has added and not released.
        self._spare = 0

    def disown(self) -> None:
        """Empty the owner without clearing it, if it still holds the pointer."""
        variant = self.variant()
        if variant is None or id(variant) not in _owners:
            return
        is_same = c_void_p.from_address(self._location).value == self._number
        if is_same and variant._tag_now_() == self.tag:
            ctypes.memset(addressof(variant), 0, sizeof(variant))

    def count(self, change: int) -> None:
        """Note a raw `AddRef` or `Release`. One release too many was the owner's."""
        self._spare += change
        if self._spare < 0:
            self._spare = 0
            self.disown()


class Variant(Structure):
    """A tagged union. It frees its contents if it was made from a value or given by a call."""

    __slots__ = ()
    _tag_: ClassVar[str]
    _empty_: ClassVar[Sequence[int]]
    _cases_: ClassVar[Sequence[Case]]
    #: Gives the function that clears one, and the one that copies it, if there is one.
    _functions_: ClassVar[Callable[[], tuple[Any, Any]]]
    #: Whether the metadata names every function that frees a member.
    _knows_destructors_: ClassVar[bool] = False
    if TYPE_CHECKING:
        _shown_: ClassVar[dict[str, Any]]
        _pointer_offsets_: ClassVar[Sequence[int]]

    @classmethod
    def _complete_(cls) -> None:
        super()._complete_()  # type: ignore[misc]
        cases = {case.name: case for case in cls._cases_ if case.kind != "string"}
        for name, plain in cls._shown_.items():
            if name not in cases and name != cls._tag_:
                setattr(
                    cls, name, plain if cls._knows_destructors_ else _exposing(plain)
                )
            elif name in cases and cases[name].kind in ("text", "object"):
                setattr(cls, name, _guarded(cases[name], plain))

    def __init__(self, /, *values: Any, **named: Any) -> None:
        """Make a variant from a value, or a plain record from its fields."""
        value = values[0] if len(values) == 1 and not named else ()
        if isinstance(value, type(self)):
            self._copy_from_(value)
        elif isinstance(value, (tuple, *RECORDS)):
            super().__init__(*values, **named)
        elif not self._take_(value):
            raise mistyped("the value", "a number, text, an object or None", value)

    def _adopted_(self) -> Self:
        _owners[id(self)] = type(self)._functions_()[0].destructor(False)
        return self

    def _tag_now_(self) -> Any:
        return getattr(self, self._tag_)

    def _case_(self) -> Case | None:
        tag = self._tag_now_()
        return next((case for case in self._cases_ if case.tag == tag), None)

    def _lend_(self, location: int) -> _Member | None:
        """Note that the pointer at the address `location` is being read, if this owns it."""
        number, case = c_void_p.from_address(location).value, self._case_()
        is_number = case is not None and case.kind in ("number", "truth")
        if not number or is_number or id(self) not in _owners:
            return None
        known: _Member | None = lent_members.get(number)
        if not (known and known.variant() is self and known.tag == self._tag_now_()):
            known = lent_members[number] = _Member(self, location, number)
        return known

    def _lent_at_(self, location: int) -> Any:
        """What the pointer at the address `location` must keep alive when it is read."""
        if self._lend_(location) is None:
            return None
        case = self._case_()
        if (
            case is None
            or case.kind != "text"
            or addressof(case.storage(self)) != location
        ):
            return loan_at(0, self)
        free = case.type()._text_()[2]
        part = new_owned(case.storage(self), case.type(), free.symbol, _Part)
        resource = part._resource_
        resource.variant, resource.case = self, case
        resource.destructor = free.destructor(False)
        return part

    def _leave_to_reader_(self) -> None:
        """The program may free what this holds now, unseen, so the collector must not."""
        if id(self) in _owners:
            _exposed[id(self)] = bytes(self)

    def _note_stored_(self, kept: Any) -> None:
        """Clearing this variant would free a member that it shares with another."""
        while is_loan(kept) or (hasattr(type(kept), "_loan_") and not is_owned(kept)):
            kept = kept.lender if is_loan(kept) else kept._loan_
        source = getattr(kept._resource_, "variant", None) if is_owned(kept) else kept
        if isinstance(source, Variant) and source is not self:
            source._leave_to_reader_()

    def _take_(self, value: Any) -> bool:
        """Store a value in the first case that fits it. Returns whether any did."""
        if value is not None:
            case, stored = self._case_for_(value)
            if case is None:
                return False
            case.storage(self).value = stored
            setattr(self, self._tag_, case.tag)
        self._adopted_()
        return True

    @classmethod
    def _case_for_(cls, value: Any) -> tuple[Case | None, Any]:
        numbers = {c.type(): c for c in reversed(cls._cases_) if c.kind == "number"}
        for case in cls._cases_:
            if case.kind == "truth" and isinstance(value, bool):
                return case, case.truth if value else 0
            if case.takes(value):
                return case, case.given(value)
        if type(value) in numbers:
            return numbers[type(value)], value.value
        if isinstance(value, int):
            for type_ in filter(numbers.__contains__, _INTEGERS):
                if limits(type_)[0] <= value <= limits(type_)[1]:
                    return numbers[type_], value
            raise OverflowError(f"no case of {cls.__name__} holds {value}")
        floats = [numbers[type_] for type_ in _FLOATS if type_ in numbers]
        return floats[0] if floats and isinstance(value, float) else None, value

    def _copy_from_(self, other: Any) -> None:
        if (copy := type(self)._functions_()[1]) is None:
            self._take_(other.value)
            return
        copy.raw(self._adopted_(), other)
        if getattr(self, self._tag_) != getattr(other, self._tag_):
            raise ValueError(f"{other!r} cannot be copied")

    @classmethod
    def _from_(cls, value: Any, name: str, by_value: bool = False) -> Any:
        """The variant that a plain value stands for, or None."""
        made = cls()
        return made if made._take_(value) else None

    def _copied_to_(self, owner: Any, address: int) -> None:
        """Keep this variant alive for a copy of its bytes, which shares its contents."""
        if id(self) in _owners:
            keep(owner, address + min(self._pointer_offsets_, default=0), self)

    @classmethod
    def _refilled_(cls, loan: Any, address: int) -> Any:
        """Update a variant from its copy in a list, which C has changed. Returns it if it is
        an owner.
        """
        kept = table_of(loan).get(address + min(cls._pointer_offsets_, default=0))
        if id(kept) not in _owners:
            return None
        ctypes.memmove(addressof(kept), address, sizeof(cls))  # type: ignore[arg-type]
        return kept

    @classmethod
    def _to_give_(cls, value: Any, name: str, grants: list[Any]) -> Any:
        """Convert an implementation's result. C will clear it, so C gets a copy of what
        Python owns.
        """
        if isinstance(value, tuple):
            value = cls(*value)
        if isinstance(value, cls) and id(value) not in _owners:
            kept = table_of(owner_of(value)).values()
            if not any(is_owned(each) or id(each) in _owners for each in kept):
                return value
        made = cls(value)
        grants.append(made.detach)
        return cls.from_buffer_copy(made)

    @property
    def value(self) -> Any:
        """A copy of what it holds: None, a `bool`, a number, a `str` or an object."""
        if case := self._case_():
            return case.read(self)
        if (tag := getattr(self, self._tag_)) not in self._empty_:
            raise TypeError(f"a {type(self).__name__} of {tag!r} has only its fields")
        return None

    def close(self) -> None:
        """Free what it holds now, which leaves it empty."""
        if id(self) not in _owners:
            raise TypeError(f"this {type(self).__name__} is not owned")
        _exposed.pop(id(self), None)
        _owners[id(self)].free(addressof(self))
        ctypes.memset(addressof(self), 0, sizeof(self))

    def detach(self) -> Self:
        """Give up what it holds, so that it is the caller's to clear."""
        if _owners.pop(id(self), None) is None:
            raise TypeError(f"this {type(self).__name__} is not owned")
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __del__(
        self, owners: Any = _owners, exposed: Any = _exposed, address: Any = addressof
    ) -> None:
        destructor, seen = owners.pop(id(self), None), exposed.pop(id(self), None)
        if destructor and (seen is None or seen != bytes(self)):
            destructor.free(address(self))

    def __copy__(self) -> Self:
        return type(self)(self) if id(self) in _owners else super().__copy__()

    def __eq__(self, other: object) -> bool:
        """A variant equals its value. Two variants must also have the same tag."""
        case = self._case_()
        if not isinstance(other, RECORDS):
            is_known = case or getattr(self, self._tag_) in self._empty_
            return bool(is_known and self.value == other)
        if case and isinstance(other, Variant) and other._case_() is case:
            return bool(self.value == other.value)
        return super().__eq__(other)

    def __int__(self) -> int:
        return int(self.value)

    def __float__(self) -> float:
        return float(self.value)

    def __str__(self) -> str:
        return str(self.value) if self._case_() else repr(self)

    def __repr__(self) -> str:
        """Only an owner's pointers are followed, as others may no longer be valid."""
        case, tag = self._case_(), getattr(self, self._tag_)
        shown = [getattr(tag, "name", None) or str(tag)]
        if case and (case.kind in ("number", "truth") or id(self) in _owners):
            shown.append(repr(self.value))
        return f"<{type(self).__name__} {' '.join(shown)}>"


def _exposing(plain: Any) -> Any:
    """The attribute of a field through which an owner may give out a bare pointer."""

    def read(variant: Any) -> Any:
        found = plain.__get__(variant)
        case = variant._case_()
        if not isinstance(found, (str, bytes)) and (not case or case.kind == "string"):
            variant._leave_to_reader_()
        return found

    return member(plain, read, plain.__set__)


def _guarded(case: Case, plain: Any) -> Any:
    """The attribute for text or an object. An owning variant remains the only owner of that."""

    def write(variant: Any, value: Any) -> None:
        is_bare = type(value) is case.type() and case.kind == "text"
        # Text that is made here is the variant's alone, as the library may clear that.
        is_new = isinstance(value, (str, os.PathLike))
        if (is_new or id(variant) in _owners) and case.takes(value) and not is_bare:
            value = case.given(value)
            if variant._b_needsfree_:
                variant._adopted_()
        plain.__set__(variant, value)

    return member(plain, plain.__get__, write)
