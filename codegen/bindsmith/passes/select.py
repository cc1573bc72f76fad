"""Choosing items by pattern, with all that they depend on."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Sized

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.diagnostics import Log
from bindsmith.model.errors import StatusError
from bindsmith.model.features import Feature
from bindsmith.model.index import Index
from bindsmith.model.items import (
    Enum,
    Function,
    Handle,
    Interface,
    Item,
    Method,
    Opaque,
    Record,
)
from bindsmith.model.targets import TARGETS, shared_targets
from bindsmith.model.types import Array, Named, Pointer
from bindsmith.model.walk import free_functions, of_kinds, types_of
from bindsmith.passes.calls.failures import Status
from bindsmith.passes.calls.planner import plan_call
from bindsmith.passes.calls.status import constants_of
from bindsmith.passes.fold import fold_into
from bindsmith.passes.macros.typer import named_values
from bindsmith.passes.macros.yielding import needing_excluded, without_macros
from bindsmith.passes.patterns import Globs, matches

_RANKS = {target: f"{rank:02}" for rank, target in enumerate(TARGETS)}
_Items = dict[str, list[Item]]


def select(
    api: Api,
    log: Log,
    only: Sequence[str] = (),
    exclude: Sequence[str] = (),
    hidden: Collection[str] = (),
    fold: bool = True,
) -> Api:
    """Select and sort the items.

    With `fold`, a selection of one module moves everything into it.
    """
    items = [
        item
        for item in api.items
        if item.targets is api.targets or shared_targets(api.targets, item.targets)
    ]
    modules = {i.module for i in items if not i.package and type(i) is not StatusError}
    if only or exclude or hidden:
        finder = Finder(items, [s.name for s in api.skipped], log, api.features)
        chosen, picked_modules = finder.find(only, "--only")
        excluded, excluded_modules = finder.find(exclude, "--exclude")
        excluded.update(id(item) for item in items if item.name in hidden)
        chosen |= _members_of(of_kinds(items, (Handle,)), chosen, items)
        roots = [
            i for i in items if (not only or id(i) in chosen) and id(i) not in excluded
        ]
        stranded = needing_excluded(roots, [i for i in items if id(i) in excluded])
        api = without_macros(api, stranded, log)
        roots = [root for root in roots if id(root) not in stranded]
        items = with_dependencies(roots, items, excluded, log)
        modules = (picked_modules if only else modules) - excluded_modules
    if fold and len(modules) <= 1:
        items = fold_into(items, min(modules, default=""))
    # One string compares faster than a tuple. The space sorts before any character of a name.
    items.sort(key=lambda i: f"{i.module} {i.name} {i.kind} {_RANKS[i.targets[0]]}")
    unwanted = Globs(exclude).matching
    skipped = (s for s in api.skipped if not unwanted(s.name) and s.name not in hidden)
    return replace(api, items=tuple(items), skipped=tuple(skipped))


def _members_of(handles: list[Handle], chosen: set[int], items: list[Item]) -> set[int]:
    """The functions that the `methods` of the chosen handles match."""
    patterns = [g for each in handles if id(each) in chosen for g in each.method_globs]
    functions = of_kinds(items, (Function,)) if patterns else []
    globs = Globs(patterns)
    return {id(each) for each in functions if globs.matching(each.name)}


class Finder:
    def __init__(
        self,
        items: list[Item],
        skipped: list[str],
        log: Log,
        features: Sequence[Feature] = (),
    ) -> None:
        self._log, self._features = log, features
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
        modules = matches(patterns, self._by_module)
        found = _items_by_pattern(modules, self._by_module)
        for pattern, items in self._named(patterns, self._by_name).items():
            found[pattern] += items
        found |= self._qualified(_unmatched(found))
        if option == "--only":
            found |= self._named(_unmatched(found), self._by_enumerator)
        for pattern in _unmatched(matches(_unmatched(found), self._skipped)):
            self._report(pattern, option)
        return (
            {id(item) for items in found.values() for item in items},
            {module for own in modules.values() for module in own},
        )

    def _named(self, patterns: Sequence[str], table: _Items) -> _Items:
        return _items_by_pattern(matches(patterns, table), table)

    def _qualified(self, patterns: Sequence[str]) -> _Items:
        """The items that each pattern of the form `Module.Name` matches."""
        parts = {pattern: pattern.rpartition(".") for pattern in patterns}
        names = [name for module, _, name in parts.values() if module]
        named = self._named(names, self._by_name)
        return {
            pattern: [item for item in named[name] if item.module == module]
            for pattern, (module, _, name) in parts.items()
            if module
        }

    def _report(self, pattern: str, option: str) -> None:
        word = pattern.strip("*")
        endings = [m for m in self._by_module if m.lower().endswith("." + word.lower())]
        features = (feature.name for feature in self._features)
        hint = self._log.suggest(word, [*self._by_module, *self._by_name, *features])
        if endings:
            hint = f"did you mean `{endings[0]}`?"
        hint = hint or "a pattern is a glob over whole names of items and modules"
        self._log.error(None, f"{option} `{pattern}` matches nothing", hint)


def _items_by_pattern(matched: dict[str, list[str]], table: _Items) -> _Items:
    return {
        pattern: [item for name in names for item in table[name]]
        for pattern, names in matched.items()
    }


def _unmatched(found: Mapping[str, Sized]) -> list[str]:
    return [pattern for pattern, own in found.items() if not own]


def with_dependencies(
    roots: list[Item], everything: list[Item], excluded: set[int], log: Log
) -> list[Item]:
    """`roots` and every item that they need.

    An excluded record or interface that is used only through pointers is added as an opaque
    type.
    """
    index = Index(everything)
    by_name: dict[str, list[Item]] = {}
    for item in everything:
        if type(item) is Function or item.addon:
            by_name.setdefault(item.name, []).append(item)
    if any(function.body is not None for function in of_kinds(everything, (Function,))):
        for name, found in named_values(everything).items():
            by_name.setdefault(name, []).extend(item for item, _ in found)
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
        if index.errors:
            needs += [(each, False) for each in _for_errors(user, everything, index)]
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


def _for_errors(item: Item, everything: list[Item], index: Index) -> Iterator[Item]:
    """What an item needs for its errors.

    A call needs its error type and that type's functions. An error type needs the constants for
    its codes.
    """
    if type(item) is StatusError:
        yield from constants_of(item, everything)
    for routine in item.methods if type(item) is Interface else (item,):
        if isinstance(routine, Function | Method) and (
            error := index.error_of(routine)
        ):
            yield from index.errors[error.name]
            if type(failure := plan_call(routine, index).failure) is Status:
                yield from failure.functions


def _references(item: Item) -> Iterator[tuple[Named, bool]]:
    for type_ in dict.fromkeys(types_of(item)):
        behind_pointer = False
        while type(type_) is Pointer or type(type_) is Array:
            behind_pointer = type(type_) is Pointer
            type_ = type_.target if type(type_) is Pointer else type_.element
        if type(type_) is Named:
            yield type_, behind_pointer
