"""Pointer members that set a sibling: the length of an array, or the tag of a payload."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, c_void_p

from .convert import BY_REFERENCE, converter, several, untyped
from .ctype import POINTERS, is_record
from .members import Member

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Linked(Member):
    """A record's constructor sets it last, with `initialise`."""

    def __init__(self, stored: Any, sibling: str) -> None:
        self.stored, self.sibling = stored, sibling

    def member(self, field: Any, name: str) -> Member:
        super().__init__(field)
        self.name = name
        return self

    def _address(self, record: Any) -> int | None:
        return c_void_p.from_buffer(record, self.offset).value


class Counted(_Linked):
    def __init__(self, type_: Any, length: str, in_bytes: bool = False) -> None:
        super().__init__(type_, length)
        texts = {ctypes.c_char_p: ctypes.c_char, ctypes.c_wchar_p: ctypes.c_wchar}
        self._element: Any = (
            None if type_ is c_void_p else texts.get(type_, type_._type_)
        )
        self._in_bytes = in_bytes

    def __set__(self, record: Any, value: Any) -> None:
        # ctypes' own arrays are often set after the length of the part in use.
        if isinstance(value, ctypes.Array) and getattr(record, self.sibling):
            self._store(record, value)
        else:
            self.initialise(record, value, False)

    def initialise(self, record: Any, value: Any, is_stated: bool) -> None:
        if value is None or isinstance(value, (int, BY_REFERENCE, *POINTERS)):
            self._store(record, value)
            return
        if hasattr(value, "_as_parameter_"):
            self._store(record, value)
            return
        start, count = several(self._element, value)
        if self._in_bytes and self._element:
            count *= ctypes.sizeof(self._element)
        stated = getattr(record, self.sibling)
        if count < stated if is_stated else count != stated and self._shares(record):
            raise ValueError(
                f"{self.name} has a length of {count}, and {self.sibling} is {stated}"
            )
        if not is_stated:
            setattr(record, self.sibling, count)
            if getattr(record, self.sibling) != count:
                setattr(record, self.sibling, stated)
                raise OverflowError(f"{self.sibling} cannot hold a length of {count}")
        self._store(record, start)

    def _store(self, record: Any, value: Any) -> None:
        convert: Any = converter(self.stored)
        self._field.__set__(record, convert(value))

    def _shares(self, record: Any) -> bool:
        others = [m for m in record._linked_.values() if m is not self]
        return any(m.sibling == self.sibling and m._address(record) for m in others)


class Tagged(_Linked):
    """Each case is a tag, a module and its payload's name there, or no name for null."""

    def __init__(self, tag: str, *cases: tuple[Any, ...]) -> None:
        super().__init__(c_void_p, tag)
        self._cases = {tag: where if where[1] else [] for tag, *where in cases}
        self._views: dict[type, Any] = {}

    def _payload(self, tag: int) -> Any:
        return getattr(*self._cases[tag]) if self._cases.get(tag) else None

    def _tags(self, value: Any) -> list[int]:
        if value is None:
            return [tag for tag, case in self._cases.items() if not case]
        names = {base.__name__ for base in type(value).__mro__}
        named = [tag for tag, case in self._cases.items() if case and case[1] in names]
        return [tag for tag in named if isinstance(value, self._payload(tag))]

    def __get__(self, record: Any, owner: Any = None) -> Any:
        if record is None:
            return self
        payload = self._payload(getattr(record, self.sibling))
        if not is_record(payload) or not self._address(record):
            return self._address(record)
        if payload not in self._views:
            # Read as a typed field, the payload keeps its references in this record.
            fields = [("before", ctypes.c_char * self.offset), ("at", POINTER(payload))]
            namespace = {"_pack_": 1, "_layout_": "ms", "_fields_": fields}
            self._views[payload] = vars(type("View", (ctypes.Structure,), namespace))[
                "at"
            ]
        return self._views[payload].__get__(record).contents

    def __set__(self, record: Any, value: Any) -> None:
        self.initialise(record, value, False)

    def initialise(self, record: Any, value: Any, is_stated: bool) -> None:
        tags, stated = self._tags(value), getattr(record, self.sibling)
        kind = type(value).__name__
        if stated not in tags and tags:
            if is_stated:
                raise ValueError(f"{kind} does not go with {stated!r}")
            if len(tags) > 1 and value is not None:
                raise ValueError(f"several tags have a {kind}: set {self.sibling}")
            setattr(record, self.sibling, tags[0])
        # A tag that is newer than the metadata may have any payload.
        is_new = is_stated and stated not in self._cases
        if not tags and not is_new and is_record(type(value)):
            raise TypeError(f"{type(record).__name__} cannot describe a {kind}")
        self._field.__set__(record, untyped(value))

    def make(self, cls: Any) -> Any:
        """What gives a record around a payload, or None for any other value."""

        def around(value: Any, none_too: bool = False) -> Any:
            tags = self._tags(value) if value is not None or none_too else []
            if len(tags) > 1 and value is not None:
                kind = type(value).__name__
                raise TypeError(f"several tags have a {kind}: pass a {cls.__name__}")
            return cls(**{self.name: value}) if tags else None

        return around
