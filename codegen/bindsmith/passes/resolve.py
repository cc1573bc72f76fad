"""The resolved model: each item's variants by target, its layouts and its call plans.

It is made once, from a checked and selected API. Back ends, plug-ins, `diff`, `verify`
and `show` all read it. Layouts and plans are worked out on first use and then kept.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.errors import StatusError
from bindsmith.model.index import Index
from bindsmith.model.items import Field, Function, Interface, Item, Record, Routine
from bindsmith.model.targets import Target, Targets, shared_targets
from bindsmith.passes.arrays import ArrayCall, plan_array_call
from bindsmith.passes.by_value import ByValue
from bindsmith.passes.calls.borrowing import Borrowing
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.planner import plan_call, plan_raw_call
from bindsmith.passes.calls.safety import Safety
from bindsmith.passes.defaults import records_with_defaults
from bindsmith.passes.layout import Layouts
from bindsmith.passes.layout.extent import RecordLayout
from bindsmith.passes.macros.typed import Invoke, Typed, nodes_of
from bindsmith.passes.macros.typer import Symbols
from bindsmith.passes.objects.members import Member, members_by_object
from bindsmith.passes.order import dependencies_first
from bindsmith.passes.record_lengths import fields_with_lengths
from bindsmith.passes.split import variants_by_meaning

_Kind = TypeVar("_Kind", bound=Item)


class OnTarget(Struct, frozen=True):
    """The model as one target sees it, with one definition for each name that it has."""

    #: The target's items, followed by every definition of each name that the target lacks.
    items: list[Item]
    #: An index of those items, which resolves a name without being told the target.
    index: Index


class Resolved:
    """A checked and selected API, with everything that is derived from it.

    `declared` has the items as the metadata declares them. In `api`, an item whose types mean
    different things on its targets is replaced by a variant for each meaning. Most items are
    their own only variant.
    """

    def __init__(self, declared: Api) -> None:
        self.declared = self.api = declared
        #: The model before disputed records were made opaque. It is None if there were none.
        self.described: Resolved | None = None
        self.declared_index = self.index = Index(declared.items)
        split = variants_by_meaning(declared, self.declared_index)
        #: For the identity of each declared item or method that was split, its variant on each
        #: target.
        self._variants: dict[int, dict[Target, Any]] = {}
        if split:
            variants = (v for i in declared.items for v in split.get(id(i), (i,)))
            self.api = replace(declared, items=tuple(variants))
            self.index = Index(self.api.items)
            for item in declared.items:
                self._add_variants(item, split.get(id(item), ()))
        self.layouts = Layouts(self.index)
        self.by_value = ByValue(self.index, self.layouts)
        self.safety = Safety(self.index)
        #: Plans by the routine's identity. Each entry holds its routine, so that the identity
        #: is not reused.
        self._plans: dict[int, tuple[Routine, CallPlan]] = {}
        self._bodies: dict[tuple[int, Target], tuple[Function, Typed]] = {}
        self._on_target: dict[Target, OnTarget] = {}

    def targets_of(self, item: Item) -> Targets:
        """Those of the API's targets that have the item."""
        return shared_targets(self.api.targets, item.targets)

    def is_split(self, item: Item) -> bool:
        """Whether a declared item or method has variants other than itself."""
        return id(item) in self._variants

    def variant_of(self, item: _Kind, target: Target) -> _Kind:
        """The variant of a declared item or method on a target."""
        variant: _Kind = self._variants.get(id(item), {}).get(target, item)
        return variant

    def layout_of(self, record: Record, target: Target) -> RecordLayout:
        """The layout of a record, declared or a variant."""
        return self.layouts.record(self.variant_of(record, target), target)

    def plan_of(self, routine: Routine) -> CallPlan:
        """The plan of the wrapper for a routine's variant."""
        if id(routine) not in self._plans:
            call = plan_call(routine, self.index)
            if routine.safe:
                call = self.borrowing.own_plan(routine, call)
            self._plans[id(routine)] = routine, call
        return self._plans[id(routine)][1]

    def raw_plan_of(self, routine: Routine) -> CallPlan:
        """The plan of the raw call for a routine's variant, with the arguments as C has them."""
        return plan_raw_call(routine, self.index)

    def array_call_of(self, function: Function, *, has_shapes: bool) -> ArrayCall:
        """The checked call of a function's variant. Raises `Unchecked` if it has none.

        `has_shapes` says that the language's arrays know their axes.
        """
        plan = self.plan_of(function)
        return plan_array_call(function, plan, self.index, has_shapes=has_shapes)

    def body_of(self, function: Function, target: Target) -> Typed:
        """A function's body with C's types and conversions on one target."""
        if (key := (id(function), target)) not in self._bodies:
            self._bodies[key] = function, self._symbols.typed_body(function, target)
        return self._bodies[key][1]

    def callees_of(self, function: Function, target: Target) -> list[Function]:
        """The functions that a body calls, itself or through other bodies."""

        def called(caller: Function) -> Iterator[Function]:
            nodes = nodes_of(self.body_of(caller, target)) if caller.body else ()
            return (node.function for node in nodes if type(node) is Invoke)

        return dependencies_first([function], called)[:-1]

    def is_pure(self, function: Function, target: Target) -> bool:
        """Whether a function has a body that, with all its callees, only computes with numbers."""
        return all(
            each.body is not None
            and not any(n.type.is_address for n in nodes_of(self.body_of(each, target)))
            for each in (function, *self.callees_of(function, target))
        )

    @cached_property
    def _symbols(self) -> Symbols:
        return Symbols(self.api.items, self.index, self.layouts)

    def on_target(self, target: Target) -> OnTarget:
        """The C declarations of one target. They may refer to items that the target lacks."""
        if target not in self._on_target:
            every = [item for item in self.api.items if is_c_declaration(item)]
            every.sort(key=lambda item: bool(item.package))
            items = [item for item in every if target in item.targets]
            names = {(item.module, item.name) for item in items}
            items += [item for item in every if (item.module, item.name) not in names]
            self._on_target[target] = OnTarget(items, Index(items))
        return self._on_target[target]

    @cached_property
    def members(self) -> dict[str, list[Member]]:
        """The methods and constructors of each handle that is an object, by its name."""
        return members_by_object(self.api.items, self.index, self.plan_of)

    @cached_property
    def records_with_defaults(self) -> set[int]:
        """The identities of the records that do not start as zeroes."""
        return records_with_defaults(self.index)

    @cached_property
    def fields_with_lengths(self) -> dict[int, list[Field]]:
        """For each struct's identity, the fields that have a length or lead to one."""
        return fields_with_lengths(self.index)

    @cached_property
    def borrowing(self) -> Borrowing:
        """The descriptors that get twins, and the calls that take those twins."""
        return Borrowing(self.api.items, self.index)

    def _add_variants(self, item: Item, variants: Sequence[Item]) -> None:
        for variant in variants:
            pairs = zip(_with_methods(item), _with_methods(variant), strict=True)
            for declared, own in pairs:
                by_target = self._variants.setdefault(id(declared), {})
                by_target.update(dict.fromkeys(variant.targets, own))


def is_c_declaration(item: Item) -> bool:
    return not item.addon and type(item) is not StatusError


def _with_methods(item: Item) -> Iterator[Item]:
    yield item
    if type(item) is Interface:
        yield from item.methods
