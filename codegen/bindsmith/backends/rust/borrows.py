"""The borrowed types of arguments, which callers and implementers both see."""

from bindsmith.backends.rust.crate import Unit
from bindsmith.model.types import PRIMITIVES, VOID
from bindsmith.passes.calls import Argument, Encoding

C_STR = "&::core::ffi::CStr"
_BYTES = (VOID, PRIMITIVES["char"])
_UNITS = {"utf-8": "u8", "utf-16": "char16", "utf-32": "char32", "wchar": "wchar"}


def code_unit(unit: Unit, encoding: Encoding) -> str:
    return unit.spell(PRIMITIVES[_UNITS[encoding]])


def text_type(unit: Unit, encoding: Encoding) -> str:
    return f"{unit.spell.runtime('Text')}::<{code_unit(unit, encoding)}>"


def optional(unit: Unit, type_: str, is_optional: bool = True) -> str:
    return f"{unit.spell.prelude['Option']}<{type_}>" if is_optional else type_


def element_type(unit: Unit, argument: Argument) -> str:
    """What a slice holds, laid out as C has it."""
    if argument.interface:
        return optional(unit, unit.spell.item(argument.interface))
    is_byte = unit.index.unalias(argument.type) in _BYTES
    return "u8" if is_byte else unit.spell(argument.type)


def slice_type(argument: Argument, element: str) -> str:
    count = "" if argument.count is None else f"; {argument.count}"
    return f"&{'mut ' * argument.mutable}[{element}{count}]"
