"""Splitting an item into variants, where its types mean different things on its targets.

A name may be wide text on Windows and narrow text on Linux, or a pointer on one target and a
record on another. No single wrapper or accessor serves both. So an item that mentions such a
name is defined once for each meaning, and its references say which target to resolve them on.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.arrays import wants_checks
from bindsmith.model.index import Index
from bindsmith.model.items import Constant, Function, Handle, Interface, Item, Record
from bindsmith.model.targets import (
    TARGETS,
    Target,
    Targets,
    group_targets,
    shared_targets,
)
from bindsmith.model.types import Named, innermost
from bindsmith.model.walk import free_functions, map_references, of_kinds, references
from bindsmith.passes.meanings import NO_CUTS, Cuts, Inside, Outside, cuts_between
from bindsmith.passes.tags import is_tagged


class Splitter:
    """Splits items into variants. With `exact`, integers of different sizes count as different."""

    def __init__(
        self,
        items: Sequence[Item],
        index: Index,
        targets: Targets,
        *,
        exact: bool = False,
    ) -> None:
        self._index, self._targets = index, targets
        self._outside = Outside(index, targets, exact=exact)
        is_uniform = len(index.unique) == len(index.types)
        self._inside = Inside(() if is_uniform else _all_seen_inside(items), index)
        #: Whether any name means more than one thing.
        self.is_needed = bool(self._outside or self._inside)

    def parts(self, item: Item) -> list[Item]:
        """One variant for each meaning of the types that the item mentions, or else just the item."""
        if item.addon:
            return [item]
        unsettled = self._unsettled(item)
        cuts = NO_CUTS.union(*unsettled.values())
        # A result is freed by one function, so it is split wherever that function is.
        for _, name in free_functions(item):
            destructors = self._index.functions_meant(name, item)
            cuts |= cuts_between(destructors)
            cuts = cuts.union(
                *(c for f in destructors for c in self._unsettled(f).values())
            )
        having = shared_targets(self._targets, item.targets)
        if not cuts or not having:
            return [item]

        def pinned(target: Target, name: Named) -> Named:
            return replace(name, on=target) if name in unsettled else name

        groups = group_targets(having, lambda t: tuple(t in cut for cut in cuts))
        return [
            replace(map_references(item, partial(pinned, some[0])), targets=some)
            for some in groups.values()
        ]

    def _unsettled(self, item: Item) -> dict[Named, Cuts]:
        """The names that the item mentions and that targets disagree about."""
        found = {name: self._outside.cuts(name) for name in references(item)}
        for name in _names_seen_inside(item):
            found[name] |= self._inside.cuts(name)
        return {name: cuts for name, cuts in found.items() if cuts}


def variants_by_meaning(api: Api, index: Index) -> dict[int, list[Item]]:
    """The variants of each item that has to be split, by the item's identity."""
    splitter = Splitter(api.items, index, api.targets)
    if not (splitter.is_needed or _destructors_vary(api.items, index)):
        return {}
    split = ((item, splitter.parts(item)) for item in api.items)
    return {id(item): parts for item, parts in split if parts[0] is not item}


def rejoined(parts: Sequence[Item], targets: Targets) -> list[Item]:
    """Undoes `Splitter.parts`: drops target qualifiers and merges identical parts.

    If all are identical, the one item that is left has `targets`.
    """
    alike: dict[tuple[Item, str], list[Target]] = {}
    for part in parts:
        plain = map_references(part, lambda name: replace(name, on=None))
        # 1, 1.0 and True are equal, but are values of different types.
        value = repr(part.value) if type(part) is Constant else ""
        alike.setdefault((replace(plain, targets=targets), value), []).extend(
            part.targets
        )
    if len(alike) == 1:
        return [item for item, _ in alike]
    return [
        replace(item, targets=tuple(t for t in TARGETS if t in some))
        for (item, _), some in alike.items()
    ]


def _destructors_vary(items: Sequence[Item], index: Index) -> bool:
    """Whether a function that frees something has several definitions."""
    several = {name for name, found in index.functions.items() if len(found) > 1}
    namers = of_kinds(items, (Function, Interface, Handle)) if several else ()
    return any(name in several for item in namers for _, name in free_functions(item))


def _all_seen_inside(items: Sequence[Item]) -> list[Named]:
    """The result of `_names_seen_inside` for all items. One constant of each type is enough."""
    constants = {item.type: item for item in items if type(item) is Constant}
    lookers = (*constants.values(), *of_kinds(items, (Function, Record)))
    return [name for item in lookers for name in _names_seen_inside(item)]


def _names_seen_inside(item: Item) -> Iterable[Named]:
    """The names whose fields, values or exact width appear in the item's bindings."""
    if type(item) is Constant:
        return references(item)
    if type(item) is Function and wants_checks(item):
        return references(item)
    if type(item) is Record and is_tagged(item):
        tags = {field.tag for field in item.fields}
        types = (innermost(field.type) for field in item.fields if field.name in tags)
        return (type_ for type_ in types if type(type_) is Named)
    return ()
