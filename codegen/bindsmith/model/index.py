"""Looking items up by name."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, cast

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.errors import StatusError
from bindsmith.model.expressions import forwarded_to, without_null_check
from bindsmith.model.items import (
    Alias,
    Enum,
    Field,
    Function,
    Handle,
    Interface,
    Item,
    Method,
    Record,
    Routine,
    TypeItem,
)
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import Named, Qualifiers, Type, combined, element_of
from bindsmith.model.walk import TYPE_ITEMS, of_kinds


class Index:
    """Resolves references to items.

    Every method but `definitions` expects a checked API.
    """

    def __init__(self, items: Iterable[Item]) -> None:
        self.types: dict[str, list[TypeItem]] = {}
        self._unaliased: dict[str, Type] = {}
        self._underlying: dict[str, Type] = {}
        #: The cache of `_follow` for chains whose end depends on the target.
        self._ends_on: dict[tuple[Named, Target | None, bool], Type] = {}
        self.functions: dict[str, list[Function]] = {}
        self.errors: dict[str, list[StatusError]] = {}
        named: dict[type, dict[str, list[Any]]] = dict.fromkeys(TYPE_ITEMS, self.types)
        named |= {Function: self.functions, StatusError: self.errors}
        for item in items:
            if (table := named.get(type(item))) is not None:
                table.setdefault(item.name, []).append(item)
        self.types.setdefault(IUNKNOWN.name, [IUNKNOWN])
        #: The names that mean the same in every module and on every target.
        self.unique = {
            n: found[0] for n, found in self.types.items() if len(found) == 1
        }

    @cached_property
    def destructor_names(self) -> set[str]:
        """The names of the handles' destructors."""
        types = (item for found in self.types.values() for item in found)
        names = {item.free for item in types if isinstance(item, Handle) and item.free}
        # A macro that only calls a destructor is a destructor too.
        return names | {
            function.name
            for found in self.functions.values()
            for function in found
            if function.body is not None
            and forwarded_to(
                without_null_check(function.body), [p.name for p in function.params]
            )
            in names
        }

    @cached_property
    def object_names(self) -> set[str]:
        """The names of the handles that are objects.

        Those have a key that only objects have, or are linked to such a handle by
        `parent` or `usable_as`.
        """
        types = [item for found in self.types.values() for item in found]
        handles = [each for each in of_kinds(types, (Handle,)) if not each.package]
        names = {
            each.name
            for each in handles
            if each.method_globs or each.parent or each.add_ref or each.threads
        }
        links = [
            {each.name, other.name}
            for each in (handles if names else ())
            for name in filter(None, (each.parent, each.usable_as))
            if type(other := self.item_behind(name)) is Handle and not other.package
        ]
        while more := {n for link in links if link & names for n in link} - names:
            names |= more
        return names

    @cached_property
    def qualified(self) -> set[str]:
        """The names of the aliases and records that hold a volatile or atomic value."""
        return self.holders("volatile", "atomic")

    def holders(self, *wanted: str) -> set[str]:
        """The names of the types that hold, at any depth, a value with one of these
        qualifiers.
        """
        parts: list[tuple[str, Sequence[Field | Alias]]] = [
            (item.name, item.fields if isinstance(item, Record) else (item,))
            for found in self.types.values()
            for item in found
            if type(item) is Record or type(item) is Alias
        ]
        pending = [
            name
            for name, held in parts
            for part in held
            if part.qualifiers and not set(wanted).isdisjoint(part.qualifiers)
        ]
        users: dict[str, list[str]] = {}
        for name, held in parts if pending else ():
            for part in held:
                if type(inner := element_of(part.type)) is Named:
                    users.setdefault(inner.name, []).append(name)
        names = set(pending)
        while pending:
            pending += (more := set(users.get(pending.pop(), ())) - names)
            names |= more
        return names

    def holds_qualified(self, type_: Type, own: Qualifiers = ()) -> bool:
        """Whether any part of a value is volatile or atomic.

        `own` are the value's own qualifiers.
        """
        if own or not self.qualified:
            return bool(own)
        inner = element_of(type_)
        return type(inner) is Named and inner.name in self.qualified

    def qualifiers(self, type_: Type, own: Qualifiers = ()) -> Qualifiers:
        """The qualifiers in `own`, plus those that the type gets through aliases."""
        target = None
        while self.holds_qualified(type_):
            name = cast(Named, element_of(type_))
            item = self.get(name, target := target or name.on)
            if type(item) is not Alias:
                break
            type_, own = item.type, combined(own, item.qualifiers)
        return own

    def unqualified(self, type_: Type) -> Type:
        """Follow aliases until no volatile or atomic qualifier is left."""
        while type(type_) is Named and self.qualifiers(type_):
            target, type_ = type_.on, cast(Alias, self.get(type_)).type
            if type(type_) is Named and target:
                type_ = Named(type_.name, type_.module, target)
        return type_

    def functions_meant(
        self, name: str, namer: Item, caller: Item | None = None
    ) -> Sequence[Function]:
        """Find the definitions of a function that `namer` refers to, on the targets of
        `caller`.

        If several modules have the name, only the one in `namer`'s module counts.
        """
        found = self.functions.get(name, ())
        if len(found) < 2:
            return found
        if len({function.module for function in found}) > 1:
            module = self._declarers.get(id(namer), namer).module
            found = [function for function in found if function.module == module]
        if caller is None:
            return found
        targets = set(self._declarers.get(id(caller), caller).targets)
        return [f for f in found if not targets.isdisjoint(f.targets)]

    @property
    def every_error(self) -> list[StatusError]:
        return [error for found in self.errors.values() for error in found]

    def error_of(self, routine: Routine) -> StatusError | None:
        """A routine's error type: the one that it names, or else the one for its return type."""
        if not self.errors or routine.error == "":
            return None
        user = self._declarers.get(id(routine), routine)
        if routine.error is None:
            return self.error_covering(routine.returns, user)
        return _nearest(self.errors.get(routine.error, ()), user)

    def error_covering(self, type_: Type, user: Item) -> StatusError | None:
        """The error type whose own type is this enum or handle."""
        item = self.item_behind(type_)
        if type(item) is not Enum and type(item) is not Handle:
            return None
        return _nearest(self._covering.get((item.module, item.name), ()), user)

    @cached_property
    def _covering(self) -> dict[tuple[str, str], list[StatusError]]:
        found: dict[tuple[str, str], list[StatusError]] = {}
        for error in self.every_error:
            if not error.code and (item := self.item_behind(error.type)):
                found.setdefault((item.module, item.name), []).append(error)
        return found

    @cached_property
    def _declarers(self) -> dict[int, Item]:
        """Maps each method's identity to its interface, which has its module and targets."""
        types = [item for found in self.types.values() for item in found]
        return {id(m): i for i in of_kinds(types, (Interface,)) for m in i.methods}

    def definitions(self, reference: Named) -> Sequence[TypeItem]:
        """Every definition of a name: more than one if it differs by target."""
        found = self.types.get(reference.name, ())
        if len(found) > 1 and reference.module:
            return [item for item in found if item.module == reference.module] or found
        return found

    def get(self, reference: Named, target: Target | None = None) -> TypeItem:
        """The definition on a target, which defaults to `reference.on`, or else the first."""
        if unique := self.unique.get(reference.name):
            return unique
        found, target = self.definitions(reference), target or reference.on
        return next((item for item in found if target in item.targets), found[0])

    def unalias(self, type_: Type, target: Target | None = None) -> Type:
        """The type behind any aliases."""
        if type(type_) is not Named:
            return type_
        return self._unaliased.get(type_.name) or self._follow(type_, target, False)

    @cached_property
    def mapping_functions(self) -> list[Function]:
        """The functions with a parameter that has `mapped_from`."""
        found = (each for named in self.functions.values() for each in named)
        return [f for f in found if any(param.mapped_from for param in f.params)]

    @cached_property
    def keeper_names(self) -> set[str]:
        """The handles that some parameter is `retained_by`."""
        return {
            handle.name
            for found in self.functions.values()
            for function in found
            for kept in function.params
            if kept.retained_by
            for param in function.params
            if param.name == kept.retained_by
            and (handle := self.item_behind(param.type))
        }

    def synonym_of(self, alias: Alias) -> Enum | None:
        """The enum that a `synonym` alias stands for, if it is the same enum on every target."""
        if not alias.synonym or alias.qualifiers or not self.is_uniform(alias.type):
            return None
        enum = self.item_behind(alias.type)
        return enum if type(enum) is Enum and enum.name in self.unique else None

    def item_behind(self, type_: Type, target: Target | None = None) -> TypeItem | None:
        """The item that a type names, behind any aliases."""
        if type(type_) is not Named:
            return None
        type_ = self._unaliased.get(type_.name) or self._follow(type_, target, False)
        if type(type_) is not Named:
            return None
        return self.unique.get(type_.name) or self.get(type_, target)

    def underlying(self, type_: Type, target: Target | None = None) -> Type:
        """The type behind aliases, handles and enums, which is how a value is stored."""
        if type(type_) is not Named:
            return type_
        return self._underlying.get(type_.name) or self._follow(type_, target, True)

    def is_uniform(self, type_: Type) -> bool:
        """Whether the type, and each name that `underlying` follows, has one definition."""
        self.underlying(type_)
        return type(type_) is not Named or type_.name in self._underlying

    def _follow(self, type_: Type, target: Target | None, whole_way: bool) -> Type:
        """Follows aliases, and with `whole_way` also handles and enums.

        It remembers the answer for each name that it passes, so a chain is walked once.
        """
        ends = self._underlying if whole_way else self._unaliased
        passed: list[tuple[Named, Target | None, bool]] = []
        # The answers for this many of the passed names depend on the target.
        varying = 0
        while type(type_) is Named:
            target = target or type_.on
            if type_.name in ends:
                type_ = ends[type_.name]
                break
            if end := self._ends_on.get(step := (type_, target, whole_way)):
                type_, varying = end, len(passed)
                break
            passed.append(step)
            if type_.name not in self.unique:
                varying = len(passed)
            item = self.get(type_, target)
            if type(item) is Alias or (
                whole_way and (type(item) is Handle or type(item) is Enum)
            ):
                type_ = item.type
            else:
                break
        for step in passed[:varying]:
            self._ends_on[step] = type_
        for name, _, _ in passed[varying:]:
            ends[name.name] = type_
        return type_

    def lineage(
        self, interface: Interface, target: Target | None = None
    ) -> list[Interface]:
        """An interface and its bases, the root first. By default, on its first target."""
        chain = [interface]
        while base := chain[-1].base:
            parent = self.item_behind(base, target or chain[-1].targets[0])
            assert isinstance(parent, Interface)
            chain.append(parent)
        return chain[::-1]

    def lineages(
        self, interface: Interface, targets: Targets
    ) -> list[tuple[Targets, list[Interface]]]:
        """Each distinct lineage with its targets, as a base may differ by target."""
        first = self.lineage(interface, targets[0])
        pairs = pairwise(first)
        if all(own.base and self.unique.get(own.base.name) is up for up, own in pairs):
            return [(targets, first)]
        groups = group_targets(
            targets, lambda target: tuple(map(id, self.lineage(interface, target)))
        )
        return [(some, self.lineage(interface, some[0])) for some in groups.values()]

    def is_counted(self, interface: Interface) -> bool:
        """Whether an interface descends from IUnknown, and so is reference-counted."""
        return self.lineage(interface)[0] is IUNKNOWN

    def vtable(
        self, interface: Interface, target: Target | None = None
    ) -> list[tuple[Interface, Method]]:
        """Every slot in order, with the interface that declares it."""
        return [(i, m) for i in self.lineage(interface, target) for m in i.methods]


def _nearest(errors: Sequence[StatusError], user: Item) -> StatusError | None:
    """Choose among errors that share a target with `user`.

    One in the same module is preferred.
    """
    having = [e for e in errors if not set(e.targets).isdisjoint(user.targets)]
    return min(having, key=lambda error: error.module != user.module, default=None)
