"""The public names that Haskell has to escape."""

from collections.abc import Iterator, Set

from bindsmith.backends.haskell.names import Names, lower, upper
from bindsmith.backends.naming import Respelling
from bindsmith.backends.package import Package
from bindsmith.model.items import Constant, Enum, Function, Item, Record, Variable
from bindsmith.model.walk import TYPE_ITEMS, of_kinds


def respellings(package: Package, rivals: Set[str]) -> Iterator[Respelling]:
    names = Names(package.api)
    for item in of_kinds(
        package.api.items, (*TYPE_ITEMS, Constant, Function, Variable)
    ):
        spelled = names.of(item)
        if spelled[-1] == "_":
            is_lower = isinstance(item, Function | Variable)
            plain = lower(item.name) if is_lower else upper(item.name)
            yield Respelling(item, "", plain, spelled)
    for item in (*package.of_kind(Enum), *package.of_kind(Record)):
        yield from _members(item, names)


def _members(item: Item, names: Names) -> Iterator[Respelling]:
    own = names.of(item)
    if type(item) is Record:
        for field in item.fields:
            if (spelled := names.field(item, field))[-1] == "_":
                yield Respelling(
                    item, field.name, f"{lower(own)}_{field.name}", spelled
                )
    elif type(item) is Enum:
        if item.flags and names.constructor(item)[-1] == "_":
            yield Respelling(item, "", f"{own}Bits", names.constructor(item))
        for member, spelled in names.enumerators(item).items():
            if spelled[-1] == "_":
                yield Respelling(item, member, upper(member, own), spelled)
