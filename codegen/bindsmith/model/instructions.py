"""Instruction sets: opcodes, their operands, and how both are laid out in bytes."""

from typing import Literal, get_args

from msgspec import Struct

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Item, Node

Quantifier = Literal["one", "optional", "many"]
ByteOrder = Literal["little", "big"]
Scalar = Literal["u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "f32", "f64"]

#: - `result` is the id that an instruction defines, `result_type` the id of that
#:   result's type, and `id` any other.
#: - `string` is UTF-8 that ends in NUL and is padded to a word, low byte first.
#: - `typed_number` is as wide as the type that the instruction's first operand names or
#:   has. See `NumberType`.
#: - `opcode` names an instruction of this set, whose operands follow, less its result.
#: - `extended_opcode` names an instruction of the set that the id before it imported.
#:   The rest of the instruction is that one's operands.
#: - The parameters of a `mask` follow it, lowest bit first.
Category = Literal[
    "id",
    "result",
    "result_type",
    "integer",
    "float",
    "string",
    "typed_number",
    "opcode",
    "extended_opcode",
    "tuple",
    "enum",
    "mask",
]
#: Where an instruction stands in a structured module. Without a role it stands in its
#: section, or else in the open block.
#:
#: - `parameter` follows the instruction that opens its function.
#: - `precedes_terminator` stays next to the instruction that closes its block.
#: - `variable` starts its function's first block, and `phi` starts its own block.
#: - `block_or_section` stands in the open block if there is one.
#: - `anywhere` stays after the previous instruction of a function, even a closed one.
#: - `source_line` does too, and moves with the function that it comes before.
#: - `decoration` keeps its targets from being merged. `name` does not.
#: - `continuation` holds more operands of the instruction before it, which never merges.
LayoutRole = Literal[
    "opens_function",
    "parameter",
    "closes_function",
    "opens_block",
    "closes_block",
    "precedes_terminator",
    "variable",
    "phi",
    "block_or_section",
    "anywhere",
    "source_line",
    "decoration",
    "name",
    "continuation",
]
#: When a builder merges equal instructions: as they are added, or once it knows all
#: their decorations.
Merge = Literal["at_once", "at_finish"]
IDS = ("id", "result", "result_type")
ENUMS = ("enum", "mask")
#: How deep tuples and parameters may nest. Decoders have a stack of a fixed size.
DEEPEST = 3
#: How a quantifier is written after a kind.
MARKS = {"one": "", "optional": "?", "many": "*"}


class Operand(Node, frozen=True, kw_only=True):
    """`kind` names a kind of the set, of the set it extends, or of `BUILT_IN_KINDS`."""

    kind: str
    quantifier: Quantifier = "one"


class Entry(Node, frozen=True, kw_only=True):
    """A number with operands after it: an instruction or an enumerant."""

    value: int
    operands: tuple[Operand, ...] = ()
    aliases: tuple[str, ...] = ()
    #: Any one of these enables it.
    capabilities: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    #: The first and the last version that have it without an extension.
    since: str = ""
    until: str = ""
    provisional: bool = False


class Enumerant(Entry, frozen=True, kw_only=True):
    """Its name may start with a digit. No two of a kind share a value."""

    #: For a format of floats, the width of the exponent. An assembler needs it.
    exponent_bits: int = 0


class NumberType(Struct, frozen=True, kw_only=True):
    """Says that an instruction's result is a type of numbers. Texts name its operands."""

    number: Literal["integer", "float"]
    bits: str
    signed: str = ""
    #: Where this operand is present, the float is not one of IEEE 754.
    format: str = ""


class Condition(Struct, frozen=True, kw_only=True):
    """Holds where an operand is the enumerant that `equals` names."""

    operand: str
    equals: str


class Instruction(Entry, frozen=True, kw_only=True):
    """`value` is its opcode, which no other instruction of the set has."""

    group: str = ""
    declares: NumberType | None = None
    #: The string operand that names the extended set which its result stands for.
    imports: str = ""
    #: One of the base set's `sections`.
    section: str = ""
    role: LayoutRole | None = None
    merge: Merge | None = None
    #: When a variable belongs to a function and not to its section.
    local_if: Condition | None = None


class OperandKind(Node, frozen=True, kw_only=True):
    category: Category
    #: How it is stored. None is one word, unsigned but for a float.
    type: Scalar | None = None
    enumerants: tuple[Enumerant, ...] = ()
    #: The members of a tuple.
    parts: tuple[Operand, ...] = ()


class HeaderField(Node, frozen=True, kw_only=True):
    type: Scalar = "u32"
    default: int = 0
    #: It holds a number above every id.
    id_bound: bool = False
    #: For a version that text spells as `1.3`, the bit at which each number starts.
    dotted: tuple[int, ...] = ()


class Encoding(Struct, frozen=True, kw_only=True):
    """A module is the magic number, the header's fields, and then instructions.

    An instruction starts with `opcode_bits + length_bits` bits. The length counts words,
    those included; with no bits for it, it follows from the operands. With no bits for
    the opcode either, the set has no modules of its own.
    """

    #: In bytes. Everything is a whole number of words.
    word: int = 1
    byte_order: ByteOrder = "little"
    #: A module may have the other byte order, which its magic number then shows.
    either_order: bool = False
    #: A number of several words starts with the lowest, whatever the byte order.
    low_word_first: bool = False
    magic: int | None = None
    magic_type: Scalar = "u32"
    header: tuple[HeaderField, ...] = ()
    opcode_bits: int = 8
    length_bits: int = 0
    #: The length is in the low bits, and the opcode above it.
    length_low: bool = False
    place: Place | None = None


class InstructionSet(Item, frozen=True, kw_only=True):
    """It has an `encoding`, or else it `extends` a set that has one."""

    kind = "instruction set"
    addon = "instructions"
    version: str = ""
    encoding: Encoding | None = None
    extends: str = ""
    #: The name by which a module imports it. A closing `*` stands for any ending.
    imported_as: str = ""
    #: What the names of instructions start with, and generated names leave out.
    prefix: str = ""
    #: What the names of its Haskell modules start with.
    haskell_prefix: str = ""
    #: The sections of a module, in order. With them, builders make structured modules.
    sections: tuple[str, ...] = ()
    kinds: tuple[OperandKind, ...] = ()
    instructions: tuple[Instruction, ...] = ()

    def needs(self) -> tuple[str, ...]:
        return (self.extends,) if self.extends else ()


SCALARS: tuple[Scalar, ...] = get_args(Scalar)
BUILT_IN_KINDS: dict[str, OperandKind] = {
    "string": OperandKind(name="string", category="string"),
    **{
        name: OperandKind(
            name=name, category="float" if name[0] == "f" else "integer", type=name
        )
        for name in SCALARS
    },
}


def size_of(scalar: Scalar | None, encoding: Encoding) -> int:
    return int(scalar[1:]) // 8 if scalar else encoding.word


def visible_kinds(
    own: InstructionSet, base: InstructionSet | None = None
) -> dict[str, OperandKind]:
    """The kinds that a set's operands may name. Its own hide those of its base."""
    kinds = (*(base.kinds if base else ()), *own.kinds)
    return BUILT_IN_KINDS | {kind.name: kind for kind in kinds}
