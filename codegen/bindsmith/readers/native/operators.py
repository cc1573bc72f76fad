"""The keys that describe a set of operators."""

from bindsmith.model import operators as model
from bindsmith.readers.documents.forms import Form, Key, NamedMap, Unnamed
from bindsmith.readers.documents.shapes import BOOLEAN, TEXT, Choice, Several
from bindsmith.readers.native.declarations import NODE

_ELEMENT = Choice(model.ELEMENTS)
_ELEMENTS = Several(_ELEMENT)
_PASSINGS = Several(Choice(model.PASSINGS))
_FORMS = {
    "tensors": Key(_PASSINGS, "How a tensor may be passed."),
    "left_scalars": Key(_PASSINGS, "How a scalar may be passed on the left."),
    "right_scalars": Key(_PASSINGS, "How a scalar may be passed on the right."),
}


_EXCEPTION = Unnamed(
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
    model.Override,
)
_DOC = {"doc": NODE["doc"]}
_PROMOTION = Form(
    "a promotion",
    {
        **_DOC,
        "ranks": Key(
            Several(Choice(model.KINDS)), "The kinds it takes; a later one wins."
        ),
        "at_least": Key(_ELEMENT, "A type that takes part in every pair."),
        "exceptions": Key(Several(_EXCEPTION), "The pairs that break the rule."),
    },
)
_OPERATOR = Form(
    "an operator",
    {
        "promotion": Key(TEXT, "The promotion that gives its type.", stand_in=""),
        **_FORMS,
        **_DOC,
    },
    short="promotion",
)
OPERATOR_SET = Form(
    "an operator set",
    {
        **_DOC,
        "python_class": Key(TEXT, "The tensor class in Python, as module.Class."),
        "types": Key(_ELEMENTS, "The element types."),
        "promotions": Key(
            NamedMap(_PROMOTION, model.Promotion), "The rules for result types."
        ),
        **_FORMS,
        "equality": Key(BOOLEAN, "Tensors of any two types can be compared."),
        "binary": Key(
            NamedMap(_OPERATOR, model.Operator),
            f"The operators, out of {', '.join(model.BINARY)}.",
        ),
    },
)
