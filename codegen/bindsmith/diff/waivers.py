"""Changes that a maintainer has accepted, each for a reason."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.diff.report import Change
from bindsmith.diff.rules import RULES, abi, source
from bindsmith.diff.words import code
from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.passes.patterns import Globs
from bindsmith.readers.documents.forms import Form, Key
from bindsmith.readers.documents.shapes import (
    BOOLEAN,
    TEXT,
    Choice,
    Invalid,
    Several,
    Text,
)
from bindsmith.readers.native.format import DOCUMENT, FORMAT
from bindsmith.readers.native.reader import read_document

# These changes recur by design: a version number changes, and a record that carries its
# size grows.
_RECURRING = (abi.CONSTANT_VALUE_CHANGED.id, abi.SIZE_CHANGED.id)
_LAYOUT = (abi.SIZE_CHANGED.id, abi.ALIGNMENT_CHANGED.id, abi.FIELD_MOVED.id)
# This matches the reach and the languages at the end of a report's line.
_TRAILER = re.compile(
    r"; this changes .*| \((every language|(Rust|C|Python|Haskell)\b.*)\)$"
)


class Waiver(Struct, frozen=True):
    rule: str
    item: str
    reason: str
    place: Place
    #: The message of the one change that it covers.
    change: str = ""
    #: Whether it is a policy, which covers later changes too. None means the default.
    always: bool | None = None

    @property
    def is_glob(self) -> bool:
        return not set(self.item).isdisjoint("*?[")

    @property
    def is_policy(self) -> bool:
        if self.always is None:
            return self.is_glob or self.rule in _RECURRING
        return self.always

    @property
    def can_be_spent(self) -> bool:
        return not (self.is_policy or self.change)

    def fits(self, change: Change) -> bool:
        return not self.change or _cause(self.change) == _cause(change.message)


def _cause(message: str) -> str:
    return _TRAILER.sub("", " ".join(message.split()))


class _RuleId(Choice):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if (text := TEXT.read(raw, place, log).strip()) not in RULES:
            raise Invalid(*unknown_rule(text))
        return text


class _NonBlankText(Text):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if not (text := super().read(raw, place, log).strip()):
            raise Invalid("this is blank", "every waiver has an `item` and a `reason`")
        return text


class _WaiverForm(Form):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        return Waiver(place=place, **super().read(raw, place, log))


def unknown_rule(text: str) -> tuple[str, str]:
    """The message and the hint for an unknown rule id."""
    hint = did_you_mean(text, RULES, "`bindsmith diff --explain all` lists them")
    return f"there is no rule {code(text)}", hint


_WAIVER = _WaiverForm(
    "a waiver",
    {
        "rule": Key(_RuleId(list(RULES)), "The id of a rule.", stand_in=""),
        "item": Key(
            _NonBlankText(), "A glob over `Item` and `Item.member`.", stand_in=""
        ),
        "reason": Key(_NonBlankText(), "Why the change is acceptable.", stand_in=""),
        "change": Key(TEXT, "The message of the one change that it covers."),
        "always": Key(BOOLEAN, "It also covers changes that come after it is merged."),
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


def spent_waivers(waivers: Sequence[Waiver], earlier: Iterable[Waiver]) -> list[Waiver]:
    """The waivers that have expired, because the old version already had them."""
    known = {_terms(waiver) for waiver in earlier}
    return [w for w in waivers if w.can_be_spent and _terms(w) in known]


def _terms(waiver: Waiver) -> tuple[str, str, str]:
    return waiver.rule, waiver.item, waiver.reason


def apply_waivers(
    changes: Sequence[Change], waivers: Sequence[Waiver], spent: Sequence[Waiver] = ()
) -> tuple[list[Change], list[Change], list[str]]:
    """Return the changes that are not waived, those that are, and a warning for each
    unused waiver.
    """
    idle = dict.fromkeys(map(id, waivers), "is unused")
    outdated = set(map(id, spent))
    matcher = _Matcher(waivers)
    reasons: dict[int, str] = {}
    for change in changes if waivers else ():
        for waiver in matcher.naming(change):
            if id(waiver) in outdated:
                idle[id(waiver)] = (
                    "was written for an earlier change; "
                    "give the new reason, or add `always: true`"
                )
            elif waiver.fits(change):
                idle.pop(id(waiver), None)
                reasons.setdefault(id(change), waiver.reason)
            elif id(waiver) in idle:
                idle[id(waiver)] = "was written for another change"
    for change in _layouts_that_lose_fields(changes, reasons):
        del reasons[id(change)]
        hint = (
            f"does not cover the loss of a field; waive `{source.FIELD_REMOVED.id}` too"
        )
        idle |= dict.fromkeys(map(id, matcher.naming(change)), hint)
    return (
        [change for change in changes if id(change) not in reasons],
        [replace(c, reason=reasons[id(c)]) for c in changes if id(c) in reasons],
        [
            f"{code(w.place)}: the waiver of `{w.rule}` for {code(w.item)} {idle[id(w)]}"
            for w in waivers
            if id(w) in idle
        ],
    )


def _layouts_that_lose_fields(
    changes: Sequence[Change], waived: Container[int]
) -> list[Change]:
    """The waived layout changes whose record also lost a field, without a waiver for that."""
    losers = {
        (change.module, change.item)
        for change in changes
        if change.rule == source.FIELD_REMOVED.id and id(change) not in waived
    }
    return [
        c
        for c in changes
        if c.rule in _LAYOUT and id(c) in waived and (c.module, c.item) in losers
    ]


class _Matcher:
    def __init__(self, waivers: Sequence[Waiver]) -> None:
        self._waivers = waivers
        self._globs = Globs(waiver.item for waiver in waivers)
        self._positions: dict[tuple[str, str], list[int]] = {}
        for position, waiver in enumerate(waivers):
            self._positions.setdefault((waiver.rule, waiver.item), []).append(position)

    def naming(self, change: Change) -> list[Waiver]:
        """The waivers that name the change's rule and its item, with globs last."""
        items = dict.fromkeys(
            i for n in _names(change) for i in self._globs.matching(n)
        )
        positions = [
            p for i in items for p in self._positions.get((change.rule, i), ())
        ]
        positions.sort(key=lambda p: p + 1 if self._waivers[p].is_glob else 0)
        return [self._waivers[position] for position in positions]


def _names(change: Change) -> list[str]:
    """`Item`, `Item.member` and each longer path, with and without the module."""
    steps = filter(None, change.member.split("."))
    names = list(accumulate(steps, "{}.{}".format, initial=change.item))
    return names + [f"{change.module}.{name}" for name in names if change.module]
