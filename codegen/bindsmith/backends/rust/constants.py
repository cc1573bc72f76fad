"""Views of constants."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import (
    InexpressibleError,
    guid,
    integer,
    literal,
    text_units,
)
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.text import attributes, bytes_literal
from bindsmith.model.items import Callback, Constant, Record
from bindsmith.model.targets import Target, group_targets
from bindsmith.model.types import (
    GUID,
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
    #: Rust has no constant function pointer that is just a number, as `SIG_IGN` is.
    is_function: bool = False
    obstacle: str = ""


class _Kind(Struct, frozen=True, gc=False):
    """What the constants of one type share."""

    #: No target changes how they are written.
    is_uniform: bool
    #: For numbers and GUIDs, which most are: the type, and what writes a value.
    type: str = ""
    write: Callable[[Any], str] | None = None


def constant_views(unit: Unit) -> dict[str, list[tuple[str, str, str, str]]]:
    """The attributes, name, type and value of each `const`, and of each function."""
    constants: list[tuple[str, str, str, str]] = []
    functions: list[tuple[str, str, str, str]] = []
    kinds: dict[Type, _Kind] = {}
    uniform: dict[Type, bool] = {}
    names, everywhere = unit.names.values, unit.crate.package.api.targets
    for constant, targets in unit.each(Constant):
        if (kind := kinds.get(constant.type)) is None:
            kind = kinds[constant.type] = _kind(unit, constant.type, uniform)
        name = names[constant.name]
        if kind.write:
            head = "" if targets is everywhere else unit.cfg(targets)
            if constant.doc or constant.deprecated is not None:
                head = attributes(constant, head)
            constants.append((head, name, kind.type, kind.write(constant.value)))
            continue
        if kind.is_uniform:
            forms = {_define(unit, constant, targets[0]): targets}
        else:
            forms = group_targets(targets, partial(_define, unit, constant))
        for form, served in forms.items():
            if form.obstacle:
                unit.skip(constant.name, form.obstacle, served)
            else:
                view = (
                    attributes(constant, unit.cfg(served)),
                    name,
                    form.type,
                    form.value,
                )
                (functions if form.is_function else constants).append(view)
    return {"constants": constants, "constant_functions": functions}


def _kind(unit: Unit, type_: Type, uniform: dict[Type, bool]) -> _Kind:
    if not _is_uniform(unit, type_, uniform):
        return _Kind(False)
    behind = unit.index.underlying(type_)
    if behind == GUID == unit.index.unalias(type_):
        return _Kind(True, unit.spell(type_), partial(guid, unit))
    if type(behind) is not Primitive or behind.name not in (*INTEGERS, "hresult"):
        return _Kind(True)
    wrappers = newtypes(unit, type_, unit.crate.package.api.targets[0])
    if not wrappers:
        return _Kind(True, unit.spell(type_), partial(integer, behind.name))
    before, after = "".join(f"{each}(" for each in wrappers), ")" * len(wrappers)
    name = behind.name
    return _Kind(
        True, unit.spell(type_), lambda v: f"{before}{integer(name, v)}{after}"
    )


def _is_uniform(unit: Unit, type_: Type, known: dict[Type, bool]) -> bool:
    """A way that meets something that varies is given up whole, which is only slower."""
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
    known |= dict.fromkeys(seen, is_uniform)
    return is_uniform


def _define(unit: Unit, constant: Constant, target: Target) -> Definition:
    type_, value = constant.type, constant.value
    behind = unit.index.underlying(type_, target)
    if type(behind) is Pointer and isinstance(value, (str, bytes)):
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
        return Definition(unit.spell(type_), integer("isize", value), is_function=True)
    try:
        text = literal(unit, type_, value, target)
    except InexpressibleError as error:
        return Definition(obstacle=str(error))
    return Definition(unit.spell(type_), text)
