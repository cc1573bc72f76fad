"""Turning constants into the enumerators of an enum."""

from collections.abc import Collection, Sequence

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Alias, Constant, Enum, Enumerator, Item
from bindsmith.model.literals import parse_integer
from bindsmith.model.overlay import Group
from bindsmith.model.targets import TARGETS, Target
from bindsmith.model.types import INTEGERS, PRIMITIVES, Named, Type
from bindsmith.passes.patterns import matches

_WIDENING = {
    "i32": range(-(1 << 31), 1 << 31),
    "u32": range(1 << 32),
    "u64": range(1 << 64),
}


def make_groups(
    api: Api, groups: Sequence[Group], log: Log
) -> tuple[Sequence[Item], list[Enum]]:
    """Return the remaining items, and the new enums.

    A constant joins the first group that matches it.
    """
    if not groups:
        return api.items, []
    aliases = {item.name: item.type for item in api.items if isinstance(item, Alias)}
    free: dict[str, list[Constant]] = {}
    for item in api.items:
        if isinstance(item, Constant) and _is_integer(item, aliases):
            free.setdefault(item.name, []).append(item)
    existing = {item.name for item in api.items if isinstance(item, Enum)}
    enums: list[Enum] = []
    taken: set[int] = set()
    wanted = matches((p for group in groups for p in group.constants), free)
    for group in groups:
        names = _chosen(group, "constants", wanted, free, log)
        unwanted = matches(group.exclude, names)
        left = _chosen(group, "exclude", unwanted, names, log)
        constants = [c for name in names if name not in left for c in free.pop(name)]
        if not constants and group.name in existing:
            # `diff` may apply an overlay to a file that was imported with it.
            continue
        taken.update(map(id, constants))
        type_ = (
            group.type or aliases.get(group.name) or _common_type(constants, aliases)
        )
        enums += _definitions(group, type_, constants, api)
    return [item for item in api.items if id(item) not in taken], enums


def _behind(type_: Type, aliases: dict[str, Type]) -> Type:
    # Nothing has been checked yet, so aliases may form a cycle.
    seen = set()
    while isinstance(type_, Named) and type_.name in aliases and type_ not in seen:
        seen.add(type_)
        type_ = aliases[type_.name]
    return type_


def _is_integer(constant: Constant, aliases: dict[str, Type]) -> bool:
    try:
        parse_integer(constant.value)
    except ValueError:
        return False
    return str(_behind(constant.type, aliases)) in INTEGERS


def _chosen(
    group: Group,
    key: str,
    matched: dict[str, list[str]],
    names: Collection[str],
    log: Log,
) -> dict[str, None]:
    """Those of `names` that the patterns under a group's key have matched, in order."""
    found: dict[str, None] = {}
    for position, pattern in enumerate(getattr(group, key)):
        own = [name for name in matched[pattern] if name in names]
        found |= dict.fromkeys(own)
        if not own:
            among = (
                "no integer constant" if key == "constants" else "nothing in the group"
            )
            hint = log.suggest(pattern, names, "a constant can be in only one group")
            log.no_match(
                group.place.at(key, position), f"`{pattern}` matches {among}", hint
            )
    return found


def _common_type(constants: list[Constant], aliases: dict[str, Type]) -> Type:
    types = {_behind(constant.type, aliases) for constant in constants}
    if len(types) == 1:
        return types.pop()
    values = [parse_integer(constant.value) for constant in constants]
    fitting = (n for n, span in _WIDENING.items() if all(v in span for v in values))
    return PRIMITIVES[next(fitting, "i64")]


def _definitions(
    group: Group, type_: Type, constants: list[Constant], api: Api
) -> list[Enum]:
    """The group's enum, with a definition for each set of targets that have the same constants."""
    variants: dict[tuple[int, ...], list[Target]] = {}
    for target in api.targets:
        present = tuple(n for n, c in enumerate(constants) if target in c.targets)
        variants.setdefault(present, []).append(target)
    return [
        Enum(
            name=group.name,
            module=constants[0].module if constants else "",
            targets=TARGETS if len(variants) == 1 else tuple(targets),
            type=type_,
            flags=group.flags,
            doc=group.doc,
            place=group.place,
            members=tuple(_enumerator(constants[n], group) for n in present),
        )
        for present, targets in variants.items()
    ]


def _enumerator(constant: Constant, group: Group) -> Enumerator:
    return Enumerator(
        name=constant.name,
        value=parse_integer(constant.value),
        doc=constant.doc,
        deprecated=constant.deprecated,
        c_spelling=constant.c_spelling,
        place=group.place,
    )
