"""Owners that the user asks for, of handles whose destructor takes more than the handle."""

from __future__ import annotations

from .ctype import is_owned
from .handovers import required_object
from .owners import own
from .resources import Resource, lock, owner_with

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _Destructor:
    """Acts as both a `Function` and its `Destructor`, as far as an owner uses those."""

    def __init__(self, symbol: str, free: Callable[[int], Any], parent: Any) -> None:
        self.symbol, self.free, self.parent = symbol, free, parent

    def destructor(self, by_address: bool) -> _Destructor:
        return self


class _Scoped(Resource):
    def __del__(self) -> None:
        # The library may still use it, as a struct or a queued command holds only its number.
        if self.is_open:
            self.destructor.free = id
            # The handle stays, and so must the arguments that it keeps.
            self.is_abandoned = True
        super().__del__()


def scoped(
    handle: Any,
    function: Any,
    passed: tuple[str, ...],
    parent: Any = None,
    parent_type: Any = None,
) -> Any:
    """An owner that `with`, `close` or the destructor frees, and the collector never does.

    Each of the destructor's parameters is `passed` the "handle", the "parent" or "null".
    """
    type_ = getattr(type(handle), "_plain_", type(handle))
    required_object(handle, type_, "this handle")
    bare = None
    if parent_type:
        # An owner loses its number once it is closed, which may be before its children are.
        bare = parent_type(int(required_object(parent, parent_type, "parent")))

    def free(number: int) -> None:
        # A table refuses the very object that it has seen destroyed.
        same = handle if type(handle) is type_ and handle == number else type_(number)
        values = {"handle": same, "parent": bare, "null": None}
        function.raw(*(values[each] for each in passed))

    with lock:
        other = owner_with(function.symbol, int(handle))
        if is_owned(handle) or (other is not None and other.destructor.parent == bare):
            raise ValueError(f"this {type_.__name__} already has an owner")
        destructor = _Destructor(function.symbol, free, bare)
        parents = [parent] if parent_type else []
        return own(handle, type_, destructor, parents=parents, kind=_Scoped)
