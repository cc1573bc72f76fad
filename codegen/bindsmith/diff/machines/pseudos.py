"""Comparing pseudo-instructions and modifiers. Only assembly text depends on them."""

from collections.abc import Mapping

from bindsmith.diff.machines.pairs import MachinePair, paired
from bindsmith.diff.rules import compatible, source
from bindsmith.diff.words import code
from bindsmith.model.items import Node
from bindsmith.passes.machines.parts import Choice, Float, Integer, Pseudo, Vector

#: The keys that are compared in their resolved form.
_RESOLVED = ("format", "operands", "mnemonic", "suffix", "syntax", "means")
_WITH_ASSEMBLER = ("python",)


def compare_pseudos(pair: MachinePair) -> None:
    before = {one.node.name: one for one in pair.old.pseudos}
    after = {one.node.name: one for one in pair.new.pseudos}
    for old, new in paired(
        pair.old.node.pseudo_instructions,
        pair.new.node.pseudo_instructions,
        lambda one: (one.mnemonic or one.name, one.means),
    ):
        _enter(pair, "pseudo-instruction", old, new)
        if not (old and new):
            continue
        was, now = before[old.name], after[new.name]
        if _meaning(was, pair.heirs) != _meaning(now, {}):
            text = f"changes what it takes or means, and is now {_shown(now)}"
            pair.context.note(source.TEXT_CHANGED, new, "", text, "", _WITH_ASSEMBLER)
        pair.context.remaining(old, new, "", *_RESOLVED)


def compare_modifiers(pair: MachinePair) -> None:
    for old, new in paired(
        pair.old.node.modifiers, pair.new.node.modifiers, lambda one: one.name
    ):
        _enter(pair, "modifier", old, new)
        if not (old and new):
            continue
        key = old.name.lower()
        if pair.old.modifiers[key] != pair.new.modifiers[key]:
            text = f"changes from {code(old.means)} to {code(new.means)}"
            pair.context.note(source.TEXT_CHANGED, new, "", text, "", _WITH_ASSEMBLER)
        pair.context.remaining(old, new, "", "means")


def _enter(pair: MachinePair, kind: str, old: Node | None, new: Node | None) -> None:
    known = old or new
    assert known
    pair.context.part = kind, known.name
    if old is None:
        pair.note(compatible.ITEM_ADDED, new, "", "is added")
    elif new is None:
        pair.context.note(
            source.ITEM_REMOVED, None, "", "is removed", "", _WITH_ASSEMBLER
        )


def _shown(pseudo: Pseudo) -> str:
    lines = " and ".join(map(code, pseudo.node.means))
    return f"{code(pseudo.mnemonic + pseudo.shape.synopsis)} for {lines}"


def _meaning(pseudo: Pseudo, heirs: Mapping[str, str]) -> object:
    """All that decides which lines it fits and what they become. Operands go by number."""
    numbers = {one.name: at for at, one in enumerate(pseudo.shape.operands)}
    text = [
        p if isinstance(p, str) else (p.spelled(""), p.default, _taken(p.value, heirs))
        for p in pseudo.shape.text
    ]
    lines = [(line[::2], [numbers[n] for n in line[1::2]]) for line in pseudo.lines]
    return pseudo.mnemonic.lower(), text, lines


def _taken(
    value: Integer | Float | Choice | Vector, heirs: Mapping[str, str]
) -> object:
    match value:
        case Integer(enum=enum) if enum:
            # A change of the enum's own names and values is reported on the enum.
            return heirs.get(enum.name, enum.name)
        case Integer():
            steps = value.scale, value.add % value.scale
            return value.allowed, steps, value.target, value.log2, value.any_sign
        case Vector(element=element):
            return value.count, value.separator, _taken(element, heirs)
    return value
