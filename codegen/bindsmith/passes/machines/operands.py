"""Working out how an operand is stored, and which values it may have."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import asdict, replace

from bindsmith.model.diagnostics import did_you_mean
from bindsmith.model.literals import parse_integer
from bindsmith.model.machines import Machine, MachineOperand, OperandEnum
from bindsmith.passes.machines import bits
from bindsmith.passes.machines.bits import Fault, Pattern, Ranges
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

_LONGEST_VECTOR = 1024
_INTEGER_KEYS = (
    *("signed", "scale", "add", "wrap", "enum", "reserved"),
    *("target", "default", "hex", "log2", "any_sign"),
)
_TYPES = {
    "u32": (0, 2**32 - 1),
    "i32": (-(2**31), 2**31 - 1),
    "u64": (0, 2**64 - 1),
    "i64": (-(2**63), 2**63 - 1),
}
STORAGE: dict[str, Fixed | Leb | Float] = {
    **{f"{s}{n}": Fixed(n, s == "i") for s in "ui" for n in range(8, 65, 8)},
    **{f"{s}leb{n}": Leb(n, s == "s") for s in "us" for n in range(7, 65)},
    "f32": Float(32),
    "f64": Float(64),
}


class Operands:
    """Resolves the operands of one machine. A mistake raises `Fault`."""

    def __init__(self, machine: Machine, choices: Mapping[str, Choice | None]) -> None:
        """A choice is None while it may not be used."""
        self.shared = {operand.name: operand for operand in machine.operands}
        self._enums = {enum.name: enum for enum in machine.enums}
        self._choices = choices
        #: The shared operands that `resolve` has been through.
        self.used: set[str] = set()

    def resolve(self, node: MachineOperand, positions: Sequence[int]) -> Operand:
        """`positions` has the place in the word of each bit of the instruction."""
        if self.shared.get(node.name) is node:
            self.used.add(node.name)
        node = self._inherited(node)
        value: Integer | Float | Choice | Vector
        value = element = self._element(node, positions)
        default = None
        if node.count is not None:
            value = _vector(node, element)
        elif isinstance(element, Integer) and node.default is not None:
            default = _number(node.default, element.enum, "default")
            if not is_allowed(element, default):
                hint = "give one of the values that it may have"
                raise Fault("default", f"`{node.name}` cannot be {node.default}", hint)
        _refuse_idle(node, "separator", node.count is None, "`count`")
        _refuse_idle(node, "show_default", default is None, "`default`")
        return Operand(
            name=node.name,
            doc=node.doc,
            value=value,
            default=default,
            hides_default=default is not None and not node.show_default,
            lead=node.prefix or "",
        )

    def _inherited(self, node: MachineOperand) -> MachineOperand:
        """Fills in the keys of the shared operand that its `type` names."""
        seen = set()
        while node.type in self.shared and node.type not in STORAGE:
            if node.type in seen:
                hint = "give it `bits`, or a type such as u8"
                raise Fault("type", f"`{node.type}` has itself as its type", hint)
            seen.add(node.type)
            self.used.add(node.type)
            base = self.shared[node.type]
            own = asdict(node)
            unset = {key: getattr(base, key) for key in own if own[key] is None}
            node = replace(node, **unset, type=base.type, doc=node.doc or base.doc)
        return node

    def _element(
        self, node: MachineOperand, positions: Sequence[int]
    ) -> Integer | Float | Choice:
        if node.bits is not None and not node.type:
            return self._integer(node, _bit_field(node, positions))
        stored = STORAGE.get(node.type) or self._choice(node)
        if node.bits is not None:
            hint = "`bits` is for a bit-field, and `type` for what follows the pattern"
            raise Fault("bits", f"`{node.name}` has both `bits` and a `type`", hint)
        if isinstance(stored, Fixed | Leb):
            _refuse_idle(node, "signed", True, "`bits`; i8 and sleb32 have a sign")
            return self._integer(node, stored)
        for key in _INTEGER_KEYS:
            _refuse_idle(node, key, True, "an integer")
        return stored

    def _choice(self, node: MachineOperand) -> Choice:
        if choice := self._choices.get(node.type):
            return choice
        if node.type in self._choices:
            hint = "a case holds integers and floats"
            raise Fault("type", "a case of a choice cannot hold a choice", hint)
        hint = "give it `bits`, or a type such as u8, i16, f32, uleb32 or sleb64"
        if not node.type:
            raise Fault("", f"nothing says how `{node.name}` is stored", hint)
        if node.type in self._enums:
            hint = f"write `enum: {node.type}`, and {hint}"
        else:
            common = ("u8", "u16", "u32", "i8", "i16", "i32", "uleb32", "sleb32")
            hint = did_you_mean(
                node.type, [*self.shared, *self._choices, *common], hint
            )
        raise Fault("type", f"`{node.type}` is not a type of operand", hint)

    def _integer(
        self, node: MachineOperand, storage: BitField | Fixed | Leb
    ) -> Integer:
        number = Integer(
            storage=storage,
            scale=1 if node.scale is None else node.scale,
            add=node.add or 0,
            wrap=node.wrap or 0,
            enum=self._enum(node),
            target=node.target,
            hex=node.hex or 0,
            log2=bool(node.log2),
            any_sign=bool(node.any_sign),
        )
        _check_keys(node, number)
        possible = possible_values(number)
        low, high = possible[0][0], possible[-1][1]
        fitting = [n for n, (a, b) in _TYPES.items() if a <= low and high <= b]
        if not fitting:
            hint = "use fewer bits, or a smaller `scale` or `add`"
            raise Fault("", f"the values of `{node.name}` do not fit in 64 bits", hint)
        allowed = _allowed(node, number, possible)
        return replace(
            number, allowed=allowed, restricted=allowed != possible, type=fitting[0]
        )

    def _enum(self, node: MachineOperand) -> OperandEnum | None:
        if node.enum is not None and node.enum not in self._enums:
            hint = did_you_mean(node.enum, self._enums, "add it under `enums`")
            raise Fault("enum", f"the machine has no enum `{node.enum}`", hint)
        return None if node.enum is None else self._enums[node.enum]


def is_allowed(number: Integer, value: int) -> bool:
    in_range = any(low <= value <= high for low, high in number.allowed)
    return in_range and (value - number.add) % number.scale == 0


def reserved_patterns(number: Integer, field: BitField) -> Iterator[Pattern]:
    """Patterns for the words in which a bit-field has a value that is not allowed."""
    for low, high in bits.less(possible_values(number), number.allowed):
        first = -((number.add - low) // number.scale)
        last = (high - number.add) // number.scale
        yield from bits.covering(first, last, field.runs)


def _refuse_idle(node: MachineOperand, key: str, is_idle: bool, needs: str) -> None:
    if is_idle and getattr(node, key) is not None:
        raise Fault(key, f"`{key}` has no effect on `{node.name}`", f"it needs {needs}")


def _bit_field(node: MachineOperand, positions: Sequence[int]) -> BitField:
    numbers = bits.parse_field(node.bits or "")
    if max(numbers) >= len(positions):
        message = f"`{node.name}` has bit {max(numbers)}"
        hint = (
            f"the instruction's `bits` has {len(positions)}, and the last one is bit 0"
        )
        raise Fault("bits", message, hint)
    runs = bits.runs_of([positions[number] for number in numbers])
    return BitField(len(numbers), bool(node.signed), runs)


def _check_keys(node: MachineOperand, number: Integer) -> None:
    storage = number.storage
    if number.scale < 1:
        raise Fault(
            "scale", "`scale` is less than 1", "give 2 for halfwords, and so on"
        )
    if not 0 <= number.hex <= 16:
        raise Fault("hex", "`hex` is not from 0 to 16", "give the number of digits")
    is_plain = storage.signed and isinstance(storage, BitField) and number.scale == 1
    if node.wrap is not None and not (
        is_plain and not number.add and storage.bits < number.wrap <= 64
    ):
        hint = (
            "it is for `signed` bits with no `scale` or `add`, and is wider than they"
        )
        raise Fault("wrap", f"`{node.name}` cannot wrap at {node.wrap} bits", hint)
    styles = [key for key in ("enum", "target", "log2") if getattr(node, key)]
    if len(styles) > 1:
        message = f"`{styles[0]}` and `{styles[1]}` do not go together"
        raise Fault(styles[1], message, "remove one")
    _refuse_idle(node, "hex", number.log2, "an operand with no `log2`")
    is_derived = bool(styles or number.add or number.wrap or number.scale > 1)
    if number.any_sign and is_derived:
        hint = "it is for a number that is stored as it is written"
        raise Fault("any_sign", f"`{node.name}` cannot have either sign", hint)


def possible_values(number: Integer) -> Ranges:
    """The values of all stored numbers, with the gaps that `scale` leaves filled."""
    size = 1 << number.storage.bits
    low, high = (-size // 2, size // 2 - 1) if number.storage.signed else (0, size - 1)
    if number.wrap:
        return (0, high), (low + (1 << number.wrap), (1 << number.wrap) - 1)
    return ((low * number.scale + number.add, high * number.scale + number.add),)


def _allowed(node: MachineOperand, number: Integer, possible: Ranges) -> Ranges:
    low, high = possible[0][0], possible[-1][1]
    allowed = possible
    if number.enum and not 0 <= low <= high < 2**32:
        hint = "an operand with names is unsigned, and has at most 32 bits"
        raise Fault("enum", f"`{node.name}` goes from {low} to {high}", hint)
    if number.enum and not number.enum.open:
        named = bits.merged((one.value, one.value) for one in number.enum.values)
        allowed = bits.less(possible, bits.less(possible, named))
    for text in node.reserved or ():
        first, dots, last = (part.strip() for part in text.partition(".."))
        start = _number(first, number.enum, "reserved") if first or not dots else low
        end = (
            _number(last, number.enum, "reserved") if last else high if dots else start
        )
        if start > end or bits.less(possible, [(start, end)]) == possible:
            hint = f"its values go from {low} to {high}; write a range from low to high"
            raise Fault("reserved", f"`{node.name}` is never {text}", hint)
        allowed = bits.less(allowed, [(start, end)])
    # Each range starts and ends at a value that can be stored.
    scale, add = number.scale, number.add
    allowed = bits.merged(
        (start + (add - start) % scale, end - (end - add) % scale)
        for start, end in allowed
    )
    if not allowed:
        raise Fault("", f"every value of `{node.name}` is reserved", "leave it one")
    if number.log2 and not 0 <= allowed[0][0] <= allowed[-1][1] < 64:
        hint = "reserve the others, as in `reserved: 32..`"
        raise Fault("log2", "an exponent goes from 0 to at most 63", hint)
    return allowed


def _number(text: str, enum: OperandEnum | None, key: str) -> int:
    names = {one.name: one.value for one in enum.values} if enum else {}
    try:
        return names[text] if text in names else parse_integer(text)
    except ValueError:
        hint = did_you_mean(text, names, "write a number, or a name from its `enum`")
        raise Fault(key, f"`{text}` is not a value of this operand", hint) from None


def _vector(node: MachineOperand, element: Integer | Float | Choice) -> Vector:
    for key in ("bits", "target", "default"):
        if getattr(node, key) is not None:
            raise Fault(key, f"a vector cannot have `{key}`", "remove it, or `count`")
    separator = " " if node.separator is None else node.separator
    if not separator:
        raise Fault("separator", "the separator is empty", "give a space or a comma")
    text = node.count or ""
    count = STORAGE.get(text)
    if isinstance(count, Fixed | Leb) and not count.signed and count.bits <= 32:
        return Vector(element, count, separator)
    if re.fullmatch("[0-9]{1,4}", text) and 0 < int(text) <= _LONGEST_VECTOR:
        return Vector(element, int(text), separator)
    hint = f"give a number up to {_LONGEST_VECTOR}, or a type such as u8 or uleb32"
    raise Fault("count", f"`{text}` cannot count a vector", hint)
