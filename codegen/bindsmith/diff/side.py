"""One version of an API, with the indexes that comparing needs."""

from collections.abc import Collection
from functools import cached_property
from itertools import chain

from bindsmith.model.api import Api
from bindsmith.model.items import (
    Constant,
    Enum,
    Enumerator,
    Function,
    Interface,
    Item,
    Opaque,
    Record,
    Variable,
)
from bindsmith.model.targets import Target
from bindsmith.model.types import VOID, Named, Pointer, Type, element_of, innermost
from bindsmith.model.walk import TYPE_ITEMS, of_kinds, type_uses, types_of
from bindsmith.passes.resolve import Resolved

#: Whether the item is a type, its module, and its name. C lets a type and a value share
#: a name.
Key = tuple[bool, str, str]
#: A use of a type: the item, its method or else the item again, whether the use is by
#: value, and the reference.
_Use = tuple[Item, Item, bool, Named]

_TYPE_KINDS = frozenset(TYPE_ITEMS)


def key_of(item: Item) -> Key:
    return type(item) in _TYPE_KINDS, item.module, item.name


def symbol_of(item: Item) -> str:
    """The symbol that a library exports for an item, or "" if there is none."""
    if type(item) is Function and (item.inline or item.body is not None):
        return ""
    if type(item) is Variable or type(item) is Function:
        return item.symbol or item.name
    return ""


def on_target(definitions: list[Item], target: Target) -> Item | None:
    for item in definitions:
        if target in item.targets:
            return item
    return None


class Side:
    def __init__(self, api: Api, chosen: Collection[str] | None = None) -> None:
        self.api = api
        #: The names that the selection matched, or None for all. Other items are only
        #: dependencies.
        self._chosen = chosen
        self.model = Resolved(api)
        #: Items are compared as they were declared, before they are split by target.
        self.index = self.model.declared_index
        self.items: dict[Key, list[Item]] = {}
        for item in api.items:
            self.items.setdefault(key_of(item), []).append(item)
        #: For each item that moved out of the selection, its new module.
        self.strays: dict[str, str] = {}
        self.has_modules = len(api.modules) > 1
        #: Why each name could not be read.
        self.skipped = {skipped.name: skipped.reason for skipped in api.skipped}
        #: Each macro that has no binding, as `NAME` or `NAME(a, b)`.
        self.macros = {head.partition("(")[0]: head for head in api.macros}
        #: Two caches of uses: by the type's name, and by the id of the item that uses it.
        self._uses: dict[str, list[_Use]] = {}
        self._uses_within: dict[int, dict[str, list[_Use]]] = {}

    def is_chosen(self, item: Item) -> bool:
        return self._chosen is None or item.name in self._chosen

    def library_of(self, item: Function | Variable) -> str:
        return item.library or self.api.library

    def has_size(self, type_: Type, target: Target) -> bool:
        behind = self.index.item_behind(type_, target)
        is_void = self.index.unalias(type_, target) == VOID
        return not is_void and not isinstance(behind, Opaque | Interface)

    def exporters(self, symbol: str, target: Target) -> list[Item]:
        return [
            item for item in self._symbols.get(symbol, ()) if target in item.targets
        ]

    @cached_property
    def _symbols(self) -> dict[str, list[Item]]:
        symbols: dict[str, list[Item]] = {}
        for item in self.api.items:
            if symbol := symbol_of(item):
                symbols.setdefault(symbol, []).append(item)
        return symbols

    @cached_property
    def inner(self) -> set[Key]:
        """Records that are written inside another, and are compared as part of it."""
        records = of_kinds(self.api.items, (Record,))
        nested = {record.name for record in records if record.nested}
        return {
            key_of(found)
            for record in (records if nested else ())
            for field in record.fields
            if type(held := element_of(field.type)) is Named and held.name in nested
            for found in self.index.definitions(held)
            if isinstance(found, Record) and found.nested
        }

    def holders_of(self, inner: Key) -> set[Key]:
        """The items that hold an inner record, however deeply."""
        holders: set[Key] = set()
        pending = [inner]
        while pending:
            users = self.users(self.items[pending.pop()][0])
            more = {key_of(user) for user, _, _ in users} - holders
            holders |= more
            pending += more & self.inner
        return holders

    @cached_property
    def enumerators(self) -> dict[str, list[tuple[Enum, Enumerator]]]:
        """The enumerators that are not `scoped`, by name, each with its enum."""
        found: dict[str, list[tuple[Enum, Enumerator]]] = {}
        for enum in of_kinds(self.api.items, (Enum,)):
            for member in enum.members:
                if not member.scoped:
                    found.setdefault(member.name, []).append((enum, member))
        return found

    @cached_property
    def has_safe_calls(self) -> bool:
        """Whether `safe` is set on any of its calls."""
        return any(
            (
                any(m.safe for m in item.methods)
                if type(item) is Interface
                else type(item) is Function and item.safe
            )
            for item in self.api.items
        )

    @cached_property
    def iids(self) -> set[str]:
        return {item.iid for item in of_kinds(self.api.items, (Interface,))}

    @cached_property
    def names(self) -> set[str]:
        return {name for _, _, name in self.items}

    @cached_property
    def constants(self) -> dict[str, list[Constant]]:
        found: dict[str, list[Constant]] = {}
        for item in of_kinds(self.api.items, (Constant,)):
            found.setdefault(item.name, []).append(item)
        return found

    @cached_property
    def constants_by_value(self) -> dict[object, list[Constant]]:
        found: dict[object, list[Constant]] = {}
        for item in chain.from_iterable(self.constants.values()):
            if type(item.value) is int:
                found.setdefault(item.value, []).append(item)
        return found

    def users(self, item: Item) -> list[tuple[Item, Item, bool]]:
        """List the uses of a type: the item, its method or else the item again, and
        whether by value.
        """
        if (uses := self._uses.get(item.name)) is None:
            uses = self._uses[item.name] = self._find_uses(item.name)
        if len(self.index.types.get(item.name, ())) > 1:
            uses = [u for u in uses if u[3].module in ("", item.module)]
        return [use[:3] for use in uses]

    def _find_uses(self, name: str) -> list[_Use]:
        uses: list[_Use] = []
        for item in self._mentioners.get(name, ()):
            if id(item) not in self._uses_within:
                self._uses_within[id(item)] = _uses_within(item)
            uses += self._uses_within[id(item)].get(name, ())
        return uses

    @cached_property
    def _mentioners(self) -> dict[str, list[Item]]:
        """The items that mention each type. Their uses are worked out only on demand."""
        found: dict[str, list[Item]] = {}
        for item in self.api.items:
            if type(item) is Constant:
                continue
            for type_ in types_of(item):
                if type(named := innermost(type_)) is Named:
                    items = found.setdefault(named.name, [])
                    if not items or items[-1] is not item:
                        items.append(item)
        return found


def _uses_within(item: Item) -> dict[str, list[_Use]]:
    uses: dict[str, list[_Use]] = {}
    for part, type_ in _mentions(item):
        if type(named := innermost(type_)) is Named:
            by_value = type(element_of(type_)) is not Pointer
            uses.setdefault(named.name, []).append((item, part, by_value, named))
    return uses


def _mentions(item: Item) -> list[tuple[Item, Type]]:
    if type(item) is Interface:
        own: list[tuple[Item, Type]] = [(item, item.base)] if item.base else []
        return own + [(m, type_) for m in item.methods for _, _, type_ in type_uses(m)]
    return [
        (item, type_)
        for _, key, type_ in type_uses(item)
        if key not in ("usable_as", "parent")
    ]
