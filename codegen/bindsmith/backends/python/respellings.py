"""The public names that differ between Python and the metadata."""

from collections.abc import Iterator, Set

from bindsmith.backends.naming import Respelling
from bindsmith.backends.package import Package
from bindsmith.backends.python.names import Names
from bindsmith.backends.python.reserved import enumerator_names, field_names
from bindsmith.backends.python.runtime import RUNTIME_OFFERS, runtime_offers
from bindsmith.model.items import Enum, Function, Item, Record


def respellings(package: Package, rivals: Set[str]) -> Iterator[Respelling]:
    names = Names(package)
    for item in package.api.items:
        if names.of(item) != item.name:
            yield Respelling(item, "", item.name, names.of(item))
    for item in (*package.of_kind(Enum), *package.of_kind(Record)):
        for member, plain, spelled in _member_names(item, names):
            if spelled != plain:
                yield Respelling(item, member, plain, spelled)
    if any(name.rstrip("_") in ("raw", *RUNTIME_OFFERS) for name in rivals):
        yield from _support_names(Package(package.model))


def _support_names(package: Package) -> Iterator[Respelling]:
    names = Names(package)
    for module in names.modules:
        if any(type(item) is Function for item in module.items):
            plain = ".".join((*module.path, "raw"))
            spelled = ".".join((*module.path, module.scope.invent("raw")))
            yield Respelling(None, "", plain, spelled)
    for name in runtime_offers(package):
        yield Respelling(None, "", name, names.root.scope.invent(name))


def _member_names(item: Item, names: Names) -> Iterator[tuple[str, str, str]]:
    if type(item) is Record:
        yield from ((n, n, to) for n, to in field_names(item).items() if n != to)
    elif type(item) is Enum:
        spellings = item.members, enumerator_names(item), names.roots(item)
        for member, on_type, at_root in zip(*spellings, strict=True):
            if on_type != member.name:
                yield member.name, f"{item.name}.{member.name}", f"{item.name}.{on_type}"
            if at_root != member.name and not member.scoped:
                yield member.name, member.name, at_root or f"{item.name}.{on_type}"
