"""Views of a record's fields. The template of a record picks its line by `kind`."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.python.buffers import spelled_size
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.docs import doc_of
from bindsmith.backends.python.hints import ANY, Hints
from bindsmith.backends.python.reserved import field_names
from bindsmith.backends.python.types import LIMITS, TEXT_POINTERS
from bindsmith.model.items import Field, Record
from bindsmith.model.names import unused_name
from bindsmith.model.types import VOID, Array, Pointer, Primitive, Type
from bindsmith.passes.calls.pointees import has_fixed_size, interface_of, plain_pointer
from bindsmith.passes.chains import heads_of
from bindsmith.passes.storage import BitField
from bindsmith.passes.tags import tagged
from bindsmith.passes.text_arrays import text_array_of


class FieldView(Struct, frozen=True, gc=False):
    kind: ClassVar[str]
    name: str
    doc: str
    hint: str


class PlainField(FieldView, frozen=True):
    kind = "plain"
    ctype: str
    is_text: bool


class PaddingField(FieldView, frozen=True):
    kind = "padding"
    size: int


class BitsField(FieldView, frozen=True):
    kind = "bits"
    ctype: str
    #: The name of the padding field that stores its bits.
    run: str
    shift: int
    width: int


class CountedField(FieldView, frozen=True):
    """A pointer with a length, or a flexible array with or without one."""

    kind = "counted"
    ctype: str
    length: str | int | None
    in_bytes: bool
    is_flexible: bool
    cursor: str


class ComputedField(FieldView, frozen=True):
    kind = "computed"
    ctype: str
    #: The expression for its length, in which `self` is its record.
    length: str


class ObjectField(FieldView, frozen=True):
    kind = "object"
    interface: str


class InnerField(FieldView, frozen=True):
    """A field of an anonymous member, which is also an attribute of the outer record."""

    kind = "inner"
    holder: str
    original: str


class Case(Struct, frozen=True):
    tag: int
    #: The payload's class. It is empty for a case whose pointer is null.
    payload: str


class TaggedField(FieldView, frozen=True):
    kind = "tagged"
    tag: str
    cases: list[Case]


class ChainField(FieldView, frozen=True):
    kind = "chain"
    #: The structs that may head a chain that this field's record is in.
    heads: list[str]


class OtherView(Struct, frozen=True):
    """An extra attribute for a field: its `text`, or the part `done` or `left` at its cursor."""

    name: str
    field: str
    part: str


def is_volatile_bits(field: Field, context: Context) -> bool:
    qualifiers = context.index.qualifiers(field.type, field.qualifiers)
    return field.bits is not None and bool(qualifiers)


class Fields:
    """Makes the views of one record's fields."""

    def __init__(self, record: Record, context: Context) -> None:
        self._record, self._context, self._index = record, context, context.index
        self.names = field_names(record)
        self._inner = self._inner_fields()
        self._hints: Hints = context.hints.within([*self.names.values(), *self._inner])

    def stored(self, field: Field) -> FieldView:
        """The view of a field that is not a bit-field. Most come from a cache, by type."""
        if field.tag or field.chain or field.length or field.byte_length:
            return self._stored(field)
        if field.computed_length:
            return self._stored(field)
        key = field.type, field.qualifiers, field.string, self._hints
        known = self._context.shared.fields
        view = known.get(key) or known.setdefault(key, self._stored(field))
        return replace(view, name=self.names[field.name], doc=doc_of(field))

    def _stored(self, field: Field) -> FieldView:
        context, type_ = self._context, field.type
        common = self.names[field.name], doc_of(field), self._hint(field)
        if self._is_tagged(field):
            return TaggedField(*common, *self._cases())
        if field.chain and self._is_converted(field):
            heads = heads_of(self._record, self._index)
            return ChainField(*common, [context.types.item(head) for head in heads])
        ctype = context.types.qualified(type_, field.qualifiers)
        if type(context.types.plain(type_)) is not Primitive or not ctype.startswith(
            "_c."
        ):
            ctype = f"lambda: {ctype}"
        if field.computed_length and self._is_converted(field):
            size = spelled_size(field.computed_length, self._operand)
            return ComputedField(*common, ctype, str(size))
        length, plain = self._length(field), context.types.plain(type_)
        is_flexible = type(plain) is Array and not plain.length
        if length or is_flexible:
            in_bytes = bool(length) and field.length is None
            cursor = self.names[field.cursor] if field.cursor else ""
            return CountedField(*common, ctype, length, in_bytes, is_flexible, cursor)
        if self._is_converted(field) and (
            interface := interface_of(type_, self._index)
        ):
            return ObjectField(*common, context.types.item(interface))
        return PlainField(*common, ctype, field.string and self._is_converted(field))

    def _operand(self, name: str) -> str:
        return f"self.{self.names[name]}"

    def bits(self, bits: BitField, run: str) -> BitsField:
        field = bits.field
        ctype = self._context.types.integer(field.type)
        ctype = ctype if type(field.type) is Primitive else f"lambda: {ctype}"
        common = self.names[field.name], doc_of(field), self._hint(field)
        return BitsField(*common, ctype, run, bits.shift, bits.width)

    def name_of(self, field: Field) -> str:
        """The attribute's name for a field of this record or of an anonymous member."""
        inner = (name for name, each in self._inner.items() if each.field is field)
        return next(inner, None) or self.names[field.name]

    def inner(self) -> list[InnerField]:
        return [
            InnerField(
                name,
                doc_of(inner.field),
                inner.owner._hint(inner.field, self._hints),
                inner.holder,
                inner.original,
            )
            for name, inner in self._inner.items()
        ]

    def views(self, stored: list[FieldView]) -> list[OtherView]:
        """The extra attributes that read a field as text, or split it at its cursor."""
        wanted = [
            (self.names[field.name], "text")
            for field in self._record.fields
            if field.string
            and self._is_converted(field)
            and text_array_of(field, self._index)
        ]
        for view in stored:
            if type(view) is CountedField and view.cursor:
                wanted += [(view.name, "done"), (view.name, "left")]
        return [OtherView(self.unused(f"{f}_{part}"), f, part) for f, part in wanted]

    def unused(self, name: str) -> str:
        return unused_name(name, self.names.values(), self._inner)

    def _inner_fields(self) -> dict[str, "_Inner"]:
        """The fields of anonymous members, by their attribute names in this record."""
        found: dict[str, _Inner] = {}
        for field in self._record.fields:
            if not field.anonymous or field.bits is not None:
                continue
            record = self._index.item_behind(field.type, self._record.targets[0])
            assert isinstance(record, Record)
            if self._index.qualifiers(field.type, field.qualifiers):
                continue
            theirs = Fields(record, self._context)
            shown = [
                (theirs.names[each.name], each, theirs)
                for each in record.fields
                if not (each.anonymous or is_volatile_bits(each, self._context))
            ]
            shown += [(name, i.field, i.owner) for name, i in theirs._inner.items()]
            for original, each, owner in shown:
                name = unused_name(original, self.names.values(), found)
                found[name] = _Inner(each, owner, self.names[field.name], original)
        return found

    def _is_converted(self, field: Field) -> bool:
        """Whether a field may have conversions. Raw, volatile and atomic fields have none."""
        is_cell = self._index.qualifiers(field.type, field.qualifiers)
        return not (self._context.package.raw or is_cell)

    def _is_tagged(self, field: Field) -> bool:
        return bool(field.tag) and self._is_converted(field)

    def _length(self, field: Field) -> str | int | None:
        """A field's element count, or the name of the field that holds the count.

        It is None if the field has no length that Python can use to bound its elements.
        """
        length = field.byte_length if field.length is None else field.length
        if not length or self._record.union or not self._is_converted(field):
            return None
        element = self._element(field.type)
        if element is None or not (
            element == VOID or has_fixed_size(element, self._index)
        ):
            return None
        if isinstance(length, int):
            return length if plain_pointer(field.type, self._index) else None
        counter = next((f for f in self._record.fields if f.name == length), None)
        if counter is None or self._index.qualifiers(counter.type, counter.qualifiers):
            return None
        is_number = str(self._index.underlying(counter.type)) in LIMITS
        return self.names[length] if is_number else None

    def _element(self, type_: Type) -> Type | None:
        """The element type of a pointer or of a flexible array."""
        types = self._context.types
        plain = types.plain(type_)
        if type(plain) is Array and not plain.length:
            return types.plain(plain.element)
        if type(plain) is Pointer and plain_pointer(plain, self._index):
            return types.plain(plain.target)
        return None

    def _cases(self) -> tuple[str, list[Case]]:
        found = tagged(self._record, self._index)
        assert found
        cases = []
        for variant in found.variants:
            item = variant.payload and self._index.item_behind(variant.payload)
            if variant.payload is None:
                cases.append(Case(variant.tag.value, ""))
            elif type(item) is Record:
                cases.append(Case(variant.tag.value, self._context.types.item(item)))
        return self.names[found.tag.name], cases

    def _hint(self, field: Field, hints: Hints | None = None) -> str:
        hints, type_ = hints or self._hints, field.type
        if field.chain and self._is_converted(field):
            return f"_t.Field[{ANY}, _t.Chain]"
        if self._is_tagged(field):
            return f"_t.Field[{ANY}, {hints.cases(self._record)} | _t.Address]"
        if self._index.qualifiers(type_, field.qualifiers):
            return f"_t.Field[{hints.qualified_ctype(type_, field.qualifiers)}, {ANY}]"
        if field.bits is not None and self._index.unalias(type_) in TEXT_POINTERS:
            return hints.builtins["int"]
        gives, takes = hints.value(type_), hints.assigned(type_)
        if self._is_converted(field) and (
            interface := interface_of(type_, self._index)
        ):
            gives = f"{hints.item(interface)} | None"
        elif (
            self._length(field)
            and (element := self._element(type_))
            and element != VOID
        ):
            is_text = self._context.types.spell(type_) in TEXT_POINTERS.values()
            gives = gives if is_text else hints.span(element)
        return gives if gives == takes else f"_t.Field[{gives}, {takes}]"


class _Inner(Struct, frozen=True):
    field: Field
    #: The fields of the record that declares it.
    owner: Fields
    holder: str
    #: The field's name within the anonymous member.
    original: str
