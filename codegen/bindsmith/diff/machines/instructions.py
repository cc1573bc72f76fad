"""Comparing two versions of an instruction, or of a case of a choice."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

from bindsmith.diff.machines.layouts import Layout, spans
from bindsmith.diff.machines.operands import OperandPair, storage_of
from bindsmith.diff.machines.pairs import MachinePair, paired
from bindsmith.diff.rules import abi, source
from bindsmith.diff.words import code
from bindsmith.passes.machines.parts import Choice, Operand, Vector

#: The keys that are compared in their resolved form.
_RESOLVED = (
    *("bits", "subopcode", "format", "operands"),
    *("mnemonic", "suffix", "syntax", "overrides"),
)


def compare_instructions(
    pair: MachinePair, old: Layout, new: Layout, neighbours: Sequence[Layout]
) -> None:
    """`neighbours` are all the new instructions, or cases."""
    if old.name != new.name:
        text = f"is renamed to {code(new.name)}"
        pair.note(source.ITEM_RENAMED, new.node, "", text)
    if old.opcode != new.opcode:
        pair.note(abi.OPCODE_CHANGED, new.node, "", _opcode_change(old, new))
    elif lost := next(old.words(new.overridden), None):
        winner = next(one for one in neighbours if any(one.words([lost])))
        word = new.word_shown(lost.match)
        text = f"loses words such as {word} to {code(winner.name)}"
        pair.note(abi.VALUES_RESERVED, new.node, "", text)
    heirs = _compare_operands(pair, old, new)
    if len(heirs) == len(old.encoding.shape.operands) == len(_operands(new)):
        _compare_order(pair, old, new, heirs)
        _compare_text(pair, old, new, heirs)
    pair.context.remaining(old.node, new.node, "", *_RESOLVED)


def _opcode_change(old: Layout, new: Layout) -> str:
    before, after = old.pattern, new.pattern
    differing = before.mask ^ after.mask | before.match ^ after.match
    numbers = [n for n, at in enumerate(new.positions) if differing >> at & 1]
    if len(old.positions) != len(new.positions):
        what = f"its pattern's {len(old.positions)} bits to {len(new.positions)}"
    elif numbers:
        what = f"bit{'s' * (len(numbers) > 1)} {spans(numbers)}"
    else:
        what = "its subopcode"
    return f"changes {what}: it was {old.shown}, and is {new.shown}"


def _operands(layout: Layout) -> dict[str, Operand]:
    return {operand.name: operand for operand in layout.encoding.shape.operands}


def _place(layout: Layout, operand: Operand) -> Hashable:
    """Its bits, or its turn among the operands that follow the pattern."""
    if operand.field:
        return layout.positions_of(operand.field)
    return layout.encoding.shape.trailing.index(operand)


def _compare_operands(pair: MachinePair, old: Layout, new: Layout) -> dict[str, str]:
    """Gives the new name of each operand that stays."""
    heirs = {}
    places = partial(_place, old), partial(_place, new)
    olds, news = old.encoding.shape.operands, new.encoding.shape.operands
    for before, after in paired(olds, news, *places):
        if before and after:
            heirs[before.name] = after.name
            OperandPair(pair, old, new, before.name).compare(before, after)
        elif before:
            text = f"is removed, which was {storage_of(before.value, old)}"
            pair.note(abi.OPERANDS_CHANGED, new.node, before.name, text)
        elif after:
            text = f"is added, as {storage_of(after.value, new)}"
            pair.note(abi.OPERANDS_CHANGED, new.node, after.name, text)
    return heirs


def _compare_order(
    pair: MachinePair, old: Layout, new: Layout, heirs: Mapping[str, str]
) -> None:
    before = [heirs[operand.name] for operand in old.encoding.shape.trailing]
    after = [operand.name for operand in new.encoding.shape.trailing]
    if before != after and set(before) == set(after):
        orders = f"from {code(', '.join(before))} to {code(', '.join(after))}"
        text = f"changes the order of its operands in memory {orders}"
        pair.note(abi.OPERANDS_CHANGED, new.node, "", text)


def _compare_text(
    pair: MachinePair, old: Layout, new: Layout, heirs: Mapping[str, str]
) -> None:
    def syntax(layout: Layout, names: Mapping[str, str]) -> str:
        """With braces that no text has, around each operand."""
        return "".join(
            p if isinstance(p, str) else p.spelled(f"«{names.get(p.name, p.name)}»")
            for p in layout.encoding.shape.text
        )

    before, after = old.encoding, new.encoding
    follows_name = before.mnemonic == old.name and after.mnemonic == new.name
    same_mnemonic = follows_name or before.mnemonic == after.mnemonic
    if not same_mnemonic or syntax(old, heirs) != syntax(new, {}):
        text = (
            f"changes its text from {code(before.synopsis)} to {code(after.synopsis)}"
        )
        pair.note(source.TEXT_CHANGED, new.node, "", text)
        return
    for name, operand in _operands(old).items():
        heir = _operands(new)[heirs[name]]
        if operand.lead != heir.lead and _may_vanish(operand) and _may_vanish(heir):
            leads = f"from {code(operand.lead)} to {code(heir.lead)}"
            text = f"changes the text that is left out with it {leads}"
            pair.note(source.TEXT_CHANGED, new.node, name, text)


def _may_vanish(operand: Operand) -> bool:
    return operand.hides_default or isinstance(operand.value, Choice | Vector)
