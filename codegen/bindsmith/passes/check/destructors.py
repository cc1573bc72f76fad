"""The rule that a destructor can take the value which it is to free."""

from collections.abc import Iterable

from bindsmith.model.authors import author_at, place_of
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import (
    Function,
    Handle,
    Interface,
    Item,
    Node,
    Param,
    Routine,
)
from bindsmith.model.targets import Targets
from bindsmith.model.types import Named, Pointer, Type
from bindsmith.model.walk import free_functions, of_kinds
from bindsmith.passes.calls.destructors import can_be_owned, misfit, takes_other_handle
from bindsmith.passes.objects.scoped import scoped_of

_HINT = (
    "name a function whose one parameter takes the value or its address;"
    " an object's may also take its `parent`, and `optional` pointers"
)


def check_destructors(
    items: Iterable[Item], index: Index, targets: Targets, log: Log
) -> None:
    """Check the `free` keys that a person wrote.

    A wrong destructor in imported data is not an error. It is just never called.
    """
    for item in of_kinds(items, (Handle, Interface, Function)):
        for node, name in free_functions(item):
            place, type_ = place_of(node, "free"), _freed(node, index)
            if author_at(place) != "person" or not type_:
                continue
            if type(node) is Handle and scoped_of(node, index):
                continue
            for destructor in index.functions_meant(name, item, item):
                shared = set(item.targets) & set(destructor.targets)
                where = [target for target in targets if target in shared]
                at = place and place.at("free")
                if reason := misfit(type_, destructor, where, index):
                    message = f"`{name}` cannot free `{type_}`: {reason}"
                    log.error(at, message, _HINT)
                elif any(
                    takes_other_handle(type_, destructor, index, t) for t in where
                ):
                    message = f"`{name}` takes a different handle from `{type_}`"
                    log.warn(at, message, "if that is right, say so with `usable_as`")


def _freed(node: Node, index: Index) -> Type | None:
    """The type of the value that a node's `free` applies to, if such a value can be freed."""
    if type(node) is Handle:
        return Named(node.name, node.module)
    if isinstance(node, Routine):
        return node.returns
    assert type(node) is Param
    pointer = index.unalias(node.type)
    if type(pointer) is Pointer and node.direction == "out":
        return pointer.target if can_be_owned(pointer.target, index) else None
    return None
