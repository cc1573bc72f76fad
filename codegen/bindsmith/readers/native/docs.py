"""The keys `doc` and `url`. `doc: {markdown: TEXT}` says that a person wrote the text."""

import re
from typing import Any

from bindsmith.model.authors import Markdown, is_hand_written
from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.items import URL
from bindsmith.readers.documents.forms import Form, Key
from bindsmith.readers.documents.shapes import TEXT, Invalid, Schema, Shape

_LONG_FORM = Form(
    "a doc",
    {"markdown": Key(TEXT, "Markdown, even in a file with an `origin`.", stand_in="")},
)


class Doc(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if isinstance(raw, dict) and "markdown" in raw:
            return Markdown(_LONG_FORM.read(raw, place, log)["markdown"])
        return TEXT.read(raw, place, log)

    def write_for(self, owner: Any, value: Any) -> object:
        return {"markdown": str(value)} if is_hand_written(owner) else value

    def schema(self) -> Schema:
        return {"anyOf": [TEXT.schema(), _LONG_FORM.schema()]}


class Url(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        text = TEXT.read(raw, place, log)
        if text and not re.fullmatch(URL, text):
            hint = "start it with `https://`, and percent-encode spaces and the like"
            raise Invalid(f"{text!r:.60} is not a web address", hint)
        return text

    def schema(self) -> Schema:
        return {"type": "string"}


def with_short_docs(written: Any) -> Any:
    """The same data, with every `doc` as its text alone."""
    if isinstance(written, list):
        return [with_short_docs(each) for each in written]
    if not isinstance(written, dict):
        return written
    short = {key: with_short_docs(value) for key, value in written.items()}
    if isinstance(doc := short.get("doc"), dict) and list(doc) == ["markdown"]:
        short["doc"] = doc["markdown"]
    return short
