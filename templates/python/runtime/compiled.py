"""Puts the extension's compiled calls in the place of their Python wrappers."""

from __future__ import annotations

import ctypes
from functools import cache, update_wrapper
from importlib import import_module

from .ctype import is_record
from .library import LoadError
from .signatures import Signature
from .stamp import STAMP
from .target import IS_KNOWN, TARGET, matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = __name__.removesuffix("._runtime.compiled")


@cache
def _load() -> tuple[Any, str]:
    """The extension, or else None and the reason."""
    try:
        extension = import_module(f"{_PACKAGE}._extension")
    except ImportError as error:
        is_absent = isinstance(error, ModuleNotFoundError)
        reason = "is not built" if is_absent else f"cannot be loaded ({error})"
    else:
        if not IS_KNOWN:
            reason = f"was not generated for {TARGET}"
        elif extension.STAMP != STAMP:
            reason = "was built from another version of its C file"
        else:
            extension.try_ctypes(*_ctypes_samples())
            return extension, ""
    import warnings

    reason = f"the extension of {_PACKAGE} {reason}"
    advice = "so calls go through ctypes. `pip install` builds it"
    warnings.warn(f"{reason}, {advice}", RuntimeWarning, stacklevel=1)
    return None, reason


def _ctypes_samples() -> list[Any]:
    """Each kind of ctypes object that a call reads, and each way that one gets its memory."""

    class Pair(ctypes.Structure):
        _fields_ = [("first", ctypes.c_int), ("second", ctypes.c_int * 1)]

    class Either(ctypes.Union):
        _fields_ = Pair._fields_

    pair, moved = Pair(), Pair()
    ctypes.resize(moved, 256)
    return [
        ctypes.c_int(),
        ctypes.pointer(pair),
        Either(),
        pair,
        pair.second,
        moved,
        Pair.from_buffer(bytearray(64), 8),
    ]


def _find(key: str) -> int:
    """The address of one of the extension's functions, or 0."""
    extension, _ = _load()
    return extension.find(key) if extension else 0


def is_compiled(function: object) -> bool:
    """Whether a function or a method is in the extension, and that is built and in use."""
    extension, _ = _load()
    return (
        bool(extension)
        and type(getattr(function, "__func__", function)) is extension.Call
    )


class Compiled:
    """A call in the extension. `entries` gives the types and addresses for its cache."""

    finisher: Any = None

    def __init__(self, key: str, entries: Callable[[], Sequence[Any]] = tuple) -> None:
        self._key, self._entries = key, entries

    def replace(self, wrapper: Any, routine: Any) -> Any:
        """What users call: the compiled call if there is one here, or else the wrapper."""
        if not _find(f"call {self._key}"):
            return wrapper
        return _call_for(wrapper, lambda: self.prepare(wrapper, routine))

    def prepare(self, wrapper: Any, routine: Any) -> tuple[Any, ...] | None:
        """What the extension needs for the first call, or None to leave it to the wrapper."""
        try:
            address, entries = routine.locate(), tuple(self._entries())
        except LoadError:
            return None
        code = wrapper.__code__
        names = code.co_varnames[: code.co_argcount]
        required = len(names) - len(wrapper.__defaults__ or ())
        return (
            _find(f"call {self._key}"),
            address,
            names,
            required,
            entries,
            self.finisher,
        )


def _call_for(wrapper: Any, prepare: Callable[[], Any]) -> Any:
    return update_wrapper(_load()[0].Call(wrapper, prepare), wrapper)


def finisher(routine: Any) -> Callable[[Callable[..., Any]], None]:
    """Mark the function that raises a compiled call's error, or makes its results."""

    def mark(function: Any) -> None:
        routine.compiled.finisher = function

    return mark


def compiled_as(key: str, function: Callable[[], Any]) -> Callable[[F], F]:
    """Mark a method of a handle, which only passes its arguments on to this function."""

    def replace(method: Any) -> Any:
        def prepare() -> Any:
            routine = function()
            return routine.compiled.prepare(method, routine)

        return _call_for(method, prepare) if _find(f"call {key}") else method

    return replace


class Bridge:
    """Makes a call that ctypes cannot make on the targets `on`, or with no `on`, on any."""

    def __init__(self, key: str, on: str = "") -> None:
        self.key, self.is_needed = key, matches(on)

    def bind(
        self,
        address: int,
        returns: Any,
        params: Sequence[Any],
        last_error: bool = False,
        keep_gil: bool = False,
    ) -> Callable[..., Any]:
        """As `Signature.bind`. The bridge takes each record by its address."""
        from .values import new

        if not (bridge := _find(f"bridge {self.key}")):
            reason = _load()[1] or "the extension's compiler cannot either"
            raise LoadError(f"ctypes cannot call {self.key}, and {reason}")
        gives_record = is_record(returns)
        hidden = [ctypes.c_void_p] * (1 + gives_record)
        passed = [ctypes.c_void_p if is_record(each) else each for each in params]
        options = "c", last_error, keep_gil
        signature = Signature(
            None if gives_record else returns, hidden + passed, *options
        )
        function = signature.bind(bridge)

        def call(*arguments: Any) -> Any:
            values = [
                ctypes.addressof(value) if is_record(type_) else value
                for type_, value in zip(params, arguments, strict=True)
            ]
            if not gives_record:
                return function(address, *values)
            result = new(returns)
            function(address, ctypes.addressof(result), *values)
            return result

        return call
