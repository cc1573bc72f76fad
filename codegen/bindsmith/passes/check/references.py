"""The rules for references: each names a type that exists, and no type is built from itself."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Enum, Handle, Interface, Item, Record
from bindsmith.model.targets import Targets, fewest_selectors, shared_targets
from bindsmith.model.types import (
    PRIMITIVES,
    UNREADABLE,
    Named,
    Type,
    element_of,
    innermost,
)
from bindsmith.model.walk import (
    TYPE_ITEMS,
    map_references,
    of_kinds,
    references,
    type_uses,
    types_of,
)
from bindsmith.passes.order import dependencies_first, prerequisites

_C_SPELLINGS = {
    **{f"{u}int{n}_t": f"{u or 'i'}{n}" for u in ("", "u") for n in (8, 16, 32, 64)},
    **{
        "int": "i32",
        "unsigned": "u32",
        "short": "i16",
        "float": "f32",
        "double": "f64",
    },
    **{"size_t": "usize", "wchar_t": "wchar", "string": "const char*", "byte": "u8"},
}


def qualify_references(
    items: Sequence[Item], used: Iterable[Type], index: Index, log: Log
) -> Sequence[Item]:
    """Add the module to each reference whose name several modules define.

    It is the user's own by default.
    """
    shared = {
        name: modules
        for name, found in index.types.items()
        if len(found) > 1 and len(modules := {item.module for item in found}) > 1
    }

    def qualify(user: Item, reference: Named) -> Named:
        modules = shared.get(reference.name)
        if modules is None or reference.module in modules:
            return reference
        if user.module not in modules:
            options = " or ".join(f"{m}.{reference.name}" for m in sorted(modules) if m)
            message = f"several modules define `{reference.name}`"
            log.error(user.at_name(), message, f"write {options}")
        return Named(reference.name, user.module)

    vague = {
        type_
        for type_ in (used if shared else ())
        if type(inner := innermost(type_)) is Named
        and inner.name in shared
        and inner.module not in shared[inner.name]
    }
    if not vague:
        return items
    return [
        (
            item
            if vague.isdisjoint(types_of(item))
            else map_references(item, partial(qualify, item))
        )
        for item in items
    ]


def check_references(
    items: Sequence[Item],
    used: Iterable[Type],
    index: Index,
    targets: Targets,
    log: Log,
) -> tuple[set[str], list[Item]]:
    """Check the references between types.

    Returns the names of the broken types, which are unknown or cyclic, and all types in
    dependency order.
    """
    broken = {UNREADABLE.name}
    doubtful = {type_ for type_ in used if not _is_everywhere(type_, index, targets)}
    known = [*index.types, *PRIMITIVES]
    for item in items if doubtful else ():
        if doubtful.isdisjoint(types_of(item)):
            continue
        for node, key, type_ in type_uses(item):
            if type_ not in doubtful:
                continue
            reference = innermost(type_)
            if not isinstance(reference, Named) or reference is UNREADABLE:
                continue
            found = index.definitions(reference)
            if not found:
                broken.add(reference.name)
                _report_unknown(reference, node.at(key), known, log)
            elif found[0].targets != item.targets:
                covered = {target for other in found for target in other.targets}
                lacking = tuple(
                    t for t in item.targets if t in targets and t not in covered
                )
                if lacking:
                    where = ", ".join(fewest_selectors(lacking, targets))
                    hint = f"define it there, or limit the `targets` of `{item.name}`"
                    log.error(
                        node.at(key), f"`{reference}` is not defined for {where}", hint
                    )

    def on_cycle(cycle: list[Item]) -> None:
        broken.update(item.name for item in cycle)
        _report_cycle(cycle, index, log)

    def needs(item: Item) -> list[Item]:
        # Nothing needs an interface's methods to be declared first, so they cannot form a
        # cycle.
        return prerequisites(
            item, index, () if type(item) is Interface else types_of(item)
        )

    types: list[Item] = [*of_kinds(items, TYPE_ITEMS)]
    ordered = dependencies_first(types, needs, on_cycle)
    for item in of_kinds(ordered, (Alias, Handle, Enum, Interface)):
        if any(reference.name in broken for reference in _followed(item)):
            broken.add(item.name)
    return broken, ordered


def _is_everywhere(type_: Type, index: Index, targets: Targets) -> bool:
    inner = innermost(type_)
    if type(inner) is not Named:
        return True
    found = index.definitions(inner)
    if found and shared_targets(targets, found[0].targets) is targets:
        return True
    return {target for item in found for target in item.targets}.issuperset(targets)


def _followed(item: Item) -> Iterator[Named]:
    if isinstance(item, Alias | Handle | Enum):
        yield from references(item)
    elif isinstance(item, Interface) and item.base:
        yield item.base


def _report_unknown(
    reference: Named, place: Place | None, known: Collection[str], log: Log
) -> None:
    hint = "define it, or include the file that does"
    if reference.name in _C_SPELLINGS:
        hint = f"did you mean `{_C_SPELLINGS[reference.name]}`?"
    else:
        hint = log.suggest(reference.name, known, hint)
    log.error(place, f"unknown type `{reference.name}`", hint)


def _report_cycle(cycle: list[Item], index: Index, log: Log) -> None:
    first, following = cycle[0], cycle[1 % len(cycle)]
    names = [item.name for item in cycle]
    route = " -> ".join(
        [*(names if len(names) < 9 else [*names[:8], "..."]), first.name]
    )
    uses = [(node.at(key), element_of(type_)) for node, key, type_ in type_uses(first)]
    # A record may hold the next one through an alias, which is not listed in the cycle.
    suspects = [use for use in uses if str(innermost(use[1])) == following.name] or [
        (place, held)
        for place, held in uses
        if isinstance(held, Named)
        and any(isinstance(d, Alias) for d in index.definitions(held))
    ]
    suspects.sort(key=lambda use: not isinstance(use[1], Named))
    place = suspects[0][0] if suspects else first.at_name()
    if isinstance(first, Interface):
        message = f"`{first.name}` inherits from itself, in a cycle: {route}"
        hint = "a chain of bases must end, usually at IUnknown"
    elif any(isinstance(item, Record) for item in cycle):
        message = f"`{first.name}` contains itself: {route}"
        hint = "hold one of them by a pointer"
    else:
        message = f"`{first.name}` is defined by itself: {route}"
        hint = "only a pointer to a record can refer back"
    log.error(place, message, hint)
