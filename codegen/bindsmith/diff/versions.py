"""Which bump is due, and whether the declared versions show it."""

import re
from collections.abc import Iterable

from bindsmith.diff.report import Change
from bindsmith.diff.rules import RULES
from bindsmith.diff.rules.rule import BUMPS, Bump
from bindsmith.diff.words import code

_NUMBERS = re.compile(r"[vV]?([0-9]{1,20}(?:\.[0-9]{1,20})*)")


def bump_due(changes: Iterable[Change], waived: Iterable[Change]) -> Bump:
    """The version bump that the changes need. A waived break counts like an addition."""
    due: set[Bump] = {RULES[change.rule].bump for change in changes}
    due |= {max(RULES[c.rule].bump, "minor", key=BUMPS.index) for c in waived}
    return min(due, key=BUMPS.index, default="none")


def version_warning(old: str, new: str, due: Bump) -> str:
    """A warning if the versions lack the bump that is due.

    It is "" if they have it, or if either is missing.
    """
    if not old or not new or due == "none":
        return ""
    before, after = _numbers(old), _numbers(new)
    span = f"from {code(old)} to {code(new)}"
    if not before or not after:
        return f"a {due} bump is due, and the step {span} cannot be read as numbers"
    if after < before:
        return f"the version goes down, {span}"
    # As in Cargo and npm, the first number that is not zero is the major one.
    zeros = next((n for n, number in enumerate(before[:2]) if number), 2)
    position = min(zeros + BUMPS.index(due), 2 if due != "patch" else len(before))
    if after[: position + 1] > before[: position + 1]:
        return ""
    if old == new:
        return f"a {due} bump is due, and the version stays {code(old)}"
    # A pre-release promises nothing yet.
    if before == after and "-" in old:
        return ""
    return f"a {due} bump is due, and the version only goes {span}"


def _numbers(version: str) -> list[int]:
    match = _NUMBERS.match(version.strip())
    numbers = [int(part) for part in match[1].split(".")] if match else []
    return numbers and numbers + [0] * (4 - len(numbers))
