"""Looking items up by name."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import (
    Alias,
    Enum,
    Function,
    Handle,
    Interface,
    Item,
    Method,
    TypeItem,
)
from bindsmith.model.targets import Target
from bindsmith.model.types import Named, Type


class Index:
    """Resolves references. All but `definitions` expect a checked API."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.types: dict[str, list[TypeItem]] = {}
        self.functions: dict[str, Function] = {}
        for item in items:
            if isinstance(item, TypeItem):
                self.types.setdefault(item.name, []).append(item)
            elif isinstance(item, Function):
                self.functions.setdefault(item.name, item)
        self.types.setdefault(IUNKNOWN.name, [IUNKNOWN])

    @cached_property
    def closers(self) -> set[str]:
        """The names of the functions that close handles."""
        types = (item for found in self.types.values() for item in found)
        return {item.free for item in types if isinstance(item, Handle) and item.free}

    def definitions(self, reference: Named) -> Sequence[TypeItem]:
        """Every definition of a name: more than one if it differs by target."""
        found = self.types.get(reference.name, ())
        if len(found) > 1 and reference.module:
            return [item for item in found if item.module == reference.module] or found
        return found

    def get(self, reference: Named, target: Target | None = None) -> TypeItem:
        """The definition for a target, or with none, the first."""
        found = self.definitions(reference)
        if target and len(found) > 1:
            return next((item for item in found if target in item.targets), found[0])
        return found[0]

    def unalias(self, type_: Type, target: Target | None = None) -> Type:
        """The type behind any aliases."""
        while isinstance(type_, Named):
            item = self.get(type_, target)
            if not isinstance(item, Alias):
                break
            type_ = item.type
        return type_

    def item_behind(self, type_: Type, target: Target | None = None) -> TypeItem | None:
        """The item that a type names, behind any aliases."""
        type_ = self.unalias(type_, target)
        return self.get(type_, target) if isinstance(type_, Named) else None

    def underlying(self, type_: Type, target: Target | None = None) -> Type:
        """What the machine sees: the type behind aliases, handles and enums."""
        while isinstance(type_, Named):
            item = self.get(type_, target)
            if not isinstance(item, Alias | Handle | Enum):
                break
            type_ = item.type
        return type_

    def lineage(self, interface: Interface) -> list[Interface]:
        """An interface and its bases, the root first."""
        chain = [interface]
        while base := chain[-1].base:
            parent = self.item_behind(base, chain[-1].targets[0])
            assert isinstance(parent, Interface)
            chain.append(parent)
        return chain[::-1]

    def is_counted(self, interface: Interface) -> bool:
        """Whether it descends from IUnknown, and so has references and casts."""
        return self.lineage(interface)[0] is IUNKNOWN

    def vtable(self, interface: Interface) -> list[tuple[Interface, Method]]:
        """Every slot in order, with the interface that declares it."""
        return [(i, m) for i in self.lineage(interface) for m in i.methods]
