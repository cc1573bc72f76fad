"""Choosing items by pattern, with all that they depend on."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Enum, Function, Interface, Item, Opaque, Record
from bindsmith.model.targets import TARGETS, Targets
from bindsmith.model.types import Array, Named, Pointer
from bindsmith.model.walk import free_functions, types_of
from bindsmith.passes.fold import fold_into
from bindsmith.passes.patterns import matching

_RANKS = {target: str(rank) for rank, target in enumerate(TARGETS)}


def select(
    api: Api,
    log: Log,
    only: Sequence[str] = (),
    exclude: Sequence[str] = (),
    hidden: Collection[str] = (),
    fold: bool = True,
) -> Api:
    """The chosen items, sorted. With `fold`, they join the one selected module."""
    items = [
        item
        for item in api.items
        if item.targets is api.targets or _overlap(item.targets, api.targets)
    ]
    modules = {item.module for item in items if not item.package}
    if only or exclude or hidden:
        finder = Finder(items, [s.name for s in api.skipped], log)
        chosen, picked_modules = finder.find(only, "--only")
        excluded, excluded_modules = finder.find(exclude, "--exclude")
        excluded.update(id(item) for item in items if item.name in hidden)
        roots = [
            i for i in items if (not only or id(i) in chosen) and id(i) not in excluded
        ]
        items = _with_dependencies(roots, items, excluded, log)
        modules = (picked_modules if only else modules) - excluded_modules
    if fold and len(modules) <= 1:
        items = fold_into(items, min(modules, default=""))
    # One string compares faster than a tuple, and a space precedes all of a name.
    items.sort(key=lambda i: f"{i.module} {i.name} {i.kind} {_RANKS[i.targets[0]]}")
    unwanted = {n for p in exclude for n in matching(p, [s.name for s in api.skipped])}
    skipped = (
        s for s in api.skipped if s.name not in unwanted and s.name not in hidden
    )
    return replace(api, items=tuple(items), skipped=tuple(skipped))


def _overlap(some: Targets, others: Targets) -> bool:
    return not set(some).isdisjoint(others)


class Finder:
    def __init__(self, items: list[Item], skipped: list[str], log: Log) -> None:
        self._log = log
        self._skipped = skipped
        self._by_module: dict[str, list[Item]] = {}
        self._by_name: dict[str, list[Item]] = {}
        self._by_enumerator: dict[str, list[Item]] = {}
        for item in items:
            self._by_module.setdefault(item.module, []).append(item)
            self._by_name.setdefault(item.name, []).append(item)
            for member in item.members if type(item) is Enum else ():
                self._by_enumerator.setdefault(member.name, []).append(item)

    def find(self, patterns: Sequence[str], option: str) -> tuple[set[int], set[str]]:
        """The identities of the matching items, and the modules that match as wholes."""
        found: set[int] = set()
        all_modules: set[str] = set()
        for pattern in patterns:
            modules = matching(pattern, self._by_module)
            all_modules.update(modules)
            items = [item for module in modules for item in self._by_module[module]]
            items = (items + self._named(pattern, self._by_name)) or self._qualified(
                pattern
            )
            if option == "--only":
                items = items or self._named(pattern, self._by_enumerator)
            found.update(map(id, items))
            if not items and not matching(pattern, self._skipped):
                self._report(pattern, option)
        return found, all_modules

    def _named(self, pattern: str, table: dict[str, list[Item]]) -> list[Item]:
        return [item for name in matching(pattern, table) for item in table[name]]

    def _qualified(self, pattern: str) -> list[Item]:
        module, _, name = pattern.rpartition(".")
        named = self._named(name, self._by_name) if module else []
        return [item for item in named if item.module == module]

    def _report(self, pattern: str, option: str) -> None:
        word = pattern.strip("*")
        endings = [m for m in self._by_module if m.lower().endswith("." + word.lower())]
        hint = self._log.suggest(word, [*self._by_module, *self._by_name])
        if endings:
            hint = f"did you mean `{endings[0]}`?"
        hint = hint or "a pattern is a glob over whole names of items and modules"
        self._log.error(None, f"{option} `{pattern}` matches nothing", hint)


def _with_dependencies(
    roots: list[Item], everything: list[Item], excluded: set[int], log: Log
) -> list[Item]:
    """An excluded record or interface that is only pointed at comes along as opaque."""
    index = Index(everything)
    by_name: dict[str, list[Item]] = {}
    for item in everything:
        if type(item) is Function or item.addon:
            by_name.setdefault(item.name, []).append(item)
    taken = {id(item): item for item in roots}
    pointed_at: dict[int, Item] = {}
    # A name may have a definition for each target, and is reported once.
    first_users: dict[tuple[str, str], Item] = {}
    pending = list(roots)
    while pending:
        user = pending.pop()
        needs: list[tuple[Item, bool]] = [
            (found, behind_pointer)
            for reference, behind_pointer in _references(user)
            for found in index.definitions(reference)
        ]
        for name in (*user.needs(), *(name for _, name in free_functions(user))):
            needs += [(found, False) for found in by_name.get(name, ())]
        for needed, behind_pointer in needs:
            if id(needed) in taken or needed is IUNKNOWN:
                continue
            if id(needed) in excluded:
                if behind_pointer and isinstance(needed, Record | Interface | Opaque):
                    pointed_at[id(needed)] = needed
                    continue
                first_users.setdefault((needed.module, needed.name), user)
            taken[id(needed)] = needed
            pending.append(needed)
    for (_, name), user in first_users.items():
        log.warn(None, f"`{name}` is kept, because `{user.name}` needs it")
    return [*taken.values()] + [
        Opaque(
            name=i.name, module=i.module, targets=i.targets, doc=i.doc, place=i.place
        )
        for identity, i in pointed_at.items()
        if identity not in taken
    ]


def _references(item: Item) -> Iterator[tuple[Named, bool]]:
    for type_ in dict.fromkeys(types_of(item)):
        behind_pointer = False
        while type(type_) is Pointer or type(type_) is Array:
            behind_pointer = type(type_) is Pointer
            type_ = type_.target if type(type_) is Pointer else type_.element
        if type(type_) is Named:
            yield type_, behind_pointer
