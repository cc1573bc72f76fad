"""Finding what a call does with objects that Rust's types cannot express.

Each finding is an obligation: a sentence that tells the caller what to ensure. Any obligation
makes the method unsafe.
"""

from collections.abc import Iterator

from bindsmith.model.index import Index
from bindsmith.model.items import Handle
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.objects.lending import Lending
from bindsmith.passes.objects.relations import (
    ancestors,
    has_parent,
    is_counted,
    object_behind,
    threads_of,
)


def hazards_of(call: CallPlan, lending: Lending, index: Index) -> list[str]:
    if not (lending.takes_objects or lending.results):
        return []
    found = (
        *_untied_results(call, lending, index),
        *_adopted_children(call, lending, index),
        *_thread_escapes(call, lending, index),
        *_contested_results(lending, index),
    )
    return list(dict.fromkeys(found))


def _untied_results(call: CallPlan, lending: Lending, index: Index) -> Iterator[str]:
    """Obligations for results that depend on something other than an argument of the call."""
    for key, tie in lending.results.items():
        if not (handle := tie.handle):
            continue
        output = _output(call, key)
        if ownership := output.ownership:
            may_be_alias = ownership.unless_equal_to is not None
            if may_be_alias and threads_of(handle, index) == "movable":
                yield f"The `{handle.name}` must stay on the thread of the one that it equals."
        if tie.lenders or tie.peers:
            continue
        # A handle whose parent may be of its own type is a root if the call takes no object.
        elders = [each.name for each in ancestors(handle, index)]
        needs_parent = elders and (handle.name not in elders or lending.takes_objects)
        if needs_parent or (not ownership and (handle.free or lending.takes_objects)):
            yield f"Whatever the `{handle.name}` belongs to must stay open while it is used."


def _output(call: CallPlan, position: int | None) -> roles.Output:
    if position is None:
        assert call.returned
        return call.returned
    result = call.arguments[position]
    assert type(result) is roles.Result
    return result.output


def _adopted_children(call: CallPlan, lending: Lending, index: Index) -> Iterator[str]:
    """Obligations for children that another object takes over, and that may then outlive their parents."""
    if not lending.lent:
        return
    for position, handle in lending.consumed.items():
        is_in_result = any(position in tie.peers for tie in lending.results.values())
        if has_parent(handle, index) and not is_in_result:
            name = call.arguments[position].param.name
            yield f"The parent of `{name}` must stay open while the library keeps that."


def _thread_escapes(call: CallPlan, lending: Lending, index: Index) -> Iterator[str]:
    """Obligations for objects that must stay on their thread, but may be kept by an object that
    can move.

    That can happen to an object that the call consumes, or to one with a reference count.
    """
    results = [tie.handle for tie in lending.results.values() if tie.handle]
    owned = [t.handle for t in lending.results.values() if t.kind == "owned"]
    carriers = [
        handle
        for handle in (*lending.lent.values(), *owned)
        if handle and threads_of(handle, index) != "one"
    ]
    if not carriers:
        return
    seen = *lending.lent.values(), *results, *_received(call, index)
    counted = [each for each in seen if is_counted(each, index)]
    for handle in (*lending.consumed.values(), *counted):
        # A child needs no obligation, since its lifetime already keeps its parent from moving.
        if threads_of(handle, index) == "one" and not has_parent(handle, index):
            for carrier in carriers:
                yield f"If the `{carrier.name}` keeps the `{handle.name}`, it must stay on this thread."


def _contested_results(lending: Lending, index: Index) -> Iterator[str]:
    """Obligations for results that several threads could each get from an object that they share."""
    if not any(threads_of(each, index) == "shared" for each in lending.lent.values()):
        return
    for tie in lending.results.values():
        if not (handle := tie.handle) or threads_of(handle, index) == "shared":
            continue
        if tie.kind == "borrowed" or is_counted(handle, index):
            yield f"No other thread may use the same `{handle.name}` meanwhile."


def _received(call: CallPlan, index: Index) -> Iterator[Handle]:
    """The objects that are passed to the call's closures."""
    for closure in call.arguments:
        if type(closure) is roles.Closure:
            for each in closure.upcall.arguments:
                type_ = each.element if type(each) is roles.Slice else each.param.type
                if handle := object_behind(type_, index):
                    yield handle
