"""Building a module whose instructions may be asked for in any order."""

from __future__ import annotations

from contextlib import suppress
from copy import copy
from typing import Any, TypeVar

from .builder import Builder
from .layout import Layout
from .module import Module
from .records import Instruction
from .rewriting import check_ids, decorated_ids
from .structure import StructuredModule
from .writer import FAULTS, EncodeError, Writer

_M = TypeVar("_M", bound=Module[Any])


class StructuredBuilder(Builder[_M]):
    _structured: type[StructuredModule[_M]]

    def __init__(
        self,
        module: _M | StructuredModule[_M] | None = None,
        *,
        in_order: bool = False,
    ) -> None:
        """Starts with what `module` has, and with ids above its own.

        With `in_order`, instructions come in the order of the calls and none is merged.
        """
        self._layout = None if in_order else Layout(self._module._set)
        #: The results of the instructions that can merge, by their bytes less the result.
        self._known: dict[bytes, list[int]] = {}
        #: The results that are decorated or continued, and so stand for no other.
        self._distinct: set[int] = set()
        #: The results that the builder numbered itself, which `finish` may merge away.
        self._numbered: set[int] = set()
        if isinstance(module, StructuredModule):
            module = module.to_module()
        super().__init__(module)

    def select_block(self, label: int | None) -> None:
        """Adds what follows to an earlier block, before its terminator if it has one.

        None, or a new block or function, goes back to the newest block.
        """
        if self._layout is None:
            raise EncodeError("a builder that keeps the order of calls has no blocks")
        self._layout.select_block(label)

    def append(self, instruction: Instruction) -> None:
        """Adds a ready instruction where it belongs. It keeps its result."""
        key = self._key(instruction)
        if key not in self._known or instruction._result_id() is not None:
            self._add(instruction, key, hoists=True)

    def finish(self) -> _M:
        """Returns the module so far, with a bound above every id.

        Raises EncodeError if a function is still open. If there are functions, it also
        raises for an id that a call used but none defined, or that two defined.
        """
        module = super().finish()
        if self._layout is None:
            return module
        self._layout.check_closed()
        structured = self._structured(module)
        structured.sections = self._layout.sections
        structured.functions = self._layout.functions
        if structured.functions:
            check_ids(self._module._set, structured)
        if any(self._numbered.intersection(same[1:]) for same in self._known.values()):
            # The merge works on a copy, so that the builder's ids stay valid.
            merged = self._structured(structured.to_module())
            keep = {inst._result_id() or 0 for inst in merged} - self._numbered
            # Unknown words leave the duplicates, and `to_bytes` reports any other fault.
            with suppress(ValueError):
                merged.merge_duplicates(keep)
            structured = merged
        return structured.to_module()

    def _load(self, instruction: Instruction) -> None:
        self._add(instruction, self._key(instruction), hoists=False)

    def _define(self, make: type[Instruction], result: int | None, *values: Any) -> int:
        position, is_new = make._info.result, result is None
        result = self._next_id if result is None else result
        inst = self._make(make, *values[:position], result, *values[position:])
        key = self._key(inst)
        if is_new and key and make._info.merge == "at_once":
            for earlier in self._known.get(key, ()):
                if earlier not in self._distinct:
                    return earlier
        self._add(inst, key, hoists=True)
        if is_new and key:
            self._numbered.add(result)
        return result

    def _add(self, inst: Instruction, key: bytes | None, hoists: bool) -> None:
        self._record(inst)
        if self._layout is None:
            self._made.instructions.append(inst)
            return
        if getattr(inst, "_set", self._module._set) is not self._module._set:
            # `to_bytes` reports it, with its position.
            next(iter(self._layout.sections.values())).append(inst)
            return
        self._layout.place(inst, hoists)
        self._distinct.update(decorated_ids(inst))
        if (info := inst._typed_info()) and info.role == "continuation":
            self._distinct.add(self._layout.continued(info.section))
        if key:
            self._known.setdefault(key, []).append(inst._result_id() or 0)

    def _key(self, inst: Instruction) -> bytes | None:
        """What equal instructions have in common. None for one that does not merge."""
        info = inst._typed_info() if isinstance(inst, Instruction) else None
        if self._layout is None or info is None or not info.merge:
            return None
        if info.result is not None:
            inst = copy(inst)
            setattr(inst, inst._fields[info.result], 0)
        writer = Writer(self._module._set)
        writer.ids = self._ids.readonly()
        try:
            writer.instruction(inst)
        except FAULTS:
            return None
        return bytes(writer.data)
