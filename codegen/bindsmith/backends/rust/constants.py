"""Views of constants."""

from functools import cache, partial

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import Attributes, attributes
from bindsmith.backends.rust.literals import (
    InexpressibleError,
    integer,
    literal,
    text_units,
    unit_array,
)
from bindsmith.backends.rust.newtypes import inside, newtypes
from bindsmith.backends.rust.text import bytes_literal
from bindsmith.model.items import Callback, Constant, Record
from bindsmith.model.targets import Target, group_targets
from bindsmith.model.types import (
    INTEGERS,
    Named,
    Pointer,
    Primitive,
    Type,
    innermost,
)
from bindsmith.model.walk import types_of


class Definition(Struct, frozen=True, gc=False):
    type: str = ""
    value: str = ""
    #: Whether it becomes a function. A Rust `const` function pointer cannot be a number like
    #: `SIG_IGN`.
    is_function: bool = False
    obstacle: str = ""


class ConstantView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    type: str
    value: str


class _IntegerType(Struct, frozen=True, gc=False):
    """What the constants of one integer type share. Most constants are integers."""

    name: str
    primitive: str
    newtypes: list[str]


class Constants:
    """The constants of one module."""

    def __init__(self, unit: Unit) -> None:
        self.values: list[ConstantView] = []
        #: The constants that become functions. The `value` of each is an `isize`.
        self.functions: list[ConstantView] = []
        uniform: dict[Type, bool] = {}
        integer_type = cache(partial(_integer_type, unit))
        for constant, targets in unit.each(Constant):
            name, value = unit.names.values[constant.name], constant.value
            if type(value) is int and (known := integer_type(constant.type)):
                text = inside(integer(known.primitive, value), known.newtypes)
                above = attributes(constant, unit.cfg(targets))
                self.values.append(ConstantView(above, name, known.name, text))
                continue
            if _is_uniform(unit, constant.type, uniform):
                forms = {_define(unit, constant, targets[0]): targets}
            else:
                forms = group_targets(targets, partial(_define, unit, constant))
            for form, served in forms.items():
                if form.obstacle:
                    unit.skip(constant.name, form.obstacle, served)
                    continue
                above = attributes(constant, unit.cfg(served))
                views = self.functions if form.is_function else self.values
                views.append(ConstantView(above, name, form.type, form.value))


def _integer_type(unit: Unit, type_: Type) -> _IntegerType | None:
    """The facts about an integer type. None unless it is the same integer on every target."""
    primitive = str(unit.index.underlying(type_))
    if primitive not in (*INTEGERS, "hresult") or not unit.index.is_uniform(type_):
        return None
    target = unit.crate.package.api.targets[0]
    return _IntegerType(unit.spell(type_), primitive, newtypes(unit, type_, target))


def _is_uniform(unit: Unit, type_: Type, known: dict[Type, bool]) -> bool:
    """Whether the type is the same on every target. A false negative only costs time."""
    if type_ in known:
        return known[type_]
    pending, seen, is_uniform = [type_], set(), True
    while pending and is_uniform:
        inner = innermost(pending.pop())
        if inner in known:
            is_uniform = known[inner]
        elif type(inner) is Primitive:
            is_uniform = inner.name != "wchar"
        elif type(inner) is Named and inner not in seen:
            seen.add(inner)
            if (item := unit.index.unique.get(inner.name)) is None:
                is_uniform = False
            else:
                is_uniform = (
                    type(item) is not Record or len(unit.crate.shapes.of(item)) == 1
                )
                pending += types_of(item)
    known |= dict.fromkeys([type_, *seen], is_uniform)
    return is_uniform


def _define(unit: Unit, constant: Constant, target: Target) -> Definition:
    type_, value = constant.type, constant.value
    behind = unit.index.underlying(type_, target)
    if type(behind) is Pointer and isinstance(value, (str, bytes)):
        character = unit.index.underlying(behind.target, target)
        units = text_units(value, character, target)
        if str(character) not in ("char", "u8", "i8"):
            array = f"&[{unit.spell(character)}; {len(units) + 1}]"
            return Definition(array, f"&{unit_array([*units, 0])}")
        if 0 in units:
            text = bytes_literal(bytes([*units, 0]))
            return Definition(f"&[u8; {len(units) + 1}]", f"b{text}")
        return Definition("&::core::ffi::CStr", f"c{bytes_literal(bytes(units))}")
    if (
        isinstance(value, int)
        and value
        and isinstance(unit.index.item_behind(type_, target), Callback)
    ):
        return Definition(unit.spell(type_), integer("isize", value), is_function=True)
    try:
        text = literal(unit, type_, value, target)
    except InexpressibleError as error:
        return Definition(obstacle=str(error))
    return Definition(unit.spell(type_), text)
