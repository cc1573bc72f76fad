"""Interfaces: calls through a vtable, and references counted for the user."""

from __future__ import annotations

import ctypes
from ctypes import c_int32, c_uint32, c_void_p

from .ctype import address_of, is_record
from .definitions import Entry
from .guid import GUID
from .hresult import ComError
from .settings import COM
from .signatures import Signature, named
from .target import WINDOWS, matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, TypeVar

    T = TypeVar("T", bound="Interface")
    U = TypeVar("U", bound="IUnknown")

_MICROSOFT = COM == "microsoft" or (COM == "target" and WINDOWS)
_VTABLE = ctypes.POINTER(c_void_p)


class Method(dict[int, "Any"]):
    """Maps the address in a vtable's slot to something that calls it."""

    name: str

    def __init__(self, returns: Any, params: list[Any]) -> None:
        self._result = returns if _MICROSOFT and is_record(returns) else None
        if self._result:
            returns, params = c_void_p, [ctypes.POINTER(returns), *params]
        convention = "microsoft" if _MICROSOFT else "system"
        self._signature = Signature(returns, [c_void_p, *params], convention)

    def __missing__(self, address: int) -> Any:
        if not address:
            raise ValueError("this method's slot in the vtable is null")
        function = self._signature.bind(address)

        def through_pointer(this: int, *values: Any) -> Any:
            result = self._result()  # type: ignore[misc]
            function(this, result, *values)
            return result

        self[address] = through_pointer if self._result else function
        return self[address]


class _Released:
    def __getitem__(self, slot: int) -> int:
        raise ValueError("this object has been released")


_RELEASED = _Released()
_QUERY = Method(c_int32, [ctypes.POINTER(GUID), c_void_p])
_COUNT = Method(c_uint32, [])
#: By address, the references from `AddRef` that cannot have gone to a new owner.
_spare: dict[int, int] = {}


class Interface:
    """A pointer to an object that starts with a vtable."""

    _this: int
    _vtable: Any = _RELEASED
    _natives_: ClassVar[dict[str, Any]] = {}

    def __init__(self) -> None:
        raise TypeError(f"use {type(self).__name__}.from_raw(pointer)")

    @classmethod
    def from_raw(cls: type[T], pointer: Any) -> T:
        """Wrap an address or a ctypes pointer, taking over one reference."""
        this = pointer if isinstance(pointer, int) else address_of(pointer)
        if not this:
            raise ValueError(f"a null pointer is no {cls.__name__}")
        if _spare:
            _spare.pop(this, 0)
        self = object.__new__(cls)
        self._this, self._vtable = this, _VTABLE.from_address(this)
        return self

    def as_raw(self) -> int:
        """The address. The reference stays with this object."""
        _spare.pop(self._this, 0)
        return self._address()

    def _address(self) -> int:
        if self._vtable is _RELEASED:
            raise ValueError(f"this {type(self).__name__} has been released")
        return self._this

    @property
    def _as_parameter_(self) -> c_void_p:
        return c_void_p(self._address())

    #: The methods with C's own parameters and results.
    raw: Any = property(lambda self: _RawMethods(self))

    def __reduce__(self) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")

    def __repr__(self) -> str:
        state = "released" if self._vtable is _RELEASED else f"at {self._this:#x}"
        return f"<{type(self).__name__} {state}>"


class IUnknown(Interface):
    """Holds one reference, until it is released or collected."""

    IID: ClassVar[GUID] = GUID("00000000-0000-0000-c000-000000000046")
    _natives_: ClassVar[dict[str, Any]] = {
        "QueryInterface": (0, _QUERY),
        "AddRef": (1, _COUNT),
        "Release": (2, _COUNT),
    }

    def cast(self, interface: type[U]) -> U:
        """The same object as another interface. Raises ComError if it is none."""
        found = c_void_p()
        call = _QUERY[self._vtable[0]]
        code = call(self._this, interface.IID, ctypes.byref(found))
        if code < 0:
            raise ComError(code, f"the cast to {interface.__name__}")
        return interface.from_raw(found.value)

    def QueryInterface(self, riid: type[U]) -> U:
        return self.cast(riid)

    def AddRef(self) -> int:
        """Take another reference, for `Release` or for a new owner. Gives the count."""
        count: int = _COUNT[self._vtable[1]](self._this)
        _spare[self._this] = _spare.get(self._this, 0) + 1
        return count

    def Release(self) -> int:
        """Undo an `AddRef` that was not handed on, or else `release`. Gives the count."""
        spare = _spare.pop(self._this, 0)
        if not spare or self._vtable is _RELEASED:
            return self.release()
        if spare > 1:
            _spare[self._this] = spare - 1
        return _COUNT[self._vtable[2]](self._this)  # type: ignore[no-any-return]

    def release(self, _count: Method = _COUNT) -> int:
        """Give up this object's reference now. Doing so again does nothing."""
        # One step, so that of two threads only one gets the vtable.
        vtable = self.__dict__.pop("_vtable", None)
        return 0 if vtable is None else _count[vtable[2]](self._this)

    def __del__(self) -> None:
        self.release()

    def __enter__(self: U) -> U:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    def __copy__(self: U) -> U:
        return share(type(self), self.as_raw())  # type: ignore[no-any-return]


class _RawMethods:
    def __init__(self, target: Interface) -> None:
        self.__target__ = target

    def __getattr__(self, name: str) -> Any:
        target = self.__target__
        # Looking the wrapper up builds the native method too.
        getattr(type(target), name)
        for owner in type(target).__mro__:
            if name in vars(owner).get("_natives_", ()):
                slot, native = vars(owner)["_natives_"][name]
                return lambda *values: native[target._vtable[slot]](
                    target._this, *values
                )
        raise AttributeError(f"{type(target).__name__} has no method {name!r}")


class _NoIid:
    def __get__(self, instance: object, owner: type) -> GUID:
        raise AttributeError(f"{owner.__name__} has no IID")


class _LazyMethod(Entry):
    """Replaces itself with the method when that is first looked up."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.options["owner"] = owner

    def __get__(self, instance: object, owner: Any = None) -> Any:
        return self.get().__get__(instance, owner)


def _method(entry: Entry, owner: Any, slot: int, deprecated: str | None = None) -> Any:
    native, call = entry.builder()
    prefix = f"{owner.__name__}."
    native.name = prefix + entry.name
    call = named(call, entry.name, prefix, entry.builder.__doc__, deprecated)
    call.__module__ = entry.module
    owner._natives_[entry.name] = slot, native
    setattr(owner, entry.name, call)
    return call


def interface(entry: Entry, iid: str = "") -> type:
    namespace = entry.namespace()
    namespace.update(IID=GUID(iid) if iid else _NoIid(), _natives_={})

    def define(name: str, on: str = "", **options: Any) -> Entry:
        method = _LazyMethod(entry.module, name, _method, options)
        if matches(on):
            namespace[name] = method
        return method

    base = entry.builder(define)
    return type(entry.name, (base,), namespace)


def lend(interface: Any, value: Any) -> Any:
    """An argument for a call, which takes no reference."""
    if isinstance(value, interface):
        return value._address()
    if value is None or isinstance(value, (int, c_void_p)):
        return value
    raise TypeError(f"expected {interface.__name__}, not {type(value).__name__}")


def adopt(interface: Any, address: int | None) -> Any:
    """A result that came with a reference."""
    return interface.from_raw(address) if address else None


def share(interface: Any, address: int | None) -> Any:
    """A result that came without one."""
    result = adopt(interface, address)
    if isinstance(result, IUnknown):
        _COUNT[result._vtable[1]](result._this)
    return result


def discard(*results: object) -> None:
    """Release what a call gave although it failed."""
    for result in results:
        if isinstance(result, IUnknown):
            result.release()
