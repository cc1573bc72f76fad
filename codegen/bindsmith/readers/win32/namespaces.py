"""The namespaces of an input, each parsed only when it is asked for."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from bindsmith.model.diagnostics import Source
from bindsmith.readers.win32 import schema

Entry = schema.Constant | schema.Definition | schema.Function


class Namespace:
    def __init__(self, name: str, source: Source, file: schema.File) -> None:
        self.name, self.source, self.file = name, source, file
        self.sections: dict[str, Sequence[Entry]] = {
            "Constants": file.constants,
            "Types": file.types,
            "Functions": file.functions,
        }

    @cached_property
    def types(self) -> dict[str, list[int]]:
        return _positions(self.file.types)

    @cached_property
    def functions(self) -> dict[str, list[int]]:
        return _positions(self.file.functions)

    @cached_property
    def names(self) -> set[str]:
        return {entry.name for section in self.sections.values() for entry in section}


class Namespaces(ABC):
    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(names)
        self.known = frozenset(self.names)
        self._loaded: dict[str, Namespace] = {}

    def load(self, name: str) -> Namespace:
        if name not in self._loaded:
            self._loaded[name] = self._parse(name)
        return self._loaded[name]

    def defining_function(self, function: str) -> Namespace | None:
        for name in self.names:
            if name in self._loaded or self._may_define(name, function):
                namespace = self.load(name)
                if function in namespace.functions:
                    return namespace
        return None

    @abstractmethod
    def mentioning(self, patterns: Sequence[str]) -> Iterator[str]:
        """The namespaces that may define a matching name, found without parsing."""

    @abstractmethod
    def how_to_add(self, name: str) -> str:
        """A hint for a namespace that is missing."""

    @abstractmethod
    def _may_define(self, name: str, function: str) -> bool: ...

    @abstractmethod
    def _parse(self, name: str) -> Namespace: ...


def quoted_names(patterns: Sequence[str]) -> str:
    """A regex for text in double quotes that matches at least what the globs do."""
    wider = (
        '[^"]*'.join(map(re.escape, re.split(r"(?:\*|\?|\[!?\]?[^\]]*\])+", pattern)))
        for pattern in patterns
    )
    # A name with a W may have an alias without.
    return f'"(?:{"|".join(wider)})W?"'


def _positions(entries: Sequence[Entry]) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {}
    for position, entry in enumerate(entries):
        positions.setdefault(entry.name, []).append(position)
    return positions
