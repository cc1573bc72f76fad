"""Views of structs and unions, and of the assertions that hold them to their layout."""

from collections.abc import Iterator, Set

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.c.conditions import exact_condition
from bindsmith.backends.c.context import Context
from bindsmith.backends.c.names import keyword_of
from bindsmith.backends.c.text import comment, deprecation
from bindsmith.backends.naming import Scope
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import Array, Type
from bindsmith.passes.layout import RecordLayout

#: A field's comment and declaration, or else the body of an anonymous struct or union.
Member = tuple[str, str, "Body | None"]
#: A condition, a size, an alignment and the offset of each member.
LayoutView = tuple[str, int, int, list[tuple[str, int]]]


class Body(Struct, gc=False):
    #: `struct` or `union`, with attributes.
    head: str
    #: What `#pragma pack` takes, where it differs from that of the enclosing record.
    pack: str | None
    members: list[Member]


class RecordView(Struct, gc=False):
    name: str
    #: `struct NAME` or `union NAME`.
    type: str
    doc: str
    body: Body
    layouts: list[LayoutView]
    #: gcc may put its bit-fields elsewhere, which no assertion of offsets would show.
    gcc_differs: bool


def record_views(context: Context, record: Record) -> Iterator[tuple[str, RecordView]]:
    """One view, unless an anonymous member has a definition for each target."""
    targets = context.package.targets_of(record)
    variants = [targets]
    if any(_may_vary(context, field) for field in record.fields if field.anonymous):

        def inlined(target: Target) -> tuple[int, ...]:
            return tuple(map(id, _shown_fields(context, record, target)))

        variants = list(group_targets(targets, inlined).values())
    for served in variants:
        yield context.condition(served), _Builder(context, record, served).view()


def member_names(context: Context, record: Record, target: Target) -> dict[int, str]:
    """By the identity of each field that has a name, those that show through too."""
    builder = _Builder(context, record, (target,))
    builder.view()
    return builder.member_names


def _may_vary(context: Context, field: Field) -> bool:
    """Whether what shows through an anonymous field may depend on the target."""
    inner = context.index.item_behind(field.type)
    return context.varies(field.type) or (
        type(inner) is Record and any(field.anonymous for field in inner.fields)
    )


def _inlined(context: Context, field: Field, target: Target) -> Record | None:
    """The record whose members show through a field."""
    if not field.anonymous or field.bits is not None or field.align or field.packed:
        return None
    item = context.index.item_behind(field.type, target)
    return item if type(item) is Record else None


def _shown_fields(context: Context, record: Record, target: Target) -> list[Field]:
    shown = []
    for field in record.fields:
        if field.anonymous and (inner := _inlined(context, field, target)):
            shown += _shown_fields(context, inner, target)
        else:
            shown.append(field)
    return shown


class _Builder:
    def __init__(self, context: Context, record: Record, targets: Targets) -> None:
        self._context = context
        self._record = record
        self._targets = targets
        self._name = context.names.of_type(record)
        shown = _shown_fields(context, record, targets[0])
        wanted, names = {field.name for field in shown}, context.names
        self._scope = Scope(names.reserved_for_members, wanted)
        #: In most records no name has to change.
        self._are_free = not (
            len(wanted) < len(shown)
            or self._name in wanted
            or names.reserved_for_members.among(wanted)
        )
        escaped = () if self._are_free else [name + "_" for name in wanted]
        self._hidden: Set[str] = names.types.intersection([*wanted, *escaped])
        #: Of the members that have an offset, in order.
        self._addressable: list[str] = []
        self._inner: list[Record] = []
        self.member_names: dict[int, str] = {}

    def view(self) -> RecordView:
        record = self._record
        body = self._body(record, None, "    ")
        layouts = [
            (
                exact_condition(served),
                size,
                align,
                list(zip(self._addressable, offsets, strict=True)),
            )
            for (size, align, offsets), served in self._layouts().items()
        ]
        type_ = f"{keyword_of(record)} {self._name}"
        gcc_differs = record.pack is not None and any(
            field.bits is not None and (field.align or 1) > record.pack
            for field in record.fields
        )
        doc = comment(record.doc)
        return RecordView(self._name, type_, doc, body, layouts, gcc_differs)

    def _body(self, record: Record, outer_pack: int | None, indent: str) -> Body:
        members: list[Member] = []
        for field in record.fields:
            doc = field.doc and comment(field.doc, indent)
            if field.anonymous and (
                inner := _inlined(self._context, field, self._targets[0])
            ):
                self._inner.append(inner)
                members.append(
                    (doc, "", self._body(inner, record.pack, indent + "    "))
                )
            else:
                members.append((doc, self._declaration(record, field), None))
        if all(map(self._takes_no_room, record.fields)):
            filler = self._scope.invent("bindsmith_empty_")
            members.append(("", f"char {filler}[BINDSMITH_EMPTY_SIZE]", None))
        pack = None if record.pack == outer_pack else str(record.pack or "")
        return Body(keyword_of(record) + _attributes(record), pack, members)

    def _declaration(self, record: Record, field: Field) -> str:
        if field.bits is not None:
            name = "" if field.anonymous else self._claim(record, field) + " "
            if field.anonymous:
                # C++ takes no qualifier here, and nothing can reach these bits.
                plain = self._context.index.unqualified(field.type)
                field = replace(field, type=plain, qualifiers=())
            text = f"{self._declare(record, field, field.type, name)}: {field.bits}"
            return text + _attributes(field) + deprecation(field.deprecated)
        name = self._claim(record, field)
        self._addressable.append(name)
        if field.anonymous:
            self._context.skip(
                f"{self._record.name}.{field.name}",
                "an anonymous member cannot be packed or aligned, so it keeps its name",
                self._record,
            )
        type_ = self._context.index.unalias(field.type, self._targets[0])
        if type(type_) is Array and type_.length is None:
            # C wants a named member before a flexible array, and none after it.
            is_flexible = not record.union and field is record.fields[-1]
            is_flexible &= any(
                not (other.anonymous or self._takes_no_room(other))
                for other in record.fields
            )
            length = "BINDSMITH_FLEXIBLE" if is_flexible else "0"
            qualifiers = self._context.index.qualifiers(field.type, field.qualifiers)
            whole = replace(field, qualifiers=qualifiers)
            text = self._declare(record, whole, type_.element, f"{name}[{length}]")
        else:
            text = self._declare(record, field, field.type, name)
        if field.packed or field.align or field.deprecated is not None:
            return text + _attributes(field) + deprecation(field.deprecated)
        return text

    def _declare(self, record: Record, field: Field, type_: Type, name: str) -> str:
        return self._context.types.declare_qualified(
            type_,
            field.qualifiers,
            name,
            self._hidden,
            plain_atomic=record is not self._record or record.packed or field.packed,
        )

    def _claim(self, record: Record, field: Field) -> str:
        if self._are_free:
            name = field.name
        # In C++ a member of an anonymous union may not have the name of its class.
        elif record is not self._record and field.name == self._name:
            name = self._scope.invent(field.name + "_")
        else:
            name = self._scope.claim(field.name)
        self.member_names[id(field)] = name
        return name

    def _takes_no_room(self, field: Field) -> bool:
        type_ = self._context.index.unalias(field.type, self._targets[0])
        while type(type_) is Array and type_.length:
            type_ = self._context.index.unalias(type_.element, self._targets[0])
        return field.bits == 0 or type(type_) is Array

    def _layouts(self) -> dict[tuple[int, int, tuple[int, ...]], Targets]:
        """Each size, alignment and list of offsets, with the targets that have it."""
        on_targets, targets = self._context.package.layouts.on_targets, self._targets
        records = (self._record, *self._inner)
        # For each target, the layout of the record and of each that shows through it.
        columns = zip(*[on_targets(record, targets) for record in records], strict=True)
        known: dict[object, tuple[int, int, tuple[int, ...]]] = {}
        served: dict[tuple[int, int, tuple[int, ...]], Targets] = {}
        for target, own in zip(targets, columns, strict=True):
            found = known.get(own)
            if found is None:
                offsets = self._offsets(self._record, iter(own), 0)
                found = known[own] = own[0].size, own[0].align, tuple(offsets)
            served[found] = (*served.get(found, ()), target)
        return served

    def _offsets(
        self, record: Record, layouts: Iterator[RecordLayout], start: int
    ) -> list[int]:
        offsets = []
        for field, bit in zip(record.fields, next(layouts).bit_offsets, strict=True):
            if field.anonymous and (
                inner := _inlined(self._context, field, self._targets[0])
            ):
                offsets += self._offsets(inner, layouts, start + bit // 8)
            elif field.bits is None:
                offsets.append(start + bit // 8)
        return offsets


def _attributes(node: Record | Field) -> str:
    packed = " BINDSMITH_PACKED" if node.packed else ""
    return f"{packed} BINDSMITH_ALIGNED({node.align})" if node.align else packed
