"""Views of the methods that read and write an array field as text."""

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.records import accessor_names, member_path
from bindsmith.model.items import Record
from bindsmith.model.types import Array
from bindsmith.passes.text_arrays import text_array_of


class TextField(Struct, frozen=True, gc=False):
    name: str
    getter: str
    setter: str
    unit: str
    length: int


class TextRecord(Struct, frozen=True, gc=False):
    cfg: str
    name: str
    #: The name of each setter's parameter.
    text: str
    fields: list[TextField]


def text_records(unit: Unit) -> list[TextRecord]:
    """The records that have text fields. Unions are left out: their bytes may be uninitialised."""
    views = []
    for record, targets in unit.each(Record):
        arrays = [f for f in record.fields if f.string and text_array_of(f, unit.index)]
        if not arrays or record.union or record.rust_type:
            continue
        unit.runtime.use("text_fields")
        scope = Scope({n for pair in accessor_names(record).values() for n in pair}, ())
        fields = []
        for field in arrays:
            array, encoding = unit.index.unalias(field.type), text_array_of(
                field, unit.index
            )
            assert type(array) is Array and array.length and encoding
            fields.append(
                TextField(
                    member_path(unit, record, field, targets[0]).removesuffix(".0"),
                    scope.invent(f"{field.name}_text"),
                    scope.invent(f"set_{field.name}_text"),
                    unit.spell.code_unit(encoding),
                    array.length,
                )
            )
        name, text = unit.spell.item(record), unit.names.local("text")
        views.append(TextRecord(unit.cfg(targets), name, text, fields))
    return views
