"""Comparing two versions of an operand of a machine."""

from typing import assert_never

from bindsmith.diff.machines.enums import numbering
from bindsmith.diff.machines.layouts import Layout, spans
from bindsmith.diff.machines.pairs import MachinePair
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.rules.rule import Rule
from bindsmith.diff.words import code, listed
from bindsmith.model.machines import OperandEnum
from bindsmith.passes.machines.bits import Ranges, less, merged
from bindsmith.passes.machines.parts import (
    BitField,
    Choice,
    Fixed,
    Float,
    Integer,
    Leb,
    Operand,
    Vector,
)

Value = Integer | Float | Choice | Vector

_ARITHMETIC = ("scale", "add", "wrap")
_OF_INTEGERS = (
    *("storage", *_ARITHMETIC, "allowed", "restricted", "type"),
    *("enum", "target", "hex", "log2", "any_sign"),
)
_OF_OPERANDS = (
    *("doc", "value", "default", "hides_default"),
    *("lead", "plus", "trail", "hidden_with"),
)


def storage_of(value: Value | BitField | Fixed | Leb, layout: Layout) -> str:
    """How an operand is stored, in the description's own words."""
    match value:
        case Integer(storage=storage):
            return storage_of(storage, layout)
        case BitField(bits=bits, signed=signed):
            numbers = spans(layout.numbers_of(value))
            return f"{'signed ' * signed}bit{'s' * (bits > 1)} {numbers}"
        case Fixed(bits=bits, signed=signed):
            return code(f"{'ui'[signed]}{bits}")
        case Leb(bits=bits, signed=signed):
            return code(f"{'us'[signed]}leb{bits}")
        case Float(bits=bits):
            return code(f"f{bits}")
        case Choice(node=node):
            return code(node.name)
        case Vector(element=element, count=int() as count):
            return f"{count} of {storage_of(element, layout)}"
        case Vector(element=element, count=count):
            assert not isinstance(count, int)
            counted = f"counted by {storage_of(count, layout)}"
            return f"a vector of {storage_of(element, layout)} {counted}"
        case _:
            assert_never(value)


class OperandPair:
    """The operand `name` of the instruction `old`, and what it has become in `new`."""

    def __init__(self, pair: MachinePair, old: Layout, new: Layout, name: str) -> None:
        self._pair, self._old, self._new, self._name = pair, old, new, name

    def compare(self, old: Operand, new: Operand) -> None:
        if old.name != new.name:
            self._note(source.OPERAND_RESHAPED, f"is renamed to {code(new.name)}")
        if old.doc != new.doc and (old.doc, new.doc) not in self._pair.docs:
            self._pair.docs.add((old.doc, new.doc))
            self._note(compatible.DOC_CHANGED, "has other docs")
        if self._is_stored_alike(old.value, new.value):
            self._compare_values(old.value, new.value)
        else:
            before = storage_of(old.value, self._old)
            after = storage_of(new.value, self._new)
            self._note(abi.OPERANDS_CHANGED, f"changes from {before} to {after}")
        self._compare_defaults(old, new)
        self._pair.context.remaining(old, new, self._name, *_OF_OPERANDS)

    def _note(self, rule: Rule, text: str) -> None:
        self._pair.note(rule, self._new.node, self._name, text)

    def _note_key(self, rule: Rule, key: str, old: object, new: object) -> None:
        if old != new:
            before, after = ("none" if v is None else code(v) for v in (old, new))
            self._note(rule, f"changes {code(key)} from {before} to {after}")

    def _is_stored_alike(self, old: Value, new: Value) -> bool:
        match old, new:
            case Integer(storage=BitField() as one), Integer(
                storage=BitField() as other
            ):
                places = self._old.positions_of(one), self._new.positions_of(other)
                return one.signed == other.signed and places[0] == places[1]
            case Integer() as before, Integer() as after:
                return before.storage == after.storage
            case Choice(node=node), Choice(node=heir):
                return self._pair.heirs.get(node.name) == heir.name
            case Vector() as earlier, Vector() as later:
                elements = earlier.element, later.element
                return earlier.count == later.count and self._is_stored_alike(*elements)
        return old == new

    def _compare_values(self, old: Value, new: Value) -> None:
        if isinstance(old, Integer) and isinstance(new, Integer):
            self._compare_integers(old, new)
        elif isinstance(old, Vector) and isinstance(new, Vector):
            self._note_key(
                source.TEXT_CHANGED, "separator", old.separator, new.separator
            )
            self._compare_values(old.element, new.element)

    def _compare_defaults(self, old: Operand, new: Operand) -> None:
        if old.default is None and not new.hides_default:
            # The assembler takes more than it did, and the same is printed.
            self._note_key(compatible.ANNOTATION_CHANGED, "default", None, new.default)
        elif old.default != new.default:
            self._note_key(source.TEXT_CHANGED, "default", old.default, new.default)
        elif old.hides_default != new.hides_default:
            now = "left out of text" if new.hides_default else "printed"
            self._note(source.TEXT_CHANGED, f"is now {now} when it has its default")

    def _compare_integers(self, old: Integer, new: Integer) -> None:
        for key in _ARITHMETIC:
            self._note_key(
                abi.OPERANDS_CHANGED, key, getattr(old, key), getattr(new, key)
            )
        self._note_key(self._target_rule(old, new), "target", old.target, new.target)
        self._note_key(source.TEXT_CHANGED, "hex", old.hex or None, new.hex or None)
        self._note_key(
            source.TEXT_CHANGED, "log2", *(str(n.log2).lower() for n in (old, new))
        )
        self._note_key(
            compatible.ANNOTATION_CHANGED if new.any_sign else source.TEXT_CHANGED,
            "any_sign",
            *(str(n.any_sign).lower() for n in (old, new)),
        )
        keeps_enum = self._compare_enums(old.enum, new.enum)
        if all(getattr(old, key) == getattr(new, key) for key in _ARITHMETIC):
            self._compare_allowed(old, new, keeps_enum)
        self._pair.context.remaining(old, new, self._name, *_OF_INTEGERS)

    def _target_rule(self, old: Integer, new: Integer) -> Rule:
        if old.target and new.target:
            return abi.OPERANDS_CHANGED
        if old.target:
            return source.OPERAND_RESHAPED
        is_printed_otherwise = self._pair.new.node.here and new.target != "address"
        return (
            source.TEXT_CHANGED
            if is_printed_otherwise
            else compatible.ANNOTATION_CHANGED
        )

    def _compare_enums(self, old: OperandEnum | None, new: OperandEnum | None) -> bool:
        """Says whether it keeps its enum, whose own changes are reported on the enum."""
        if old and new and self._pair.heirs.get(old.name) == new.name:
            return True
        means_the_same = not (old and new) or numbering(old) <= numbering(new)
        rule = source.OPERAND_RESHAPED if means_the_same else abi.OPERANDS_CHANGED
        self._note_key(rule, "enum", old and old.name, new and new.name)
        return False

    def _compare_allowed(self, old: Integer, new: Integer, keeps_enum: bool) -> None:
        lost = _only_in(old, new, keeps_enum)
        # A value whose words were all another instruction's is no loss.
        if lost and self._differs_in_words(old, self._old, self._new):
            self._note(abi.VALUES_RESERVED, f"can no longer be {_shown(lost, old)}")
        gained = _only_in(new, old, keeps_enum)
        if gained and self._differs_in_words(new, self._new, self._old):
            self._note(compatible.MEMBER_ADDED, f"may now be {_shown(gained, new)}")

    @staticmethod
    def _differs_in_words(number: Integer, one: Layout, other: Layout) -> bool:
        is_field = isinstance(number.storage, BitField)
        return (
            not is_field or one.opcode != other.opcode or any(one.words(other.excluded))
        )


def _only_in(one: Integer, other: Integer, keeps_enum: bool) -> Ranges:
    """The values that `one` may have and `other` may not, unless their enum is why."""
    ranges = less(one.allowed, other.allowed)
    if keeps_enum and other.enum and not other.enum.open:
        named = merged((each.value, each.value) for each in other.enum.values)
        ranges = less(ranges, less(ranges, named))
    return merged(
        (low + (one.add - low) % one.scale, high - (high - one.add) % one.scale)
        for low, high in ranges
    )


def _shown(ranges: Ranges, number: Integer) -> str:
    values = number.enum.values if number.enum else ()
    names = {one.value: one.name for one in reversed(values)}
    return listed([f"{a}..{b}" if a < b else names.get(a, str(a)) for a, b in ranges])
