"""The result of a comparison."""

from typing import Literal

from msgspec import Struct

from bindsmith.diff.rules.rule import Bump, Level
from bindsmith.model.diagnostics import failure

FailOn = Literal["abi", "source", "any"]

_FAILING: dict[FailOn, tuple[Level, ...]] = {
    "abi": ("abi",),
    "source": ("abi", "source"),
    "any": ("abi", "source", "compatible"),
}


def _failing(fail_on: FailOn) -> tuple[Level, ...]:
    if fail_on not in _FAILING:
        raise failure(f"cannot fail on `{fail_on}`", f"use {', '.join(_FAILING)}")
    return _FAILING[fail_on]


class Change(Struct, frozen=True, kw_only=True, gc=False):
    """One change to the API.

    In `message`, all text from the inputs is between backticks.
    """

    rule: str
    level: Level
    #: The item's old name, if it had one; empty for the API as a whole.
    item: str
    message: str
    kind: str = ""
    module: str = ""
    member: str = ""
    #: Empty if it holds on every target that was compared.
    targets: tuple[str, ...] = ()
    #: For a `source` change, the languages in which programs stop compiling.
    languages: tuple[str, ...] = ()
    #: The names of the other items that it affects, grouped by how it affects them.
    reach: dict[str, list[str]] = {}
    file: str = ""
    line: int = 0
    #: The reason of the waiver that covers it.
    reason: str = ""

    def fails(self, fail_on: FailOn = "source") -> bool:
        return self.level in _failing(fail_on)


class Report(Struct, frozen=True, kw_only=True):
    """All the changes, the most severe first.

    Waived changes are in `waived`, and not in `changes`.
    """

    bump: Bump
    changes: tuple[Change, ...]
    waived: tuple[Change, ...] = ()
    warnings: tuple[str, ...] = ()
    old_version: str = ""
    new_version: str = ""
    targets: tuple[str, ...] = ()

    def fails(self, fail_on: FailOn = "source") -> bool:
        levels = _failing(fail_on)
        return any(change.level in levels for change in self.changes)
