"""Types that another generated package defines."""

import re

from msgspec.structs import replace

from bindsmith.model.api import Api, Use
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Enum, Handle, Interface, Item, Opaque, TypeItem
from bindsmith.model.types import Named
from bindsmith.model.walk import map_references, members_of, references

_PACKAGE = re.compile(r"[A-Za-z]\w*(\.[A-Za-z_]\w*)*", re.ASCII)


def use_package(api: Api, other: Api, log: Log) -> Api:
    """Make `api` refer to `other`'s definition of each type that it shares or lacks.

    `other` must have been checked.
    """
    theirs, ours = Index(other.items), Index(api.items)
    wanted = [Named(name) for name in ours.types]
    wanted += [reference for item in api.items for reference in references(item)]
    taken: dict[int, TypeItem] = {}
    while wanted:
        for item in theirs.definitions(wanted.pop()):
            own: Item = ours.types.get(item.name, [item])[0]
            is_poorer = isinstance(item, Opaque) and not isinstance(own, Opaque)
            if id(item) not in taken and item is not IUNKNOWN and not is_poorer:
                taken[id(item)] = item
                wanted += references(item)
    several = len(other.modules) > 1
    added: list[Item] = []
    for item in taken.values():
        own = ours.types.get(item.name, [item])[0]
        _require_agreement(item, ours, api, other, log)
        home = f"{other.name}.{item.module}" if several and item.module else other.name
        item = map_references(item, lambda reference: Named(reference.name))
        added.append(replace(item, package=item.package or home, module=own.module))
        if isinstance(item, Handle) and item.free and item.free not in ours.functions:
            added[-1] = replace(added[-1], free="")
    names = {item.name for item in added}
    kept = [i for i in api.items if not (isinstance(i, TypeItem) and i.name in names)]
    if not added:
        log.error(None, f"no type of `{other.name}` is used", "leave that --use out")
    use = Use(name=other.name, version=other.version, rust_crate=other.rust_crate)
    uses = (*api.uses, use, *other.uses)
    targets = tuple(target for target in api.targets if target in other.targets)
    if not targets:
        log.error(
            None,
            f"`{other.name}` is for other targets",
            "generate both for the same targets",
        )
    return replace(
        api, items=(*kept, *added), uses=uses, targets=targets or api.targets
    )


def _require_agreement(item: Item, ours: Index, api: Api, other: Api, log: Log) -> None:
    if isinstance(item, Interface) and api.com != other.com:
        message = f"`{other.name}` has the COM convention `{other.com}`"
        log.error(api.at("com"), message, f"set `com: {other.com}` here too")
    for own in ours.types.get(item.name, ()):
        applies = not isinstance(own, Opaque) and {*own.targets} & {*item.targets}
        if applies and _outline(own) != _outline(item):
            message = (
                f"`{own.name}` differs from the type of that name in `{other.name}`"
            )
            log.error(own.at_name(), message, "rename it, or make the two agree")


def _outline(item: Item) -> object:
    """A summary of a type that ignores annotations, for comparing two descriptions of it."""
    if isinstance(item, Enum):
        return {(member.name, member.value) for member in item.members}
    members = [(m.name, str(getattr(m, "type", ""))) for m in members_of(item)]
    if isinstance(item, Interface):
        return item.iid, members
    if item.kind == "callback":
        return len(members)
    return item.kind, str(getattr(item, "type", "")), members


def settle_packages(api: Api, log: Log) -> Api:
    """Settle which types come from other packages, after selection.

    Whatever a foreign type needs is foreign too. Foreign types that nothing uses are dropped.
    """
    if not any(item.package for item in api.items):
        return replace(api, uses=())
    index = Index(api.items)
    homes = {id(item): item.package for item in api.items if item.package}
    pending = [item for item in api.items if item.package]
    while pending:
        item = pending.pop()
        for needed in _needs(item, index):
            if id(needed) not in homes:
                homes[id(needed)] = homes[id(item)]
                pending.append(needed)
    pending = [item for item in api.items if id(item) not in homes]
    used = set(map(id, pending))
    while pending:
        new = {id(n): n for n in _needs(pending.pop(), index) if id(n) not in used}
        used.update(new)
        pending += new.values()
    items = [
        replace(item, package=homes[id(item)]) if id(item) in homes else item
        for item in api.items
        if id(item) in used
    ]
    return replace(api, items=tuple(items), uses=_uses(api, items, log))


def _needs(item: Item, index: Index) -> list[Item]:
    return [found for name in references(item) for found in index.definitions(name)]


def _uses(api: Api, items: list[Item], log: Log) -> tuple[Use, ...]:
    names = set()
    for item in {item.package: item for item in items if item.package}.values():
        name = item.package.partition(".")[0]
        names.add(name)
        if not _PACKAGE.fullmatch(item.package) or name == api.name:
            hint = "give another package's name, and then any module, as in win32.Foundation"
            log.error(item.at("package"), f"`{item.package}` cannot be used", hint)
    uses = []
    for name in sorted(names):
        said = [use for use in api.uses if use.name == name]
        version = next((use.version for use in said if use.version), "")
        path = next((use.path for use in said if use.path), "")
        crate = next((use.rust_crate for use in said if use.rust_crate), "")
        use = Use(name=name, version=version, path=path, rust_crate=crate)
        features = (x.rust_features for x in said if x.rust_features is not None)
        uses.append(replace(use, rust_features=next(features, None)))
    return tuple(uses)
