"""Asking a C compiler for the facts. This serves both the truth and the C bindings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from bindsmith.model.items import Constant, TypeItem
from bindsmith.model.types import Array, Pointer, Primitive, Type
from bindsmith.verify import tools
from bindsmith.verify.facts import Fact
from bindsmith.verify.observations import (
    MARKER,
    REVERSED,
    Observations,
    observations_in,
)
from bindsmith.verify.subject import Subject


class Spelling(Protocol):
    """How a translation unit spells the types, members and values that facts are about."""

    def type(self, fact: Fact) -> str: ...

    def member(self, fact: Fact) -> str: ...

    def value(self, fact: Fact) -> str:
        """The value as an expression.

        For an image, it may also be an initializer in braces.
        """

    def slot(self, fact: Fact) -> list[str]:
        """Candidate expressions for a method's slot: a number, or a pointer to a C++ method."""

    def preamble(self, fact: Fact) -> str:
        """The code that must precede the fact.

        Constants are emitted before all other facts.
        """


def observe(
    subject: Subject,
    facts: Mapping[int, Fact],
    spelling: Spelling,
    declarations: str,
    compiler: Sequence[str],
    source: Path,
) -> Observations:
    def wrap(lines: list[str]) -> str:
        return tools.render(
            "probe.c.j2", declarations=declarations, marker=MARKER, lines=lines
        )

    ordered = sorted(facts.items(), key=lambda f: not isinstance(f[1].item, Constant))
    lines = {
        n: [
            spelling.preamble(fact) + line
            for line in _lines(subject, n, fact, spelling)
        ]
        for n, fact in ordered
    }
    # To detect `scalar_storage_order`, take each field's address, which gcc refuses if
    # it is reversed.
    first = max(facts, default=0) + 1
    lines |= {
        first + n: [spelling.preamble(fact) + line]
        for n, fact in facts.items()
        if (line := _address_of_number(subject, n, fact, spelling))
    }
    output = source.with_suffix(".o")
    command = [*compiler, "-fno-lto", "-c", str(source), "-o", str(output)]
    refused = tools.compile_lines(source, lines, wrap, command)
    observations = observations_in(output, facts, refused, subject.target)
    for number, seen in observations.items():
        if "reverse storage order" in refused.get(first + number, ""):
            observations[number] = (
                seen if isinstance(seen, str) else seen | {REVERSED: True}
            )
    return observations


def _address_of_number(
    subject: Subject, number: int, fact: Fact, spelling: Spelling
) -> str:
    """A line that takes a field's address, or "" unless the field holds multi-byte numbers."""
    type_, subscripts = subject.index.underlying(fact.type), ""
    while isinstance(type_, Array):
        type_, subscripts = subject.index.underlying(type_.element), subscripts + "[0]"
    if fact.form != "member" or not isinstance(type_, Primitive):
        return ""
    member = f"BINDSMITH_ANY({spelling.type(fact)}).{spelling.member(fact)}{subscripts}"
    line = f"typedef __typeof__(&{member}) bindsmith_address_{number};"
    return line if subject.size(type_) > 1 else ""


def _lines(subject: Subject, number: int, fact: Fact, spelling: Spelling) -> list[str]:
    head = f"BINDSMITH_FACT_{fact.form.upper()}({number}"
    if fact.form == "slot":
        virtual = f"BINDSMITH_FACT_VIRTUAL({number}"
        return [
            f"{virtual if s[0] == '&' else head}, {s})" for s in spelling.slot(fact)
        ]
    if fact.form == "name":
        is_type = isinstance(fact.item, TypeItem)
        return [f"{head}, {spelling.type(fact) if is_type else spelling.value(fact)})"]
    if fact.form == "type":
        return [f"{head}, {spelling.type(fact)})"]
    if fact.form in ("member", "bits"):
        is_empty = fact.form == "member" and not subject.is_sized(fact.type)
        head = f"BINDSMITH_FACT_FLEXIBLE({number}" if is_empty else head
        return [f"{head}, {spelling.type(fact)}, {spelling.member(fact)})"]
    value = spelling.value(fact)
    if fact.form == "text":
        assert isinstance(fact.item, Constant)
        length = len(subject.units(fact.type, fact.item.value)) + 1
        units = [f"({value})[{at}]" for at in range(length)]
        folded = " ".join(f"BINDSMITH_FOLDED_UNIT({unit})" for unit in units)
        # A string literal can initialize an array. Other text is read one unit at a
        # time, which clang allows in an initializer, and gcc only in an optimized
        # function.
        return [
            f"{head}, {value})",
            f"BINDSMITH_FACT_UNITS({number}, {value}, {', '.join(units)})",
            f"BINDSMITH_FACT_FOLDED({number}, {value}, {length}, {folded})",
        ]
    if fact.form == "image":
        initializer = _elementwise(subject, fact.type, value)
        return [f"{head}, {spelling.type(fact)}, {initializer})"]
    if isinstance(subject.index.underlying(fact.type), Pointer):
        value = f"(__INTPTR_TYPE__)({value})"
    return [f"{head}, {value})"]


def _elementwise(subject: Subject, type_: Type, value: str) -> str:
    """Spell an array's value element by element, because C cannot initialize one array
    from another.
    """
    array = subject.index.unalias(type_)
    if not isinstance(array, Array) or value.startswith("{"):
        return value
    elements = (f"({value})[{at}]" for at in range(array.length or 0))
    return f"{{{', '.join(_elementwise(subject, array.element, e) for e in elements)}}}"
