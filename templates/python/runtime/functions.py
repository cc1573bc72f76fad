"""The declarations of native functions, which are bound at their first call."""

from __future__ import annotations

import ctypes
import sys
from functools import cache, cached_property
from importlib import import_module

from .callback_errors import pending as _callback_errors
from .callback_errors import raise_callback_error
from .ctype import is_pointer, is_record
from .signatures import ByReference, Signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    from typing_extensions import deprecated as deprecated

    from .lending import Access
    from .library import Library
    from .parts import Parts

    F = TypeVar("F", bound=Callable[..., Any])


def _runtime(file: str) -> Any:
    """Import another runtime module late, since a call of plain numbers does not need it."""
    return sys.modules.get(f"{__package__}.{file}") or import_module(
        f".{file}", __package__
    )


def _is_record_pointer(type_: Any) -> bool:
    return is_pointer(type_) and is_record(type_._type_)


class Param:
    """A parameter as C declares it. `access` says what C does with the memory behind a pointer.

    With `by_reference`, ctypes is passed the record itself, which is quickest, or a `typed`
    loan.
    """

    def __init__(
        self,
        name: str,
        type_: Any,
        access: Access = "any",
        scope: str = "",
        by_reference: bool = False,
    ) -> None:
        self.name, self.type, self.access, self.scope = name, type_, access, scope
        self.passed = ByReference(type_) if by_reference else type_

    def convert(self, value: Any) -> Any:
        if self.scope:
            return self.type._convert_(value, self.name, self.scope)
        argument = _runtime("values").convert(value, self.type, self.name, self.access)
        if isinstance(self.passed, ByReference):
            return _runtime("arguments").typed(argument, self.type._type_)
        return argument


class Returns:
    """The last part of a declaration: the type of the return value, or None."""

    def __init__(self, type_: Any) -> None:
        self.type = type_


class Routine:
    """A function, a method or a callback. `declare` gives each `Param`, and then `Returns`."""

    #: Its `Compiled` and its `Bridge`, if the package has an extension with those.
    compiled: Any = None
    bridge: Any = None

    def __init__(self, declare: Callable[[], Sequence[Any]]) -> None:
        self._declare = declare

    @cached_property
    def _declared(self) -> Sequence[Any]:
        return self._declare()

    @property
    def params(self) -> Sequence[Any]:
        return self._declared[:-1]

    @property
    def returns(self) -> Any:
        return self._declared[-1]

    @cached_property
    def _may_copy_pointers(self) -> bool:
        """Whether it takes several records with pointers, by value or by address."""
        types = [param.type for param in self.params]
        held = [each._type_ if _is_record_pointer(each) else each for each in types]
        return sum(bool(getattr(each, "_pointer_offsets_", ())) for each in held) > 1

    def wrapper(self, function: F) -> F:
        """Mark the Python function that calls this."""
        vars(function)["_native_"] = self
        return self.compiled.replace(function, self) if self.compiled else function

    def locate(self) -> int:
        """The address of its code, or 0 if that depends on the arguments."""
        return 0

    def call_raw(
        self, call: Callable[..., Any], values: Sequence[Any], variadic: bool = False
    ) -> Any:
        """Make a call with C's own parameters and result."""
        params = self.params
        if len(values) < len(params) or (len(values) > len(params) and not variadic):
            raise TypeError(
                f"the call takes {len(params)} arguments, not {len(values)}"
            )
        arguments = self._converted(values[: len(params)])
        if arguments is None:
            return _runtime("values").received(0, self.returns.type)
        if variadic:
            arguments += _runtime("arguments").promoted(values[len(params) :])
        result = call(*arguments)
        for value, argument in zip(values, arguments, strict=False):
            if isinstance(value, list) and hasattr(argument, "write_back"):
                argument.write_back()
        if self._may_copy_pointers:
            for param, argument in zip(params, arguments, strict=False):
                if param.access != "in" and _is_record_pointer(param.type):
                    _runtime("values").keep_copied(
                        argument, *(a for a in arguments if a is not argument)
                    )
        if _callback_errors:
            raise_callback_error()
        return _runtime("values").received(result, self.returns.type, *arguments)

    def _converted(self, values: Sequence[Any]) -> list[Any] | None:
        """Convert the arguments of a raw call. Returns None if the call must be skipped."""
        return [p.convert(value) for p, value in zip(self.params, values, strict=True)]


class Function(Routine):
    """A function in a library. `call` takes arguments that are already checked.

    For a destructor, `frees` is "value" or "address", by how it takes what it frees.
    """

    def __init__(
        self,
        symbol: str,
        library: Library,
        declare: Callable[[], Sequence[Any]],
        convention: str = "c",
        ordinal: int = 0,
        variadic: bool = False,
        last_error: bool = False,
        keep_gil: bool = False,
        frees: str = "",
    ) -> None:
        super().__init__(declare)
        self.symbol, self._library, self._ordinal = symbol, library, ordinal
        self._convention, self._variadic = convention, variadic
        self._last_error, self._keep_gil, self._frees = last_error, keep_gil, frees
        self.call: Callable[..., Any] = self._first_call
        self._destructors: dict[bool, Destructor] = {}

    def locate(self) -> int:
        return self._library.address(self.symbol, self._ordinal) if self._library else 0

    def bind(self, params: Sequence[Any], last_error: bool) -> Any:
        return self.bind_at(self.locate(), params, last_error)

    def bind_at(self, address: int, params: Sequence[Any], last_error: bool) -> Any:
        if self.bridge and self.bridge.is_needed:
            types = self.returns.type, params
            return self.bridge.bind(address, *types, last_error, self._keep_gil)
        options = self._convention, last_error, self._keep_gil
        return Signature(self.returns.type, params, *options).bind(address)

    def _first_call(self, *arguments: Any) -> Any:
        self.call = self.bind([param.passed for param in self.params], self._last_error)
        return self.call(*arguments)

    def raw(self, *values: Any) -> Any:
        """Call it with C's own parameters and result."""
        return self.call_raw(self.call, values, self._variadic)

    def _converted(self, values: Sequence[Any]) -> list[Any] | None:
        if not self._frees:
            return super()._converted(values)
        argument = self.consume(*values)
        return None if argument is None else [argument]

    def consume(self, value: Any) -> Any:
        """Convert the argument of this destructor, and close its owner if it has one.

        Returns None if the destructor must not be called now.
        """
        options = self.params[0], self.symbol, self._frees == "address"
        return _runtime("owners").surrender(value, *options)

    def destructor(self, by_address: bool) -> Destructor:
        if by_address not in self._destructors:
            self._destructors[by_address] = Destructor(self, by_address)
        return self._destructors[by_address]


class Destructor:
    """Frees values for their owners. It leaves the thread's last error alone."""

    def __init__(self, function: Function, by_address: bool) -> None:
        self._function, self._type = function, function.params[0].type
        self._word: Any = None
        if by_address:
            held = getattr(self._type, "_type_", None)
            is_integer = getattr(held, "_type_", None) in tuple("bBhHiIlLqQ")
            self._word = getattr(
                held, "_storage_", held if is_integer else ctypes.c_void_p
            )
        self._call: Any = None

    def free(self, number: int, byref: Any = ctypes.byref) -> None:
        if self._call is None:
            self._call = self._function.bind([self._type], last_error=False)
        self._call(byref(self._word(number)) if self._word else number)
        if _callback_errors:
            raise_callback_error()


@cache
def native(module: Any, name: str) -> Any:
    """The `Function` that a module's function calls."""
    return module._parts.definition(name)._native_


class RawFunctions:
    """The functions of a module, with C's own parameters and results."""

    def __init__(self, parts: Parts) -> None:
        self.__parts = parts

    def __getattr__(self, name: str) -> Any:
        function = getattr(self.__parts.definition(name), "_native_", None)
        if not isinstance(function, Function):
            raise AttributeError(f"there is no raw function {name!r}")
        vars(self)[name] = function.raw
        return function.raw

    def __dir__(self) -> list[str]:
        return [name for name in self.__parts.names() if hasattr(self, name)]


if not TYPE_CHECKING:

    def deprecated(reason):
        """A decorator that makes a function warn whenever it is called."""
        from functools import wraps
        from warnings import warn

        def decorate(function):
            message = f"{function.__qualname__} is deprecated. {reason}".strip()

            @wraps(function)
            def warn_and_call(*values, **named):
                warn(message, DeprecationWarning, stacklevel=2)
                return function(*values, **named)

            return warn_and_call

        return decorate
