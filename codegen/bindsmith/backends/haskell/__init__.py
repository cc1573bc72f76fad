"""The Haskell back end: a cabal package that depends only on `base`."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.backends.haskell.cabal import package_files
from bindsmith.backends.haskell.context import Context
from bindsmith.backends.haskell.modules import Modules
from bindsmith.backends.haskell.targets import c_library_guard, served
from bindsmith.backends.package import Addon, Package, Plan
from bindsmith.backends.shim import shim_file, shim_name
from bindsmith.model.api import Skipped
from bindsmith.model.items import Function
from bindsmith.passes.resolve import Resolved

_NO_BODIES = "Haskell has no bindings for macros; give it `macro: true` to use the shim"

__all__ = ["plan", "served", "standing_alone"]


def plan(package: Package, addons: Sequence[Addon]) -> Plan:
    added = [module for addon in addons for module in addon.modules]
    if package.foreign_items:
        package = standing_alone(package)
    bodies = [f for f in package.of_kind(Function) if f.body is not None]
    if gone := set(map(id, bodies)):
        rest = (item for item in package.api.items if id(item) not in gone)
        package = package.with_items(tuple(rest))
    context = Context(package)
    context.skipped += [Skipped(f.name, _NO_BODIES, "haskell") for f in bodies]
    modules = Modules(context, added)
    if package.api.items or not added:
        modules.add_all()
    shim = shim_file(package, f"cbits/{shim_name(package)}")
    c_sources = [*filter(None, (shim, context.bridge.file(), c_library_guard(package)))]
    files = package_files(package, modules.exposed + added, modules.hidden, c_sources)
    return Plan(files + modules.files, context.skipped)


def standing_alone(package: Package) -> Package:
    """Copy the types of used packages into this one, since Haskell packages do not share them."""
    foreign = (replace(item, package="") for item in package.foreign_items)
    return Package(Resolved(replace(package.api, items=(*package.api.items, *foreign))))
