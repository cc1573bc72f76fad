"""Views of constants."""

from functools import partial

from msgspec import Struct

from bindsmith.backends.rust.conditions import group
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import (
    InexpressibleError,
    integer,
    literal,
    text_units,
)
from bindsmith.backends.rust.text import attributes, bytes_literal, string_literal
from bindsmith.model.items import Callback, Constant
from bindsmith.model.targets import Target
from bindsmith.model.types import HRESULT, INTEGERS, Pointer, Primitive


class Definition(Struct, frozen=True, gc=False):
    type: str = ""
    value: str = ""
    #: Rust has no constant function pointer that is just a number, as `SIG_IGN` is.
    is_function: bool = False
    obstacle: str = ""


def constant_views(unit: Unit) -> list[tuple[str, str, Definition]]:
    views = []
    for constant, targets in unit.each(Constant):
        type_, value = constant.type, constant.value
        if (
            isinstance(type_, Primitive)
            and type(value) is int
            and type_.name in INTEGERS
        ):
            forms = {Definition(unit.spell(type_), integer(value, type_.name)): targets}
        else:
            forms = group(targets, partial(_define, unit, constant))
        for form, served in forms.items():
            if form.obstacle:
                unit.crate.skip(constant.name, form.obstacle, served, targets)
            else:
                name = unit.names.values[constant.name]
                views.append((attributes(constant, unit.cfg(served)), name, form))
    return views


def status_codes(unit: Unit) -> list[str]:
    """The lines, escaped for a literal, from which an `HRESULT` finds its name."""
    lines = []
    for constant, _ in unit.each(Constant):
        type_, value = constant.type, constant.value
        is_code = type_ is HRESULT or unit.index.unalias(type_) == HRESULT
        if is_code and type(value) is int:
            line = f"{value & 0xFFFFFFFF:x} {constant.name}"
            if words := constant.doc.partition("\n\n")[0].split():
                line = string_literal(" ".join([line, *words]))[1:-1]
            lines.append(line)
    return lines


def _define(unit: Unit, constant: Constant, target: Target) -> Definition:
    type_, value = constant.type, constant.value
    behind = unit.index.underlying(type_, target)
    if isinstance(behind, Pointer) and isinstance(value, str | bytes):
        character = unit.index.underlying(behind.target, target)
        units = text_units(value, character, target)
        if str(character) not in ("char", "u8", "i8"):
            array = f"&[{unit.spell(character)}; {len(units) + 1}]"
            return Definition(array, f"&{[*units, 0]}")
        if 0 in units:
            text = bytes_literal(bytes([*units, 0]))
            return Definition(f"&[u8; {len(units) + 1}]", f"b{text}")
        return Definition("&::core::ffi::CStr", f"c{bytes_literal(bytes(units))}")
    if (
        isinstance(value, int)
        and value
        and isinstance(unit.index.item_behind(type_, target), Callback)
    ):
        return Definition(unit.spell(type_), integer(value, "isize"), is_function=True)
    try:
        text = literal(unit, type_, value, target)
    except InexpressibleError as error:
        return Definition(obstacle=str(error))
    return Definition(unit.spell(type_), text)
