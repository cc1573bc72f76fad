"""The declarations of the methods of interfaces."""

from __future__ import annotations

import ctypes
from ctypes import c_void_p
from functools import cached_property

from .ctype import is_record
from .functions import Routine
from .settings import COM
from .signatures import Signature
from .target import ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_MICROSOFT = (ROW.com if COM == "target" else COM) == "microsoft"
VTABLE = ctypes.POINTER(c_void_p)
_COUNTING = {"AddRef": 1, "Release": -1}


class _Bound(dict[int, "Any"]):
    """Maps the address in a vtable's slot to a function that calls it."""

    def __init__(self, method: Method) -> None:
        self._method = method

    def __missing__(self, address: int) -> Any:
        if not address:
            raise ValueError("this method's slot in the vtable is null")
        return self.setdefault(address, self._method.bind(address))


class Method(Routine):
    """A COM method. `at[address]` calls it with `this` and arguments that are already checked."""

    def __init__(
        self, slot: int, declare: Callable[[], Sequence[Any]], keep_gil: bool = False
    ) -> None:
        super().__init__(declare)
        self.slot, self._keep_gil = slot, keep_gil
        self.at = _Bound(self)

    @cached_property
    def through_pointer(self) -> Any:
        """The record that it returns through a pointer after `this`, if it does."""
        returns = self.returns.type
        return returns if _MICROSOFT and is_record(returns) else None

    @cached_property
    def signature(self) -> Signature:
        if self.bridge and self.bridge.is_needed:
            raise TypeError(f"ctypes cannot implement {self.bridge.key}")
        returns, params = self.returns.type, [param.passed for param in self.params]
        if self.through_pointer:
            returns, params = c_void_p, [c_void_p, *params]
        convention = "microsoft" if _MICROSOFT else "system"
        return Signature(
            returns, [c_void_p, *params], convention, False, self._keep_gil
        )

    def bind(self, address: int) -> Any:
        if self.bridge and self.bridge.is_needed:
            params = [c_void_p, *(param.passed for param in self.params)]
            return self.bridge.bind(
                address, self.returns.type, params, False, self._keep_gil
            )
        function, record = self.signature.bind(address), self.through_pointer

        def through_pointer(this: int, *arguments: Any) -> Any:
            result = record.__new__(record)
            function(this, ctypes.addressof(result), *arguments)
            return result

        return through_pointer if record else function


class RawMethods:
    """The methods of an object, with C's own parameters and results."""

    def __init__(self, target: Any = None) -> None:
        self.__target = target

    def __get__(self, instance: object, owner: type) -> RawMethods:
        return RawMethods(instance)

    def __getattr__(self, name: str) -> Any:
        target = self.__target
        bases = type(target).__mro__
        owner: Any = next(
            (b for b in bases if name in vars(b).get("_natives_", ())), None
        )
        if owner is None:
            raise AttributeError(f"{type(target).__name__} has no method {name!r}")
        method = owner._natives_[name]

        def call(*values: Any) -> Any:
            this = target._pointer_(owner)
            if (member := vars(target).get("_member_")) and name in _COUNTING:
                member.count(_COUNTING[name])
            function = method.at[VTABLE.from_address(this)[method.slot]]
            return method.call_raw(
                lambda *arguments: function(this, *arguments), values
            )

        return call
