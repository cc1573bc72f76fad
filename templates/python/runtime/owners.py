"""Handles and pointers that are the user's to free, and that are freed exactly once."""

from __future__ import annotations

import ctypes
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
from .resources import Resource, lock, open_resources, owner_with
from .scalars import is_integer
from .sequences import span, span_type
from .strings import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, ClassVar, Generic, Self, TypeVar

    V = TypeVar("V", covariant=True)
else:
    # Importing `typing` takes longer than all the rest.
    V, Generic = 0, [ShowsFields]

_classes: dict[Any, Any] = {}
#: For each type, the symbols of the destructors that its owners have had.
_symbols: dict[Any, set[str]] = {}
#: The pointers that have been read from tagged unions which own them, by address.
lent_members: dict[int, Any] = {}


class Owned(Generic[V]):
    """Frees its value on `close`, after `with`, or when it is collected.

    It is also an instance of the value's own type. An invalid one is false, and is never
    freed.
    """

    __slots__ = ()
    _is_owned_: ClassVar[bool] = True
    #: The type that it has once it is detached.
    _plain_: ClassVar[Any]
    _resource_: Resource
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def _require_open_(self, name: str = "this handle") -> None:
        if not self._resource_.is_open:
            raise ValueError(f"{name} has been closed")

    @property
    def value(self) -> V:
        """The handle's number, or its typed pointer. That value owns nothing."""
        number, target = int(self), target_of(self._plain_)
        if target:
            return span(target, number, loan_at(0, self))  # type: ignore[no-any-return]
        return number if number or is_handle(self._plain_) else None  # type: ignore[return-value]

    def detach(self) -> V:
        """Give up ownership, and return the plain handle or pointer, which you must now free."""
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
        # The hash never changes, so that a set still finds the owner once it is closed.
        resource = self._resource_
        if resource.hash is None:
            is_text = resource.is_open and hasattr(self._plain_, "_text_")
            resource.hash = hash(str(self) if is_text else resource.key[1])
        return resource.hash

    def __reduce__(self) -> Any:
        raise TypeError("a handle cannot be copied or pickled")

    def __repr__(self) -> str:
        describe = getattr(type(self), "_described_", hex)
        state = describe(self) if self._resource_.is_open else "closed"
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
    kind: Any = Resource,
) -> Any:
    """Make a result `Owned`. `destructor` is the `Function` that frees it.

    If the value equals the argument `unless`, it is only borrowed. The owned arguments in
    `made_from` are not collected before the result, unless they have the same destructor. Its
    `parents`, and the parents of its `peers`, are not freed before it even if they are
    closed.
    """
    owned = new_owned(value, type_, destructor.symbol, kind)
    resource = owned._resource_
    if unless is not None and bytes(resource.word(number_in(unless))) == bytes(
        resource
    ):
        resource.lender, resource.is_alias = unless, True
        resource.borrow_from(_resources_in([unless]))
        return owned
    with lock:
        resource.destructor = destructor.destructor(by_address)
        open_resources.setdefault(resource.key, []).append(ref(resource))
        _symbols.setdefault(type_, set()).add(destructor.symbol)
        sources = _resources_in(made_from)
        resource.parents = [p for p in sources if p.key[0] != destructor.symbol]
        for parent in resource.parents:
            parent.children += 1
        needs = [each for parent in parents for each in _keepers_of(parent)]
        for peer in _resources_in(peers):
            needs += peer.needs if peer.destructor else peer.keepers()
        resource.needs = list({id(each): each for each in needs}.values())
        for parent in resource.needs:
            parent.dependants += 1
    return owned


def _keepers_of(parent: Any) -> list[Resource]:
    """The resources whose freeing would free an argument.

    A handle that is bare, or that a closure was lent, may have an owner elsewhere.
    """
    resource = _resource_in(parent)
    keepers = [] if resource is None else resource.keepers()
    if keepers or not is_handle(type(parent)):
        return keepers
    symbols = _symbols.get(getattr(type(parent), "_plain_", type(parent)), ())
    owners = [owner_with(symbol, number_in(parent)) for symbol in symbols]
    return [each for each in owners if each is not None]


def borrowed(value: Any, type_: Any, *lenders: Any) -> Any:
    """A result that keeps the arguments `lenders` alive, and is closed when one of them is."""
    owned = new_owned(value, type_, "")
    owned._resource_.borrow_from(_resources_in(lenders))
    return owned


def new_owned(value: Any, type_: Any, symbol: str, kind: Any = Resource) -> Any:
    word = getattr(type_, "_storage_", c_void_p)
    resource = kind(bytes(word(number_in(value))))
    resource.word, resource.calls = word, []
    invalid = getattr(type_, "_invalid_", (0,))
    resource.invalid = [word(each).value or 0 for each in invalid]
    resource.key = symbol, resource.number()
    owned = _owned_class(type_).from_buffer(resource)
    vars(owned)["_resource_"] = resource
    return owned


def keep_until_closed(user_data: Any, handle: Any, symbol: str) -> bool:
    """Make a handle's owner keep closures alive. Returns whether the handle has an owner."""
    with lock:
        if is_owned(handle) and not handle._resource_.is_open:
            return False
        number = number_in(handle) if hasattr(handle, "_type_") else handle
        if (resource := owner_with(symbol, number)) is not None:
            vars(resource).setdefault("closures", {})[user_data.number] = user_data
            user_data.keeper = ref(resource)
        return resource is not None


def owned_text(
    start: Any, unit: Any, destructor: Any, by_address: bool = False, unless: Any = None
) -> Any:
    """Copy text that the caller owns, and then free the original."""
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


def _resources_in(arguments: Iterable[Any]) -> list[Resource]:
    return [each for each in map(_resource_in, arguments) if each is not None]


def _resource_at(argument: Any, number: int) -> Any:
    """The resource that an argument was reached through, if it is that resource itself."""
    resource = _resource_in(argument)
    if resource is None or resource.is_detached:
        return None
    return resource if resource.key[1] == number else None


class _Surrendered:
    """The argument of a destructor. It keeps the handle's parents open until the call is over."""

    def __init__(self, passed: Any, resource: Any, kept: Any) -> None:
        self._as_parameter_, self._resource, self._kept = passed, resource, kept

    def __del__(self) -> None:
        if self._resource is not None:
            self._resource.leave_parents()


def surrender(
    value: Any, param: Any, symbol: str, by_address: bool, can_wait: bool = True
) -> Any:
    """Convert the argument of a destructor, and close its owner without freeing it.

    Returns None if the destructor must not be called now: another owner will free the value,
    or it will be freed after its children. Without `can_wait`, that raises instead.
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
        if by_address and number and open_resources:
            location, number = number, word.from_address(number).value or 0
            if (resource := _resource_in(argument)) is not None:
                # Closing the owner clears the memory that this points at.
                argument = byref(word(number))
            elif is_loan(argument):
                resource = _resource_at(table_of(argument).get(location), number)
        elif not by_address:
            if is_loan(argument) and argument.is_copy:
                raise TypeError(
                    f"{param.name} is freed, and a copy of this"
                    f" {type(value).__name__} cannot be"
                )
            resource = resource or _resource_at(argument, number)
        if resource is None and (member := lent_members.pop(number, None)):
            member.disown()
    with lock:
        if resource is not None and not resource.key[0]:
            raise ValueError(f"{param.name} is borrowed, so it is not yours to free")
        if resource is None:
            resource = owner_with(symbol, number)
        elif not resource.is_open:
            raise ValueError(f"{param.name} has been closed")
        must_wait = resource is not None and (resource.is_alias or resource.dependants)
        if must_wait and not can_wait:
            raise ValueError(
                f"{param.name} cannot be freed while its owner, a child or a view needs it"
            )
        if resource is not None and not must_wait and resource.take() is None:
            raise ValueError(f"{param.name} has been closed")
    if must_wait and resource is not None:
        resource.close()
        return None
    return _Surrendered(argument if by_address else number, resource, argument)
