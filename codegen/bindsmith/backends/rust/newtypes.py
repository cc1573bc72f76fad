"""Wraps and unwraps newtypes: the tuple structs for enums, handles and `HRESULT`."""

from collections.abc import Sequence

from bindsmith.backends.rust.crate import Unit
from bindsmith.model.items import Enum, Handle
from bindsmith.model.targets import Target
from bindsmith.model.types import HRESULT, Type


def newtypes(unit: Unit, type_: Type, target: Target) -> list[str]:
    """The tuple structs around a scalar, the outermost first."""
    constructors = []
    item = unit.index.item_behind(type_, target)
    while type(item) is Enum or type(item) is Handle:
        constructors.append(unit.spell.item(item))
        type_ = item.type
        item = unit.index.item_behind(type_, target)
    if unit.index.unalias(type_, target) == HRESULT:
        constructors.append(unit.spell(HRESULT))
    return constructors


def inside(value: str, constructors: Sequence[str]) -> str:
    """A scalar in the tuple structs that `newtypes` gives."""
    for constructor in reversed(constructors):
        value = f"{constructor}({value})"
    return value
