"""Reads a function's TOML table as an item."""

import re
from typing import Any

from msgspec.structs import replace

from bindsmith.model.arrays import row_major
from bindsmith.model.diagnostics import did_you_mean
from bindsmith.model.hat import CONVENTIONS, DEVICE_CONVENTIONS, HALVES, NUMBERS, USAGES
from bindsmith.model.items import DeviceFunction, Function, Param
from bindsmith.model.names import unused_name
from bindsmith.model.types import (
    PRIMITIVES,
    VOID,
    Pointer,
    Qualifiers,
    Type,
    innermost,
    with_innermost,
)
from bindsmith.readers.documents.shapes import INTEGER, TEXT, Choice, Several
from bindsmith.readers.documents.toml_file import toml_text
from bindsmith.readers.hat.tables import Table
from bindsmith.readers.native.arrays import SIZE

_LOGICAL = Choice(("affine_array", "runtime_array", "element", "void"))
_USAGE = Choice(list(USAGES))
_CONVENTION = Choice((*CONVENTIONS, *DEVICE_CONVENTIONS))
_SIZES = Several(SIZE)
_ARRAY_KEYS = ("shape", "affine_map", "affine_offset", "size")
_NAMED = {
    **NUMBERS,
    **dict.fromkeys(HALVES, "u16"),
    **dict.fromkeys(("size_t", "uintptr_t"), "usize"),
    **dict.fromkeys(("ptrdiff_t", "intptr_t", "ssize_t"), "isize"),
    **{"_Bool": "bool", "char": "char"},
}
_WIDTHS = {"char": "8", "short": "16", "": "32", "long long": "64"}


class Unbound(Exception):
    """A function cannot be bound. The argument is the reason."""


def read_function(key: str, table: Table, on_device: bool) -> Function | DeviceFunction:
    name = table.take("name", TEXT, "") or key
    if name != key:
        message = f"the table `{key}` describes `{name}`"
        table.log.warn(table.place.at("name"), message, "the `name` is used")
    doc = table.take("description", TEXT, "")
    convention = table.take("calling_convention", _CONVENTION, "cdecl")
    arguments = list(table.take_tables("arguments"))
    params = _with_names([p for own in arguments if (p := _param(own))])
    returned = table.inner("return")
    returns = _declared(returned.take("declared_type", TEXT, "void"))
    shared: dict[str, Any] = {"name": name, "doc": doc, "place": table.place}
    shared |= {"params": params, "returns": returns}
    if returned.raw.get("logical_type") in ("affine_array", "runtime_array"):
        message = f"`{name}` returns an array, which is bound as a pointer"
        table.log.warn(returned.place, message, "an output argument would be checked")
    else:
        returned.raw.pop("logical_type", None)
    for key in ("element_type", "usage"):
        returned.raw.pop(key, None)
    if on_device or convention in DEVICE_CONVENTIONS:
        return DeviceFunction(**shared, hat=toml_text(table.rest()))
    launches = table.take("launches", TEXT, "")
    return Function(
        **shared,
        convention=CONVENTIONS[convention],
        launches=launches,
        hat=toml_text(table.rest()),
    )


def _with_names(params: list[Param]) -> tuple[Param, ...]:
    """Make each parameter's name an identifier. A neural network may use names like `input.1`."""
    taken = {param.name for param in params}
    for position, param in enumerate(params):
        name = re.sub(r"\W|^(?=\d)", "_", param.name, flags=re.ASCII)
        if name != param.name or not name:
            name = unused_name(name if name.strip("_") else f"arg{position}", taken)
            taken.add(name)
            params[position] = replace(param, name=name)
    return tuple(params)


def _declared(text: str) -> Type:
    """Parse a type in C's spelling, such as `const unsigned int *`."""
    first, *levels = (part.split() for part in text.split("*"))
    words = [word for word in first if word not in ("const", "volatile")]
    name = _NAMED.get(" ".join(words))
    if name is None and words:
        width = " ".join(w for w in words if w not in ("signed", "unsigned", "int"))
        sign = "u" if "unsigned" in words else "i"
        if width in _WIDTHS:
            name = sign + _WIDTHS[width]
        elif width == "long":
            name = "ulong" if sign == "u" else "long"
    later = (word for level in levels for word in level)
    if (
        name is None
        or len(levels) > 8
        or not all(re.fullmatch(r"const|volatile|_*restrict_*", q) for q in later)
    ):
        raise Unbound(f"the type `{text:.60}` is not a number, or a pointer to one")
    type_: Type = PRIMITIVES[name]
    for level in [first, *levels][:-1]:
        qualifiers: Qualifiers = ("volatile",) if "volatile" in level else ()
        type_ = Pointer(type_, "const" in level, qualifiers)
    return type_


def _param(table: Table) -> Param | None:
    name = table.take("name", TEXT, "")
    doc = table.take("description", TEXT, "")
    logical, usage = table.take("logical_type", _LOGICAL), table.take("usage", _USAGE)
    declared, element = table.take("declared_type", TEXT), table.take(
        "element_type", TEXT, ""
    )
    if not (logical and usage and declared is not None):
        return None
    type_ = _declared(declared)
    if type_ == VOID:
        return None
    param = Param(name=name, doc=doc, type=type_, place=table.place)
    if isinstance(type_, Pointer):
        param = replace(param, direction=USAGES[usage])
    elif usage != "input" or logical != "element":
        message = f"`{declared}` is not a pointer, so it can only be an input element"
        table.log.error(
            table.place.at("declared_type"), message, f"did you mean `{declared}*`?"
        )
        return param
    if logical in ("affine_array", "runtime_array"):
        param = _with_elements(
            _with_layout(param, logical, table), declared, element, table
        )
    for key in table.raw:
        if key not in _ARRAY_KEYS:
            hint = did_you_mean(
                key, _ARRAY_KEYS, "move it to the function's `auxiliary`"
            )
            table.log.warn(
                table.place.at(key).key(),
                f"`{key}` is not HAT's, and is left out",
                hint,
            )
    return _writable(param, table)


def _with_layout(param: Param, logical: str, table: Table) -> Param:
    if logical == "runtime_array":
        if table.raw.get("size") == "":
            return replace(param, shape=())
        return replace(param, size=table.take("size", SIZE) or 0)
    shape = table.take("shape", _SIZES) or ()
    strides = table.take("affine_map", _SIZES, ())
    offset = table.take("affine_offset", INTEGER, 0)
    is_usual = not (shape and strides) or strides == row_major(shape)
    # hatlib writes -1 where it was given no offset.
    offset = 0 if offset == -1 else offset
    return replace(
        param, shape=shape, strides=None if is_usual else strides, offset=offset
    )


def _with_elements(param: Param, declared: str, element: str, table: Table) -> Param:
    """Give an array of `void` or `char` a numeric element type, which is the same to C."""
    held = innermost(param.type)
    try:
        meant = innermost(_declared(element or declared))
    except Unbound:
        meant = held
    if held == VOID and meant == VOID:
        meant = PRIMITIVES["u8"]
    elif held != VOID and meant != held:
        message = f"the elements of `{declared}` are not `{element}`"
        table.log.warn(
            table.place.at("element_type"), message, "`declared_type` is used"
        )
        meant, element = held, ""
    meant = PRIMITIVES["i8"] if meant == PRIMITIVES["char"] else meant
    half = next(
        (HALVES[w] for w in re.findall(r"\w+", f"{declared} {element}") if w in HALVES),
        None,
    )
    return replace(param, type=with_innermost(param.type, meant), element=half)


def _writable(param: Param, table: Table) -> Param:
    if isinstance(param.type, Pointer) and param.type.const and param.direction != "in":
        message = f"`{param.name}` is const, and yet an output"
        table.log.warn(
            table.place.at("declared_type"), message, "it is taken as writable"
        )
        return replace(param, type=replace(param.type, const=False))
    return param
