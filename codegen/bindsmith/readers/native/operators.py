"""The keys that describe a set of operators."""

from collections.abc import Mapping
from typing import Any

from bindsmith.model import operators as model
from bindsmith.model.diagnostics import Log, Place
from bindsmith.readers.documents.forms import Form, Key, NamedMap
from bindsmith.readers.documents.shapes import BOOLEAN, TEXT, Choice, Several

_ELEMENT = Choice(model.ELEMENTS)
_ELEMENTS = Several(_ELEMENT)
_PASSINGS = Several(Choice(model.PASSINGS))
_FORMS = {
    "tensors": Key(_PASSINGS, "How a tensor may be passed."),
    "left_scalars": Key(_PASSINGS, "How a scalar may be passed on the left."),
    "right_scalars": Key(_PASSINGS, "How a scalar may be passed on the right."),
}


class _ExceptionForm(Form):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        return model.Override(place=place, **super().read(raw, place, log))


_EXCEPTION = _ExceptionForm(
    "an exception",
    {
        "left": Key(_ELEMENTS, "The types on the left.", stand_in=()),
        "right": Key(_ELEMENTS, "The types on the right.", stand_in=()),
        "result": Key(
            Choice((*model.ELEMENTS, "none")),
            "Their result type, or none if they have no result.",
            stand_in="none",
        ),
    },
)


def operator_set_form(node: Mapping[str, Key]) -> Form:
    """`node` is the keys that everything with a name has."""
    doc = {"doc": node["doc"]}
    promotion = Form(
        "a promotion",
        {
            **doc,
            "ranks": Key(
                Several(Choice(model.KINDS)), "The kinds it takes; a later one wins."
            ),
            "at_least": Key(_ELEMENT, "A type that takes part in every pair."),
            "exceptions": Key(Several(_EXCEPTION), "The pairs that break the rule."),
        },
    )
    operator = Form(
        "an operator",
        {
            "promotion": Key(TEXT, "The promotion that gives its type.", stand_in=""),
            **_FORMS,
            **doc,
        },
        short="promotion",
    )
    return Form(
        "an operator set",
        {
            **doc,
            "python_class": Key(TEXT, "The tensor class in Python, as module.Class."),
            "types": Key(_ELEMENTS, "The element types."),
            "promotions": Key(
                NamedMap(promotion, model.Promotion), "The rules for result types."
            ),
            **_FORMS,
            "equality": Key(BOOLEAN, "Tensors of any two types can be compared."),
            "binary": Key(
                NamedMap(operator, model.Operator),
                f"The operators, out of {', '.join(model.BINARY)}.",
            ),
        },
    )
