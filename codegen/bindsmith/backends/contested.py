"""Finds the items whose names may clash, so that `diff` need only name those.

Naming all of a large API in every language takes seconds, and few of its names clash.
"""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import chain, compress

from bindsmith.backends.package import Package
from bindsmith.model.api import Api
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Enum, Interface, Item, Opaque, Record
from bindsmith.model.walk import members_of, of_kinds

# C's runtime takes these names once anything in the API uses them.
_RUNTIME = ("GUID", "HRESULT", "IUnknown", "IID_IUnknown")


def narrowed(package: Package, names: Container[str]) -> Package:
    """A copy of the package with only the named items, plus one item of each module."""
    items = package.api.items
    witnesses = {id(item) for item in {item.module: item for item in items}.values()}
    kept = tuple(item for item in items if item.name in names or id(item) in witnesses)
    if any(i.name.rstrip("_") in _RUNTIME and not isinstance(i, Alias) for i in kept):
        return package
    return package.with_items(kept)


def contested_names(api: Api, index: Index) -> set[str]:
    """The names of the items that declare a name which may clash with another.

    Languages escape a name with `_` and change the case of its letters, so two names count as
    clashing if they differ in nothing else. A false positive only costs time.
    """
    types = of_kinds(api.items, (Enum, Record, Interface, Opaque))
    owners = [item.name for item in api.items]
    names = list(owners)
    for enum in of_kinds(types, (Enum,)):
        names += [member.name for member in enum.members]
        owners += [enum.name] * len(enum.members)
    # In C, a constant cannot be a macro if a field or a method has the same name.
    holders = of_kinds(types, (Record, Interface))
    members = [[m.name.rstrip("_") for m in members_of(holder)] for holder in holders]
    bare = [name.rstrip("_") for name in names]
    shared = set(chain.from_iterable(members)).intersection(bare)
    found = {
        h.name
        for h, own in zip(holders, members, strict=True)
        if not shared.isdisjoint(own)
    }
    found.update(compress(owners, map(shared.__contains__, bare)))
    for item in types:
        more = _derived_names(item, index)
        names += more
        owners += [item.name] * len(more)
    stems = _stems(names)
    clashing = {stem for stem, count in Counter(stems).items() if count > 1}
    modules = [part for module in api.modules for part in module.split(".")]
    clashing.update(_stems([*modules, *_RUNTIME]))
    return found.union(compress(owners, map(clashing.__contains__, stems)))


def _derived_names(item: Item, index: Index) -> list[str]:
    """The names that some back end builds from a type's name and its members' names."""
    name = item.name
    if isinstance(item, Enum):
        scoped = [name + member.name for member in item.members if member.scoped]
        return [*scoped, f"{name}Bits", f"enum{name}"]
    if isinstance(item, Interface):
        slots = [name + m.name for base in index.lineage(item) for m in base.methods]
        return [*slots, f"{name}Vtbl", f"{name}Impl", f"IID{name}"]
    if not isinstance(item, Record):
        return [f"struct{name}"]
    derived = [f"union{name}" if item.union else f"struct{name}"]
    for field in item.fields:
        derived.append(name + field.name)
        if field.bits:
            derived.append(f"{name}set{field.name}")
        for case in field.cases:
            derived += f"{name}with{case.name}", f"{name}from{case.type}"
    return derived


def _stems(names: Iterable[str]) -> list[str]:
    return "\n".join([*names, ""]).lower().replace("_", "").split("\n")[:-1]
