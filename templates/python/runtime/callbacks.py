"""Function pointers, to call and to implement."""

from __future__ import annotations

import ctypes
from _ctypes import CFuncPtr

from .ctype import address_of, is_record
from .signatures import carrier, receiver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .definitions import Entry
    from .signatures import Signature

_POINTERS = (ctypes._Pointer, CFuncPtr)


def callback(entry: Entry) -> type:
    signature: Signature = entry.builder()
    # Records by value may not be complete yet, so the real prototypes are made on use.
    base = signature.prototype(None, [])
    bound: dict[int, Any] = {}

    def new(cls: Any, target: Any = 0) -> Any:
        if isinstance(target, CFuncPtr) or not callable(target):
            pointer = base.__new__(cls, address_of(target) or 0)
            pointer._target_ = target
            return pointer
        native = _implement(signature, target, entry.name)
        address = address_of(native)
        if signature.foreign:
            address = signature.thunks().from_microsoft(address)
        # The cast keeps `native` alive wherever ctypes stores the pointer.
        holder = ctypes.cast((type(native) * 1)(native), ctypes.POINTER(cls))
        ctypes.cast(holder, ctypes.POINTER(ctypes.c_void_p))[0] = address
        return holder[0]

    def call(self: Any, *values: Any) -> Any:
        address = ctypes.c_void_p.from_buffer(self).value
        if not address:
            raise ValueError(f"this {entry.name} is null")
        if address not in bound:
            bound[address] = signature.bind(address)
        return bound[address](*values)

    def from_param(cls: Any, value: Any) -> Any:
        if value is None or isinstance(value, cls):
            return value
        raise TypeError(f"expected {entry.name}(function) or None, not {type(value)}")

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


def _implement(signature: Signature, function: Any, name: str) -> Any:
    returns = carrier(signature.returns)
    if is_record(returns):
        raise TypeError(f"ctypes cannot implement {name}, which returns a record")
    params = [carrier(param) for param in signature.params]
    receivers = [receiver(param) for param in signature.params]
    points = returns is not None and issubclass(returns, _POINTERS)
    if not points and not any(receivers):
        return signature.prototype(returns, params)(function)

    def converting(*values: Any) -> Any:
        pairs = zip(receivers, values, strict=True)
        result = function(*(read(value) if read else value for read, value in pairs))
        return address_of(result) if points else result

    return signature.prototype(ctypes.c_void_p if points else returns, params)(
        converting
    )
