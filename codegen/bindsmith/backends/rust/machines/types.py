"""A machine's enums, instructions and cases as Rust types."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.markdown import doc_lines
from bindsmith.backends.rust.docs import DOC_WIDTH, Attributes, attributes
from bindsmith.backends.rust.lines import chained, listed
from bindsmith.backends.rust.machines.contents import borrows, has_floats
from bindsmith.backends.rust.machines.names import Names, field_names
from bindsmith.backends.rust.machines.operands import type_of, writing
from bindsmith.backends.rust.machines.text import size_of, text_arguments
from bindsmith.backends.rust.text import string_literal
from bindsmith.model.items import Node
from bindsmith.model.machines import OperandEnum
from bindsmith.passes.machines.bits import Pattern, scatter
from bindsmith.passes.machines.parts import (
    Choice,
    Encoding,
    Integer,
    Isa,
    Operand,
    Shape,
)

#: The bytes of the longest number, which is 64 bits in LEB128.
_LONGEST_NUMBER = 10


class Member(Struct, frozen=True):
    attributes: Attributes
    name: str
    spelling: str
    value: int
    #: It is the first name for its value.
    is_printed: bool


class EnumView(Struct, frozen=True):
    attributes: Attributes
    name: str
    type: str
    members: list[Member]


class Field(Struct, frozen=True):
    doc: list[str]
    name: str
    type: str

    def __str__(self) -> str:
        return f"{self.name}: {self.type}"


class Variant(Struct, frozen=True):
    attributes: Attributes
    name: str
    fields: list[Field]
    #: An expression for the runtime's `Opcode`.
    opcode: str


class ShapeView(Struct, frozen=True, kw_only=True):
    """The variants that one arm encodes, and one arm prints."""

    variants: list[str]
    bindings: list[str]
    field_writes: list[str]
    trailing_writes: list[str]
    #: The arguments of `write!`, if there is any text.
    text: list[str]


class Fallback(Struct, frozen=True):
    name: str
    most_bytes: int


class TableView(Struct, frozen=True, kw_only=True):
    """`Op`, or the enum of a choice."""

    attributes: Attributes
    name: str
    borrows: bool
    has_floats: bool
    word_size: int
    variants: list[Variant]
    shapes: list[ShapeView]
    fallback: Fallback | None


class Branch(Struct, frozen=True):
    variants: list[str]
    #: It binds the operand to `target`.
    binding: str
    target: str


def _documented(node: Node, otherwise: str) -> Attributes:
    return attributes(node if node.doc.strip() else replace(node, doc=otherwise))


def enum_views(isa: Isa, names: Names) -> list[EnumView]:
    return [_enum_view(enum, names) for enum in isa.node.enums]


def _enum_view(enum: OperandEnum, names: Names) -> EnumView:
    first = {one.value: one for one in reversed(enum.values)}
    members = [
        Member(attributes(one), name, one.name, one.value, first[one.value] is one)
        for one, name in zip(enum.values, names.members[enum.name], strict=True)
    ]
    return EnumView(
        _documented(enum, "An operand whose values have names."),
        names.enums[enum.name],
        names.enum_types[enum.name],
        members,
    )


def table_views(isa: Isa, names: Names) -> list[TableView]:
    """`Op` is the first."""
    return [_table_view(isa, choice, names) for choice in (None, *isa.choices)]


def _table_view(isa: Isa, choice: Choice | None, names: Names) -> TableView:
    table, fallback = (choice or isa).table, None
    alike: dict[tuple[Shape, int | None], list[Encoding]] = defaultdict(list)
    for encoding in table.encodings:
        alike[encoding.shape, encoding.fixed_size].append(encoding)
    if table.fallback and len(table.encodings) > 1:
        most_bytes = _LONGEST_NUMBER * (len(table.fallback.shape.operands) + 1)
        fallback = Fallback(names.variants[table.fallback], most_bytes)
    return TableView(
        attributes=(
            _documented(choice.node, "An operand that has several shapes.")
            if choice
            else Attributes(["What an instruction does, with its operands."])
        ),
        name=names.choices[choice] if choice else "Op",
        borrows=borrows(table),
        has_floats=has_floats(table),
        word_size=table.word_size,
        variants=[_variant(encoding, names) for encoding in table.encodings],
        shapes=[_shape_view(group, isa, names) for group in alike.values()],
        fallback=fallback,
    )


def _variant(encoding: Encoding, names: Names) -> Variant:
    called = field_names(encoding.shape)
    fields = [
        Field(
            doc_lines(Node(name=operand.name, doc=operand.doc), DOC_WIDTH),
            called[operand.name],
            type_of(operand.value, names),
        )
        for operand in encoding.shape.operands
    ]
    return Variant(
        _documented(encoding.node, f"`{encoding.synopsis or encoding.name}`"),
        names.variants[encoding],
        fields,
        _opcode(encoding),
    )


def _opcode(encoding: Encoding) -> str:
    mnemonic, shape = string_literal(encoding.mnemonic), encoding.shape
    calls = [f"then({encoding.subopcode})"] * (encoding.subopcode is not None)
    if lost := [p for p in encoding.overridden if p.meets(encoding.pattern)]:
        rows = (
            f"({p.mask:#x}, {p.match:#x}, {string_literal(_deciding(shape, p).name)})"
            for p in lost
        )
        calls.append(f"unless(&[{listed(rows)}])")
    start = f"Opcode::new({mnemonic}, {encoding.pattern.match:#x}, {shape.size})"
    return chained(start, *calls)


def _deciding(shape: Shape, pattern: Pattern) -> Operand:
    """The first operand that has bits of another instruction's pattern."""
    return next(
        one
        for one in shape.operands
        if one.field and scatter(-1, one.field.runs) & pattern.mask
    )


def _shape_view(group: Sequence[Encoding], isa: Isa, names: Names) -> ShapeView:
    first = group[0]
    called = field_names(first.shape)

    def write(operand: Operand) -> str:
        # An error in a case names the instruction's operand that holds it.
        naming = f".operand({string_literal(operand.name)})" if first.mnemonic else ""
        variable = called[operand.name]
        return writing(operand.value, names.of(operand), variable, names.out + naming)

    return ShapeView(
        variants=[names.variants[one] for one in group],
        bindings=list(called.values()),
        field_writes=[write(one) for one in first.shape.operands if one.field],
        trailing_writes=[write(one) for one in first.shape.trailing],
        text=text_arguments(first, isa.node.here, names),
    )


def branch_views(isa: Isa, names: Names) -> list[Branch]:
    alike: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for encoding in isa.table.encodings:
        operand = encoding.shape.target
        if operand and isinstance(number := operand.value, Integer):
            field = field_names(encoding.shape)[operand.name]
            binding = "target" if field == "target" else f"{field}: target"
            key = binding, _target(encoding, number), number.type
            alike[key].append(names.variants[encoding])
    return [Branch(group, binding, code) for (binding, code, _), group in alike.items()]


def _target(encoding: Encoding, number: Integer) -> str:
    value = "target" if number.type == "u64" else "target as u64"
    if number.target == "address":
        return value
    steps = [value]
    if number.target == "from_end":
        steps.append(
            size_of(encoding, "widths") + " as u64" * (not encoding.fixed_size)
        )
    return chained("address", *(f"wrapping_add({step})" for step in steps))
