"""Views of a set's opcodes, kinds and instructions as classes, and of the builder's methods."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from bindsmith.backends.instruction_names import (
    constant_names,
    described,
    method_names,
)
from bindsmith.backends.python.instructions.names import KEYWORDS, Names, field_names
from bindsmith.model.instructions import Entry, Instruction, Operand
from bindsmith.passes.instructions import Set

_BUILDER = KEYWORDS | {"id", "append", "finish"}
_DEFAULTS = {"one": "", "optional": "None", "many": "()"}


class Constant(Struct, frozen=True):
    name: str
    value: str
    doc: str


class EnumClass(Struct, frozen=True):
    name: str
    #: The runtime's class that it extends.
    base: str
    doc: str
    constants: list[Constant]


class Field(Struct, frozen=True):
    """An operand, as an instruction's attribute or a method's parameter."""

    name: str
    hint: str
    default: str
    doc: str


class InstructionClass(Struct, frozen=True):
    name: str
    aliases: list[str]
    doc: str
    fields: list[Field]


class BuilderMethod(Struct, frozen=True):
    name: str
    doc: str
    #: The class of the instruction that it appends.
    instruction: str
    parameters: list[Field]
    #: The name of the operand that is its result, if it has one.
    result: str


def enum_classes(own: Set, names: Names) -> Iterator[EnumClass]:
    codes = constant_names(own.instructions, "Code", own.node.prefix)
    doc = f"The opcodes of {own.title}."
    yield EnumClass("Code", "Opcode", doc, _constants(own.instructions, codes))
    for kind in own.kinds.values():
        if name := names.types.get(kind):
            spellings = constant_names(kind.enumerants, kind.name)
            constants = _constants(kind.enumerants, spellings, kind.category == "mask")
            yield EnumClass(
                name, kind.category.title(), described(kind.node), constants
            )


def instruction_classes(own: Set, names: Names) -> Iterator[InstructionClass]:
    for instruction, (name, *aliases) in zip(
        own.instructions, names.classes[own], strict=True
    ):
        fields = _fields(own, instruction.operands, names, within=own)
        doc = described(instruction, f"The instruction `{instruction.name}`.")
        yield InstructionClass(name, aliases, doc, fields)


def builder_methods(own: Set, names: Names) -> Iterator[BuilderMethod]:
    reserved = _BUILDER | {"select_block"} if own.node.sections else _BUILDER
    for instruction, name, (made, *_) in zip(
        own.instructions, method_names(own, reserved), names.classes[own], strict=True
    ):
        parameters, result = [], ""
        fields = _fields(own, instruction.operands, names, within=None)
        for operand, field in zip(instruction.operands, fields, strict=True):
            if operand is own.result_of(instruction):
                result = field.name
            else:
                parameters.append(field)
        doc = _method_doc(instruction, fields)
        yield BuilderMethod(name, doc, made, parameters, result)


def _constants(
    entries: Sequence[Entry], names: list[list[str]], is_mask: bool = False
) -> list[Constant]:
    return [
        Constant(
            name,
            f"0x{entry.value:X}" if is_mask else str(entry.value),
            described(entry),
        )
        for entry, spellings in zip(entries, names, strict=True)
        for name in spellings
    ]


def _fields(
    own: Set, operands: Sequence[Operand], names: Names, within: Set | None
) -> list[Field]:
    return [
        Field(
            name,
            names.hint(own, operand, within),
            _DEFAULTS[operand.quantifier],
            described(operand),
        )
        for operand, name in zip(operands, field_names(operands), strict=True)
    ]


def _method_doc(instruction: Instruction, fields: list[Field]) -> str:
    doc = described(instruction, f"Adds `{instruction.name}`.").rstrip()
    lines = [f"    {f.name}: {' '.join(f.doc.split())}" for f in fields if f.doc]
    return "\n".join([doc, "", "Args:", *lines]) if lines else doc
