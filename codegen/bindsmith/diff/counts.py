"""Recognising names such as `COLOUR_COUNT`, which only mark the end of a list of values."""

import re

from bindsmith.diff.side import Side
from bindsmith.model.items import Constant, Enum, Enumerator

_COUNT = re.compile(
    r"(?i:(^|_)(count|max|maximum|last|end|num|sentinel)_*$|(^|_)(num|max|last)_)"
    r"|[a-z](Count|Max|Maximum|Last|End)$|^k?(Num|Max|Maximum|Last)[A-Z]"
)
# These only make an enum as wide as an `int`.
_WIDENER = re.compile(r"(?i)force_?(dword|u?int|\d+|size|word)|max_?enum")
_OPPOSITES = (("max", "min"), ("last", "first"), ("end", "begin"), ("end", "start"))
_ENDS_IN_END = re.compile(r"(?i:(^|_)end_*$)|[a-z]End$")
# As in `OPTION_MAX_DEPTH`, which is an option, and `OPTION_MAX_VALUE`, which is none.
_QUALIFIED = re.compile(r"(?i)._(?:max|last)_(?:\w+_)?([a-z]+?)s?$")
_ANY_VALUE = re.compile(
    r"(?i)val(ue|id)?|type|kind|id|index|item|entr.+|enum|count|one"
)
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]+(?![a-z])")


def end_marks(enum: Enum) -> dict[str, int]:
    """The enumerators that only mark the end, each with the number that it follows."""
    members = [m for m in enum.members if not _WIDENER.search(m.name)]
    if len(members) < 2:
        return {}

    def marks_end(member: Enumerator) -> bool:
        return bool(_COUNT.search(member.name)) and not _is_a_value(
            member, members, enum
        )

    last = members[-1].value
    marks = {m.name for m in members[-3:] if m.value >= last - 1 and marks_end(m)}
    top = max((m.value for m in members if m.name not in marks), default=None)
    if top is None:
        return {}
    ends = {top, top + 1, top + 2, 2 * top}
    found = {m.name: top for m in members if m.name in marks and m.value in ends}
    # Where the values have gaps, a count is not among the highest.
    counts = (m for m in members if m.value == len(members) - 1 and marks_end(m))
    return {
        m.name: m.value for m in counts if m.value < top and "count" in m.name.lower()
    } | found


def _is_a_value(member: Enumerator, members: list[Enumerator], enum: Enum) -> bool:
    """Whether what is named like an end is rather passed like any other enumerator."""
    name = member.name.lower()
    others = {m.name.lower(): m.value for m in members if m is not member}
    if (what := _QUALIFIED.search(name)) and not _ANY_VALUE.fullmatch(what[1]):
        return not any(what[1] in known for known in (enum.name.lower(), *others))
    twins = (name.replace(*words) for words in _OPPOSITES)
    twin = next((others[each] for each in twins if each in others), None)
    values = [m.value for m in members]
    # One that shares its value with another is just a name for that.
    is_alias = values.count(member.value) > 1 or (
        twin is not None and values.count(twin) > 1
    )
    if "max" in name and twin not in (None, values[0]):
        return True
    if _ENDS_IN_END.search(member.name):
        return not is_alias
    # A first and a last with nothing between them enclose no range.
    return twin == member.value - 1 and not is_alias


def follows_new_constants(
    old: Constant, new: Constant, sides: tuple[Side, Side]
) -> bool:
    """An enum with no name gives constants. Its count grows over those that were added."""
    before, after = old.value, new.value
    if not (isinstance(before, int) and isinstance(after, int) and 0 < before < after):
        return False
    if not _COUNT.search(old.name):
        return False
    stems = _stems(new.name) - {"count", "max", "num", "last", "end"}
    # A count lies one past the last value, and a maximum on it.
    for step in (0, 1):
        values = range(before + step, after + step)
        added = (_added(value, new, sides) for value in values)
        if all(
            any(stems & _stems(c.name) or _is_just_above(c, new) for c in some)
            for some in added
        ):
            return True
    return False


def _added(value: int, count: Constant, sides: tuple[Side, Side]) -> list[Constant]:
    return [
        constant
        for constant in sides[1].constants_by_value.get(value, ())
        if constant.module == count.module and constant.name not in sides[0].constants
    ]


def _stems(name: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in _WORD.findall(name)}


def _is_just_above(constant: Constant, count: Constant) -> bool:
    """Whether it is written in the lines that the count's new values would take."""
    one, other = constant.place, count.place
    if not (one and other and one.source is other.source):
        return False
    gap = (
        other.source.locate(other.steps, True)[0]
        - one.source.locate(one.steps, True)[0]
    )
    assert isinstance(count.value, int) and isinstance(constant.value, int)
    return 0 <= gap <= 1 + count.value - constant.value
