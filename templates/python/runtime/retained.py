"""Pointers that the callee keeps after it returns."""

from __future__ import annotations

import ctypes

from .arguments import Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Retained(Value):
    """Takes only the caller's own memory, as a copy would not outlive the call."""

    def _conversion(self) -> tuple[tuple[type, ...], Callable[[Any], Any] | None]:
        ready, convert = super()._conversion()

        def checked(value: Any) -> Any:
            if self._needs_copy(value):
                raise TypeError(
                    f"the callee keeps {self.name}, so a {type(value).__name__} will"
                    " not do: pass a ctypes object or a writable buffer, and keep it"
                )
            return convert(value) if convert else value

        return tuple(kind for kind in ready if kind not in (str, bytes)), checked

    def _needs_copy(self, value: Any) -> bool:
        if isinstance(value, (str, list, tuple, range)):
            return True
        target = getattr(self.ctype, "_type_", None)
        if isinstance(value, (ctypes.Structure, ctypes.Union)):
            # A tagged record would be made around it.
            return hasattr(target, "_from_") and type(value) is not target
        try:
            return memoryview(value).readonly
        except TypeError:
            return False
