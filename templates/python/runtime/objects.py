"""The roles of objects: those that are lent to a call, and those that it gives."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, c_void_p

from .com import IUnknown, add_reference, adopt, lend, query, share
from .convert import keeping
from .guid import GUID
from .members import Member
from .slices import Slice
from .wrappers import Role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .wrappers import Source


class Object(Role):
    """Borrowed for the call. An implementation gets a reference of its own."""

    ctype = c_void_p

    def __init__(self, name: str, interface: Any, optional: bool = False) -> None:
        self.name, self._interface, self.optional = name, interface, optional

    def write(self, source: Source, position: int) -> None:
        name, kind = self.name, source.known(self._interface)
        source.params.append((name, self.optional))
        other = f"{source.known(lend)}({kind}, {name})"
        source.passed.append(f"{name}._this if {name}.__class__ is {kind} else {other}")

    def receive(self, value: Any, call: Any) -> Any:
        return share(self._interface, value)


class NewObject(Role):
    """An `out` parameter. It comes with a reference, unless it is `borrowed`."""

    ctype = POINTER(c_void_p)
    is_taken, is_given = False, True

    def __init__(
        self, name: str, interface: Any, optional: bool = False, borrowed: bool = False
    ) -> None:
        self.name, self._interface, self.optional = name, interface, optional
        self._borrowed = borrowed

    def write(self, source: Source, position: int) -> None:
        room, kind = f"_{position}", self._kind(source)
        source.before.append(f"{room} = {source.known(c_void_p)}()")
        source.passed.append(f"{source.known(ctypes.byref)}({room})")
        if self._borrowed:
            source.results.append(
                (f"{source.known(share)}({kind}, {room}.value)", False)
            )
            return
        source.after.append(f"{room} = {source.known(adopt)}({kind}, {room}.value)")
        source.undo.append(f"{room} = None")
        source.results.append((room, False))

    def _kind(self, source: Source) -> str:
        return source.known(self._interface)

    def clear(self, room: int) -> None:
        c_void_p.from_address(room).value = None

    def deliver(self, result: Any, room: Any, call: Any) -> Any:
        address = lend(self._interface, result)
        if self._borrowed or not hasattr(self._interface, "_is_unknown_"):
            return keeping(c_void_p(address), result)
        if address and room:
            call.grants.append(lambda: result and add_reference(address))
        return c_void_p(address)


class Request(NewObject):
    """An object of the interface that the parameter `iid` names."""

    def __init__(
        self, name: str, iid: str, optional: bool = False, borrowed: bool = False
    ) -> None:
        super().__init__(name, IUnknown, optional, borrowed)
        self._iid = iid

    def _kind(self, source: Source) -> str:
        return self._iid

    def deliver(self, result: Any, room: Any, call: Any) -> Any:
        if result is not None:
            iid = GUID.from_address(
                call.values[self.position_of(self._iid, call.roles)]
            )
            result = adopt(IUnknown, query(lend(IUnknown, result), iid, call.title))
        return super().deliver(result, room, call)


class Iid(Role):
    """The user names an interface, and an implementation gets its IID."""

    ctype = POINTER(GUID)

    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, source: Source, position: int) -> None:
        source.params.append((self.name, False))
        source.passed.append(f"{source.known(_iid_of)}({self.name})")

    def receive(self, value: Any, call: Any) -> Any:
        return (
            GUID.from_buffer_copy(GUID.from_address(value))
            if value
            else call.absent(self)
        )


def _iid_of(interface: Any) -> GUID:
    if not isinstance(interface, type) or "_natives_" not in vars(interface):
        raise TypeError(f"expected an interface such as IUnknown, not {interface!r}")
    iid = interface.IID  # type: ignore[attr-defined]
    return iid if isinstance(iid, GUID) else GUID.from_buffer_copy(iid)


class Objects(Slice):
    """A list of objects. If it is `out`, the callee fills it."""

    def __init__(self, name: str, interface: Any, *length: Any, **options: Any) -> None:
        super().__init__(name, c_void_p, *length, **options)
        self._interface = interface

    def elements(self, value: Any) -> tuple[Any, int]:
        if not isinstance(value, (list, tuple)):
            return super().elements(value)
        addresses = (c_void_p * len(value))()
        if self.direction != "out":
            addresses[:] = [lend(self._interface, element) for element in value]
        elif not isinstance(value, list):
            raise TypeError(f"{self.name} is written to, and a tuple cannot be")
        if self.direction == "inout":
            # The callee releases an object that it replaces, so each gets a reference.
            vars(addresses)["held"] = [share(self._interface, a) for a in addresses]
        return addresses, len(value)

    def refill(self, value: Any, elements: Any) -> None:
        if self.direction == "out" and isinstance(value, list):
            value[:] = [adopt(self._interface, address) for address in elements]
        for index, held in enumerate(getattr(elements, "held", ())):
            if elements[index] != (held and held._this):
                if held:
                    del held._this
                replacement = adopt(self._interface, elements[index])
                if isinstance(value, list):
                    value[index] = replacement

    def receive(self, value: Any, call: Any) -> Any:
        addresses = super().receive(value, call)
        if addresses is None:
            return None
        if self.direction != "out":
            return [share(self._interface, address) for address in addresses]
        objects = addresses[:] = [None] * len(addresses)

        def hand_over() -> None:
            addresses[:] = [lend(self._interface, element) for element in objects]
            if hasattr(self._interface, "_is_unknown_"):
                for address in filter(None, addresses):
                    add_reference(address)

        call.grants.append(hand_over)
        return objects


class ObjectField:
    """A member that holds a reference to what it is given."""

    stored = c_void_p

    def __init__(self, interface: Any) -> None:
        self._interface = interface

    def member(self, field: Any, name: str) -> Member:
        return Member(field, lambda this: share(self._interface, this), self._hold)

    def _hold(self, value: Any) -> Any:
        address = c_void_p(lend(self._interface, value))
        return keeping(address, value._hold_() if hasattr(value, "_hold_") else None)
