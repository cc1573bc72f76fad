"""Interfaces: calls through a vtable, and references counted for the user."""

from __future__ import annotations

import ctypes
from ctypes import byref, c_int32, c_uint32, c_void_p
from importlib import import_module

from .callback_errors import pending as _callback_errors
from .callback_errors import raise_callback_error
from .ctype import is_handle, mistyped, number_in, unmangled
from .errors import ComError
from .functions import Param, Returns
from .guid import GUID
from .methods import VTABLE, Method, RawMethods

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, TypeVar

    T = TypeVar("T", bound="Interface")
    U = TypeVar("U", bound="IUnknown")

QUERY = Method(
    0,
    lambda: [
        Param("riid", ctypes.POINTER(GUID), "in"),
        Param("result", c_void_p),
        Returns(c_int32),
    ],
)
ADD_REF = Method(1, lambda: [Returns(c_uint32)])
RELEASE = Method(2, lambda: [Returns(c_uint32)])
#: For each address, the references from `AddRef` that cannot have gone to a new owner.
_spare: dict[int, int] = {}


class _Released:
    """Replaces a released object's address and vtable, and raises when either is used."""

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return self
        raise ValueError(f"this {owner.__name__} has been released")

    def __getitem__(self, slot: int) -> int:
        raise ValueError("this object has been released")


_RELEASED = _Released()


class _NoIid:
    def __get__(self, instance: object, owner: type) -> GUID:
        raise AttributeError(f"{owner.__name__} has no IID")


class Interface:
    """A pointer to an object that starts with a vtable. A subclass implements it."""

    _this: Any = _RELEASED
    _vtable: Any
    #: For an implementation: the address of each of its interfaces.
    _faces_: dict[type, int] | None = None
    #: For a generated class: its own methods, and the length of its whole vtable.
    _natives_: ClassVar[dict[str, Any]] = {}
    _slots_: ClassVar[int] = 0
    #: The methods with C's own parameters and results.
    raw: Any = RawMethods()

    def __init_subclass__(cls, slots: int | None = None, iid: str = "") -> None:
        """Set up a generated class, which passes `slots`. Other subclasses are implementations."""
        if slots is None:
            return
        cls._slots_, cls._natives_ = slots, {}
        cls.IID = GUID(iid) if iid else _NoIid()  # type: ignore[attr-defined]
        for key, member in list(vars(cls).items()):
            if callable(member) and hasattr(member, "_native_"):
                name = unmangled(key, cls.__name__)
                cls._natives_[name] = member._native_
                setattr(cls, name, member)

    def __new__(cls: type[T], *values: Any, **named: Any) -> T:
        if "_natives_" in vars(cls):
            raise TypeError(f"subclass {cls.__name__}, or use from_raw(pointer)")
        self = object.__new__(cls)
        import_module(".implement", __package__).expose(self)
        return self

    @classmethod
    def from_raw(cls: type[T], pointer: Any) -> T:
        """Wrap an address or a ctypes pointer, taking over one reference."""
        this = number_in(pointer)
        if not this:
            raise ValueError(f"cannot make a {cls.__name__} from a null pointer")
        if "_natives_" not in vars(cls):
            raise TypeError(f"{cls.__name__} is an implementation: use its interface")
        _spare.pop(this, 0)
        return adopt(cls, this)  # type: ignore[no-any-return]

    def as_raw(self) -> int:
        """The address. The reference stays with this object."""
        this: int = self._this
        _spare.pop(this, 0)
        return this

    def _pointer_(self, interface: type) -> int | None:
        """Its address as that interface, which may be another package's IUnknown."""
        if "_is_unknown_" in vars(interface) and hasattr(self, "_is_unknown_"):
            return self._this  # type: ignore[no-any-return]
        if not isinstance(self, interface):
            return None
        return self._faces_[interface] if self._faces_ else self._this

    def _hold_(self) -> Any:
        """A new reference that keeps the COM object alive, even after this one is released."""
        if self._faces_ or not hasattr(self, "_is_unknown_"):
            return self
        return share(type(self), self._this)

    @property
    def _as_parameter_(self) -> c_void_p:
        if self._faces_ and len(set(self._faces_.values())) > 1:
            raise TypeError(f"{type(self).__name__} has several interfaces: cast it")
        return c_void_p(self._this)

    def __eq__(self, other: object) -> bool:
        """Compare by address. A released object equals only itself, as addresses are reused."""
        if not hasattr(type(other), "_natives_"):
            return NotImplemented
        return self is other or vars(self).get("_this", 0) == vars(other).get("_this")

    def __hash__(self) -> int:
        # The hash is stored, so that a set still finds the object once it is released.
        own = vars(self)
        return hash(own.setdefault("_first hashed", own.get("_this", id(self))))

    def __reduce__(self) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")

    def __repr__(self) -> str:
        this = vars(self).get("_this")
        return f"<{type(self).__name__} {f'at {this:#x}' if this else 'released'}>"


class IUnknown(Interface):
    """Holds one reference, until it is released or collected."""

    IID: ClassVar[GUID] = GUID("00000000-0000-0000-c000-000000000046")
    _is_unknown_ = True
    _slots_ = 3
    _natives_: ClassVar[dict[str, Any]] = {
        "QueryInterface": QUERY,
        "AddRef": ADD_REF,
        "Release": RELEASE,
    }

    def cast(self, interface: type[U]) -> U:
        """Return the same object as another interface. Raises ComError if it lacks that."""
        address = query(self._this, interface.IID, f"the cast to {interface.__name__}")
        return interface.from_raw(address)

    def QueryInterface(self, riid: type[U]) -> U:
        return self.cast(riid)

    def AddRef(self) -> int:
        """Take another reference, for `Release` or for a new owner. Gives the count."""
        count = add_reference(self._this)
        _spare[self._this] = _spare.get(self._this, 0) + 1
        return count

    def Release(self) -> int:
        """Undo an `AddRef` that was not handed on, or else `release`. Gives the count."""
        this = vars(self).get("_this", 0)
        spare = _spare.pop(this, 0)
        if not spare:
            return self.release()
        if spare > 1:
            _spare[this] = spare - 1
        return RELEASE.at[VTABLE.from_address(this)[2]](this)  # type: ignore[no-any-return]

    def release(self, _at: Any = RELEASE.at, _gone: Any = _RELEASED) -> int:
        """Give up this object's reference now. Doing so again does nothing."""
        # `pop` is atomic, so only one of two threads gets the address.
        this = None if self._faces_ else self.__dict__.pop("_this", None)
        if this is None:
            return 0
        vtable, self._vtable = self._vtable, _gone
        count: int = _at[vtable[2]](this)
        if _callback_errors:
            raise_callback_error()
        return count

    def __del__(self, _release: Any = release) -> None:
        _release(self)

    def __enter__(self: U) -> U:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    def __copy__(self: U) -> U:
        return self._hold_()  # type: ignore[no-any-return]


def query(this: int, iid: Any, title: str) -> int | None:
    found = c_void_p()
    if not isinstance(iid, GUID):
        iid = GUID.from_buffer_copy(iid)
    code = QUERY.at[VTABLE.from_address(this)[0]](this, byref(iid), byref(found))
    if code < 0:
        raise ComError(code, title)
    return found.value


def add_reference(this: int) -> int:
    return ADD_REF.at[VTABLE.from_address(this)[1]](this)  # type: ignore[no-any-return]


def lend_object(value: Any, interface: Any, name: str) -> Any:
    """The address of an object that a call borrows. No reference is added."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, c_void_p) and not is_handle(type(value)):
        return value.value
    if address := hasattr(value, "_pointer_") and value._pointer_(interface):
        return address
    raise mistyped(name, interface.__name__, value)


def adopt(interface: Any, address: int | None) -> Any:
    """Wrap an address that comes with a reference, which the new object takes over."""
    if not address:
        return None
    made = object.__new__(interface)
    made._this, made._vtable = address, VTABLE.from_address(address)
    return made


def share(interface: Any, address: int | None) -> Any:
    """Wrap an address that comes with no reference, and add one."""
    if address and hasattr(interface, "_is_unknown_"):
        add_reference(address)
    return adopt(interface, address)
