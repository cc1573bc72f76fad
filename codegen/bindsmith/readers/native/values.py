"""The shapes of values that are particular to API descriptions."""

import math
from typing import Any

from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.model.literals import parse_boolean, parse_guid
from bindsmith.model.targets import (
    BASE_SELECTORS,
    BASE_TARGETS,
    SELECTORS,
    TARGETS,
    Targets,
    fewest_selectors,
)
from bindsmith.model.types import (
    PRIMITIVES,
    UNREADABLE,
    Named,
    Pointer,
    Type,
    innermost,
    spell_qualified,
    with_innermost,
)
from bindsmith.readers.documents.forms import Form, Key
from bindsmith.readers.documents.shapes import (
    INTEGER,
    TEXT,
    Choice,
    Invalid,
    Schema,
    Several,
    Shape,
    expected,
)
from bindsmith.readers.native.type_syntax import parse_type

FORMAT = 1
STRING = Pointer(PRIMITIVES["char"], const=True)
_DEEPEST_VALUE = 32
_TARGET_WORDS = SELECTORS | {target.triple: (target,) for target in TARGETS}


class FormatNumber(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        number = INTEGER.read(raw, place, log)
        if number != FORMAT:
            hint = (
                "upgrade Bindsmith" if number > FORMAT else f"write `format: {FORMAT}`"
            )
            log.error(
                place, f"format {number} is not known; this is format {FORMAT}", hint
            )
            # In an unknown format, the rest of the file cannot be checked.
            log.stop_on_errors()
        return number

    def schema(self) -> Schema:
        return {"const": FORMAT}


class TypeText(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if not isinstance(raw, str):
            raise expected("a type", raw, 'write a name, and quote an array: "f32[6]"')
        return parse_type(raw).type

    def write(self, value: Any) -> object:
        return str(_with_module(value))

    def schema(self) -> Schema:
        return {"type": "string"}


def _with_module(type_: Type) -> Type:
    inner = innermost(type_)
    if isinstance(inner, Named) and inner.module:
        return with_innermost(type_, Named(f"{inner.module}.{inner.name}"))
    return type_


class Payload(TypeText):
    """A bare name, in which `*` is a wildcard and not a pointer."""

    def read(self, raw: object, place: Place, log: Log) -> Any:
        module, _, name = TEXT.read(raw, place, log).rpartition(".")
        return PRIMITIVES.get(name) or Named(name, module)


class TypeName(TypeText):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        type_ = super().read(raw, place, log)
        if not isinstance(type_, Named):
            raise expected(
                "the name of an item", raw, "write the bare name, with no `*`"
            )
        return type_


class ConstantType(TypeText):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        return STRING if raw == "string" else super().read(raw, place, log)

    def write(self, value: Any) -> object:
        return "string" if value == STRING else super().write(value)


class QualifiedForm(Form):
    """A form whose `type` may be volatile or atomic as a whole.

    A `const` on the whole type sets the attributes in `implied`.
    """

    def __init__(
        self, implied: dict[str, object], what: str, keys: dict[str, Key], short: str
    ) -> None:
        super().__init__(what, keys, short)
        self._implied = implied

    def read(self, raw: object, place: Place, log: Log) -> dict[str, Any]:
        read = super().read(raw, place, log)
        written = raw.get("type") if isinstance(raw, dict) else raw
        if read.get("type", UNREADABLE) is UNREADABLE:
            return read
        parsed = parse_type(str(written))
        if parsed.qualifiers:
            read["qualifiers"] = parsed.qualifiers
        return self._implied | read if parsed.const else read

    def write(self, value: Any) -> object:
        written = super().write(value)
        if not value.qualifiers:
            return written
        text = spell_qualified(_with_module(value.type), value.qualifiers)
        return written | {"type": text} if isinstance(written, dict) else text


class Address(int):
    """The address in a text constant.

    It is written as `{address: N}`, since a bare number would be read as text.
    """


class Literal(Shape):
    """A constant's value, kept as written until the checker knows its type."""

    def read(self, raw: object, place: Place, log: Log, depth: int = 0) -> Any:
        if isinstance(raw, list) and depth < _DEEPEST_VALUE:
            return tuple(self.read(value, place, log, depth + 1) for value in raw)
        if isinstance(raw, dict) and list(raw) == ["address"]:
            return INTEGER.read(raw["address"], place, log)
        if isinstance(raw, dict) and list(raw.values()) == [None]:
            return f"{{{next(iter(raw))}}}"
        if isinstance(raw, int):
            # JSON's numbers become text, as YAML's are. The checker would take an int
            # for an address.
            return str(raw).lower()
        if isinstance(raw, float):
            return raw
        if isinstance(raw, str):
            return TEXT.read(raw, place, log)
        raise expected(
            "a number, text or a list", raw, "list a struct's fields in order"
        )

    def write(self, value: Any) -> object:
        if isinstance(value, tuple | bytes):
            return [self.write(element) for element in value]
        if isinstance(value, Address):
            return {"address": int(value)}
        if isinstance(value, float) and not math.isfinite(value):
            return str(value)
        return value

    def schema(self) -> Schema:
        return {"type": ["number", "string", "boolean", "array", "object"]}


class Iid(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        try:
            return parse_guid(raw)
        except ValueError as error:
            raise Invalid(f"`{raw!s:.60}` is not a valid IID", str(error)) from None

    def schema(self) -> Schema:
        return {"type": "string", "pattern": r"^\{?[0-9a-fA-F-]{36}\}?$"}


class Length(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        text = TEXT.read(raw, place, log)
        return INTEGER.read(raw, place, log) if text[:1] in "-0123456789" else text

    def schema(self) -> Schema:
        return {"type": ["integer", "string"]}


class TextOrSwitch(Shape):
    """Text, or a boolean that stands for `on` or `off`.

    Upper-case `ON` and `OFF` are names.
    """

    def __init__(self, on: str | None, off: str | None) -> None:
        self._meanings = {True: on, False: off}

    def read(self, raw: object, place: Place, log: Log) -> Any:
        try:
            if raw not in ("ON", "OFF", "YES", "NO"):
                return self._meanings[parse_boolean(raw)]
        except ValueError:
            pass
        return TEXT.read(raw, place, log)

    def write(self, value: Any) -> object:
        return value or self._meanings[True] == ""

    def schema(self) -> Schema:
        return {"type": ["string", "boolean"]}


class SwitchOr(Shape):
    """True, false, or one other word."""

    def __init__(self, word: str) -> None:
        self._word = word

    def read(self, raw: object, place: Place, log: Log) -> Any:
        try:
            return raw if raw == self._word else parse_boolean(raw)
        except ValueError:
            hint = did_you_mean(str(raw), [self._word], "write it as listed")
            raise expected(f"true, false or {self._word}", raw, hint) from None

    def schema(self) -> Schema:
        return {"enum": [True, False, self._word]}


def targets_read(written: object) -> Targets:
    """The targets that a valid top-level `targets` means in an imported header.

    A header holds only for the targets that it was read for. So a word that format 1
    began with, or a missing key, means base targets only.
    """
    words = written if isinstance(written, list) else [written] if written else []
    chosen = set() if words else set(BASE_TARGETS)
    for word in words:
        rows = set(_TARGET_WORDS.get(str(word), BASE_TARGETS))
        chosen |= rows.intersection(BASE_TARGETS) if word in BASE_SELECTORS else rows
    return tuple(target for target in TARGETS if target in chosen)


class TargetSet(Several):
    def __init__(self) -> None:
        super().__init__(Choice(list(_TARGET_WORDS)))

    def read(self, raw: object, place: Place, log: Log) -> Any:
        if raw == []:
            raise Invalid("the list of targets is empty", "leave it out to mean all")
        words = super().read(raw, place, log)
        chosen = tuple(t for t in TARGETS if any(t in _TARGET_WORDS[w] for w in words))
        return chosen if 0 < len(chosen) < len(TARGETS) else TARGETS

    def write(self, value: Any) -> object:
        return fewest_selectors(value)

    def schema(self) -> Schema:
        return {"allOf": [{"title": "a set of targets", **super().schema()}]}
