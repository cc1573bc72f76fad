"""COM objects as arguments, in lists and in fields."""

from __future__ import annotations

from ctypes import addressof, c_void_p, sizeof

from .com import adopt, lend_object, share
from .guid import GUID
from .lending import lend
from .members import Declaration, address_at, member
from .memory import Loan, allocate, keep, loan_at, owner_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .lending import Access


def iid_of(interface: Any, name: str) -> Any:
    """The address of an interface's IID."""
    if not isinstance(interface, type) or "_natives_" not in vars(interface):
        raise TypeError(f"{name}: expected an interface, not {interface!r}")
    iid: GUID = interface.IID  # type: ignore[attr-defined]
    return addressof(iid)


class _Objects(Loan):
    """The addresses of a list of objects, which the callee may fill or replace."""

    addresses: Any
    interface: Any
    source: Any
    #: A reference to each object that the callee may release and replace.
    held: list[Any] | None = None

    def write_back(self) -> None:
        for position, held in enumerate(self.held or ()):
            address = self.addresses[position]
            if address != (held and held._this):
                if held:
                    del held._this
                self.source[position] = adopt(self.interface, address)
            elif not held:
                self.source[position] = None
        self.held = None


def lend_objects(
    value: Any, interface: Any, name: str, access: Access, is_read: bool = True
) -> Any:
    """A loan of the addresses of objects. Unless it `is_read`, the callee only fills it."""
    if not isinstance(value, (list, tuple)):
        return lend(value, c_void_p, name, access)
    if access == "out" and not isinstance(value, list):
        raise TypeError(f"{name} is written to, and a tuple cannot be")
    width = sizeof(c_void_p)
    loan = allocate(_Objects, width * (len(value) + 1), width)
    loan.count, loan.width, loan.interface = len(value), width, interface
    loan.source = value if isinstance(value, list) else list(value)
    loan.addresses = (c_void_p * len(value)).from_address(addressof(loan))
    if is_read:
        loan.addresses[:] = [lend_object(each, interface, name) for each in value]
    if access in ("any", "out"):
        loan.held = [share(interface, address) for address in loan.addresses]
    return loan


class ObjectField(Declaration):
    def __init__(self, interface: Callable[[], Any]) -> None:
        super().__init__(c_void_p)
        self._interface = interface

    def attribute(self, record: Any, name: str, places: dict[str, Any]) -> Any:
        offset, title = places[name].offset, f"{record.__name__}.{name}"

        def read(record: Any) -> Any:
            found = share(self._interface(), address := address_at(record, offset))
            if address and hasattr(type(owner := owner_of(record)), "_lent_at_"):
                found._member_ = owner._lend_(addressof(record) + offset)
            return found

        def write(record: Any, value: Any) -> None:
            address = lend_object(value, self._interface(), title)
            held = (
                loan_at(address, value._hold_()) if hasattr(value, "_hold_") else None
            )
            c_void_p.from_address(location := addressof(record) + offset).value = (
                address
            )
            keep(owner_of(record), location, held)

        return member(places[name], read, write)


def object_field(interface: Callable[[], Any]) -> Any:
    """A field that points at a COM object. The record holds a reference to the object."""
    return ObjectField(interface)
