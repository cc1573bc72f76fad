"""Comparing two machines as they are resolved, whatever formats they are written with.

Instructions, enums, choices and cases are reported as items.
"""

from collections.abc import Sequence

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.machines.choices import byte_taken_from_fallback
from bindsmith.diff.machines.enums import compare_enums
from bindsmith.diff.machines.instructions import compare_instructions
from bindsmith.diff.machines.layouts import Layout
from bindsmith.diff.machines.pairs import MachinePair, paired
from bindsmith.diff.machines.pseudos import compare_modifiers, compare_pseudos
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.words import code
from bindsmith.model.machines import Format, LengthRule, Machine, OperandChoice
from bindsmith.passes.machines import isas_of
from bindsmith.passes.machines.encodings import parse_words
from bindsmith.passes.machines.parts import Table

_PARTS = (
    *("lengths", "enums", "operands", "choices", "formats", "instructions"),
    *("pseudo_instructions", "modifiers"),
)
_SIGNS = ("comment", "hex_prefix", "here")
_FACTS = {
    **annotations("version"),
    **dict.fromkeys(_SIGNS, source.TEXT_CHANGED),
    "byte_order": abi.ENCODING_CHANGED,
}


def compare_machines(context: DiffContext, old: Machine, new: Machine) -> None:
    context.remaining(old, new, "", *_PARTS, rules=_FACTS)
    if _lengths(old.lengths) != _lengths(new.lengths):
        text = "changes `lengths`, by which a decoder skips what it does not know"
        context.note(compatible.ANNOTATION_CHANGED, new, "", text)
    pair = MachinePair(context, *isas_of([old, new]))
    compare_enums(pair)
    _compare_choices(pair)
    _compare_entries(pair, *_layouts(pair, pair.old.table, pair.new.table))
    compare_pseudos(pair)
    compare_modifiers(pair)
    _compare_format_docs(context, old.formats, new.formats)
    context.part = None


def _lengths(rules: Sequence[LengthRule]) -> list[tuple[int, list[str]]]:
    return [(rule.size, parse_words(rule.bits)) for rule in rules]


def _layouts(
    pair: MachinePair, old: Table, new: Table
) -> tuple[list[Layout], list[Layout]]:
    """Both are laid out in the new byte order, so that a change of it is reported once."""
    order = pair.new.node.byte_order
    return (
        [Layout(one, old, pair.old.node, order) for one in old.encodings],
        [Layout(one, new, pair.new.node, order) for one in new.encodings],
    )


def _compare_choices(pair: MachinePair) -> None:
    def cases(choice: OperandChoice) -> frozenset[str]:
        return frozenset(case.name for case in choice.cases)

    before, after = (
        {c.node.name: c.table for c in isa.choices} for isa in (pair.old, pair.new)
    )
    for old, new in paired(pair.old.node.choices, pair.new.node.choices, cases):
        pair.enter("choice", old, new)
        if not (old and new):
            continue
        pair.context.remaining(old, new, "", "cases")
        olds, news = _layouts(pair, before[old.name], after[new.name])
        if taken := byte_taken_from_fallback(olds, news):
            fallback, case, byte = taken
            text = (
                f"loses bytes to the case {code(case.name)}, "
                f"such as those that start with {byte:#04x}"
            )
            pair.note(abi.VALUES_RESERVED, case.node, fallback.name, text)
        _compare_entries(pair, olds, news, old.name)


def _compare_entries(
    pair: MachinePair, olds: list[Layout], news: list[Layout], choice: str = ""
) -> None:
    for old, new in paired(olds, news, lambda one: one.opcode):
        known = old or new
        assert known
        name = f"{choice}.{known.name}" if choice else known.name
        pair.context.part = "case" if choice else "instruction", name
        if old is None:
            pair.note(compatible.ITEM_ADDED, known.node, "", "is added")
        elif new is None:
            text = f"is removed, and with it the encoding {old.shown}"
            pair.note(abi.OPCODE_REMOVED, None, "", text)
        else:
            compare_instructions(pair, old, new, news)


def _compare_format_docs(
    context: DiffContext, olds: Sequence[Format], news: Sequence[Format]
) -> None:
    """The rest of a format is compared in the instructions that have it."""
    now = {one.name: one for one in news}
    for old in olds:
        if new := now.get(old.name):
            context.part = "format", old.name
            context.remaining(old, new, "", "bits", "operands", "suffix", "syntax")
