"""The field that links a struct to those that extend it."""

from __future__ import annotations

from ctypes import addressof, c_void_p
from weakref import finalize, ref

from .members import Declaration, address_at, member
from .memory import keep, loan_at, owner_of, record_in
from .values import kept_at, load, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Link(Declaration):
    """A head's link keeps a loan that has `members`.

    The link of each member keeps a loan that has `location`, its own address, and `chains`,
    weak references to the loans of the heads that rely on it. A head's loan also has
    `ending`, the location of its last link.
    """

    def __init__(self, extends: Callable[[], tuple[type, ...]]) -> None:
        super().__init__(c_void_p)
        self.extends = extends

    def attribute(self, record: Any, name: str, places: dict[str, Any]) -> Any:
        self.offset, self._title = places[name].offset, f"{record.__name__}.{name}"
        record._link_ = self
        return member(places[name], self._read, self._write)

    def inspect(self, record: Any) -> list[Any]:
        """Every struct that Python lent and that C can reach through this link."""
        found: dict[int, Any] = {}
        while (record := _next(record)) is not None and addressof(record) not in found:
            found[addressof(record)] = record
        return list(found.values())

    def places(self, record: Any) -> tuple[int, ...]:
        """The fields of the extension's `bs_counted`. A width of 0 accepts only a null link."""
        return self.offset, self.offset, 1, 0, 0

    def _read(self, record: Any) -> Any:
        if members := _members(record):
            return list(members)
        return load(c_void_p, owner_of(record), _location(record))

    def _write(self, record: Any, value: Any) -> None:
        self._check_not_followed(record)
        given = list(value) if isinstance(value, (list, tuple)) else [value]
        if value is None or isinstance(value, int) or not given:
            store(
                c_void_p,
                owner_of(record),
                _location(record),
                value or None,
                self._title,
            )
            return
        self._check_types(record, given)
        structs = self._flattened(record, given)
        following = [*structs[1:], None]
        links = [
            (struct, after)
            for struct, after in zip(structs, following, strict=True)
            if not _members(struct)
        ]
        own = [_loan(each) for each in (record, *structs)]
        for struct, after in links:
            self._check_free(struct, after, own)
        chain = loan_at(addressof(given[0]), given[0])
        chain.members, chain.ending = given, _location(structs[-1])
        for struct, after in links:
            loan = loan_at(_address(after), after)
            loan.location = _location(struct)
            loan.chains = [ref(each) for each in (*_chains(struct), chain)]
            _point(struct, loan)
        _point(record, chain)
        if len(links) > 1:
            finalize(chain, _unlink, [struct for struct, _ in links]).atexit = False

    def _check_not_followed(self, record: Any) -> None:
        """Refuse to change a link if another chain continues through it."""
        last = record
        while members := _members(last):
            last = members[-1]
        if _is_followed(last):
            raise ValueError(f"{self._title}: it is in the middle of another chain")

    def _check_types(self, record: Any, given: list[Any]) -> None:
        """Check that each struct extends the head, or a struct before it in the list."""
        for position, struct in enumerate(given):
            if isinstance(struct, type):
                name = struct.__name__
                raise TypeError(f"{self._title}: {name} is a class: write {name}()")
            link = getattr(type(struct), "_link_", None)
            heads = link.extends() if link else ()
            if not any(isinstance(e, heads) for e in (record, *given[:position])):
                kind, head = type(struct).__name__, type(record).__name__
                raise TypeError(f"{self._title}: {kind} does not extend {head}")

    def _flattened(self, record: Any, given: list[Any]) -> list[Any]:
        """Each struct, followed by its own chain."""
        structs, seen, pending = [], {addressof(record)}, given[::-1]
        while pending:
            struct = pending.pop()
            if addressof(struct) in seen:
                kind = type(struct).__name__
                raise ValueError(f"{self._title}: one {kind} is in the chain twice")
            seen.add(addressof(struct))
            structs.append(struct)
            pending += _members(struct)[::-1]
        return structs

    def _check_free(self, struct: Any, after: Any, own: list[Any]) -> None:
        """Refuse to change what follows a struct in a chain that is still in use."""
        current = address_at(struct, struct._link_.offset)
        if current == _address(after):
            return
        kind = type(struct).__name__
        if current and not hasattr(_loan(struct), "chains"):
            raise ValueError(f"{self._title}: the link of this {kind} is an address")
        if any(all(chain is not each for each in own) for chain in _chains(struct)):
            raise ValueError(
                f"{self._title}: this {kind} is in another chain, which would change;"
                " pass a copy.copy() of it"
            )


def _address(struct: Any) -> int:
    return 0 if struct is None else addressof(struct)


def _location(struct: Any) -> int:
    offset: int = struct._link_.offset
    return addressof(struct) + offset


def _loan(struct: Any) -> Any:
    return kept_at(owner_of(struct), _location(struct))


def _next(struct: Any) -> Any:
    """The struct that its link points at, if Python lent that."""
    following = record_in(_loan(struct))
    is_current = _address(following) == address_at(struct, struct._link_.offset)
    return following if is_current and hasattr(following, "_link_") else None


def _members(struct: Any) -> list[Any]:
    """The structs that were chained to this one, if its link still leads to them."""
    members: list[Any] = getattr(_loan(struct), "members", [])
    is_current = members and addressof(members[0]) == address_at(
        struct, struct._link_.offset
    )
    return members if is_current else []


def _chains(struct: Any) -> list[Any]:
    """The live chains that this struct is in. A copy of it is in none."""
    loan = _loan(struct)
    if getattr(loan, "location", None) != _location(struct):
        return []
    return [chain for each in loan.chains if (chain := each()) is not None]


def _is_followed(struct: Any) -> bool:
    return any(chain.ending != _location(struct) for chain in _chains(struct))


def _unlink(structs: list[Any]) -> None:
    """Clear the links that were set for a chain that has been collected."""
    for struct in structs:
        if hasattr(old := _loan(struct), "chains") and not _is_followed(struct):
            loan = loan_at(0, None)
            loan.location, loan.chains = old.location, old.chains
            _point(struct, loan)


def _point(struct: Any, loan: Any) -> None:
    c_void_p.from_address(_location(struct)).value = addressof(loan)
    keep(owner_of(struct), _location(struct), loan)


def chain_field(extends: Callable[[], tuple[type, ...]] = tuple) -> Any:
    """A `void*` to the next struct. `extends` gives the structs that this one may extend."""
    return Link(extends)
