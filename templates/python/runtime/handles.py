"""Handles, and memory, that close themselves."""

from __future__ import annotations

from ctypes import addressof, byref, c_void_p
from types import GenericAlias

from .arguments import Value
from .convert import boxed, keeping
from .ctype import POINTERS, address_of, is_pointer, is_record, pointer, pointer_at
from .members import Member
from .signatures import Signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, ClassVar, Generic, TypeVar

    from .wrappers import Source

    V = TypeVar("V")
else:
    # Importing `typing` takes longer than all the rest.
    V, Generic = 0, [object]


def _number(value: Any) -> int:
    if is_record(type(value)):
        return addressof(value)
    return value if isinstance(value, int) else address_of(value) or 0


class Owned(Generic[V]):
    """Closes its `value` on `close`, after `with`, or when it is collected.

    It passes wherever the value does. An invalid one is false, and is never closed.
    """

    _is_owned_: ClassVar[bool] = True
    #: The type of its address, if its destructor takes that. It never passes for one.
    _address_type_: Any = None
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, value: V, close: Any, is_valid: bool) -> None:
        self._handle_, self._close, self._is_valid = [value], close, is_valid

    @property
    def value(self) -> V:
        if not self._handle_:
            raise ValueError("this handle has been closed")
        return self._handle_[0]

    def detach(self) -> V:
        """The value, which is now the caller's to close."""
        try:
            return self._handle_.pop()
        except IndexError:
            raise ValueError("this handle has been closed") from None

    def close(self) -> None:
        """Doing so again does nothing."""
        try:
            # One step, so that of two threads only one gets it.
            value = self._handle_.pop()
        except IndexError:
            return
        if self._is_valid:
            self._close(value)

    def __del__(self) -> None:
        self.close()

    def __enter__(self) -> Owned[V]:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def _as_parameter_(self) -> c_void_p:
        return c_void_p(self.__index__())

    def __index__(self) -> int:
        return _number(self.value)

    def __bool__(self) -> bool:
        return self._is_valid and bool(self._handle_)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int) and self._handle_:
            return c_void_p(other).value == self._as_parameter_.value
        return self is other

    def __hash__(self) -> int:
        # That of the number which it equals. Kept, so that a set finds it once closed.
        number = self.__index__() if self._handle_ else id(self)
        return hash(vars(self).setdefault("_hashed", number))

    def __reduce__(self) -> Any:
        raise TypeError("a handle cannot be copied or pickled")

    def __repr__(self) -> str:
        return f"<Owned {hex(self) if self._handle_ else 'and closed'}>"


class Closer:
    """`function` frees any value but the `invalid` ones, maybe `by_address`."""

    def __init__(
        self, function: Any, invalid: Sequence[int] = (0,), by_address: bool = False
    ) -> None:
        self._native, self._invalid = function._native_, invalid
        self._by_address = by_address
        taken = self._native.params[0]
        held = taken._type_ if by_address else taken
        self._word = c_void_p if issubclass(held, POINTERS) else held
        #: What a result holds if the call leaves it alone.
        self.unset = invalid[0]
        self._call: Any = None

    def own(self, value: Any, argument: Any = None) -> Owned[Any]:
        """A value that equals `argument` is not closed, and keeps that argument alive."""
        word = self._word
        number = word(_number(value)).value
        is_valid = number not in [word(each).value for each in self._invalid]
        is_shared = argument is not None and word(_number(argument)).value == number
        owned = Owned(
            value, (lambda _: argument) if is_shared else self._close, is_valid
        )
        if self._by_address:
            owned._address_type_ = self._native.params[0]
        return owned

    def _close(self, value: Any) -> None:
        native = self._native
        if self._call is None:
            # Not the function's own signature: closing leaves the last error alone.
            params = [c_void_p if self._by_address else self._word]
            signature = Signature(native.returns, params, native.convention)
            self._call = signature.bind(native.address())
        number = _number(value)
        self._call(byref(self._word(number)) if self._by_address else number)


class Handle(Value):
    """A parameter. If it is `consumed`, the call closes it, maybe `by_address`."""

    def __init__(
        self,
        name: str,
        type_: Any,
        optional: bool = False,
        consumed: bool = False,
        by_address: bool = False,
    ) -> None:
        super().__init__(name, pointer(type_) if by_address else type_, optional)
        self._type, self._consumed, self._by_address = type_, consumed, by_address

    def local(self, position: int) -> str:
        return self.name

    def write(self, source: Source, position: int) -> None:
        name = self.name
        source.params.append((name, self.optional))
        converted = f"{source.known(self._convert)}({name})"
        if not is_pointer(self.ctype):
            converted = (
                f"{name} if {name}.__class__ is {source.known(int)} else {converted}"
            )
        source.passed.append(converted)

    def _convert(self, value: Any) -> Any:
        if isinstance(value, (str, bytes)):
            raise TypeError(f"{self.name} is a handle, which only its library makes")
        if hasattr(value, "_is_owned_"):
            value = _number(value.detach() if self._consumed else value.value)
        value = 0 if value is None else value
        if isinstance(value, int) and issubclass(self._type, POINTERS):
            value = pointer_at(self._type, value)
        return byref(boxed(self._type, value)) if self._by_address else value

    def receive(self, value: Any, call: Any) -> Any:
        return pointer_at(self.ctype, value) if is_pointer(self.ctype) else value


class HandleField:
    """A member over an integer, which keeps an `Owned` open as a pointer would."""

    def __init__(self, type_: Any) -> None:
        self.stored = type_

    def member(self, field: Any, name: str) -> Member:
        return Member(field, write=self._hold)

    def _hold(self, value: Any) -> Any:
        if hasattr(value, "_is_owned_"):
            return keeping(self.stored(value.__index__()), value)
        return 0 if value is None else value
