"""The JSON grammars of Khronos, old and new, as typed data."""

import re
from pathlib import Path
from typing import Literal

import msgspec

from bindsmith.model.diagnostics import Log, Place
from bindsmith.readers.documents.json_file import load_json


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
    opcode: int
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
        return msgspec.convert(raw, Grammar), place
    except msgspec.ValidationError as error:
        message, _, where = str(error).partition(" - at ")
        steps = [int(s) if s.isdigit() else s for s in re.findall(r"\w+", where)]
        hint = "compare it with a grammar from SPIRV-Headers"
        log.error(place.at(*steps), f"this is not a SPIR-V grammar: {message}", hint)
        return None
