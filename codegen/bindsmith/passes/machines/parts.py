"""A machine with everything worked out, which back ends and `diff` read.

A decoder loads an instruction's first `Table.word_size` bytes as one number, in the
machine's byte order and with zeros for missing bytes. Every pattern and run here is about
that word. Operands that are no bit-fields follow the instruction's `size` bytes.
"""

from msgspec import Struct

from bindsmith.model.machines import (
    Machine,
    Opcode,
    OperandChoice,
    OperandEnum,
    PseudoInstruction,
    Target,
)
from bindsmith.passes.machines.bits import Pattern, Ranges, Run

#: Decoders keep the width of each LEB128 number outside vectors, in four bits of 64.
MOST_LEB_NUMBERS = 16


class BitField(Struct, frozen=True):
    bits: int
    signed: bool
    runs: tuple[Run, ...]


class Fixed(Struct, frozen=True):
    """An integer of whole bytes, in the machine's byte order."""

    bits: int
    signed: bool


class Leb(Struct, frozen=True):
    """LEB128 of at most `(bits + 6) // 7` bytes, whose value fits in `bits`."""

    bits: int
    signed: bool


SUBOPCODE = Leb(32, False)


class Integer(Struct, frozen=True, kw_only=True):
    """Its value is the stored number, times `scale`, plus `add`.

    With `wrap`, only that many bits of the value are kept, with no sign. An encoder checks
    that the value is `allowed` and that `scale` divides `value - add`, and stores the low
    bits of the quotient.
    """

    storage: BitField | Fixed | Leb
    scale: int = 1
    add: int = 0
    wrap: int = 0
    allowed: Ranges = ()
    #: Some stored numbers give a value that is not allowed. For a bit-field, the
    #: encoding's `excluded` patterns have already ruled those out.
    restricted: bool = False
    #: The type that holds every value that can be stored: i32, u32, i64 or u64.
    type: str = "u32"
    enum: OperandEnum | None = None
    target: Target | None = None
    #: Text has the value's name; or two to its power, with `log2`; or this many
    #: lower-case hexadecimal digits at least, after any sign and the machine's prefix.
    #: If the machine has `here`, a distance is that sign and then the signed distance
    #: from the instruction's start, in decimal: `*+5`, `*-3`.
    hex: int = 0
    log2: bool = False
    any_sign: bool = False


class Float(Struct, frozen=True):
    """IEEE 754. Text is exact: `-0x1.8p+1`, `0x0p+0`, `inf`, `nan`, `-nan:0x1`.

    A subnormal number is printed with a leading 1 too. `nan` has only the quiet bit set.
    """

    bits: int


class Choice(Struct, frozen=True, eq=False):
    """Its cases hold only integers and floats, and no branch target."""

    node: OperandChoice
    table: "Table"


class Vector(Struct, frozen=True):
    element: Integer | Float | Choice
    #: How many elements there are, or the unsigned number before them that says so.
    count: int | Fixed | Leb
    separator: str


class Operand(Struct, frozen=True, kw_only=True):
    name: str
    doc: str
    value: Integer | Float | Choice | Vector
    default: int | None = None
    #: Text leaves it out when it has its default.
    hides_default: bool = False
    #: The text before it. That is left out with it, as it is for an empty vector and for
    #: a case that has no text.
    lead: str = ""
    #: After `lead`, a `+` is printed unless the number is negative, as in `(ix+3)`.
    plus: bool = False
    #: The text after it that is left out with it, if it hides its default.
    trail: str = ""
    #: Its default is hidden only while these later operands have their defaults too.
    hidden_with: tuple[str, ...] = ()

    def spelled(self, name: str) -> str:
        """Its part of the text, with `name` in place of its value."""
        return f"{self.lead}{'+' * self.plus}{name}{self.trail}"

    @property
    def field(self) -> BitField | None:
        storage = self.value.storage if isinstance(self.value, Integer) else None
        return storage if isinstance(storage, BitField) else None


class Shape(Struct, frozen=True, kw_only=True):
    """An instruction less its mnemonic and its fixed bits. Equal shapes can share code."""

    #: The bytes that the pattern takes.
    size: int
    #: In the order of the text.
    operands: tuple[Operand, ...]
    #: Those that follow the pattern and any subopcode, in the order of memory.
    trailing: tuple[Operand, ...]
    #: What follows the mnemonic, spaces included.
    text: tuple[str | Operand, ...]

    @property
    def synopsis(self) -> str:
        """Its text, with the names of its operands."""
        return "".join(
            p if isinstance(p, str) else p.spelled(p.name) for p in self.text
        )

    def hiding(self, operand: Operand) -> list[Operand]:
        """The operands that must all have their defaults for text to leave `operand` out."""
        names = (operand.name, *operand.hidden_with) if operand.hides_default else ()
        return [one for one in self.operands if one.name in names]

    @property
    def target(self) -> Operand | None:
        """The operand that says where a branch goes."""
        for operand in self.operands:
            if isinstance(operand.value, Integer) and operand.value.target:
                return operand
        return None


class Encoding(Struct, frozen=True, kw_only=True, eq=False):
    """An instruction, or a case of a choice. It matches `pattern` and none of `excluded`."""

    node: Opcode
    #: Empty for a case.
    mnemonic: str
    shape: Shape
    pattern: Pattern
    subopcode: int | None
    excluded: tuple[Pattern, ...]
    #: Those of `excluded` that belong to another instruction. An encoder refuses them.
    overridden: tuple[Pattern, ...] = ()

    @property
    def name(self) -> str:
        return self.node.name

    @property
    def synopsis(self) -> str:
        """Its text, with the names of its operands: `lw rd, offset(rs1)`."""
        return self.mnemonic + self.shape.synopsis

    @property
    def fixed_size(self) -> int | None:
        """How many bytes it takes, if that never changes."""
        size = self.shape.size
        for operand in self.shape.trailing:
            match operand.value:
                case Integer(storage=Fixed(bits=bits)) | Float(bits=bits):
                    size += bits // 8
                case _:
                    return None
        return size if self.subopcode is None else None


class Prefix(Struct, frozen=True, eq=False):
    """Fixed bytes, after which a subopcode tells these instructions apart."""

    size: int
    encodings: tuple[Encoding, ...]


class Candidate(Struct, frozen=True):
    """What a word is if it also matches `pattern`, and none of `excluded`."""

    pattern: Pattern
    excluded: tuple[Pattern, ...]
    outcome: Encoding | Prefix


class Switch(Struct, frozen=True):
    """A step of a decision tree, on at most eight bits. A value with no case is unknown."""

    run: Run
    cases: dict[int, "Tree"]


#: A leaf has candidates, of which at most one matches.
Tree = Switch | tuple[Candidate, ...]


class Table(Struct, frozen=True, kw_only=True, eq=False):
    """The instructions of a machine, or the cases of a choice."""

    #: 1, 2, 4 or 8.
    word_size: int
    encodings: tuple[Encoding, ...]
    tree: Tree
    #: The case with no bits, for a word that the tree does not know. It is among
    #: `encodings`, and its encoder refuses bytes that would decode as another case.
    fallback: Encoding | None = None


class Pseudo(Struct, frozen=True, kw_only=True, eq=False):
    """A pseudo-instruction. Its operands only say how text is read, and what fits."""

    node: PseudoInstruction
    mnemonic: str
    shape: Shape
    #: Each line that it stands for has text and the names of operands, in turn.
    lines: tuple[tuple[str, ...], ...]


class Length(Struct, frozen=True):
    pattern: Pattern
    size: int


class Isa(Struct, frozen=True, kw_only=True, eq=False):
    """A machine's instruction set.

    Decoding fails in one of four ways. It is *truncated* if the bytes end too early. It is
    *unknown* if no instruction or case matches, *reserved* if a trailing operand is not
    allowed, and *overlong* if LEB128 has too many bytes or bits.

    When no instruction matches the word, the first of `lengths` that does gives its size.
    With fewer bytes than that, or than the word if none matches, the input is truncated.
    The same goes for a choice, which has no lengths. Each error says how many bytes to
    skip: that size, or else `least_size`.
    """

    node: Machine
    table: Table
    choices: tuple[Choice, ...]
    lengths: tuple[Length, ...]
    pseudos: tuple[Pseudo, ...]
    #: Each modifier's formula, as a Python expression in `x`.
    modifiers: dict[str, str]

    @property
    def least_size(self) -> int:
        return min(encoding.shape.size for encoding in self.table.encodings)
