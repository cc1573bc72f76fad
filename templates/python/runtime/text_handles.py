"""Handles that are text with a length, which the library makes, measures and frees."""

from __future__ import annotations

import ctypes
import os

from .ctype import is_owned, target_of
from .handles import Handle
from .owners import own
from .strings import decode, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, ClassVar

    _Base = Handle
else:
    _Base = object


class TextHandle(_Base):
    """A mixin for a handle that is text, listed before `Handle`.

    A handle that is made from text is `Owned`. A null handle reads as empty text.
    """

    __slots__ = ()
    #: Gives the functions that make, measure and free one.
    _text_: ClassVar[Callable[[], tuple[Any, Any, Any]]]

    def __new__(cls, value: Any = 0) -> Any:
        if not isinstance(value, (str, os.PathLike)):
            return super().__new__(cls)
        plain, (new, _, free) = getattr(cls, "_plain_", cls), cls._text_()
        unit = target_of(plain)
        data = encode(os.fsdecode(value), unit)
        count = len(data) // ctypes.sizeof(unit)
        units = (unit * count).from_buffer_copy(data)
        made = own(new.raw(units, count), plain, free)
        if count and not made:
            raise MemoryError(f"there is no room for this {plain.__name__}")
        return made

    def __init__(self, value: Any = 0) -> None:
        """Make a handle from text or a path, or wrap an address without owning it."""
        if not isinstance(value, (str, os.PathLike)):
            super().__init__(value)

    @classmethod
    def _convert_(cls, value: Any, name: str) -> Any:
        if isinstance(value, (str, os.PathLike)):
            return cls(value)
        return super()._convert_(value, name)

    @classmethod
    def _to_give_(cls, value: Any, name: str, grants: list[Any]) -> Any:
        """Convert an implementation's result. C owns it once `grants` have run."""
        if is_owned(made := cls._convert_(value, name)):
            grants.append(made.detach)
        return int(made)

    def __str__(self) -> str:
        if not (address := int(self)):
            return ""
        width = ctypes.sizeof(self._target_())
        count = type(self)._text_()[1].raw(address)
        return decode(ctypes.string_at(address, count * width), width)

    def __format__(self, spec: str) -> str:
        """A format for numbers, such as `x`, shows the address."""
        is_address = spec.endswith(tuple("bdoxX"))
        return format(int(self) if is_address else str(self), spec)

    def _described_(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        if is_owned(other) and not other._resource_.is_open:  # type: ignore[attr-defined]
            return False
        if isinstance(other, (str, TextHandle)):
            return str(self) == str(other)
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(str(self))
