"""Finding and changing the ids in instructions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from .facts import IDS, Info, KindInfo, SetInfo
from .ids import NumberType
from .reader import Reader
from .records import Instruction
from .writer import EncodeError, Writer


class IdUse(NamedTuple):
    #: In bytes from the start of the instruction.
    offset: int
    id: int
    is_result: bool
    #: What an unknown extended instruction has for ids may be literals.
    is_certain: bool = True


class Scanned(NamedTuple):
    """An instruction's bytes, and where they hold ids."""

    inst: Instruction
    data: bytes
    uses: list[IdUse]
    #: Unknown words may hold more ids.
    has_unknown: bool

    def patched(self, own: SetInfo, new_id: Callable[[IdUse], int]) -> bytes:
        data, size = bytearray(self.data), own.encoding.id_size
        for use in self.uses:
            writer = Writer(own)
            writer.unsigned(size, new_id(use))
            data[use.offset : use.offset + size] = writer.data
        return bytes(data)


class _IdFinder(Reader):
    def scan(self, inst: Instruction, data: bytes) -> Scanned:
        self.data, self.position = data, 0
        self._uses: list[IdUse] = []
        self._has_unknown = self._may_be_literals = False
        self.instruction()
        return Scanned(inst, data, self._uses, self._has_unknown)

    def leading_ids(self, info: Info) -> list[Any]:
        start, size = self.position, self.encoding.id_size
        ids = super().leading_ids(info)
        for n, id in enumerate(ids):
            self._uses.append(IdUse(start + n * size, id, n == info.result))
        return ids

    def read_again(self, start: int) -> None:
        """An extended instruction's literals are not read again as ids."""

    def found(self, kind: KindInfo | None, value: Any, start: int) -> None:
        if kind is None:
            self._has_unknown |= bool(value)
        elif kind.category == "typed_number":
            self._has_unknown |= not isinstance(self.subject, NumberType)
        elif kind.category == "extended_opcode":
            self._may_be_literals = getattr(value, "info", None) is None
        elif kind.category in IDS:
            self._uses.append(IdUse(start, value, False, not self._may_be_literals))


def scan(own: SetInfo, instructions: Iterable[Instruction]) -> Iterator[Scanned]:
    """Raises EncodeError for an instruction that has no encoding."""
    writer, finder = Writer(own), _IdFinder(own, b"")
    for index, inst in enumerate(instructions):
        writer.data = bytearray()
        writer.numbered_instruction(index, inst)
        yield finder.scan(inst, bytes(writer.data))


def rewritten(
    own: SetInfo, scanned: Iterable[Scanned], new_id: Callable[[Scanned, IdUse], int]
) -> list[Instruction]:
    """Each instruction with its new ids. One that keeps them all is the same object."""
    reader, instructions = Reader(own, b""), []
    for each in scanned:
        if each.has_unknown:
            raise ValueError(f"the ids in `{each.inst}` cannot be told from literals")
        reader.data = each.patched(own, lambda use: new_id(each, use))  # noqa: B023
        reader.position = 0
        inst = reader.instruction()
        instructions.append(each.inst if reader.data == each.data else inst)
    return instructions


def used_ids(inst: Instruction) -> set[int]:
    """The ids among an instruction's operands. One that has no encoding gives none."""
    finder = _IdFinder(inst._base_set(), b"")
    finder.big = inst._is_big()
    try:
        return {
            use.id for use in finder.scan(inst, bytes(inst)).uses if not use.is_result
        }
    except ValueError:
        return set()


def check_ids(own: SetInfo, instructions: Iterable[Instruction]) -> None:
    """Raises EncodeError if a builder's call used an undefined id or defined one again."""
    try:
        scanned = list(scan(own, instructions))
    except ValueError:
        # `to_bytes` reports an instruction that has no encoding.
        return
    defined: dict[int, Instruction] = {}
    for each in scanned:
        if (result := each.inst._result_id()) is None:
            continue
        if result in defined:
            inst = each.inst if each.inst._call else defined[result]
            if inst._call:
                raise EncodeError(inst._located(f"%{result} is defined twice"))
        defined[result] = each.inst
    # An unknown opcode may define any id.
    if not all(each.inst._typed_info() for each in scanned):
        return
    for each in scanned:
        for use in each.uses:
            if use.id not in defined and use.is_certain and each.inst._call:
                reason = f"`{each.inst}` uses %{use.id}, which is never defined"
                raise EncodeError(each.inst._located(reason))


def continued_ids(instructions: Iterable[Instruction]) -> Iterator[int]:
    """The results of the instructions whose operands go on in the next one."""
    for inst, following in pairwise(instructions):
        info = following._typed_info()
        if info and info.role == "continuation" and (result := inst._result_id()):
            yield result


def decorated_ids(inst: Instruction) -> Iterator[int]:
    """The targets of a decoration. The ids among its parameters are none."""
    if not (info := inst._typed_info()) or info.role != "decoration":
        return
    for (_, kind, quantifier), value in zip(info.operands, inst._values(), strict=True):
        for item in value if quantifier == "many" else [value]:
            if kind.category == "id":
                yield item
            elif kind.parts and kind.parts[0].kind.category == "id":
                yield item[0]
