"""Arguments that a library goes on using until a handle is destroyed."""

from __future__ import annotations

from .ctype import number_in
from .resources import retained_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def retain(
    handle: Any, destructor: str, lent: Any, name: str, is_written: bool
) -> None:
    """Keep an argument alive for a handle. An invalid handle keeps nothing."""
    if not handle:
        return
    if is_written and getattr(lent, "is_copy", False):
        raise TypeError(
            f"{name} is written to after the call, so it cannot be a copy:"
            " pass a ctypes array or a writable buffer"
        )
    retained_arguments.setdefault((destructor, number_in(handle)), []).append(lent)


def keeper_key(handle: Any, destructor: str) -> tuple[str, int]:
    """The key for `release`. Take it before the call, since closing clears an owner's number."""
    return destructor, number_in(handle)


def release(key: tuple[str, int]) -> None:
    retained_arguments.pop(key, None)
