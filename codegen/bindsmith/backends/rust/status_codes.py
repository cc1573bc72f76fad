"""The table in which the runtime looks up an `HRESULT`."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.model.items import Constant
from bindsmith.model.types import HRESULT


class StatusCode(Struct, frozen=True, gc=False):
    #: As an unsigned number.
    value: int
    name: str
    #: It is on one line, and may be empty.
    message: str


class CodeTable(Struct, frozen=True):
    """The codes of one module."""

    cfg: str
    codes: list[StatusCode]


def status_codes(unit: Unit) -> list[StatusCode]:
    constants = unit.crate.modules.of_kind(unit.module, Constant)
    types = {constant.type for constant in constants}
    statuses = {type_ for type_ in types if unit.index.unalias(type_) == HRESULT}
    return [
        StatusCode(
            constant.value & 0xFFFFFFFF,
            constant.name,
            " ".join(constant.doc.partition("\n\n")[0].split()),
        )
        for constant in constants
        if constant.type in statuses and type(constant.value) is int
    ]
