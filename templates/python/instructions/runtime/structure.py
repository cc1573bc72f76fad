"""A module as sections, functions and blocks."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping
from copy import copy
from typing import Any, Generic, TypeVar

from .layout import Function, Layout
from .module import Module
from .records import Instruction
from .rewriting import IdUse, Scanned, continued_ids, decorated_ids, rewritten, scan

_M = TypeVar("_M", bound=Module[Any])
_S = TypeVar("_S", bound="StructuredModule[Any]")


class StructuredModule(Generic[_M]):
    _module: type[_M]

    def __init__(self, module: _M | None = None) -> None:
        """Sorts the instructions of `module`. Those of a valid one keep their order.

        Raises EncodeError if its functions and blocks do not open and close in turn.
        """
        self._module._check_argument(module)
        module = module or self._module()
        self.header, self.byte_order = copy(module.header), module.byte_order
        layout = Layout(module._set)
        for inst in module.instructions:
            layout.place(inst, hoists=False)
        layout.check_closed()
        #: The instructions outside functions, by the name of their section.
        self.sections: dict[str, list[Instruction]] = layout.sections
        self.functions: list[Function] = layout.functions

    @classmethod
    def from_bytes(cls: type[_S], data: bytes | bytearray | memoryview) -> _S:
        return cls(cls._module.from_bytes(data))

    def __iter__(self) -> Iterator[Instruction]:
        """Yields every instruction, in the order in which they are written."""
        return (inst for some in self._lists() for inst in some)

    def to_module(self) -> _M:
        """Returns the flat module, with a bound above every result."""
        module = self._module(self, copy(self.header), self.byte_order)
        results = (inst._result_id() or 0 for inst in module.instructions)
        least = max(results, default=0) + 1
        for name in module._set.encoding.id_bounds:
            setattr(module.header, name, max(getattr(module.header, name), least))
        return module

    def to_bytes(self) -> bytes:
        return self.to_module().to_bytes()

    def map_ids(self, new_ids: Mapping[int, int] | Callable[[int], int]) -> None:
        """Renumbers definitions and uses. A mapping leaves the ids that it lacks.

        Like the other rewrites, it raises ValueError and changes nothing where unknown
        words may hide an id. It does the same if two definitions would get one id.
        """
        old_ids: dict[int, int] = {}

        def new_id(_: Scanned, use: IdUse) -> int:
            old = use.id
            new = (
                new_ids.get(old, old) if isinstance(new_ids, Mapping) else new_ids(old)
            )
            if use.is_result and old_ids.setdefault(new, old) != old:
                raise ValueError(f"%{old_ids[new]} and %{old} would both become %{new}")
            return new

        self._rewrite(new_id)

    def replace_uses(self, old: int, new: int) -> None:
        """Makes what uses `old` use `new`. Its definition, names and decorations stay."""

        def new_id(within: Scanned, use: IdUse) -> int:
            role = within.inst._info.role
            stays = use.is_result or role == "name" or old in decorated_ids(within.inst)
            return new if use.id == old and not stays else use.id

        self._rewrite(new_id)

    def compact_ids(self) -> dict[int, int]:
        """Numbers the ids from 1 in the order of their first use. Returns old to new."""
        ids: dict[int, int] = {}
        self.map_ids(lambda id: ids.setdefault(id, len(ids) + 1))
        for name in self._module._set.encoding.id_bounds:
            setattr(self.header, name, len(ids) + 1)
        return ids

    def merge_duplicates(self, keep: Container[int] = ()) -> dict[int, int]:
        """Merges equal types and constants, but none that is decorated or in `keep`.

        Returns the id that stands for each one that is gone.
        """
        own, scanned = self._module._set, self._scan()
        distinct = {id for inst in self for id in decorated_ids(inst)}
        distinct.update(continued_ids(self))
        first: dict[bytes, int] = {}
        merged: dict[int, int] = {}
        for each in scanned:
            result = each.inst._result_id()
            if result is None or result in distinct or not each.inst._info.merge:
                continue
            key = each.patched(
                own, lambda use: 0 if use.is_result else merged.get(use.id, use.id)
            )
            # One that an earlier merge made equal must go too, as types are unique.
            may_go = result not in keep or any(use.id in merged for use in each.uses)
            if first.setdefault(key, result) != result and may_go:
                merged[result] = first[key]
        if merged:
            self._rewrite(
                lambda _, use: use.id if use.is_result else merged.get(use.id, use.id),
                scanned,
            )
            for some in self.sections.values():
                some[:] = [inst for inst in some if inst._result_id() not in merged]
        return merged

    def _scan(self) -> list[Scanned]:
        return list(scan(self._module._set, self))

    def _rewrite(
        self,
        new_id: Callable[[Scanned, IdUse], int],
        scanned: list[Scanned] | None = None,
    ) -> None:
        fresh = iter(rewritten(self._module._set, scanned or self._scan(), new_id))
        for some in self._lists():
            some[:] = [next(fresh) for _ in some]

    def _lists(self) -> Iterator[list[Instruction]]:
        encoding = self._module._set.encoding
        if extra := self.sections.keys() - set(encoding.sections):
            raise ValueError(f"there is no section {min(extra)!r}")
        for name in encoding.sections:
            yield self.sections.get(name, [])
            if name == encoding.function_section:
                # Declarations, which have no blocks, come before definitions.
                for function in sorted(self.functions, key=lambda f: bool(f.blocks)):
                    yield function.head
                    yield from (block.instructions for block in function.blocks)
                    yield function.tail
