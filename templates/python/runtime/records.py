"""Structs and unions, laid out as C does and checked when they are first used."""

from __future__ import annotations

import ctypes
import sys

from .ctype import POINTERS, alignment, sized
from .definitions import finish_later, nested
from .members import BitField, Inner, member_for
from .target import TARGET, matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from .definitions import Entry

_ALIGNERS: list[Any] = [
    ctypes.c_uint16,
    ctypes.c_uint32,
    ctypes.c_uint64,
    ctypes.c_longdouble,
]
_UNITS = {
    "B": ctypes.c_uint8,
    "H": ctypes.c_uint16,
    "I": ctypes.c_uint32,
    "Q": ctypes.c_uint64,
    "f": ctypes.c_float,
    "d": ctypes.c_double,
    "g": ctypes.c_longdouble,
}


class LayoutError(Exception):
    """ctypes did not lay a record out as the C compiler does."""


class Record:
    #: Those that it declares, in order.
    _members_: ClassVar[tuple[str, ...]] = ()
    #: Every member's descriptor, with those of anonymous members' members.
    _shown_: ClassVar[dict[str, Any]] = {}
    _holders_: ClassVar[tuple[str, ...]] = ()
    #: The members that set a sibling.
    _linked_: ClassVar[dict[str, Any]] = {}
    #: The bytes that a new one starts with, unless they are all zero.
    _defaults_: ClassVar[bytes] = b""
    #: The offset and the width of the member that holds its size.
    _size_at_: ClassVar[tuple[int, int]]
    #: ctypes would keep it inside the Python object, which Windows aligns to only 8.
    _is_small_and_aligned_: ClassVar[bool] = False

    def __init__(self, /, *values: Any, **named: Any) -> None:
        if self._is_small_and_aligned_ and self._b_needsfree_:  # type: ignore[attr-defined]
            # Growing moves the bytes to the heap, and they stay there.
            ctypes.resize(self, 32)  # type: ignore[arg-type]
            ctypes.resize(self, 16)  # type: ignore[arg-type]
        if defaults := self._defaults_:
            ctypes.memmove(ctypes.addressof(self), defaults, len(defaults))  # type: ignore[arg-type]
        if len(values) > len(self._members_):
            raise TypeError(f"too many values for {type(self).__name__}")
        if values:
            placed = dict(zip(self._members_, values, strict=False))
            for name in placed.keys() & named.keys():
                raise TypeError(f"{type(self).__name__} got two values for {name!r}")
            named = {**placed, **named}
        linked = self._linked_
        for name, value in named.items():
            if name not in self._shown_:
                raise TypeError(f"{type(self).__name__} has no member {name!r}")
            if name not in linked:
                setattr(self, name, value)
        for name, member in linked.items():
            if name in named:
                member.initialise(self, named[name], member.sibling in named)

    def __repr__(self) -> str:
        members = ", ".join(f"{name}={_show(self, name)}" for name in self._members_)
        return f"{type(self).__name__}({members})"


class Structure(Record, ctypes.Structure):
    pass


class Union(Record, ctypes.Union):
    pass


def _show(record: Any, name: str) -> str:
    """Pointers are not followed: in a union, they may be something else."""
    type_ = dict(record._fields_).get(name, int)
    if issubclass(type_, POINTERS):
        offset = record._shown_[name].offset
        address = ctypes.c_void_p.from_buffer(record, offset).value
        return hex(address) if address else "None"
    try:
        return repr(_listed(getattr(record, name)))
    except ValueError:
        return "<not text>"


def _listed(value: Any) -> Any:
    if not isinstance(value, ctypes.Array):
        return value
    if value._type_ in (ctypes.c_char_p, ctypes.c_wchar_p):
        value = (ctypes.c_void_p * len(value)).from_buffer(value)
    return [_listed(element) for element in value]


class Bits:
    """Bytes that hold bit-fields, each as (name, type, shift, width), or only pad."""

    def __init__(self, size: int, *fields: tuple[str, Any, int, int]) -> None:
        self.size, self.fields = size, fields


class Expect:
    """The C compiler's layout on some targets.

    `passed` gives the scalars of a plain struct that calls pass just as this record.
    """

    def __init__(
        self, on: str, size: int, align: int, offsets: str, passed: str = ""
    ) -> None:
        self.on, self.size, self.align = on, size, align
        self.offsets, self.passed = offsets, passed


def record(
    entry: Entry,
    union: bool = False,
    pack: int = 0,
    align: int = 0,
    anonymous: tuple[str, ...] = (),
    sizeof: str = "",
) -> Any:
    """A class that can be pointed at now, and has its fields before the user sees it.

    `sizeof` names the member that holds the record's size.
    """
    namespace = entry.namespace()
    if pack:
        namespace.update(_pack_=pack, _layout_="ms")
    base = aligned(Union if union else Structure, align, namespace)
    made: Any = type(base)(entry.name, (base,), namespace)
    failures: list[LayoutError] = []

    def is_done() -> bool:
        return "_alignment_" in vars(made)

    def complete() -> None:
        if failures:
            raise failures[0]
        try:
            if not is_done():
                _lay_out(made, entry.builder(), pack, anonymous, sizeof)
        except LayoutError as error:
            failures.append(error)
            raise

    made._complete_ = staticmethod(lambda: nested(complete, is_done))
    finish_later(complete)
    return made


def aligned(base: Any, align: int, namespace: dict[str, Any]) -> Any:
    """A base class that aligns a record as nearly as ctypes can, even a packed one."""
    if align <= 1:
        return base
    if sys.version_info >= (3, 13):
        namespace["_align_"] = align
        return base
    fitting = (unit for unit in _ALIGNERS if ctypes.alignment(unit) <= align)
    fields = [("_aligner_", max(fitting, key=ctypes.alignment) * 0)]
    return type(base)("Aligned", (base,), {"_fields_": fields})


def _lay_out(
    made: Any, parts: list[Any], pack: int, anonymous: Any, sizeof: str
) -> None:
    expected = next((p for p in parts if isinstance(p, Expect) and matches(p.on)), None)
    if expected is None:
        raise LayoutError(f"{made.__name__} was not generated for {TARGET}")
    named = [
        (f"_bytes {index}", part) if isinstance(part, Bits) else part
        for index, part in enumerate(parts)
        if not isinstance(part, Expect)
    ]
    fields = [(name, sized(_stored(part))) for name, part in named]
    made._fields_ = _padded(fields, issubclass(made, Union), pack, expected)
    _check(made, [name for name, part in named if not isinstance(part, Bits)], expected)
    _add_defaults(made, fields, sizeof)
    _add_members(made, named, anonymous)
    if expected.passed:
        made._stand_in_ = _stand_in(expected.passed)
    made._is_small_and_aligned_ = expected.size == expected.align == 16
    made._alignment_ = expected.align
    # Setting a union's attributes leaves stale ones in the interpreter's cache.
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(made))


def _stored(part: Any) -> Any:
    """A part is a type, some bits, or what makes a member of its own."""
    if isinstance(part, Bits):
        return ctypes.c_uint8 * part.size
    return part if isinstance(part, type) else part.stored


def _padded(fields: list[Any], union: bool, pack: int, expected: Expect) -> list[Any]:
    """Adds the padding that ctypes leaves out where it cannot align as far as C."""
    if expected.align <= 8:
        return fields
    padded, end = [], 0
    for name, type_ in fields:
        align = min(alignment(type_), pack or expected.align)
        gap = 0 if union else -end % align
        if gap and align > ctypes.alignment(type_):
            padded.append((f"_before {name}", ctypes.c_uint8 * gap))
        padded.append((name, type_))
        end = 0 if union else end + gap + ctypes.sizeof(type_)
    if end < expected.size:
        padded.append(("_after all", ctypes.c_uint8 * (expected.size - end)))
    return padded


def _check(made: Any, names: list[str], expected: Expect) -> None:
    offsets = " ".join(str(vars(made)[name].offset) for name in names)
    reachable = expected.align
    if sys.version_info < (3, 13):
        reachable = min(reachable, max(map(ctypes.alignment, _ALIGNERS)))
    found = ctypes.sizeof(made), max(ctypes.alignment(made), 1), offsets
    wanted = expected.size, reachable, expected.offsets
    if found != wanted:
        raise LayoutError(
            f"the size, alignment and offsets of {made.__name__} are {found},"
            f" and should be {wanted} on {TARGET}"
        )


def _add_defaults(made: Any, fields: list[Any], sizeof: str) -> None:
    """A struct starts with the defaults of the records in it, and then with its size."""
    inner = [(n, t._defaults_) for n, t in fields if getattr(t, "_defaults_", None)]
    if issubclass(made, Union):
        inner = []
    if not (inner or sizeof):
        return
    size = ctypes.sizeof(made)
    defaults = bytearray(size)
    for name, held in inner:
        offset = vars(made)[name].offset
        defaults[offset : offset + len(held)] = held
    if sizeof:
        type_ = dict(fields)[sizeof]
        offset, width = getattr(type_, "_size_at_", (0, ctypes.sizeof(type_)))
        offset += vars(made)[sizeof].offset
        defaults[offset : offset + width] = size.to_bytes(width, sys.byteorder)
        made._size_at_ = offset, width
    made._defaults_ = bytes(defaults)


def _add_members(made: Any, named: list[Any], anonymous: tuple[str, ...]) -> None:
    shown: dict[str, Any] = {}
    for name, part in named:
        field = vars(made)[name]
        if isinstance(part, Bits):
            shown.update((bits[0], BitField(field, *bits[1:])) for bits in part.fields)
        elif isinstance(part, type):
            shown[name] = member_for(field, part)
        else:
            shown[name] = part.member(field, name)
            if hasattr(part, "make"):
                made._from_ = staticmethod(part.make(made))
    made._linked_ = {n: m for n, m in shown.items() if hasattr(m, "sibling")}
    made._members_, made._holders_ = tuple(shown), tuple(anonymous)
    for holder in anonymous:
        inner = dict(named)[holder]
        for name, member in inner._shown_.items():
            if name not in inner._holders_:
                while name in shown:
                    name += "_"
                shown[name] = Inner(shown[holder], member)
    made._shown_ = shown
    for name, member in shown.items():
        setattr(made, name, member)


def _stand_in(passed: str) -> type:
    units = [_UNITS[run[-1]] for run in passed.split() for _ in range(int(run[:-1]))]
    fields = [(f"unit{index}", unit) for index, unit in enumerate(units)]
    return type("StandIn", (ctypes.Structure,), {"_fields_": fields})


def passed_as(record: Any, stand_ins: dict[str, str]) -> Any:
    """Another package's record, which that package may never pass by value."""
    if TARGET in stand_ins and not hasattr(record, "_stand_in_"):
        record._stand_in_ = _stand_in(stand_ins[TARGET])
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(record))
    return record


def opaque(entry: Entry) -> type:
    return type(entry.name, (Opaque,), entry.namespace())


class Opaque(ctypes.Structure):
    """Only ever pointed at."""

    def __init__(self) -> None:
        raise TypeError(f"{type(self).__name__} is opaque: only its library makes one")
