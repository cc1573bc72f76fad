"""Chooses names that a language accepts, while changing as few as possible."""

import re
from collections.abc import Collection, Container, Iterable
from typing import NamedTuple

from bindsmith.model.items import Item

_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.|$)", re.IGNORECASE)


class Respelling(NamedTuple):
    """How a language spells one public name. `item` is None if no item declares the name."""

    item: Item | None
    member: str
    #: The name if nothing clashed with it, and the name that programs really use.
    plain: str
    spelled: str


def file_name(name: str) -> str:
    """A module's file or folder name. Names that Windows reserves for devices get a `_`."""
    device = _DEVICE.match(name)
    return f"{device[0]}_{name[device.end():]}" if device else name


class Reserved:
    """A set of reserved names: a list of words, plus every name that matches a pattern."""

    def __init__(self, words: Iterable[str], pattern: str) -> None:
        self._words = frozenset(words)
        # Names are joined with newlines, so that one search checks many of them.
        self._lines = re.compile(rf"\n({pattern})(?=\n)")

    def __contains__(self, name: object) -> bool:
        return name in self._words or self._lines.match(f"\n{name}\n") is not None

    def among(self, names: Collection[str]) -> frozenset[str]:
        """Those of `names` that are reserved."""
        found, lines = self._words.intersection(names), "\n".join(["", *names, ""])
        if self._lines.search(lines):
            return found.union([match[1] for match in self._lines.finditer(lines)])
        return found


class Scope:
    """A name space in which `_` is appended to a name until it is free."""

    def __init__(
        self, reserved: Container[str] = (), wanted: Iterable[str] = ()
    ) -> None:
        """`wanted` lists every name that will be claimed, so that escaped names avoid them."""
        self._reserved = reserved
        self._wanted = set(wanted)
        self._taken: set[str] = set()

    def is_free(self, name: str) -> bool:
        return name not in self._taken and name not in self._reserved

    def claim(self, name: str) -> str:
        """Take a name from the metadata. It is escaped if it is reserved or already taken."""
        if name not in self._taken and name not in self._reserved:
            self._taken.add(name)
            return name
        return self.invent(name + "_")

    def claim_each(self, names: list[str]) -> dict[str, str]:
        """Claim several names, and map each to its spelling. A repeated name is claimed once."""
        if not self._taken.isdisjoint(names) or _any_reserved(names, self._reserved):
            return {name: self.claim(name) for name in dict.fromkeys(names)}
        self._taken.update(names)
        return dict(zip(names, names, strict=True))

    def invent(self, name: str) -> str:
        """Take a name that Bindsmith makes up. Names from the metadata have priority over it."""
        while name in self._taken or name in self._wanted or name in self._reserved:
            name += "_"
        self._taken.add(name)
        return name


def _any_reserved(names: list[str], reserved: Container[str]) -> bool:
    if isinstance(reserved, Reserved):
        return bool(reserved.among(names))
    return any(map(reserved.__contains__, names))


def claim_all(
    names: Iterable[str], reserved: Container[str] = (), *, in_turn: bool = False
) -> list[str]:
    """Name the members of one scope.

    With `in_turn`, an escaped name does not avoid the names that come later in the list.
    """
    names = list(names)
    if len(set(names)) == len(names) and not _any_reserved(names, reserved):
        return names
    scope = Scope(reserved, () if in_turn else names)
    return [scope.claim(name) for name in names]
