"""Views of a tagged union's fields as its owner shows them, with each pointer marked as held.

The owner frees those pointers. If it showed them bare, code that frees them too would compile.
"""

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.records import FieldView, field_names, plain_record_view
from bindsmith.backends.rust.shapes import Shape
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Targets
from bindsmith.passes.calls.plain_data import PlainData
from bindsmith.passes.storage import Member


class FieldsView(Struct, frozen=True, gc=False):
    """A record with the layout of `record`, which is a tagged union or is anonymous in one."""

    cfg: str
    name: str
    record: str
    is_union: bool
    is_copy: bool
    repr: list[str]
    fields: list[FieldView]


def fields_type(unit: Unit, record: Record) -> str:
    return unit.spell.twin(record, "Fields")


def fields_views(unit: Unit, unions: list[Record]) -> list[FieldsView]:
    """The views for these tagged unions of one module, and for their anonymous records."""
    records = unit.crate.modules.of_kind(unit.module, Record) if unions else []
    own = {record.name for record in records if not record.rust_type}
    names = [union.name for union in unions]
    for name in names:
        fields = [f for record in records if record.name == name for f in record.fields]
        names += {_inner(unit, field) for field in fields} & own - {*names}
    return [
        _view(unit, record, shape, targets, names)
        for record in records
        if record.name in names
        for shape, targets in unit.crate.shapes.of(record)
    ]


def _inner(unit: Unit, field: Field) -> str:
    """The name of the record that an anonymous field is, if it is one."""
    item = unit.index.item_behind(field.type) if field.anonymous else None
    return item.name if type(item) is Record else ""


def _view(
    unit: Unit, record: Record, shape: Shape, targets: Targets, mirrored: list[str]
) -> FieldsView:
    plain, plain_data = plain_record_view(unit, record, shape, targets), PlainData(
        unit.index
    )
    parts = dict(zip(field_names(record, shape)[1], shape.parts, strict=True))
    fields = []
    for view in plain.fields:
        part, type_ = parts.get(view.name), view.type
        if type(part) is Member and part.field.type not in plain_data:
            inner = unit.index.item_behind(part.field.type, targets[0])
            is_mirrored = type(inner) is Record and inner.name in mirrored
            # A member inside a wrapper, such as `Unaligned`, is held whole.
            if is_mirrored and type_ == unit.spell(part.field.type):
                assert type(inner) is Record
                type_ = fields_type(unit, inner)
            else:
                type_ = f"{unit.spell.runtime('Held')}<{type_}>"
        fields.append(replace(view, type=type_))
    return FieldsView(
        unit.cfg(targets),
        fields_type(unit, record),
        plain.name,
        record.union,
        "Copy" in plain.derives,
        plain.repr,
        fields,
    )
