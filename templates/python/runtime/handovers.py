"""Passes an object to a call: to borrow it, to take it over, or to add a reference."""

from __future__ import annotations

from ctypes import Array, addressof, c_void_p

from .ctype import is_owned, mistyped, number_in
from .owners import own
from .resources import owner_with
from .values import room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Use:
    """An argument that cannot be closed while this lives, which is until the call returns."""

    __slots__ = ("_as_parameter_", "_calls")

    def __init__(self, value: Any, calls: list[None]) -> None:
        self._as_parameter_, self._calls = value, calls
        calls.append(None)

    def __del__(self) -> None:
        self._calls.pop()


def required_object(value: Any, type_: Any, name: str) -> Any:
    """Convert an object that is not optional. C would crash on a null or invalid one."""
    if value is None:
        raise mistyped(name, type_.__name__, value)
    handle = type_._convert_(value, name)
    if is_owned(handle):
        if not handle:
            raise ValueError(
                f"{name} is invalid: the call that was to make it gave none"
            )
    elif not handle or (isinstance(handle, c_void_p) and not int(handle)):
        raise ValueError(
            f"{name} is null or invalid: get one from a function of the library"
        )
    return handle


def require_objects(values: Any, type_: Any, name: str) -> None:
    """Check each element of a slice of objects."""
    if isinstance(values, (list, tuple, Array)):
        for position, value in enumerate(values):
            required_object(value, type_, f"{name}[{position}]")


def can_be_freed(value: Any, type_: Any, name: str) -> bool:
    """Check the object that a destructor takes. An invalid owner has nothing to free."""
    if is_owned(value):
        value._require_open_(name)
        return bool(value)
    if value is None or isinstance(value, (int, type_)):
        required_object(value, type_, name)
    return True


def in_use(value: Any, name: str) -> Any:
    """Keep a callback or another thread from closing an object that a call is using."""
    if not is_owned(value):
        return value
    resource = value._resource_
    use = _Use(value, resource.calls)
    if not resource.is_open:
        del use
        raise ValueError(f"{name} has been closed")
    return use


def receiver(handle: Any) -> Any:
    """Check the `self` of a method. If it is owned, `required_object` checks it later."""
    if not is_owned(handle) and isinstance(handle, c_void_p) and not handle:
        raise ValueError(
            f"this {type(handle).__name__} is null: get one from a function of the library"
        )
    return handle


class Handover:
    """A handle that a call takes over. `destructor` is the symbol that would free it."""

    _given: Any = None

    def __init__(self, value: Any, type_: Any, name: str, destructor: str) -> None:
        self._as_parameter_ = number = number_in(type_._convert_(value, name))
        resource = (
            value._resource_ if is_owned(value) else owner_with(destructor, number)
        )
        if resource is not None and not resource.destructor:
            raise ValueError(f"{name} is borrowed, so it cannot be given away")
        if resource is not None and resource.dependants:
            raise ValueError(
                f"{name} cannot be given away while a child or a view needs it"
            )
        self.handle, self._resource, self._name = value, resource, name

    def in_use(self) -> Any:
        """The argument of a call that takes the handle over only if it succeeds."""
        calls = [] if self._resource is None else self._resource.calls
        return _Use(self._as_parameter_, calls)

    def complete(self) -> None:
        """Close the handle's owner without freeing it."""
        if self._resource is None:
            return
        if self._resource.take() is None:
            raise ValueError(f"{self._name} has been closed")
        # The library may run its closures for as long as it likes now.
        self._resource.closures = {}
        self._given = self._resource

    def __del__(self) -> None:
        # Its parents had to stay open until the call was over.
        if self._given is not None:
            self._given.leave_parents()


def add_ref(
    value: Any,
    function: Any,
    destructor: Any,
    by_address: bool = False,
    is_returned: bool = False,
    result: int | None = None,
) -> Any:
    """Add a reference to an object by calling `function`, and return a new owner for it.

    The new reference is the same handle, unless it `is_returned` or comes through the
    parameter at position `result`.
    """
    type_ = getattr(type(value), "_plain_", type(value))
    required_object(value, type_, "this handle")
    given, arguments = room(type_), [in_use(value, "this handle")]
    if result is not None:
        arguments.insert(result, addressof(given))
    returned = function.call(*arguments)
    if result is None:
        given = returned if is_returned else int(value)
    return own(given, type_, destructor, by_address, peers=[value])
