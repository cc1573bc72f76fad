"""What every language's manifest and README say of an API."""

import re

from msgspec import Struct

from bindsmith.model.api import Api

_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}(?![0-9])"
_STAGE = r"(?:alpha|beta|preview|pre|rc|dev)(?![a-z])|[abc](?=[0-9])"
_VERSION = re.compile(
    rf"(?P<numbers>{_DATE}|[0-9]{{1,18}}(?:\.[0-9]{{1,18}})*)"
    rf"(?:(?:-|[_.~]?(?={_STAGE}))(?P<label>[0-9a-z]+(?:[-_.][0-9a-z]+)*))?",
    re.IGNORECASE | re.ASCII,
)


class Version(Struct, frozen=True):
    numbers: tuple[int, ...] = (0, 0, 0)
    #: What marks a pre-release, such as `beta.1`.
    label: str = ""


def version_of(text: str) -> Version:
    """The first numbers in it. The letter of `1.1.1w` marks no pre-release."""
    found = _VERSION.search(text)
    if not found:
        return Version()
    numbers = map(int, re.split("[.-]", found["numbers"]))
    return Version((*numbers,), found["label"] or "")


def about(api: Api) -> str:
    return api.doc.strip() or f"Bindings for {api.name}."


def summary(api: Api) -> str:
    """The first paragraph, on one line."""
    return " ".join(re.split(r"\n\s*\n", about(api))[0].split())


def toml_string(text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    characters = (c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped)
    return f'"{"".join(characters)}"'
