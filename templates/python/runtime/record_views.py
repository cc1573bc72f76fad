"""Attributes that show a record's field in another way: as text, or around its cursor."""

from __future__ import annotations

from ctypes import addressof, sizeof, string_at

from .strings import decode_field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .hints import Field


def text_view(name: str) -> Field[str, str]:
    """The text in an array, up to its NUL or else to the array's end."""

    def read(record: Any) -> str:
        array = record._declared_[name].resolve()
        start = addressof(record) + record._shown_[name].offset
        return decode_field(string_at(start, sizeof(array)), sizeof(array._type_))

    return property(read, lambda record, text: setattr(record, name, text))  # type: ignore[return-value]


def cursor_view(name: str, is_done: bool) -> Any:
    """A copy of the elements before a pointer's cursor, or of those from it on."""
    return property(lambda record: record._declared_[name].part(record, is_done))
