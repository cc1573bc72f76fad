"""Methods, each built when it is first looked up."""

from __future__ import annotations

import ctypes
from ctypes import c_void_p

from .ctype import is_record
from .definitions import Entry
from .settings import COM
from .signatures import Signature
from .target import WINDOWS
from .wrappers import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .wrappers import Role

_MICROSOFT = COM == "microsoft" or (COM == "target" and WINDOWS)
VTABLE = ctypes.POINTER(c_void_p)


class Method(dict[int, "Any"]):
    """Maps the address in a vtable's slot to something that calls it."""

    roles: list[Role]

    def __init__(self, returns: Any, params: list[Any]) -> None:
        #: The record that it returns through a pointer after `this`.
        self.through_pointer: Any = (
            returns if _MICROSOFT and is_record(returns) else None
        )
        if self.through_pointer:
            returns, params = c_void_p, [ctypes.POINTER(returns), *params]
        convention = "microsoft" if _MICROSOFT else "system"
        self.signature = Signature(returns, [c_void_p, *params], convention)

    def __missing__(self, address: int) -> Any:
        if not address:
            raise ValueError("this method's slot in the vtable is null")
        function, record = self.signature.bind(address), self.through_pointer

        def through_pointer(this: int, *values: Any) -> Any:
            result = record.__new__(record)
            function(this, result, *values)
            return result

        self[address] = through_pointer if record else function
        return self[address]


class LazyMethod(Entry):
    """Replaces itself with the method when that is first looked up."""

    def __init__(self, module: str, name: str, options: Any) -> None:
        super().__init__(module, name, _method, options)

    def __set_name__(self, owner: type, name: str) -> None:
        self.options["owner"] = owner
        vars(owner)["_natives_"][name] = None

    def __get__(self, instance: object, owner: Any = None) -> Any:
        return self.get().__get__(instance, owner)


def _method(entry: Entry, owner: Any, slot: int, deprecated: str | None = None) -> Any:
    *params, returns = roles = entry.builder()
    native = Method(returns.ctype, [role.ctype for role in params])
    native.roles = roles
    call = wrap(entry, roles, native, owner.__name__, slot)
    owner._natives_[entry.name] = slot, native
    setattr(owner, entry.name, call)
    return call


def native_of(owner: Any, name: str) -> tuple[int, Method]:
    # Looking the wrapper up builds the native method too.
    getattr(owner, name)
    return owner._natives_[name]  # type: ignore[no-any-return]


class RawMethods:
    def __init__(self, target: Any = None) -> None:
        self.__target__ = target

    def __get__(self, instance: object, owner: type) -> RawMethods:
        return RawMethods(instance)

    def __getattr__(self, name: str) -> Any:
        target = self.__target__
        bases = type(target).__mro__
        owner = next((b for b in bases if name in vars(b).get("_natives_", ())), None)
        if owner is None:
            raise AttributeError(f"{type(target).__name__} has no method {name!r}")
        slot, native = native_of(owner, name)

        def call(*values: Any) -> Any:
            this = target._pointer_(owner)
            function = native[VTABLE.from_address(this)[slot]]
            return native.signature.received(function(this, *values))

        return call
