"""Why a result does not get the owner that its keys ask for."""

from collections.abc import Iterator
from typing import NamedTuple

from bindsmith.model.index import Index
from bindsmith.model.items import Item, Param, Routine
from bindsmith.model.targets import Targets
from bindsmith.model.types import Type
from bindsmith.passes.calls.destructors import can_be_owned, misfit
from bindsmith.passes.calls.pointees import is_alike_everywhere


class Reason(NamedTuple):
    """Why a key has no effect."""

    key: str
    text: str
    hint: str = ""


def ownership_reasons(
    node: Param | Routine,
    type_: Type,
    is_owned: bool,
    routine: Routine,
    targets: Targets,
    index: Index,
) -> Iterator[Reason]:
    """Why the ownership keys of `node` have no effect on its result, which has the type `type_`."""
    if node.free and node.borrowed:
        yield Reason("free", "it is also `borrowed`", "keep one of the two")
    elif node.free and (
        why := why_not_freed(type_, node.free, routine, targets, index)
    ):
        yield Reason("free", why)
    elif node.borrowed_if_equal and not is_owned:
        needs = f"a destructor, and `{node.borrowed_if_equal}` passed as it is"
        yield Reason("borrowed_if_equal", f"that needs {needs}")


def why_not_freed(
    type_: Type, name: str, namer: Item, targets: Targets, index: Index
) -> str:
    """Why the destructor `name`, which `namer` names, cannot free a value. Empty if it can."""
    found = index.functions_meant(name, namer)
    if not can_be_owned(type_, index):
        return f"`{type_}` is neither a pointer nor a handle"
    if not found:
        return ""  # The checker has warned that several modules define it.
    for target in targets:
        destructor = next((f for f in found if target in f.targets), None)
        if destructor is None:
            return f"`{name}` does not exist on {target.name}"
        if why := misfit(type_, destructor, (target,), index):
            return f"`{name}` cannot free `{type_}`, as {why}"
        for part in (type_, destructor.params[0].type):
            if not is_alike_everywhere(part, index):
                return f"`{part}` differs between targets; choose one with --target"
    return ""
