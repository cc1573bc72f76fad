"""Checking a machine, and working out all that its decoders and encoders need."""

from collections.abc import Sequence
from contextlib import suppress

from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Item
from bindsmith.model.machines import Machine, Opcode
from bindsmith.model.walk import of_kinds
from bindsmith.passes.machines.bits import Fault, without
from bindsmith.passes.machines.encodings import (
    Encodings,
    Reported,
    parse_words,
    pattern_of,
)
from bindsmith.passes.machines.operands import Operands
from bindsmith.passes.machines.overlaps import (
    check_fallback,
    check_overlaps,
    with_overrides,
)
from bindsmith.passes.machines.parts import (
    Choice,
    Isa,
    Length,
    Table,
)
from bindsmith.passes.machines.pseudos import resolve_modifiers, resolve_pseudos
from bindsmith.passes.machines.tree import decision_tree


def isas_of(items: Sequence[Item]) -> list[Isa]:
    """The machines among checked items."""
    return [resolve_machine(one, Log()) for one in of_kinds(items, (Machine,))]


def resolve_machine(machine: Machine, log: Log) -> Isa:
    choices: dict[str, Choice | None] = dict.fromkeys(c.name for c in machine.choices)
    encodings = Encodings(machine, Operands(machine, choices), log)
    for owner, key, opcodes in (
        (machine, "instructions", machine.instructions),
        *((choice, "cases", choice.cases) for choice in machine.choices),
    ):
        if not opcodes:
            log.error(owner.at_name(), f"`{owner.name}` has no {key}", f"add `{key}`")
            raise Reported
    resolved = tuple(
        Choice(choice, _table(machine, choice.cases, encodings, log, is_case=True))
        for choice in machine.choices
    )
    choices.update((choice.node.name, choice) for choice in resolved)
    table = _table(machine, machine.instructions, encodings, log, is_case=False)
    lengths = _lengths(machine, table, log)
    pseudos = resolve_pseudos(machine, encodings, log)
    encodings.check_unused()
    return Isa(
        node=machine,
        table=table,
        choices=resolved,
        lengths=lengths,
        pseudos=pseudos,
        modifiers=resolve_modifiers(machine, log),
    )


def _table(
    machine: Machine,
    opcodes: Sequence[Opcode],
    encodings: Encodings,
    log: Log,
    *,
    is_case: bool,
) -> Table:
    patterns, found = [], []
    for node in opcodes:
        with suppress(Reported):
            patterns.append((node, encodings.words(node)))
    longest = max((len("".join(words)) // 8 for _, words in patterns), default=1)
    word_size = next(size for size in (1, 2, 4, 8) if size >= longest)
    for node, words in patterns:
        with suppress(Reported):
            found.append(encodings.resolve(node, words, word_size, is_case=is_case))
    if len(found) < len(opcodes):
        raise Reported
    found = with_overrides(found, log)
    fallbacks = [encoding for encoding in found if not encoding.shape.size]
    for extra in fallbacks[1:]:
        message = f"neither `{fallbacks[0].name}` nor `{extra.name}` has `bits`"
        log.error(extra.node.at_name(), message, "only one case can do without")
    matched = [encoding for encoding in found if encoding.shape.size]
    check_overlaps(matched, word_size, machine.byte_order, log)
    if fallbacks:
        check_fallback(fallbacks[0], matched, word_size, machine.byte_order, log)
    return Table(
        word_size=word_size,
        encodings=tuple(found),
        tree=decision_tree(matched),
        fallback=fallbacks[0] if fallbacks else None,
    )


def _lengths(machine: Machine, table: Table, log: Log) -> tuple[Length, ...]:
    lengths = []
    for rule in machine.lengths:
        try:
            words = parse_words(rule.bits)
            if len("".join(words)) > 8 * min(rule.size, table.word_size):
                hint = "give only the first bits, which tell the length"
                raise Fault("bits", "the pattern is longer than the instructions", hint)
            if not 0 < rule.size < 256:
                raise Fault("size", "`size` is not from 1 to 255", "count bytes")
        except Fault as fault:
            log.error(
                rule.place and rule.place.at(fault.key), fault.message, fault.hint
            )
            raise Reported from None
        lengths.append(Length(pattern_of(words, table.word_size, machine), rule.size))
    _check_lengths(table, lengths, log)
    return tuple(lengths)


def _check_lengths(table: Table, lengths: Sequence[Length], log: Log) -> None:
    """Every instruction has the size that its first bits tell."""
    for encoding in table.encodings:
        size = encoding.fixed_size
        earlier = list(encoding.excluded)
        for length in lengths:
            if (
                length.size != size
                and length.pattern.meets(encoding.pattern)
                and any(without(length.pattern & encoding.pattern, earlier))
            ):
                has = f"has the size {size}" if size else "has no fixed size"
                message = (
                    f"`{encoding.name}` {has}, and its first bits tell {length.size}"
                )
                log.error(encoding.node.at_name(), message, "mend `bits` or `lengths`")
                break
            earlier.append(length.pattern)
