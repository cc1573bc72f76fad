"""The namespaces of an input. Each is opened only when it is asked for."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from bindsmith.model.diagnostics import Source
from bindsmith.readers.win32 import schema

#: An entry of any section may be `Unsupported`, which is one of the definitions.
Entry = schema.Constant | schema.Definition | schema.Function


class Section(ABC):
    """The constants, the types or the functions of a namespace, by position.

    Names are known apart from entries, which a reader may decode one at a time.
    """

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __getitem__(self, position: int) -> Entry: ...

    @cached_property
    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def enumerators(self) -> list[list[str]]:
        """For each entry of a section of types, the names of its members if it is an enum."""

    @cached_property
    def positions(self) -> dict[str, list[int]]:
        """Where each name is. It has several entries if it differs by architecture."""
        positions: dict[str, list[int]] = {}
        for position, name in enumerate(self.names):
            positions.setdefault(name, []).append(position)
        return positions

    def supported(self, name: str) -> list[int]:
        """The positions of a name's entries, without those that C cannot express."""
        found = self.positions.get(name, ())
        return [at for at in found if type(self[at]) is not schema.Unsupported]


class Namespace:
    def __init__(
        self,
        name: str,
        source: Source,
        constants: Section,
        types: Section,
        functions: Section,
        stated_aliases: Sequence[str] | None = None,
    ) -> None:
        self.name, self.source = name, source
        self.types, self.functions = types, functions
        self.sections = {"Constants": constants, "Types": types, "Functions": functions}
        self._stated_aliases = stated_aliases

    @cached_property
    def names(self) -> set[str]:
        return {name for section in self.sections.values() for name in section.names}

    @cached_property
    def unicode_aliases(self) -> Sequence[str]:
        """Each `Name` that stands for a `NameW`. By default, a `NameA` must exist too."""
        if self._stated_aliases is not None:
            return self._stated_aliases
        names = {*self.types.names, *self.functions.names}
        stems = (name[:-1] for name in names if name.endswith("W"))
        return sorted(stem for stem in stems if stem and f"{stem}A" in names)


class Namespaces(ABC):
    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(names)
        self.known = frozenset(self.names)
        self._loaded: dict[str, Namespace] = {}
        self._homes: dict[tuple[str, str], Namespace | None] = {}

    def load(self, name: str) -> Namespace:
        if name not in self._loaded:
            self._loaded[name] = self._open(name)
        return self._loaded[name]

    def defining(self, section: str, name: str) -> Namespace | None:
        """The first namespace that has a name in its `Types` or its `Functions`."""
        if (section, name) not in self._homes:
            candidates = (
                self.load(own)
                for own in self.names
                if own in self._loaded or self._may_define(own, name)
            )
            homes = (c for c in candidates if c.sections[section].supported(name))
            self._homes[section, name] = next(homes, None)
        return self._homes[section, name]

    @abstractmethod
    def mentioning(self, patterns: Sequence[str]) -> Iterator[str]:
        """The namespaces that may define a matching name, found without opening them."""

    @abstractmethod
    def may_refer_to(self, patterns: Sequence[str]) -> bool:
        """Whether some entry may use a type with a matching name, defined or not."""

    @abstractmethod
    def how_to_add(self, name: str) -> str:
        """A hint for a namespace that is missing."""

    def _may_define(self, namespace: str, name: str) -> bool:
        """A quick test, for a reader whose namespaces are slow to open."""
        return True

    @abstractmethod
    def _open(self, name: str) -> Namespace: ...
