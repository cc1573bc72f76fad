"""Making a record opaque on each target where gcc and clang lay it out differently.

Its layout there depends on which compiler built the library, and the bindings cannot know that.
Pointers to the record still work, and whatever needs its layout is skipped.
"""

from collections import defaultdict
from collections.abc import Iterator
from operator import is_
from typing import TypeVar

from msgspec.structs import replace

from bindsmith.model.api import Api, Skipped, SkippedBeyondBase
from bindsmith.model.items import (
    Alias,
    Function,
    Interface,
    Item,
    Method,
    Opaque,
    Record,
)
from bindsmith.model.targets import BASE_TARGETS, Target, said_of
from bindsmith.model.types import (
    Array,
    Named,
    Pointer,
    Type,
    Vector,
    element_of,
    innermost,
)
from bindsmith.model.walk import of_kinds, types_of
from bindsmith.passes.macros.typed import Load, Offset, nodes_of
from bindsmith.passes.resolve import Resolved

#: The first member of `max_align_t` in clang's <stddef.h>.
CLANGS_MAX_ALIGN = "__clang_max_align_nonce1"

_Call = TypeVar("_Call", Function, Method)
_Users = dict[int, list[tuple[Item, bool]]]
#: Items to withhold, each with the name of the disputed type that is the cause.
_Roots = list[tuple[Item, str]]


def without_disputed_layouts(model: Resolved) -> Resolved:
    """The model to generate from.

    It is `model` itself for most APIs, which have no disputed record.
    """
    suspects = _suspects(model)
    bound = model
    for target in model.api.targets if suspects else ():
        if disputed := [r for r in suspects if _is_disputed(r, target, model)]:
            names = {(record.module, record.name) for record in disputed}
            roots = [
                (item, item.name)
                for item in of_kinds(bound.declared.items, (Record, Alias))
                if target in item.targets and (item.module, item.name) in names
            ]
            bound = Resolved(_Withholding(bound, target, roots).result())
            bound.described = model
    return bound


def disputed_types(model: Resolved, target: Target) -> list[Record | Alias]:
    """The types that gcc and clang lay out differently, without those that only hold one."""
    return [each for each in _suspects(model) if _is_disputed(each, target, model)]


def withhold(model: Resolved, target: Target, roots: _Roots) -> Api:
    """Withhold items of one target as a reader found them, with all that needs them.

    The reasons do not name the target, since the reader adds that when it joins its targets.
    """
    return _Withholding(model, target, roots, names_target=False).result()


def dispute_over(name: str) -> str:
    return f"gcc and clang disagree on the layout of `{name}`"


def _suspects(model: Resolved) -> list[Record | Alias]:
    """The types that may be disputed. This is a cheap test, which rules out most."""
    items, qualified = model.declared.items, model.declared_index.qualified
    aliases = of_kinds(items, (Alias,))
    vectors = [alias for alias in aliases if type(element_of(alias.type)) is Vector]
    records = [
        record
        for record in of_kinds(items, (Record,))
        if record.fields
        and (vectors or record.name in qualified or _has_odd_field(record))
    ]
    return [*vectors, *records]


def _has_odd_field(record: Record) -> bool:
    return any(
        field.bits is not None
        or field.name == CLANGS_MAX_ALIGN
        or type(element_of(field.type)) is Vector
        for field in record.fields
    )


def _is_disputed(item: Record | Alias, target: Target, model: Resolved) -> bool:
    if target not in item.targets:
        return False
    if isinstance(item, Alias):
        return model.layouts.is_less_aligned_in_gcc(item.type, target)
    if item.fields[0].name == CLANGS_MAX_ALIGN:
        return target.max_align_is_disputed
    return model.layouts.differs_in_gcc(model.variant_of(item, target), target)


class _Withholding:
    """Finds every item of one target that is affected when some records lose their layouts."""

    def __init__(
        self, model: Resolved, target: Target, roots: _Roots, names_target: bool = True
    ) -> None:
        self._model, self._target, self._names_target = model, target, names_target
        items = [item for item in model.declared.items if target in item.targets]
        #: For each affected item's identity, the name of the disputed record that is the cause.
        self._causes = {id(item): cause for item, cause in roots}
        users = self._users(items)
        pending = [item for item, _ in roots]
        #: The identities of the items that mention a disputed record at any depth, even behind
        #: pointers.
        self._reaching = _reaching(pending, users)
        while pending:
            needed = pending.pop()
            for user, needs_layout in users[id(needed)]:
                is_lost = needs_layout or not self._stays_a_type(needed)
                if is_lost and id(user) not in self._causes:
                    self._causes[id(user)] = self._causes[id(needed)]
                    pending.append(user)

    def result(self) -> Api:
        api, target = self._model.declared, self._target
        items: list[Item] = []
        skipped = list(api.skipped)
        for item in api.items:
            stand_in = self._stand_in(item, skipped)
            if stand_in is item:
                items.append(item)
                continue
            if others := tuple(
                t for t in api.targets if t in item.targets and t is not target
            ):
                items.append(replace(item, targets=others))
            if stand_in:
                items.append(replace(stand_in, targets=(target,)))
        return replace(api, items=tuple(items), skipped=tuple(skipped))

    def _users(self, items: list[Item]) -> _Users:
        """For each item's identity, its users, and whether each user needs its layout.

        Methods count as users, but their interface does not, since it loses only those methods.
        """
        by_name: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            by_name[item.name].append(item)
        users: _Users = defaultdict(list)
        index = self._model.declared_index
        for item in items:
            for user in item.methods if type(item) is Interface else (item,):
                for name, needs_layout in self._names_used(user):
                    if index.definitions(name):
                        needed = index.get(name, self._target)
                        users[id(needed)].append((user, needs_layout))
                for other in user.needs():
                    for found in by_name.get(other, ()):
                        users[id(found)].append((user, False))
        return users

    def _names_used(self, user: Item) -> Iterator[tuple[Named, bool]]:
        for type_ in types_of(user):
            if type(name := innermost(type_)) is Named:
                yield name, not _ends_in_a_pointer(type_)
        if type(user) is Function and user.body is not None:
            variant = self._model.variant_of(user, self._target)
            for node in nodes_of(self._model.body_of(variant, self._target)):
                if type(node) is Load and node.record:
                    yield Named(node.record.name, node.record.module), True
                elif type(node) is Offset and type(node.type.behind) is Pointer:
                    # A pointer moves by the size of what it points at.
                    element = element_of(node.type.behind.target)
                    yield from [(element, True)] if type(element) is Named else ()

    def _stays_a_type(self, item: Item) -> bool:
        """Whether an affected item can still be pointed at."""
        type_ = item.type if type(item) is Alias else None
        while type(type_) is Named:
            item = self._model.declared_index.get(type_, self._target)
            type_ = item.type if type(item) is Alias else None
        return type(item) is Record or type(type_) in (Array, Vector)

    def _stand_in(self, item: Item, skipped: list[Skipped]) -> Item | None:
        """The item's replacement on the target: itself if it is not affected, or None if it is skipped."""
        if type(item) is Interface:
            methods = [self._slot_of(item, each, skipped) for each in item.methods]
            is_same = all(map(is_, methods, item.methods))
            return item if is_same else replace(item, methods=tuple(methods))
        if id(item) not in self._causes:
            return self._unvouched(item) if type(item) is Function else item
        stays = self._stays_a_type(item)
        if stays and type(item) is Alias and type(item.type) is Named:
            return item
        if not item.package:
            skipped.append(self._skip(item.name, item, "it is opaque, as " * stays))
        if not stays:
            return None
        return Opaque(
            name=item.name,
            c_spelling=item.c_spelling,
            module=item.module,
            package=item.package,
            doc=item.doc,
            place=item.place,
        )

    def _slot_of(self, owner: Item, method: Method, skipped: list[Skipped]) -> Method:
        if id(method) not in self._causes:
            return self._unvouched(method)
        skipped.append(self._skip(f"{owner.name}.{method.name}", method, ""))
        doc = f"Holds the slot of `{method.name}`. Do not call it."
        return Method(name=f"{method.name}_unavailable", doc=doc, place=method.place)

    def _unvouched(self, call: _Call) -> _Call:
        """Drop `safe` from a call that reaches a disputed record, since its references become
        raw pointers.
        """
        is_weaker = call.safe and id(call) in self._reaching
        return replace(call, safe=None) if is_weaker else call

    def _skip(self, name: str, item: Item, outcome: str) -> Skipped:
        target, targets = self._target, self._model.api.targets
        cause = self._causes[id(item)]
        reason = outcome + dispute_over(cause)
        if not self._names_target:
            return Skipped(name, reason)
        is_beyond = target not in BASE_TARGETS and not {*BASE_TARGETS}.isdisjoint(
            targets
        )
        kind = SkippedBeyondBase if is_beyond else Skipped
        return kind(name, said_of(reason, (target,)))


def _reaching(roots: list[Item], users: _Users) -> set[int]:
    found, pending = {id(root) for root in roots}, list(roots)
    while pending:
        for user, _ in users[id(pending.pop())]:
            if id(user) not in found:
                found.add(id(user))
                pending.append(user)
    return found


def _ends_in_a_pointer(type_: Type) -> bool:
    """Whether the innermost type is directly behind a pointer, and so needs no layout."""
    is_pointer = False
    while type(type_) is Pointer or type(type_) is Array:
        is_pointer = type(type_) is Pointer
        type_ = type_.target if type(type_) is Pointer else type_.element
    return is_pointer
