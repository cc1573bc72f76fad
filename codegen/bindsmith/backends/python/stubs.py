"""The view of a module's stub, to which each item adds its declarations."""

from collections.abc import Sequence


class Stub:
    """Of a name's definitions, the first is declared."""

    def __init__(self) -> None:
        self.doc = ""
        self.imports: list[str] = []
        self.variables: list[str] = []
        #: Each one's header, docstring and members.
        self.classes: list[tuple[str, str, str]] = []
        self.functions: list[str] = []
        self.raw_functions: list[str] = []
        self._declared: set[str] = set()

    def is_new(self, name: str) -> bool:
        if name in self._declared:
            return False
        self._declared.add(name)
        return True

    def only_new(self, names: list[str]) -> list[str]:
        """As `is_new`, of names that differ from each other."""
        if not self._declared.isdisjoint(names):
            names = [name for name in names if name not in self._declared]
        self._declared.update(names)
        return names

    def add_class(self, header: str, doc: str, members: Sequence[str] = ()) -> None:
        self.classes.append((header, doc, "\n    ".join(members).rstrip()))
