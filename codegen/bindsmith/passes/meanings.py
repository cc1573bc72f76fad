"""Finding the targets on which a type's name means something different.

That depends on who uses the name. To a parameter or a field (`Outside`), a record is the same
whatever its fields are. To a constant that fills those fields (`Inside`), each definition of
the record is different.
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

#: How a name divides the targets. Each member is a group of targets that differ from the rest.
Cuts = frozenset[Targets]
NO_CUTS: Cuts = frozenset()

# Generated code treats all of these alike, through the type's name. Bytes and characters need
# code of their own.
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
        """Record each name's cuts, and propagate them to the names that use it."""
        while pending:
            name, cuts = pending.pop()
            key = self._key(name)
            known = self._cuts.get(key, NO_CUTS)
            if not (cuts := self._visible_cuts(name, cuts)) <= known:
                self._cuts[key] = known | cuts
                pending += [(user, cuts) for user in self._users[key]]

    def _visible_cuts(self, name: Named, cuts: Cuts) -> Cuts:
        return cuts


class Inside(Meanings):
    """How `names` and their parts differ by target, as seen by a constant that fills them in."""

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
    """How every name differs by target, as seen by a parameter or a field.

    With `exact`, integers of different sizes count as different.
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
                for used in self._exposed_names(item):
                    self._users[self._key(used)].append(name)
        self._spread(varying)

    def _handles_with_several_destructors(self) -> Iterator[tuple[Named, Cuts]]:
        for found in self._index.types.values():
            for item in found:
                if type(item) is Handle:
                    destructors = self._index.functions_meant(item.free, item)
                    if cuts := cuts_between(destructors):
                        yield Named(item.name, item.module), cuts

    def _exposed_names(self, item: TypeItem) -> Iterator[Named]:
        """The names in this definition whose differences are visible from outside it."""
        if isinstance(item, Alias | Handle):
            yield from references(item)
        elif isinstance(item, Interface) and item.base:
            yield item.base
        elif isinstance(item, Record):
            yield from _named(field.type for field in item.fields[-1:])
        if isinstance(item, Handle):
            for destructor in self._index.functions_meant(item.free, item):
                yield from references(destructor)

    def _visible_cuts(self, name: Named, cuts: Cuts) -> Cuts:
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
