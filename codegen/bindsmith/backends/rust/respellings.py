"""Lists the public names that Rust spells differently from the metadata."""

from collections.abc import Iterator, Set

from bindsmith.backends.naming import Respelling
from bindsmith.backends.package import Package
from bindsmith.backends.rust import plan
from bindsmith.backends.rust.enums import enumerator_names
from bindsmith.backends.rust.modules import Modules
from bindsmith.backends.rust.names import ModuleNames, Names, member_names
from bindsmith.backends.rust.records import accessor_names
from bindsmith.backends.rust.runtime import ROOT_EXPORTS
from bindsmith.model.items import Enum, Interface, Item, Record, TypeItem


def respellings(package: Package, rivals: Set[str]) -> Iterator[Respelling]:
    modules = Modules(package.api)
    names = Names(modules, {})
    for module, items in modules.items.items():
        own = names.of[module]
        for item in items:
            if not isinstance(item, TypeItem):
                if own.values.get(item.name, item.name) != item.name:
                    yield Respelling(item, "", item.name, own.values[item.name])
                continue
            for member, plain, spelled in _names_of_type(item, own):
                if spelled != plain:
                    yield Respelling(item, member, plain, spelled)
    if contested := sorted(ROOT_EXPORTS & rivals):
        whole = Package(package.model)
        root, offered = Names(Modules(whole.api), {}).of[""], _root_exports(whole)
        for name in contested:
            if name in offered:
                yield Respelling(None, "", name, name)
            elif root.has_type(name) or root.has_value(name):
                yield Respelling(None, "", name, f"runtime::{name}")


def _names_of_type(item: Item, own: ModuleNames) -> Iterator[tuple[str, str, str]]:
    """Yield (member, plain spelling, real spelling) for each name that a type declares."""
    yield "", item.name, own.types[item.name]
    if type(item) is Interface:
        yield "", f"{item.name}_Vtbl", own.vtables[item.name]
        yield "", f"{item.name}_Impl", own.traits[item.name]
    elif type(item) is Enum:
        roots = own.enumerators[item.name]
        for member, name in zip(item.members, enumerator_names(item), strict=True):
            if name != member.name:
                yield member.name, f"{item.name}::{member.name}", f"{item.name}::{name}"
            if not member.scoped and roots.get(member.name) != member.name:
                spelled = roots.get(member.name, f"{item.name}::{name}")
                yield member.name, member.name, spelled
    elif type(item) is Record:
        fields = [field.name for field in item.fields]
        if (spelled_fields := member_names(fields)) != fields:
            yield from zip(fields, fields, spelled_fields, strict=True)
        bit_fields = [f for f in item.fields if f.bits and not f.anonymous]
        accessors = accessor_names(item) if bit_fields else {}
        for field in bit_fields:
            getter, setter = accessors[id(field)]
            yield field.name, f"{field.name}()", f"{getter}()"
            yield field.name, f"set_{field.name}()", f"{setter}()"


def _root_exports(package: Package) -> set[str]:
    """The runtime's names at the crate's root. Finding them takes a plan of the whole crate."""
    files = plan(package, ()).whole().files
    exports = next(f.context["exports"] for f in files if f.path == "src/lib.rs")
    assert isinstance(exports, list)
    return {name for each in exports for name in each.names}
