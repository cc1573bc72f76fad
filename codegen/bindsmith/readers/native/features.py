"""The keys of features."""

from typing import Any

from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.features import Addition, Feature, parse_condition
from bindsmith.readers.documents.forms import Form, Key, NamedMap, Unnamed
from bindsmith.readers.documents.shapes import TEXT, Invalid, Schema, Several, Shape
from bindsmith.readers.native.declarations import TARGETS


class ConditionText(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        text = TEXT.read(raw, place, log)
        try:
            return parse_condition(text)
        except ValueError:
            hint = "join features with `and` or `or`, and use brackets to mix those"
            raise Invalid(f"`{text:.60}` is not a condition", hint) from None

    def write(self, value: Any) -> object:
        return str(value)

    def schema(self) -> Schema:
        return {"type": "string"}


_PROVIDES = Key(Several(TEXT), "The names of its items.")
_ADDITION = Unnamed(
    "an addition",
    {
        "when": Key(ConditionText(), "The features that must be chosen too."),
        "provides": _PROVIDES,
    },
    Addition,
)
_FEATURE = Form(
    "a feature",
    {
        "depends": Key(ConditionText(), "The features that it needs: a and (b or c)."),
        "part_of": Key(TEXT, "The feature that it is a part of."),
        "targets": TARGETS,
        "unavailable": Key(TEXT, "Why no target has it."),
        "provides": _PROVIDES,
        "additions": Key(Several(_ADDITION), "Items that also need other features."),
    },
    short="provides",
)
FEATURES = Key(
    NamedMap(_FEATURE, Feature), "Versions and extensions, which --only can name."
)
