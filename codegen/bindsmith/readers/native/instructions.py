"""The keys that describe an instruction set."""

from typing import Any, get_args

from bindsmith.model import instructions as model
from bindsmith.model.diagnostics import Log, Place
from bindsmith.readers.documents.forms import Form, Key, NamedList, NamedMap, Unnamed
from bindsmith.readers.documents.shapes import (
    BOOLEAN,
    HEX,
    INTEGER,
    TEXT,
    Choice,
    Hex,
    Several,
)
from bindsmith.readers.native.declarations import ITEM, NODE

_SCALAR = Choice(model.SCALARS)


class _OperandForm(Form):
    """The quantifier is a mark after the kind."""

    def read(self, raw: object, place: Place, log: Log) -> dict[str, Any]:
        read = super().read(raw, place, log)
        for quantifier, mark in model.MARKS.items():
            if mark and read["kind"].endswith(mark):
                kind = read["kind"][:-1].rstrip()
                return {**read, "kind": kind, "quantifier": quantifier}
        return read

    def write(self, value: Any) -> object:
        kind = value.kind + model.MARKS[value.quantifier]
        written = super().write(value)
        return {**written, "kind": kind} if isinstance(written, dict) else kind


class _KindForm(Form):
    """The values of a mask read best in hexadecimal."""

    def write(self, value: Any) -> object:
        written: Any = super().write(value)
        if value.category == "mask" and value.enumerants:
            values = written["values"]
            for name, form in values.items():
                if isinstance(form, dict):
                    form["value"] = Hex(form["value"])
                else:
                    values[name] = Hex(form)
        return written


_WORDS = {
    "word": Key(INTEGER, "The bytes in a word: 1, 2 or 4."),
    "byte_order": Key(Choice(get_args(model.ByteOrder)), "Little by default."),
    "either_order": Key(BOOLEAN, "The magic number tells a module's byte order."),
    "low_word_first": Key(BOOLEAN, "Long numbers start low in either byte order."),
    "magic": Key(HEX, "The number that a module starts with."),
    "magic_type": Key(_SCALAR, "The type of the magic number; u32 by default."),
    "opcode_bits": Key(INTEGER, "The width of an opcode; 8 by default."),
    "length_bits": Key(INTEGER, "The width of a length in words; 0 if it is implied."),
    "length_low": Key(BOOLEAN, "The length is below the opcode, not above it."),
}
_DECLARES = Unnamed(
    "a number type",
    {
        "number": Key(Choice(("integer", "float")), "Which.", stand_in="integer"),
        "bits": Key(TEXT, "The operand that gives its width.", stand_in=""),
        "signed": Key(TEXT, "The operand that is not 0 if it has a sign."),
        "format": Key(TEXT, "The operand that names a format outside IEEE 754."),
    },
    lambda place, **values: model.NumberType(**values),
)
_CONDITION = Unnamed(
    "a condition",
    {
        "operand": Key(TEXT, "An operand that is an enum.", stand_in=""),
        "equals": Key(TEXT, "One of its enumerants.", stand_in=""),
    },
    lambda place, **values: model.Condition(**values),
)
_KIND = Key(TEXT, "Its kind, then `?` if optional or `*` if repeated.", stand_in="u32")
_OPERANDS = NamedList(
    _OperandForm("an operand", {"kind": _KIND, **NODE}, short="kind"), model.Operand
)
_ENTRY = {
    "aliases": Key(Several(TEXT), "Its other names."),
    "capabilities": Key(Several(TEXT), "Any one of these enables it."),
    "extensions": Key(Several(TEXT), "The extensions that bring it."),
    "since": Key(TEXT, "The first version that has it."),
    "until": Key(TEXT, "The last version that has it."),
    "provisional": Key(BOOLEAN, "It may still change."),
    **NODE,
}
_ENUMERANT = Form(
    "an enumerant",
    {
        "value": Key(INTEGER, "Its number.", stand_in=0),
        **_ENTRY,
        "exponent_bits": Key(INTEGER, "For a format of floats, its exponent's width."),
        "params": Key(_OPERANDS, "The operands that follow it.", "operands"),
    },
    short="value",
)
_OPERAND_KIND = _KindForm(
    "an operand kind",
    {
        "category": Key(
            Choice(get_args(model.Category)), "What it is.", stand_in="integer"
        ),
        "type": Key(_SCALAR, "How it is stored; one word by default."),
        **NODE,
        "parts": Key(_OPERANDS, "The members of a tuple."),
        "values": Key(
            NamedMap(_ENUMERANT, model.Enumerant),
            "The enumerants of an enum or a mask.",
            "enumerants",
        ),
    },
    short="category",
)
_INSTRUCTION = Form(
    "an instruction",
    {
        "opcode": Key(INTEGER, "Its number.", "value", stand_in=0),
        "group": Key(TEXT, "The group that it belongs to."),
        **_ENTRY,
        "declares": Key(_DECLARES, "Its result is this type of numbers."),
        "imports": Key(TEXT, "The operand that names an extended set."),
        "section": Key(TEXT, "The section of a module that it stands in."),
        "role": Key(
            Choice(get_args(model.LayoutRole)), "Its part in a module's layout."
        ),
        "merge": Key(Choice(get_args(model.Merge)), "When equal ones become one."),
        "local_if": Key(_CONDITION, "When a variable belongs to a function."),
        "operands": Key(_OPERANDS, "Its operands, in order."),
    },
    short="opcode",
)
_FIELD = Form(
    "a header field",
    {
        "type": Key(_SCALAR, "Its type; u32 by default."),
        "default": Key(HEX, "Its value in a new module."),
        "id_bound": Key(BOOLEAN, "It holds a number above every id."),
        "dotted": Key(Several(INTEGER), "The bit at which each part of `1.3` starts."),
        **NODE,
    },
    short="type",
)
_HEADER = Key(NamedList(_FIELD, model.HeaderField), "What follows the magic number.")
_ENCODING = Unnamed(
    "an encoding",
    {**_WORDS, "header": _HEADER},
    model.Encoding,
)
INSTRUCTION_SET = Form(
    "an instruction set",
    {
        **ITEM,
        "version": Key(TEXT, "The version of the set."),
        "extends": Key(TEXT, "The set whose modules import this one."),
        "imported_as": Key(TEXT, "The name they import; it may end in `*`."),
        "prefix": Key(TEXT, "The start of instruction names, left out in code."),
        "haskell_prefix": Key(TEXT, "The start of its Haskell modules' names."),
        "encoding": Key(_ENCODING, "How a module is laid out."),
        "sections": Key(Several(TEXT), "The sections of a module, in order."),
        "kinds": Key(NamedMap(_OPERAND_KIND, model.OperandKind), "Operand kinds."),
        "instructions": Key(
            NamedMap(_INSTRUCTION, model.Instruction), "Its instructions."
        ),
    },
)
