"""Records that are written inside a field.

Each becomes an item that is named after the field.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.items import Field, Item, Record
from bindsmith.model.types import Array, Named, Type
from bindsmith.readers.documents.forms import Form, Key, NamedList
from bindsmith.readers.documents.shapes import INTEGER, Invalid, Schema
from bindsmith.readers.native.values import QualifiedForm

_DEEPEST = 24


class _InlineField(Field, frozen=True, kw_only=True):
    record: Record
    count: int | None = None


class FieldForm(QualifiedForm):
    """A field has a `type`, or its own members under `struct` or `union`."""

    def __init__(self, keys: Mapping[str, Key], packing: Mapping[str, Key]) -> None:
        super().__init__({}, "a field", dict(keys), short="type")
        self.list = NamedList(self, _make_field)
        self._inline = Form(
            "a field with an inner record",
            {
                "struct": Key(self.list, "The members of an inner struct."),
                "union": Key(self.list, "The members of an inner union."),
                "count": Key(INTEGER, "Makes it an array of this many."),
                **packing,
                **{name: keys[name] for name in ("anonymous", "doc", "deprecated")},
            },
        )

    def read(self, raw: object, place: Place, log: Log) -> dict[str, Any]:
        if not isinstance(raw, dict) or not ("struct" in raw or "union" in raw):
            return super().read(raw, place, log)
        if "struct" in raw and "union" in raw:
            raise Invalid("a field is a `struct` or a `union`, not both", "remove one")
        if len(place.steps) > 3 * _DEEPEST:
            raise Invalid("records are nested too deeply", "give the inner ones names")
        read = self._inline.read(raw, place, log)
        packing = {k: read.pop(k) for k in ("pack", "packed", "align") if k in read}
        fields = read.pop("struct", ()) or read.pop("union", ())
        read.pop("union", None)
        record = Record(
            name="",
            place=place,
            fields=fields,
            union="union" in raw,
            nested=True,
            **packing,
        )
        return {**read, "record": record}

    def schema(self) -> Schema:
        return {"$ref": "#/$defs/field"}

    def definition(self) -> Schema:
        """The definition that `schema` refers to.

        It needs a reference, because fields can nest.
        """
        inline = self._inline.schema() | {"type": "object"}
        inline["oneOf"] = [{"required": ["struct"]}, {"required": ["union"]}]
        return {"anyOf": [*super().schema()["anyOf"], inline]}


def _make_field(**attributes: Any) -> Field:
    if "record" in attributes:
        return _InlineField(type=Named(""), **attributes)
    return Field(**attributes)


def hoist_inner_records(items: list[Item]) -> list[Item]:
    owners = {item.name: "" for item in items}
    return [hoisted for item in items for hoisted in _hoist(item, owners)]


def _hoist(item: Item, owners: dict[str, str]) -> Iterator[Item]:
    if not isinstance(item, Record) or not any(
        isinstance(f, _InlineField) for f in item.fields
    ):
        yield item
        return
    fields = []
    for field in item.fields:
        if isinstance(field, _InlineField):
            # Definitions of one record for different targets share their inner names.
            owner, name = f"{item.name}.{field.name}", f"{item.name}_{field.name}"
            while owners.setdefault(name, owner) != owner:
                name += "_"
            inner = replace(
                field.record, name=name, module=item.module, targets=item.targets
            )
            yield from _hoist(inner, owners)
            type_: Type = Named(name, item.module)
            field = Field(
                name=field.name,
                type=type_ if field.count is None else Array(type_, field.count),
                anonymous=field.anonymous,
                doc=field.doc,
                deprecated=field.deprecated,
                place=field.place,
            )
        fields.append(field)
    yield replace(item, fields=tuple(fields))
