"""Building a module with its instructions in the order of the calls."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from copy import copy
from typing import Any, Generic, TypeVar

from .ids import IdTable
from .module import Module
from .records import Instruction

_M = TypeVar("_M", bound=Module[Any])
_PACKAGE = __name__.rsplit(".", 2)[0] + "."


class Builder(Generic[_M]):
    _module: type[_M]

    def __init__(self, module: _M | None = None) -> None:
        """Starts with what `module` has, and with ids above its own."""
        self._module._check_argument(module)
        self._made = made = self._module()
        self._ids = IdTable(made._set)
        if module:
            made.header, made.byte_order = copy(module.header), module.byte_order
        bounds = [getattr(made.header, name) for name in made._set.encoding.id_bounds]
        self._next_id: int = max([1, *bounds])
        for inst in module.instructions if module else ():
            self._load(inst)

    def id(self) -> int:
        """Returns a new id, to use before its definition."""
        self._next_id += 1
        return self._next_id - 1

    def append(self, instruction: Instruction) -> None:
        """Adds a ready instruction."""
        self._record(instruction)
        self._made.instructions.append(instruction)

    def finish(self) -> _M:
        """Returns the module so far, with a bound above every id."""
        header = copy(self._made.header)
        for name in self._made._set.encoding.id_bounds:
            setattr(header, name, self._next_id)
        return self._module(self._made.instructions, header, self._made.byte_order)

    def _load(self, instruction: Instruction) -> None:
        self.append(instruction)

    def _define(self, make: type[Instruction], result: int | None, *values: Any) -> int:
        result, position = self.id() if result is None else result, make._info.result
        self._emit(make, *values[:position], result, *values[position:])
        return result

    def _emit(self, make: type[Instruction], *values: Any) -> None:
        self.append(self._make(make, *values))

    def _make(self, make: type[Instruction], *values: Any) -> Instruction:
        """Makes an instruction with its own copy of each list, and the caller's place."""
        operands = zip(make._info.operands, values, strict=True)
        inst = make(*(_copied(v) if o.quantifier == "many" else v for o, v in operands))
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__", "").startswith(_PACKAGE):
            frame = frame.f_back
        inst._call = frame.f_code.co_filename, frame.f_lineno
        return inst

    def _record(self, inst: Instruction) -> None:
        """Keeps new ids above the instruction's result, and tells it its literal's type."""
        if not isinstance(inst, Instruction):
            raise TypeError(f"{inst!r:.200} is not an instruction")
        if (subject := inst._subject_id()) is not None:
            inst._remember(subject, self._ids.entries.get(subject))
        if (result := inst._result_id()) is not None:
            self._next_id = max(self._next_id, result + 1)
            self._ids.record(inst._info, inst._values())


def _copied(items: Any) -> Any:
    """Copies a repeated operand. `to_bytes` reports a value that is not iterable."""
    if not isinstance(items, Iterable):
        return items
    copies = (tuple(item) if isinstance(item, list) else item for item in items)
    return list(copies) if isinstance(items, list) else tuple(copies)
