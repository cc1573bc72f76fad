"""Comparing the operands of two instructions, enumerants or tuples."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from bindsmith.diff.context import DiffContext
from bindsmith.diff.rules import abi, source
from bindsmith.diff.words import code, joined
from bindsmith.model.instructions import MARKS, Entry, Operand, OperandKind

_STRICTEST_FIRST = ("one", "optional", "many")


class Kinds(Struct, frozen=True):
    """The kinds that each version's operands may name."""

    old: dict[str, OperandKind]
    new: dict[str, OperandKind]
    #: The new name of each renamed kind, by its old name.
    heirs: dict[str, str]

    def heir(self, operand: Operand) -> str:
        return self.heirs.get(operand.kind, operand.kind)


def compare_operands(
    context: DiffContext,
    kinds: Kinds,
    olds: Sequence[Operand],
    news: Sequence[Operand],
    at: Entry | OperandKind,
    member: str,
) -> None:
    pairs = list(zip(olds, news, strict=False))
    names = [[operand.name for operand in side] for side in (olds, news)]
    is_reordered = names[0] != names[1] and sorted(names[0]) == sorted(names[1])
    extra = news[len(olds) :]
    if (
        len(news) < len(olds)
        or is_reordered
        or any(operand.quantifier == "one" for operand in extra)
        or not all(_decodes(kinds, *pair) for pair in pairs)
    ):
        context.note(abi.OPERANDS_CHANGED, at, member, _edits(olds, news))
        return
    edits, renames = [], []
    for old, new in pairs:
        if (kinds.heir(old), old.quantifier) != (new.kind, new.quantifier):
            edits.append(f"changes {_spelled([old])} to {_spelled([new])}")
        elif old.name != new.name:
            renames.append(f"{code(old.name)} to {code(new.name)}")
        path = f"{member}.{old.name}".lstrip(".")
        context.remaining(old, new, path, "kind", "quantifier")
    edits += [f"renames {joined(renames)}"] if renames else []
    edits += [f"gains {_spelled(extra)}"] if extra else []
    if edits:
        context.note(source.OPERAND_RESHAPED, at, member, ", ".join(edits))


def _decodes(kinds: Kinds, old: Operand, new: Operand) -> bool:
    """Whether every value of the old operand decodes in the same way as the new operand."""
    order = _STRICTEST_FIRST
    if order.index(new.quantifier) < order.index(old.quantifier):
        return False
    if kinds.heir(old) == new.kind:
        return True
    before, after = kinds.old[old.kind], kinds.new[new.kind]
    if after.enumerants and not set(values_of(before)) <= set(values_of(after)):
        return False
    return encoding_of(before) == encoding_of(after)


def values_of(kind: OperandKind) -> tuple[int, ...]:
    return tuple(sorted(enumerant.value for enumerant in kind.enumerants))


def encoding_of(kind: OperandKind) -> tuple[object, ...]:
    """What decides how a kind is encoded: its category, its width, and the operands
    that follow it.
    """
    parameters = {
        enumerant.value: [(o.kind, o.quantifier) for o in enumerant.operands]
        for enumerant in kind.enumerants
        if enumerant.operands
    }
    is_number = kind.category in ("integer", "enum", "mask") and not parameters
    category = "integer" if is_number else kind.category
    return category, kind.type, parameters, [part.kind for part in kind.parts]


def _edits(olds: Sequence[Operand], news: Sequence[Operand]) -> str:
    spelled = [[_spelled([operand]) for operand in side] for side in (olds, news)]
    edits = []
    for edit, *ends in SequenceMatcher(None, spelled[0], spelled[1]).get_opcodes():
        before, after = _spelled(olds[ends[0] : ends[1]]), _spelled(
            news[ends[2] : ends[3]]
        )
        if edit == "replace":
            edits.append(f"changes {before} to {after}")
        elif edit != "equal":
            edits.append(f"gains {after}" if edit == "insert" else f"loses {before}")
    return joined(edits)


def _spelled(operands: Sequence[Operand]) -> str:
    return code(", ".join(f"{o.name}: {o.kind}{MARKS[o.quantifier]}" for o in operands))
