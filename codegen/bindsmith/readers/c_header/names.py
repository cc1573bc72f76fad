"""Gives every item a unique name. Unlike the model, C has several name spaces and unnamed types."""

import re
from collections.abc import Container

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.names import unused_name
from bindsmith.model.types import PRIMITIVES

_BUILT_IN = (*PRIMITIVES, IUNKNOWN.name, "const")


def identifier(name: str) -> str:
    """Make an ASCII identifier, by replacing `$` and non-ASCII letters with their code points."""
    if name.isascii() and name.isidentifier():
        return name
    return re.sub(r"\W", lambda found: f"_u{ord(found[0]):04X}", name, flags=re.ASCII)


class Names:
    """Hands out each name once. A tag may share its name with a value."""

    def __init__(self) -> None:
        #: Every name in the headers, whether or not it has been asked for.
        self.written: set[str] = set()
        #: The tags that have a definition. If a typedef has the same name, the typedef is renamed.
        self.defined_tags: set[str] = set()
        self._types = set(_BUILT_IN)
        self._values: set[str] = set()

    def tag(self, name: str) -> str:
        name = self._free(name, self._types)
        self._types.add(name)
        return name

    def value(self, name: str) -> str:
        if name in self._values or not (name.isascii() and name.isidentifier()):
            name = self._free(name, self._values)
        self._values.add(name)
        return name

    def typedef(self, name: str) -> str:
        return self._take(
            self._free(name, self._types, self._values, self.defined_tags)
        )

    def invented(self, name: str) -> str:
        return self._take(
            unused_name(identifier(name), self._types, self._values, self.written)
        )

    def _free(self, name: str, *taken: Container[str]) -> str:
        name = identifier(name)
        free = unused_name(name, *taken)
        return name if free == name else unused_name(free, *taken, self.written)

    def _take(self, name: str) -> str:
        self._types.add(name)
        self._values.add(name)
        return name
