"""Views of records and opaque types."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import Attributes, attributes, safety_section
from bindsmith.backends.rust.names import UNUSABLE, escape
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.shapes import Shape
from bindsmith.model.items import Field, Opaque, Record
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import BOOL, Primitive, Type
from bindsmith.passes.layout.scalars import is_signed
from bindsmith.passes.storage import BitField, BitRun, Member, Padding

# A getter with one of these names would hide a trait's method.
_RESERVED_GETTERS = UNUSABLE | {"clone", "default"}
_VOLATILE_BITS = "it is a volatile bit-field, which Rust cannot access as C does"
_NOT_COMPARABLE = (
    "it is or holds something that Rust cannot compare that way, "
    "such as a float, a union or another crate's type"
)
_HIDDEN_FIELDS = "a derive would see its padding and packed bits, and not its members"
_MAY_GROW = ["It may gain fields, so end a struct literal with `..Default::default()`."]
_IN_UNION = safety_section(
    "The union's bytes that hold this field must be initialised."
)


#: A function that returns the value of each member that `Default` does not leave zero.
Defaults = Callable[[Unit, Record, Targets], dict[str, str]]


class OpaqueView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str


class FieldView(Struct, frozen=True, gc=False):
    name: str
    type: str
    #: None for a hidden field, which holds bit-fields, padding or an alignment.
    attributes: Attributes | None = None


class BitFieldView(Struct, frozen=True, gc=False):
    attributes: Attributes
    getter: str
    setter: str
    #: The name of the setter's parameter.
    value: str
    type: str
    newtypes: list[str]
    is_signed: bool
    is_bool: bool
    #: The hidden field that holds the bit-field, and its position and width in that field.
    run: str
    shift: int
    width: int


class RecordView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    is_union: bool
    repr: list[str]
    derives: list[str]
    fields: list[FieldView]
    bit_fields: list[BitFieldView]
    #: The fields and getters that a written-out `Debug` shows. With None, it shows no fields.
    visible: list[str] | None
    #: Whether it gets a written-out `PartialEq`, which compares those members.
    compares_members: bool
    #: The other comparison traits that are written out from those members.
    comparisons: list[str]
    #: The value of each member that `Default` does not leave zero.
    defaults: dict[str, str]


def field_names(record: Record, shape: Shape) -> tuple[str, list[str]]:
    """The names of the alignment marker and of each part."""
    wanted = [field.name for field in record.fields]
    scope = Scope(UNUSABLE, wanted)
    names: list[str] = []
    runs = pads = 0
    for part in shape.parts:
        if type(part) is Member:
            names.append(escape(scope.claim(part.field.name)))
        elif type(part) is BitRun:
            names.append(scope.invent(f"_bits{runs}"))
            runs += 1
        else:
            names.append(scope.invent(f"_padding{pads}"))
            pads += 1
    return scope.invent("_align"), names


def accessor_names(record: Record) -> dict[int, tuple[str, str]]:
    """Maps the `id()` of each named bit-field to the names of its getter and setter."""
    fields = [field for field in record.fields if field.bits and not field.anonymous]
    scope = Scope(_RESERVED_GETTERS, (field.name for field in fields))
    getters = [scope.claim(field.name) for field in fields]
    return {
        id(field): (escape(getter), scope.invent(f"set_{field.name}"))
        for field, getter in zip(fields, getters, strict=True)
    }


def opaque_views(unit: Unit) -> list[OpaqueView]:
    return [
        OpaqueView(attributes(item, unit.cfg(targets)), unit.spell.item(item))
        for item, targets in unit.each(Opaque)
        if not item.rust_type
    ]


def record_views(unit: Unit, defaults: Defaults) -> list[RecordView]:
    views = []
    for record in unit.crate.modules.of_kind(unit.module, Record):
        for shape, targets in () if record.rust_type else unit.crate.shapes.of(record):
            if BitRun in map(type, shape.parts):
                for served in _by_signedness(unit, record, targets):
                    views.append(_record(unit, record, shape, served, defaults))
            else:
                views.append(_record(unit, record, shape, targets, defaults))
    if unit.crate.modules.of_kind(unit.module, Record):
        unit.runtime.use("layout")
    return views


def plain_record_view(
    unit: Unit, record: Record, shape: Shape, targets: Targets
) -> RecordView:
    """A record's view without its defaults."""
    return _record(unit, record, shape, targets, lambda *_: {})


def _by_signedness(unit: Unit, record: Record, targets: Targets) -> Iterable[Targets]:
    """Group targets by the signs of the record's bit-fields, since `char`'s sign varies."""
    types = [field.type for field in record.fields if field.bits]
    return group_targets(
        targets, lambda target: tuple(_signed(unit, t, target) for t in types)
    ).values()


def _signed(unit: Unit, type_: Type, target: Target) -> bool:
    integer = unit.index.underlying(type_, target)
    return isinstance(integer, Primitive) and is_signed(integer.name, target)


def _record(
    unit: Unit, record: Record, shape: Shape, targets: Targets, defaults: Defaults
) -> RecordView:
    spell = unit.spell
    marker, names = field_names(record, shape)
    fields, visible, bit_fields = [], [], []
    if shape.marker or not shape.parts:
        fields.append(FieldView(marker, f"[u{8 * (shape.marker or 1)}; 0]"))
    named, index = None, unit.index
    for part, name in zip(shape.parts, names, strict=True):
        if type(part) is Member:
            field = part.field
            type_ = spell.qualified(field.type, field.qualifiers)
            if record.union and index.holds_qualified(field.type, field.qualifiers):
                type_ = f"::core::mem::ManuallyDrop<{type_}>"
            if field.name in shape.unaligned:
                type_ = f"{spell.runtime('Unaligned')}<{type_}>"
            fields.append(FieldView(name, type_, attributes(field)))
            visible.append(name)
            if field.string and not unit.crate.package.raw:
                unit.runtime.use("text")
        elif type(part) is BitRun:
            fields.append(FieldView(name, f"{spell.runtime('Bits')}<{part.size}>"))
            named = named or accessor_names(record)
            for bit in part.fields:
                if index.holds_qualified(bit.field.type, bit.field.qualifiers):
                    unit.skip(
                        f"{record.name}.{bit.field.name}", _VOLATILE_BITS, targets
                    )
                    continue
                own = named[id(bit.field)]
                bit_fields.append(_bit_field(unit, record, name, bit, own, targets[0]))
                visible.append(f"{own[0]}()")
        elif type(part) is Padding:
            type_ = f"{spell.runtime('Padding')}<{part.size}>"
            fields.append(FieldView(name, type_))

    # A volatile or atomic member is neither copied nor printed, since reading it may be a race.
    has_cells = record.name in index.qualified
    is_opaque = record.union or has_cells or unit.crate.shapes.holds_mapped(record)
    is_comparable = unit.crate.shapes.is_comparable(record)
    # A derived trait would read padding, or show the fields that hold bit-fields.
    is_derived = not is_opaque and not bit_fields and len(visible) == len(fields)
    derives = [] if has_cells else ["Clone", "Copy"]
    if is_derived:
        derives += ["Debug", "PartialEq"] if is_comparable else ["Debug"]
    comparisons = unit.crate.derives.comparisons(record)
    if is_derived:
        derives += comparisons
    elif comparisons:
        unit.runtime.use("comparisons")
    if record.rust_derives:
        has_hidden = any(field.attributes is None for field in fields)
        derives += _extra_derives(unit, record, has_hidden, targets)
    representation = ["C"]
    if shape.pack:
        representation.append("packed" if shape.pack == 1 else f"packed({shape.pack})")
    if shape.align:
        representation.append(f"align({shape.align})")
    return RecordView(
        attributes(record, unit.cfg(targets), _MAY_GROW * record.extensible),
        spell.item(record),
        record.union,
        representation,
        derives,
        fields,
        bit_fields,
        None if is_opaque else visible,
        is_comparable and not is_derived,
        [] if is_derived else comparisons,
        defaults(unit, record, targets),
    )


def _extra_derives(
    unit: Unit, record: Record, has_hidden_fields: bool, targets: Targets
) -> list[str]:
    """The derive macros from other crates. Each derive that the record cannot have is reported."""
    for name in unit.crate.derives.refused(record):
        unit.skip(f"{record.name}.{name}", _NOT_COMPARABLE, targets)
    extra = unit.crate.derives.of_other_crates(record)
    for path in extra if has_hidden_fields else ():
        unit.skip(f"{record.name}.{path.lstrip(':')}", _HIDDEN_FIELDS, targets)
    return [] if has_hidden_fields else extra


def member_path(unit: Unit, record: Record, field: Field, target: Target) -> str:
    """The path from a record to a field's value, such as `name` or `name.0`."""
    shape = unit.crate.shapes.on(record, target)
    parts = zip(shape.parts, field_names(record, shape)[1], strict=True)
    name = next(n for part, n in parts if type(part) is Member and part.field is field)
    return f"{name}.0" if field.name in shape.unaligned else name


def _bit_field(
    unit: Unit,
    record: Record,
    run: str,
    bit: BitField,
    names: tuple[str, str],
    target: Target,
) -> BitFieldView:
    type_ = bit.field.type
    return BitFieldView(
        attributes(bit.field, "", _IN_UNION if record.union else []),
        *names,
        unit.names.local("value"),
        unit.spell(type_),
        newtypes(unit, type_, target),
        _signed(unit, type_, target),
        unit.index.underlying(type_, target) == BOOL,
        run,
        bit.shift,
        bit.width,
    )
