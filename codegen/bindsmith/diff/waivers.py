"""Changes that a maintainer has accepted, each for a reason."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.diff.report import Change
from bindsmith.diff.rules import RULES
from bindsmith.diff.words import code
from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.readers.documents.forms import Form, Key
from bindsmith.readers.documents.shapes import TEXT, Choice, Invalid, Several, Text
from bindsmith.readers.native.format import DOCUMENT, FORMAT
from bindsmith.readers.native.reader import read_document


class Waiver(Struct, frozen=True):
    rule: str
    item: str
    reason: str
    place: Place

    def covers(self, change: Change) -> bool:
        names = [change.item, f"{change.item}.{change.member}".rstrip(".")]
        names += [f"{change.module}.{name}" for name in names if change.module]
        return any(fnmatchcase(name, self.item) for name in names)


class _RuleId(Choice):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if (text := TEXT.read(raw, place, log).strip()) not in RULES:
            raise Invalid(*unknown_rule(text))
        return text


class _Words(Text):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if not (text := super().read(raw, place, log).strip()):
            raise Invalid("this is blank", "every waiver has an `item` and a `reason`")
        return text


class _WaiverForm(Form):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        return Waiver(place=place, **super().read(raw, place, log))


def unknown_rule(text: str) -> tuple[str, str]:
    """A message and a hint."""
    hint = did_you_mean(text, RULES, "`bindsmith diff --explain all` lists them")
    return f"there is no rule {code(text)}", hint


_WAIVER = _WaiverForm(
    "a waiver",
    {
        "rule": Key(_RuleId(list(RULES)), "The id of a rule.", stand_in=""),
        "item": Key(_Words(), "A glob over `Item` and `Item.member`.", stand_in=""),
        "reason": Key(_Words(), "Why the change is acceptable.", stand_in=""),
    },
)
WAIVERS = Form(
    "a file of waivers",
    {
        "$schema": DOCUMENT.keys["$schema"],
        "format": FORMAT,
        "waivers": Key(
            Several(_WAIVER), "Each has a `rule`, an `item` and a `reason`."
        ),
    },
)


def read_waivers(path: Path, log: Log) -> Sequence[Waiver]:
    document, _ = read_document(path, WAIVERS, log)
    log.stop_on_errors()
    waivers: Sequence[Waiver] = document.get("waivers", ())
    return waivers


def apply_waivers(
    changes: Sequence[Change], waivers: Sequence[Waiver]
) -> tuple[list[Change], list[Change], list[str]]:
    """The changes that stand, those that are waived, and a warning for each unused waiver."""
    by_rule: dict[str, list[Waiver]] = {}
    for waiver in waivers:
        by_rule.setdefault(waiver.rule, []).append(waiver)
    standing, waived = [], []
    used: set[int] = set()
    for change in changes:
        covering = [w for w in by_rule.get(change.rule, ()) if w.covers(change)]
        used.update(map(id, covering))
        if covering:
            waived.append(replace(change, reason=covering[0].reason))
        else:
            standing.append(change)
    unused = [
        f"{code(w.place)}: the waiver of `{w.rule}` for {code(w.item)} is unused"
        for w in waivers
        if id(w) not in used
    ]
    return standing, waived, unused
