"""The view of a set's table of facts, which the runtime decodes and encodes by."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from bindsmith.backends.python.instructions.names import Names, field_names
from bindsmith.model.instructions import MARKS, Enumerant, Instruction, Operand, size_of
from bindsmith.passes.instructions import Family, Kind, Set, facts_of

#: The value of a keyword argument.
Fact = str | int | bool | Sequence[str | int | Sequence[int]]


class Declares(Struct, frozen=True):
    """Where an instruction that declares a number type says what the type is."""

    number: str
    bits: int | None
    #: The position of its sign, or of its floating-point format.
    variant: int | None


class EntryFacts(Struct, frozen=True):
    """An instruction or an enumerant."""

    name: str
    value: int
    #: The kind of each operand, with the mark of its quantifier.
    operands: Mapping[str, str]
    facts: Mapping[str, Fact]
    declares: Declares | None = None
    #: An instruction's class.
    type: str = ""


class KindFacts(Struct, frozen=True):
    name: str
    category: str
    size: int
    enumerants: list[EntryFacts]
    #: Its class, if it has enumerants.
    type: str
    parts: Mapping[str, str]
    has_params: bool


class SetFacts(Struct, frozen=True):
    #: This is empty for an extended set, which is encoded as its base is.
    encoding: Mapping[str, Fact]
    magic: int
    facts: Mapping[str, Fact]
    kinds: list[KindFacts]
    instructions: list[EntryFacts]


def set_facts(own: Set, family: Family, names: Names) -> SetFacts:
    return SetFacts(
        {} if own.base else _encoding(family),
        family.encoding.magic or 0,
        own.facts,
        [_kind(kind, names) for kind in own.kinds.values()],
        [
            _instruction(own, entry, classes[0])
            for entry, classes in zip(own.instructions, names.classes[own], strict=True)
        ],
    )


def _encoding(family: Family) -> dict[str, Fact]:
    encoding, header = family.encoding, family.encoding.header
    fields = zip(header, field_names(header), strict=True)
    return {
        "byte_order": encoding.byte_order,
        "header": [size_of(field.type, encoding) for field in header],
        "header_names": [field.name for field in header],
        "id_bounds": [name for field, name in fields if field.id_bound],
        "header_dots": [field.dotted for field in header],
        "sections": family.sections,
        "function_section": family.function_section,
        **family.sizes,
        **family.flags,
    }


def _kind(kind: Kind, names: Names) -> KindFacts:
    return KindFacts(
        kind.name,
        kind.category,
        kind.size,
        [_enumerant(entry) for entry in kind.enumerants],
        names.types.get(kind, ""),
        _operands(kind.node.parts),
        kind.has_params,
    )


def _enumerant(entry: Enumerant) -> EntryFacts:
    operands = _operands(entry.operands)
    facts = dict[str, Fact](facts_of(entry))
    if entry.exponent_bits:
        facts["exponent_bits"] = entry.exponent_bits
    return EntryFacts(entry.name, entry.value, operands, facts)


def _instruction(own: Set, entry: Instruction, type_: str) -> EntryFacts:
    at = own.positions_of(entry)
    positions = {"subject": at.subject, "imports": at.imports}
    layout = {"section": entry.section, "role": entry.role, "merge": entry.merge}
    facts: dict[str, Fact] = {
        **facts_of(entry),
        **{key: n for key, n in positions.items() if n is not None},
        **{key: fact for key, fact in layout.items() if fact},
    }
    if local := own.local_of(entry):
        facts["local_if"] = local
    declares = None
    if entry.declares:
        number = entry.declares.number
        variant = at.format if number == "float" else at.signed
        declares = Declares(number, at.bits, variant)
    operands = _operands(entry.operands)
    return EntryFacts(entry.name, entry.value, operands, facts, declares, type_)


def _operands(operands: Sequence[Operand]) -> dict[str, str]:
    return {each.name: each.kind + MARKS[each.quantifier] for each in operands}
