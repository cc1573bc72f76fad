"""Matching each item of the old version with its successor in the new version."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from bindsmith.diff.facts import same
from bindsmith.diff.side import Key, Side, key_of, symbol_of
from bindsmith.model.instructions import InstructionSet
from bindsmith.model.items import (
    Alias,
    Callback,
    Constant,
    Enum,
    Function,
    Handle,
    Interface,
    Item,
    Opaque,
    Record,
    Routine,
    Variable,
)
from bindsmith.model.machines import Machine
from bindsmith.model.types import Named, Type, innermost, with_innermost
from bindsmith.model.walk import members_of, of_kinds, type_uses

# The names that compilers and generators make up for unnamed types.
_NUMBERED = re.compile(r"(__|_*(anon|unnamed)).*\d", re.IGNORECASE)
# With more candidates than this, a rename would be a guess, and slow to find.
_MOST_CANDIDATES = 8

Signature = Callable[[Item], Hashable]


def is_numbered(item: Item) -> bool:
    return type(item) in (Record, Enum) and bool(_NUMBERED.match(item.name))


def _unnumbered(name: str) -> str:
    return re.sub(r"\d+", "", name)


def alike(old: str, new: str) -> float:
    return SequenceMatcher(None, old.lower()[:100], new.lower()[:100]).ratio()


class Pairing:
    """Pairs items by name, then by content.

    Unpaired old items are `gone`, and new ones `fresh`.
    """

    def __init__(self, old: Side, new: Side) -> None:
        self.old, self.new = old, new
        self.pairs: dict[Key, Key] = {}
        #: Old types whose names are now aliases of their successors.
        self.aliased: set[Key] = set()
        self.gone, self.fresh = dict(old.items), dict(new.items)
        self._pair_by(_numbered_content, among=(Record, Enum))
        self._pair_typedefs_beside_tags()
        self._pair_namesakes()
        self._pair_by(lambda item: (key_of(item)[0], item.name), _nearest_module)
        self._follow_aliases()
        self.gone = {k: v for k, v in self.gone.items() if k not in old.inner}
        self.fresh = {k: v for k, v in self.fresh.items() if k not in new.inner}
        self._pair_by(_identity, among=(Interface, InstructionSet, Function, Variable))
        self._pair_by(_first_instruction, among=(InstructionSet, Machine))
        self._pair_by(_content, self._evidence)
        # A type with little content is recognised by its users, which the last step may
        # have paired.
        self._pair_by(_content, self._evidence, among=(Opaque, Handle, Alias))
        #: Old types with a made-up name, such as `anon1`, that now belongs to a
        #: different type.
        self.shuffled = [
            key
            for key, found in old.items.items()
            if key[2] in new.index.types and is_numbered(found[0])
            if self.pairs.get(key, "")[-1:] != key[2:]
        ]
        #: The names that several modules give to types.
        self.ambiguous = {
            name
            for side in (old, new)
            for name, found in side.index.types.items()
            if found[1:] and len({item.module for item in found}) > 1
        }

    @cached_property
    def changed(self) -> set[Key]:
        """The old keys of the pairs whose definitions differ. A large API has few."""
        olds, news, ambiguous = self.old.items, self.new.items, self.ambiguous
        changed = set()
        for key, heir in self.pairs.items():
            before, after = olds[key], news[heir]
            if len(before) == 1 == len(after):
                is_same = same(before[0], after[0], ambiguous)
            else:
                is_same = same(tuple(before), tuple(after), ambiguous)
            if not is_same:
                changed.add(key)
        return changed

    @cached_property
    def moved(self) -> set[Key]:
        """The old keys of the pairs that have another name or module."""
        return {key for key, heir in self.pairs.items() if key != heir}

    def continues(self, old: Item, new: Item) -> bool:
        """Whether `new` is the successor of `old`.

        If so, its users need not report its changes.
        """
        old_key, new_key = (True, old.module, old.name), (True, new.module, new.name)
        return old is new or self.pairs.get(old_key) == new_key

    def _pair(self, old: Key, new: Key) -> None:
        self.pairs[old] = new
        self.gone.pop(old, None)
        self.fresh.pop(new, None)

    def _pair_namesakes(self) -> None:
        """Pair the items that have the same key in both versions."""
        unpaired, self.gone = self.gone, {}
        for key, definitions in unpaired.items():
            if self.fresh.pop(key, None):
                self.pairs[key] = key
            else:
                self.gone[key] = definitions

    def _pair_by(
        self,
        signature: Signature,
        score: Callable[[Item, Item, bool], float] | None = None,
        among: Sequence[type[Item]] | None = None,
    ) -> None:
        """Pair the items that have an equal signature.

        If there are several, the best scores win.
        """
        olds = _buckets(self.gone.values(), signature, among)
        fresh = _buckets(self.fresh.values() if olds else (), signature, among)
        for shared, news in fresh.items():
            rivals = olds.get(shared, [])
            alone = len(rivals) == len(news) == 1
            if not score and alone:
                self._pair(key_of(rivals[0]), key_of(news[0]))
            elif (
                min(len(rivals), len(news))
                and len(rivals + news) <= 2 * _MOST_CANDIDATES
            ):
                rate = score or (lambda old, new, _: 1 + alike(old.name, new.name))
                rated = [(rate(o, n, alone), o, n) for o in rivals for n in news]
                for points, old, new in sorted(rated, key=lambda entry: -entry[0]):
                    if (
                        points
                        and key_of(old) in self.gone
                        and key_of(new) in self.fresh
                    ):
                        self._pair(key_of(old), key_of(new))

    def _pair_typedefs_beside_tags(self) -> None:
        """Pair typedefs by their C name.

        The reader renames a typedef when a tag has the same name.
        """
        typedefs = (Alias, Callback)
        items = chain(self.old.api.items, self.new.api.items)
        found: list[Alias | Callback] = of_kinds(items, typedefs)
        names = {typedef.c_name for typedef in found if typedef.c_name}

        def in_c(item: Item) -> Hashable:
            name = getattr(item, "c_name", "") or item.name
            return (item.module, name) if name in names else None

        if names:
            self._pair_by(in_c, among=typedefs)

    def _follow_aliases(self) -> None:
        """Correct the pairs in which a name passed from a type to an alias of it, or back."""
        for old_key, new_key in [pair for pair in self.pairs.items() if pair[0][0]]:
            old, new = self.old.items[old_key][0], self.new.items[new_key][0]
            if isinstance(new, Alias) and not isinstance(old, Alias):
                behind = self.new.index.item_behind(new.type)
                is_plain = not self.new.index.qualifiers(new.type, new.qualifiers)
                if (
                    is_plain
                    and type(behind) is type(old)
                    and key_of(behind) in self.new.items
                ):
                    self._pair(old_key, key_of(behind))
                    self.aliased.add(old_key)
            elif isinstance(old, Alias) and not isinstance(new, Alias):
                behind = self.old.index.item_behind(old.type)
                if type(behind) is type(new) and key_of(behind) in self.gone:
                    del self.pairs[old_key]
                    self._pair(key_of(behind), new_key)

    def _evidence(self, old: Item, new: Item, alone: bool) -> float:
        """Score how likely it is that two items of equal content are the same item.

        Equal content proves little if there is little of it, so names and users count
        too.
        """
        likeness = alike(old.name, new.name)
        if isinstance(old, Constant):
            if old.name in self.new.enumerators or new.name in self.old.enumerators:
                return 0
            return likeness if likeness >= (0.6 if alone else 0.85) else 0
        names = [list(_member_names(item)) for item in (old, new)]
        if likeness >= 0.6 or (alone and names[0] and names[0] == names[1]):
            return 1 + likeness
        users = {self.pairs.get(key_of(user)) for user, _, _ in self.old.users(old)}
        if not users or None in users:
            return 0
        return 1 if users == {key_of(user) for user, _, _ in self.new.users(new)} else 0


def _buckets(
    groups: Iterable[Sequence[Item]],
    signature: Signature,
    among: Sequence[type[Item]] | None,
) -> dict[Any, list[Item]]:
    buckets: dict[Any, list[Item]] = {}
    firsts = [group[0] for group in groups]
    for first in firsts if among is None else of_kinds(firsts, among):
        if (shared := signature(first)) is not None:
            buckets.setdefault(shared, []).append(first)
    return buckets


def _nearest_module(old: Item, new: Item, alone: bool) -> float:
    return 1 if alone else 1 + (old.kind == new.kind) + alike(old.module, new.module)


def _numbered_content(item: Item) -> Hashable:
    if not is_numbered(item):
        return None
    return _unnumbered(item.name), _content(item)


def _identity(item: Item) -> Hashable:
    """What identifies an item to a built program, such as its symbol or IID."""
    if isinstance(item, Interface):
        return (item.kind, item.iid) if item.iid else None
    if isinstance(item, InstructionSet):
        return item.kind, item.imported_as, item.encoding and item.encoding.magic
    return (item.kind, symbol) if (symbol := symbol_of(item)) else None


def _first_instruction(item: Item) -> Hashable:
    if isinstance(item, Machine):
        return min(opcode.name for opcode in item.instructions)
    entries = item.instructions if isinstance(item, InstructionSet) else ()
    return min(((entry.value, entry.name) for entry in entries), default=None)


def _content(item: Item) -> Hashable:
    """An item's content without the names of its types, which may have been renamed with it."""
    if isinstance(item, Constant):
        return item.kind, _nameless(item.type), repr(item.value)
    if isinstance(item, Enum):
        return item.kind, tuple(member.value for member in item.members)
    if item.addon:
        return None
    names = () if isinstance(item, Routine) else tuple(_member_names(item))
    return item.kind, names, tuple(_nameless(type_) for _, _, type_ in type_uses(item))


def _member_names(item: Item) -> Iterator[str]:
    return (member.name for member in members_of(item))


@lru_cache(maxsize=1 << 12)
def _nameless(type_: Type) -> Type:
    is_named = isinstance(innermost(type_), Named)
    return with_innermost(type_, Named("")) if is_named else type_
