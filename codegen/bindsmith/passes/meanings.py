"""Which targets disagree about what a name means.

From outside, as to a parameter or a field, many definitions mean the same: a record is
passed by its name whatever its fields are. From inside, as to a constant that fills those
fields, each definition means something else.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Enum, Handle, Interface, Item, Record, TypeItem
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import PRIMITIVES, Named, Type, element_of
from bindsmith.model.walk import references
from bindsmith.passes.calls.pointees import has_fixed_size

#: Where targets disagree. Each member is a group of targets that differ from the rest.
Cuts = frozenset[Targets]
NO_CUTS: Cuts = frozenset()

# Unlike bytes and characters, these are all handled alike, through the name of the type.
_WIDE_INTEGERS = {
    PRIMITIVES[name]
    for name in ("i32", "i64", "isize", "long", "u32", "u64", "usize", "ulong")
}


class Meanings:
    """Maps each name to the groups of targets that disagree about it."""

    def __init__(self, index: Index) -> None:
        self._index = index
        #: Both tables are keyed by the identity of a name's first definition.
        self._cuts: dict[int, Cuts] = {}
        self._users: dict[int, list[Named]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._cuts)

    def cuts(self, reference: Named) -> Cuts:
        found = self._index.definitions(reference)
        return self._cuts.get(id(found[0]), NO_CUTS) if found else NO_CUTS

    def _key(self, reference: Named) -> int:
        return id(self._index.definitions(reference)[0])

    def _spread(self, pending: list[tuple[Named, Cuts]]) -> None:
        """Gives each name its cuts, and passes them on to its users."""
        while pending:
            name, cuts = pending.pop()
            key = self._key(name)
            known = self._cuts.get(key, NO_CUTS)
            if not (cuts := self._shown(name, cuts)) <= known:
                self._cuts[key] = known | cuts
                pending += [(user, cuts) for user in self._users[key]]

    def _shown(self, name: Named, cuts: Cuts) -> Cuts:
        return cuts


class Inside(Meanings):
    """The meanings of `names`, and of all they are made of, as seen by a constant."""

    def __init__(self, names: Iterable[Named], index: Index) -> None:
        super().__init__(index)
        reached = list(dict.fromkeys(names))
        seen, varying = set(reached), []
        for name in reached:
            found = index.definitions(name)
            if len(set(map(_contents, found))) > 1:
                varying.append((name, cuts_between(found)))
            for used in (used for item in found for used in _made_of(item)):
                self._users[self._key(used)].append(name)
                if used not in seen:
                    seen.add(used)
                    reached.append(used)
        self._spread(varying)


class Outside(Meanings):
    """The meanings of every name, as seen by a parameter or a field.

    With `exact`, integers of two sizes are two meanings.
    """

    def __init__(self, index: Index, targets: Targets, *, exact: bool) -> None:
        super().__init__(index)
        self._targets, self._exact = targets, exact
        varying = [
            (name, cuts)
            for name in _names(index.types.keys() - index.unique.keys(), index)
            if (cuts := self._own_cuts(name))
        ]
        varying += self._handles_with_several_destructors()
        for name in _names(index.types, index) if varying else ():
            for item in index.definitions(name):
                for used in self._shows(item):
                    self._users[self._key(used)].append(name)
        self._spread(varying)

    def _handles_with_several_destructors(self) -> Iterator[tuple[Named, Cuts]]:
        for found in self._index.types.values():
            for item in found:
                if type(item) is Handle:
                    destructors = self._index.functions_meant(item.free, item)
                    if cuts := cuts_between(destructors):
                        yield Named(item.name, item.module), cuts

    def _shows(self, item: TypeItem) -> Iterator[Named]:
        """The names whose meaning may show through this definition."""
        if isinstance(item, Alias | Handle):
            yield from references(item)
        elif isinstance(item, Interface) and item.base:
            yield item.base
        elif isinstance(item, Record):
            yield from _named(field.type for field in item.fields[-1:])
        if isinstance(item, Handle):
            for destructor in self._index.functions_meant(item.free, item):
                yield from references(destructor)

    def _shown(self, name: Named, cuts: Cuts) -> Cuts:
        found = self._index.definitions(name)
        is_open = any(isinstance(item, Alias | Handle) for item in found)
        return cuts if is_open else self._own_cuts(name)

    def _own_cuts(self, name: Named) -> Cuts:
        found = self._index.definitions(name)
        having = tuple(t for t in self._targets if any(t in i.targets for i in found))
        groups = group_targets(having, partial(self._meaning, name))
        return frozenset(groups.values()) if len(groups) > 1 else NO_CUTS

    def _meaning(self, name: Named, target: Target) -> Hashable:
        index = self._index
        item = index.get(name, target)
        if isinstance(item, Alias | Handle):
            behind = index.unalias(item.type, target)
            is_any_integer = behind in _WIDE_INTEGERS and not self._exact
            if isinstance(item, Alias) and (
                qualifiers := index.qualifiers(item.type, item.qualifiers)
            ):
                return item.kind, item.type, qualifiers
            return item.kind, None if is_any_integer else item.type
        if isinstance(item, Record):
            return item.kind, has_fixed_size(name, index, target)
        root: TypeItem | None = item
        while isinstance(root, Interface) and root.base:
            root = index.item_behind(root.base, target)
        return item.kind, root is IUNKNOWN


def cuts_between(definitions: Sequence[Item]) -> Cuts:
    return frozenset(i.targets for i in definitions) if definitions[1:] else NO_CUTS


def _names(names: Iterable[str], index: Index) -> Iterator[Named]:
    for name in names:
        for module in {item.module for item in index.types[name]}:
            yield Named(name, module)


def _contents(item: TypeItem) -> Hashable:
    return (item.kind, item.type) if isinstance(item, Alias | Handle) else id(item)


def _made_of(item: TypeItem) -> Iterable[Named]:
    if isinstance(item, Record):
        return _named(field.type for field in item.fields)
    return references(item) if isinstance(item, Alias | Handle | Enum) else ()


def _named(types: Iterable[Type]) -> Iterator[Named]:
    return (held for held in map(element_of, types) if type(held) is Named)
