"""Function pointers, to call and to implement."""

from __future__ import annotations

from _ctypes import CFuncPtr

from .convert import keeping
from .ctype import address_of, pointer_at
from .signatures import carrier, report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .definitions import Entry
    from .signatures import Signature


def callback(entry: Entry, failed: Any = report) -> type:
    """`failed` gives the result when a Python function raises."""
    signature: Signature = entry.builder()
    # Records by value may not be complete yet, so the real prototypes are made on use.
    base = signature.prototype(None, [])
    bound: dict[int, Any] = {}
    #: A library may call back at any time, so a bare function is never let go of.
    pinned: dict[Any, Any] = {}

    def new(cls: Any, target: Any = 0) -> Any:
        if callable(target) and not isinstance(target, CFuncPtr):
            target = signature.implement(target, failed)
        return keeping(pointer_at(cls, address_of(target)), target)

    def call(self: Any, *values: Any) -> Any:
        address = address_of(self)
        if not address:
            raise ValueError(f"this {entry.name} is null")
        if address not in bound:
            bound[address] = signature.bind(address)
        return signature.received(bound[address](*values))

    def from_param(cls: Any, value: Any) -> Any:
        if value is None or isinstance(value, cls):
            return value
        if isinstance(value, (int, CFuncPtr)):
            return cls(value)
        if not callable(value):
            raise TypeError(f"expected a function or None, not {type(value).__name__}")
        key = value if value.__hash__ else id(value)
        return pinned.get(key) or pinned.setdefault(key, cls(value))

    namespace = entry.namespace()
    namespace.update(
        _flags_=base._flags_,
        _restype_=carrier(signature.returns),
        _argtypes_=tuple(map(carrier, signature.params)),
        __new__=new,
        __call__=call,
        from_param=classmethod(from_param),
    )
    return type(entry.name, (base,), namespace)
