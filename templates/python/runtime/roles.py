"""What each parameter is to the Python code that C calls: a method or a closure.

Generated code declares its parameters with these. See upcalls.py for their use.
"""

from __future__ import annotations

import ctypes
from ctypes import c_char, c_void_p, sizeof

from .arguments import LARGEST_ID
from .callbacks import arrived
from .ctype import c_hresult, ctype, is_owned, is_pointer, is_record, pointer
from .errors import ComError
from .functions import Param, Returns
from .sequences import array, span
from .strings import read_text
from .values import boxed, is_reference, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .lending import Access
    from .upcalls import Upcall


class Value(Param):
    """A plain parameter. A pointer to a record arrives as the record itself."""

    #: Whether an implementation gets it as an argument, and whether it returns it as a
    #: result.
    is_taken, is_given = True, False
    optional = False

    def receive(self, value: Any, call: Upcall) -> Any:
        """What an implementation gets for C's argument. A pointer comes as its address."""
        if not is_pointer(self.type):
            return arrived(value, self.type)
        if not value:
            return None
        target = self.type._type_
        typed = span(target, value, None)
        return typed.contents if is_record(target) and sizeof(target) else typed

    def clear(self, room: int) -> None:
        """Initialise the memory of an `out` parameter, in case the method fails."""

    def deliver(self, result: Any, room: Any, call: Upcall) -> Any:
        """A loan of what C gets for an implementation's result."""
        raise NotImplementedError


class Zero(Value):
    is_taken = False


class _Pointer(Value):
    def __init__(
        self,
        name: str,
        element: Any,
        access: Access = "any",
        optional: bool = False,
        by_reference: bool = False,
    ) -> None:
        type_ = pointer(element) if element else c_void_p
        super().__init__(name, type_, access, by_reference=by_reference)
        self.element, self.optional = element, optional


class Reference(_Pointer):
    def receive(self, value: Any, call: Upcall) -> Any:
        if not value:
            return call.absent(self)
        if self.access in ("in", "copy") or is_record(self.element):
            return load(self.element, None, value)
        return ctype(self.element).from_address(value)


class Text(_Pointer):
    def receive(self, value: Any, call: Upcall) -> Any:
        return read_text(value, self.element)


class TextOrId(Text):
    def receive(self, value: Any, call: Upcall) -> Any:
        return value if value and value <= LARGEST_ID else super().receive(value, call)


class Slice(_Pointer):
    """A slice. `length` is a parameter's name or a number. With no `element`, it is bytes."""

    def __init__(
        self,
        name: str,
        element: Any,
        access: Access,
        length: str | int,
        optional: bool = False,
        in_bytes: bool = False,
    ) -> None:
        super().__init__(name, element, access, optional)
        self._length, self._in_bytes = length, in_bytes

    def _count(self, call: Upcall) -> int:
        if isinstance(self._length, int):
            return self._length
        param, value = call.sibling(self._length)
        size: int = param.read(value)
        if size < 0:
            raise ValueError(f"the length of {self.name} is {size}")
        return size // sizeof(ctype(self.element)) if self._in_bytes else size

    def receive(self, value: Any, call: Upcall) -> Any:
        count = self._count(call) if value or not self.optional else 0
        if not value and (count or self.optional):
            return call.absent(self)
        unit = ctype(self.element) or c_char
        elements = load(array(unit, count), None, value) if count else array(unit, 0)()
        if is_reference(unit) or not issubclass(unit, ctypes._SimpleCData):
            return elements
        # Python may keep numbers, or a view of them, for longer than C lends them.
        is_written = self.access not in ("in", "copy")
        copy = call.copy_of(elements, is_written)
        if unit not in (c_char, ctypes.c_uint8):
            return array(unit, count).from_buffer(copy)
        return memoryview(copy) if is_written else memoryview(copy).toreadonly()


class Length(Value):
    """The length of one or more slices. If it is `mutable`, its new value is a result."""

    is_taken, optional = False, True

    def __init__(
        self, name: str, type_: Any, by_pointer: bool = False, mutable: bool = False
    ) -> None:
        super().__init__(name, pointer(type_) if by_pointer else type_)
        self._number, self._by_pointer, self.is_given = type_, by_pointer, mutable

    def read(self, value: Any) -> int:
        if self._by_pointer:
            value = load(self._number, None, value) if value else 0
        return int(value)

    def deliver(self, result: Any, room: Any, call: Upcall) -> Any:
        return boxed(self._number, result, self.name)


def _hand_over(result: Any, name: str, call: Upcall) -> Any:
    """Hand over a result that the caller will free."""
    if isinstance(result, (str, bytes, list, tuple)):
        raise TypeError(f"the caller frees {name}: give its address")
    if is_owned(result):
        call.grants.append(result.detach)
        return int(result)
    return result


class Result(_Pointer):
    """An `out` parameter. If it is `owned`, the caller frees it."""

    is_taken, is_given = False, True

    def __init__(
        self, name: str, element: Any, optional: bool = False, owned: bool = False
    ) -> None:
        super().__init__(name, element, "any", optional)
        self._is_owned = owned

    def deliver(self, result: Any, room: Any, call: Upcall) -> Any:
        type_ = self.element
        if self._is_owned and room and hasattr(type_, "_to_give_"):
            result = type_._to_give_(result, self.name, call.grants)
        elif self._is_owned and room:
            result = _hand_over(result, self.name, call)
        if isinstance(result, int) and is_pointer(type_):
            type_ = c_void_p
        return call.results.box(result, type_, self.name)


class Gives(Returns):
    """The return value. Unless it is `kept` as a result, it only says whether the call failed."""

    def __init__(self, type_: Any, kept: bool = True, owned: bool = False) -> None:
        super().__init__(type_)
        self.is_given, self._is_owned = kept and type_ is not None, owned

    def deliver(self, result: Any, call: Upcall) -> Any:
        name = f"the result of {call.title}"
        if self._is_owned:
            result = _hand_over(result, name, call)
        if result is None and not (self.type is c_hresult or is_reference(self.type)):
            raise TypeError(f"{call.title} gave no result")
        returned = call.results.returned(result, self.type, name)
        if self.type is c_hresult and ctypes.c_int32(returned).value < 0:
            raise ComError(returned)
        return returned
