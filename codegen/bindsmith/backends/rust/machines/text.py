"""The arguments of the `write!` that prints an instruction's operands."""

from typing import assert_never

from bindsmith.backends.rust.lines import listed
from bindsmith.backends.rust.machines.contents import Value
from bindsmith.backends.rust.machines.names import Names, field_names
from bindsmith.backends.rust.text import string_literal
from bindsmith.passes.machines.parts import (
    Choice,
    Encoding,
    Float,
    Integer,
    Operand,
    Vector,
)


def size_of(encoding: Encoding, widths: str) -> str:
    """An expression for the instruction's size."""
    return str(encoding.fixed_size or f"self.written(&mut [], {widths}).size")


def text_arguments(encoding: Encoding, here: str, names: Names) -> list[str]:
    """The format and what fills it, or nothing if there is no text."""
    fields, form, arguments = field_names(encoding.shape), "", []
    for piece in encoding.shape.text:
        if isinstance(piece, str):
            form += _escaped(piece)
            continue
        field, value = fields[piece.name], piece.value
        code = _shown(value, field)
        if (
            here
            and isinstance(value, Integer)
            and value.target not in (None, "address")
        ):
            size = size_of(encoding, names.widths) if value.target == "from_end" else 0
            code = _call("distance", string_literal(here), field, size)
        if piece.plus:
            code = _call("with_plus", field, code)
        if hiding := encoding.shape.hiding(piece):
            is_hidden = " && ".join(_is_default(o, fields[o.name]) for o in hiding)
            lead, trail = string_literal(piece.lead), string_literal(piece.trail)
            code = _call("unless", is_hidden, lead, code, trail)
        elif piece.lead and isinstance(value, Choice | Vector):
            code = _call("after", string_literal(piece.lead), code)
        else:
            form += _escaped(piece.lead)
        form += f"{{{code}}}" if code.isidentifier() else "{}"
        form += "" if hiding else _escaped(piece.trail)
        arguments += [] if code.isidentifier() else [code]
    return [string_literal(form), *arguments] if form else []


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _call(function: str, *arguments: object) -> str:
    return f"display::{function}({listed(arguments)})"


def _is_default(operand: Operand, field: str) -> str:
    has_names = isinstance(operand.value, Integer) and operand.value.enum
    return f"{field}{'.0' if has_names else ''} == {operand.default}"


def _shown(value: Value, variable: str) -> str:
    """An expression whose `Display` is the text of the operand in `variable`."""
    match value:
        case Integer(enum=enum, hex=digits):
            if enum and digits:
                number = _call("hex", f"{variable}.0", digits)
                return _call("name_or", f"{variable}.name()", number)
            if value.log2:
                return _call("power_of_two", variable)
            return _call("hex", variable, digits) if digits else variable
        case Float(bits=bits):
            return _call("float", f"{variable}.to_bits()", bits)
        case Choice():
            return variable
        case Vector(element=element, separator=separator):
            each, elements = _shown(element, "one"), f"{variable}.into_iter()"
            if isinstance(element, Integer) and element.log2:
                elements += ".map(display::power_of_two)"
            elif each != "one":
                elements += f".map(|one| {each})"
            return _call("joined", string_literal(separator), elements)
        case _:
            assert_never(value)
