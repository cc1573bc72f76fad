"""An enum's module, for C's enums and for those of instruction sets."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bindsmith.backends.haskell.blocks import Block, Declaration
from bindsmith.backends.haskell.filters import integer
from bindsmith.backends.haskell.haddock import doc_of
from bindsmith.backends.package import File
from bindsmith.model.items import Node

TEMPLATE = "haskell/enum.hs.j2"


class Member(Struct, frozen=True):
    """An enumerator, an enumerant or an opcode, with its name in Haskell."""

    node: Node
    name: str
    value: int


class Pattern(Declaration, frozen=True):
    value: str


class EnumView(Declaration, frozen=True, kw_only=True):
    constructor: str
    #: The integer type, and the module that has it.
    base: str
    home: str
    mask: bool
    patterns: tuple[Pattern, ...]
    #: The pattern that `show` prints for each value.
    shown: tuple[Pattern, ...]
    #: Those of `shown` that are a single bit.
    bits: tuple[Pattern, ...]


def enum_view(
    node: Node,
    name: str,
    constructor: str,
    base: str,
    members: Iterable[Member],
) -> EnumView:
    """The view of an enum. It is a mask if `constructor` differs from `name`.

    If several enumerators have the same value, `show` prints the first.
    """
    mask = constructor != name
    patterns, shown = [], dict[int, Pattern]()
    for member in members:
        number = integer(member.value, hexadecimal=mask)
        pattern = Pattern(
            member.name, doc_of(member.node), member.node.deprecated, number
        )
        patterns.append(pattern)
        shown.setdefault(member.value, pattern)
    homes = {"C": "Foreign.C.Types", "I": "Data.Int", "W": "Data.Word"}
    return EnumView(
        name=name,
        constructor=constructor,
        base=base,
        home=homes[base[0]],
        mask=mask,
        doc=doc_of(node),
        deprecated=node.deprecated,
        patterns=tuple(patterns),
        shown=tuple(shown.values()),
        bits=tuple(shown[v] for v in sorted(shown) if v > 0 and v.bit_count() == 1),
    )


def enum_file(module: str, blocks: Sequence[Block]) -> File:
    """An enum's file. Each block is the whole module for one group of targets."""
    cpp = any(block.condition for block in blocks)
    context = {"module": module, "blocks": blocks, "cpp": cpp}
    return File(source_path(module), TEMPLATE, context)


def source_path(module: str) -> str:
    return f"src/{module.replace('.', '/')}.hs"
