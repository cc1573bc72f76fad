"""Changes that a maintainer has accepted, each for a reason."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.diff.report import Change
from bindsmith.diff.rules import RULES
from bindsmith.diff.words import code
from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.passes.patterns import matching
from bindsmith.readers.documents.forms import Form, Key
from bindsmith.readers.documents.shapes import TEXT, Choice, Invalid, Several, Text
from bindsmith.readers.native.format import DOCUMENT, FORMAT
from bindsmith.readers.native.reader import read_document


class Waiver(Struct, frozen=True):
    rule: str
    item: str
    reason: str
    place: Place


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
    exact: dict[tuple[str, str], list[Waiver]] = {}
    globs: dict[str, list[Waiver]] = {}
    for waiver in waivers:
        if set(waiver.item).isdisjoint("*?["):
            exact.setdefault((waiver.rule, waiver.item), []).append(waiver)
        else:
            globs.setdefault(waiver.rule, []).append(waiver)
    standing, waived = [], []
    used: set[int] = set()
    for change in changes:
        names = _names(change) if waivers else []
        covering = [w for name in names for w in exact.get((change.rule, name), ())]
        covering += [w for w in globs.get(change.rule, ()) if matching(w.item, names)]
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


def _names(change: Change) -> list[str]:
    """`Item`, `Item.member` and each longer path, with and without the module."""
    steps = filter(None, change.member.split("."))
    names = list(accumulate(steps, "{}.{}".format, initial=change.item))
    return names + [f"{change.module}.{name}" for name in names if change.module]
