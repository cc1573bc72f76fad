"""Values as Rust constant expressions."""

import math
import struct
from collections.abc import Sequence

from bindsmith.backends.floats import shortest_f32
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.lines import listed
from bindsmith.backends.rust.newtypes import inside, newtypes
from bindsmith.backends.rust.records import field_names
from bindsmith.backends.rust.text import bytes_literal
from bindsmith.model.items import Record, Value
from bindsmith.model.targets import TARGETS, Target
from bindsmith.model.types import (
    BOOL,
    GUID,
    INTEGERS,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
)
from bindsmith.passes.layout.scalars import integer_range, primitive_extent
from bindsmith.passes.storage import Member

_ZEROED = "unsafe { ::core::mem::zeroed() }"
_UNITS_IN_ROW = 12
#: The values that an integer type has on every target.
_PORTABLE = {
    name: range(
        max(integer_range(name, target)[0] for target in TARGETS),
        min(integer_range(name, target)[1] for target in TARGETS) + 1,
    )
    for name in INTEGERS
}


class InexpressibleError(Exception):
    """Rust cannot write this value. The message says why."""


def integer(type_name: str, value: int, hexadecimal: bool = False) -> str:
    if type_name == "hresult":
        return f"{value & 0xFFFFFFFF:#010x}_u32 as i32"
    text = hex(value) if value > (9 if hexadecimal else 0xFFFF) else str(int(value))
    if value in _PORTABLE[type_name]:
        return text
    return f"{text}_{'i64' if value < 0 else 'u64'} as _"


def guid(unit: Unit, text: str) -> str:
    return f"{unit.spell(GUID)}::from_u128(0x{text.replace('-', '_')})"


def text_units(value: str | bytes, character: Type, target: Target) -> list[int]:
    """The code units of text, without a closing NUL."""
    if isinstance(value, bytes):
        return list(value)
    size = primitive_extent(str(character), target).size
    if size == 1:
        return list(value.encode("utf-8", "surrogatepass"))
    encoding, code = ("utf-16-le", "H") if size == 2 else ("utf-32-le", "I")
    data = value.encode(encoding, "surrogatepass")
    return list(struct.unpack(f"<{len(data) // size}{code}", data))


def unit_array(units: Sequence[int | str]) -> str:
    """An array of code units. A long array is written in rows."""
    starts = range(0, len(units), _UNITS_IN_ROW)
    rows = (", ".join(map(str, units[at : at + _UNITS_IN_ROW])) for at in starts)
    return f"[{listed(rows)}]"


def literal(unit: Unit, type_: Type, value: Value, target: Target) -> str:
    text = _bare(unit, unit.index.underlying(type_, target), value, target)
    return inside(text, newtypes(unit, type_, target))


def _bare(unit: Unit, type_: Type, value: Value, target: Target) -> str:
    if type(type_) is Primitive:
        return _scalar(unit, type_, value)
    if type(type_) is Pointer:
        return _address(unit, type_, value, target)
    if type(type_) is Array and not isinstance(value, int | float):
        if not isinstance(value, tuple):
            character = unit.index.underlying(type_.element, target)
            value = tuple(text_units(value, character, target))
        elements = [literal(unit, type_.element, each, target) for each in value]
        elements += [_ZEROED] * ((type_.length or 0) - len(elements))
        return f"[{listed(elements)}]"
    if isinstance(type_, Named):
        item = unit.index.get(type_, target)
        if isinstance(item, Record) and isinstance(value, tuple):
            return _record(unit, item, value, target)
        if value == 0:
            return unit.spell.paths.none
    raise InexpressibleError(f"Rust has no such constant of type `{type_}`")


def _scalar(unit: Unit, type_: Primitive, value: Value) -> str:
    if type_ == BOOL:
        return "true" if value else "false"
    if type_ == GUID:
        return guid(unit, str(value))
    if type_.name in ("f32", "f64") and isinstance(value, int | float):
        return _float(float(value), type_.name)
    if isinstance(value, int) and type_.name in (*INTEGERS, "hresult"):
        return integer(type_.name, int(value))
    raise InexpressibleError(f"Rust has no constants of type `{type_}`")


def _float(value: float, type_name: str) -> str:
    if math.isnan(value):
        return f"{type_name}::NAN"
    if math.isinf(value):
        return f"{type_name}::{'NEG_' if value < 0 else ''}INFINITY"
    value = shortest_f32(value) if type_name == "f32" else value
    return repr(value).replace("e+", "e")


def _address(unit: Unit, type_: Pointer, value: Value, target: Target) -> str:
    if isinstance(value, str | bytes):
        character = unit.index.underlying(type_.target, target)
        units = [*text_units(value, character, target), 0]
        bits = 8 * primitive_extent(str(character), target).size
        if bits == 8:
            return f"b{bytes_literal(bytes(units))}.as_ptr() as _"
        return f"{unit_array([*units[:-1], f'0_u{bits}'])}.as_ptr() as _"
    if not isinstance(value, int):
        raise InexpressibleError(f"Rust has no such constant of type `{type_}`")
    if value == 0:
        return f"::core::ptr::null{'_mut' * unit.spell(type_).startswith('*mut')}()"
    return f"{value}_i64 as _" if value < 0 else f"{value:#x}_u64 as _"


def _record(
    unit: Unit, record: Record, values: tuple[Value, ...], target: Target
) -> str:
    if record.rust_type:
        raise InexpressibleError(f"the fields of `{record.rust_type}` are not known")
    shape = unit.crate.shapes.on(record, target)
    marker, names = field_names(record, shape)
    given = {
        field.name: value for field, value in zip(record.fields, values, strict=False)
    }
    members = [f"{marker}: []"] if shape.marker or not shape.parts else []
    for part, name in zip(shape.parts, names, strict=True):
        text = _ZEROED
        if isinstance(part, Member) and part.field.name in given:
            text = literal(unit, part.field.type, given[part.field.name], target)
            if part.field.name in shape.unaligned:
                text = f"{unit.spell.runtime('Unaligned')}({text})"
        members.append(f"{name}: {text}")
    return f"{unit.spell.item(record)} {{ {listed(members)} }}"
