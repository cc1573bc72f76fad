"""Recognising names such as `COLOUR_COUNT`, which only mark the end of a list of values."""

import re

from bindsmith.diff.side import Side
from bindsmith.model.items import Constant, Enum, Enumerator

_COUNT = re.compile(
    r"(?i:(^|_)(count|max|maximum|last|end|num|sentinel)_*$|(^|_)(num|max|last)_)"
    r"|[a-z](Count|Max|Maximum|Last|End)$|^k?(Num|Max|Maximum|Last)[A-Z]"
)
# Enumerators with these names exist only to make an enum as wide as an `int`.
_WIDENER = re.compile(r"(?i)force_?(dword|u?int|\d+|size|word)|max_?enum")
_OPPOSITES = (("max", "min"), ("last", "first"), ("end", "begin"), ("end", "start"))
_ENDS_IN_END = re.compile(r"(?i:(^|_)end_*$)|[a-z]End$")
# This finds the noun after MAX or LAST. `OPTION_MAX_DEPTH` is an ordinary value, but
# `OPTION_MAX_VALUE` is an end marker.
_QUALIFIED = re.compile(r"(?i)._(?:max|last)_(?:\w+_)?([a-z]+?)s?$")
_ANY_VALUE = re.compile(
    r"(?i)val(ue|id)?|type|kind|id|index|item|entr.+|enum|count|one"
)
# If an enum has one of these words, its COUNT or MAX is an ordinary value, as beside SUM.
_QUANTITIES = frozenset("""sum total avg average mean median stddev variance product
    size length len width height capacity""".split())  # noqa: SIM905
_DEGREES = frozenset(("low", "medium", "high", "min", "minimum"))
# These words do not say what is being counted.
_FILLERS = frozenset(
    """count max maximum last end num number sentinel total of k e val value valid type
    kind id index item entry entrie enum one element member""".split()  # noqa: SIM905
)
_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]+(?![a-z])")


def end_marks(enum: Enum) -> dict[str, int]:
    """Find an enum's end markers. Map each name to the value that the marker follows."""
    members = [m for m in enum.members if not _WIDENER.search(m.name)]
    if len(members) < 2:
        return {}

    def marks_end(member: Enumerator) -> bool:
        if not _COUNT.search(member.name) or _is_a_value(member, members, enum):
            return False
        others = [m for m in members if m is not member]
        is_alias = any(m.value == member.value for m in others)
        if is_alias and "count" not in _parts(member.name):
            return True
        return _is_about_the_list(member.name, [m.name for m in others], enum.name)

    last = members[-1].value
    marks = {m.name for m in members[-3:] if m.value >= last - 1 and marks_end(m)}
    top = max((m.value for m in members if m.name not in marks), default=None)
    if top is None:
        return {}
    found = {
        m.name: top for m in members if m.name in marks and _follows(m, top, marks)
    }
    # If the values have gaps, a count can be lower than the highest value.
    counts = (m for m in members if m.value == len(members) - 1 and marks_end(m))
    return {
        m.name: m.value for m in counts if m.value < top and "count" in m.name.lower()
    } | found


def _follows(mark: Enumerator, top: int, marks: set[str]) -> bool:
    """Whether a marker's value comes directly after `top`, the highest ordinary value.

    A count may also come after the other markers. Any other marker may be the next bit.
    """
    if "count" in _parts(mark.name):
        return top <= mark.value <= top + len(marks)
    return mark.value in (top, top + 1, top + 2, 2 * top)


def _is_about_the_list(name: str, others: list[str], enum: str = "") -> bool:
    """Whether a name refers to the whole list, as `COLOUR_COUNT` does in `Colour`."""
    own = _parts(name)
    siblings = [_parts(other) for other in others]
    endings = {parts[-1] for parts in siblings if parts} - set(own)
    if endings & _QUANTITIES or ("max" in own and len(endings & _DEGREES) > 1):
        return False
    subject = [part for part in own if part not in _FILLERS]
    unnamed = [part for part in subject if not _abbreviates(part, enum)]
    if enum and "count" in own and subject and unnamed == subject:
        return False
    return all(
        2 * sum(part in s for s in siblings) >= len(siblings) for part in unnamed
    )


def _parts(name: str) -> list[str]:
    """The words of a name, in lower case and in the singular."""
    return [re.sub(r"(?<=..[^s])s$", "", part.lower()) for part in _PART.findall(name)]


def _abbreviates(word: str, name: str) -> bool:
    """Whether the name has the word's letters in that order, as `Button` has `btn`."""
    letters = iter(name.lower())
    return all(
        letter in letters for letter in word.removesuffix("ie").removesuffix("e")
    )


def _is_a_value(member: Enumerator, members: list[Enumerator], enum: Enum) -> bool:
    """Whether an enumerator is an ordinary value, though it is named like an end marker."""
    name = member.name.lower()
    others = {m.name.lower(): m.value for m in members if m is not member}
    if (what := _QUALIFIED.search(name)) and not _ANY_VALUE.fullmatch(what[1]):
        return not any(what[1] in known for known in (enum.name.lower(), *others))
    twins = (name.replace(*words) for words in _OPPOSITES)
    twin = next((others[each] for each in twins if each in others), None)
    values = [m.value for m in members]
    # An enumerator that shares its value with another is only an alias.
    is_alias = values.count(member.value) > 1 or (
        twin is not None and values.count(twin) > 1
    )
    if "max" in name and twin not in (None, values[0]):
        return True
    if _ENDS_IN_END.search(member.name):
        return not is_alias
    # A FIRST and a LAST with nothing between them are ordinary values, and not a range.
    return twin == member.value - 1 and not is_alias


def follows_new_constants(
    old: Constant, new: Constant, sides: tuple[Side, Side]
) -> bool:
    """Whether a constant is an end marker that grew because constants were added before it.

    The enumerators of an unnamed C enum are read as constants.
    """
    before, after = old.value, new.value
    if not (isinstance(before, int) and isinstance(after, int) and 0 < before < after):
        return False
    if not _COUNT.search(old.name):
        return False
    stems = _stems(new.name) - {"count", "max", "num", "last", "end"}
    prefix = new.name[: new.name.find("_") + 1]
    siblings = [
        constant.name
        for value in range(max(0, before - 8), min(after + 1, before + 8))
        for constant in sides[1].constants_by_value.get(value, ())
        if constant.module == new.module and constant.name != new.name
        if prefix and constant.name.startswith(prefix)
    ]
    if not _is_about_the_list(new.name, siblings):
        return False
    # A count is one more than the last value, and a maximum equals it.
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
    """Whether a constant is declared in the lines just above `count`, as in the same enum."""
    one, other = constant.place, count.place
    if not (one and other and one.source is other.source):
        return False
    gap = (
        other.source.locate(other.steps, True)[0]
        - one.source.locate(one.steps, True)[0]
    )
    assert isinstance(count.value, int) and isinstance(constant.value, int)
    return 0 <= gap <= 1 + count.value - constant.value
