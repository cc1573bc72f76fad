"""Spells an API's version for Cargo, pip and cabal, so that versions keep their order."""

import re
from enum import IntEnum

from msgspec import Struct


class Stage(IntEnum):
    """The release stages of one version number, from earliest to latest."""

    DEV = 0
    ALPHA = 1
    BETA = 2
    RC = 3
    FINAL = 4
    POST = 5


_STAGES = {
    **dict.fromkeys(("a", "alpha"), Stage.ALPHA),
    **dict.fromkeys(("b", "beta"), Stage.BETA),
    **dict.fromkeys(("c", "rc", "pre", "preview"), Stage.RC),
    **dict.fromkeys(("p", "pl", "patch", "post", "r", "rev"), Stage.POST),
}
_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}(?![0-9])"
_STAGE = (
    r"(?:alpha|beta|preview|pre|rc|dev|post|patch|rev)(?![a-z])|(?:[abcpr]|pl)(?=[0-9])"
)
_VERSION = re.compile(
    rf"(?P<numbers>{_DATE}|[0-9]{{1,18}}(?:\.[0-9]{{1,18}})*)"
    r"(?P<letters>z{0,9}[a-z](?![0-9a-z]))?"
    rf"(?:(?:-|[_.~]?(?={_STAGE}))(?P<label>[0-9a-z]+(?:[-_.][0-9a-z]+)*))?",
    re.IGNORECASE | re.ASCII,
)
_LABEL = re.compile(r"([a-z]*)[-_.]?([0-9]{0,18})(.*)")
#: The largest number that cabal takes.
_LARGEST = 999_999_999


class Version(Struct, frozen=True):
    numbers: tuple[int, ...] = (0, 0, 0)
    stage: Stage = Stage.FINAL
    #: The parts of a label: `rc`, 2 and `.arm` in `rc2.arm`.
    word: str = ""
    count: int | None = None
    rest: str = ""
    #: The whole label, as it was written.
    label: str = ""


def version_of(text: str) -> Version:
    """Parse the first version in a text. A letter is a fourth number: `1.1.1c` is 1.1.1.3."""
    found = _VERSION.search(text)
    if not found:
        return Version()
    numbers = tuple(map(int, re.split("[.-]", found["numbers"])))
    if letters := found["letters"]:
        numbers = *_padded(numbers), sum(ord(c) - ord("a") + 1 for c in letters.lower())
    label = found["label"] and _LABEL.fullmatch(found["label"].lower())
    if not label:
        return Version(numbers)
    word, count, rest = label.groups()
    stage = _STAGES.get(word, Stage.DEV)
    return Version(
        numbers, stage, word, int(count) if count else None, rest, found["label"]
    )


def cargo_version(text: str) -> str:
    """The version for Cargo. Numbers after the third become build metadata."""
    version = version_of(text)
    major, minor, patch, *more = _padded(version.numbers)
    if any(more):
        tail = _dotted(_as_numbers(version)[3:])
        return f"{major}.{minor}.{patch}+{tail}"
    if version.stage is Stage.FINAL:
        return f"{major}.{minor}.{patch}"
    if version.stage is Stage.POST:
        # A post-release becomes a pre-release of the next patch, which sorts between the two.
        patch += 1
    return f"{major}.{minor}.{patch}-{_cargo_label(version)}"


def python_version(text: str) -> str:
    """The version for pip. A kind of pre-release that pip does not know becomes `.dev`."""
    version = version_of(text)
    if version.stage is Stage.FINAL:
        return _dotted(version.numbers)
    mark = (".dev", "a", "b", "rc", "", ".post")[version.stage]
    return f"{_dotted(version.numbers)}{mark}{version.count or 0}"


def cabal_version(text: str) -> str:
    """The version for cabal, which allows only numbers of at most nine digits."""
    return ".".join(str(number)[:9] for number in _as_numbers(version_of(text)))


def _cargo_label(version: Version) -> str:
    """The pre-release label for Cargo, with its number split off, as in `rc.10`.

    Cargo sorts numbers before words, and words alphabetically, so `rc10` would precede `rc2`.
    """
    words = {Stage.ALPHA: "alpha", Stage.BETA: "beta", Stage.POST: "0.post"}
    word = words.get(version.stage) or {"c": "rc", "dev": "1.dev"}.get(version.word)
    label = version.label
    if word or version.stage is Stage.RC:
        parts = word or version.word, version.count, version.rest.lstrip("-_.")
        label = ".".join(str(part) for part in parts if part not in (None, ""))
    # A number must have no leading zero.
    return re.sub(r"(?<![^.])0+(?=[0-9]+(\.|$))", "", label.replace("_", "."))


def _as_numbers(version: Version) -> tuple[int, ...]:
    """The version as a list of numbers that sorts in the same order as the version."""
    if version.stage is Stage.FINAL:
        return version.numbers
    numbers, count = list(_padded(version.numbers)), version.count or 0
    if version.stage is Stage.POST:
        return *numbers, *[0] * (5 - len(numbers)), count + 1
    if not any(numbers):
        # cabal sorts 0.0 before 0.0.0, so every pre-release of 0.0.0 becomes 0.0.
        return 0, 0
    # A pre-release must sort after every earlier version, so 1.2.0rc1 is 1.1.999999999.3.1.
    last = max(position for position, number in enumerate(numbers) if number)
    numbers[last:] = numbers[last] - 1, *[_LARGEST] * max(1, 2 - last)
    return *numbers, version.stage.value, count


def _padded(numbers: tuple[int, ...]) -> tuple[int, ...]:
    return *numbers, *[0] * (3 - len(numbers))


def _dotted(numbers: tuple[int, ...]) -> str:
    return ".".join(map(str, numbers))
