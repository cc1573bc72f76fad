"""The view of a struct or a union."""

from typing import ClassVar

from msgspec import Struct

from bindsmith.backends.python.constants import literal
from bindsmith.backends.python.context import Context, selectors
from bindsmith.backends.python.docs import doc_of
from bindsmith.backends.python.fields import (
    Fields,
    FieldView,
    OtherView,
    PaddingField,
    is_volatile_bits,
)
from bindsmith.backends.python.parts import Definition
from bindsmith.backends.python.types import NO_ATOMICS
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Targets
from bindsmith.passes.defaults import default_values
from bindsmith.passes.storage import BitRun, Member, Storage, storage_by_target


class LayoutView(Struct, frozen=True, gc=False):
    """The C compiler's layout on some targets, which the runtime checks its own against."""

    on: str
    size: int
    align: int
    offsets: list[int]
    #: The scalars of its stand-in, if it is passed by value.
    passed: str


class RecordView(Struct, frozen=True, kw_only=True):
    kind: ClassVar[str] = "record"
    name: str
    doc: str
    is_union: bool
    fields: list[FieldView]
    pack: int | None
    align: int | None
    #: The field that starts as the record's size.
    size_field: str
    #: The literal of each other field's default.
    values: dict[str, str]
    #: The fields that a call checks, or follows to other records.
    with_lengths: list[str]
    views: list[OtherView]
    layouts: list[LayoutView]


def record_definitions(record: Record, context: Context) -> list[Definition]:
    """One for each way in which the targets store it."""
    for field in record.fields if record.name in context.index.qualified else ():
        if reason := _limit(field, context):
            context.skip(f"{record.name}.{field.name}", reason, context.targets(record))
    fields, package = Fields(record, context), context.package
    names, checked = fields.names, package.model.fields_with_lengths.get(id(record), ())
    with_lengths = [] if package.raw else [names[field.name] for field in checked]
    values = {names[f.name]: literal(v, context) for f, v in default_values(record)}
    definitions = []
    for targets, storage in storage_by_target(
        record, package.layouts, package.api.targets
    ):
        stored = _field_views(storage, fields, context)
        sized = (names[f.name] for f in record.fields if f.default == "sizeof")
        view = RecordView(
            name=context.names.of(record),
            doc=doc_of(record),
            is_union=record.union,
            fields=stored,
            pack=storage.pack,
            align=storage.align,
            size_field=next(sized, ""),
            values=values,
            with_lengths=with_lengths,
            views=fields.views(stored),
            layouts=_layouts(record, targets, context),
        )
        definitions.append(Definition("types", view, targets, 8 + 2 * len(view.fields)))
    return definitions


def _limit(field: Field, context: Context) -> str:
    """What Python cannot do with a volatile or an atomic field."""
    if is_volatile_bits(field, context) and not field.anonymous:
        return "it is a volatile bit-field, which ctypes cannot access as C does"
    is_atomic = "atomic" in context.index.qualifiers(field.type, field.qualifiers)
    return NO_ATOMICS if is_atomic else ""


def _field_views(storage: Storage, fields: Fields, context: Context) -> list[FieldView]:
    views: list[FieldView] = []
    for position, part in enumerate(storage.parts):
        if isinstance(part, Member):
            views.append(fields.stored(part.field))
            continue
        bits = part.fields if isinstance(part, BitRun) else ()
        run = fields.unused(f"_{'bits' if bits else 'padding'}_{position}")
        views.append(PaddingField(run, "", "", part.size))
        views += [
            fields.bits(b, run) for b in bits if not is_volatile_bits(b.field, context)
        ]
    return [*views, *fields.inner()]


def _layouts(record: Record, targets: Targets, context: Context) -> list[LayoutView]:
    layouts = context.package.layouts.on_targets(record, targets)
    stand_ins = context.shared.passing.stand_ins(record, targets)
    served: dict[tuple[int, int, tuple[int, ...], str], Targets] = {}
    for target, layout in zip(targets, layouts, strict=True):
        facts = layout.size, layout.align, layout.bit_offsets, stand_ins.get(target, "")
        served[facts] = (*served.get(facts, ()), target)
    return [
        LayoutView(selectors(where), size, align, _offsets(record, bits), passed)
        for (size, align, bits, passed), where in served.items()
    ]


def _offsets(record: Record, bit_offsets: tuple[int, ...]) -> list[int]:
    pairs = zip(record.fields, bit_offsets, strict=True)
    return [bits // 8 for field, bits in pairs if field.bits is None]
