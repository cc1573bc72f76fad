"""What `verify` found."""

from pathlib import Path

from msgspec import Struct

from bindsmith.model.api import Skipped
from bindsmith.model.diagnostics import Diagnostic

TOPICS = (
    *("sizes", "offsets", "bits", "constants", "slots", "symbols", "calls"),
    *("pointers", "wrappers", "macros"),
)
#: The topic for checks that this machine cannot run. They pass even with `--strict`.
UNRUN = "run"


class Finding(Struct, frozen=True):
    """A mismatch, or an unchecked item.

    If `language` is empty, it concerns every language.
    """

    name: str
    topic: str
    message: str
    language: str
    target: str = ""

    def __str__(self) -> str:
        language = f" in {self.language}" if self.language else ""
        target = f" on {self.target}" if self.target else ""
        return f"{self.name}{language}{target}: {self.message}"


class Tally(Struct, frozen=True):
    """One row of the table: by topic, how many facts were checked and how many failed."""

    package: str
    language: str
    target: str
    #: The folder of the bindings, or None if they were generated into a temporary one.
    folder: Path | None
    checked: dict[str, int]
    failed: dict[str, int]


class Verification(Struct, frozen=True, kw_only=True):
    tallies: tuple[Tally, ...] = ()
    mismatches: tuple[Finding, ...] = ()
    #: The items that are in the bindings, but could not be checked against the compiler.
    unchecked: tuple[Finding, ...] = ()
    #: What a language cannot express.
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether there is no mismatch, and at least one language had something checked."""
        return not self.mismatches and any(
            t.language and t.checked for t in self.tallies
        )


def joined(one: Verification, other: Verification) -> Verification:
    return Verification(
        tallies=one.tallies + other.tallies,
        mismatches=one.mismatches + other.mismatches,
        unchecked=one.unchecked + other.unchecked,
        skipped=tuple(dict.fromkeys(one.skipped + other.skipped)),
    )


def strictly(found: Verification) -> Verification:
    """Apply `--strict`, which turns skipped and unchecked items into mismatches."""
    skipped = (Finding(s.name, "skipped", s.reason, s.language) for s in found.skipped)
    unproved = (each for each in found.unchecked if each.topic != UNRUN)
    return Verification(
        tallies=found.tallies,
        mismatches=(*found.mismatches, *unproved, *skipped),
        unchecked=tuple(each for each in found.unchecked if each.topic == UNRUN),
    )


class ResultCollector:
    """Collects the results on one target, for one language or for the shared checks."""

    def __init__(self, language: str, target: str) -> None:
        self.language, self.target = language, target
        self.checked: dict[str, int] = {}
        self.failed: dict[str, int] = {}
        self.mismatches: list[Finding] = []
        self.unchecked: list[Finding] = []
        self.skipped: list[Skipped] = []

    def record(self, name: str, topic: str, faults: list[str]) -> None:
        """Count one check. It has failed if there are any `faults`."""
        self.checked[topic] = self.checked.get(topic, 0) + 1
        if faults:
            self.failed[topic] = self.failed.get(topic, 0) + 1
            self.mismatches.append(self._finding(name, topic, "; ".join(faults)))

    def mark_unchecked(self, name: str, topic: str, reason: str) -> None:
        self.unchecked.append(self._finding(name, topic, reason))

    def close(self, package: str, folder: Path | None) -> Verification:
        counts = self.checked, self.failed
        return Verification(
            tallies=(Tally(package, self.language, self.target, folder, *counts),),
            mismatches=tuple(self.mismatches),
            unchecked=tuple(self.unchecked),
            skipped=tuple(self.skipped),
        )

    def _finding(self, name: str, topic: str, message: str) -> Finding:
        return Finding(name, topic, message, self.language, self.target)
