"""Fields that hold text in an array of a fixed length."""

from bindsmith.model.index import Index
from bindsmith.model.items import Field
from bindsmith.model.types import Array, Pointer
from bindsmith.passes.calls.pointees import encoding_of
from bindsmith.passes.calls.roles import Encoding


def text_array_of(field: Field, index: Index) -> Encoding | None:
    """The encoding of a field that holds text in a fixed array. None for any other field."""
    array = index.unalias(field.type)
    if not field.string or type(array) is not Array or not array.length:
        return None
    if field.array or index.holds_qualified(field.type, field.qualifiers):
        return None
    return encoding_of(Pointer(array.element), index)
