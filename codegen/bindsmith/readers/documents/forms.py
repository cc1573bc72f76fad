"""The shapes of mappings, and of collections of named mappings."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import msgspec

from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.readers.documents.shapes import TEXT, Schema, Shape, attempt, expected

_MEANS_NOTHING = "an empty value, `~` and `null` count as missing; for text, use quotes"


class Key(msgspec.Struct, frozen=True):
    shape: Shape
    doc: str
    #: The model's name for it, if that differs.
    attribute: str = ""
    #: The value to use if a required key is missing, so that checking can go on. An
    #: optional key has None.
    stand_in: object = None


class Form(Shape):
    """A mapping with known keys, which is read into a dict by attribute name.

    Any other value is the short form, and stands for the key `short` alone.
    """

    def __init__(self, what: str, keys: Mapping[str, Key], short: str = "") -> None:
        self.what, self.keys, self.short = what, dict(keys), short

    def read(self, raw: object, place: Place, log: Log) -> dict[str, Any]:
        if not isinstance(raw, dict):
            if raw is not None and not self.short:
                raise expected("a mapping", raw, self._list_keys())
            raw = {} if raw is None else {self.short: raw}
        values: dict[str, Any] = {}
        misspelt: set[str] = set()
        for name, given in raw.items():
            if (key := self.keys.get(name)) is None:
                hint = did_you_mean(name, self.keys, self._list_keys())
                misspelt.update(known for known in self.keys if f"`{known}`" in hint)
                log.error(
                    place.at(name).key(), f"unknown key `{name}` in {self.what}", hint
                )
            elif given is not None:
                value = attempt(key.shape, given, place.at(name), log)
                if value is not None:
                    values[key.attribute or name] = value
        for name, key in self._required:
            values.setdefault(key.attribute or name, key.stand_in)
            if raw.get(name) is None and name not in misspelt:
                hint = _MEANS_NOTHING if name in raw else f"add it. {key.doc}"
                log.error(place, f"{self.what} needs `{name}`", hint)
        return values

    def write(self, value: Any) -> object:
        """Write the attributes of a model object that differ from their defaults."""
        defaults = _defaults(type(value))
        written = {}
        for name, key in self.keys.items():
            attribute = key.attribute or name
            if attribute in defaults:
                held = getattr(value, attribute)
                if key.stand_in is not None or held != defaults[attribute]:
                    written[name] = key.shape.write_for(value, held)
        if list(written) == [self.short] and not isinstance(written[self.short], list):
            return written[self.short]
        return written

    def long_form(self, written: Any) -> Any:
        keys = written if isinstance(written, dict) else {self.short: written}
        return {name: self.keys[name].shape.long_form(v) for name, v in keys.items()}

    def schema(self) -> Schema:
        long: Schema = {
            "title": self.what,
            "type": "object" if self._required else ["object", "null"],
            "properties": {
                name: {"description": key.doc, **key.shape.schema()}
                for name, key in self.keys.items()
            },
            "additionalProperties": False,
        }
        if self._required:
            long["required"] = [name for name, _ in self._required]
        if self.short:
            return {"anyOf": [self.keys[self.short].shape.schema(), long]}
        return long

    @cached_property
    def _required(self) -> list[tuple[str, Key]]:
        return [(n, key) for n, key in self.keys.items() if key.stand_in is not None]

    def _list_keys(self) -> str:
        return f"{self.what} has the keys {', '.join(self.keys)}"


_DEFAULTS: dict[type, dict[str, object]] = {}


def _defaults(kind: type) -> dict[str, object]:
    if kind not in _DEFAULTS:
        _DEFAULTS[kind] = {f.name: f.default for f in msgspec.structs.fields(kind)}
    return _DEFAULTS[kind]


class Unnamed(Form):
    """A form that is read as `make(place=..., **attributes)`."""

    def __init__(
        self, what: str, keys: Mapping[str, Key], make: Callable[..., Any]
    ) -> None:
        super().__init__(what, keys)
        self._make = make

    def read(self, raw: object, place: Place, log: Log) -> Any:
        return self._make(place=place, **super().read(raw, place, log))


class _Named(Shape):
    """A collection of named forms, each read as `make(name=..., place=..., **attributes)`."""

    def __init__(self, form: Form, make: Callable[..., Any]) -> None:
        self.form, self.make = form, make

    def _read_one(self, name: str, raw: object, place: Place, log: Log) -> Any:
        if not name.isascii():
            attempt(TEXT, name, place.key(), log)
        values = attempt(self.form, raw, place, log)
        if values is None:
            # The item is kept with stand-in values, so that its users do not get errors
            # too.
            values = self.form.read(None, place, Log())
        return self.make(name=name, place=place, **values)


class NamedMap(_Named):
    """`{name: form, ...}`. With `variants`, a name may have a list of forms."""

    def __init__(
        self, form: Form, make: Callable[..., Any], *, variants: bool = False
    ) -> None:
        super().__init__(form, make)
        self.variants = variants

    def read(self, raw: object, place: Place, log: Log) -> tuple[Any, ...]:
        if not isinstance(raw, dict):
            raise expected(
                "a mapping of names", raw, "write `name: ...`, without a dash"
            )
        read = []
        for name, given in raw.items():
            if self.variants and self.is_several(given):
                for position, variant in enumerate(given):
                    read.append(
                        self._read_one(name, variant, place.at(name, position), log)
                    )
            else:
                read.append(self._read_one(name, given, place.at(name), log))
        return tuple(read)

    def write(self, value: Any) -> object:
        grouped: dict[str, list[object]] = {}
        for node in value:
            grouped.setdefault(node.name, []).append(self.form.write(node))
        return {
            name: all_[0] if len(all_) == 1 else all_ for name, all_ in grouped.items()
        }

    def long_form(self, written: Any) -> Any:
        return {name: self.form.long_form(one) for name, one in written.items()}

    def schema(self) -> Schema:
        one = self.form.schema()
        if self.variants:
            one = {"anyOf": [one, {"type": "array", "items": one}]}
        return {"type": "object", "additionalProperties": one}

    def is_several(self, raw: object) -> bool:
        """Whether it is a list of forms, and not one form whose short form is a list."""
        return isinstance(raw, list) and any(
            isinstance(variant, dict) and "targets" in variant for variant in raw
        )


class NamedList(_Named):
    """`[{name: form}, ...]`, for members whose order is part of the ABI."""

    def read(self, raw: object, place: Place, log: Log) -> tuple[Any, ...]:
        if not isinstance(raw, list):
            raise expected(
                "a list", raw, "order matters here: start each entry with `- `"
            )
        read = []
        for position, entry in enumerate(raw):
            if not isinstance(entry, dict) or len(entry) != 1:
                log.error(
                    place.at(position),
                    f"{self.form.what} is a mapping with one key, its name",
                    "write `- name: ...`, and indent its keys further than the name",
                )
                continue
            ((name, given),) = entry.items()
            read.append(self._read_one(name, given, place.at(position, name), log))
        return tuple(read)

    def write(self, value: Any) -> object:
        return [{node.name: self.form.write(node)} for node in value]

    def long_form(self, written: Any) -> Any:
        return [
            {"name": name, **self.form.long_form(one)}
            for entry in written
            for name, one in entry.items()
        ]

    def schema(self) -> Schema:
        entry = {
            "type": "object",
            "minProperties": 1,
            "maxProperties": 1,
            "additionalProperties": self.form.schema(),
        }
        return {"type": "array", "items": entry}
