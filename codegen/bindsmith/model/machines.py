"""Machines: the instructions of a processor or a virtual machine, by bits and bytes.

Patterns and syntax are kept as they were written. `passes/machines/` reads them.
"""

from typing import Literal

from msgspec import Struct

from bindsmith.model.diagnostics import Place
from bindsmith.model.instructions import ByteOrder
from bindsmith.model.items import Item, Node

#: A branch target is an address, or a distance from the instruction's start or end.
Target = Literal["address", "from_start", "from_end"]


class NamedValue(Node, frozen=True, kw_only=True):
    value: int


class OperandEnum(Node, frozen=True, kw_only=True):
    """Names for an operand's values. Of several with one value, the first is printed."""

    values: tuple[NamedValue, ...] = ()
    #: A value with no name is a plain number. Otherwise it is reserved.
    open: bool = False


class MachineOperand(Node, frozen=True, kw_only=True):
    """An operand lies in the instruction's `bits`, or follows them and has a `type`.

    Its value is the stored number, times `scale`, plus `add`. A key that is None is taken
    from the shared operand that `type` names, if it names one.
    """

    type: str = ""
    bits: str | None = None
    signed: bool | None = None
    scale: int | None = None
    add: int | None = None
    #: A negative value is given as an unsigned number of this many bits.
    wrap: int | None = None
    enum: str | None = None
    #: Values, names and ranges such as `32..63`, which neither decode nor encode.
    reserved: tuple[str, ...] | None = None
    #: It is a vector: its length, or the type of the number before it that gives that.
    count: str | None = None
    target: Target | None = None
    #: Text leaves the operand out, with its `prefix`, when it has this value.
    default: str | None = None
    show_default: bool | None = None
    prefix: str | None = None
    separator: str | None = None
    #: It is printed in hexadecimal, with at least this many digits.
    hex: int | None = None
    #: It is an exponent, and text has two to that power.
    log2: bool | None = None
    #: The assembler also takes its bits as a number of the other sign: -1 for 255.
    any_sign: bool | None = None


class Format(Node, frozen=True, kw_only=True):
    """What instructions share. Each of `bits` is one word, in the order of memory."""

    bits: tuple[str, ...] = ()
    operands: tuple[MachineOperand, ...] = ()
    #: The text that is joined to the mnemonic, and the text after the space.
    suffix: str | None = None
    syntax: str | None = None


class Opcode(Format, frozen=True, kw_only=True):
    """An instruction, or a case of a choice."""

    format: str = ""
    #: A number in unsigned LEB128 that follows `bits`.
    subopcode: int | None = None
    mnemonic: str = ""
    #: The instructions that give way to this one where both match.
    overrides: tuple[str, ...] = ()


class PseudoInstruction(Opcode, frozen=True, kw_only=True):
    """Text that only the assembler knows. It has no bits, and stands for other lines."""

    means: tuple[str, ...] = ()


class Modifier(Node, frozen=True, kw_only=True):
    """A function of one number in assembly text, such as `%hi(label)`."""

    #: A formula in `x`.
    means: str = ""


class OperandChoice(Node, frozen=True, kw_only=True):
    """An operand whose first bits say its shape. A case with no `bits` is the last resort."""

    cases: tuple[Opcode, ...] = ()


class LengthRule(Struct, frozen=True, kw_only=True):
    """An instruction that starts with `bits` has `size` bytes."""

    size: int
    bits: tuple[str, ...] = ()
    place: Place | None = None


class Machine(Item, frozen=True, kw_only=True):
    kind = "machine"
    addon = "machines"
    version: str = ""
    byte_order: ByteOrder = "little"
    #: How assembly text starts a comment and a hexadecimal number.
    comment: str = ";"
    hex_prefix: str = "0x"
    #: The sign for an instruction's own address. With one, a bare number as a branch
    #: target is an address. Without, it is a distance.
    here: str = ""
    lengths: tuple[LengthRule, ...] = ()
    enums: tuple[OperandEnum, ...] = ()
    operands: tuple[MachineOperand, ...] = ()
    choices: tuple[OperandChoice, ...] = ()
    formats: tuple[Format, ...] = ()
    instructions: tuple[Opcode, ...] = ()
    pseudo_instructions: tuple[PseudoInstruction, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
