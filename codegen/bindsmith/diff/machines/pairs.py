"""Two versions of a machine, and which of their parts belong together."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Protocol, TypeVar

from bindsmith.diff.context import DiffContext
from bindsmith.diff.rules import compatible, source
from bindsmith.diff.rules.rule import Rule
from bindsmith.diff.words import code
from bindsmith.model.items import Node
from bindsmith.passes.machines.parts import Isa


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Part = TypeVar("Part", bound=_Named)


def paired(
    olds: Sequence[Part],
    news: Sequence[Part],
    identity: Callable[[Part], Hashable],
    new_identity: Callable[[Part], Hashable] | None = None,
) -> Iterator[tuple[Part | None, Part | None]]:
    """Pairs parts by name, and the rest by `identity`. One with no partner comes with None."""
    old_names, by_name = {old.name for old in olds}, {new.name: new for new in news}
    fresh: dict[Hashable, list[Part]] = {}
    for new in news:
        if new.name not in old_names:
            fresh.setdefault((new_identity or identity)(new), []).append(new)
    for old in olds:
        if old.name in by_name:
            yield old, by_name[old.name]
        else:
            heirs = fresh.get(identity(old))
            yield old, heirs.pop(0) if heirs else None
    yield from ((None, new) for rest in fresh.values() for new in rest)


class MachinePair:
    def __init__(self, context: DiffContext, old: Isa, new: Isa) -> None:
        self.context, self.old, self.new = context, old, new
        #: What each old enum and choice is called now.
        self.heirs: dict[str, str] = {}
        #: The old and new docs of operands that were reported. Many may share one.
        self.docs: set[tuple[str, str]] = set()

    def note(self, rule: Rule, at: Node | None, member: str, text: str) -> None:
        self.context.note(rule, at, member, text, "", source.WITH_MACHINES)

    def enter(self, kind: str, old: Node | None, new: Node | None) -> None:
        """Starts on an enum or a choice, and reports it if it comes, goes or is renamed."""
        known = old or new
        assert known
        self.context.part = kind, known.name
        if old is None:
            self.note(compatible.ITEM_ADDED, new, "", "is added")
        elif new is None:
            self.note(source.ITEM_REMOVED, None, "", "is removed")
        elif old.name != new.name:
            self.note(source.ITEM_RENAMED, new, "", f"is renamed to {code(new.name)}")
        if old and new:
            self.heirs[old.name] = new.name
