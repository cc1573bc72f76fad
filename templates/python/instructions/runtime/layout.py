"""Putting each instruction in its section, function or block."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice

from .facts import Info, SetInfo
from .records import Instruction
from .rewriting import used_ids
from .writer import EncodeError

_FOLLOWERS = ("anywhere", "source_line")


@dataclass
class Block:
    """`instructions` run from the label to the terminator."""

    instructions: list[Instruction]

    @property
    def id(self) -> int:
        return _first_result(self.instructions)


@dataclass
class Function:
    """`head` opens it and has its parameters. `tail` closes it."""

    head: list[Instruction]
    blocks: list[Block] = field(default_factory=list)
    tail: list[Instruction] = field(default_factory=list)

    @property
    def id(self) -> int:
        return _first_result(self.head)


def _first_result(instructions: list[Instruction]) -> int:
    return next(filter(None, map(Instruction._result_id, instructions)), 0)


def _facts(inst: Instruction) -> Info | None:
    return inst._base_set().instructions.get(inst.code)


def _role(inst: Instruction) -> str:
    info = _facts(inst)
    return info.role if info else ""


def _terminator(block: Block) -> int | None:
    """The position of the instruction that closes a block, if it has one."""
    for position in reversed(range(len(block.instructions))):
        role = _role(block.instructions[position])
        if role != "source_line":
            return position if role == "closes_block" else None
    return None


class Layout:
    """Its methods raise EncodeError for an instruction that has no place."""

    def __init__(self, own: SetInfo) -> None:
        self._set, names = own, own.encoding.sections
        self.sections: dict[str, list[Instruction]] = {name: [] for name in names}
        self.functions: list[Function] = []
        #: The functions that are open. One may be built in the middle of another.
        self._open: list[Function] = []
        #: A block that was chosen in place of the newest, and its function.
        self._selected: tuple[Function, Block] | None = None
        #: The section that took the last instruction outside a function.
        self._section = names[0]
        #: By the identity of a block, where its leading variables or phis ended last time.
        self._starts: dict[int, int] = {}
        self._late = names[names.index(own.encoding.function_section) + 1 :]

    def select_block(self, label: int | None) -> None:
        found = ((f, b) for f in self.functions for b in f.blocks if b.id == label)
        selected = None if label is None else next(found, None)
        if label is not None and selected is None:
            raise EncodeError(f"no block has the label %{label}")
        self._selected = selected

    def place(self, inst: Instruction, hoists: bool) -> None:
        """With `hoists`, what must start a block or be global is moved there."""
        info = _facts(inst)
        role, section = (info.role, info.section) if info else ("", "")
        invoked = inst._invoked()
        if invoked and invoked.section and (hoists or not self.functions):
            role, section = "", invoked.section
        if role == "variable" and not (info and self._is_global(inst, info)):
            section = ""
        function, block = self._current()
        if role == "opens_function":
            self._open_function(inst, section)
        elif role == "block_or_section" and block and self._is_open(block):
            self._add_to_block(inst, block)
        elif role == "continuation" and hoists:
            self._continue(inst, section)
        elif section and role not in _FOLLOWERS:
            self._add_to_section(inst, section)
        elif function:
            self._add_to_function(inst, role, function, block, hoists)
        else:
            self._add_outside(inst, role, section)

    def continued(self, section: str) -> int:
        """The result of the instruction that a section's newest continuation continues."""
        heads = (
            i for i in reversed(self.sections[section]) if _role(i) != "continuation"
        )
        return _first_result(list(islice(heads, 1)))

    def check_closed(self) -> None:
        if self._open:
            function = self._open[-1]
            opener = next(i for i in function.head if _role(i) == "opens_function")
            reason = f"the function %{function.id} is not closed"
            raise EncodeError(opener._located(reason))

    def _current(self) -> tuple[Function | None, Block | None]:
        if self._selected or not self._open:
            return self._selected or (None, None)
        function = self._open[-1]
        return function, function.blocks[-1] if function.blocks else None

    def _is_open(self, block: Block) -> bool:
        return self._selected is not None or _terminator(block) is None

    def _is_global(self, inst: Instruction, info: Info) -> bool:
        if info.local_if is None or not inst._typed_info():
            return False
        position, value = info.local_if
        return bool(inst._values()[position] != value)

    def _add_to_section(self, inst: Instruction, section: str) -> None:
        self.sections[section].append(inst)
        # A section after the functions goes on, whatever types are asked for meanwhile.
        if self._section not in self._late or section in self._late:
            self._section = section

    def _continue(self, inst: Instruction, section: str) -> None:
        """Adds a continuation, and moves what was made for it above what it continues."""
        instructions, needed = self.sections[section], used_ids(inst)
        end = len(instructions)
        while end and instructions[end - 1]._result_id() in needed:
            end -= 1
            needed |= used_ids(instructions[end])
        start = max(end - 1, 0)
        while start and _role(instructions[start]) == "continuation":
            start -= 1
        instructions[start:] = instructions[end:] + instructions[start:end]
        self._add_to_section(inst, section)

    def _add_outside(self, inst: Instruction, role: str, section: str) -> None:
        is_unknown = _facts(inst) is None
        if self._section in self._late:
            self._add_to_section(inst, self._section)
        elif self.functions and (role in _FOLLOWERS or is_unknown):
            self.functions[-1].tail.append(inst)
        elif self.functions:
            raise EncodeError(f"`{inst}` is outside any function")
        else:
            # Until a function opens, this may be a fragment of one.
            fragment = self._set.encoding.function_section
            follows = self._section == fragment or is_unknown
            self._add_to_section(
                inst, self._section if follows else section or fragment
            )

    def _open_function(self, inst: Instruction, section: str) -> None:
        if stray := self.sections[section]:
            reason = f"`{stray[0]}` is outside any function"
            raise EncodeError(stray[0]._located(reason))
        before = (
            self.functions[-1].tail if self.functions else self.sections[self._section]
        )
        function = Function([inst])
        while before and _role(before[-1]) == "source_line":
            function.head.insert(0, before.pop())
        self.functions.append(function)
        self._open.append(function)
        self._selected, self._section = None, section

    def _add_to_function(
        self,
        inst: Instruction,
        role: str,
        function: Function,
        block: Block | None,
        hoists: bool,
    ) -> None:
        if role == "parameter":
            function.head.append(inst)
        elif role == "opens_block":
            function.blocks.append(Block([inst]))
            self._selected = (function, function.blocks[-1]) if function.tail else None
        elif role == "closes_function":
            self._close_function(inst, function)
        elif block and role == "variable" and hoists:
            self._add_at_start(inst, role, function.blocks[0])
        elif block and role == "phi" and hoists and self._is_open(block):
            self._add_at_start(inst, role, block)
        elif block and self._is_open(block):
            self._add_to_block(inst, block)
        elif role == "source_line" or (not block and role == "anywhere"):
            (block.instructions if block else function.head).append(inst)
        elif role == "anywhere" and block and not hoists:
            block.instructions.append(inst)
        elif block:
            raise EncodeError(f"`{inst}` follows the end of the block %{block.id}")
        else:
            raise EncodeError(f"`{inst}` comes before the function's first block")

    def _add_to_block(self, inst: Instruction, block: Block) -> None:
        end = _terminator(block)
        if end is None:
            block.instructions.append(inst)
            return
        if _role(inst) == "closes_block":
            raise EncodeError(f"`{inst}` follows the end of the block %{block.id}")
        while _role(block.instructions[end - 1]) == "precedes_terminator":
            end -= 1
        block.instructions.insert(end, inst)

    def _add_at_start(self, inst: Instruction, role: str, block: Block) -> None:
        """Adds an instruction after the label, and after those that have its role."""
        instructions, position = block.instructions, self._starts.get(id(block), 1)
        while position < len(instructions):
            if _role(instructions[position]) not in (role, "source_line"):
                break
            position += 1
        instructions.insert(position, inst)
        self._starts[id(block)] = position + 1

    def _close_function(self, inst: Instruction, function: Function) -> None:
        if function.tail:
            raise EncodeError(f"the function %{function.id} is already closed")
        for block in function.blocks:
            # An opcode that is not known may be a terminator.
            ends = (
                i for i in reversed(block.instructions) if _role(i) not in _FOLLOWERS
            )
            last = next(ends)
            if _facts(last) and _role(last) != "closes_block":
                reason = f"the block %{block.id} has no terminator"
                raise EncodeError(block.instructions[0]._located(reason))
        function.tail.append(inst)
        self._open = [other for other in self._open if other is not function]
        self._selected = None
