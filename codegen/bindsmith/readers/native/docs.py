"""The key `doc`, whose long form `{markdown: TEXT}` says that a person wrote the text."""

from typing import Any

from bindsmith.model.authors import Markdown, is_hand_written
from bindsmith.model.diagnostics import Log, Place
from bindsmith.readers.documents.forms import Form, Key
from bindsmith.readers.documents.shapes import TEXT, Schema, Shape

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
