"""The shapes of single values.

A shape reads a value, writes it back, and gives its JSON Schema.
"""

import os
import re
from collections.abc import Sequence
from typing import Any

from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.model.literals import parse_boolean, parse_integer

Schema = dict[str, Any]

_SURROGATE = re.compile("[\ud800-\udfff]")


class Invalid(Exception):
    """A value does not fit its shape. The caller, which knows the place, reports it."""

    def __init__(self, message: str, hint: str) -> None:
        self.message, self.hint = message, hint


class Hex(int):
    """An integer that should be written in hexadecimal."""


class Block(str):
    """Text that should be written as a YAML block, line by line."""


def expected(what: str, raw: object, hint: str) -> Invalid:
    names = {dict: "a mapping", list: "a list", type(None): "nothing"}
    found = names.get(type(raw), f"`{raw!s:.60}`")
    return Invalid(f"expected {what}, found {found}", hint)


class Shape:
    def read(self, raw: object, place: Place, log: Log) -> Any:
        """Convert `raw` to its value.

        Errors in its parts are logged, and an error in the whole raises `Invalid`.
        """
        raise NotImplementedError

    def write(self, value: Any) -> object:
        return value

    def write_for(self, owner: Any, value: Any) -> object:
        """Write an attribute of `owner`.

        Override this if the output depends on the owner.
        """
        return self.write(value)

    def long_form(self, written: Any) -> Any:
        """Expand the short forms in the output of `write`."""
        return written

    def schema(self) -> Schema:
        raise NotImplementedError


def attempt(shape: Shape, raw: object, place: Place, log: Log) -> Any:
    """Read a value. If it is invalid, log the error and return None."""
    try:
        return shape.read(raw, place, log)
    except Invalid as error:
        log.error(place, error.message, error.hint)
        return None


class Text(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if type(raw) is int:
            return str(raw)
        if not isinstance(raw, str):
            raise expected("text", raw, "put quotes around it")
        if not raw.isascii() and _SURROGATE.search(raw):
            raise Invalid(
                "the text holds half of a surrogate pair", "remove that escape"
            )
        return raw

    def schema(self) -> Schema:
        return {"type": ["string", "number"]}


class _FilePath(Text):
    """A path. Files are shared between systems, so both `/` and `\\` separate folders."""

    def read(self, raw: object, place: Place, log: Log) -> Any:
        text = super().read(raw, place, log)
        if not text or "\0" in text:
            raise Invalid(f"{text!r:.60} is not a path", "`.` is this file's folder")
        return os.path.expanduser(text.replace("\\", "/"))


class Integer(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        try:
            return parse_integer(raw)
        except ValueError as error:
            raise expected("an integer", raw, str(error)) from None

    def schema(self) -> Schema:
        return {
            "type": ["integer", "string"],
            "pattern": "^[-+]?[0-9][0-9a-fA-FoOxX_]*$",
        }


class _Hexadecimal(Integer):
    def write(self, value: Any) -> object:
        return Hex(value) if value > 0 else value


class Boolean(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        try:
            return parse_boolean(raw)
        except ValueError as error:
            raise expected("true or false", raw, str(error)) from None

    def schema(self) -> Schema:
        return {"type": "boolean"}


class Choice(Shape):
    def __init__(self, choices: Sequence[str]) -> None:
        self.choices = tuple(choices)

    def read(self, raw: object, place: Place, log: Log) -> Any:
        if raw not in self.choices:
            hint = did_you_mean(str(raw), self.choices, "write it as listed")
            raise expected(f"one of {', '.join(self.choices)}", raw, hint)
        return raw

    def schema(self) -> Schema:
        return {"enum": list(self.choices)}


class Several(Shape):
    """A list, read as a tuple. A single value needs no brackets."""

    def __init__(self, element: Shape) -> None:
        self.element = element

    def read(self, raw: object, place: Place, log: Log) -> Any:
        if not isinstance(raw, list):
            return (self.element.read(raw, place, log),)
        read = (attempt(self.element, x, place.at(i), log) for i, x in enumerate(raw))
        return tuple(value for value in read if value is not None)

    def write(self, value: Any) -> object:
        return [self.element.write(element) for element in value]

    def schema(self) -> Schema:
        element = self.element.schema()
        return {"anyOf": [element, {"type": "array", "items": element}]}


TEXT = Text()
PATH = _FilePath()
INTEGER = Integer()
HEX = _Hexadecimal()
BOOLEAN = Boolean()
