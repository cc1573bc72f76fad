"""The role of a pointer to memory that the callee writes, of a length that nothing states."""

from __future__ import annotations

from .arguments import Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Buffer(Value):
    """Refuses `str` and `bytes`, since the callee could write past the end of their copy."""

    def _pointing(self, value: Any) -> Any:
        if isinstance(value, (str, bytes)):
            kind = type(value).__name__
            raise TypeError(f"{self.name} is written to, and this {kind} cannot be")
        return super()._pointing(value)
