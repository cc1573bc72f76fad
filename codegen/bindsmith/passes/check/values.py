"""Giving a constant's value its type."""

import struct

from bindsmith.model.index import Index
from bindsmith.model.items import Callback, Enum, Handle, Record, Value
from bindsmith.model.literals import (
    parse_boolean,
    parse_float,
    parse_guid,
    parse_integer,
)
from bindsmith.model.targets import Targets
from bindsmith.model.types import (
    BOOL,
    CHARACTERS,
    FLOATS,
    GUID,
    HRESULT,
    INTEGERS,
    Array,
    Pointer,
    Primitive,
    Type,
)
from bindsmith.passes.check.types import Fault, TypeRules
from bindsmith.passes.layout import integer_range


def fit_integer(value: int, name: str, targets: Targets) -> int:
    """Return the value, or raise `Fault` unless the primitive holds it on every target."""
    if name == "hresult" and 1 << 31 <= value < 1 << 32:
        return value - (1 << 32)
    if 0 <= value < 128:
        return value
    for target in targets:
        least, greatest = integer_range(name, target)
        if not least <= value <= greatest:
            varies = any(integer_range(name, t) != (least, greatest) for t in targets)
            where = f" on {target.name}" if varies else ""
            shown = value if value.bit_length() < 256 else "the value"
            hint = f"{name} holds {least} to {greatest}{where}"
            raise Fault(f"{shown} is out of range for {name}", hint)
    return value


def fit_address(value: int, targets: Targets) -> int:
    """Return an address that fits every target.

    It may be negative, since -1 means the same on all.
    """
    return fit_integer(value, "isize" if value < 0 else "usize", targets)


def typed_value(value: Value, type_: Type, targets: Targets, rules: TypeRules) -> Value:
    if not rules.can_follow(type_):
        return value
    try:
        return _typed(value, type_, targets, rules)
    except ValueError as error:
        message = f"`{_spelled(value):.60}` is not a value of {type_}"
        raise Fault(message, str(error)) from None


def _spelled(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_spelled, value))}]"
    return str(value)


def _typed(value: Value, type_: Type, targets: Targets, rules: TypeRules) -> Value:
    index = rules.index
    behind = index.underlying(type_, targets[0])
    item = index.item_behind(behind, targets[0])
    if isinstance(behind, Primitive):
        named = index.item_behind(type_, targets[0])
        if isinstance(named, Enum) and isinstance(value, str):
            value = next((m.value for m in named.members if m.name == value), value)
        return _primitive(value, behind, targets)
    if isinstance(behind, Pointer) or isinstance(item, Callback):
        unit = text_unit(type_, index)
        if unit and not isinstance(value, int):
            return _text(value, unit)
        return fit_address(parse_integer(value), targets)
    if isinstance(behind, Array) and behind.length is not None:
        if not isinstance(value, tuple) or len(value) != behind.length:
            raise ValueError(f"give a list of {behind.length} elements")
        return tuple(typed_value(v, behind.element, targets, rules) for v in value)
    if isinstance(item, Record) and _is_plain_struct(item):
        if not isinstance(value, tuple) or len(value) != len(item.fields):
            raise ValueError(f"give a list: [{', '.join(f.name for f in item.fields)}]")
        pairs = zip(value, item.fields, strict=True)
        typed = tuple(typed_value(v, f.type, targets, rules) for v, f in pairs)
        if any(
            text_unit(f.type, index) and not isinstance(v, int)
            for v, f in zip(typed, item.fields, strict=True)
            if rules.can_follow(f.type)
        ):
            raise ValueError("a struct constant cannot hold text")
        return typed
    raise _no_constants(type_)


def _primitive(value: Value, type_: Primitive, targets: Targets) -> Value:
    if type_.name in INTEGERS or type_ == HRESULT:
        return fit_integer(parse_integer(value), type_.name, targets)
    if type_ == GUID:
        return parse_guid(value)
    if type_ == BOOL:
        return str(value) == "1" if str(value) in ["0", "1"] else parse_boolean(value)
    if type_.name not in FLOATS:
        raise _no_constants(type_)
    number = parse_float(value)
    if type_.name == "f32":
        try:
            struct.pack("<f", number)
        except OverflowError:
            raise Fault(f"{number} is out of range for f32", "use f64") from None
    elif type_.name == "longdouble" and _exceeds_a_double(str(value), number):
        hint = f"such a constant has a double's precision; write {number!r}"
        raise Fault(f"`{value!s:.60}` would be rounded", hint)
    return number


def _exceeds_a_double(text: str, nearest: float) -> bool:
    from decimal import Decimal

    _, is_hex, mantissa = text.lower().rpartition("0x")
    digits = mantissa.partition("p" if is_hex else "e")[0].replace("_", "")
    digits = digits.replace(".", "").strip("+-0")
    if is_hex and digits:
        too_long = len(f"{int(digits, 16):b}".strip("0")) > 53
    else:
        too_long = len(digits) > 17 and bool(nearest) and Decimal(text) != nearest
    return too_long or (bool(digits) and not nearest)


def text_unit(type_: Type, index: Index) -> str | None:
    pointer = index.unalias(type_)
    if not isinstance(pointer, Pointer) or isinstance(index.item_behind(type_), Handle):
        return None
    unit = str(index.unalias(pointer.target))
    return unit if unit in CHARACTERS else None


def _text(value: Value, unit: str) -> Value:
    if isinstance(value, tuple):
        codes = [parse_integer(code) for code in value]
        most = 0xFF if unit == "char" else 0x10FFFF
        if not all(
            0 <= code <= most and not 0xD800 <= code <= 0xDFFF for code in codes
        ):
            raise ValueError(f"a list for text holds character codes up to {most:#x}")
        value = bytes(codes) if unit == "char" else "".join(map(chr, codes))
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return value
    return str(value)


def _is_plain_struct(record: Record) -> bool:
    return not record.union and all(
        f.bits is None and not f.anonymous for f in record.fields
    )


def _no_constants(type_: Type) -> Fault:
    return Fault(
        f"a constant cannot be of type `{type_}`",
        "use a number, text, a GUID, an address, or a plain struct or array of those",
    )
