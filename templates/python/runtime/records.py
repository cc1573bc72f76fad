"""The base classes of structs, unions and opaque types."""

from __future__ import annotations

import ctypes
from ctypes import addressof, sizeof

from .ctype import POINTERS, TEXT_POINTERS, sized, unmangled
from .layouts import aligning_base, forget_attributes, lay_out
from .members import Declaration, address_at
from .memory import USUAL_ALIGNMENT, allocate, copy_into, is_loan, owner_of, table_of
from .sequences import CopiesTargets, MakesArrays, array
from .values import load, new

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, ClassVar, Self

    from typing_extensions import dataclass_transform

    from .layouts import Layout


class Record:
    """The mixin that structs and unions share. List it before the ctypes class."""

    __slots__ = ()
    #: A generated class gives these, along with ctypes' own `_pack_` and `_align_`.
    _layouts_: ClassVar[Sequence[Layout]]
    _size_field_: ClassVar[str] = ""
    #: The default of each field that has one, as `constant` takes it.
    _values_: ClassVar[dict[str, Any]] = {}
    #: The fields that have a length, or lead to a record that has one.
    _with_lengths_: ClassVar[Sequence[str]] = ()

    _declared_: ClassVar[dict[str, Declaration]]
    _is_complete_: ClassVar[bool] = True
    _alignment_: ClassVar[int] = 0
    #: Its own fields, in order.
    _members_: ClassVar[tuple[str, ...]] = ()
    #: The attribute of every field, including the fields of anonymous members.
    _shown_: ClassVar[dict[str, Any]] = {}
    #: The fields that also set another field, such as a length or a tag.
    _linked_: ClassVar[dict[str, Any]] = {}
    #: The bytes that a new one starts with, unless they are all zero.
    _defaults_: ClassVar[bytes] = b""

    @classmethod
    def _complete_(cls) -> None:
        lay_out(cls, cls._declared_)
        if cls._alignment_ > USUAL_ALIGNMENT:
            cls.__new__ = staticmethod(_new_aligned)  # type: ignore[method-assign, assignment]
        cls._is_complete_ = True
        forget_attributes(cls)

    def __init__(self: Any, /, *values: Any, **named: Any) -> None:
        if self._defaults_:
            ctypes.memmove(addressof(self), self._defaults_, len(self._defaults_))
        if values or named:
            _initialise(self, values, named)

    def __eq__(self: Any, other: object) -> bool:
        if getattr(other, "_shown_", None) is not self._shown_:
            return NotImplemented
        return _value_of(self) == _value_of(other)  # type: ignore[no-any-return]

    def __copy__(self: Any) -> Any:
        copy = new(type(self))
        copy_into(copy, addressof(copy), self)
        return copy

    def __deepcopy__(self, memo: object) -> Any:
        """Copy the record but share what it points at, since the size of that is not known."""
        return self.__copy__()

    def __reduce__(self: Any) -> Any:
        if self._pointer_offsets_:
            raise ValueError(
                f"a {type(self).__name__} has pointers, and cannot be pickled"
            )
        return _from_bytes, (type(self), bytes(self))

    def __repr__(self) -> str:
        members = ", ".join(f"{name}={_show(self, name)}" for name in self._members_)
        return f"{type(self).__name__}({members})"


def _new_aligned(cls: Any, /, *values: Any, **named: Any) -> Any:
    """Allocate an over-aligned record, which neither Python nor ctypes would align."""
    return allocate(cls, sizeof(cls), cls._alignment_)


def _from_bytes(record: Any, data: bytes) -> Any:
    return sized(record).from_buffer_copy(data)


def _initialise(record: Any, values: tuple[Any, ...], named: dict[str, Any]) -> None:
    kind, linked = type(record).__name__, record._linked_
    if len(values) > len(record._members_):
        raise TypeError(f"too many values for {kind}")
    for name, value in zip(record._members_, values, strict=False):
        if name in named:
            raise TypeError(f"{kind} got two values for {name!r}")
        if name not in linked:
            setattr(record, name, value)
    for name, value in named.items():
        if name not in record._shown_:
            raise TypeError(f"{kind} has no member {name!r}")
        if name not in linked:
            setattr(record, name, value)
    if linked:
        given = dict(zip(record._members_, values, strict=False), **named)
        for name, member in linked.items():
            if name in given:
                member.initialise(record, given[name], member.sibling in given)


def _value_of(value: Any) -> Any:
    """What a record or an array is compared by. Padding does not count."""
    if isinstance(value, ctypes.Union):
        return bytes(value)
    if isinstance(value, ctypes.Array):
        if issubclass(value._type_, POINTERS):
            offsets = range(0, sizeof(value), sizeof(value._type_))
            return [_pointer_value(value, offset) for offset in offsets]
        if value._type_ is ctypes.c_wchar:
            return bytes(value)
        return [_value_of(element) for element in value]
    if not isinstance(value, ctypes.Structure):
        return value
    if not hasattr(value, "_shown_"):
        return bytes(value)
    types = {field[0]: field[1] for field in value._fields_}
    return [_field_value(value, name, types.get(name, int)) for name in value._members_]


def _field_value(record: Any, name: str, type_: Any) -> Any:
    offset = record._shown_[name].offset
    if issubclass(type_, POINTERS):
        return _pointer_value(record, offset)
    if issubclass(type_, ctypes.Array):
        if not type_._length_:
            return None
        if type_._type_ in TEXT_POINTERS.values():
            return ctypes.string_at(addressof(record) + offset, sizeof(type_))
    return _value_of(getattr(record, name))


def _pointer_value(holder: Any, offset: int) -> Any:
    """What a pointer is compared by: its elements if Python copied them, or else its address."""
    address = address_at(holder, offset)
    loan: Any = table_of(owner_of(holder)).get(addressof(holder) + offset)
    while is_loan(loan) and not loan.is_copy:
        loan = loan.lender
    if not is_loan(loan) or addressof(loan) != address:
        return address
    if loan.element is None:
        return ctypes.string_at(address, loan.count * loan.width)
    return _value_of(load(array(loan.element, loan.count), loan, address))


def _show(record: Any, name: str) -> str:
    """A field's text for `repr`. A pointer is not followed, since in a union it may be garbage."""
    if issubclass(dict(record._fields_).get(name, int), POINTERS):
        address = address_at(record, record._shown_[name].offset)
        return hex(address) if address else "None"
    try:
        return repr(_listed(getattr(record, name)))
    except ValueError:
        return "<unreadable>"


def _listed(value: Any) -> Any:
    if not isinstance(value, ctypes.Array):
        return value
    if value._type_ in TEXT_POINTERS:
        value = (ctypes.c_void_p * len(value)).from_buffer(value)
    return [_listed(element) for element in value]


class _RecordType(MakesArrays, CopiesTargets):
    """Takes the declarations of fields out of a generated class, for `_complete_`."""

    def __new__(cls, name: str, bases: Any, namespace: dict[str, Any]) -> Any:
        if "_layouts_" in namespace:
            declared = {
                k: v for k, v in namespace.items() if isinstance(v, Declaration)
            }
            namespace = {k: v for k, v in namespace.items() if k not in declared}
            namespace["_declared_"] = {
                unmangled(k, name): v for k, v in declared.items()
            }
            # With no `__dict__`, a misspelt field is an AttributeError.
            namespace.update(_is_complete_=False, __slots__=())
            if "_pack_" in namespace:
                namespace["_layout_"] = "ms"
            bases = (aligning_base(bases[0], namespace.get("_align_", 0)),)
        return super().__new__(cls, name, bases, namespace)  # type: ignore[call-arg]

    @property
    def __signature__(cls: Any) -> Any:
        """What `help` shows for the constructor, unless a subclass has its own."""
        if cls.__init__ is not Record.__init__:
            return None
        from inspect import Parameter, Signature

        kind = Parameter.POSITIONAL_OR_KEYWORD
        return Signature([Parameter(n, kind, default=...) for n in cls._members_])


if TYPE_CHECKING:

    @dataclass_transform(eq_default=False)
    class Structure(ctypes.Structure):
        _layouts_: ClassVar[Sequence[Layout]]
        # ctypes' stubs allow any attribute, which would hide a misspelt field.
        __getattr__: ClassVar[None]  # type: ignore[assignment, misc]
        __setattr__: ClassVar[None]  # type: ignore[assignment, misc]

        def __copy__(self) -> Self: ...

    @dataclass_transform(eq_default=False)
    class Union(ctypes.Union):
        _layouts_: ClassVar[Sequence[Layout]]
        # ctypes' stubs allow any attribute, which would hide a misspelt field.
        __getattr__: ClassVar[None]  # type: ignore[assignment, misc]
        __setattr__: ClassVar[None]  # type: ignore[assignment, misc]

        def __copy__(self) -> Self: ...

else:

    class _StructureType(_RecordType, type(ctypes.Structure)):
        pass

    class _UnionType(_RecordType, type(ctypes.Union)):
        pass

    class Structure(Record, ctypes.Structure, metaclass=_StructureType):
        __slots__ = ("__weakref__",)

    class Union(Record, ctypes.Union, metaclass=_UnionType):
        __slots__ = ("__weakref__",)


class Opaque(ctypes.Structure):
    """A type that is only ever pointed at."""

    def __init__(self) -> None:
        raise TypeError(f"{type(self).__name__} is opaque: only its library makes one")
