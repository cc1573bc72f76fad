"""Giving names that a language accepts, while changing as few as possible."""

from collections.abc import Container, Iterable


class Scope:
    """A name space in which `_` is appended to a name until it is free."""

    def __init__(
        self, reserved: Container[str] = (), wanted: Iterable[str] = ()
    ) -> None:
        """`wanted` is every name that will be claimed: an escaped name avoids them."""
        self._reserved = reserved
        self._wanted = set(wanted)
        self._taken: set[str] = set()

    def is_free(self, name: str) -> bool:
        return name not in self._taken and name not in self._reserved

    def claim(self, name: str) -> str:
        """The metadata's own name, unless it is reserved or was claimed before."""
        if name not in self._taken and name not in self._reserved:
            self._taken.add(name)
            return name
        return self.invent(name + "_")

    def invent(self, name: str) -> str:
        """A name of our own making, which gives way to any from the metadata."""
        while name in self._taken or name in self._wanted or name in self._reserved:
            name += "_"
        self._taken.add(name)
        return name


def claim_all(
    names: Iterable[str], reserved: Container[str] = (), *, in_turn: bool = False
) -> list[str]:
    """The names of one scope's members. `in_turn`: an escape ignores later names."""
    names = list(names)
    if len(set(names)) == len(names) and not any(map(reserved.__contains__, names)):
        return names
    scope = Scope(reserved, () if in_turn else names)
    return [scope.claim(name) for name in names]
