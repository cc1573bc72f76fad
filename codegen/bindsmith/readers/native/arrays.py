"""The keys of array functions, and the key `hat`."""

from typing import Any, get_args

from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.items import HalfFloat
from bindsmith.model.sizes import Operation, parse_size
from bindsmith.readers.documents.forms import Key
from bindsmith.readers.documents.shapes import (
    BOOLEAN,
    INTEGER,
    TEXT,
    Block,
    Choice,
    Invalid,
    Schema,
    Several,
    Shape,
)


class SizeText(Shape):
    def __init__(self, has_fields: bool = False) -> None:
        self._has_fields = has_fields

    def read(self, raw: object, place: Place, log: Log) -> Any:
        text = TEXT.read(raw, place, log)
        try:
            return parse_size(text.removesuffix(".0"), self._has_fields)
        except ValueError as error:
            hint = "write whole numbers and parameters' names, with + - * / and ( )"
            raise Invalid(f"`{text:.60}` is not a size: {error}", hint) from None

    def write(self, value: Any) -> object:
        return str(value) if isinstance(value, Operation) else value

    def schema(self) -> Schema:
        return {"type": ["integer", "string"]}


class Toml(Shape):
    """Text in TOML.

    It keeps the types of values, which this format's scalars would lose.
    """

    def read(self, raw: object, place: Place, log: Log) -> Any:
        from bindsmith.readers.documents.toml_file import parse_toml, toml_text

        try:
            return toml_text(parse_toml(TEXT.read(raw, place, log)))
        except (ValueError, Invalid) as error:
            why = error.message if isinstance(error, Invalid) else error
            hint = "write `hat: |`, and TOML on the lines below it"
            raise Invalid(f"this is not valid TOML: {why}", hint) from None

    def write(self, value: Any) -> object:
        return Block(value)

    def schema(self) -> Schema:
        return {"type": "string"}


SIZE = SizeText()
HAT = Key(Toml(), "The HAT file's other keys, as TOML.")
EXTENSIONS = Key(Several(TEXT), "The CPU extensions that it needs, such as AVX2.")
LENGTHS = {
    "computed_length": Key(
        SizeText(has_fields=True), "How many elements it needs: (info.bits + 7) / 8."
    ),
    "unsized": Key(BOOLEAN, "It is a slice whose size the caller must get right."),
    "mapped": Key(
        SizeText(has_fields=True), "It receives the address of this many bytes."
    ),
    "mapped_from": Key(TEXT, "The parameter with the handle whose memory is mapped."),
    "unmaps": Key(BOOLEAN, "The call ends the mappings of this handle."),
    "inner_length": Key(
        SizeText(has_fields=True), "How many elements each pointer in this list needs."
    ),
    "stride": Key(
        TEXT, "The parameter that has the bytes from one element to the next."
    ),
}
ARRAY = {
    "shape": Key(Several(SIZE), "An array's extent along each axis."),
    "strides": Key(Several(SIZE), "The step along each axis, in elements."),
    "offset": Key(INTEGER, "How many elements lie before the array's first."),
    "size": Key(SIZE, "How many elements an array of any shape needs: lda * K."),
    "element": Key(Choice(get_args(HalfFloat)), "The float that each u16 holds."),
}
