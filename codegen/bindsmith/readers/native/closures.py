"""The keys that make a callback and its user data into a closure."""

from typing import Any, get_args

from bindsmith.model import items
from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.literals import parse_integer
from bindsmith.readers.documents.forms import Key
from bindsmith.readers.documents.shapes import BOOLEAN, TEXT, Choice, Schema, Shape
from bindsmith.readers.native.values import TextOrSwitch


class _NumberOrName(Shape):
    """An integer, or text that the checker reads once it knows the type."""

    def read(self, raw: object, place: Place, log: Log) -> Any:
        text = str(raw) if isinstance(raw, int | float) else TEXT.read(raw, place, log)
        try:
            return parse_integer(text)
        except ValueError:
            return text

    def schema(self) -> Schema:
        return {"type": ["number", "string", "boolean"]}


_USER_DATA = Key(
    TextOrSwitch("", None),
    "The parameter or function that carries a closure's user data, or true on a "
    "callback's own parameter.",
)
PARAM = {
    "user_data": _USER_DATA,
    "scope": Key(
        TEXT,
        "How long the callee keeps this callback: call, once, forever, or the name of "
        "a handle or destructor parameter.",
    ),
    "replaces": Key(BOOLEAN, "The callee forgets the closure of an earlier call."),
    "threads": Key(Choice(get_args(items.Threads)), "Which threads may use it."),
}
CALLBACK = {
    "user_data": _USER_DATA,
    "on_error": Key(
        _NumberOrName(), "What C gets when a closure fails, or a function that tells C."
    ),
}
