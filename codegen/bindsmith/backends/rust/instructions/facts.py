"""A set's table of facts, as Rust statics."""

from collections.abc import Sequence

from msgspec import Struct

from bindsmith.backends.cases import pascal
from bindsmith.backends.rust.instructions.names import Names
from bindsmith.model.instructions import Entry, Instruction, Operand
from bindsmith.passes.instructions import Local, Set, facts_of


class OperandFacts(Struct, frozen=True):
    name: str
    #: The path of the static that holds its kind's facts.
    kind: str
    quantifier: str


class NumberFacts(Struct, frozen=True):
    """A type of number that an instruction declares, with the positions of its operands."""

    is_float: bool
    bits: int | None
    signed: int | None
    format: int | None


class LayoutFacts(Struct, frozen=True):
    """Where an instruction stands in a structured module."""

    #: The position of its section.
    section: int | None
    role: str
    merge: str
    local_if: Local | None


class EntryFacts(Struct, frozen=True):
    """An instruction or an enumerant."""

    name: str
    value: int
    #: Each is text, a list of texts, or a flag that is set.
    facts: dict[str, object]
    operands: list[OperandFacts]
    #: The positions of the operands that name its subject and an imported set.
    subject: int | None = None
    imports: int | None = None
    number: NumberFacts | None = None
    layout: LayoutFacts | None = None


class KindFacts(Struct, frozen=True):
    static: str
    name: str
    category: str
    size: int
    has_params: bool
    parts: list[OperandFacts]
    enumerants: list[EntryFacts]


def facts_context(own: Set, names: Names) -> dict[str, object]:
    return {
        "about": own.facts,
        "instructions": [_entry(own, each, names) for each in own.instructions],
        "kinds": [
            KindFacts(
                names.facts[kind],
                kind.name,
                pascal(kind.category),
                kind.size,
                kind.has_params,
                _operands(own, kind.node.parts, names),
                [_entry(own, each, names) for each in kind.enumerants],
            )
            for kind in own.kinds.values()
        ],
    }


def _operands(
    own: Set, operands: Sequence[Operand], names: Names
) -> list[OperandFacts]:
    views = []
    for operand in operands:
        kind = own.kind_of(operand)
        path = "base::" * (kind.owner is not own) + names.facts[kind]
        views.append(OperandFacts(operand.name, path, operand.quantifier.title()))
    return views


def _entry(own: Set, entry: Entry, names: Names) -> EntryFacts:
    operands = _operands(own, entry.operands, names)
    common = entry.name, entry.value, dict[str, object](facts_of(entry)), operands
    if not isinstance(entry, Instruction):
        return EntryFacts(*common)
    at, number = own.positions_of(entry), None
    if entry.declares:
        is_float = entry.declares.number == "float"
        number = NumberFacts(is_float, at.bits, at.signed, at.format)
    layout = LayoutFacts(
        (own.base or own).node.sections.index(entry.section) if entry.section else None,
        pascal(entry.role) if entry.role else "",
        pascal(entry.merge) if entry.merge else "",
        own.local_of(entry),
    )
    return EntryFacts(*common, at.subject, at.imports, number, layout)
