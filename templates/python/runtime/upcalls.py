"""Calls from C into a method that Python implements. They undo a wrapper's conversions."""

from __future__ import annotations

import ctypes
import sys

from .callback_errors import defer
from .callbacks import Results
from .ctype import c_hresult
from .errors import E_POINTER, ComError, code_for, is_com_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .functions import Routine


class Upcall:
    """One call, as the parameters of roles.py see it. `values` are C's arguments."""

    #: For each writable copy: C's memory, the copy, and the bytes that both began with.
    _copies: Sequence[tuple[Any, bytearray, bytes]] = ()

    def __init__(
        self, title: str, method: Routine, values: tuple[Any, ...], results: Results
    ) -> None:
        self.title, self.results, self._returns = title, results, method.returns
        self._pairs = list(zip(method.params, values, strict=True))
        #: The steps that hand ownership to C. They run only once every result has been
        #: converted.
        self.grants: list[Callable[[], object]] = []

    def sibling(self, name: str) -> tuple[Any, Any]:
        """Another parameter, and its argument."""
        return next(pair for pair in self._pairs if pair[0].name == name)

    def absent(self, param: Any) -> None:
        if not param.optional:
            raise ComError(E_POINTER, self.title)

    def copy_of(self, memory: Any, is_written: bool) -> bytearray:
        """A copy of C's memory. If it `is_written`, `write_back` gives C the changes."""
        copy = bytearray(memoryview(memory))
        if is_written:
            self._copies = [*self._copies, (memory, copy, bytes(copy))]
        return copy

    def write_back(self) -> None:
        """Copy Python's changes to C. Unchanged memory is not written, as it may be read-only."""
        for memory, copy, before in self._copies:
            if copy != before:
                ctypes.memmove(memory, bytes(copy), len(before))

    def arguments(self) -> list[Any]:
        for param, room in self._pairs:
            if param.is_given and room:
                param.clear(room)
        for param, room in self._pairs:
            if param.is_given and not room:
                self.absent(param)
        return [p.receive(value, self) for p, value in self._pairs if p.is_taken]

    def returned(self, result: Any) -> Any:
        return self._returns.deliver(result, self)

    def finish(self, result: Any) -> Any:
        """Write the results, and give the return value."""
        returns = self._returns
        given = [(param, room) for param, room in self._pairs if param.is_given]
        names = ["its return value"] * returns.is_given + [p.name for p, _ in given]
        is_tuple = isinstance(result, tuple) and len(result) == len(names)
        if len(names) > 1 and not is_tuple:
            wanted = ", ".join(names)
            raise TypeError(f"{self.title} must give {wanted}; it gave {result!r}")
        values = list(result) if len(names) > 1 else [result]
        if returns.is_given:
            returned = self.returned(values.pop(0))
        else:
            returned = self.results.returned(None, returns.type, self.title)
        boxes = [
            (room, param.deliver(value, room, self))
            for (param, room), value in zip(given, values, strict=False)
        ]
        for grant in self.grants:
            grant()
        for room, box in boxes:
            if room:
                ctypes.memmove(room, box, box.width)
        return returned


def _failure(error: BaseException, returns: Any) -> Any:
    """What the caller gets for an exception."""
    if returns is not c_hresult:
        if not isinstance(error, NotImplementedError):
            defer(error)
        return Results().returned(None, returns, "")
    if not isinstance(error, Exception):
        defer(error)
    elif not (
        is_com_error(error) or isinstance(error, (NotImplementedError, MemoryError))
    ):
        sys.excepthook(type(error), error, error.__traceback__)
    return code_for(error)


def serve(method: Any, owner: str, name: str, object_at: Any) -> Any:
    """The function pointer for a vtable's slot. It calls `Owner_Name`, or failing that `Name`."""
    title, qualified = f"{owner}.{name}", f"{owner}_{name}"

    def handle(this: int, *values: Any) -> Any:
        try:
            self = object_at(this)
            call = Upcall(title, method, values, self._native_.results)
            arguments = call.arguments()
            handler = getattr(self, qualified, None) or getattr(self, name)
            if hasattr(handler, "_native_"):
                raise NotImplementedError(title)
            try:
                return call.finish(handler(*arguments))
            finally:
                call.write_back()
        except BaseException as error:
            return _failure(error, method.returns.type)

    def through_pointer(this: int, room: int, *values: Any) -> int:
        record = handle(this, *values)
        ctypes.memmove(room, ctypes.addressof(record), ctypes.sizeof(record))
        return room

    if method.through_pointer:
        return method.signature.implement(through_pointer, filled=method.returns.type)
    return method.signature.implement(handle)
