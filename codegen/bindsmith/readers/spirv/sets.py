"""One grammar as an instruction set."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.instructions import (
    Category,
    Enumerant,
    Instruction,
    InstructionSet,
    Operand,
    OperandKind,
)
from bindsmith.readers.documents.shapes import INTEGER, attempt
from bindsmith.readers.spirv import grammar, knowledge, layout
from bindsmith.readers.spirv.entries import facts_of, operands_of, with_aliases

_CATEGORIES: dict[str, Category] = {
    "Id": "id",
    "Composite": "tuple",
    "ValueEnum": "enum",
    "BitEnum": "mask",
}


def core_set(given: grammar.Grammar, place: Place, log: Log) -> InstructionSet:
    magic = attempt(INTEGER, given.magic_number, place.at("magic_number"), log) or 0
    major, minor = given.major_version, given.minor_version
    kinds = tuple(_kinds(given, place, "1.0", log))
    instructions = with_aliases(_instructions(given, place, "1.0", log), log)
    core = InstructionSet(
        name=knowledge.CORE,
        place=place,
        version=f"{major}.{minor}.{given.revision}",
        encoding=replace(knowledge.encoding(magic, major, minor), place=place),
        prefix="Op",
        haskell_prefix=knowledge.HASKELL_PREFIX,
        kinds=kinds,
        instructions=instructions,
    )
    return layout.with_layout(core)


def extended_set(
    given: grammar.Grammar, place: Place, stem: str, log: Log
) -> InstructionSet:
    imported_as = knowledge.import_name(stem)
    words = re.findall(r"[A-Za-z0-9]+", imported_as)
    name = "_".join(words if words and words[0][0].isalpha() else ["Set", *words])
    module = name[0].upper() + name[1:]
    return InstructionSet(
        name=name,
        place=place,
        version=".".join(str(n) for n in (given.version, given.revision) if n),
        extends=knowledge.CORE,
        imported_as=imported_as,
        haskell_prefix=f"{knowledge.HASKELL_PREFIX}.{module}",
        kinds=tuple(_kinds(given, place, "", log)),
        instructions=with_aliases(_instructions(given, place, "", log), log),
    )


def standing_alone(own: InstructionSet, log: Log) -> InstructionSet:
    """An extended set with stand-ins for the kinds that it takes from the core."""
    kinds = {kind.name: kind for kind in own.kinds}
    entries = (*own.instructions, *(e for k in own.kinds for e in k.enumerants))
    pending = [operand for entry in entries for operand in entry.operands]
    pending += [part for kind in own.kinds for part in kind.parts]
    for operand in pending:
        name = operand.kind
        if name in kinds or own.place is None:
            continue
        parts = _parts(knowledge.CORE_PARTS.get(name, []), own.place)
        guess: Category = "tuple" if parts else "id" if name[:2] == "Id" else "enum"
        category = knowledge.CATEGORIES.get(name, guess)
        if category == "enum":
            hint = "give spirv.core.grammar.json too"
            log.warn(operand.at("kind"), f"the values of `{name}` are unknown", hint)
        kinds[name] = OperandKind(
            name=name, category=category, parts=parts, place=operand.place
        )
        pending += parts
    return replace(
        own, extends="", encoding=knowledge.OPERANDS_ONLY, kinds=tuple(kinds.values())
    )


def _parts(kinds: list[str], place: Place) -> tuple[Operand, ...]:
    labels = ("first", "second") if len(kinds) == 2 else [""] * len(kinds)
    given = [grammar.Operand(*pair) for pair in zip(kinds, labels, strict=True)]
    return operands_of(given, place)


def _kinds(
    given: grammar.Grammar, root: Place, first_version: str, log: Log
) -> Iterator[OperandKind]:
    for position, kind in enumerate(given.operand_kinds):
        place = root.at("operand_kinds", position)
        category = knowledge.CATEGORIES.get(kind.kind, _CATEGORIES.get(kind.category))
        if category is None:
            message = f"the literal `{kind.kind}` is not known, and is read as one word"
            log.warn(place, message, "import the grammar, and describe the kind")
        enumerants = (
            Enumerant(
                name=entry.enumerant,
                place=(at := place.at("enumerants", index)),
                value=attempt(INTEGER, entry.value, at.at("value"), log) or 0,
                operands=operands_of(entry.parameters, at.at("parameters")),
                exponent_bits=knowledge.exponent_bits(kind.kind, entry.enumerant),
                **facts_of(entry, first_version),
            )
            for index, entry in enumerate(kind.enumerants)
        )
        yield OperandKind(
            name=kind.kind,
            place=place,
            category=category or "integer",
            enumerants=with_aliases(enumerants, log),
            parts=_parts(knowledge.PARTS.get(kind.kind, kind.bases), place.at("bases")),
        )


def _instructions(
    given: grammar.Grammar, root: Place, first_version: str, log: Log
) -> Iterator[Instruction]:
    for position, entry in enumerate(given.instructions):
        place = root.at("instructions", position)
        operands = operands_of(entry.operands, place.at("operands"))
        names = [operand.name for operand in operands]
        yield Instruction(
            name=entry.opname,
            place=place,
            value=attempt(INTEGER, entry.opcode, place.at("opcode"), log) or 0,
            operands=operands,
            group="" if entry.group == "@exclude" else entry.group,
            declares=knowledge.number_type(entry.opname, names),
            imports=names[-1] if names and entry.opname in knowledge.IMPORTERS else "",
            **facts_of(entry, first_version),
        )
