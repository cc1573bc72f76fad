"""The JSON grammars of Khronos, old and new, as typed data."""

import re
from pathlib import Path
from typing import Any, Literal

import msgspec

from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.readers.documents.json_file import load_json

_PROSE = ("copyright", "doc", "comment", "instruction_printing_class")
_NESTED = ("instructions", "operands", "operand_kinds", "enumerants", "parameters")


class Operand(msgspec.Struct):
    kind: str
    name: str = ""
    quantifier: Literal["", "?", "*"] = ""


class Entry(msgspec.Struct, kw_only=True):
    aliases: list[str] = []
    capabilities: list[str] = []
    capability: str | list[str] = []
    extensions: list[str] = []
    version: str | None = None
    last_version: str = msgspec.field(default="", name="lastVersion")
    provisional: bool = False


class Instruction(Entry, kw_only=True):
    opname: str
    opcode: int | str
    operands: list[Operand] = []
    group: str = msgspec.field(default="", name="class")


class Enumerant(Entry, kw_only=True):
    enumerant: str
    value: int | str
    parameters: list[Operand] = []


class Kind(msgspec.Struct):
    category: Literal["Id", "Literal", "Composite", "ValueEnum", "BitEnum"]
    kind: str
    enumerants: list[Enumerant] = []
    bases: list[str] = []


class Grammar(msgspec.Struct):
    instructions: list[Instruction]
    operand_kinds: list[Kind] = []
    magic_number: str | int | None = None
    major_version: int = 1
    minor_version: int = 0
    version: int | None = None
    revision: int = 0


def load_grammar(path: Path, log: Log) -> tuple[Grammar, Place] | None:
    raw, place = load_json(path, log)
    try:
        given = msgspec.convert(raw, Grammar, strict=False)
    except msgspec.ValidationError as error:
        message, _, where = str(error).partition(" - at ")
        steps = [int(s) if s.isdigit() else s for s in re.findall(r"\w+", where)]
        hint = "compare it with a grammar from SPIRV-Headers"
        log.error(place.at(*steps), f"this is not a SPIR-V grammar: {message}", hint)
        return None
    _warn_of_misspellings(raw, given, place, log)
    return given, place


def _warn_of_misspellings(raw: Any, read: Any, place: Place, log: Log) -> None:
    """Other keys are passed over: grammars hold prose, and gain keys over time."""
    known = dict(
        zip(read.__struct_encode_fields__, read.__struct_fields__, strict=True)
    )
    for key, value in raw.items():
        if key not in known:
            if key not in _PROSE and (
                hint := did_you_mean(key, known.keys() - raw.keys())
            ):
                log.warn(place.at(key).key(), f"the key `{key}` is not used", hint)
        elif key in _NESTED:
            for position, inner in enumerate(getattr(read, known[key])):
                _warn_of_misspellings(
                    value[position], inner, place.at(key, position), log
                )
