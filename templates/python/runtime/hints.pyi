"""Types that exist only for type checkers."""

import ctypes
from _ctypes import CFuncPtr, _CArgObject, _CData
from collections.abc import Callable, Sequence
from typing import (
    Any,
    ClassVar,
    Generic,
    ParamSpec,
    Protocol,
    TypeAlias,
    TypeVar,
    overload,
)

_C = TypeVar("_C", bound=_CData)
_Get = TypeVar("_Get")
_Set = TypeVar("_Set")
_P = ParamSpec("_P")
#: The interfaces that a call is asked for.
I0 = TypeVar("I0", bound=_Identified)
I1 = TypeVar("I1", bound=_Identified)
I2 = TypeVar("I2", bound=_Identified)
I3 = TypeVar("I3", bound=_Identified)

class _Interface(Protocol):
    def as_raw(self) -> int: ...

class _Identified(Protocol):
    IID: ClassVar[Any]

Pointer: TypeAlias = ctypes._Pointer[_C]
Maybe: TypeAlias = _Get | None
#: What a pointer field takes, and what a pointer parameter does.
Target: TypeAlias = _C | ctypes._Pointer[_C] | ctypes.Array[_C] | None
Ref: TypeAlias = Target[_C] | _CArgObject
Elements: TypeAlias = ctypes.Array[_C] | Sequence[Any]
Address: TypeAlias = int | None
Object: TypeAlias = _Get | int | ctypes.c_void_p | None
Memory: TypeAlias = int | bytes | _CData | _CArgObject | _Interface | None
Char: TypeAlias = bytes | int
Chars: TypeAlias = bytes | ctypes.c_char_p | Ref[ctypes.c_char]
WideChars: TypeAlias = str | ctypes.c_wchar_p | Ref[ctypes.c_wchar]
Units: TypeAlias = str | ctypes.c_wchar_p | ctypes.Array[Any] | Pointer[Any] | None

class Field(Generic[_Get, _Set]):
    """A member that takes more than the type that it gives."""

    offset: int
    size: int
    @overload
    def __get__(self, record: None, owner: Any = ...) -> Field[_Get, _Set]: ...
    @overload
    def __get__(self, record: object, owner: Any = ...) -> _Get: ...
    def __set__(self, record: object, value: _Set) -> None: ...

class Callback(CFuncPtr, Generic[_P, _Set, _Get]):
    def __init__(self, target: Callable[_P, _Set] | int = ..., /) -> None: ...
    def __call__(self, *values: Any) -> _Get: ...

class Raw:
    """The methods with C's own parameters and results."""

class RawIUnknown(Raw):
    def QueryInterface(self, riid: Ref[Any], result: Memory, /) -> int: ...
    def AddRef(self) -> int: ...
    def Release(self) -> int: ...
