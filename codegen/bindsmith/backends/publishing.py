"""What every language's manifest and README say of an API."""

import re

from bindsmith.model.api import Api

#: That of a package whose API gives none, or none with a number in it.
NO_VERSION = "0.0.0"


def about(api: Api) -> str:
    return api.doc.strip() or f"Bindings for {api.name}."


def summary(api: Api) -> str:
    """The first paragraph, on one line."""
    return " ".join(re.split(r"\n\s*\n", about(api))[0].split())


def toml_string(text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    characters = (c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped)
    return f'"{"".join(characters)}"'
