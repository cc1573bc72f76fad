"""A set's table of facts, as Rust statics."""

from collections.abc import Iterable, Iterator, Sequence

from bindsmith.backends.cases import pascal
from bindsmith.backends.rust.instructions.names import Names
from bindsmith.backends.rust.text import string_literal
from bindsmith.model.instructions import Entry, Instruction, Operand
from bindsmith.passes.instructions import Kind, Set, facts_of


def facts_view(own: Set, names: Names) -> dict[str, object]:
    def operands(given: Sequence[Operand]) -> list[str]:
        kinds = map(own.kind_of, given)
        paths = ("base::" * (k.owner is not own) + names.facts[k] for k in kinds)
        return [
            f'operand("{operand.name}", &{path}, {operand.quantifier.title()})'
            for operand, path in zip(given, paths, strict=True)
        ]

    def entries(given: Iterable[Entry]) -> list[dict[str, object]]:
        return [
            {"facts": list(_entry_facts(own, e)), "operands": operands(e.operands)}
            for e in given
        ]

    return {
        "about": [(key, string_literal(text)) for key, text in own.facts.items()],
        "instructions": entries(own.instructions),
        "kinds": [
            {
                "name": names.facts[kind],
                "facts": list(_kind_facts(kind, operands(kind.node.parts))),
                "enumerants": entries(kind.enumerants),
            }
            for kind in own.kinds.values()
        ],
    }


def _kind_facts(kind: Kind, parts: list[str]) -> Iterator[tuple[str, object]]:
    yield "name", string_literal(kind.name)
    yield "category", f"Category::{pascal(kind.category)}"
    yield "size", kind.size
    if kind.has_params:
        yield "has_params", "true"
    if parts:
        yield "parts", f"&[{', '.join(parts)}]"


def _entry_facts(own: Set, entry: Entry) -> Iterator[tuple[str, object]]:
    yield "name", string_literal(entry.name)
    yield "value", entry.value
    for key, fact in facts_of(entry).items():
        if isinstance(fact, tuple):
            yield key, f"&[{', '.join(map(string_literal, fact))}]"
        else:
            yield key, string_literal(fact) if isinstance(fact, str) else "true"
    if not isinstance(entry, Instruction):
        return
    role = own.role_of(entry)
    if role.subject is not None:
        yield "subject", _option(role.subject)
    if role.imports is not None:
        yield "defines", f"Defines::Import({role.imports})"
    elif declares := entry.declares:
        yield "defines", (
            f"Defines::Number {{ float: {str(declares.number == 'float').lower()}, "
            f"bits: {role.bits}, signed: {_option(role.signed)}, "
            f"format: {_option(role.format)} }}"
        )


def _option(position: int | None) -> str:
    return "None" if position is None else f"Some({position})"
