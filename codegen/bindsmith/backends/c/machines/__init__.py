"""Machines in C: types, a decoder, an encoder and a printer, all in headers."""

import re
from collections.abc import Iterator, Sequence

from bindsmith.backends.c.machines.names import Names
from bindsmith.backends.c.machines.operands import Operands
from bindsmith.backends.c.machines.tables import enum_views, table_view
from bindsmith.backends.c.prefixes import claim_prefix, names_in
from bindsmith.backends.instruction_names import described
from bindsmith.backends.machine_names import is_alone, module_names
from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.render import TEMPLATES
from bindsmith.model.items import Item
from bindsmith.passes.machines import isas_of
from bindsmith.passes.machines.parts import (
    SUBOPCODE,
    Float,
    Integer,
    Isa,
    Leb,
    Vector,
)

_TEMPLATES = "c/machines"
_OWN_NAME = re.compile(r"(?:\bisa_|\{\{ prefix \}\})(\w+)", re.IGNORECASE)


def plan(package: Package, items: Sequence[Item]) -> Addon:
    isas, api = isas_of(items), package.api.name
    taken, own_names = names_in(package), _own_names()
    files, headers = [], []
    for isa, module in zip(isas, module_names(package, isas, ()), strict=True):
        prefix = f"{api}_" if has_plain_prefix(package) else f"{api}_{module}_"
        prefix = claim_prefix(prefix, own_names, taken)
        names = Names(isa, prefix, Scope(taken))
        files += _headers(isa, f"{api}/{module}", names)
        headers.append(f"{api}/{module}/text.h")
    return Addon(files=files, modules=dict.fromkeys(headers, ()))


def has_plain_prefix(package: Package) -> bool:
    """Whether a machine's names start with the API's alone, as those of operators do."""
    items = package.addon_items
    return "machines" in items and "operators" not in items and is_alone(package)


def _own_names() -> set[str]:
    """What the templates and the runtime declare, less the prefix."""
    paths = (TEMPLATES / _TEMPLATES).rglob("*.h*")
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    return set(_OWN_NAME.findall(text))


def _headers(isa: Isa, folder: str, names: Names) -> list[File]:
    machine, operands = isa.node, Operands(names)
    choices = [table_view(c.table, c, names, operands) for c in isa.choices]
    instructions = table_view(isa.table, None, names, operands)
    storages = {type(storage) for storage in _storages(isa)}
    pieces = {
        "streams.h": True,
        "leb128.h": Leb in storages,
        "printer.h": True,
        "floats.h": Float in storages,
    }
    context = {
        "prefix": names.prefix,
        "PREFIX": names.prefix.upper(),
        "machine": machine,
        "pieces": [piece for piece, is_used in pieces.items() if is_used],
        "has_leb": Leb in storages,
        "least_size": isa.least_size,
        "lengths": isa.lengths,
        "enums": enum_views(isa, names),
        "vectors": list(operands.vectors.values()),
        "element_readers": list(operands.element_readers.values()),
        "tables": [*choices, instructions],
        "instructions": instructions,
    }
    docs = {
        "runtime": f"Statuses, and what the other headers of {machine.name} share.",
        "instructions": described(machine, f"The instructions of {machine.name}."),
        "decoder": f"Decodes the instructions of {machine.name}.",
        "encoder": f"Encodes the instructions of {machine.name}.",
        "text": f"Prints the instructions of {machine.name} as assembly text.",
    }
    return [
        File(
            f"include/{folder}/{part}.h",
            f"{_TEMPLATES}/{part}.h.j2",
            context | {"part": part, "doc": doc},
        )
        for part, doc in docs.items()
    ]


def _storages(isa: Isa) -> Iterator[object]:
    """How each number that follows a pattern is stored."""
    for table in (isa.table, *(choice.table for choice in isa.choices)):
        for encoding in table.encodings:
            if encoding.subopcode is not None:
                yield SUBOPCODE
            for operand in encoding.shape.trailing:
                value = operand.value
                if isinstance(value, Vector):
                    yield value.count
                    value = value.element
                yield value.storage if isinstance(value, Integer) else value
