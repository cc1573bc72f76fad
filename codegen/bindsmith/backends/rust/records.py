"""Views of records and opaque types."""

from collections.abc import Iterable

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.names import UNUSABLE, escape, member_names
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.safety_docs import safety_section
from bindsmith.backends.rust.shapes import Shape
from bindsmith.backends.rust.text import attributes
from bindsmith.model.items import Field, Opaque, Record
from bindsmith.model.names import unused_name
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.model.types import BOOL, Primitive, Type
from bindsmith.passes.defaults import size_path
from bindsmith.passes.layout.scalars import is_signed
from bindsmith.passes.storage import BitField, BitRun, Member, Padding

# A getter would hide the trait's method.
_RESERVED_GETTERS = UNUSABLE | {"clone", "default"}
_VOLATILE_BITS = "it is a volatile bit-field, which Rust cannot access as C does"
_HIDDEN = "#[doc(hidden)]\n    "
_IN_UNION = safety_section(
    "The union's bytes that hold this field must be initialised."
)


class AccessorView(Struct, frozen=True, gc=False):
    attributes: str
    qualifiers: str
    getter: str
    setter: str
    type: str
    read: str
    write: str


class RecordView(Struct, frozen=True, gc=False):
    attributes: str
    cfg: str
    name: str
    keyword: str
    repr: str
    derives: str
    #: The attributes, name and type of each.
    fields: list[tuple[str, str, str]]
    accessors: list[AccessorView]
    #: The name of a setter's parameter.
    value: str
    #: Where deriving would read padding or a union: the macro that implements Debug,
    #: and PartialEq if it is sound, and the members that it looks at.
    by_hand: list[str]
    visible: str
    #: The members that `Default` does not leave zero, each with its value.
    defaults: list[tuple[str, str]]


def field_names(record: Record, shape: Shape) -> tuple[str, list[str]]:
    """The names of the alignment marker and of each part."""
    wanted = [field.name for field in record.fields]
    if len(shape.parts) == len(wanted) and {*map(type, shape.parts)} == {Member}:
        return unused_name("_align", wanted), member_names(wanted)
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
    """By the identity of each named bit-field, its getter and its setter."""
    fields = [field for field in record.fields if field.bits and not field.anonymous]
    scope = Scope(_RESERVED_GETTERS, (field.name for field in fields))
    getters = [scope.claim(field.name) for field in fields]
    return {
        id(field): (escape(getter), scope.invent(f"set_{field.name}"))
        for field, getter in zip(fields, getters, strict=True)
    }


def opaque_views(unit: Unit) -> list[tuple[str, str]]:
    return [
        (attributes(item, unit.cfg(targets)), unit.spell.item(item))
        for item, targets in unit.each(Opaque)
    ]


def record_views(unit: Unit) -> list[RecordView]:
    views = []
    for record in unit.crate.modules.of_kind(unit.module, Record):
        for shape, targets in unit.crate.shapes.of(record):
            if BitRun in map(type, shape.parts):
                for served in _by_signedness(unit, record, targets):
                    views.append(_record(unit, record, shape, served))
            else:
                views.append(_record(unit, record, shape, targets))
    if views:
        unit.runtime.use("layout")
    return views


def _by_signedness(unit: Unit, record: Record, targets: Targets) -> Iterable[Targets]:
    """Whether a `char` bit-field is signed depends on the target too."""
    types = [field.type for field in record.fields if field.bits]
    return group_targets(
        targets, lambda target: tuple(_signed(unit, t, target) for t in types)
    ).values()


def _signed(unit: Unit, type_: Type, target: Target) -> bool:
    integer = unit.index.underlying(type_, target)
    return isinstance(integer, Primitive) and is_signed(integer.name, target)


def _record(unit: Unit, record: Record, shape: Shape, targets: Targets) -> RecordView:
    spell = unit.spell
    marker, names = field_names(record, shape)
    fields, visible, accessors = [], [], []
    if shape.marker or not shape.parts:
        fields.append((_HIDDEN, marker, f"[u{8 * (shape.marker or 1)}; 0]"))
    named, index = None, unit.index
    for part, name in zip(shape.parts, names, strict=True):
        if type(part) is Member:
            field = part.field
            type_ = spell.qualified(field.type, field.qualifiers)
            if record.union and index.holds_qualified(field.type, field.qualifiers):
                type_ = f"::core::mem::ManuallyDrop<{type_}>"
            if field.name in shape.unaligned:
                type_ = f"{spell.runtime('Unaligned')}<{type_}>"
            fields.append((attributes(field, "", 1), name, type_))
            visible.append(name)
            if field.string and not unit.crate.package.raw:
                unit.runtime.use("text")
        elif type(part) is BitRun:
            fields.append((_HIDDEN, name, f"{spell.runtime('Bits')}<{part.size}>"))
            named = named or accessor_names(record)
            for bit in part.fields:
                if index.holds_qualified(bit.field.type, bit.field.qualifiers):
                    unit.skip(
                        f"{record.name}.{bit.field.name}", _VOLATILE_BITS, targets
                    )
                    continue
                own = named[id(bit.field)]
                accessors.append(_accessor(unit, record, name, bit, own, targets[0]))
                visible.append(f"{own[0]}()")
        elif type(part) is Padding:
            type_ = f"{spell.runtime('Padding')}<{part.size}>"
            fields.append((_HIDDEN, name, type_))

    if unit.crate.shapes.is_comparable(record):
        traits, macros = ", Debug, PartialEq", ["debug_members", "compare_members"]
    else:
        traits, macros = ", Debug", ["debug_members"]
    # A cell is neither copied nor shown, as only its owner knows when it may be read.
    has_cells = record.name in index.qualified
    is_hidden = record.union or has_cells
    derived = not is_hidden and not accessors and len(visible) == len(fields)
    representation = "C"
    if shape.pack:
        representation += ", packed" if shape.pack == 1 else f", packed({shape.pack})"
    if shape.align:
        representation += f", align({shape.align})"
    condition = unit.cfg(targets)
    return RecordView(
        attributes(record, condition),
        condition,
        spell.item(record),
        "union" if record.union else "struct",
        representation,
        "" if has_cells else f"Clone, Copy{traits * derived}",
        fields,
        accessors,
        unit.names.local("value"),
        [] if derived else macros,
        " .. " if is_hidden else f" {', '.join(visible)} " if visible else "",
        _defaults(unit, record, targets[0]),
    )


def _defaults(unit: Unit, record: Record, target: Target) -> list[tuple[str, str]]:
    """A struct starts with the defaults of the records in it, and then with its size."""
    with_defaults = unit.crate.package.records_with_defaults
    if id(record) not in with_defaults:
        return []
    defaults = [
        (_member(unit, record, field, target), "::core::default::Default::default()")
        for field in (() if record.union else record.fields)
        if id(unit.index.item_behind(field.type, target)) in with_defaults
    ]
    if path := size_path(record, unit.index, target):
        member = ".".join(_member(unit, *step, target) for step in path)
        defaults.append((member, "::core::mem::size_of::<Self>() as _"))
    return defaults


def _member(unit: Unit, record: Record, field: Field, target: Target) -> str:
    """How a field's value is reached from its record."""
    shape = unit.crate.shapes.on(record, target)
    parts = zip(shape.parts, field_names(record, shape)[1], strict=True)
    name = next(n for part, n in parts if type(part) is Member and part.field is field)
    return f"{name}.0" if field.name in shape.unaligned else name


def _accessor(
    unit: Unit,
    record: Record,
    run: str,
    bit: BitField,
    names: tuple[str, str],
    target: Target,
) -> AccessorView:
    type_ = bit.field.type
    method = "get_signed" if _signed(unit, type_, target) else "get"
    read = f"self.{run}.{method}({bit.shift}, {bit.width})"
    read += " != 0" if unit.index.underlying(type_, target) == BOOL else " as _"
    value = unit.names.local("value")
    for constructor in reversed(newtypes(unit, type_, target)):
        read, value = f"{constructor}({read})", f"{value}.0"
    return AccessorView(
        attributes(bit.field, "", 1, _IN_UNION if record.union else ""),
        "const unsafe" if record.union else "const",
        *names,
        unit.spell(type_),
        read,
        f"self.{run}.set({bit.shift}, {bit.width}, {value} as _)",
    )
