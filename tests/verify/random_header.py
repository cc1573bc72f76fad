"""A header of random records, and of random functions and callbacks that pass them."""

import random

from msgspec.structs import replace

from bindsmith.model.items import Field, Record
from bindsmith.model.targets import TARGETS
from bindsmith.model.types import PRIMITIVES, Array, Named, Pointer, Vector
from tests.layout.random_records import (
    C_NAMES,
    ENUMS,
    WIDTHS,
    random_records,
    spell_record,
)

#: A `va_list` cannot be returned, and a GUID is just a struct in a header.
MEMBERS = [name for name in C_NAMES if name not in ("guid", "va_list")]
SMALL = ["f32", "f32", "f32", "f64", "f64", "u8", "i16", "i32", "i64", "bool"]
#: By a row's classifier, the other conventions that its gcc has.
ATTRIBUTES = {
    "sysv64": ["ms_abi"],
    "win64": ["sysv_abi"],
    "sysv32": ["stdcall", "fastcall", "thiscall"],
}


def random_header(seed, count, target=TARGETS[0]):
    """`count` records, and as many signatures, that the target's compilers take."""
    members = [name for name in MEMBERS if target.has_int128 or "128" not in name]
    scalars = [*SMALL, *SMALL, *members]
    dice = random.Random(seed)
    records = [_agreed(r, target) for r in random_records(seed, count // 2, members)]
    small = []
    while len(records) + len(small) < count:
        record = small_record(dice, f"S{len(small)}", small[-6:])
        record = _twisted(dice, record) if dice.random() < 0.3 else record
        small.append(_agreed(record, target))
    lines = [_spell_enum(enum, target) for enum in ENUMS]
    # Its last line defines a variable, which a header should not.
    lines += [spell_record(record).rpartition("\n")[0] for record in records + small]
    lines.append("#pragma pack()")
    passed = [r.name for r in records if all(f.name != "rest" for f in r.fields)]
    choices = [passed, [r.name for r in small], [C_NAMES[name] for name in scalars]]

    attributes = ATTRIBUTES.get(target.classifier, [])

    def any_type():
        return dice.choice(dice.choices([*choices, ["void *"]], (1, 4, 6, 1))[0])

    for number in range(count):
        params = [any_type() for _ in range(dice.choice((0, 1, 2, 3, 4, 6, 9, 14)))]
        returns = any_type() if dice.random() < 0.9 else "void"
        roll = dice.random()
        convention = ""
        if roll < 0.1 and attributes:
            convention = f"__attribute__(({dice.choice(attributes)})) "
        params += ["int", "..."] if roll > 0.92 else []
        form = "typedef {} ({}*{})({});" if dice.random() < 0.15 else "{} {}{}({});"
        listed = ", ".join(params) or "void"
        lines.append(form.format(returns, convention, f"call{number}", listed))
    return "\n".join(lines) + "\n"


def _spell_enum(enum, target):
    """gcc 12 has no syntax for an enum's type, and by Microsoft's rules `packed` gives none."""
    how = "__attribute__((packed))"
    if target.layout == "microsoft":
        how = f": {C_NAMES[enum.type.name]}"
    largest = f"~0ull >> {64 - int(enum.name[1:])}"
    return f"typedef enum {how} {{ {enum.name}_0 = {largest} }} {enum.name};"


def _agreed(record, target):
    """gcc and clang differ on a bit-field aligned beyond `pack`, or below its own type."""

    def differs(field):
        if field.bits is None or not field.align:
            return False
        return record.pack or 8 * field.align < WIDTHS.get(field.type.name, 64)

    fields = (replace(f, align=None) if differs(f) else f for f in record.fields)
    if target.layout == "mingw":
        fields = (_for_mingw(record, f) for f in fields)
    if target.classifier == "sysv32":
        fields = (replace(f, type=_without_mmx(f.type)) for f in fields)
    return replace(record, fields=tuple(fields))


def _for_mingw(record, field):
    """There, gcc and clang differ on a bit-field that is packed, in a union, or of no width."""
    is_odd = record.union or record.packed or field.packed or field.align
    if field.bits is not None and (is_odd or not field.bits):
        return replace(field, bits=None, anonymous=False)
    return field


def _without_mmx(type_):
    """On i686, gcc aligns a vector of integers in 8 bytes to 4, and clang to 8."""
    if isinstance(type_, Array):
        return replace(type_, element=_without_mmx(type_.element))
    is_mmx = (
        isinstance(type_, Vector)
        and type_.length * WIDTHS.get(type_.element.name, 0) == 64
    )
    return type_.element if is_mmx else type_


def _twisted(dice, record):
    """The record with one more trait on which some calling convention turns."""
    first, *rest = record.fields
    extras = [
        Field(name="odd", type=Pointer(PRIMITIVES["u8"])),
        Field(name="odd", type=Array(PRIMITIVES[dice.choice(SMALL)], 0)),
        Field(name="odd", type=PRIMITIVES["i32"], bits=0, anonymous=True),
        Field(name="odd", type=PRIMITIVES["u8"], bits=dice.randint(1, 8)),
        Field(name="odd", type=PRIMITIVES[dice.choice(("complex_f32", "longdouble"))]),
    ]
    align = dice.choice((8, 16))
    return dice.choice(
        [
            *(replace(record, fields=(first, extra)) for extra in extras),
            replace(record, align=align),
            replace(record, fields=(replace(first, align=align), *rest)),
        ]
    )


def small_record(dice, name, earlier):
    """One that may go in registers, where each member's class matters."""
    fields = []
    for position in range(dice.choice((1, 2, 2, 3, 4))):
        type_, bits, roll = PRIMITIVES[dice.choice(SMALL)], None, dice.random()
        if roll < 0.15 and earlier:
            type_ = Named(dice.choice(earlier).name)
        elif roll < 0.3:
            type_ = Array(type_, dice.randint(1, 3))
        elif roll < 0.42:
            type_, bits = PRIMITIVES[dice.choice(("i32", "u32", "u64"))], dice.randint(
                1, 32
            )
        fields.append(Field(name=f"f{position}", type=type_, bits=bits))
    union, packed = dice.random() < 0.3, dice.random() < 0.1
    return Record(name=name, fields=tuple(fields), union=union, packed=packed)
