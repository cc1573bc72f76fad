"""Text that may be an integer id instead, as the name of a Windows resource may."""

from __future__ import annotations

from .arguments import Text
from .ctype import POINTERS, address_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGEST_ID = 0xFFFF


class TextOrId(Text):
    """An id is a number, or a constant such as `IDC_ARROW`, whatever its kind of text."""

    def _pointing(self, value: Any) -> Any:
        if isinstance(value, POINTERS):
            address = address_of(value) or 0
            value = address if address <= _LARGEST_ID else value
        return super()._pointing(value)

    def receive(self, value: Any, call: Any) -> Any:
        is_id = isinstance(value, int) and value <= _LARGEST_ID
        return value if is_id else super().receive(value, call)
