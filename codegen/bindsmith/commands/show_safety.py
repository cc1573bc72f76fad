"""The part of `show` that says whether Rust may make a call without `unsafe`, and why not."""

from collections.abc import Iterator
from contextlib import suppress

from bindsmith.model.arrays import wants_checks
from bindsmith.model.items import Function, Interface, Item
from bindsmith.model.targets import Target, group_targets, spoken
from bindsmith.passes.arrays import Unchecked
from bindsmith.passes.objects.lending import lending_of
from bindsmith.passes.resolve import Resolved

#: What to call a wrapper, and the reasons that it is unsafe.
_Verdict = tuple[str, list[str]]


def safety_lines(item: Item, model: Resolved) -> Iterator[str]:
    """Describes each of the item's calls that has `safe`."""
    if not isinstance(item, Function | Interface):
        return
    own = model.targets_of(item)
    groups = group_targets(own, lambda target: tuple(_lines(item, target, model)))
    for lines, targets in groups.items():
        if lines:
            where = f" on {spoken(targets, model.api.targets)}" * (len(groups) > 1)
            yield f"\nsafety in Rust{where}:"
            yield from lines


def _lines(
    item: Function | Interface, target: Target, model: Resolved
) -> Iterator[str]:
    if isinstance(item, Interface):
        verdicts = _of_methods(model.variant_of(item, target), model)
    else:
        verdicts = _of_function(model.variant_of(item, target), target, model)
    for name, reasons in verdicts:
        yield f"  {name} is {'unsafe:' if reasons else 'safe'}"
        yield from (f"    {reason}" for reason in reasons)


def _of_methods(interface: Interface, model: Resolved) -> Iterator[_Verdict]:
    for method in interface.methods:
        if method.safe:
            reasons = model.safety.why_unsafe(method, model.plan_of(method), interface)
            yield f"the method {method.name}", reasons


def _of_function(
    function: Function, target: Target, model: Resolved
) -> Iterator[_Verdict]:
    if not function.safe:
        return
    safety, plan = model.safety, model.plan_of(function)
    reasons = safety.why_unsafe(function, plan)
    if plan.is_plain and model.is_pure(function, target):
        reasons = []
    elif wants_checks(function):
        with suppress(Unchecked):
            unchecked = model.array_call_of(function, has_shapes=False).unchecked
            reasons = safety.why_array_call_unsafe(function, unchecked)
    yield "the function", reasons
    if function.variadic or wants_checks(function):
        return
    if with_twins := model.borrowing.second_plan(function, plan):
        plan = with_twins
        yield "the function that takes twins", safety.why_unsafe(function, plan)
    lending = lending_of(function, plan, model.index)
    reasons = []
    if not safety.of_member(function, plan, lending):
        reasons = safety.obligations.of_call(function, plan, lending)
    for members in model.members.values():
        for member in members:
            if member.function is function:
                yield f"the method {member.handle.name}.{member.name}", reasons
