"""Turning bytes into instructions, and into text."""

from collections.abc import Iterator
from typing import Any

from .errors import DecodeError
from .instructions import Instruction, Machine
from .streams import Reader


def _view(data: Any, offset: int) -> memoryview:
    if offset < 0:
        raise ValueError(f"the offset is {offset}, and cannot be negative")
    return memoryview(data).cast("B")


def _read(machine: Machine, view: memoryview, offset: int) -> tuple[Instruction, int]:
    reader = Reader(view, offset, machine.order, machine.least_size)
    inst = machine.decode(reader)
    if reader.is_padded:
        inst._widths = reader.widths
    return inst, reader.at


def decode(machine: Machine, data: Any, offset: int) -> Instruction:
    with _view(data, offset) as view:
        return _read(machine, view, offset)[0]


def decode_all(
    machine: Machine, data: Any, offset: int
) -> Iterator[tuple[int, Instruction]]:
    with _view(data, offset) as view:
        while offset < len(view):
            inst, end = _read(machine, view, offset)
            yield offset, inst
            offset = end


def disassemble(machine: Machine, data: Any, address: int) -> str:
    found: dict[int, Instruction | bytes] = {}
    with _view(data, 0) as view:
        offset, end = 0, address + len(view)
        while offset < len(view):
            try:
                found[address + offset], offset = _read(machine, view, offset)
            except DecodeError as error:
                found[address + offset] = bytes(view[offset : offset + error.size])
                offset += error.size
    # A branch may also land right after the last instruction.
    targets = {
        at: target
        for at, inst in found.items()
        if isinstance(inst, Instruction)
        and (target := inst.branch_target(at)) is not None
        and (target in found or target == end)
    }
    labels = {target: f"L{target:04x}" for target in targets.values()}
    lines = []
    for at, inst in found.items():
        if at in labels:
            lines.append(f"{labels[at]}:\n")
        if isinstance(inst, bytes):
            text = ".byte " + ", ".join(f"{machine.hex_prefix}{b:02x}" for b in inst)
        else:
            label = labels[targets[at]] if at in targets else ""
            text = inst.mnemonic + inst._show(inst, label)
        lines.append(f"    {text}\n")
    if end in labels:
        lines.append(f"{labels[end]}:\n")
    return "".join(lines)
