"""The roles of parameters that pass COM objects. See roles.py for the others."""

from __future__ import annotations

from ctypes import c_void_p

from .com import IUnknown, add_reference, adopt, lend_object, query, share
from .guid import GUID
from .roles import Slice, Value, _Pointer
from .values import boxed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .upcalls import Upcall


class Object(Value):
    """A COM object that the call borrows. An implementation gets a reference of its own."""

    def __init__(self, name: str, interface: Any) -> None:
        super().__init__(name, c_void_p)
        self._interface = interface

    def receive(self, value: Any, call: Upcall) -> Any:
        return share(self._interface, value)


class Objects(Slice):
    """A list of objects. Unless it `is_read`, the implementation fills it."""

    def __init__(
        self,
        name: str,
        interface: Any,
        *rest: Any,
        is_read: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(name, c_void_p, *rest, **options)
        self._interface, self._is_read = interface, is_read

    def receive(self, value: Any, call: Upcall) -> Any:
        addresses, interface = super().receive(value, call), self._interface
        if addresses is None:
            return None
        if self._is_read:
            return [share(interface, address) for address in addresses]
        objects = addresses[:] = [None] * len(addresses)

        def hand_over() -> None:
            addresses[:] = [lend_object(each, interface, self.name) for each in objects]
            if hasattr(interface, "_is_unknown_"):
                for address in filter(None, addresses):
                    add_reference(address)

        call.grants.append(hand_over)
        return objects


class ObjectResult(_Pointer):
    """An `out` parameter. The object comes with a reference, unless it is `borrowed`."""

    is_taken, is_given = False, True

    def __init__(
        self, name: str, interface: Any, optional: bool = False, borrowed: bool = False
    ) -> None:
        super().__init__(name, c_void_p, "any", optional)
        self._interface, self._borrowed = interface, borrowed

    def clear(self, room: int) -> None:
        c_void_p.from_address(room).value = None

    def deliver(self, result: Any, room: Any, call: Upcall) -> Any:
        address = lend_object(result, self._interface, self.name)
        if self._borrowed or not hasattr(self._interface, "_is_unknown_"):
            call.results.keep(result)
        elif address and room:
            call.grants.append(lambda: result and add_reference(address))
        return boxed(c_void_p, address, self.name)


class Request(ObjectResult):
    """An object of the interface that the parameter `iid` names."""

    def __init__(
        self, name: str, iid: str, optional: bool = False, borrowed: bool = False
    ) -> None:
        super().__init__(name, IUnknown, optional, borrowed)
        self._iid = iid

    def deliver(self, result: Any, room: Any, call: Upcall) -> Any:
        if result is not None:
            iid = GUID.from_address(call.sibling(self._iid)[1])
            this = lend_object(result, IUnknown, self.name)
            result = adopt(IUnknown, query(this, iid, call.title))
        return super().deliver(result, room, call)


class Iid(_Pointer):
    """The caller names an interface, and an implementation gets its IID."""

    def __init__(self, name: str) -> None:
        super().__init__(name, GUID, "in")

    def receive(self, value: Any, call: Upcall) -> Any:
        if not value:
            return call.absent(self)
        return GUID.from_buffer_copy(GUID.from_address(value))
