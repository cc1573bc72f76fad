"""Comparing the names of registers and other values."""

from bindsmith.diff.machines.pairs import MachinePair, paired
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.words import code
from bindsmith.model.machines import NamedValue, OperandEnum


def numbering(enum: OperandEnum) -> frozenset[tuple[str, int]]:
    return frozenset((one.name, one.value) for one in enum.values)


def compare_enums(pair: MachinePair) -> None:
    for old, new in paired(pair.old.node.enums, pair.new.node.enums, numbering):
        pair.enter("enum", old, new)
        if not (old and new):
            continue
        if old.open and not new.open:
            text = "is no longer `open`, so values with no name are reserved"
            pair.note(abi.VALUES_RESERVED, new, "", text)
        elif new.open and not old.open:
            text = "becomes `open`, which gives its operands another type"
            pair.note(source.OPERAND_RESHAPED, new, "", text)
        pair.context.remaining(old, new, "", "values", "open")
        _compare_values(pair, old, new)


def _printed(enum: OperandEnum) -> dict[int, NamedValue]:
    return {one.value: one for one in reversed(enum.values)}


def _compare_values(pair: MachinePair, before: OperandEnum, after: OperandEnum) -> None:
    was_printed, printed = _printed(before), _printed(after)
    for old, new in paired(before.values, after.values, lambda one: one.value):
        if old is None:
            assert new
            pair.note(compatible.MEMBER_ADDED, new, new.name, "is added")
        elif new is None and (after.open or old.value in printed):
            pair.note(source.ENUMERATOR_REMOVED, None, old.name, "is removed")
        elif new is None:
            text = f"is removed, so the number {old.value} is reserved"
            pair.note(abi.VALUES_RESERVED, None, old.name, text)
        elif old.value != new.value:
            text = f"changes its number from {old.value} to {new.value}"
            pair.note(abi.ENUMERATOR_VALUE_CHANGED, new, old.name, text)
        elif old.name != new.name:
            text = f"is renamed to {code(new.name)}"
            pair.note(source.ENUMERATOR_RENAMED, new, old.name, text)
        elif was_printed[old.value] is old and printed[old.value] is not new:
            text = f"is now printed as {code(printed[old.value].name)}"
            pair.note(source.TEXT_CHANGED, new, old.name, text)
        if old and new:
            pair.context.remaining(old, new, old.name, "value")
