"""The names of an instruction set, in the cases that languages use."""

from collections.abc import Container, Sequence

from bindsmith.backends.cases import pascal, snake, with_letter_first
from bindsmith.backends.naming import claim_all
from bindsmith.model.instructions import Entry
from bindsmith.model.items import Node
from bindsmith.passes.instructions import Family, Kind, Set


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


def kind_names(kinds: Sequence[Kind], reserved: Container[str]) -> dict[Kind, str]:
    wanted = (with_letter_first(pascal(kind.name), "N") for kind in kinds)
    return dict(zip(kinds, claim_all(wanted, reserved), strict=True))


def method_names(own: Set, reserved: Container[str]) -> list[str]:
    """Those of a builder, one for each instruction."""
    wanted = [stems(entry, own.node.prefix)[0] for entry in own.instructions]
    return snake_names(wanted, reserved)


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
    doc = node.doc if node.doc.strip() else otherwise
    return "\n\n".join(filter(None, (doc, notice.strip())))
