"""An enum's module, for C's enums and for those of instruction sets."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bindsmith.backends.haskell.text import comment, deprecation, integer
from bindsmith.backends.package import File
from bindsmith.model.items import Node


class Pattern(Struct, frozen=True):
    name: str
    value: str
    doc: str
    deprecation: str


class EnumView(Struct, frozen=True, kw_only=True):
    name: str
    constructor: str
    #: The integer type, and the module that has it.
    base: str
    home: str
    mask: bool
    doc: str
    deprecation: str
    patterns: tuple[Pattern, ...]
    #: One for each value.
    shown: tuple[Pattern, ...]
    #: Those of `shown` that are a single bit.
    bits: tuple[Pattern, ...]


def enum_view(
    node: Node,
    name: str,
    constructor: str,
    base: str,
    members: Iterable[tuple[Node, str, int]],
) -> EnumView:
    """A mask's constructor differs from its name. A value's first name is shown."""
    mask = constructor != name
    patterns, shown = [], dict[int, Pattern]()
    for member, own, value in members:
        number = integer(value, hexadecimal=mask)
        pattern = Pattern(own, number, comment(member.doc), deprecation(member, own))
        patterns.append(pattern)
        shown.setdefault(value, pattern)
    homes = {"C": "Foreign.C.Types", "I": "Data.Int", "W": "Data.Word"}
    return EnumView(
        name=name,
        constructor=constructor,
        base=base,
        home=homes[base[0]],
        mask=mask,
        doc=comment(node.doc),
        deprecation=deprecation(node, name),
        patterns=tuple(patterns),
        shown=tuple(shown.values()),
        bits=tuple(shown[v] for v in sorted(shown) if v > 0 and v.bit_count() == 1),
    )


def enum_file(module: str, forms: Sequence[tuple[str, object]]) -> File:
    """`forms` are views, each with its condition."""
    context = {"module": module, "forms": forms, "cpp": any(c for c, _ in forms)}
    return File(source_path(module), "haskell/enum.hs.j2", context)


def source_path(module: str) -> str:
    return f"src/{module.replace('.', '/')}.hs"
