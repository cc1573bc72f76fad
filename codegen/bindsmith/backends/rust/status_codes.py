"""The table in which the runtime looks up an `HRESULT`."""

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.text import string_literal
from bindsmith.model.items import Constant
from bindsmith.model.types import HRESULT


def status_codes(unit: Unit) -> list[str]:
    """The lines, escaped for a literal, from which an `HRESULT` finds its name."""
    constants = unit.crate.modules.of_kind(unit.module, Constant)
    types = {constant.type for constant in constants}
    statuses = {type_ for type_ in types if unit.index.unalias(type_) == HRESULT}
    lines = []
    for constant in constants if statuses else ():
        if constant.type in statuses and type(constant.value) is int:
            line = f"{constant.value & 0xFFFFFFFF:x} {constant.name}"
            if words := constant.doc.partition("\n\n")[0].split():
                line = string_literal(" ".join([line, *words]))[1:-1]
            lines.append(line)
    return lines
