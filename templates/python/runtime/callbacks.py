"""Function pointers, and the thunks through which C calls Python functions."""

from __future__ import annotations

import ctypes
from _ctypes import FUNCFLAG_CDECL, CFuncPtr
from ctypes import addressof, c_void_p, sizeof
from functools import cached_property
from types import BuiltinMethodType, MethodType

from .callback_errors import defer
from .code_addresses import is_marker, may_be_code
from .ctype import TEXT_POINTERS, c_hresult, is_record, mistyped, number_in, pointer_at
from .errors import code_for, is_com_error
from .functions import Routine
from .memory import is_loan, table_of
from .sequences import MakesArrays
from .signatures import Signature, carrier
from .strings import refuse_nul
from .values import boxed, convert, is_reference, new, received

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, ClassVar, Self

#: The callbacks that C may hold, by the identity of their thunks.
_pinned: dict[int, Callback] = {}
#: The pinned callbacks that were made from plain functions, by type and `_identity`.
_bare: dict[Any, Callback] = {}
#: Thunks that were released while they ran.
_retired: list[_Thunk] = []
# C may call until the process ends, which is after this module has been emptied.
ctypes.pythonapi.Py_IncRef(ctypes.py_object(_pinned))


class Results:
    """Converts a Python function's results for C, and keeps alive what they point at.

    It is not known how long C uses a result, so it is kept as long as this object. Equal
    copies are kept only once.
    """

    def __init__(self) -> None:
        self._kept: dict[Any, Any] = {}

    def keep(self, value: Any) -> None:
        self._kept.setdefault(id(value), value)

    def box(self, value: Any, type_: Any, name: str) -> Any:
        """A loan of memory that holds the value."""
        if type_ in TEXT_POINTERS and isinstance(value, str):
            refuse_nul(value, name)
        box = boxed(type_, value, name)
        for location, kept in table_of(box).items():
            pointer = c_void_p.from_address(location)
            if not is_loan(kept):
                self.keep(kept)
            elif (
                kept.is_copy
                and kept.element is None
                and pointer.value == addressof(kept)
            ):
                key = ctypes.string_at(kept, kept.count * kept.width), kept.width
                earlier = self._kept.setdefault(key, kept)
                # C may have written to the earlier copy.
                if ctypes.string_at(earlier, len(key[0])) != key[0]:
                    earlier = self._kept[id(kept)] = kept
                pointer.value = addressof(earlier)
            else:
                self._kept.setdefault((addressof(kept), id(kept.lender)), kept)
        return box

    def returned(self, value: Any, type_: Any, name: str) -> Any:
        """Convert a return value for `Signature.implement`. None stands for zero of any type."""
        if type_ is None:
            return None
        if value is None:
            return new(type_) if is_record(type_) else carrier(type_)().value
        if is_record(type_):
            data = ctypes.string_at(self.box(value, type_, name), sizeof(type_))
            return type_.from_buffer_copy(data)
        if not is_reference(type_):
            return convert(value, type_, name)
        is_text = type_ in TEXT_POINTERS
        if type(value) is int and carrier(type_) is c_void_p and not is_text:
            type_ = c_void_p
        box = self.box(value, type_, name)
        return carrier(type_).from_address(addressof(box)).value


def arrived(value: Any, type_: Any) -> Any:
    """Convert an argument from C, which arrives as its `carrier`, to its declared type."""
    if hasattr(type_, "_stand_in_"):
        return type_.from_buffer_copy(value)
    return received(value, type_)


class Prototype(Routine):
    """The declaration of a callback."""

    def __init__(
        self,
        declare: Callable[[], Sequence[Any]],
        convention: str = "c",
        variadic: bool = False,
    ) -> None:
        super().__init__(declare)
        self._convention, self._variadic = convention, variadic
        self._bound: dict[int, Any] = {}

    @cached_property
    def signature(self) -> Signature:
        types = [param.type for param in self.params]
        return Signature(self.returns.type, types, self._convention)

    def call(self, address: int, values: Sequence[Any]) -> Any:
        if address not in self._bound:
            self._bound[address] = self.signature.bind(address)
        return self.call_raw(self._bound[address], values, self._variadic)


class _Handler:
    """What a thunk calls. It does not refer to the thunk, so no cycle delays freeing that."""

    def __init__(self, function: Callable[..., Any], signature: Signature) -> None:
        self._function, self._signature = function, signature
        self._results = Results()
        #: It has an entry for each call in progress.
        self.running: list[None] = []

    def handle(self, *values: Any) -> Any:
        returns, name = self._signature.returns, "the callback's result"
        try:
            self.running.append(None)
            result = self._function(*map(arrived, values, self._signature.params))
            return self._results.returned(result, returns, name)
        except BaseException as error:
            is_code = returns is c_hresult
            if not (is_code and is_com_error(error)):
                defer(error, self._is_mine)
            return (
                code_for(error)
                if is_code
                else self._results.returned(None, returns, name)
            )
        finally:
            del self.running[-1:]

    def _is_mine(self, value: Any) -> bool:
        if isinstance(value, list):
            return any(self._is_mine(v) for v in value if isinstance(v, Callback))
        thunk = value._thunk_ if isinstance(value, Callback) else None
        return thunk is not None and thunk.handler is self


class _Thunk:
    """The native code through which C calls a Python function. It is freed with this object."""

    def __init__(self, function: Callable[..., Any], signature: Signature) -> None:
        self.handler = _Handler(function, signature)
        self.code = signature.implement(self.handler.handle)
        #: Its key in `_bare`, and whether C is known to keep it until the process ends.
        self.identity: Any = None
        self.is_permanent = False
        #: How often its plain function was passed or stored, less the number of releases.
        self.uses = 0


def _identity(function: Any) -> Any:
    """A key for a callable. A bound method is new at each look-up, so its own `id` is no use."""
    if isinstance(function, MethodType):
        return id(function.__self__), id(function.__func__)
    if isinstance(function, BuiltinMethodType):
        return id(function.__self__), function.__qualname__
    return id(function)


if TYPE_CHECKING:
    _Base = CFuncPtr
else:

    class _CallbackType(MakesArrays, type(CFuncPtr)):
        def __prepare__(name, bases):
            # ctypes needs `_flags_` in each class, although calls go through the `Prototype`.
            return {"_flags_": FUNCFLAG_CDECL}

    class _Base(CFuncPtr, metaclass=_CallbackType):
        pass


class Callback(_Base):
    """A function pointer, made of a Python function or of an address."""

    _prototype_: ClassVar[Prototype]
    _thunk_: _Thunk | None = None

    def __new__(cls, target: Any = 0, /) -> Self:
        kept: Any
        if isinstance(target, (int, CFuncPtr, c_void_p)) or target is None:
            self: Self = pointer_at(cls, number_in(target))
            thunk, kept = getattr(target, "_thunk_", None), target
            if thunk is None and isinstance(target, CFuncPtr) and target._objects:
                # It may be a thunk of ctypes' own.
                thunk = _Foreign(target)
        elif callable(target):
            thunk = kept = _Thunk(target, cls._prototype_.signature)
            self = pointer_at(cls, number_in(thunk.code))
        else:
            raise mistyped(cls.__name__, "a function", target)
        if thunk is not None:
            # ctypes carries this table along if it copies the pointer itself.
            self._thunk_, table_of(self)["thunk"] = thunk, kept
        return self

    @classmethod
    def _convert_(cls, value: Any, name: str, scope: str = "") -> Any:
        """Convert an argument. `scope` is how long C keeps it, if known: `call` or `forever`."""
        if isinstance(value, cls):
            callback = value
        elif hasattr(value, "_prototype_"):
            if not cls._is_like_(value):
                raise mistyped(name, cls.__name__, value)
            callback = cls(value)
        elif isinstance(value, (int, CFuncPtr)) or type(value) in (
            c_void_p,
            type(None),
        ):
            callback = cls(value)
        elif not callable(value):
            raise mistyped(name, "a function or None", value)
        elif scope == "call":
            callback = cls(value)
        else:
            callback = cls._of_bare_(value)
        if scope != "call":
            callback._pin_(scope == "forever")
        return callback

    @classmethod
    def _is_like_(cls, other: Any) -> bool:
        """Whether `other` is a marker such as `SIG_IGN`, of a callback type with the same
        signature.
        """
        signatures = cls._prototype_.signature, other._prototype_.signature
        return isinstance(other, Callback) and all(
            is_marker(number_in(other), each) and each.params == signatures[0].params
            for each in signatures
        )

    @classmethod
    def from_param(cls, value: Any) -> Any:
        return cls._convert_(value, cls.__name__)

    @classmethod
    def _of_bare_(cls, function: Any) -> Any:
        key = cls, _identity(function)
        if (known := _bare.get(key)) is None:
            known = _bare.setdefault(key, cls(function))
            known._thunk_.identity = key  # type: ignore[union-attr]
        known._thunk_.uses += 1  # type: ignore[union-attr]
        return known

    def _pin_(self, is_permanent: bool = False) -> None:
        if (thunk := self._thunk_) is not None:
            _pinned.setdefault(id(thunk.code), self)
            thunk.is_permanent |= is_permanent

    def release(self) -> None:
        """Say that C no longer holds this, so that it is freed with its last reference."""
        _retired[:] = [thunk for thunk in _retired if thunk.handler.running]
        thunk = self._thunk_
        if thunk is None or thunk.is_permanent:
            return
        if thunk.uses > 1:
            # The same function went elsewhere too, and C may still hold it from there.
            thunk.uses -= 1
            return
        if thunk.handler and thunk.handler.running:
            _retired.append(thunk)
        _pinned.pop(id(thunk.code), None)
        if (
            _bare.get(thunk.identity) is not None
            and _bare[thunk.identity]._thunk_ is thunk
        ):
            del _bare[thunk.identity]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    def __call__(self, *values: Any) -> Any:
        if not (address := number_in(self)):
            raise ValueError(f"this {type(self).__name__} is null")
        return self._prototype_.call(address, values)


class _Foreign(_Thunk):
    """A function pointer that ctypes made."""

    def __init__(self, code: Any) -> None:
        self.code, self.identity, self.is_permanent = code, None, False
        self.uses = 0
        self.handler = None  # type: ignore[assignment]


def callback(
    value: Any, type_: Any, name: str, scope: str = "", required: bool = False
) -> Any:
    """Convert the argument for a function pointer. A `Callback`'s address is not checked."""
    if value is None or isinstance(value, int):
        _check_address(value, type_, name, scope, required)
    return type_._convert_(value, name, scope)


def _check_address(
    value: int | None, type_: Any, name: str, scope: str, required: bool
) -> None:
    if isinstance(value, bool) or (value is None and required):
        raise mistyped(name, "a function", value)
    if value is None or (value == 0 and not required):
        return
    if (scope or not is_marker(value, type_._prototype_.signature)) and not may_be_code(
        value
    ):
        raise ValueError(
            f"{name}: no function is at the address {value:#x};"
            f" if C gives that number a meaning, pass {type_.__name__}({value})"
        )
