"""The facts about an API that go into every language's manifest and README."""

import re

from msgspec import Struct

from bindsmith.model.api import Api


class Author(Struct, frozen=True):
    name: str
    #: Empty if none is given.
    email: str


def about(api: Api) -> str:
    return api.doc.strip() or f"Bindings for {api.name}."


def summary(api: Api) -> str:
    """The first paragraph of the API's doc, on one line.

    NUL is removed, since Cargo puts the text in an environment variable.
    """
    paragraph = re.split(r"\n\s*\n", about(api))[0]
    return " ".join(paragraph.replace("\0", " ").split())


def authors_of(api: Api) -> list[Author]:
    parts = (author.removesuffix(">").partition("<") for author in api.authors)
    return [Author(name.strip(), email) for name, _, email in parts]


def toml_string(text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    characters = (c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped)
    return f'"{"".join(characters)}"'
