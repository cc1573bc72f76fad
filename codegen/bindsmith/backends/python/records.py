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
from bindsmith.backends.python.holders import VariantView, owned_fields, variant_view
from bindsmith.backends.python.parts import Definition
from bindsmith.backends.python.types import NO_ATOMICS
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import Array
from bindsmith.passes.defaults import default_values
from bindsmith.passes.storage import BitRun, Member, Storage, storage_by_target


class LayoutView(Struct, frozen=True, gc=False):
    """The C compiler's layout on some targets, which the runtime checks its own against."""

    on: str
    size: int
    align: int
    offsets: list[int]
    #: The fields of its stand-in, if it is passed by value. See `stand_ins.py`.
    passed: str


class RecordView(Struct, frozen=True, kw_only=True):
    kind: ClassVar[str] = "record"
    name: str
    doc: str
    is_union: bool
    fields: list[FieldView]
    pack: int | None
    align: int | None
    #: The field whose default is the record's size.
    size_field: str
    #: The literal of each other field's default.
    values: dict[str, str]
    #: The fields whose lengths a call checks, or that lead to records with lengths.
    with_lengths: list[str]
    views: list[OtherView]
    layouts: list[LayoutView]
    #: Whether its layout relies on facts about the target, so that an unknown target refuses
    #: it.
    is_computed: bool
    variant: VariantView | None
    #: The destructor of each field that a result owns.
    owned: dict[str, str]

    @property
    def base(self) -> str:
        if self.variant or self.owned:
            return "Variant" if self.variant else "Holder"
        return "Union" if self.is_union else "Structure"


def record_definitions(record: Record, context: Context) -> list[Definition]:
    """A record's definitions: one for each group of targets that store it alike."""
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
            is_computed=_is_computed(record, storage, targets[0], context),
            variant=variant_view(record, fields, context),
            owned=owned_fields(record, fields, context),
        )
        definitions.append(Definition("types", view, targets, 8 + 2 * len(view.fields)))
    return definitions


def _limit(field: Field, context: Context) -> str:
    """What to report about a volatile or atomic field, or an empty string."""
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
    """A record's layouts. The commonest is last, and serves all the remaining targets."""
    stand_ins = context.shared.passing.stand_ins(record, targets)
    found = []
    for layout, alike in context.package.layouts.distinct(record, targets):
        by_runs = group_targets(alike, stand_ins.get) if stand_ins else {None: alike}
        found += [(some, layout, runs or "") for runs, some in by_runs.items()]
    found.sort(key=lambda each: len(each[0]))
    among = context.package.api.targets
    return [
        LayoutView(
            "" if some is found[-1][0] else selectors(some, among),
            layout.size,
            layout.align,
            _offsets(record, layout.bit_offsets),
            passed,
        )
        for some, layout, passed in found
    ]


def _is_computed(
    record: Record, storage: Storage, target: Target, context: Context
) -> bool:
    """Whether ctypes alone might lay out or pass a record wrongly on an unknown target."""
    if storage.align or any(type(part) is not Member for part in storage.parts):
        return True
    if any(context.shared.needs_target_table(field.type) for field in record.fields):
        return True
    if not context.shared.passing.stand_ins(record, (target,)):
        return False
    held = context.package.by_value.of(record, target).records
    unalias = context.index.unalias
    return any(
        inner.union
        or inner.pack
        or any(type(unalias(field.type)) is Array for field in inner.fields)
        for _, inner in held
    )


def _offsets(record: Record, bit_offsets: tuple[int, ...]) -> list[int]:
    pairs = zip(record.fields, bit_offsets, strict=True)
    return [bits // 8 for field, bits in pairs if field.bits is None]
