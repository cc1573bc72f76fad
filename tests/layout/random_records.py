"""Random records, and their spelling in C by a printer that no back end shares."""

import random

from bindsmith.model.items import Enum, Field, Record
from bindsmith.model.types import PRIMITIVES, Array, Named, Pointer, Vector

C_NAMES = {
    **{f"i{n}": f"__INT{n}_TYPE__" for n in (8, 16, 32, 64)},
    **{f"u{n}": f"__UINT{n}_TYPE__" for n in (8, 16, 32, 64)},
    "i128": "__int128",
    "u128": "unsigned __int128",
    "isize": "__INTPTR_TYPE__",
    "usize": "__SIZE_TYPE__",
    "long": "long",
    "ulong": "unsigned long",
    "char": "char",
    "wchar": "__WCHAR_TYPE__",
    "char16": "__CHAR16_TYPE__",
    "char32": "__CHAR32_TYPE__",
    "f32": "float",
    "f64": "double",
    "longdouble": "long double",
    "complex_f32": "float _Complex",
    "complex_f64": "double _Complex",
    "bool": "_Bool",
    "guid": "struct guid",
    "hresult": "int",
    "va_list": "__builtin_va_list",
}
PRELUDE = "struct guid { unsigned a; unsigned short b, c; unsigned char d[8]; };\n"
WIDTHS = {f"{sign}{n}": n for sign in "iu" for n in (8, 16, 32, 64, 128)}
WIDTHS |= {"bool": 1, "char": 8, "long": 32, "usize": 32, "wchar": 16}
ENUMS = [Enum(name=f"E{n}", type=PRIMITIVES[f"u{n}"]) for n in (8, 16, 32, 64)]


def primitives_of(target):
    """Most 32-bit targets have no 128-bit integer in C."""
    return [n for n in C_NAMES if target.has_int128 or "128" not in n]


def random_records(seed, count, primitives):
    dice = random.Random(seed)
    records, nestable = [], []
    for number in range(count):
        union = dice.random() < 0.2
        bit_share = dice.choice((0, 0, 0.4, 0.9))
        fields = [
            (_bit_field if dice.random() < bit_share else _member)(
                dice, f"f{position}", primitives, nestable[-12:]
            )
            for position in range(dice.choice((0, 1, 2, 3, 3, 4, 5, 6, 8)))
        ]
        named = any(not field.anonymous for field in fields)
        flexible = named and not union and dice.random() < 0.1
        if flexible:
            element = PRIMITIVES[dice.choice(primitives)]
            fields.append(Field(name="rest", type=Array(element, None)))
        record = Record(
            name=f"R{number}",
            fields=tuple(fields),
            union=union,
            pack=dice.choice((1, 2, 4, 8, 16)) if dice.random() < 0.3 else None,
            packed=dice.random() < 0.15,
            align=_alignment(dice, 0.15),
        )
        records.append(record)
        if not flexible and len(fields) < 4:
            nestable.append(record)
    return records


def _alignment(dice, chance):
    return dice.choice((1, 2, 4, 8, 16, 32)) if dice.random() < chance else None


def _bit_field(dice, name, primitives, _nestable):
    base = dice.choice([name for name in WIDTHS if name in primitives])
    type_ = PRIMITIVES[base]
    if base in ("u8", "u16", "u32", "u64") and dice.random() < 0.2:
        type_ = Named(f"E{base[1:]}")
    widest = dice.choice((WIDTHS[base], min(WIDTHS[base], 7)))
    bits = 0 if dice.random() < 0.12 else dice.randint(1, widest)
    return Field(
        name=name,
        type=type_,
        bits=bits,
        anonymous=not bits or dice.random() < 0.15,
        packed=dice.random() < 0.08,
        align=_alignment(dice, 0.06),
    )


def _member(dice, name, primitives, nestable):
    type_ = PRIMITIVES[dice.choice(primitives)]
    roll = dice.random()
    if roll < 0.2 and nestable:
        type_ = Named(dice.choice(nestable).name)
    elif roll < 0.27:
        type_ = Pointer(type_)
    elif roll < 0.34:
        element = PRIMITIVES[dice.choice(("u8", "i16", "f32", "i64", "f64"))]
        type_ = Vector(element, dice.choice((1, 2, 4, 8)))
    elif roll < 0.4:
        type_ = Named(dice.choice(ENUMS).name)
    while dice.random() < 0.15:
        type_ = Array(type_, dice.choice((0, 1, 1, 2, 3, 5)))
    return Field(
        name=name, type=type_, packed=dice.random() < 0.08, align=_alignment(dice, 0.1)
    )


def spell_records(records):
    lines = [PRELUDE]
    lines += [
        f"typedef enum : {C_NAMES[e.type.name]} {{ {e.name}_0 }} {e.name};"
        for e in ENUMS
    ]
    return "\n".join(lines + [spell_record(record) for record in records])


def spell_record(record):
    keyword = "union" if record.union else "struct"
    body = " ".join(
        f"{_spell(f.type)} {'' if f.anonymous else f.name}"
        f"{'' if f.bits is None else f' : {f.bits}'}{_attributes(f)};"
        for f in record.fields
    )
    return (
        f"#pragma pack({record.pack or ''})\n"
        f"typedef {keyword}{_attributes(record)} {record.name} {{ {body} }} {record.name};\n"
        f"int use_{record.name} = sizeof({record.name});"
    )


def _attributes(node):
    packed = " __attribute__((packed))" if node.packed else ""
    return packed + (f" __attribute__((aligned({node.align})))" if node.align else "")


def _spell(type_):
    if isinstance(type_, Pointer):
        return f"{_spell(type_.target)} *"
    if isinstance(type_, Array):
        length = "" if type_.length is None else type_.length
        return f"__typeof__({_spell(type_.element)}[{length}])"
    if isinstance(type_, Vector):
        element = _spell(type_.element)
        size = f"{type_.length} * sizeof({element})"
        return f"__typeof__({element} __attribute__((vector_size({size}))))"
    return type_.name if isinstance(type_, Named) else C_NAMES[type_.name]
