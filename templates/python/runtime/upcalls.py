"""A native call of a Python method: a wrapper's steps, the other way round."""

from __future__ import annotations

import ctypes
from ctypes import c_void_p

from .ctype import POINTERS, is_pointer, unboxed
from .errors import ComError
from .hresult import E_POINTER
from .signatures import Signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .methods import Method
    from .wrappers import Role


class Upcall:
    """One call, as the roles see it."""

    def __init__(self, title: str, roles: list[Role], values: tuple[Any, ...]) -> None:
        self.title, self.roles, self.values = title, roles, values
        #: Steps that hand something over, taken only once every result is good.
        self.grants: list[Callable[[], object]] = []

    def absent(self, role: Role) -> None:
        if not role.optional:
            raise ComError(E_POINTER, self.title)

    def arguments(self) -> list[Any]:
        pairs = list(zip(self.roles, self.values, strict=False))
        for role, room in pairs:
            if room and hasattr(role, "clear"):
                role.clear(room)
        for role, room in pairs:
            if role.is_given and not room:
                self.absent(role)
        return [role.receive(value, self) for role, value in pairs if role.is_taken]

    def finish(self, result: Any, kept: dict[Any, Any]) -> Any:
        """Write the results, and give the return value."""
        *params, returns = self.roles
        given = [(r, v) for r, v in zip(params, self.values, strict=True) if r.is_given]
        if returns.is_given:
            given.insert(0, (returns, True))
        if len(given) > 1 and not (
            isinstance(result, tuple) and len(result) == len(given)
        ):
            names = ", ".join(role.name or "its return value" for role, _ in given)
            raise TypeError(f"{self.title} must give {names}; it gave {result!r}")
        results = result if len(given) > 1 else [result]
        boxes = [
            role.deliver(value, room, self)
            for (role, room), value in zip(given, results, strict=False)
        ]
        for grant in self.grants:
            grant()
        for (role, room), box in zip(given, boxes, strict=True):
            if isinstance(box, POINTERS) or box._objects:
                # What a result points at lasts until the method's next call.
                kept[role] = box
            if room and role is not returns:
                ctypes.memmove(room, ctypes.byref(box), ctypes.sizeof(box))
        if not returns.is_given:
            return None
        return boxes[0] if isinstance(boxes[0], POINTERS) else unboxed(None, boxes[0])


def serve(method: Method, owner: str, name: str, object_at: Any) -> Any:
    """The function pointer for a slot. `OWNER_NAME` comes before `NAME`."""
    title, qualified = f"{owner}.{name}", f"{owner}_{name}"
    roles, record = method.roles, method.through_pointer
    failed = roles[-1].failed  # type: ignore[attr-defined]

    def handle(this: int, *values: Any) -> Any:
        self, call = object_at(this), Upcall(title, roles, values)
        arguments = call.arguments()
        handler = getattr(self, qualified, None) or getattr(self, name)
        if hasattr(handler, "_native_"):
            raise NotImplementedError(title)
        return call.finish(handler(*arguments), self._native_.kept)

    def through_pointer(this: int, room: int, *values: Any) -> int:
        size = ctypes.sizeof(record)
        ctypes.memset(room, 0, size)
        try:
            ctypes.memmove(room, ctypes.byref(handle(this, *values)), size)
        except BaseException as error:
            failed(error)
        return room

    native = method.signature
    params = [c_void_p if is_pointer(param) else param for param in native.params]
    signature = Signature(native.returns, params, native.convention)
    return signature.implement(through_pointer if record else handle, failed)
