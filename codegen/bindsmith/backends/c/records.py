"""Views of structs and unions, and of the assertions that check their layouts."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.c.conditions import known_condition
from bindsmith.backends.c.context import Context
from bindsmith.backends.c.docs import doc_of
from bindsmith.backends.c.names import keyword_of
from bindsmith.backends.c.types import Spelling
from bindsmith.backends.naming import Scope, claim_all
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target, Targets, group_targets, shared_targets
from bindsmith.model.types import Array, Type
from bindsmith.passes.layout import RecordLayout

_FILLER = Spelling("BINDSMITH_EMPTY(", ")")


class Member(Struct, frozen=True, kw_only=True, gc=False):
    """A field. An unnamed bit-field has an empty name."""

    is_body: ClassVar[bool] = False
    name: str
    type: Spelling
    doc: str = ""
    deprecated: str | None = None
    bits: int | None = None
    packed: bool = False
    align: int | None = None
    #: Whether it is the macro that fills an empty record. That macro has its own semicolon.
    is_filler: bool = False


class Body(Struct, frozen=True, kw_only=True, gc=False):
    """A record's definition, or an anonymous struct or union within one."""

    is_body: ClassVar[bool] = True
    keyword: str
    doc: str
    packed: bool
    align: int | None
    #: What `#pragma pack` takes, where it differs from that of the enclosing record.
    pack: str | None
    members: list["Member | Body"]


class LayoutView(Struct, frozen=True, gc=False):
    condition: str
    #: `struct NAME` or `union NAME`.
    type: str
    size: int
    align: int
    #: The offset of each member that is not a bit-field, by name.
    offsets: dict[str, int]


class RecordView(Struct, frozen=True, gc=False):
    condition: str
    name: str
    body: Body
    layouts: list[LayoutView]


class _Extent(Struct, frozen=True, gc=False):
    size: int
    align: int
    offsets: tuple[int, ...]


def record_views(context: Context, record: Record) -> Iterator[RecordView]:
    """A record's views: one, or more if an anonymous member differs between targets."""
    targets = context.package.targets_of(record)

    def shown(target: Target) -> tuple[int, ...]:
        return tuple(map(id, _shown_fields(context, record, target)))

    varies = _may_show_other_fields(context, record)
    for served in group_targets(targets, shown).values() if varies else [targets]:
        yield _Builder(context, record, served).view()


def _may_show_other_fields(context: Context, record: Record) -> bool:
    """Whether an anonymous member, at any depth, has more than one definition."""
    for field in record.fields:
        if field.anonymous:
            if context.varies(field.type):
                return True
            inner = context.index.item_behind(field.type)
            if type(inner) is Record and _may_show_other_fields(context, inner):
                return True
    return False


def member_names(context: Context, record: Record, target: Target) -> dict[int, str]:
    """The C name of each named field by its `id`, including the fields of anonymous members."""
    fields = _named_fields(context, record, target)
    names = _claim(context, record, fields)
    return dict(zip(map(id, fields), names, strict=True))


def _inlined(context: Context, field: Field, target: Target) -> Record | None:
    """The record that a field declares inline, if the field can be an anonymous member."""
    if not field.anonymous or field.bits is not None or field.align or field.packed:
        return None
    item = context.index.item_behind(field.type, target)
    return item if type(item) is Record else None


def _shown_fields(context: Context, record: Record, target: Target) -> list[Field]:
    shown = []
    for field in record.fields:
        if inner := _inlined(context, field, target):
            shown += _shown_fields(context, inner, target)
        else:
            shown.append(field)
    return shown


def _named_fields(context: Context, record: Record, target: Target) -> list[Field]:
    shown = _shown_fields(context, record, target)
    return [field for field in shown if field.bits is None or not field.anonymous]


def _claim(context: Context, record: Record, fields: list[Field]) -> list[str]:
    """Name the fields. In C++, a member of an anonymous union may not be named like its class."""
    wanted, tag = [field.name for field in fields], context.names.of_type(record)
    if tag not in wanted:
        return claim_all(wanted, context.names.reserved_for_members)
    scope = Scope(context.names.reserved_for_members, wanted)
    return [
        (
            scope.invent(tag + "_")
            if field.name == tag and not any(field is own for own in record.fields)
            else scope.claim(field.name)
        )
        for field in fields
    ]


class _Builder:
    def __init__(self, context: Context, record: Record, targets: Targets) -> None:
        self._context = context
        self._record = record
        self._targets = targets
        self._name = context.names.of_type(record)
        fields = _named_fields(context, record, targets[0])
        names = _claim(context, record, fields)
        self._names = iter(names)
        self._fillers = Scope(context.names.reserved_for_members, names)
        self._hidden = context.names.types.intersection(names)
        #: The names of the members that have an offset, in order.
        self._addressable = [
            name
            for name, field in zip(names, fields, strict=True)
            if field.bits is None
        ]
        self._inner: list[Record] = []

    def view(self) -> RecordView:
        record = self._record
        body = self._body(record, doc_of(record), outer_pack=None)
        condition = self._context.condition(self._targets)
        return RecordView(condition, self._name, body, self._layouts())

    def _body(self, record: Record, doc: str, outer_pack: int | None) -> Body:
        members: list[Member | Body] = []
        for field in record.fields:
            if inner := _inlined(self._context, field, self._targets[0]):
                self._inner.append(inner)
                members.append(self._body(inner, doc_of(field), record.pack))
            else:
                members.append(self._member(record, field))
        if all(map(self._takes_no_room, record.fields)):
            filler = self._fillers.invent("bindsmith_empty_")
            members.append(Member(name=filler, type=_FILLER, is_filler=True))
        return Body(
            keyword=keyword_of(record),
            doc=doc,
            packed=record.packed,
            align=record.align,
            pack=None if record.pack == outer_pack else str(record.pack or ""),
            members=members,
        )

    def _member(self, record: Record, field: Field) -> Member:
        if field.anonymous and field.bits is not None:
            # C++ takes no qualifier here, and nothing can reach these bits.
            plain = self._context.index.unqualified(field.type)
            name, field = "", replace(field, type=plain, qualifiers=())
        else:
            name = next(self._names)
        if field.anonymous and field.bits is None:
            self._context.skip(
                f"{self._record.name}.{field.name}",
                "an anonymous member cannot be packed or aligned, so it keeps its name",
                self._record,
            )
        return Member(
            name=name,
            type=self._type(record, field),
            doc=doc_of(field),
            deprecated=field.deprecated,
            bits=field.bits,
            packed=field.packed,
            align=field.align,
        )

    def _type(self, record: Record, field: Field) -> Spelling:
        index = self._context.index
        type_ = index.unalias(field.type, self._targets[0])
        if type(type_) is not Array or type_.length is not None:
            return self._spell(record, field, field.type)
        # C wants a named member before a flexible array, and none after it.
        is_flexible = not record.union and field is record.fields[-1]
        is_flexible &= any(
            not (other.anonymous or self._takes_no_room(other))
            for other in record.fields
        )
        length = "BINDSMITH_FLEXIBLE" if is_flexible else "0"
        whole = replace(
            field, qualifiers=index.qualifiers(field.type, field.qualifiers)
        )
        element = self._spell(record, whole, type_.element)
        return Spelling(element.before, f"[{length}]{element.after}")

    def _spell(self, record: Record, field: Field, type_: Type) -> Spelling:
        return self._context.types.qualified(
            type_,
            field.qualifiers,
            self._hidden,
            plain_atomic=record is not self._record or record.packed or field.packed,
        )

    def _takes_no_room(self, field: Field) -> bool:
        type_ = self._context.index.unalias(field.type, self._targets[0])
        while type(type_) is Array and type_.length:
            type_ = self._context.index.unalias(type_.element, self._targets[0])
        return field.bits == 0 or type(type_) is Array

    def _layouts(self) -> list[LayoutView]:
        """The record's layouts: one for each group of targets that agree on it."""
        layouts, targets = self._context.package.layouts, self._targets
        served: dict[_Extent, Targets] = {}
        for some in self._alike():
            # These are the layouts of the record and of its anonymous members.
            position = targets.index(some[0])
            each = [
                layouts.on_targets(r, targets)[position]
                for r in (self._record, *self._inner)
            ]
            offsets = self._offsets(self._record, iter(each), 0)
            extent = _Extent(each[0].size, each[0].align, tuple(offsets))
            served[extent] = served.get(extent, ()) + some
        api = self._context.package.api
        return [
            LayoutView(
                known_condition(api.name, some, api.targets),
                f"{keyword_of(self._record)} {self._name}",
                extent.size,
                extent.align,
                dict(zip(self._addressable, extent.offsets, strict=True)),
            )
            for extent, some in served.items()
        ]

    def _alike(self) -> list[Targets]:
        """Group the targets that agree on the layouts of the record and its anonymous members."""
        distinct, targets = self._context.package.layouts.distinct, self._targets
        groups = [some for _, some in distinct(self._record, targets)]
        for inner in self._inner:
            others = [some for _, some in distinct(inner, targets)]
            shared = (shared_targets(a, b) for a in groups for b in others)
            groups = list(filter(None, shared))
        return groups

    def _offsets(
        self, record: Record, layouts: Iterator[RecordLayout], start: int
    ) -> list[int]:
        offsets = []
        for field, bit in zip(record.fields, next(layouts).bit_offsets, strict=True):
            if inner := _inlined(self._context, field, self._targets[0]):
                offsets += self._offsets(inner, layouts, start + bit // 8)
            elif field.bits is None:
                offsets.append(start + bit // 8)
        return offsets
