"""Finding the reach of a change to a type: the other old items that it affects."""

from collections.abc import Container

from bindsmith.diff.pairing import Pairing
from bindsmith.diff.side import Key, Side, key_of, on_target
from bindsmith.diff.words import joined
from bindsmith.model.diagnostics import counted
from bindsmith.model.items import (
    Alias,
    Interface,
    Item,
    Record,
    Routine,
    Variable,
)
from bindsmith.model.targets import Target

Reach = dict[str, list[str]]

#: For each key of a reach, the words for what has changed and for the kind of item.
_ASPECTS = {
    "sizes": ("the size", "record"),
    "contents": ("the content", "record"),
    "pointers": ("what is pointed at", "record"),
    "vtables": ("the vtable", "derived interface"),
    "functions": ("the signature", "function"),
    "methods": ("the signature", "method"),
    "callbacks": ("the signature", "callback"),
    "variables": ("the type", "variable"),
    "symbols": ("the library", "symbol"),
    "interfaces": ("the calls", "interface"),
}


def reach_of(
    cause: Item, pairing: Pairing, target: Target, causes: Container[Key]
) -> Reach:
    """Find the types that hold `cause`, and the items that use any of them.

    The search does not go past `causes`, the types that have a break of their own.
    """
    found: dict[str, dict[str, None]] = {}
    holders: dict[Key, Item] = {key_of(cause): cause}
    pointing = []
    pending = [cause]
    while pending:
        for user, part, by_value in pairing.old.users(pending.pop()):
            key = key_of(user)
            if key in holders or target not in user.targets:
                continue
            if isinstance(cause, Interface) and not (by_value and part is user):
                # An object is passed by pointer, whatever its vtable holds.
                continue
            if isinstance(part, Routine | Variable):
                name = f"{user.name}.{part.name}" if part is not user else user.name
                found.setdefault(f"{part.kind}s", {})[name] = None
            elif isinstance(user, Record) and not by_value:
                pointing.append(user)
            elif by_value or isinstance(user, Alias):
                holders[key] = user
                pending += [] if key in causes else [user]
    del holders[key_of(cause)]
    for key, holder in holders.items():
        if isinstance(holder, Interface):
            found.setdefault("vtables", {})[holder.name] = None
        elif isinstance(holder, Record) and key not in pairing.old.inner:
            aspect = "sizes" if _is_resized(holder, pairing, target) else "contents"
            found.setdefault(aspect, {})[holder.name] = None
    for record in pointing:
        if key_of(record) not in holders:
            found.setdefault("pointers", {})[record.name] = None
    return {aspect: sorted(found[aspect]) for aspect in _ASPECTS if aspect in found}


def _is_resized(old: Record, pairing: Pairing, target: Target) -> bool:
    key = pairing.pairs.get(key_of(old))
    new = on_target(pairing.new.items[key], target) if key else None
    return isinstance(new, Record) and (
        pairing.old.model.layout_of(old, target).size
        != pairing.new.model.layout_of(new, target).size
    )


def is_passed_by_value(record: Record, side: Side) -> bool:
    pending: list[Item] = [record]
    seen = {id(record)}
    while pending:
        for user, part, by_value in side.users(pending.pop()):
            if by_value and isinstance(part, Routine):
                return True
            holds = by_value and isinstance(user, Record | Alias)
            if holds and id(user) not in seen:
                seen.add(id(user))
                pending.append(user)
    return False


def describe_reach(reach: Reach) -> str:
    """Describe a reach, as in "changes the size of 14 records and the signature of 3 methods"."""
    phrases: dict[str, list[str]] = {}
    for aspect, names in reach.items():
        what, noun = _ASPECTS[aspect]
        phrases.setdefault(what, []).append(counted(len(names), noun))
    return "changes " + joined(
        [
            f"{what} {'by' if what.endswith(' at') else 'of'} {joined(counts)}"
            for what, counts in phrases.items()
        ]
    )
