"""Types that exist only for type checkers."""

import ctypes
from _ctypes import _CArgObject, _CData
from collections.abc import Callable as Callable
from collections.abc import Iterator, Sequence
from os import PathLike
from typing import Any as Any
from typing import ClassVar as ClassVar
from typing import Generic, Protocol, TypeVar, overload
from typing import NoReturn as NoReturn
from typing import SupportsFloat as SupportsFloat
from typing import SupportsIndex as SupportsIndex
from typing import TypeAlias as TypeAlias
from uuid import UUID

from typing_extensions import Buffer

_C = TypeVar("_C", bound=_CData)
_Get = TypeVar("_Get")
_Set = TypeVar("_Set")
_Value = TypeVar("_Value", covariant=True)
#: The interfaces that a call is asked for.
I0 = TypeVar("I0", bound=_Identified)
I1 = TypeVar("I1", bound=_Identified)
I2 = TypeVar("I2", bound=_Identified)
I3 = TypeVar("I3", bound=_Identified)

# These protocols use class variables, because a ctypes record seems to have every attribute.
class _Interface(Protocol):
    _slots_: ClassVar[int]
    def as_raw(self) -> int: ...

class _Identified(Protocol):
    IID: ClassVar[Any]

class _Owned(Protocol[_Value]):
    _is_owned_: ClassVar[bool]
    def detach(self) -> _Value: ...

class _NumPy(Protocol):
    @property
    def __array_interface__(self) -> object: ...

Pointer: TypeAlias = ctypes._Pointer[_C]
Address: TypeAlias = int | None
Chain: TypeAlias = ctypes.Structure | Sequence[ctypes.Structure] | Address
Char: TypeAlias = bytes | int
GuidText: TypeAlias = str | UUID
PathText: TypeAlias = str | PathLike[str] | PathLike[bytes]
#: The plain values that a tagged union can be made from.
Plain: TypeAlias = PathText | float | _Interface | ctypes._SimpleCData[Any] | None
Bytes: TypeAlias = Buffer | _NumPy | PathText | None
Memory: TypeAlias = int | Bytes | _CArgObject | _Interface | _Owned[object]
Function: TypeAlias = _Get | Callable[..., Any] | int | None
Object: TypeAlias = _Get | int | ctypes.c_void_p | None
AnyObject: TypeAlias = Object[_Interface]
Objects: TypeAlias = Sequence[Object[_Get]] | ctypes.Array[ctypes.c_void_p] | None
Elements: TypeAlias = ctypes.Array[_C] | Sequence[Any]
Characters: TypeAlias = Elements[Any]
#: A pointer, whether it is owned or not.
Pointing: TypeAlias = Pointer[_C] | _Owned[Pointer[_C]] | _Owned[Address] | None
_Pointing: TypeAlias = Pointing[_C] | _CArgObject | ctypes.c_void_p
#: What a pointer accepts: `Ref` for a record, `Tagged` for a tagged one, and otherwise
#: `Many`.
Ref: TypeAlias = _C | Sequence[_C] | ctypes.Array[_C] | bytearray | _Pointing[_C]
Tagged: TypeAlias = Ref[_C] | _Get | Sequence[_C | _Get | None]
Many: TypeAlias = Sequence[Any] | Bytes | _Pointing[_C]
Text: TypeAlias = PathText | Sequence[Any] | Buffer | _Owned[object]

class Span(ctypes._Pointer[_C], Generic[_C, _Get]):
    """A pointer with a length."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[_Get]: ...

class Field(Generic[_Get, _Set]):
    """A field that takes more than the type that it gives."""

    offset: int
    size: int
    @overload
    def __get__(self, record: None, owner: Any = ...) -> Field[_Get, _Set]: ...
    @overload
    def __get__(self, record: object, owner: Any = ...) -> _Get: ...
    def __set__(self, record: object, value: _Set) -> None: ...

class Volatile(ctypes.Structure, Generic[_Get]):
    def as_pointer(self) -> Pointer[Any]: ...
    def read(self) -> _Get: ...
    def write(self, value: Any, /) -> None: ...

class Atomic(ctypes.Structure, Generic[_Get]):
    def as_pointer(self) -> Pointer[Any]: ...
    def read_unsynchronized(self) -> _Get: ...
    def write_unsynchronized(self, value: Any, /) -> None: ...

class Raw:
    """The methods with C's own parameters and results."""

class RawIUnknown(Raw):
    def QueryInterface(self, riid: Many[Any], result: Memory, /) -> int: ...
    def AddRef(self) -> int: ...
    def Release(self) -> int: ...
