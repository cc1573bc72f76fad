"""Handles and pointers that are the user's to free, and that are freed exactly once."""

from __future__ import annotations

import ctypes
from _thread import RLock
from ctypes import byref, c_void_p
from types import GenericAlias
from weakref import ref

from .ctype import (
    RECORDS,
    TEXT_POINTERS,
    is_handle,
    is_owned,
    is_pointer,
    number_in,
    target_of,
)
from .handles import ShowsFields
from .memory import is_loan, loan_at, owner_of, table_of
from .scalars import is_integer
from .sequences import span, span_type
from .strings import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, ClassVar, Generic, Self, TypeVar

    V = TypeVar("V", covariant=True)
else:
    # Importing `typing` takes longer than all the rest.
    V, Generic = 0, [ShowsFields]

# A collection may close something while this is held.
_lock = RLock()
#: The open resources, by their destructor's symbol and their number.
_open: dict[tuple[str, int], list[ref[_Resource]]] = {}
_classes: dict[Any, Any] = {}


class _Resource(bytearray):
    """The memory of an `Owned`. ctypes keeps it alive wherever it copies the value to."""

    #: The `Destructor` that is still to be called.
    destructor: Any = None
    is_open = True
    is_detached = False
    #: The resources that it was made from, and how many were made from it.
    parents: Sequence[_Resource] = ()
    children = 0
    is_collected = False
    #: Its destructor's symbol, which a borrowed one lacks, and its number.
    key: tuple[str, int]
    word: Any
    invalid: Sequence[int]
    #: What it is borrowed from, if it is not its own to free. It is closed with them.
    lenders: Sequence[_Resource] = ()
    lender: Any = None
    borrowers: dict[int, ref[_Resource]] | None = None
    #: It is the result of a call that handed back the handle which it was given.
    is_alias = False
    #: The resources that are not freed before it is, and how many wait for it so.
    needs: Sequence[_Resource] = ()
    dependants = 0
    #: Its number, from when it is closed until its last dependant is.
    overdue: int | None = None
    #: An entry for each call that is using it.
    calls: list[None]
    #: The `UserData` of the closures that C may call until it is closed.
    closures: Sequence[Any] = ()

    @property
    def is_freed(self) -> bool:
        return not (self.is_open or self.is_detached)

    def number(self) -> int:
        return self.word.from_buffer_copy(self).value or 0

    def family(self) -> list[_Resource]:
        """Itself, and all that is borrowed from it."""
        found = [self]
        for each in found:
            borrowers = [weak() for weak in list((each.borrowers or {}).values())]
            found += [other for other in borrowers if other is not None]
        return found

    def take(
        self, is_freed: bool = True, lock: Any = _lock, registry: Any = _open
    ) -> int | None:
        """Close it without freeing it. Of two threads, only one gets the number."""
        with lock:
            if not self.is_open:
                return None
            self.is_open, number = False, self.number()
            family = self.family() if is_freed else []
            if any(each.calls for each in family):
                self.is_open = True
                raise RuntimeError("a handle cannot be closed while a call is using it")
            for borrower in family[1:]:
                borrower.is_open = False
                borrower[:] = bytes(borrower.word(borrower.invalid[0]))
            # The destructor may run them, even while a cycle is being collected.
            for user_data in self.closures:
                user_data.pin()
            self[:] = bytes(self.word(self.invalid[0]))
            if self.destructor:
                listed = registry.pop(self.key, ())
                if others := [r for r in listed if r() is not self and r() is not None]:
                    registry[self.key] = others
            return number

    def close(self, lock: Any = _lock) -> None:
        with lock:
            if (number := self.take()) is None:
                number = self.overdue
            self.overdue = number if self.dependants else None
            # Whoever took the number may still be freeing it.
            is_taken = number is None and not (self.is_collected or self.is_detached)
            if is_taken or self.overdue is not None:
                return
        try:
            if number is not None and self.destructor and number not in self.invalid:
                self.destructor.free(number)
        finally:
            self.leave_parents()

    def leave_parents(self, lock: Any = _lock) -> None:
        with lock:
            for lender in self.lenders:
                (lender.borrowers or {}).pop(id(self), None)
            parents, needs = self.parents, self.needs
            self.parents = self.needs = self.lenders = ()
            self.lender = None
            for parent in parents:
                parent.children -= 1
            for parent in needs:
                parent.dependants -= 1
            closures, self.closures = self.closures, ()
        for user_data in () if self.is_detached else closures:
            user_data.release()
        for parent in (*needs, *parents):
            if parent.overdue is not None or (
                parent.is_collected and not parent.children
            ):
                parent.close()

    def borrow_from(self, lenders: Sequence[_Resource]) -> None:
        with _lock:
            self.lenders = lenders
            for lender in lenders:
                lender.borrowers = lender.borrowers or {}
                lender.borrowers[id(self)] = ref(self)

    def keepers(self) -> list[_Resource]:
        """The resources whose freeing would free it."""
        found = [self]
        for each in found:
            found += each.lenders
        return [each for each in found if each.destructor]

    def __del__(self) -> None:
        # The collector finalizes a cycle in any order, and a child must go first.
        self.is_collected = True
        if not self.children:
            self.close()


class Owned(Generic[V]):
    """Frees its value on `close`, after `with`, or when it is collected.

    It is also an instance of the value's own type. An invalid one is false, and is never
    freed.
    """

    __slots__ = ()
    _is_owned_: ClassVar[bool] = True
    #: The type that it has once it is detached.
    _plain_: ClassVar[Any]
    _resource_: _Resource
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def _require_open_(self, name: str = "this handle") -> None:
        if not self._resource_.is_open:
            raise ValueError(f"{name} has been closed")

    @property
    def value(self) -> V:
        """The number, or the typed pointer, which does not own anything."""
        number, target = int(self), target_of(self._plain_)
        if target:
            return span(target, number, loan_at(0, self))  # type: ignore[no-any-return]
        return number if number or is_handle(self._plain_) else None  # type: ignore[return-value]

    def detach(self) -> V:
        """Give it up, so that it is the caller's to free."""
        if (number := self._resource_.take(is_freed=False)) is None:
            raise ValueError("this handle has been closed")
        self._resource_.is_detached = True
        # It is the library's memory now, and its fields still need their targets.
        table_of(None).update(table_of(self))
        plain = self._plain_
        if is_pointer(plain):
            return span(plain._type_, number, None)  # type: ignore[no-any-return]
        return plain(number) if is_handle(plain) else number or None  # type: ignore[return-value]

    def close(self) -> None:
        """Free it now. Doing so again does nothing."""
        self._resource_.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __index__(self) -> int:
        self._require_open_()
        return self._resource_.number()

    def __int__(self) -> int:
        return self.__index__()

    def __bytes__(self) -> bytes:
        return bytes(self._resource_)

    def __bool__(self) -> bool:
        resource = self._resource_
        return resource.is_open and resource.number() not in resource.invalid

    def __eq__(self, other: object) -> bool:
        if self is other or not self._resource_.is_open:
            return self is other
        if is_handle(self._plain_):
            return self._plain_(int(self)) == other  # type: ignore[no-any-return]
        return isinstance(other, int) and c_void_p(other).value == (int(self) or None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        # That of its first number, so that a set still finds it once it is closed.
        return hash(self._resource_.key[1])

    def __reduce__(self) -> Any:
        raise TypeError("a handle cannot be copied or pickled")

    def __repr__(self) -> str:
        state = hex(self) if self._resource_.is_open else "closed"
        return f"<{type(self).__name__} {state}>"

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...

        def __getitem__(self, key: int | slice) -> Any: ...


def _owned_class(type_: Any) -> Any:
    if type_ not in _classes:
        plain = (
            ctypes.POINTER(TEXT_POINTERS[type_]) if type_ in TEXT_POINTERS else type_
        )
        base = span_type(plain._type_) if is_pointer(plain) else plain
        members = {"_plain_": plain, "_type_": plain._type_}
        made = type(base)(f"Owned[{plain.__name__}]", (Owned, base), members)
        _classes.setdefault(type_, made)
    return _classes[type_]


def own(
    value: Any,
    type_: Any,
    destructor: Any,
    by_address: bool = False,
    unless: Any = None,
    made_from: Iterable[Any] = (),
    parents: Iterable[Any] = (),
    peers: Iterable[Any] = (),
) -> Any:
    """Make a result `Owned`. `destructor` is the `Function` that frees it.

    A value that equals the argument `unless` is only borrowed. The arguments `made_from`
    are not collected before it, where they are owned and of another kind. Its `parents`,
    and those of its `peers`, are not freed before it even if they are closed.
    """
    owned = _new_owned(value, type_, destructor.symbol)
    resource = owned._resource_
    if unless is not None and bytes(resource.word(number_in(unless))) == bytes(
        resource
    ):
        resource.lender, resource.is_alias = unless, True
        resource.borrow_from(_resources_in([unless]))
        return owned
    with _lock:
        resource.destructor = destructor.destructor(by_address)
        _open.setdefault(resource.key, []).append(ref(resource))
        sources = _resources_in(made_from)
        resource.parents = [p for p in sources if p.key[0] != destructor.symbol]
        for parent in resource.parents:
            parent.children += 1
        needs = [each for p in _resources_in(parents) for each in p.keepers()]
        for peer in _resources_in(peers):
            needs += peer.needs if peer.destructor else peer.keepers()
        resource.needs = list({id(each): each for each in needs}.values())
        for parent in resource.needs:
            parent.dependants += 1
    return owned


def borrowed(value: Any, type_: Any, *lenders: Any) -> Any:
    """A result that keeps the arguments `lenders` alive, and is closed when one of them is."""
    owned = _new_owned(value, type_, "")
    owned._resource_.borrow_from(_resources_in(lenders))
    return owned


def _new_owned(value: Any, type_: Any, symbol: str) -> Any:
    word = getattr(type_, "_storage_", c_void_p)
    resource = _Resource(bytes(word(number_in(value))))
    resource.word, resource.calls = word, []
    invalid = getattr(type_, "_invalid_", (0,))
    resource.invalid = [word(each).value or 0 for each in invalid]
    resource.key = symbol, resource.number()
    owned = _owned_class(type_).from_buffer(resource)
    vars(owned)["_resource_"] = resource
    return owned


def keep_until_closed(user_data: Any, handle: Any, symbol: str) -> bool:
    """Have a handle's owner keep closures. Gives whether the handle has an owner."""
    with _lock:
        if is_owned(handle) and not handle._resource_.is_open:
            return False
        number = number_in(handle) if hasattr(handle, "_type_") else handle
        if (resource := owner_with(symbol, number)) is not None:
            resource.closures = [*resource.closures, user_data]
        return resource is not None


def owned_text(
    start: Any, unit: Any, destructor: Any, by_address: bool = False, unless: Any = None
) -> Any:
    """Copy text that is the caller's, and free it."""
    with own(start, c_void_p, destructor, by_address, unless):
        return read_text(start, unit)


def _resource_in(argument: Any) -> Any:
    """The resource of an `Owned`, or of the one that a loan or a view is of."""
    while argument is not None and not is_owned(argument):
        if is_loan(argument):
            argument = argument.lender
        elif isinstance(argument, RECORDS):
            argument = owner if is_owned(owner := owner_of(argument)) else None
        else:
            argument = getattr(argument, "_loan_", None)
    return None if argument is None else argument._resource_


def _resources_in(arguments: Iterable[Any]) -> list[_Resource]:
    return [each for each in map(_resource_in, arguments) if each is not None]


def _resource_at(argument: Any, number: int) -> Any:
    """The resource that an argument was reached through, if it is that resource itself."""
    resource = _resource_in(argument)
    if resource is None or resource.is_detached:
        return None
    return resource if resource.key[1] == number else None


class _Surrendered:
    """The argument of a destructor. What its owner was made from stays open meanwhile."""

    def __init__(self, passed: Any, resource: Any, kept: Any) -> None:
        self._as_parameter_, self._resource, self._kept = passed, resource, kept

    def __del__(self) -> None:
        if self._resource is not None:
            self._resource.leave_parents()


def surrender(value: Any, param: Any, symbol: str, by_address: bool) -> Any:
    """Convert the argument of a destructor, and close its owner without freeing it.

    None means that the destructor must not be called now: the value is another owner's
    to free, or it is freed once its children are.
    """
    held = target_of(param.type) if by_address else param.type
    word = getattr(held, "_storage_", held if is_integer(held) else c_void_p)
    resource = value._resource_ if is_owned(value) else None
    if resource is not None and resource.key[0] == symbol:
        value._require_open_(param.name)
        number = resource.number()
        argument: Any = byref(word(number)) if by_address else number
    else:
        if by_address and is_handle(held) and isinstance(value, (int, type(None))):
            value = held(value)
        argument = param.convert(value)
        number = number_in(argument)
        if by_address and number and _open:
            slot, number = number, word.from_address(number).value or 0
            if (resource := _resource_in(argument)) is not None:
                # Closing the owner clears the memory that this points at.
                argument = byref(word(number))
            elif is_loan(argument):
                resource = _resource_at(table_of(argument).get(slot), number)
        elif not by_address:
            if is_loan(argument) and argument.is_copy:
                raise TypeError(
                    f"{param.name} is freed, and a copy of this"
                    f" {type(value).__name__} cannot be"
                )
            resource = resource or _resource_at(argument, number)
    with _lock:
        if resource is not None and not resource.key[0]:
            raise ValueError(f"{param.name} is borrowed, so it is not yours to free")
        if resource is None:
            resource = owner_with(symbol, number)
        elif not resource.is_open:
            raise ValueError(f"{param.name} has been closed")
        if resource is not None and (resource.is_alias or resource.dependants):
            resource.close()
            return None
        if resource is not None and resource.take() is None:
            raise ValueError(f"{param.name} has been closed")
    return _Surrendered(argument if by_address else number, resource, argument)


def owner_with(symbol: str, number: int) -> Any:
    """The open resource that has this destructor and this number, if there is one."""
    resources = (weak() for weak in _open.get((symbol, number), ()))
    return next((each for each in resources if each is not None), None)
