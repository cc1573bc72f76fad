"""Decoding, encoding and printing one instruction."""

from __future__ import annotations

import operator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from .disassembler import Disassembler
from .facts import SetInfo
from .ids import IdEntry, IdTable, NumberType
from .reader import DecodeError, Reader
from .records import Instruction
from .writer import FAULTS, EncodeError, Writer

#: These print a literal whose type is not known.
_WIDEST = [NumberType(category, 64, 8) for category in ("signed", "unsigned", "float")]


def decode(own: SetInfo, data: Any, offset: int) -> Instruction:
    if not isinstance(data, bytes):
        data = bytes(memoryview(data))
    if not 0 <= operator.index(offset) <= len(data):
        raise DecodeError(f"the offset is outside the {len(data)} bytes", offset)
    reader, in_module = Reader(own, data), False
    if own.encoding.magic_size and offset >= own.encoding.header_size:
        with suppress(DecodeError):
            reader.header()
            in_module = True
    if not in_module:
        reader = Reader(own, data)
    elif own.encoding.tracks_ids:
        reader.position = offset
        info = own.instructions.get(reader.head()[0])
        if info and info.subject is not None:
            reader.ids = _ids_of(own, data).readonly()
    reader.position = offset
    inst = reader.instruction()
    if "size" in inst._fields:
        inst.__class__ = _with_length(inst._info.type)
    return inst


@lru_cache(maxsize=1)
def _ids_of(own: SetInfo, module: bytes) -> IdTable:
    """The table of a module's ids, up to its first fault. Stepping through reads it once."""
    reader = Reader(own, module)
    with suppress(DecodeError):
        reader.header()
        while reader.position < len(module):
            reader.instruction()
    return reader.ids


@cache
def _with_length(typed: Any) -> type[Instruction]:
    """A subclass in which `size` is the length, so that a loop can step by it."""

    alias = typed._size_alias()

    def reduce(self: Instruction) -> tuple[Any, ...]:
        return _restore_with_length, (typed, self.__dict__)

    def refuse(self: Instruction, value: object) -> None:
        raise AttributeError(f"`size` is the length here; the operand is `{alias}`")

    length = property(lambda self: len(bytes(self)), refuse)
    members = {"size": length, "__reduce__": reduce}
    subclass = type(typed.__name__, (typed,), {"__annotations__": {}, **members})
    fields = tuple(alias if field == "size" else field for field in typed._fields)
    for name in ("_fields", "__match_args__"):
        setattr(subclass, name, fields)
    return subclass


def _restore_with_length(typed: Any, state: Any) -> Instruction:
    inst = object.__new__(_with_length(typed))
    inst.__dict__.update(state)
    return inst


def encode(inst: Instruction) -> bytes:
    try:
        return _encode(inst, _subject_entry(inst))
    except FAULTS as error:
        raise EncodeError(inst._located(f"{inst!r:.200}: {error}")) from None


def text(inst: Instruction) -> str:
    """The assembler's syntax, or `repr` for an instruction that has no encoding."""
    known = _subject_entry(inst)
    entries: list[IdEntry] = [known] if known else [None, *_WIDEST]
    for entry in entries:
        with suppress(*FAULTS):
            reader = Disassembler(inst._base_set(), _encode(inst, entry))
            reader.ids = _table(inst, entry)
            reader.big = inst._is_big()
            return reader.line()
    return repr(inst)


def _encode(inst: Instruction, entry: IdEntry) -> bytes:
    writer = Writer(inst._base_set())
    writer.big, writer.ids = inst._is_big(), _table(inst, entry)
    writer.instruction(inst)
    return bytes(writer.data)


def _table(inst: Instruction, entry: IdEntry) -> IdTable:
    table = IdTable(inst._base_set())
    if (subject := inst._subject_id()) is not None:
        table.entries[subject] = entry
    return table


def _subject_entry(inst: Instruction) -> IdEntry:
    """The type or the set that the operands follow, as far as the instruction knows it."""
    subject = inst._subject_id()
    if inst._context and inst._context[0] == subject:
        entry = inst._context[1]
        return inst._base_set().extended[entry] if isinstance(entry, int) else entry
    invoked = inst._invoked()
    return invoked.type._set if invoked else None
