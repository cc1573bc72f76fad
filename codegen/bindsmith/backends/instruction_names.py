"""The names of an instruction set, in the cases that languages use."""

import re
from collections.abc import Container, Sequence
from functools import cache

from bindsmith.backends.naming import claim_all
from bindsmith.model.instructions import Entry
from bindsmith.model.items import Node
from bindsmith.passes.instructions import Family

_BETWEEN_WORDS = re.compile(
    r"""_+
    | (?<=[a-z]) (?=[A-Z] | [0-9]D(?![a-z]))
    | (?<=[A-Z]) (?=[A-Z][a-z])
    | (?<=[0-9]) (?=[A-Z]) (?!D(?![a-z]))""",
    re.VERBOSE,
)


@cache
def snake(name: str) -> str:
    """`Block2DLoadKHR` is `block_2d_load_khr`."""
    return "_".join(filter(None, _BETWEEN_WORDS.split(name))).lower() or "unnamed"


def pascal(name: str) -> str:
    """`fmax_common` is `FmaxCommon` and `MIN_SAD` is `MinSad`. `TraceKHR` stays."""
    words = (name.lower() if name.isupper() else name).split("_")
    return "".join(word[:1].upper() + word[1:] for word in words) or "Unnamed"


def with_letter_first(name: str, lead: str) -> str:
    return lead + name if name[0].isdigit() else name


def stems(entry: Entry, prefix: str = "") -> list[str]:
    """An entry's name and then its aliases, less the set's prefix."""
    return [name.removeprefix(prefix) or name for name in (entry.name, *entry.aliases)]


def claim_with_aliases(
    wanted: Sequence[Sequence[str]], reserved: Container[str] = ()
) -> list[list[str]]:
    """Free names for entries and their aliases. No alias takes an entry's own name."""
    unique = [list(dict.fromkeys(names)) for names in wanted]
    first = [names[0] for names in unique]
    claimed = claim_all(first + [n for names in unique for n in names[1:]], reserved)
    aliases = iter(claimed[len(first) :])
    return [
        [own, *(next(aliases) for _ in names[1:])]
        for own, names in zip(claimed, unique, strict=False)
    ]


def constant_names(
    entries: Sequence[Entry], owner: str, prefix: str = ""
) -> list[list[str]]:
    """For each entry, its constant and then its aliases'. `1D` of `Dim` is `DIM_1D`."""
    lead = with_letter_first(snake(owner), "n") + "_"
    return claim_with_aliases(
        [
            [with_letter_first(snake(stem), lead).upper() for stem in stems(e, prefix)]
            for e in entries
        ]
    )


def type_names(
    entries: Sequence[Entry], prefix: str, reserved: Container[str]
) -> list[list[str]]:
    wanted = [["Inst" + pascal(stem) for stem in stems(e, prefix)] for e in entries]
    return claim_with_aliases(wanted, reserved)


def snake_names(names: Sequence[str], reserved: Container[str]) -> list[str]:
    return claim_all((with_letter_first(snake(n), "n") for n in names), reserved)


def module_names(families: Sequence[Family], reserved: Container[str]) -> list[str]:
    """A family's module is `instructions`, unless there are several."""
    if len(families) == 1:
        return ["instructions"]
    return snake_names([family.base.node.name for family in families], reserved)


def described(node: Node, otherwise: str = "") -> str:
    """A node's documentation, which says if it is deprecated."""
    notice = "" if node.deprecated is None else f"Deprecated. {node.deprecated}"
    return "\n\n".join(filter(None, (node.doc or otherwise, notice.strip())))
