"""The keys that describe a machine."""

import re
from typing import Any, get_args

from msgspec.structs import replace

from bindsmith.model import machines as model
from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.instructions import ByteOrder
from bindsmith.readers.documents.forms import Form, Key, NamedList, NamedMap, Unnamed
from bindsmith.readers.documents.shapes import (
    BOOLEAN,
    INTEGER,
    TEXT,
    Choice,
    Schema,
    Several,
    Text,
    attempt,
    expected,
)
from bindsmith.readers.native.declarations import ITEM, NODE

_NUMBERED = re.compile(r"(.*?)(0|[1-9][0-9]{0,3})\.\.([0-9]{1,4})([^0-9]*)")


class _Values(NamedMap):
    """A mapping of names to values, or a list of names that are numbered from 0.

    `a0..7` stands for eight names, whose values follow each other. In a list, an entry may
    be a mapping too. That is how names that share a value are written, since their order
    says which is printed and tools do not keep the order of a mapping.
    """

    def read(self, raw: object, place: Place, log: Log) -> tuple[Any, ...]:
        if not isinstance(raw, list):
            return tuple(v for one in super().read(raw, place, log) for v in _each(one))
        values: list[model.NamedValue] = []
        for position, given in enumerate(raw):
            at = place.at(position)
            if isinstance(given, dict):
                values += self.read(given, at, log)
            elif (name := attempt(TEXT, given, at, log)) is not None:
                one = model.NamedValue(name=name, value=len(values), place=at)
                values += _each(one)
        return tuple(values)

    def write(self, value: Any) -> object:
        if len({one.value for one in value}) == len(value):
            return super().write(value)
        return [{one.name: self.form.write(one)} for one in value]

    def long_form(self, written: Any) -> Any:
        if isinstance(written, list):
            written = {name: one for entry in written for name, one in entry.items()}
        return super().long_form(written)

    def schema(self) -> Schema:
        mapping = super().schema()
        entry = {"anyOf": [TEXT.schema(), mapping]}
        return {"anyOf": [mapping, {"type": "array", "items": entry}]}


def _each(value: model.NamedValue) -> list[model.NamedValue]:
    match = _NUMBERED.fullmatch(value.name)
    if not match or int(match[2]) > int(match[3]):
        return [value]
    return [
        replace(value, name=f"{match[1]}{number}{match[4]}", value=value.value + step)
        for step, number in enumerate(range(int(match[2]), int(match[3]) + 1))
    ]


class _EnumForm(Form):
    """A mapping of values is no short form, as it would be taken for the enum's keys."""

    def write(self, value: Any) -> object:
        values = self.keys["values"].shape.write(value.values)
        written = super().write(value)
        return {"values": values} if written == values else written


class _Pattern(Text):
    """A number has lost its leading zeros, and with them its width."""

    def read(self, raw: object, place: Place, log: Log) -> Any:
        if type(raw) is int:
            raise expected("a pattern", raw, 'write it as text, such as "0x0A"')
        return super().read(raw, place, log)


class _OneOrSeveral(Several):
    def write(self, value: Any) -> object:
        return value[0] if len(value) == 1 else list(value)

    def long_form(self, written: Any) -> Any:
        return written if isinstance(written, list) else [written]


_WORDS = _OneOrSeveral(_Pattern())
_VALUE = Form(
    "a named value", {"value": Key(INTEGER, "Its number.", stand_in=0), **NODE}, "value"
)
_ENUM = _EnumForm(
    "an enum of a machine",
    {
        **NODE,
        "open": Key(BOOLEAN, "A value with no name is a number, and not reserved."),
        "values": Key(_Values(_VALUE, model.NamedValue), "Its names."),
    },
    short="values",
)
_OPERAND = Form(
    "an operand",
    {
        "type": Key(
            TEXT, "Such as u8, i16, f32 or uleb32; a choice; a shared operand."
        ),
        "bits": Key(TEXT, "Its bits, the highest first, such as 31..25 11..7."),
        "signed": Key(BOOLEAN, "Its highest bit is a sign."),
        "scale": Key(INTEGER, "What the stored number is multiplied by."),
        "add": Key(INTEGER, "What is added to it then."),
        "wrap": Key(INTEGER, "A negative value is an unsigned one of this many bits."),
        "enum": Key(TEXT, "The enum that names its values."),
        "reserved": Key(_OneOrSeveral(TEXT), "Values that it never has: 0, 32..63."),
        "count": Key(
            TEXT, "A vector's length, or the type of the number that says it."
        ),
        "target": Key(Choice(get_args(model.Target)), "It is where a branch goes."),
        "default": Key(TEXT, "Its value where text leaves it out."),
        "show_default": Key(BOOLEAN, "It is printed even if it has its default."),
        "prefix": Key(TEXT, "Text before it, which is left out with it."),
        "separator": Key(TEXT, "Text between a vector's elements; a space by default."),
        "hex": Key(
            INTEGER, "It is printed with at least this many hexadecimal digits."
        ),
        "log2": Key(BOOLEAN, "It is an exponent, and text has two to that power."),
        "any_sign": Key(BOOLEAN, "The assembler takes it signed or unsigned."),
        **NODE,
    },
    short="type",
)
_SHAPE = {
    "bits": Key(_WORDS, "Its fixed bits, with a dot for each of an operand's."),
    "suffix": Key(TEXT, "Text that is joined to the mnemonic."),
    "syntax": Key(TEXT, "The text after the mnemonic, with {operands} in braces."),
    "operands": Key(
        NamedList(_OPERAND, model.MachineOperand), "Operands, in the order of memory."
    ),
    **NODE,
}
_CASE_KEYS = {
    "format": Key(TEXT, "The format that it shares with others."),
    **_SHAPE,
    "overrides": Key(_OneOrSeveral(TEXT), "What gives way to it where both match."),
}
_INSTRUCTION = Form(
    "an instruction of a machine",
    {
        "mnemonic": Key(TEXT, "How text spells it; its name by default."),
        "subopcode": Key(INTEGER, "A number in unsigned LEB128 that follows `bits`."),
        **_CASE_KEYS,
    },
    short="bits",
)
_PSEUDO_INSTRUCTION = Form(
    "a pseudo-instruction",
    {
        **{
            name: key
            for name, key in _INSTRUCTION.keys.items()
            if name not in ("bits", "subopcode", "overrides")
        },
        "means": Key(_OneOrSeveral(TEXT), "The lines that it stands for."),
    },
    short="means",
)
_MODIFIER = Form(
    "a modifier",
    {"means": Key(TEXT, "A formula in `x`, such as x >> 8 & 0xFF."), **NODE},
    short="means",
)
_CASE = Form("a case", {k: v for k, v in _CASE_KEYS.items() if k != "suffix"}, "bits")
_CHOICE = Form(
    "a choice", {**NODE, "cases": Key(NamedMap(_CASE, model.Opcode), "Its shapes.")}
)
_LENGTH = Unnamed(
    "a length",
    {
        "bits": Key(_WORDS, "What the instruction starts with; anything by default."),
        "size": Key(INTEGER, "How many bytes it has.", stand_in=1),
    },
    model.LengthRule,
)
MACHINE = Form(
    "a machine",
    {
        **ITEM,
        "version": Key(TEXT, "The version of its instruction set."),
        "byte_order": Key(Choice(get_args(ByteOrder)), "Little by default."),
        "comment": Key(TEXT, "What starts a comment in text; `;` by default."),
        "hex_prefix": Key(TEXT, "What starts a hexadecimal number; 0x by default."),
        "here": Key(TEXT, "The sign for an instruction's own address, such as `*`."),
        "lengths": Key(Several(_LENGTH), "The sizes that first bits tell, in order."),
        "enums": Key(NamedMap(_ENUM, model.OperandEnum), "Registers and other names."),
        "operands": Key(
            NamedMap(_OPERAND, model.MachineOperand), "Operands that all may use."
        ),
        "choices": Key(
            NamedMap(_CHOICE, model.OperandChoice), "Operands of several shapes."
        ),
        "formats": Key(
            NamedMap(Form("a format", _SHAPE), model.Format), "What instructions share."
        ),
        "instructions": Key(NamedMap(_INSTRUCTION, model.Opcode), "Its instructions."),
        "pseudo_instructions": Key(
            NamedMap(_PSEUDO_INSTRUCTION, model.PseudoInstruction),
            "Text that the assembler turns into instructions.",
        ),
        "modifiers": Key(
            NamedMap(_MODIFIER, model.Modifier),
            "Functions of a number in assembly text, such as %hi.",
        ),
    },
)
